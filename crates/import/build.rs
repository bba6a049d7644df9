//! The templates hold the repository's own project, so a file added to it must rebuild this crate.

fn main() {
    for folder in ["assets", "samples/lantern", "samples/platformer", "scenes", "scripts"] {
        println!("cargo::rerun-if-changed=../../{folder}");
    }
    println!("cargo::rerun-if-changed=text_level");
}
