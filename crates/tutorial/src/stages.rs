//! A game as each chapter finds it, made by undoing chapters from the last one down.

use belfry_runtime::Take;
use belfry_scene::{AssetKind, AssetPath, Document, FileError, Node, Project, Scene};
use belfry_script::Scripts;

use crate::{
    Chapter, ChapterNumber, Part,
    chapter::TAKES_FOLDER,
    game_path,
    undo::{remove, undo},
};

/// The scene that the course begins in. The finished game's first scene is its title.
const COURSE_MAIN: &str = "scenes/meadow.ron";
const PREFABS_FOLDER: &str = "scenes/prefabs/";

/// A game's scenes at one end of a chapter. The main one is first, and is always there.
#[derive(Clone)]
pub struct Stage(Vec<Document>);

impl Stage {
    fn load(part: Part, game: &Project) -> Result<Self, FileError> {
        let paths = match part {
            Part::Tower => vec![game.first_scene()?],
            Part::Course => {
                let mut others = game.files_of(AssetKind::Scene);
                others.retain(|it| {
                    it.as_str() != COURSE_MAIN && !it.as_str().starts_with(PREFABS_FOLDER)
                });
                [vec![game_path(COURSE_MAIN)?], others].concat()
            }
        };
        paths.iter().map(|path| game.load(path)?.whole()).collect::<Result<_, _>>().map(Self)
    }

    pub fn main(&self) -> &Document {
        &self.0[0]
    }

    pub fn scenes(&self) -> &[Document] {
        &self.0
    }

    pub fn scene(&self, path: &AssetPath) -> Option<&Document> {
        self.0.iter().find(|it| it.path == *path)
    }

    pub fn remove_trimmings(&mut self, chapter: &Chapter) -> Result<(), FileError> {
        remove(&chapter.adds.trimmings, &mut self.0[0].scene).map_err(|it| chapter.error(it))
    }
}

pub struct Stages {
    /// As each chapter begins, and then the finished game.
    starts: Vec<Stage>,
    /// As each chapter ends, without its trimmings.
    asked: Vec<Stage>,
    pub scripts: Scripts,
    /// Nodes and scenes that no chapter lists.
    pub unclaimed: Vec<String>,
    pub unclaimed_takes: Vec<String>,
}

impl Stages {
    pub fn derive(part: Part, game: &Project, chapters: &[Chapter]) -> Result<Self, FileError> {
        let (finished, scripts) = (Stage::load(part, game)?, Scripts::load(game));
        let (mut stage, mut starts, mut asked) =
            (finished.clone(), vec![finished.clone()], Vec::new());
        for chapter in chapters.iter().rev() {
            stage.remove_trimmings(chapter)?;
            asked.push(stage.clone());
            undo(&chapter.adds, &mut stage.0, &scripts).map_err(|it| chapter.error(it))?;
            starts.push(stage.clone());
        }
        asked.reverse();
        starts.reverse();

        let (left, root) = (&stage.main().scene, stage.main().scene.root());
        let scenes_left = starts[0].0.split_off(1).into_iter().map(|it| it.path.to_string());
        let unclaimed = left.children(root).map(|id| left.path(id)).chain(scenes_left).collect();
        let name = left.node(root).map_or("", |root| &root.name);
        starts[0].0[0].scene = Scene::with_root(root, Node::new(name));

        let mut unclaimed_takes = Vec::new();
        for path in game.files_of(AssetKind::Take) {
            let name =
                path.as_str().trim_start_matches(TAKES_FOLDER).trim_end_matches(".ron").to_owned();
            if finished.scene(&Take::load(game, &path)?.scene).is_some()
                && chapters.iter().all(|chapter| !chapter.adds.takes.contains(&name))
            {
                unclaimed_takes.push(name);
            }
        }
        Ok(Self { starts, asked, scripts, unclaimed, unclaimed_takes })
    }

    pub fn before(&self, chapter: ChapterNumber) -> &Stage {
        &self.starts[chapter.index_in_part()]
    }

    pub fn after(&self, chapter: ChapterNumber) -> &Stage {
        &self.starts[chapter.index_in_part() + 1]
    }

    pub fn asked(&self, chapter: ChapterNumber) -> &Stage {
        &self.asked[chapter.index_in_part()]
    }

    /// What the chapter asks, and the game as it and each later chapter ends.
    pub fn accepted(&self, chapter: ChapterNumber) -> impl Iterator<Item = &Stage> {
        [self.asked(chapter)].into_iter().chain(&self.starts[chapter.index_in_part() + 1..])
    }
}
