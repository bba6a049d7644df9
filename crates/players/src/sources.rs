//! The players' source, so that a `belfry` with no checkout can still build them.

use std::{fs, io, path::Path};

const SOURCES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));
/// The workspace's members that a player doesn't need, as its manifest lists them.
const OTHER_MEMBERS: &str = r#", "tools/docs", "tests""#;

/// Makes `folder`, which must be Belfry's own, a workspace that builds the players.
pub fn unpack_sources(folder: &Path) -> io::Result<()> {
    let is_there = |(name, bytes): &(&str, &[u8])| {
        name.starts_with("Cargo.") || fs::read(folder.join(name)).is_ok_and(|old| old == *bytes)
    };
    // Files that are left alone aren't compiled again. A file of another version mustn't stay.
    if folder.exists() && !SOURCES.iter().all(is_there) {
        fs::remove_dir_all(folder)?;
    }
    for source @ (name, bytes) in SOURCES {
        let file = folder.join(name);
        fs::create_dir_all(file.parent().unwrap_or(folder))?;
        if *name == "Cargo.toml" {
            fs::write(file, String::from_utf8_lossy(bytes).replace(OTHER_MEMBERS, ""))?;
        } else if *name == "Cargo.lock" || !is_there(source) {
            fs::write(file, bytes)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_unpacked_workspace_has_all_that_its_crates_name() {
        let folder = tempfile::tempdir().unwrap();
        super::unpack_sources(folder.path()).unwrap();
        let mut cargo = std::process::Command::new(env!("CARGO"));
        cargo.args(["tree", "--offline", "--workspace", "--depth=1"]).current_dir(folder.path());
        let output = cargo.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let crates = String::from_utf8(output.stdout).unwrap();
        assert!(crates.contains("belfry-web") && !crates.contains("egui"), "{crates}");
    }
}
