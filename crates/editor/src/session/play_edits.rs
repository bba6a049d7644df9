//! What has been changed by hand in one Play, scene by scene.

use belfry_scene::{AssetPath, Document, Project, carry_over};

use crate::log::Logged;

/// The scene that Play started in comes first. Others join when they are first edited.
pub struct PlayEdits(Vec<EditedScene>);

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
        Self(vec![EditedScene::new(first)])
    }

    /// `edited` is the running game's `view`, after an edit.
    pub fn note(&mut self, view: &Document, edited: &Document, project: &Project) {
        if self.as_edited(&view.path).is_none() {
            // The game read this scene from its file. If that is gone, the view is the nearest thing.
            let found = project
                .load(&view.path)
                .or_log("can't load a visited scene")
                .map_or_else(|| view.clone(), |it| it.document);
            self.0.push(EditedScene::new(found));
        }
        for (index, scene) in self.0.iter_mut().enumerate() {
            let settings = scene.after.settings.clone();
            if scene.after.path == view.path {
                carry_over(view, edited, &mut scene.after);
            }
            // All scenes share the settings, so their edits are listed once, with the first.
            let takes_settings = index == 0 && edited.settings != view.settings;
            scene.after.settings = if takes_settings { edited.settings.clone() } else { settings };
        }
    }

    pub fn as_edited(&self, scene: &AssetPath) -> Option<&Document> {
        self.0.iter().map(|it| &it.after).find(|it| it.path == *scene)
    }

    pub fn follow_move(&mut self, from: &AssetPath, to: &AssetPath) {
        self.0.iter_mut().for_each(|scene| scene.follow_move(from, to));
    }

    pub fn into_scenes(self) -> Vec<EditedScene> {
        self.0
    }
}
