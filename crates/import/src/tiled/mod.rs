//! Tiled maps, as XML and as JSON.

mod data;
mod element;
mod images;
mod json;
mod layers;
mod objects;
mod properties;
mod shapes;
mod templates;
mod terrains;
mod text;
mod tiles;
mod tileset;
mod world;

use std::{collections::BTreeMap, rc::Rc};

use belfry_scene::{
    FileError, Node, NodeId,
    tiles::{Cell, TileLayer},
};
use element::Element;
use glam::DVec2;
use layers::Layer;
use properties::PropertyReader;
use tileset::MAX_SHEET_TILES;

use crate::{
    batch::Batch,
    budget::CellBudget,
    collision::{Floors, LayerKind, MapLayer, MapTileset, guess_layers, place_in},
    draft::Draft,
    pictures::Pictures,
    play::{self, Level},
    stood_in::lift_cells,
    text_file::TextFile,
    tilemaps::Tilemaps,
};

/// What the maps of one import have in common.
#[derive(Default)]
struct Shared {
    pictures: Pictures,
    tiles: tiles::Tiles,
    tileset_places: BTreeMap<String, usize>,
    properties: PropertyReader,
}

struct MapReader<'b, 'a> {
    map: &'b Element,
    /// Its scene's name, if it is a part of a world.
    stem: Option<String>,
    cell_size: DVec2,
    batch: &'b mut Batch<'a>,
    pictures: &'b mut Pictures,
    properties: &'b PropertyReader,
    draft: Draft,
    budget: CellBudget,
    tiles: &'b mut tiles::Tiles,
    floors: Floors,
    /// The place among the tilesets of each that may be mentioned again.
    tileset_places: &'b mut BTreeMap<String, usize>,
    /// By the path that the map gives; `None` for one that is missing.
    templates: BTreeMap<String, Option<Rc<templates::Template>>>,
}

pub fn import(source: TextFile, batch: &mut Batch<'_>) -> Result<(), FileError> {
    let mut shared =
        Shared { properties: PropertyReader::near(&source.file, batch), ..Shared::default() };
    let level = shared.read(source, None, batch)?;
    shared.finish(vec![level], batch)
}

pub fn import_world(source: &TextFile, batch: &mut Batch<'_>) -> Result<(), FileError> {
    let mut shared =
        Shared { properties: PropertyReader::near(&source.file, batch), ..Shared::default() };
    let mut levels = Vec::new();
    for (written, file, place) in world::maps(source, batch)? {
        let stem =
            batch.level_stem(&written, &file.file_stem().unwrap_or_default().to_string_lossy());
        shared.properties.map_key = written;
        let level = shared.read(TextFile::read(&file)?, Some(stem), batch)?;
        levels.push(Level { place: Some(("world".into(), place)), ..level });
    }
    shared.finish(levels, batch)
}

impl Shared {
    fn read(
        &mut self,
        source: TextFile,
        stem: Option<String>,
        batch: &mut Batch<'_>,
    ) -> Result<Level, FileError> {
        let (map, Self { pictures, tiles, tileset_places, properties }) =
            (&Element::read(source, "map")?, self);
        (tiles.by_first_id, tiles.unknown) = Default::default();
        let (budget, floors, templates) = Default::default();
        let (cell_size, draft) = (cell_size(map)?, Draft::new());
        MapReader {
            map,
            stem,
            cell_size,
            batch,
            pictures,
            properties,
            draft,
            budget,
            tiles,
            floors,
            tileset_places,
            templates,
        }
        .read()
    }

    fn finish(mut self, levels: Vec<Level>, batch: &mut Batch<'_>) -> Result<(), FileError> {
        self.tiles.sets.iter().try_for_each(|set| set.write(batch))?;
        play::add_levels(levels, &mut self.pictures, batch)
    }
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
    fn read(mut self) -> Result<Level, FileError> {
        let map = self.map;
        let layers = Layer::all_in(map, self.properties, self.batch)?;
        self.batch.plan(map.all("tileset").count() + layers.len() + 1);
        let mut listed = Vec::new();
        for mention in map.all("tileset") {
            let name = mention.get("name").or(mention.get("source")).unwrap_or_default();
            self.batch.step(format!("Copying the tileset {name}"));
            let index = self.tileset(mention)?;
            listed.extend(index);
            self.tiles.by_first_id.insert(mention.whole("firstgid", Some(1))?, index);
        }
        let (of_tiles, others): (Vec<&Layer<'_>>, Vec<_>) =
            layers.iter().partition(|layer| layer.element.tag == "layer");
        let tile_layers = of_tiles.iter().map(|layer| self.tile_layer(layer));
        let mut tile_layers = tile_layers.collect::<Result<Vec<_>, _>>()?;

        let [min, max] = self.corners(&tile_layers)?;
        if let Some(colour) = map.colour("backgroundcolor")? {
            let behind = -(layers.len() as i32);
            let node = self.pictures.background(colour, max - min, behind, self.batch)?;
            self.draft.add_as("background colour", Draft::ROOT, node.at(min));
        }
        // The tilemap comes first in the Hierarchy, but the objects bear on what is solid in it.
        let main = self.draft.add_as("tilemap", Draft::ROOT, Node::new("tilemap"));
        for layer in &mut tile_layers {
            lift_cells(
                &self.properties.map_key,
                layer,
                &self.tiles.sets,
                &mut self.draft,
                self.pictures,
                self.batch,
            )?;
        }
        for layer in others {
            self.batch.step(format!("Reading the layer {}", layer.name()));
            match layer.element.tag.as_str() {
                "objectgroup" => self.add_objects(layer, &tile_layers)?,
                _ => self.add_image(layer, [min, max])?,
            }
        }
        self.add_tilemaps(&tile_layers, &listed, main)?;
        self.note_the_rest();
        self.batch.step("Making the scene");
        if let Some(root) = self.draft.node_mut(Draft::ROOT) {
            crate::properties::give(root, map.class(), self.properties.all(map));
        }
        let name = map.file().file_stem().unwrap_or_default().to_string_lossy().into();
        let Self { draft, stem, cell_size, .. } = self;
        Ok(Level { draft, name, stem, corners: [min, max], cell_size, place: None })
    }

    /// Reads the tileset that a map or a template mentions, unless that is done, and gives its place.
    fn tileset(&mut self, mention: &Element) -> Result<Option<usize>, FileError> {
        let Some(element) = tileset::resolve(mention, self.batch)? else { return Ok(None) };
        let file = mention.get("source").and_then(|_| dunce::canonicalize(element.file()).ok());
        // The maps of a world often each embed the same one.
        let embedded = || {
            self.stem
                .as_ref()
                .map(|_| format!("{:?} {}", element.file().parent(), element.content()))
        };
        let key = file
            .map(|it| format!("{it:?}"))
            .or_else(embedded)
            .map(|it| format!("{} {it}", self.cell_size));
        if let Some(index) = key.as_ref().and_then(|key| self.tileset_places.get(key)) {
            return Ok(Some(*index));
        }
        let (index, most) = (self.tiles.sets.len(), Cell::MAX_TILESETS);
        if index == most {
            return Err(mention.error(format!("the map is past the limit of {most} tilesets")));
        }
        let set = MapTileset::from_tiled(
            &element,
            self.cell_size,
            self.properties,
            self.pictures,
            self.batch,
        )?;
        self.tiles.sets.push(set);
        self.tiles
            .anchors
            .push(tileset::anchor(element.get("objectalignment").unwrap_or_default()));
        let counts = self.tiles.sets.iter().filter_map(|set| set.count);
        if counts.map(u64::from).sum::<u64>() > MAX_SHEET_TILES {
            let cause = format!("the map's sheets are past the limit of {MAX_SHEET_TILES} tiles");
            return Err(mention.error(cause));
        }
        self.tileset_places.extend(key.map(|key| (key, index)));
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
            properties: layer.properties.clone(),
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

    /// The `listed` tilesets are the map's own, which its tilemap offers for painting.
    fn add_tilemaps(
        &mut self,
        layers: &[MapLayer],
        listed: &[usize],
        main: NodeId,
    ) -> Result<(), FileError> {
        let (sets, mut maps) = (&mut self.tiles.sets, Tilemaps::default());
        for layer in layers.iter().filter(|it| it.depth.is_some()).map(Some).chain([None]) {
            let map = match layer {
                Some(layer) => maps.map_of(layer),
                None => maps.map("tilemap", self.cell_size, None),
            };
            for index in listed {
                place_in(map, sets[*index].path(self.batch)?, self.batch)?;
            }
        }
        for (layer, guess) in layers.iter().zip(guess_layers(layers, sets, &self.floors)) {
            let laid = guess.lay(layer, sets, maps.map_of(layer), self.batch)?;
            maps.add(layer, laid);
        }
        let called = self.stem.as_ref().map_or("the map".into(), |it| format!("the map `{it}`"));
        maps.warn_if_nothing_is_solid(&self.floors, &called, self.batch);
        let stem = self.stem.clone().unwrap_or_else(|| self.batch.name.clone());
        let mut nodes = maps.finish(&stem, self.batch)?.into_iter();
        if let Some((made, main)) = nodes.next().zip(self.draft.node_mut(main)) {
            main.components = made.components;
        }
        nodes.for_each(|node| {
            _ = self.draft.add_as(&format!("tiles of {}", node.name), Draft::ROOT, node)
        });
        Ok(())
    }

    fn note_the_rest(&mut self) {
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
