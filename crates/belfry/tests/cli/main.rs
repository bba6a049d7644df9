//! The real program, called as users call it.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod check;
mod export;
mod import;
mod imported_play;
mod in_memory;
mod reach;
mod samples;
mod samples_played;
mod saves;
mod shot;
mod sim;
mod takes;
mod targets;
mod templates;
mod tutorial;

use std::{path::Path, process::Command};

use tempfile::TempDir;

/// The exit code, standard output and standard error.
fn belfry(folder: &Path, args: &[&str]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_belfry"));
    let output = command.current_dir(folder).args(args).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// [`belfry`], for arguments with no spaces in them.
fn call(folder: &Path, line: &str) -> (i32, String, String) {
    belfry(folder, &line.split(' ').collect::<Vec<_>>())
}

/// Standard output, of a call that must succeed.
fn succeed(folder: &Path, args: &[&str]) -> String {
    let (code, output, errors) = belfry(folder, args);
    assert_eq!(code, 0, "{args:?}: {errors}");
    output
}

fn empty_project() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    succeed(folder.path(), &["new", "."]);
    folder
}
