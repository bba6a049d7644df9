//! What an exported game holds.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
};

use belfry_players::{MissingPlayer, Players, Target};
use belfry_scene::{AssetKind, AssetPath, FileError, Picture, Project, Settings};

use crate::{
    program_name::program_name,
    used::{Used, used_files},
    web, windows,
};

const NOTICES: &str = include_str!("../../../packaging/licenses.txt");

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("nothing was exported, because the game has errors")]
    Faulty(Vec<FileError>),
    #[error(transparent)]
    NoPlayer(#[from] MissingPlayer),
    #[error(transparent)]
    File(#[from] FileError),
}

#[derive(Clone, Debug)]
pub struct ExportOptions {
    pub target: Target,
    pub first_scene: AssetPath,
    pub with_takes: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// From 0 to 1.
    pub share: f32,
    pub doing: String,
}

pub(crate) enum Content {
    Bytes(Vec<u8>),
    Copy(PathBuf),
    /// A copy that stays executable.
    Program(PathBuf),
}

/// By their names from the export's top.
pub(crate) type Files = BTreeMap<String, Content>;

pub struct Bundle {
    pub(crate) files: Files,
    /// The file that starts the game.
    pub(crate) entry: String,
    /// What is wrong with files that go only because a script's name for a file can't be known.
    pub warnings: Vec<FileError>,
    /// Why the program is a copy of `belfry`, if it is.
    pub stand_in: Option<MissingPlayer>,
}

impl Content {
    pub fn read(&self) -> io::Result<Cow<'_, [u8]>> {
        match self {
            Self::Bytes(bytes) => Ok(bytes.into()),
            Self::Copy(file) | Self::Program(file) => fs::read(file).map(Into::into),
        }
    }
}

pub(crate) fn in_game_folder(name: &str) -> String {
    format!("{}/{name}", Project::EXPORTED_FOLDER)
}

pub(crate) fn read_player(file: &Path) -> Result<Vec<u8>, FileError> {
    fs::read(file).map_err(|error| FileError::new(file.display(), error))
}

impl Bundle {
    pub fn make(
        project: &Project,
        options: &ExportOptions,
        players: &Players,
        report: &mut dyn FnMut(Progress),
    ) -> Result<Self, ExportError> {
        let target = options.target;
        let (player, stand_in) = match players.find(target) {
            Ok(folder) => (folder.join(target.program()), None),
            Err(missing) if target == Target::THIS_SYSTEM => {
                (players.belfry.clone(), Some(missing))
            }
            Err(missing) => return Err(missing.into()),
        };
        report(Progress { share: 0.0, doing: "Checking the game's files".into() });
        let mut roots = vec![options.first_scene.clone()];
        if options.with_takes {
            roots.extend(project.files_of(AssetKind::Take));
        }
        let Used { files: used, warnings } =
            used_files(project, roots).map_err(ExportError::Faulty)?;

        let first_scene = Some(options.first_scene.clone());
        let settings = Settings { first_scene, ..project.settings()? };
        let mut game =
            Files::from([(Settings::FILE.into(), Content::Bytes(settings.to_text().into()))]);
        for (done, path) in used.iter().enumerate() {
            let share = 0.3 + 0.4 * done as f32 / used.len() as f32;
            report(Progress { share, doing: format!("Packing {path}") });
            game.insert(Project::name_from_top(path), content_of(project, path)?);
        }

        let name = program_name(&settings.name);
        let beside = |game: Files, entry: String, program| {
            let game = game.into_iter().map(|(name, content)| (in_game_folder(&name), content));
            (game.chain([(entry.clone(), program)]).collect(), entry)
        };
        let (mut files, entry) = match target {
            Target::Web => {
                (web::files(&player, &game, &settings, &project.icon()?)?, web::PAGE.into())
            }
            Target::Windows => {
                let program = windows::with_resources(&player, &settings, &project.icon()?)?;
                beside(game, name + ".exe", Content::Bytes(program))
            }
            Target::Linux | Target::MacOs => beside(game, name, Content::Program(player)),
        };
        files.insert(in_game_folder("licenses.txt"), Content::Bytes(NOTICES.into()));
        Ok(Self { files, entry, warnings, stand_in })
    }

    /// Each file's name and bytes.
    pub fn read(&self) -> io::Result<BTreeMap<String, Vec<u8>>> {
        self.files.iter().map(|(name, it)| Ok((name.clone(), it.read()?.into()))).collect()
    }
}

/// A picture goes without its hidden layers and its metadata.
fn content_of(project: &Project, path: &AssetPath) -> Result<Content, FileError> {
    if path.kind() != Some(AssetKind::Picture) {
        return project.file_inside(path).map(Content::Copy);
    }
    let published = Picture::published(&project.read(path)?);
    published
        .map(Content::Bytes)
        .map_err(|cause| FileError::new(Project::name_from_top(path), cause))
}
