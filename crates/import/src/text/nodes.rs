//! A text level's scene: its knight, crates, belts, water and camera, copied from prefabs and put in place.

use belfry_scene::{
    AssetPath, FileError, Node, NodeId, Owner,
    components::{
        Area, Camera, ComponentKind, Confiner, Effector, Shape, Sprite, TilemapComponent,
    },
};
use glam::{DVec2, IVec2};

use super::{
    letters::{Letter, Level},
    prefabs::{Prefab, Prefabs},
    water,
};
use crate::{batch::Batch, draft::Draft};

const BELT_STRIP: f64 = 2.0;
/// The size of cell that the art is drawn for.
const ART_CELL: f64 = 16.0;

struct Builder<'b, 'a> {
    level: &'b Level<'b>,
    cell: f64,
    draft: Draft,
    prefabs: &'b mut Prefabs,
    batch: &'b mut Batch<'a>,
}

pub fn draft(
    level: &Level<'_>,
    cell: f64,
    map: AssetPath,
    prefabs: &mut Prefabs,
    batch: &mut Batch<'_>,
) -> Result<Draft, FileError> {
    let mut builder = Builder { level, cell, draft: Draft::new(), prefabs, batch };
    builder.backdrop()?;
    let tiles = TilemapComponent { map: Some(map), ..TilemapComponent::default() };
    builder.draft.add(Draft::ROOT, Node::new("tiles").with(tiles));
    builder.belts()?;
    builder.water()?;
    builder.bodies(Letter::Crate, Prefab::Crate, |number| format!("crate_{number}"))?;
    let knights = builder.bodies(Letter::Knight, Prefab::Knight, |_| "knight".into())?;
    match knights.len() {
        0 => builder.batch.warn("the level has no `S`, so it has no knight"),
        1 => {}
        count => builder.batch.warn(format!(
            "the level has {count} `S`s: each is a knight, and the camera follows the first"
        )),
    }
    builder.camera(knights.first().copied())?;
    Ok(builder.draft)
}

impl Builder<'_, '_> {
    fn size(&self) -> DVec2 {
        self.level.size.as_dvec2() * self.cell
    }

    fn backdrop(&mut self) -> Result<(), FileError> {
        let mut node = self.prefabs.node(Prefab::Backdrop, self.batch)?;
        if let Some(sprite) = node.get_mut::<Sprite>() {
            sprite.size = self.size();
        }
        self.draft.add(Draft::ROOT, node);
        Ok(())
    }

    /// A copy of `model` at each `letter`. Gives back their ids and places.
    fn bodies(
        &mut self,
        letter: Letter<'_>,
        model: Prefab,
        name: impl Fn(usize) -> String,
    ) -> Result<Vec<(NodeId, DVec2)>, FileError> {
        let cells = self.level.cells().filter(|(_, found)| *found == letter);
        let feet: Vec<_> =
            cells.map(|(at, _)| (at.as_dvec2() + DVec2::new(0.5, 1.0)) * self.cell).collect();
        if feet.is_empty() {
            return Ok(Vec::new());
        }
        let model = self.prefabs.node(model, self.batch)?;
        let add = |(number, feet)| {
            let node = Node { name: name(number), ..model.clone().at(feet) };
            (self.draft.add(Draft::ROOT, node), feet)
        };
        Ok((1..).zip(feet).map(add).collect())
    }

    /// One node for each run of `>` or `<`. The bricks under it are what is solid.
    fn belts(&mut self) -> Result<(), FileError> {
        let level = self.level;
        let is_start = |(at, letter): &(IVec2, Letter<'_>)| {
            matches!(letter, Letter::BeltRight | Letter::BeltLeft)
                && level.get(at - IVec2::X) != *letter
        };
        let mut starts = level.cells().filter(is_start).peekable();
        if starts.peek().is_none() {
            return Ok(());
        }
        let model = self.prefabs.node(Prefab::Belt, self.batch)?;
        for (start, letter) in starts {
            let cells = (0..).take_while(|x| level.get(start + IVec2::X * *x) == letter).count();
            let (width, runs_left) = (cells as f64 * self.cell, letter == Letter::BeltLeft);
            let mut node = model.clone().at(start.as_dvec2() * self.cell + DVec2::X * width / 2.0);
            if let Some(sprite) = node.get_mut::<Sprite>() {
                sprite.tile_size *= self.cell / ART_CELL;
                sprite.size = DVec2::new(width, sprite.tile_size.y);
                sprite.flip.x = runs_left;
            }
            if let Some(effector) = node.get_mut::<Effector>().filter(|_| runs_left) {
                effector.surface_speed = -effector.surface_speed;
            }
            hang_area(&mut node, DVec2::new(width, BELT_STRIP));
            self.draft.add(Draft::ROOT, node);
        }
        Ok(())
    }

    fn water(&mut self) -> Result<(), FileError> {
        let pools = water::pools(self.level);
        if pools.is_empty() {
            return Ok(());
        }
        let model = self.prefabs.node(Prefab::Water, self.batch)?;
        let depth_model = self.prefabs.node(Prefab::WaterDepth, self.batch)?;
        let scale = self.cell / ART_CELL;
        for pool in pools {
            let size = pool.cells.size().as_dvec2() * self.cell;
            let top_middle = pool.cells.min.as_dvec2() * self.cell + DVec2::X * size.x / 2.0;
            let mut node = model.clone().at(top_middle);
            hang_area(&mut node, size);
            if let Some(effector) = node.get_mut::<Effector>() {
                effector.waterline = f64::from(pool.waterline - pool.cells.min.y) * self.cell;
            }
            let mut foam = 0.0;
            match node.get_mut::<Sprite>() {
                Some(sprite) if pool.is_open => {
                    sprite.tile_size *= scale;
                    foam = sprite.tile_size.y;
                    sprite.size = DVec2::new(size.x, foam);
                }
                _ => node.remove(&Owner::Builtin(ComponentKind::Sprite)),
            }
            let mut depth = depth_model.clone().at(DVec2::Y * foam);
            if let Some(sprite) = depth.get_mut::<Sprite>() {
                sprite.tile_size *= scale;
                sprite.size = size - DVec2::Y * foam;
            }
            let water = self.draft.add(Draft::ROOT, node);
            self.draft.add(water, depth);
        }
        Ok(())
    }

    /// The Confiner also records the level's size, empty rows and columns included.
    fn camera(&mut self, knight: Option<(NodeId, DVec2)>) -> Result<(), FileError> {
        let middle = self.size() / 2.0;
        let mut node = self.prefabs.node(Prefab::Camera, self.batch)?;
        if let Some(camera) = node.get_mut::<Camera>() {
            camera.follow = knight.map(|(id, _)| id);
        }
        self.draft.add(Draft::ROOT, node.at(knight.map_or(middle, |(_, feet)| feet)));
        let confiner = Confiner { bounds: self.size() };
        self.draft.add(Draft::ROOT, Node::new("confiner").at(middle).with(confiner));
        Ok(())
    }
}

/// Makes the node's Area a box whose top middle is on the node.
fn hang_area(node: &mut Node, size: DVec2) {
    if let Some(area) = node.get_mut::<Area>() {
        area.shape = Shape { size, offset: DVec2::Y * size.y / 2.0, ..Shape::default() };
    }
}
