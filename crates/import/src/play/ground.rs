//! Finding where a body can stand.
//!
//! The level is cut by upright lines, half a cell apart. On each, a floor is the top of something
//! solid with nothing solid or harmful over it. Floors at much the same height on neighbouring lines
//! make a walk, and the first long walk from the left is safe ground.

use belfry_scene::{
    Document,
    components::{Area, Collider, Hazard, TilemapComponent},
    tiles::{CHUNK_SIDE, CellRect, Grid, TileCollision},
};
use glam::{DVec2, IVec2};

use crate::{Role, collision::bounds};

/// In lines.
const LONG_WALK: usize = 12;
const MAX_LINES: usize = 2048;
const SLACK: f64 = 0.01;

pub struct Ground<'a> {
    document: &'a Document,
    maps: Vec<belfry_scene::NodeId>,
    /// Those of Colliders and Hazards, in the world, each with its box.
    outlines: Vec<(Role, [DVec2; 2], Vec<DVec2>)>,
    corners: [DVec2; 2],
    cell: f64,
    body: DVec2,
}

/// Where a line passes through something.
#[derive(Clone, Copy)]
struct Span {
    top: f64,
    bottom: f64,
    role: Role,
}

impl<'a> Ground<'a> {
    pub fn new(document: &'a Document, corners: [DVec2; 2], cell: f64, body: DVec2) -> Self {
        let (scene, mut outlines) = (&document.scene, Vec::new());
        for (id, node) in scene.nodes() {
            let solid = node.get::<Collider>().filter(|it| it.solid);
            let solid =
                solid.map(|it| (if it.one_way { Role::OneWay } else { Role::Solid }, it.shape()));
            let harmful = node
                .get::<Hazard>()
                .and(node.get::<Area>())
                .map(|it| (Role::Hazard, it.shape.clone()));
            for (role, shape) in solid.into_iter().chain(harmful) {
                let world = scene.world_from_node(id);
                let outline = Vec::from_iter(
                    shape.corners(16).into_iter().map(|it| world.transform_point2(it)),
                );
                outlines.push((role, bounds(outline.iter().copied()), outline));
            }
        }
        let maps = scene.all::<TilemapComponent>().map(|(id, _)| id).collect();
        Self { document, maps, outlines, corners, cell, body }
    }

    /// From the top down.
    fn spans(&self, x: f64) -> Vec<Span> {
        let mut spans = Vec::new();
        for (role, _, outline) in
            self.outlines.iter().filter(|(_, [min, max], _)| (min.x..max.x).contains(&x))
        {
            cut(outline, x, *role, 0.0, &mut spans);
        }
        for id in &self.maps {
            let Some((_, map)) = self.document.tilemap_of(*id) else { continue };
            let (origin, tilesets) =
                (self.document.scene.world_position(*id), self.document.tilesets_of(map));
            for layer in map.layers.iter().filter(|it| it.solid) {
                let column = map.cell_at(layer, DVec2::X * (x - origin.x)).x;
                let line = CellRect::between(
                    IVec2::new(column, -Grid::REACH),
                    IVec2::new(column, Grid::REACH),
                );
                let rows = layer.cells.chunks_in(line).flat_map(|(chunk, _)| {
                    (0..CHUNK_SIDE).map(move |it| chunk.y * CHUNK_SIDE + it)
                });
                for at in rows.map(|row| IVec2::new(column, row)) {
                    let cell = layer.cells.get(at);
                    let Some((Some(Some(tileset)), number)) =
                        cell.tile().map(|(set, it)| (tilesets.get(set), it))
                    else {
                        continue;
                    };
                    let (tile, corner) = (tileset.tile(number), origin + map.corner_of(layer, at));
                    let role = match tile.collision {
                        _ if tile.hazard => Role::Hazard,
                        TileCollision::Nothing => continue,
                        TileCollision::OneWay => Role::OneWay,
                        TileCollision::Full | TileCollision::Outline => Role::Solid,
                    };
                    if tile.is_shaped() {
                        let outlines =
                            tileset.outlines_in_cell(number, cell.flips(), map.cell_size);
                        outlines
                            .iter()
                            .for_each(|it| cut(it, x - corner.x, role, corner.y, &mut spans));
                    } else {
                        spans.push(Span {
                            top: corner.y,
                            bottom: corner.y + map.cell_size.y,
                            role,
                        });
                    }
                }
            }
        }
        spans.sort_by(|a, b| a.top.total_cmp(&b.top).then(b.role.cmp(&a.role)));
        spans
    }

    /// The heights of the floors on a line that have that much room over them, from the top down.
    fn floors(&self, x: f64, room: f64) -> Vec<f64> {
        let (mut floors, mut ceiling) = (Vec::new(), self.corners[0].y);
        for Span { top, bottom, role } in self.spans(x) {
            if role != Role::Hazard && ceiling <= top - room + SLACK && top <= self.corners[1].y {
                floors.push(top);
            }
            if role != Role::OneWay {
                ceiling = ceiling.max(bottom);
            }
        }
        floors
    }

    /// Whether a body with its feet there is in nothing, and has a floor below.
    pub fn is_safe(&self, feet: DVec2) -> bool {
        // A slope may rise a little under its sides.
        let is_clear = |side: f64| {
            let low = feet.y - side.abs() * self.body.x / 2.0 - SLACK;
            let blocks = |it: &Span| {
                it.role != Role::OneWay && it.top < low && it.bottom > feet.y - self.body.y + SLACK
            };
            !self.spans(feet.x + side * (self.body.x / 2.0 - SLACK)).iter().any(blocks)
        };
        let below = self.spans(feet.x).into_iter().find(|it| it.top >= feet.y - SLACK);
        below.is_some_and(|it| it.role != Role::Hazard)
            && [-1.0, 0.0, 1.0].into_iter().all(is_clear)
    }

    /// A start itself if it is safe, or else the nearest safe place within a few cells.
    pub fn near(&self, start: DVec2) -> Option<DVec2> {
        let lines = (-6..=6).map(|it| start.x + f64::from(it) * self.cell / 2.0);
        let floors = lines.flat_map(|x| {
            self.floors(x, self.body.y).into_iter().chain([start.y]).map(move |y| DVec2::new(x, y))
        });
        let mut places =
            Vec::from_iter(floors.filter(|it| (it.y - start.y).abs() <= 3.0 * self.cell));
        places.sort_by(|a, b| a.distance_squared(start).total_cmp(&b.distance_squared(start)));
        places.into_iter().find(|it| self.is_safe(*it))
    }

    /// A place with room to jump if there is one, and else with room to stand.
    pub fn safe_place(&self) -> Option<DVec2> {
        let roomy = self.best_walk(self.body.y + self.cell);
        let walk = if roomy.len() >= LONG_WALK / 2 { roomy } else { self.best_walk(self.body.y) };
        let (start, rest) = walk.split_at((walk.len() / 2).min(LONG_WALK / 3));
        rest.iter().chain(start).copied().find(|it| self.is_safe(*it))
    }

    /// The first long one, or else the longest. Of several, the lowest.
    fn best_walk(&self, room: f64) -> Vec<DVec2> {
        let (step, mut walks, mut best) = (self.cell / 2.0, Vec::<Vec<DVec2>>::new(), Vec::new());
        let solid = self.document.tilemaps.values().flat_map(|map| {
            let layers = map.layers.iter().filter(|it| it.solid);
            layers.filter_map(|layer| Some(map.corner_of(layer, layer.cells.bounds()?.min).x))
        });
        let left =
            solid.chain(self.outlines.iter().map(|it| it.1[0].x)).fold(f64::INFINITY, f64::min);
        let lines = (0..MAX_LINES).map(|it| left.max(self.corners[0].x) + (it as f64 + 0.5) * step);
        for x in lines.take_while(|x| *x < self.corners[1].x) {
            let height = |walk: &Vec<DVec2>| walk.last().map_or(0.0, |it| it.y);
            let go_on = |y: f64| {
                let nearest = walks.get(walks.partition_point(|it| height(it) < y - step - SLACK));
                let mut walk = nearest
                    .filter(|it| height(it) <= y + step + SLACK)
                    .cloned()
                    .unwrap_or_default();
                walk.push(DVec2::new(x, y));
                walk
            };
            walks = self.floors(x, room).into_iter().map(go_on).collect();
            if let Some(longest) =
                walks.iter().max_by_key(|it| it.len()).filter(|it| it.len() > best.len())
            {
                best.clone_from(longest);
            }
            if best.len() >= LONG_WALK {
                break;
            }
        }
        best
    }
}

/// Adds the parts of the line at `x` that an outline encloses, moved down by `drop`.
fn cut(outline: &[DVec2], x: f64, role: Role, drop: f64, spans: &mut Vec<Span>) {
    let sides = outline
        .iter()
        .zip(outline.iter().cycle().skip(1))
        .filter(|(a, b)| (a.x <= x) != (b.x <= x));
    let mut heights =
        Vec::from_iter(sides.map(|(a, b)| drop + a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x)));
    heights.sort_by(f64::total_cmp);
    spans.extend(heights.as_chunks().0.iter().map(|&[top, bottom]| Span { top, bottom, role }));
}
