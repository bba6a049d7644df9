//! An exported game's program. It plays the folder `game` that lies beside it.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    belfry_player::desktop::run_exported()
}
