//! The pages and the course's game are inside the program, so a file added to them must rebuild this crate.

fn main() {
    println!("cargo::rerun-if-changed=../../docs/tutorial");
    println!("cargo::rerun-if-changed=../../samples/course");
}
