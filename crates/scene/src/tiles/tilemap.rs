//! A tilemap, and its file.

use belfry_reflect::{
    AssetPath, Color, PathValue, Record, Reflect, Value,
    ron_file::{Comments, Defaults, Element, FileError, RonFile, Writer},
};
use glam::{DVec2, IVec2};

use super::{Grid, Rules, rows};
use crate::{
    FORMAT_VERSION,
    components::Property,
    limits::{MAX_CHUNKS, MAX_LAYERS, check_count},
};

/// Layers of cells.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Tilemap {
    /// The width and height of one cell.
    #[field(min = 1.0, max = 8192.0)]
    pub cell_size: DVec2,
    /// A cell names its tileset by its place in this list.
    #[field(skip)]
    pub tilesets: Vec<AssetPath>,
    /// From back to front.
    #[field(skip)]
    pub layers: Vec<TileLayer>,
    #[field(skip)]
    pub stamps: Vec<SavedStamp>,
    #[field(skip)]
    pub extra_fields: Vec<PathValue>,
    #[field(skip)]
    pub comments: Comments,
}

/// One layer of a map.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct TileLayer {
    /// What the Layers list and scripts call it.
    pub name: String,
    /// Untick it and it isn't drawn. A solid layer still stops bodies.
    pub visible: bool,
    /// Tick it and no tool changes its cells.
    pub locked: bool,
    /// Whether its tiles stop bodies, each as its tileset says.
    pub solid: bool,
    /// 0 is unseen, and 1 hides what is behind it.
    #[field(min = 0.0, max = 1.0, step = 0.01, slider)]
    pub opacity: f64,
    /// Multiplies its tiles' colours. White leaves them as they are.
    pub tint: Color,
    /// How far its cells are from the node, for drawing and for collision.
    pub offset: DVec2,
    /// Higher numbers are drawn in front, among sprites as well.
    #[field(step = 0.1)]
    pub sort_layer: i32,
    /// Values of your own, which a script reads with `layer_property`.
    pub properties: Vec<Property>,
    /// The rules that draw it from another layer.
    #[field(hidden)]
    pub rules: Option<Rules>,
    /// The name of the layer whose rules put here the tiles that lie over their others.
    #[field(hidden)]
    pub stacked_on: String,
    #[field(skip)]
    pub cells: Grid,
    #[field(skip)]
    pub extra_fields: Vec<PathValue>,
    #[field(skip)]
    pub comments: Comments,
}

/// A block of cells kept for stamping again.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
pub struct SavedStamp {
    /// What the list of stamps calls it.
    pub name: String,
    /// Its columns and rows, empty ones included.
    #[field(min = 0.0, max = 8192.0)]
    pub size: IVec2,
    /// Counted from the block's top left.
    #[field(skip)]
    pub cells: Grid,
    #[field(skip)]
    pub extra_fields: Vec<PathValue>,
    #[field(skip)]
    pub comments: Comments,
}

impl Default for Tilemap {
    fn default() -> Self {
        Self {
            cell_size: DVec2::splat(16.0),
            tilesets: Vec::new(),
            layers: Vec::new(),
            stamps: Vec::new(),
            extra_fields: Vec::new(),
            comments: Comments::default(),
        }
    }
}

impl Default for TileLayer {
    fn default() -> Self {
        Self {
            name: String::new(),
            visible: true,
            locked: false,
            solid: false,
            opacity: 1.0,
            tint: Color::WHITE,
            offset: DVec2::ZERO,
            sort_layer: 0,
            properties: Vec::new(),
            rules: None,
            stacked_on: String::new(),
            cells: Grid::default(),
            extra_fields: Vec::new(),
            comments: Comments::default(),
        }
    }
}

impl Tilemap {
    /// The cell of `layer` that holds a point of the node's own space. x −0.5 is in column −1.
    pub fn cell_at(&self, layer: &TileLayer, point: DVec2) -> IVec2 {
        let reach = DVec2::splat(Grid::REACH.into());
        ((point - layer.offset) / self.cell_size).floor().max(-reach).min(reach).as_ivec2()
    }

    /// A cell's top left corner, in the node's own space.
    pub fn corner_of(&self, layer: &TileLayer, cell: IVec2) -> DVec2 {
        layer.offset + cell.as_dvec2() * self.cell_size
    }

    /// Two opposite corners of what is painted on each layer, in the node's own space.
    pub fn painted_corners(&self) -> impl Iterator<Item = DVec2> {
        let boxes = self.layers.iter().filter_map(|layer| Some((layer, layer.cells.bounds()?)));
        boxes.flat_map(|(layer, it)| [it.min, it.max + 1].map(|cell| self.corner_of(layer, cell)))
    }

    /// `name` is the file's, for messages.
    pub fn from_text(name: &str, text: &str) -> Result<Self, FileError> {
        let (mut map, mut extra_fields, mut room) = (Self::default(), Vec::new(), MAX_CHUNKS);
        let file = RonFile::parse(name, text)?;
        for (name, element) in file.versioned(FORMAT_VERSION)? {
            match &*name {
                "tilesets" => {
                    for element in element.items()? {
                        map.tilesets.push(
                            AssetPath::new(&element.text()?)
                                .map_err(|cause| element.error(cause))?,
                        );
                    }
                }
                "layers" => {
                    for element in layers_or_stamps(element)? {
                        let (layer, cells, extra_fields) = read_with_rows(element, &mut room)?;
                        map.layers.push(TileLayer {
                            cells,
                            extra_fields,
                            comments: element.comments(&[]),
                            ..layer
                        });
                    }
                }
                "stamps" => {
                    for element in layers_or_stamps(element)? {
                        let (stamp, cells, extra_fields) = read_with_rows(element, &mut room)?;
                        map.stamps.push(SavedStamp {
                            cells,
                            extra_fields,
                            comments: element.comments(&[]),
                            ..stamp
                        });
                    }
                }
                _ => element.read_field(&name, Self::schema(), &mut map, &mut extra_fields)?,
            }
        }
        Ok(Self { extra_fields, comments: file.root().comments(&["layers", "stamps"]), ..map })
    }

    pub fn to_text(&self) -> String {
        self.to_text_with(Defaults::LeftOut)
    }

    pub fn to_text_with(&self, defaults: Defaults) -> String {
        Writer::file(FORMAT_VERSION, defaults, &self.comments, |out| self.write(out))
    }

    fn write(&self, out: &mut Writer) {
        out.record(Self::schema(), self, &self.extra_fields);
        out.field(
            "tilesets",
            &Value::List(self.tilesets.iter().cloned().map(Value::Asset).collect()),
        );
        if !self.stamps.is_empty() {
            out.block("stamps: [", |out| {
                for stamp in &self.stamps {
                    out.item(None, &stamp.comments, |out| {
                        out.record(SavedStamp::schema(), stamp, &stamp.extra_fields);
                        rows::write(out, &stamp.cells);
                    });
                }
            });
        }
        out.block("layers: [", |out| {
            for layer in &self.layers {
                out.item(None, &layer.comments, |out| {
                    out.record(TileLayer::schema(), layer, &layer.extra_fields);
                    rows::write(out, &layer.cells);
                });
            }
        });
    }
}

fn layers_or_stamps(list: Element<'_>) -> Result<Vec<Element<'_>>, FileError> {
    let items = list.items()?;
    check_count(items.len(), MAX_LAYERS, "the map", "layers or stamps")
        .map_err(|cause| list.error(cause))?;
    Ok(items)
}

fn read_with_rows<T: Record>(
    element: Element<'_>,
    room: &mut usize,
) -> Result<(T, Grid, Vec<PathValue>), FileError> {
    let (mut record, mut cells, mut extra_fields) = (T::default(), Grid::default(), Vec::new());
    for (name, element) in element.fields()? {
        match &*name {
            "rows" => cells = rows::read(element, room)?,
            _ => element.read_field(&name, T::schema(), &mut record, &mut extra_fields)?,
        }
    }
    Ok((record, cells, extra_fields))
}
