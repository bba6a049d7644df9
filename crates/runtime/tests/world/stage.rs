//! Building and playing a scene in few words.

use std::sync::Arc;

use belfry_reflect::Value;
use belfry_runtime::{Actions, Event, Input, Opening, World};
use belfry_scene::{
    Action, AssetPath, Document, MemoryFiles, Node, NodeId, Owner, Place, Project, Scene, Settings,
    Variable,
    components::{
        Area, CharacterBody, Collider, Connection, DrivenBy, Shape, Signal, TilemapComponent,
    },
    tiles::{Cell, Tile, TileCollision, TileLayer, Tilemap, Tileset},
};
use belfry_script::Scripts;
use glam::{DVec2, dvec2, ivec2};

pub const ROOT: NodeId = NodeId(1);

/// A scene with a floor whose top is at y 0. Ids count up, so that hashes can be pinned.
#[derive(Clone)]
pub struct Stage {
    pub document: Document,
    pub scripts: Scripts,
}

impl Stage {
    pub fn new() -> Self {
        let scene = Scene::with_root(ROOT, Node::new("root"));
        let document = Document::new(path("scenes/main.ron"), scene, Arc::default());
        let mut stage = Self { document, scripts: Scripts::default() };
        stage.add(block("floor", dvec2(0.0, 8.0), dvec2(4000.0, 16.0)));
        stage
    }

    pub fn add(&mut self, node: Node) -> NodeId {
        self.add_under(ROOT, node)
    }

    pub fn add_under(&mut self, parent: NodeId, node: Node) -> NodeId {
        let id = NodeId(self.document.scene.node_count() as u64 + 1);
        self.document.scene.insert(id, Place::Inside(parent), node).unwrap();
        id
    }

    pub fn node(&mut self, id: NodeId) -> &mut Node {
        self.document.scene.node_mut(id).unwrap()
    }

    /// Gives a node the component `name`, whose `members` start on line 2 of its file.
    pub fn script(&mut self, id: NodeId, name: &str, members: &str) {
        self.scripts = with_script(&self.scripts, name, members);
        assert_eq!(self.scripts.errors(), []);
        self.node(id).add(&Owner::Script(name.into()));
    }

    /// A node `map` with cells of 16: `#` is the tile `brick`, and `/` a slope.
    pub fn map(&mut self, at: DVec2, rows: &[&str]) -> NodeId {
        let slope = vec![dvec2(0.0, 16.0), dvec2(16.0, 0.0), dvec2(16.0, 16.0)];
        let slope =
            Tile { collision: TileCollision::Outline, outlines: vec![slope], ..Tile::default() };
        let tiles = [(0, Tile { name: "brick".into(), ..Tile::default() }), (1, slope)].into();
        let cells = (0..).zip(rows).flat_map(|(y, row)| {
            let tile =
                move |(x, letter)| Some((ivec2(x, y), Cell::new(0, "#/".find(letter)? as u32)?));
            (0..).zip(row.chars()).filter_map(tile)
        });
        let layer = TileLayer {
            name: "walls".into(),
            solid: true,
            cells: cells.collect(),
            ..TileLayer::default()
        };
        let (map, tileset) = (path("art/a.tilemap.ron"), path("art/a.tileset.ron"));
        let tilemap =
            Tilemap { tilesets: vec![tileset.clone()], layers: vec![layer], ..Tilemap::default() };
        self.document.tilesets.insert(tileset, Arc::new(Tileset { tiles, ..Tileset::default() }));
        self.document.tilemaps.insert(map.clone(), Arc::new(tilemap));
        self.add(
            Node::new("map").at(at).with(TilemapComponent { map: Some(map), ..Default::default() }),
        )
    }

    pub fn declare(&mut self, name: &str, first: Variable) {
        Arc::make_mut(&mut self.document.settings).variables.declare(name, first).unwrap();
    }

    pub fn add_actions(&mut self, names: &[&str]) {
        let actions = names.iter().map(|name| Action { name: (*name).into(), ..Action::default() });
        Arc::make_mut(&mut self.document.settings).actions.extend(actions);
    }

    pub fn holding(&self, actions: &[&str]) -> Input {
        let each =
            actions.iter().map(|name| Actions::named(name, &self.document.settings).unwrap().0);
        Input { held: Actions(each.sum()), ..Input::default() }
    }

    /// Starts it in a project that also has these scenes.
    pub fn open(&self, others: &[(&str, &Scene)], opening: &Opening) -> World {
        let mut files = MemoryFiles::default();
        files.insert(Settings::FILE, self.document.settings.to_text().into_bytes());
        others.iter().for_each(|(file, scene)| {
            files.insert(*file, self.document.scene_text(scene).into_bytes())
        });
        World::open(
            Some(&Project::in_memory(files)),
            self.document.clone(),
            self.scripts.clone(),
            opening,
        )
    }

    pub fn start(&self) -> World {
        World::new(self.document.clone(), self.scripts.clone())
    }
}

pub fn with_script(scripts: &Scripts, name: &str, members: &str) -> Scripts {
    let file = path(&format!("scripts/{}.rgs", name.to_lowercase()));
    scripts.with_source(&file, &format!("component {name} {{\n{members}\n}}"))
}

pub fn path(text: &str) -> AssetPath {
    AssetPath::new(text).unwrap()
}

pub fn block(name: &str, at: DVec2, size: DVec2) -> Node {
    Node::new(name).at(at).with(Collider { size, ..Collider::default() })
}

pub fn zone(name: &str, at: DVec2, size: DVec2) -> Node {
    Node::new(name)
        .at(at)
        .with(Area { shape: Shape { size, ..Shape::default() }, ..Area::default() })
}

/// 16×32, and walks 2 units a step.
pub fn body(name: &str, at: DVec2, driven_by: DrivenBy) -> Node {
    Node::new(name).at(at).with(CharacterBody { speed: 120.0, driven_by, ..Default::default() })
}

pub fn knight() -> Node {
    body("knight", DVec2::ZERO, DrivenBy::Keys)
}

pub fn wires(rows: &[(&str, NodeId)]) -> Signal {
    let row = |&(word, to): &(&str, NodeId)| Connection { signal: word.into(), to: Some(to) };
    Signal { connections: rows.iter().map(row).collect() }
}

/// Adds a node that emits each word to `to` on its step.
pub fn send(stage: &mut Stage, to: NodeId, words: &[(u64, &str)]) {
    let rows: Vec<_> = words.iter().map(|&(_, word)| (word, to)).collect();
    let sender = stage.add(Node::new("sender").with(wires(&rows)));
    let line = |(step, word): &(u64, &str)| format!("if step() == {step} {{ emit({word:?}); }}");
    let lines: String = words.iter().map(line).collect();
    stage.script(sender, "Sender", &format!("fn loop() {{ {lines} }}"));
}

pub fn holding(action: &str) -> Input {
    Input { held: Actions::named(action, &Settings::default()).unwrap(), ..Input::default() }
}

/// What scripts printed, each line after its step's number, and their errors.
pub fn play(world: &mut World, steps: u64, input: Input) -> Vec<String> {
    let mut lines = Vec::new();
    for _ in 0..steps {
        world.step(input);
        lines.extend(world.events().iter().filter_map(|event| match event {
            Event::Print { text, .. } => Some(format!("{} {text}", world.steps())),
            Event::Error(error) => Some(error.to_string()),
            _ => None,
        }));
    }
    lines
}

pub fn wait(world: &mut World, steps: u64) -> Vec<String> {
    play(world, steps, Input::default())
}

/// Edits the running game by hand.
pub fn edit(world: &mut World, change: impl FnOnce(&mut Document)) {
    let mut view = world.view();
    change(&mut view);
    world.adopt(view);
}

pub const SILENCE: [&str; 0] = [];

/// An Area of 16×16 that stands on the floor, and notices only players.
pub fn spot(name: &str, x: f64) -> Node {
    let shape = Shape { size: DVec2::splat(16.0), offset: dvec2(0.0, -8.0), ..Shape::default() };
    let area = Area {
        shape,
        mask: belfry_scene::Layers::NOTHING,
        notices_players: true,
        ..Area::default()
    };
    Node::new(name).at(dvec2(x, 0.0)).with(area)
}

pub fn variable(world: &World, name: &str) -> Variable {
    world.variables().find(|(known, _)| *known == name).unwrap().1.clone()
}

pub fn number(world: &World, field: &str) -> f64 {
    world.field(field).as_ref().map(Value::as_f64).unwrap().unwrap()
}

/// Plays that many steps with no error, and gives those on which `happens` holds for an event.
pub fn steps_with(
    world: &mut World,
    steps: u64,
    input: Input,
    happens: impl Fn(&Event) -> bool,
) -> Vec<u64> {
    let step = |_| {
        assert_eq!(play(world, 1, input), SILENCE);
        world.events().iter().any(&happens).then_some(world.steps())
    };
    (0..steps).filter_map(step).collect()
}
