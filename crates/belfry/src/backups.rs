//! `belfry backups`: lists a file's earlier versions, or puts one back.

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    path::{self, PathBuf},
    process::ExitCode,
};

use anyhow::Context;
use belfry_scene::{Project, read_file};

#[derive(clap::Args)]
pub struct Args {
    /// A file of a project. It may have been deleted
    file: PathBuf,
    /// Put back the version with this number. The one that it replaces becomes number 1
    #[arg(long, value_name = "NUMBER")]
    restore: Option<NonZeroUsize>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (file, name) = (path::absolute(&args.file)?, args.file.display());
    let folder = file.ancestors().find(|folder| folder.is_dir()).unwrap_or(&file);
    let project = Project::find(folder)?;
    let path = project.asset_path(&dunce::canonicalize(folder)?.join(file.strip_prefix(folder)?));
    let path = path.filter(|_| folder != file);
    let path = path.with_context(|| format!("{name}: not a file that Belfry saves"))?;
    let backups = project.backups(&path);
    anyhow::ensure!(
        !backups.is_empty(),
        "{name}: no save has replaced it yet, so it has no backups"
    );

    let Some(number) = args.restore else {
        for (number, backup) in (1..).zip(&backups) {
            writeln!(io::stdout(), "{number}  {:<16}{}", backup.age(), backup.file.display())?;
        }
        return Ok(ExitCode::SUCCESS);
    };
    let backup = (backups.get(number.get() - 1))
        .with_context(|| format!("{name}: its backups go up to {}", backups.len()))?;
    project.write(&[(path, read_file(&backup.file)?)])?;
    writeln!(io::stdout(), "Restored the {name} that was replaced {}", backup.age())?;
    Ok(ExitCode::SUCCESS)
}
