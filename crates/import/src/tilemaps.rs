//! A scene's tile layers, gathered into tilemaps: one for each cell size and depth.

use belfry_scene::{
    AssetPath, FileError, Node,
    components::TilemapComponent,
    tiles::{TileLayer, Tilemap},
};
use glam::DVec2;

use crate::{
    batch::Batch,
    collision::{Floors, MapLayer, place_in},
    parallax::Depth,
};

#[derive(Default)]
pub struct Tilemaps(Vec<Gathered>);

struct Gathered {
    depth: Option<Depth>,
    map: Tilemap,
    /// Its first layer's name.
    name: String,
}

impl Tilemaps {
    /// The map for layers of this cell size and depth.
    pub fn map(&mut self, name: &str, cell_size: DVec2, depth: Option<Depth>) -> &mut Tilemap {
        let fits = |it: &Gathered| (it.map.cell_size, it.depth) == (cell_size, depth);
        let place = self.0.iter().position(fits).unwrap_or_else(|| {
            let map = Tilemap { cell_size, ..Tilemap::default() };
            self.0.push(Gathered { depth, map, name: name.into() });
            self.0.len() - 1
        });
        &mut self.0[place].map
    }

    pub fn map_of(&mut self, layer: &MapLayer) -> &mut Tilemap {
        self.map(&layer.name, layer.cell_size, layer.depth)
    }

    /// Adds what `layer` has become to its map.
    pub fn add(&mut self, layer: &MapLayer, laid: impl IntoIterator<Item = TileLayer>) {
        let placed = |sheet: TileLayer| TileLayer {
            offset: layer.depth.map_or(sheet.offset, |depth| depth.inside(sheet.offset)),
            ..sheet
        };
        self.map_of(layer).layers.extend(laid.into_iter().map(placed));
    }

    pub fn warn_if_nothing_is_solid(&self, floors: &Floors, name: &str, batch: &mut Batch<'_>) {
        let painted =
            || self.0.iter().flat_map(|it| &it.map.layers).filter(|it| !it.cells.is_empty());
        if !floors.has_objects && painted().next().is_some() && !painted().any(|layer| layer.solid)
        {
            batch.warn(format!(
                "nothing in {name} is solid; tick Solid on the layer that is its ground"
            ));
        }
    }

    /// Gives the layer's map a tileset to paint with, though no cell may have it yet.
    pub fn offer(
        &mut self,
        layer: &MapLayer,
        tileset: AssetPath,
        batch: &Batch<'_>,
    ) -> Result<(), FileError> {
        place_in(self.map_of(layer), tileset, batch).map(drop)
    }

    /// Writes the maps, as files named after `stem`, and gives a node for each.
    pub fn finish(mut self, stem: &str, batch: &mut Batch<'_>) -> Result<Vec<Node>, FileError> {
        self.0.sort_by_key(|it| (it.depth.is_some(), it.map.cell_size.x as u32));
        let has_several_sizes = self.0.iter().filter(|it| it.depth.is_none()).count() > 1;
        let node = |Gathered { depth, map, name }| {
            let suffix = match depth {
                Some(_) => format!("_{name}"),
                None if has_several_sizes => format!("_{}px", map.cell_size.x),
                None => String::new(),
            };
            let map = Some(batch.add_tilemap(&format!("{stem}{suffix}"), &map)?);
            let mut node =
                Node::new(if depth.is_some() { name } else { format!("tilemap{suffix}") });
            node.put(TilemapComponent { map, ..TilemapComponent::default() });
            depth.inspect(|depth| depth.give_to(&mut node));
            Ok(node)
        };
        self.0.into_iter().map(node).collect()
    }
}
