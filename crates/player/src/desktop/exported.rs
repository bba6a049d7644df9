//! All that an exported game's program does.

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use belfry_scene::{FileError, Project, Settings};

use super::{PlayError, play, safe_title};
use crate::{Message, Replay};

/// The running program's own file, with links followed: macOS gives the link that started it.
pub fn this_program() -> io::Result<PathBuf> {
    dunce::canonicalize(std::env::current_exe()?)
}

pub fn run_exported() -> ExitCode {
    let flag = |name: &'static str| clap::Arg::new(name).long(name);
    let call = clap::Command::new("game")
        .about("A game made with Belfry. F11 or Alt+Enter fills the screen.")
        .arg(flag("version").short('V').num_args(0).help("Print the game's name and version"))
        .arg(
            flag("take")
                .value_name("NAME")
                .help("Replay a take with no window, and print its hash"),
        )
        .get_matches();
    let (take, wants_version) = (call.get_one::<String>("take"), call.get_flag("version"));
    let has_window = take.is_none() && !wants_version;
    if has_window {
        let print = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            print(panic);
            show_message_box(&panic.to_string());
        }));
    }
    let outcome =
        project_beside_program().map_err(PlayError::from).and_then(|project| match take {
            _ if wants_version => print_version(&project),
            Some(take) => replay(&project, take),
            None => play(project.clone(), &project.first_scene()?, None),
        });
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    // `eprintln!` would panic on a closed pipe.
    writeln!(io::stderr(), "error: {error}").ok();
    if has_window {
        show_message_box(&error.to_string());
    }
    ExitCode::FAILURE
}

fn project_beside_program() -> Result<Project, FileError> {
    let program = this_program().map_err(|error| FileError::new("the game's program", error))?;
    let folder = program.with_file_name(Project::EXPORTED_FOLDER);
    // No other project, in a folder above, may be found in its place.
    if !folder.join(Settings::FILE).is_file() {
        let cause = "the game's files are missing. If it came in a zip, extract all of that first";
        return Err(FileError::new(folder.join(Settings::FILE).display(), cause));
    }
    Project::find(&folder)
}

fn print_version(project: &Project) -> Result<(), PlayError> {
    let Settings { name, game_version, .. } = project.settings()?;
    let line = format!("{name} {game_version} (Belfry {})", env!("CARGO_PKG_VERSION"));
    super::terminal::show(Message::Print(safe_title(&line)));
    Ok(())
}

/// What scripts print goes to standard error, as in `belfry sim`.
fn replay(project: &Project, take: &str) -> Result<(), PlayError> {
    let (mut replay, mut messages) = (Replay::start(project, take)?, Vec::new());
    loop {
        let outcome = replay.run(1000, &mut messages);
        for Message::Print(text) | Message::Warning(text) in messages.drain(..) {
            writeln!(io::stderr(), "{text}").ok();
        }
        if let Some(line) = outcome? {
            super::terminal::show(Message::Print(line));
            return Ok(());
        }
    }
}

/// On Windows a game has no console to print to.
#[cfg(windows)]
fn show_message_box(text: &str) {
    let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
    dialog.set_title("The game has stopped").set_description(text.replace('\0', " ")).show();
}

#[cfg(not(windows))]
fn show_message_box(_: &str) {}
