//! Builds the players, from the top of a checkout or of the source that `belfry players` unpacks.

mod toolchain;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use belfry_players::{BUILD_ID, BUILD_ID_FILE, Target, WEB_MODULE, WEB_SCRIPT};
use clap::Parser;
use toolchain::{Toolchain, run};

const WEB: &str = "wasm32-unknown-unknown";
const WINDOWS: &str = "x86_64-pc-windows-gnu";
const MAC: &str = "aarch64-apple-darwin";

#[derive(Parser)]
struct Args {
    /// Of web, windows and linux [default: all that this system can build]
    targets: Vec<Target>,
    /// The folder to put them in
    #[arg(long, default_value = "target/players")]
    into: PathBuf,
    /// The folder for compilers and their output
    #[arg(long, default_value = "target/cross")]
    work: PathBuf,
    /// Build the editor for Windows too, as belfry.exe in that folder
    #[arg(long)]
    editor: bool,
    /// Build nothing, but lint the code for each target
    #[arg(long)]
    lint: bool,
    /// Build nothing, but check that all of Belfry compiles for macOS
    #[arg(long)]
    check_macos: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let work = std::path::absolute(&args.work)?;
    if args.check_macos {
        return run(Toolchain::for_triple(Some(MAC), &work)?
            .cargo("check")?
            .args(["-p", "belfry2d"]));
    }
    let mut targets = args.targets.clone();
    if targets.is_empty() {
        targets.extend(Target::offered().filter(|it| triple_of(*it).is_ok()));
    }
    for target in targets {
        let toolchain = Toolchain::for_triple(triple_of(target)?, &work)?;
        let package = if target == Target::Web { "belfry-web" } else { "belfry-player" };
        if args.lint {
            run(toolchain.cargo("clippy")?.args(["-p", package, "--", "-D", "warnings"]))?;
        } else {
            eprintln!("Building the {target} player. The first time takes several minutes.");
            build(target, package, &toolchain, &args)?;
            println!("{}", args.into.join(target.to_string()).display());
        }
    }
    Ok(())
}

/// `None` for this system's own.
fn triple_of(target: Target) -> Result<Option<&'static str>> {
    Ok(match target {
        _ if target == Target::THIS_SYSTEM => None,
        Target::Web => Some(WEB),
        Target::Windows => Some(WINDOWS),
        Target::Linux | Target::MacOs => {
            bail!("the {target} player is built on {}; Belfry's packages carry it", target.label())
        }
    })
}

fn build(target: Target, package: &str, toolchain: &Toolchain, args: &Args) -> Result<()> {
    let profile = if target == Target::Web { "web" } else { "player" };
    let with_editor = args.editor && target == Target::Windows;
    let mut cargo = toolchain.cargo("build")?;
    cargo.args(["--profile", profile, "-p", package]);
    run(cargo.args(if with_editor { &["-p", "belfry2d"][..] } else { &[] }))?;

    let (built, folder) = (toolchain.output(profile), args.into.join(target.to_string()));
    fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
    fs::write(folder.join(BUILD_ID_FILE), "")?;
    match target {
        Target::Web => bind(&built.join("belfry_web.wasm"), &folder)?,
        Target::Windows => copy(&built.join("belfry-player.exe"), &folder.join(target.program()))?,
        Target::Linux | Target::MacOs => {
            copy(&built.join("belfry-player"), &folder.join(target.program()))?;
        }
    }
    if with_editor {
        copy(&built.join("belfry.exe"), &args.into.join("belfry.exe"))?;
    }
    Ok(fs::write(folder.join(BUILD_ID_FILE), format!("{BUILD_ID}\n"))?)
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::copy(from, to).map(drop).with_context(|| format!("copying {}", from.display()))
}

/// Writes the module, and the script through which a page calls it.
fn bind(module: &Path, folder: &Path) -> Result<()> {
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).no_modules(true)?.omit_default_module_path(true);
    let mut output =
        bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    fs::write(folder.join(WEB_SCRIPT), output.js())?;
    Ok(fs::write(folder.join(WEB_MODULE), output.wasm_mut().emit_wasm())?)
}
