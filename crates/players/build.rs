//! Embeds the players' source, and a digest of it that tells a stale player from a current one.

use std::{error::Error, fmt::Write, fs, path::Path};

/// The crates whose code is in a player.
const CRATES: [&str; 11] = [
    "audio",
    "font",
    "physics",
    "player",
    "reflect",
    "reflect-derive",
    "render",
    "runtime",
    "scene",
    "script",
    "web",
];
/// What else it takes to build them. Cargo prunes an unpacked copy's lock, so these aren't in the digest.
const TOOLS: [&str; 6] = [
    "Cargo.lock",
    "Cargo.toml",
    "crates/players",
    "packaging/icon.png",
    "tools/make-players",
    "tools/setup.sh",
];

fn main() -> Result<(), Box<dyn Error>> {
    let top = Path::new(&std::env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let code = CRATES.map(|name| ["Cargo.toml", "src"].map(|it| format!("crates/{name}/{it}")));
    let code = code.as_flattened().iter().map(|place| (place.as_str(), true));
    let (mut table, mut digest) = (String::new(), 0xcbf2_9ce4_8422_2325_u64);
    for (place, is_code) in code.chain(TOOLS.map(|place| (place, false))) {
        println!("cargo::rerun-if-changed={}", top.join(place).display());
        for entry in walkdir::WalkDir::new(top.join(place)).sort_by_file_name() {
            let file = entry?.into_path();
            let name = file.strip_prefix(&top)?.to_string_lossy().replace('\\', "/");
            if !file.is_file() || name.contains("/.") {
                continue;
            }
            writeln!(table, "({name:?}, include_bytes!({file:?})),")?;
            if is_code {
                // FNV-1a, less the line endings that git may have changed.
                for byte in fs::read(&file)?.into_iter().filter(|byte| *byte != b'\r') {
                    digest = (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
                }
            }
        }
    }
    fs::write(Path::new(&std::env::var("OUT_DIR")?).join("sources.rs"), format!("&[{table}]"))?;
    println!(
        "cargo::rustc-env=PLAYER_BUILD_ID={}+{digest:016x}",
        std::env::var("CARGO_PKG_VERSION")?
    );
    Ok(())
}
