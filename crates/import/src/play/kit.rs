//! The kit's ready nodes, sized to the map's cells and drawn with the map's own art.

use std::collections::BTreeMap;

use belfry_edit::ready::Art;
use belfry_reflect::{Value, same_name};
use belfry_scene::{
    AssetPath, Document, FileError, Layers, Node, NodeId, Project, Variable,
    components::{
        Animation, Area, CharacterBody, Checkpoint, DrivenBy, Exit, Hazard, Patrol, Pickup,
        Properties, Shape, Spring, Sprite, Stompable, TurnSprite,
    },
};
use glam::DVec2;

use super::player::body_for;
use crate::{
    Kit, batch::Batch, draft::Thing, file_names::file_stem, locate::file_name, pictures::Pictures,
};

const COINS: &str = "coins";
/// The cell that the kit's pictures are drawn for.
const KIT_CELL: f64 = 16.0;
/// In front of all of a map's layers.
pub const IN_FRONT: i32 = 1;

pub struct Outfitter<'a> {
    pub cell: f64,
    /// Each level's name and scene, in order.
    scenes: &'a [(String, AssetPath)],
    pictures: &'a mut Pictures,
    drawn: BTreeMap<&'static str, Sprite>,
}

impl Thing {
    /// The middle of its lower edge, in its own space.
    pub fn feet(&self) -> DVec2 {
        DVec2::new(self.extent[0].x.midpoint(self.extent[1].x), self.extent[1].y)
    }

    pub fn size(&self) -> DVec2 {
        self.extent[1] - self.extent[0]
    }

    /// Its node with only its looks and its properties, moved to its feet.
    pub fn bare(&self, node: &Node) -> Node {
        let position = node.parent_from_node().transform_point2(self.feet());
        let mut bare = Node { position, components: Vec::new(), ..node.clone() };
        if let Some(sprite) = node.get::<Sprite>() {
            bare.put(Sprite {
                anchor: sprite.anchor + self.feet() / sprite.size.max(DVec2::splat(1e-6)),
                ..sprite.clone()
            });
        }
        bare.components.extend(node.get::<Animation>().cloned().map(Into::into));
        bare.components.extend(node.get::<Properties>().cloned().map(Into::into));
        bare
    }
}

impl<'a> Outfitter<'a> {
    pub fn new(cell: f64, scenes: &'a [(String, AssetPath)], pictures: &'a mut Pictures) -> Self {
        Self { cell, scenes, pictures, drawn: BTreeMap::new() }
    }

    /// One of the kit's pictures, standing on its node.
    pub fn sprite(&mut self, art: Art, batch: &mut Batch<'_>) -> Result<Sprite, FileError> {
        if let Some(sprite) = self.drawn.get(art.name()) {
            return Ok(sprite.clone());
        }
        let picture = self.pictures.add(&format!("kit-{}", art.name()), art.image(), batch)?;
        let size = picture.size().unwrap_or_default().as_dvec2() * self.cell / KIT_CELL;
        let sprite = Sprite {
            texture: Some(picture.path),
            size,
            anchor: DVec2::new(0.5, 1.0),
            sort_layer: IN_FRONT,
            ..Sprite::default()
        };
        self.drawn.insert(art.name(), sprite.clone());
        Ok(sprite)
    }

    /// The scene that a node's properties name, and the node there at which to arrive.
    pub fn destination(
        &self,
        document: &Document,
        id: NodeId,
        project: &Project,
    ) -> Option<(AssetPath, String)> {
        let values = || {
            document
                .scene
                .node(id)
                .and_then(Node::get::<Properties>)
                .into_iter()
                .flat_map(|it| &it.values)
        };
        let distant = |value: &Value| {
            Some((
                AssetPath::new(value.child("scene")?.as_str()?).ok()?,
                value.child("node")?.as_str()?.to_owned(),
            ))
        };
        let near = |value: &Value| match value {
            Value::Node(other) => {
                Some((document.path.clone(), document.scene.node(*other)?.name.clone()))
            }
            _ => None,
        };
        let named = |value: &Value| {
            let stem = file_name(value.as_str()?).file_stem()?.to_str()?;
            let level =
                self.scenes.iter().find(|(name, _)| same_name(name, stem)).map(|it| it.1.clone());
            let apart = || {
                AssetPath::new(&format!("scenes/{}.ron", file_stem(stem)))
                    .ok()
                    .filter(|it| project.has_file(it))
            };
            Some((level.or_else(apart)?, String::new()))
        };
        values().find_map(|it| {
            distant(&it.value).or_else(|| near(&it.value)).or_else(|| named(&it.value))
        })
    }

    /// What a thing's node becomes. A start stays as it is, since the player is a node of his own.
    pub fn dress(
        &mut self,
        kit: Kit,
        thing: &Thing,
        document: &Document,
        batch: &mut Batch<'_>,
    ) -> Result<Option<Node>, FileError> {
        let Some(mut node) = document.scene.node(thing.id).map(|it| thing.bare(it)) else {
            return Ok(None);
        };
        let hero = body_for(self.cell, self.cell);
        let exit = |action: &str, (scene, arrive_at): (Option<AssetPath>, Option<String>)| Exit {
            scene,
            arrive_at: arrive_at.unwrap_or_default(),
            action: action.into(),
            ..Exit::default()
        };
        let destination = || self.destination(document, thing.id, batch.project);
        let art = match kit {
            Kit::Player => return Ok(None),
            Kit::Coin => {
                if batch.settings.variables.get(COINS).is_none() {
                    batch
                        .settings
                        .variables
                        .declare(COINS, Variable::Int(0))
                        .map_err(|cause| batch.error(cause))?;
                }
                node.put(Pickup { variable: COINS.into(), ..Pickup::default() });
                Art::COIN
            }
            Kit::Checkpoint => {
                node.put(Checkpoint::default());
                Art::FLAG
            }
            Kit::Door => {
                node.put(exit("action", destination().unzip()));
                Art::DOOR
            }
            Kit::Exit => {
                let next = self.scenes.iter().skip_while(|it| it.1 != document.path).nth(1);
                node.put(exit(
                    "",
                    destination().or(next.map(|it| (it.1.clone(), String::new()))).unzip(),
                ));
                Art::DOOR
            }
            Kit::Enemy => Art::SLIME,
            Kit::Spring => {
                node.put(Spring {
                    velocity: DVec2::new(0.0, (-1.5 * hero.jump_speed).round()),
                    ..Spring::default()
                });
                Art::SPRING
            }
        };
        let mut size = thing.size();
        if node.get::<Sprite>().is_none() {
            let sprite = self.sprite(art, batch)?;
            size = if kit == Kit::Enemy || size.min_element() <= 0.0 { sprite.size } else { size };
            node.put(sprite);
        }
        if kit == Kit::Enemy {
            // Art seldom fills its box.
            size = (size * 0.75).round();
            let CharacterBody {
                gravity, terminal_velocity, step_height, floor_snap_length, ..
            } = hero;
            let (driven_by, speed) = (DrivenBy::Script, 2.5 * self.cell);
            node = (node.with(CharacterBody {
                size,
                driven_by,
                speed,
                gravity,
                terminal_velocity,
                step_height,
                floor_snap_length,
                ..CharacterBody::default()
            }))
            .with(Patrol::default())
            .with(Hazard::default())
            .with(Stompable { bounce: (0.75 * hero.jump_speed).round(), ..Stompable::default() })
            .with(TurnSprite::default());
        }
        let shape = Shape { size, offset: DVec2::new(0.0, -size.y / 2.0), ..Shape::default() };
        Ok(Some(node.with(Area {
            shape,
            mask: Layers::NOTHING,
            notices_players: true,
            ..Area::default()
        })))
    }
}
