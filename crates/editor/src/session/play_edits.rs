//! What has been changed by hand in one Play, scene by scene.

use belfry_scene::{AssetPath, Document, Project, carry_over};

use crate::log::Logged;

pub struct PlayEdits {
    /// The scene that Play started in comes first. Others join when they are first edited.
    scenes: Vec<EditedScene>,
    /// Files renamed since Play started. The game still knows them by their old names.
    moves: Vec<(AssetPath, AssetPath)>,
}

pub struct EditedScene {
    /// As Play found it.
    pub before: Document,
    /// The same, with what was changed by hand and nothing that the game changed.
    pub after: Document,
}

impl EditedScene {
    fn new(scene: Document) -> Self {
        Self { before: scene.clone(), after: scene }
    }

    pub fn follow_move(&mut self, from: &AssetPath, to: &AssetPath) {
        self.before.follow_move(from, to);
        self.after.follow_move(from, to);
    }
}

impl PlayEdits {
    pub fn new(first: Document) -> Self {
        Self { scenes: vec![EditedScene::new(first)], moves: Vec::new() }
    }

    /// `edited` is the running game's `view`, after an edit.
    pub fn note(&mut self, view: &Document, edited: &Document, project: &Project) {
        let path = self.name_now(&view.path);
        if self.as_edited(&view.path).is_none() {
            // The game read this scene from its file. If that is gone, the view is the nearest thing.
            let found = project
                .load(&path)
                .or_log("can't load a visited scene")
                .map_or_else(|| view.clone(), |it| it.document);
            self.scenes.push(EditedScene::new(found));
        }
        for (index, scene) in self.scenes.iter_mut().enumerate() {
            let settings = scene.after.settings.clone();
            if scene.after.path == path {
                carry_over(view, edited, &mut scene.after);
                // Their values belong to the run.
                scene.after.variables = scene.before.variables.clone();
            }
            // All scenes share the settings, so their edits are listed once, with the first.
            let takes_settings = index == 0 && edited.settings != view.settings;
            scene.after.settings = if takes_settings { edited.settings.clone() } else { settings };
        }
    }

    fn name_now(&self, in_game: &AssetPath) -> AssetPath {
        self.moves
            .iter()
            .fold(in_game.clone(), |path, (from, to)| path.after_move(from, to).unwrap_or(path))
    }

    pub fn is_in_first_scene(&self, view: &Document) -> bool {
        self.scenes.first().is_some_and(|first| first.before.path == self.name_now(&view.path))
    }

    pub fn as_edited(&self, in_game: &AssetPath) -> Option<&Document> {
        let path = self.name_now(in_game);
        self.scenes.iter().map(|it| &it.after).find(|it| it.path == path)
    }

    pub fn follow_move(&mut self, from: &AssetPath, to: &AssetPath) {
        self.moves.push((from.clone(), to.clone()));
        self.scenes.iter_mut().for_each(|scene| scene.follow_move(from, to));
    }

    pub fn into_scenes(self) -> Vec<EditedScene> {
        self.scenes
    }
}
