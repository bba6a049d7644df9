//! The scenes that scripts may spawn or change to, and that Exits lead to, loaded ahead because a step reads no file.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use belfry_reflect::{Kind, Unknown, Value};
use belfry_scene::{
    AssetKind, AssetPath, Document, FileError, Loaded, Owner, Project, components::Exit,
};
use belfry_script::Scripts;

#[derive(Clone, Debug)]
pub(crate) struct Library {
    project: Option<Project>,
    /// `None` for one of the project's that no script names.
    scenes: BTreeMap<AssetPath, Option<Result<Document, FileError>>>,
}

impl Library {
    /// The first scene and its prefabs are taken as they are in memory, saved or not.
    pub fn new(project: Option<Project>, first: &Document, scripts: &Scripts) -> Arc<Self> {
        let prefabs = first.prefabs().iter().map(|(path, scene)| {
            let mut prefab = first.clone();
            (prefab.path, prefab.scene) = (path.clone(), scene.clone());
            prefab
        });
        let held = prefabs.chain([first.clone()]);
        let scenes = held.map(|document| (document.path.clone(), Some(Ok(document)))).collect();
        let mut library = Arc::new(Self { project, scenes });
        Self::stock(&mut library, first, scripts);
        library
    }

    /// Loads what the scripts in `document` name, and what the scripts in those scenes name in turn.
    pub fn stock(this: &mut Arc<Self>, document: &Document, scripts: &Scripts) {
        let Some(project) = this.project.clone() else { return };
        let held = this.scenes.values().flatten().flatten();
        let mut names: BTreeSet<_> =
            held.chain([document]).flat_map(|it| names_in(it, scripts)).collect();
        if names.is_empty() {
            return;
        }
        let scenes = &mut Arc::make_mut(this).scenes;
        for path in project.files_of(AssetKind::Scene) {
            scenes.entry(path).or_default();
        }
        while let Some(name) = names.pop_first() {
            for (path, slot) in scenes.iter_mut().filter(|(_, slot)| slot.is_none()) {
                if name.may_mean(path) {
                    let loaded = project.load(path).and_then(Loaded::whole);
                    names.extend(loaded.iter().flat_map(|it| names_in(it, scripts)));
                    *slot = Some(loaded);
                }
            }
        }
    }

    /// By its path, or by its file's stem if no other has that.
    pub fn scene(&self, name: &str) -> Result<&Document, String> {
        let mut found = self.scenes.iter().filter(|(path, _)| forms_of(path).contains(&name));
        match (found.next(), found.next()) {
            (Some((_, Some(loaded))), None) => loaded.as_ref().map_err(|error| error.to_string()),
            (Some((path, None)), None) => Err(format!(
                "`{path}` wasn't loaded when the game started: the script, or one of its fields, must hold at least the start of its name"
            )),
            (Some((one, _)), Some((other, _))) => {
                Err(format!("`{name}` may be `{one}` or `{other}`; give the whole path"))
            }
            (None, _) => {
                let known = self.scenes.keys().flat_map(forms_of);
                Err(Unknown::new("scene", name, known).to_string())
            }
        }
    }
}

/// A text that scripts may use for a scene.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Name {
    Whole(String),
    /// The script may add to it, as in `"level_" + number`.
    Start(String),
}

impl Name {
    fn may_mean(&self, path: &AssetPath) -> bool {
        forms_of(path).into_iter().any(|form| match self {
            Self::Whole(name) => form == name,
            Self::Start(start) => !start.is_empty() && form.starts_with(start),
        })
    }
}

fn forms_of(path: &AssetPath) -> [&str; 3] {
    [path.as_str(), path.file_name(), path.stem()]
}

fn names_in(document: &Document, scripts: &Scripts) -> BTreeSet<Name> {
    let mut names = BTreeSet::new();
    for (_, node) in document.scene.nodes() {
        let exit = node.get::<Exit>().and_then(|exit| exit.scene.as_ref());
        names.extend(exit.map(|scene| Name::Whole(scene.to_string())));
        for owner in node.components.iter().map(|component| component.owner()) {
            let Owner::Script(component) = &owner else { continue };
            let Ok(script) = scripts.get(component, &document.path) else { continue };
            if !script.computes_scene_names() {
                names.extend(script.scene_names().map(|name| Name::Whole(name.into())));
                continue;
            }
            names.extend(script.scene_names().map(|name| Name::Start(name.into())));
            for field in script.table().schema.fields.iter().filter(|it| it.kind == Kind::Text) {
                if let Ok(Value::Text(text)) = node.read(&owner.at(&*field.name), scripts.tables())
                {
                    names.insert(Name::Start(text));
                }
            }
        }
    }
    names
}
