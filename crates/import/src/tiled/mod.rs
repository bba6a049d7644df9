//! Tiled maps, as XML and as JSON.

mod data;
mod element;
mod images;
mod json;
mod layers;
mod objects;
mod shapes;
mod templates;
mod text;
mod tiles;
mod tileset;

use std::{collections::BTreeMap, path::PathBuf, rc::Rc};

use belfry_scene::{
    FileError, Node, NodeId,
    tiles::{Cell, TileLayer},
};
use element::Element;
use glam::DVec2;
use layers::Layer;
use tileset::MAX_SHEET_TILES;

use crate::{
    batch::Batch,
    budget::CellBudget,
    collision::{Floors, LayerKind, MapLayer, MapTileset, guess_layers, place_in},
    draft::Draft,
    pictures::Pictures,
    text_file::TextFile,
    tilemaps::Tilemaps,
};

struct MapReader<'b, 'a> {
    map: &'b Element,
    cell_size: DVec2,
    batch: &'b mut Batch<'a>,
    pictures: Pictures,
    draft: Draft,
    budget: CellBudget,
    tiles: tiles::Tiles,
    floors: Floors,
    /// The place among the tilesets of each that has a file of its own.
    tileset_files: BTreeMap<PathBuf, usize>,
    /// By the path that the map gives; `None` for one that is missing.
    templates: BTreeMap<String, Option<Rc<templates::Template>>>,
}

pub fn import(source: TextFile, batch: &mut Batch<'_>) -> Result<(), FileError> {
    let map = &Element::read(source, "map")?;
    let reader = MapReader {
        map,
        cell_size: cell_size(map)?,
        batch,
        pictures: Pictures::default(),
        draft: Draft::new(),
        budget: CellBudget::default(),
        tiles: tiles::Tiles::default(),
        floors: Floors::default(),
        tileset_files: BTreeMap::new(),
        templates: BTreeMap::new(),
    };
    reader.read()
}

fn cell_size(map: &Element) -> Result<DVec2, FileError> {
    if map.get("orientation").or(map.get("tilewidth")).is_none() {
        return Err(map.error("this is neither a Tiled map nor an LDtk project"));
    }
    if let Some(other) = map.get("orientation").filter(|it| !it.eq_ignore_ascii_case("orthogonal"))
    {
        let kind = if other == "staggered" { "staggered isometric" } else { other };
        return Err(map.error(format!("this map is {kind}; only orthogonal maps can be imported")));
    }
    let side = |name| match map.whole(name, None)? {
        side @ 1..=crate::ImportOptions::MAX_CELL => Ok(f64::from(side)),
        side => Err(map.error(format!(
            "`{name}` must be from 1 to {}, not {side}",
            crate::ImportOptions::MAX_CELL
        ))),
    };
    Ok(DVec2::new(side("tilewidth")?, side("tileheight")?))
}

impl MapReader<'_, '_> {
    fn read(mut self) -> Result<(), FileError> {
        let map = self.map;
        let layers = Layer::all_in(map, self.batch)?;
        self.batch.plan(map.all("tileset").count() + layers.len() + 1);
        for mention in map.all("tileset") {
            let name = mention.get("name").or(mention.get("source")).unwrap_or_default();
            self.batch.step(format!("Copying the tileset {name}"));
            let index = self.tileset(mention)?;
            self.tiles.by_first_id.insert(mention.whole("firstgid", Some(1))?, index);
        }
        let (of_tiles, others): (Vec<&Layer<'_>>, Vec<_>) =
            layers.iter().partition(|layer| layer.element.tag == "layer");
        let tile_layers = of_tiles.iter().map(|layer| self.tile_layer(layer));
        let tile_layers = tile_layers.collect::<Result<Vec<_>, _>>()?;

        let [min, max] = self.corners(&tile_layers)?;
        if let Some(colour) = map.colour("backgroundcolor")? {
            let behind = -(layers.len() as i32);
            let node = self.pictures.background(colour, max - min, behind, self.batch)?;
            self.draft.add(Draft::ROOT, node.at(min));
        }
        // The tilemap comes first in the Hierarchy, but the objects bear on what is solid in it.
        let main = self.draft.add(Draft::ROOT, Node::new("tilemap"));
        let listed = self.tiles.sets.len();
        for layer in others {
            self.batch.step(format!("Reading the layer {}", layer.name()));
            match layer.element.tag.as_str() {
                "objectgroup" => self.add_objects(layer, &tile_layers)?,
                _ => self.add_image(layer, [min, max])?,
            }
        }
        self.add_tilemaps(&tile_layers, listed, main)?;
        self.note_the_rest();
        self.batch.step("Making the scene");
        self.batch.add_scene(self.draft, None)
    }

    /// Reads the tileset that a map or a template mentions, unless that is done, and gives its place.
    fn tileset(&mut self, mention: &Element) -> Result<Option<usize>, FileError> {
        let Some(element) = tileset::resolve(mention, self.batch)? else { return Ok(None) };
        let file = mention.get("source").and_then(|_| dunce::canonicalize(element.file()).ok());
        if let Some(index) = file.as_ref().and_then(|file| self.tileset_files.get(file)) {
            return Ok(Some(*index));
        }
        let (index, most) = (self.tiles.sets.len(), Cell::MAX_TILESETS);
        if index == most {
            return Err(mention.error(format!("the map is past the limit of {most} tilesets")));
        }
        let set = MapTileset::from_tiled(&element, self.cell_size, &mut self.pictures, self.batch)?;
        self.tiles.sets.push(set);
        self.tiles
            .anchors
            .push(tileset::anchor(element.get("objectalignment").unwrap_or_default()));
        let counts = self.tiles.sets.iter().filter_map(|set| set.count);
        if counts.map(u64::from).sum::<u64>() > MAX_SHEET_TILES {
            let cause = format!("the map's sheets are past the limit of {MAX_SHEET_TILES} tiles");
            return Err(mention.error(cause));
        }
        self.tileset_files.extend(file.map(|file| (file, index)));
        Ok(Some(index))
    }

    fn tile_layer(&mut self, layer: &Layer<'_>) -> Result<MapLayer, FileError> {
        self.batch.step(format!("Reading the layer {}", layer.name()));
        let cell_of = |id| self.tiles.cell(id);
        let sheet = TileLayer {
            name: layer.name().into(),
            visible: layer.visible,
            locked: layer.locked,
            opacity: (layer.opacity * 1e6).round() / 1e6,
            tint: layer.tint,
            offset: layer.offset + layer.element.pair("x", "y", DVec2::ZERO)? * self.cell_size,
            sort_layer: layer.sort_layer,
            cells: data::read_cells(layer.element, self.map, &mut self.budget, cell_of)?,
            ..TileLayer::default()
        };
        Ok(MapLayer {
            name: layer.name().into(),
            kind: LayerKind::Painted,
            clue: layer.clue.clone(),
            cell_size: self.cell_size,
            depth: layer.depth(),
            stack: vec![sheet],
        })
    }

    /// The map's top left and bottom right. An infinite map reaches as far as its tiles do.
    fn corners(&self, layers: &[MapLayer]) -> Result<[DVec2; 2], FileError> {
        let size = self.map.pair("width", "height", DVec2::ZERO)?.max(DVec2::ZERO);
        let bounds =
            layers.iter().flat_map(|layer| &layer.stack).filter_map(|it| it.cells.bounds());
        let corners = bounds.fold([DVec2::ZERO, size], |[min, max], rect| {
            [min.min(rect.min.as_dvec2()), max.max(rect.max.as_dvec2() + 1.0)]
        });
        Ok(corners.map(|corner| corner * self.cell_size))
    }

    /// The first `listed` tilesets are the map's own, which its tilemap offers for painting.
    fn add_tilemaps(
        &mut self,
        layers: &[MapLayer],
        listed: usize,
        main: NodeId,
    ) -> Result<(), FileError> {
        let (sets, mut maps) = (&mut self.tiles.sets, Tilemaps::default());
        for layer in layers.iter().filter(|it| it.depth.is_some()).map(Some).chain([None]) {
            let map = match layer {
                Some(layer) => maps.map_of(layer),
                None => maps.map("tilemap", self.cell_size, None),
            };
            for set in &mut sets[..listed] {
                place_in(map, set.path(self.batch)?, self.batch)?;
            }
        }
        for (layer, guess) in layers.iter().zip(guess_layers(layers, sets, &self.floors)) {
            let laid = guess.lay(layer, sets, maps.map_of(layer), self.batch)?;
            maps.add(layer, laid);
        }
        sets.iter().try_for_each(|set| set.write(self.batch))?;
        maps.warn_if_nothing_is_solid(&self.floors, "the map", self.batch);
        let mut nodes = maps.finish(&self.batch.name.clone(), self.batch)?.into_iter();
        nodes.next().into_iter().for_each(|node| self.draft.fill(main, node));
        nodes.for_each(|node| _ = self.draft.add(Draft::ROOT, node));
        Ok(())
    }

    fn note_the_rest(&mut self) {
        self.map.properties().for_each(|(name, _)| self.batch.leave_out("custom properties", name));
        let overlaps =
            |set: &MapTileset| set.tileset.tile_size.as_dvec2().cmpgt(self.cell_size).any();
        if let Some(order) = self.map.get("renderorder").filter(|order| *order != "right-down")
            && self.tiles.sets.iter().any(overlaps)
        {
            self.batch.leave_out("the order in which large tiles overlap", order);
        }
        if self.tiles.unknown > 0 {
            let count = self.tiles.unknown;
            self.batch.warn(format!("left out tiles that no tileset has: {count} of them"));
        }
    }
}
