//! Asking for a name, and making or renaming a file with it.

use belfry_edit::{EditError, assets, prefabs};
use belfry_scene::{AssetKind, AssetPath};
use egui::Ui;

use super::{Answer, CANCEL, Prompt, answers, heading};
use crate::session::{Request, Session};

/// What a name is being asked for.
pub enum Naming {
    Scene,
    Script,
    Folder,
    Prefab,
    Take,
    Rename(AssetPath),
    /// A new name for this one.
    Variable(String),
}

impl Naming {
    /// The dialog's title, what it says, and its main button.
    fn wording(&self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Script => {
                ("New script", "It is saved as NAME.rgs, and opens in Code.", "Make script")
            }
            Self::Scene => {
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
            Self::Variable(_) => (
                "Rename the variable",
                "Every scene, script, take and translation that names it will follow. Games that players have already saved lose its value.",
                "Rename",
            ),
            Self::Rename(_) => {
                ("Rename", "Every scene, tilemap and script that names it will follow.", "Rename")
            }
        }
    }
}

pub(super) fn ask_for_name(
    ui: &mut Ui,
    session: &mut Session,
    naming: &Naming,
    name: &mut Prompt,
) -> bool {
    let (title, says, verb) = naming.wording();
    heading(ui, title, says);
    let entered = name.show(ui, "Name", "Type a name, and press Enter.");
    let buttons = [(Answer::Main, verb, "Goes ahead with that name. (Enter)"), CANCEL];
    match answers(ui, &buttons).or(entered) {
        Some(Answer::Main) => name.submit(|name| use_name(session, naming, name)),
        answer => answer.is_some(),
    }
}

fn use_name(session: &mut Session, naming: &Naming, name: &str) -> Result<(), EditError> {
    let (project, shown) = (session.project.clone(), session.assets.folder()?);
    let path = match naming {
        Naming::Script => {
            let path = new_file(&shown, AssetKind::Script, name, ".rgs")?;
            assets::create(&project, &path, belfry_script::template(path.stem()).as_bytes())?;
            session.request(Request::Open(path.clone(), None));
            path
        }
        Naming::Scene => {
            let path = new_file(&shown, AssetKind::Scene, name, ".ron")?;
            assets::create_scene(&project, &path)?;
            session.request(Request::Open(path.clone(), None));
            path
        }
        Naming::Take => {
            let path = session.save_take(name)?;
            session.files_changed(&[path].into());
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
                session.selection(),
            );
            assets::refuse_taken(&project, &path)?;
            let open = &mut session.tab_mut().open;
            open.history.change(&format!("Make prefab {}", path.stem()), |now| {
                prefabs::make(&mut now.document, &ids, &path).map(|id| now.selection = vec![id])
            })?;
            open.write_new(&path)?;
            path
        }
        Naming::Variable(old) => return session.rename_variable(old, name.trim()),
        Naming::Rename(from) => {
            let ending = if session.is_folder(from) { "" } else { from.ending() };
            let to = from.with_file_name(assets::named(from, name, ending)?.file_name())?;
            return session.move_entry(from, &to);
        }
    };
    session.created(&path);
    Ok(())
}

/// In the folder that is `shown`, if such files may go there.
fn new_file(
    shown: &AssetPath,
    kind: AssetKind,
    name: &str,
    ending: &str,
) -> Result<AssetPath, EditError> {
    let home = AssetPath::new(assets::home(kind))?;
    assets::named(if assets::belongs(kind, shown) { shown } else { &home }, name, ending)
}
