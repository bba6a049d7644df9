//! Small Tiled maps, and playing what they become.

use std::path::Path;

use belfry_import::{Choices, ImportOptions, Imported, Link, Plan, Update};
use belfry_runtime::{Input, World};
use belfry_scene::{AssetPath, Document, Node, Scene, Settings};
use belfry_script::Scripts;
use glam::DVec2;

use crate::Bench;

/// `#` is a plain tile, `^` one of the class Spikes and `o` one of the class Coin.
pub fn map(rows: &[&str], more: &str) -> String {
    let id = |letter| (".#^o".find(letter).unwrap()).to_string();
    let cells = Vec::from_iter(rows.iter().flat_map(|row| row.chars().map(id))).join(",");
    format!(
        "<map orientation='orthogonal' width='{}' height='{}' tilewidth='16' tileheight='16'>
        <tileset firstgid='1' name='set' tilewidth='16' tileheight='16'><image source='sheet.png'/>
        <tile id='1' type='Spikes'/><tile id='2' type='Coin'/></tileset>
        <layer id='1' name='Ground'><data encoding='csv'>{cells}</data></layer>{more}</map>",
        rows[0].len(),
        rows.len(),
    )
}

/// Twelve cells wide, with its floor at 48.
pub fn room(objects: &str) -> String {
    let rows = ["............", "............", "............", "############"];
    map(&rows, &format!("<objectgroup id='2' name='Things'>{objects}</objectgroup>"))
}

pub fn bench() -> Bench {
    let bench = Bench::new();
    bench.put_picture("sheet.png", 64, 16);
    bench
}

pub fn path(text: &str) -> AssetPath {
    AssetPath::new(text).unwrap()
}

impl Bench {
    pub fn import_with(
        &self,
        name: &str,
        text: &str,
        choose: impl FnOnce(&mut Choices),
    ) -> Imported {
        let mut choices = Choices::load(&self.project).unwrap();
        choose(&mut choices);
        let plan = Plan::new(
            &self.put(name, text),
            &self.project,
            &ImportOptions::default(),
            choices,
            &mut drop,
        );
        plan.unwrap().write(&self.project).unwrap()
    }

    pub fn update_of(&self, file: &Path) -> Update {
        let (link, choices) =
            (&Link::to(&self.project, file).unwrap()[0], Choices::load(&self.project).unwrap());
        Update::new(
            Plan::again(file, &self.project, link, choices, &mut drop).unwrap(),
            &self.project,
            &[],
        )
        .unwrap()
    }

    /// Saves the file and updates from it, which must find no conflict.
    pub fn update(&self, name: &str, text: &str) -> belfry_import::Updated {
        let update = self.update_of(&self.put(name, text));
        assert_eq!(update.conflicts(), []);
        update.write(&self.project).unwrap()
    }

    pub fn scene(&self, scene: &str) -> Document {
        self.project.load(&path(scene)).unwrap().whole().unwrap()
    }

    pub fn edit(&self, scene: &str, edit: impl FnOnce(&mut Document)) {
        let (before, mut after) = (self.scene(scene), self.scene(scene));
        edit(&mut after);
        self.project.save(&after, Some(&before)).unwrap();
    }

    pub fn add_prefab(&self, scene: &str, root: Node) {
        self.project
            .save(&Document::new(path(scene), Scene::new(root), Default::default()), None)
            .unwrap();
    }

    pub fn start(&self, scene: &str) -> World {
        World::start(&self.project, self.scene(scene), Scripts::load(&self.project))
    }
}

pub fn hold(world: &mut World, action: &str, steps: u32) {
    let index = Settings::default().actions.iter().position(|it| it.name == action);
    let mut input = Input::default();
    input.held.0 = index.map_or(0, |it| 1 << it);
    for _ in 0..steps {
        world.step(input);
        let errors =
            world.events().iter().filter(|it| matches!(it, belfry_runtime::Event::Error(_)));
        assert_eq!(Vec::from_iter(errors), [] as [&belfry_runtime::Event; 0]);
    }
}

pub fn player(world: &World) -> DVec2 {
    world.position(world.find("player").unwrap()).unwrap()
}
