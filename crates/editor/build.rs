//! Lists the manual's pages and pictures, so that the program holds whatever `docs/` does.

use std::{
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
};

fn main() -> Result<(), Box<dyn Error>> {
    let docs = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../../docs");
    println!("cargo::rerun-if-changed=../../docs");
    let (mut folders, mut rows) = (vec![(docs, String::new())], Vec::new());
    while let Some((folder, prefix)) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (file, name) = (entry.path(), format!("{prefix}{}", entry.file_name().display()));
            // The tutorial holds its own pictures.
            let is_picture = name.ends_with(".png") && !name.starts_with("tutorial/");
            if file.is_dir() {
                folders.push((file, format!("{name}/")));
            } else if name.ends_with(".md") || is_picture {
                rows.push(format!("({name:?}, include_bytes!({file:?})),"));
            }
        }
    }
    rows.sort();
    let list = PathBuf::from(env::var("OUT_DIR")?).join("manual.rs");
    Ok(fs::write(list, format!("&[{}]", rows.concat()))?)
}
