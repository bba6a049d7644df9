//! Having git call `belfry merge`, and asking git for a file's versions.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use belfry_scene::{Project, refuse_read_only};

const ATTRIBUTES_FILE: &str = ".gitattributes";
const ARGUMENTS: &str = " merge %O %A %B --name %P";

#[derive(Debug, thiserror::Error)]
pub enum GitError {
    #[error("git can't be started: {0}")]
    Missing(io::Error),
    #[error("git refused: {0}")]
    Refused(String),
    #[error("{ATTRIBUTES_FILE}: not saved: {0}")]
    Attributes(io::Error),
}

/// How git merges a project's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DriverStatus {
    /// The project is in no repository, or there is no git.
    NoGit,
    /// Line by line.
    Unregistered,
    Registered,
}

pub fn driver_status(project: &Project) -> DriverStatus {
    let root = project.root();
    let may_be_in_git = root.ancestors().any(|folder| folder.join(".git").exists());
    if !may_be_in_git || git(root, &["rev-parse", "--git-dir"]).is_err() {
        return DriverStatus::NoGit;
    }
    // A program that has been moved since is no driver.
    let works = |command: String| {
        let program = command.trim_end().strip_suffix(ARGUMENTS).and_then(unquoted);
        program.is_none_or(|program| Path::new(&program).is_file())
    };
    let attributes = git(root, &["check-attr", "merge", "scenes/any.ron"]);
    if attributes.is_ok_and(|said| said.trim_end().ends_with("belfry"))
        && git(root, &["config", "--get", "merge.belfry.driver"]).is_ok_and(works)
    {
        DriverStatus::Registered
    } else {
        DriverStatus::Unregistered
    }
}

/// Makes `program` the merge driver in this clone, and adds what `.gitattributes` lacks.
pub fn register_driver(project: &Project, program: &Path) -> Result<(), GitError> {
    let command = format!("'{}'{ARGUMENTS}", program.to_string_lossy().replace('\'', r"'\''"));
    for (key, value) in [
        ("merge.belfry.name", "Belfry: by node, field and cell"),
        ("merge.belfry.driver", &command),
        // Where two branches have several common ancestors, marks must not get into the base.
        ("merge.belfry.recursive", "binary"),
    ] {
        git(project.root(), &["config", "--local", key, value])?;
    }
    add_attributes(&project.root().join(ATTRIBUTES_FILE)).map_err(GitError::Attributes)
}

fn unquoted(word: &str) -> Option<String> {
    Some(word.strip_prefix('\'')?.strip_suffix('\'')?.replace(r"'\''", "'"))
}

fn add_attributes(file: &Path) -> io::Result<()> {
    let old = match file.symlink_metadata() {
        Ok(about) if about.is_file() => fs::read_to_string(file)?,
        Ok(_) => return Err(io::Error::other("it is a link or a device; remove it")),
        Err(_) => String::new(),
    };
    let is_missing = |line: &&str| old.lines().all(|had| had.trim() != line.trim());
    let missing: String =
        Project::GIT_ATTRIBUTES.split_inclusive('\n').filter(is_missing).collect();
    if missing.is_empty() {
        return Ok(());
    }
    refuse_read_only(file)?;
    let line_end = if old.is_empty() || old.ends_with('\n') { "" } else { "\n" };
    write!(File::options().create(true).append(true).open(file)?, "{line_end}{missing}")
}

/// Git writes a file's marks before it lists the file's versions, and holds a lock until it has.
pub(crate) fn wait_until_idle(root: &Path) {
    let Ok(lock) = git(root, &["rev-parse", "--git-path", "index.lock"]) else { return };
    let lock = root.join(lock.trim_end());
    (0..40).take_while(|_| lock.exists()).for_each(|_| thread::sleep(Duration::from_millis(50)));
}

/// What git keeps of a file while it is in conflict.
#[derive(Clone, Copy)]
pub(crate) enum Version {
    Base,
    Ours,
    Theirs,
    /// With its marks, before anyone edited it.
    AsLeft,
}

/// `None` if git doesn't have that version. `name` is from the project's top.
pub(crate) fn show(root: &Path, name: &str, version: Version) -> Option<String> {
    let source = match version {
        Version::Base => ":1",
        Version::Ours => ":2",
        Version::Theirs => ":3",
        Version::AsLeft => "AUTO_MERGE",
    };
    let text = git(root, &["cat-file", "blob", &format!("{source}:./{name}")]).ok()?;
    Some(text.trim_start_matches('\u{feff}').into())
}

fn git(root: &Path, arguments: &[&str]) -> Result<String, GitError> {
    // A project can come from anyone with a `.git` in it, whose settings must start no program.
    let mut git = Command::new("git");
    git.args(["-c", "core.fsmonitor=false"]).env("GIT_ALLOW_PROTOCOL", "");
    git.args(arguments).current_dir(root).stdin(Stdio::null());
    let output = git.output().map_err(GitError::Missing)?;
    match String::from_utf8(output.stdout) {
        Ok(said) if output.status.success() => Ok(said),
        _ => Err(GitError::Refused(String::from_utf8_lossy(&output.stderr).trim().into())),
    }
}
