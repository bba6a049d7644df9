//! `make docs`

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use belfry_docs::Checkout;
use belfry_tutorial::ChapterNumber;
use clap::Parser;

/// Run it anywhere in a checkout. It reads the games and the pages from there, so it needs no rebuild.
#[derive(Parser)]
enum Call {
    /// Rewrite figures, tables, listings, pictures and the reference, and then verify
    Make {
        /// Only this chapter
        chapter: Option<ChapterNumber>,
        /// Leave the pictures as they are, which is quick and needs no GPU
        #[arg(long)]
        no_pictures: bool,
    },
    /// Change nothing, and say what is no longer true
    Verify {
        /// Only this chapter
        chapter: Option<ChapterNumber>,
        /// Don't draw the pictures again to compare them
        #[arg(long)]
        no_pictures: bool,
    },
    /// Make a project as a chapter begins
    New { chapter: ChapterNumber, dir: PathBuf },
    /// Check it works, on a project
    Check { chapter: ChapterNumber, project: PathBuf },
}

fn main() -> anyhow::Result<ExitCode> {
    let (call, here) = (Call::parse(), Path::new("."));
    let faults = match call {
        Call::Make { chapter, no_pictures } => {
            let mut faults = Checkout::around(here)?.make(chapter, !no_pictures)?;
            if faults.is_empty() {
                faults = Checkout::around(here)?.verify(chapter)?;
            }
            faults
        }
        Call::Verify { chapter, no_pictures } => {
            let checkout = Checkout::around(here)?;
            let mut faults = checkout.verify(chapter)?;
            if !no_pictures {
                faults.extend(checkout.verify_pictures(chapter)?);
            }
            faults
        }
        Call::New { chapter, dir } => {
            Checkout::around(here)?.tutorial.new_project(&dir, chapter)?;
            Vec::new()
        }
        Call::Check { chapter, project } => Checkout::around(here)?.check(chapter, &project)?,
    };
    faults.iter().for_each(|fault| eprintln!("{fault}"));
    Ok(if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
