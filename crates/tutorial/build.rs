//! The pages are inside the program, so a file added to them must rebuild this crate.

fn main() {
    println!("cargo::rerun-if-changed=../../docs/tutorial");
}
