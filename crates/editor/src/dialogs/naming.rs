//! Asking for a name, and making or renaming a file with it.

use belfry_edit::{EditError, assets, prefabs};
use belfry_scene::{AssetKind, AssetPath};
use egui::Ui;

use super::{Answer, CANCEL, Prompt, answers, heading};
use crate::{editor::Editor, session::Request};

/// What a name is being asked for.
pub enum Naming {
    New(AssetKind),
    Folder,
    Prefab,
    Take,
    Rename(AssetPath),
}

impl Naming {
    /// The dialog's title, what it says, and its main button.
    fn wording(&self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::New(AssetKind::Script) => {
                ("New script", "It is saved as NAME.rgs, and opens in Code.", "Make script")
            }
            Self::New(_) => {
                ("New scene", "It is saved as NAME.ron, and opens in the Viewport.", "Make scene")
            }
            Self::Folder => {
                ("New folder", "It goes inside the folder that Assets shows.", "Make folder")
            }
            Self::Take => (
                "Save as take",
                "This run's keys, and what it expects, go in scenes/takes. Changes made by hand in Play are no part of it.",
                "Save take",
            ),
            Self::Prefab => (
                "Make prefab",
                "It is saved in scenes/prefabs, and the selection becomes its first instance.",
                "Make prefab",
            ),
            Self::Rename(_) => {
                ("Rename", "Every scene, tilemap and script that names it will follow.", "Rename")
            }
        }
    }
}

impl Editor {
    /// Returns true once it is answered.
    pub(super) fn ask_for_name(&mut self, ui: &mut Ui, naming: &Naming, name: &mut Prompt) -> bool {
        let (title, says, verb) = naming.wording();
        heading(ui, title, says);
        let entered = name.show(ui, "Name", "Type a name, and press Enter.");
        let buttons = [(Answer::Main, verb, "Goes ahead with that name. (Enter)"), CANCEL];
        match answers(ui, &buttons).or(entered) {
            Some(Answer::Main) => name.submit(|name| self.use_name(naming, name)),
            answer => answer.is_some(),
        }
    }

    fn use_name(&mut self, naming: &Naming, name: &str) -> Result<(), EditError> {
        let (project, shown) = (self.session.project.clone(), self.panels.assets.folder()?);
        let path = match naming {
            Naming::New(kind) => {
                let folder = if assets::belongs(*kind, &shown) {
                    shown
                } else {
                    AssetPath::new(assets::home(*kind))?
                };
                let path = assets::named(
                    &folder,
                    name,
                    if *kind == AssetKind::Script { ".rgs" } else { ".ron" },
                )?;
                match kind {
                    AssetKind::Script => assets::create(
                        &project,
                        &path,
                        belfry_script::template(path.stem()).as_bytes(),
                    )?,
                    _ => assets::create_scene(&project, &path)?,
                }
                self.session.request(Request::Open(path.clone(), None));
                path
            }
            Naming::Take => {
                let path = self.save_take(name)?;
                self.files_changed(&[path].into());
                return Ok(());
            }
            Naming::Folder => {
                let path = assets::named(&shown, name, "")?;
                assets::create_folder(&project, &path)?;
                path
            }
            Naming::Prefab => {
                let (path, ids) = (
                    assets::named(&AssetPath::new("scenes/prefabs")?, name, ".ron")?,
                    self.session.selection(),
                );
                assets::refuse_taken(&project, &path)?;
                let open = &mut self.session.tab_mut().open;
                open.history.change(&format!("Make prefab {}", path.stem()), |now| {
                    prefabs::make(&mut now.document, &ids, &path).map(|id| now.selection = vec![id])
                })?;
                open.write_new(&path)?;
                path
            }
            Naming::Rename(from) => {
                let ending = if self.session.is_folder(from) { "" } else { from.ending() };
                let to = from.with_file_name(assets::named(from, name, ending)?.file_name())?;
                return self.move_entry(from, &to);
            }
        };
        self.created(&path);
        Ok(())
    }
}
