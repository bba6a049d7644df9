//! A Rust that can build for a target: the user's own if rustup can add the target, or else conda-forge's.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use crate::{MAC, WEB, WINDOWS};

/// The first version for which conda-forge has the web's standard library.
const CONDA_RUST: &str = "1.96";

pub struct Toolchain {
    triple: Option<&'static str>,
    /// Where conda-forge's Rust is, if that is the one.
    conda: Option<PathBuf>,
    /// Each compiler has a folder of its own.
    target_dir: PathBuf,
}

pub fn run(command: &mut Command) -> Result<()> {
    let name = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("can't run `{name}`"))?;
    ensure!(status.success(), "`{name}` failed");
    Ok(())
}

fn printed(command: &mut Command) -> Result<PathBuf> {
    let output = command.output().context("can't run `rustc`")?;
    Ok(String::from_utf8(output.stdout)?.trim().into())
}

impl Toolchain {
    /// Installs what is missing. `None` is this system.
    pub fn for_triple(triple: Option<&'static str>, work: &Path) -> Result<Self> {
        if cfg!(target_os = "linux") && matches!(triple, None | Some(WINDOWS)) {
            run(Command::new("sh").args(["tools/setup.sh", triple.map_or("run", |_| "windows")]))?;
        }
        let own = Self { triple, conda: None, target_dir: work.join("own") };
        let Some(name) = triple else { return Ok(own) };
        let library =
            printed(Command::new("rustc").args(["--print=target-libdir", "--target", name]))?;
        let prefix = work.join("rust");
        let has_conda = prefix.join("lib/rustlib").join(name).is_dir()
            || (name == WINDOWS && prefix.join("lib/rustlib/src").is_dir());
        let add = || Command::new("rustup").args(["target", "add", name]).output();
        if library.is_dir() || (!has_conda && add().is_ok_and(|it| it.status.success())) {
            return Ok(own);
        }
        if !has_conda {
            install_from_conda(name, &prefix).with_context(|| {
                format!("`rustup target add {name}` failed, and micromamba couldn't fetch a Rust that has it")
            })?;
        }
        Ok(Self { triple, conda: Some(prefix), target_dir: work.join("conda") })
    }

    pub fn cargo(&self, action: &str) -> Result<Command> {
        let mut cargo = Command::new(self.tool("cargo"));
        cargo.arg(action).arg("--target-dir").arg(&self.target_dir);
        cargo.args(self.triple.into_iter().flat_map(|triple| ["--target", triple]));
        cargo.env("CARGO_ENCODED_RUSTFLAGS", self.flags()?.join("\x1f".as_ref()));
        if let Some(prefix) = &self.conda {
            let path = env::var_os("PATH").unwrap_or_default();
            let path =
                env::join_paths([prefix.join("bin")].into_iter().chain(env::split_paths(&path)))?;
            cargo
                .env("PATH", path)
                .env("RUSTC", self.tool("rustc"))
                .env("CARGO", self.tool("cargo"));
            // conda-forge has no standard library for MinGW, so it is built from its source.
            if self.triple == Some(WINDOWS) {
                cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std");
            }
        }
        Ok(cargo)
    }

    pub fn output(&self, profile: &str) -> PathBuf {
        self.target_dir.join(self.triple.unwrap_or_default()).join(profile)
    }

    fn tool(&self, name: &str) -> PathBuf {
        self.conda.as_ref().map_or(name.into(), |prefix| prefix.join("bin").join(name))
    }

    /// Panics' messages hold the paths of source files, which would give away the builder's folders.
    fn flags(&self) -> Result<Vec<OsString>> {
        let home = directories::BaseDirs::new().map(|it| it.home_dir().to_owned());
        let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from);
        // Of those that fit a path, the last counts.
        let places = [
            (home.clone(), "home"),
            (Some(env::current_dir()?), "belfry"),
            (cargo_home.or(home.map(|it| it.join(".cargo"))), "cargo"),
            (Some(printed(Command::new(self.tool("rustc")).arg("--print=sysroot"))?), "rust"),
            (Some(self.target_dir.clone()), "target"),
        ];
        let remap = |(place, name): (Option<PathBuf>, &str)| {
            Some(OsString::from_iter([
                "--remap-path-prefix=".into(),
                place?.into(),
                OsString::from(format!("={name}")),
            ]))
        };
        // Scripts get the 8 MiB of stack that they have on Linux.
        let stack = match self.triple {
            Some(WEB) => Some("-Clink-arg=-zstack-size=8388608"),
            Some(WINDOWS) => Some("-Clink-arg=-Wl,--stack,8388608"),
            // MSVC links its C runtime as a library that not every Windows has.
            None if cfg!(target_env = "msvc") => Some("-Ctarget-feature=+crt-static"),
            _ => None,
        };
        Ok(places.into_iter().filter_map(remap).chain(stack.map(Into::into)).collect())
    }
}

fn install_from_conda(triple: &str, prefix: &Path) -> Result<()> {
    let library = match triple {
        WEB | MAC => format!("rust-std-{triple}"),
        _ => "rust-src".into(),
    };
    let action = if prefix.is_dir() { "install" } else { "create" };
    let mut micromamba = Command::new("micromamba");
    micromamba.args([action, "--yes", "--quiet", "--channel=conda-forge", "--prefix"]).arg(prefix);
    run(micromamba.args(["rust", &library].map(|package| format!("{package}={CONDA_RUST}"))))
}
