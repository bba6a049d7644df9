//! The player, his camera and the level's edges.

use belfry_edit::{feel::Jump, ready::Art};
use belfry_scene::{
    AssetPath, FileError, Node, NodeId, Place, Scene,
    components::{Camera, CharacterBody, Confiner, Edges, Sprite, TurnSprite},
};
use glam::DVec2;

use super::{
    Stage,
    ground::Ground,
    kit::{IN_FRONT, Outfitter},
    player_in,
    prefabs::{Prefabs, instance_of},
    shared_path,
};
use crate::{
    Kit, StandIn,
    batch::Batch,
    choices::start_likeness,
    draft::{Draft, Thing},
};

const NAME: &str = "player";
/// How far below a level he may fall, in cells.
const FALL_LIMIT: f64 = 48.0;

/// The same in every level of an import.
pub struct Hero {
    form: Form,
    size: DVec2,
    cell: f64,
    view_size: DVec2,
}

enum Form {
    Node(Box<Node>),
    /// A prefab that the import has made, so that tuning him once serves all the levels.
    Shared(AssetPath, Scene),
    /// One of the project's own.
    Chosen(AssetPath),
}

/// A body that fits through a gap of one cell, and jumps a little over four.
pub fn body_for(cell: f64, height: f64) -> CharacterBody {
    let mut body = CharacterBody {
        size: DVec2::new(0.625 * cell, height),
        speed: 8.0 * cell,
        terminal_velocity: 24.0 * cell,
        step_height: 0.25 * cell,
        floor_snap_length: 0.5 * cell,
        corner_correction: 0.25 * cell,
        ..CharacterBody::default()
    };
    Jump { height: 4.25 * cell, time: 0.4 }.give_to(&mut body);
    CharacterBody { gravity: body.gravity.round(), jump_speed: body.jump_speed.round(), ..body }
}

/// The thing that says most plainly that the player starts there, and how plainly.
fn start_in(stage: &Stage) -> Option<(u8, &Thing)> {
    let likeness = |(thing, stand_in): &(Thing, Option<StandIn>)| match stand_in {
        Some(StandIn::Kit(Kit::Player)) => Some(u8::MAX),
        Some(_) => None,
        None if thing.names.is_empty() => start_likeness(&thing.layer),
        None => thing.names.iter().filter_map(|it| start_likeness(it)).max(),
    };
    stage.things.iter().rev().filter_map(|it| Some((likeness(it)?, &it.0))).max_by_key(|it| it.0)
}

/// The height of the tallest art that a level's start has.
pub fn art_height(stages: &[Stage]) -> f64 {
    let height = |stage: &Stage| {
        let (_, thing) = start_in(stage)?;
        Some(stage.document.scene.node(thing.id)?.get::<Sprite>()?.size.y)
    };
    stages.iter().filter_map(height).fold(0.0, f64::max)
}

impl Hero {
    pub fn new(
        stages: &[Stage],
        prefabs: &mut Prefabs,
        outfitter: &mut Outfitter<'_>,
        batch: &mut Batch<'_>,
    ) -> Result<Self, FileError> {
        let cell = outfitter.cell;
        let starts = stages.iter().rev().filter_map(|stage| Some((stage, start_in(stage)?)));
        let start = starts
            .max_by_key(|(_, (likeness, _))| *likeness)
            .map(|(stage, (_, thing))| (stage, thing));
        batch.imported.start = start.map(|(stage, _)| stage.document.path.clone());
        let room = start
            .map(|it| it.0)
            .or(stages.first())
            .map_or(DVec2::ZERO, |it| it.corners[1] - it.corners[0]);
        let [wide, middling, close] =
            [40.0, 30.0, 20.0].map(|columns| DVec2::new(1.0, 9.0 / 16.0) * columns * cell);
        let view_size =
            [wide, middling].into_iter().find(|it| it.cmple(room).all()).unwrap_or(close);

        for (_, stand_in) in stages.iter().flat_map(|it| &it.things) {
            if let Some(StandIn::Prefab(path)) = stand_in
                && let Some(prefab) = prefabs.get(path, batch)
                && let Some(body) = prefab
                    .node(prefab.root())
                    .and_then(Node::get::<CharacterBody>)
                    .filter(|it| it.is_player())
            {
                return Ok(Self {
                    form: Form::Chosen(path.clone()),
                    size: body.size,
                    cell,
                    view_size,
                });
            }
        }
        let mut node = Node::new(NAME);
        node.components.extend(
            start
                .and_then(|(stage, it)| Some(it.bare(stage.document.scene.node(it.id)?).components))
                .unwrap_or_default(),
        );
        let sprite = node
            .get::<Sprite>()
            .cloned()
            .map_or_else(|| outfitter.sprite(Art::SMALL_HERO, batch), Ok)?;
        // Just under a whole number of cells, or a cell and a half.
        let height = (2.0 * sprite.size.y / cell).round().clamp(2.0, 4.0) / 2.0 * cell - cell / 8.0;
        let body = body_for(cell, height);
        let size = body.size;
        let node = node
            .with(Sprite { sort_layer: IN_FRONT, ..sprite })
            .with(body)
            .with(TurnSprite::default());
        if stages.len() == 1 {
            return Ok(Self { form: Form::Node(node.into()), size, cell, view_size });
        }
        let (path, scene) = (shared_path(NAME, batch)?, Scene::with_root(Draft::ROOT, node));
        batch.add_document(batch.document(path.clone(), scene.clone()), None)?;
        Ok(Self { form: Form::Shared(path, scene), size, cell, view_size })
    }

    /// Gives the level's player. A level in which a prefab has put one gets no second.
    pub fn add_to(&self, stage: &mut Stage, batch: &Batch<'_>) -> Result<NodeId, FileError> {
        let player = match player_in(&stage.document.scene) {
            Some(player) => player,
            None => self.add_player(stage, batch)?,
        };
        let (scene, [min, max]) = (&mut stage.document.scene, stage.corners);
        let camera = Camera {
            follow: Some(player),
            offset: DVec2::new(0.0, -self.cell),
            view_size: self.view_size,
            ..Camera::default()
        };
        add(scene, Node::new("camera").with(camera), batch)?;
        let edges = Edges { world: stage.world.clone(), fall_limit: FALL_LIMIT * self.cell };
        let bounds = (max - min).min(DVec2::splat(belfry_reflect::MAX_NUMBER));
        add(
            scene,
            Node::new("edges").at(min + bounds / 2.0).with(Confiner { bounds }).with(edges),
            batch,
        )?;
        Ok(player)
    }

    fn add_player(&self, stage: &mut Stage, batch: &Batch<'_>) -> Result<NodeId, FileError> {
        let (ground, scene) = (
            Ground::new(&stage.document, stage.corners, self.cell, self.size),
            &stage.document.scene,
        );
        let start = start_in(stage)
            .map(|(_, it)| (it.id, scene.world_from_node(it.id).transform_point2(it.feet())));
        // A guess that still holds stays, so that an update doesn't move him about.
        let earlier =
            stage.earlier.as_ref().and_then(|it| it.node(id_of(NAME))).map(|it| it.position);
        let place = (start.and_then(|(_, feet)| ground.near(feet)))
            .or_else(|| earlier.filter(|it| ground.is_safe(*it)))
            .or_else(|| ground.safe_place())
            .or(start.map(|(_, feet)| feet))
            .unwrap_or(stage.corners[0].midpoint(stage.corners[1]));
        let document = &mut stage.document;
        // He has the start's art now.
        if let Some(marker) = start
            .and_then(|(id, _)| document.scene.node_mut(id))
            .filter(|it| it.get::<Sprite>().is_some())
        {
            marker.visible = false;
        }
        let node = match &self.form {
            Form::Node(node) => (**node).clone(),
            Form::Shared(path, _) | Form::Chosen(path) => instance_of(path, NAME),
        };
        let id = add(&mut document.scene, node.at((place * 1e4).round() / 1e4 + 0.0), batch)?;
        match &self.form {
            Form::Node(_) => {}
            Form::Shared(path, scene) => document
                .set_prefab(path.clone(), scene.clone())
                .map_err(|cause| batch.error(cause))?,
            Form::Chosen(path) => batch.project.load_prefab(document, path)?,
        }
        Ok(id)
    }
}

fn id_of(name: &str) -> NodeId {
    Draft::id_of(&format!("the game's {name}"))
}

/// Adds a node to the root, with a number after its name if the map has used that.
fn add(scene: &mut Scene, mut node: Node, batch: &Batch<'_>) -> Result<NodeId, FileError> {
    let (id, wanted) = (id_of(&node.name), node.name.clone());
    let taken =
        std::collections::BTreeSet::from_iter(scene.nodes().map(|(_, it)| it.name.as_str()));
    let mut numbered =
        [wanted.clone()].into_iter().chain((2..).map(|number| format!("{wanted}_{number}")));
    node.name = numbered.find(|it| !taken.contains(it.as_str())).unwrap_or(wanted);
    scene
        .insert(id, Place::Inside(scene.root()), node)
        .map(|()| id)
        .map_err(|cause| batch.error(cause))
}
