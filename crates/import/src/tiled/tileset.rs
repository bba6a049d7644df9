//! Tiled's tilesets: sheets and image collections, in the map or in files of their own.

use belfry_reflect::Value;
use belfry_scene::{
    FileError, Picture,
    components::Property,
    tiles::{Cell, TileFrame, Tileset},
};
use glam::{DAffine2, DVec2, UVec2};

use super::{
    data,
    element::Element,
    properties::PropertyReader,
    shapes::{CIRCLE_SIDES, figure_of, marks},
    terrains::terrains,
};
use crate::{
    batch::Batch,
    collision::{Clue, Figure, MapTileset, Meaning, TileMarks, TileShape, strips},
    locate::{file_name, locate},
    pictures::{Copied, Pictures},
    text_file::TextFile,
};

/// In all of a map's sheets: as many as two of the largest pictures hold at 16×16.
pub const MAX_SHEET_TILES: u64 = 1 << 19;

/// The element itself, or the root of the file that it points to. `None` for one of Tiled's own.
pub fn resolve(mention: &Element, batch: &mut Batch<'_>) -> Result<Option<Element>, FileError> {
    let Some(written) = mention.get("source") else { return Ok(Some(mention.clone())) };
    if written.starts_with(":/") || written.starts_with("qrc:") {
        batch.leave_out("tilesets that are part of Tiled itself", written);
        return Ok(None);
    }
    let file = locate(mention.file(), written, batch)
        .ok_or_else(|| mention.error(format!("the tileset `{written}` is missing")))?;
    Element::read(TextFile::read(&file)?, "tileset").map(Some)
}

/// Copies the picture of an `<image>`, which may be a file or lie in the element itself.
pub fn copy_image(
    image: &Element,
    pictures: &mut Pictures,
    batch: &mut Batch<'_>,
) -> Result<Option<Copied>, FileError> {
    let clear = image.colour("trans")?;
    match (image.get("source"), image.child("data")) {
        (Some(written), _) => pictures.copy(image.file(), written, clear, batch).map(Some),
        (None, Some(data)) => {
            pictures.take("embedded", data::base64(&data.text), clear, batch).map(Some)
        }
        (None, None) => Ok(None),
    }
}

/// The picture's real size or, if it is missing, the one that Tiled last saw.
pub fn image_size(image: &Element, copied: &Copied) -> Result<UVec2, FileError> {
    let recorded = || image.pair("width", "height", DVec2::ZERO).map(|size| size.as_uvec2());
    copied.size().map_or_else(|| Ok(recorded()?.min(UVec2::splat(Picture::MAX_SIDE))), Ok)
}

impl MapTileset {
    pub(super) fn from_tiled(
        element: &Element,
        cell_size: DVec2,
        properties: &PropertyReader,
        pictures: &mut Pictures,
        batch: &mut Batch<'_>,
    ) -> Result<Self, FileError> {
        let pixels = |name, default| {
            let most = crate::ImportOptions::MAX_CELL;
            Some(element.whole(name, Some(default))?)
                .filter(|it| *it <= most)
                .map(|it| it as i32)
                .ok_or_else(|| {
                    element.error(format!("`{name}` is past the limit of {most} pixels"))
                })
        };
        let width = pixels("tilewidth", cell_size.x as u32)?.max(1);
        let height = pixels("tileheight", cell_size.y as u32)?.max(1);
        let offset = element.child("tileoffset").map(|it| it.pair("x", "y", DVec2::ZERO));
        let tileset = Tileset {
            tile_size: (width, height).into(),
            margin: pixels("margin", 0)?,
            spacing: pixels("spacing", 0)?,
            offset: offset.transpose()?.unwrap_or_default(),
            fit_to_cell: element.get("tilerendersize") == Some("grid"),
            properties: properties.all(element),
            terrains: terrains(element),
            ..Tileset::default()
        };
        let mut read = Self::new(element.get("name").unwrap_or("tiles"), tileset, cell_size);
        read.shared.marks = marks(element);
        if let Some(image) = element.child("image") {
            read.cut_sheet(element, image, pictures, batch)?;
        }
        for tile in element.all("tile") {
            read.add_tile(tile, properties, pictures, batch)?;
        }
        if element.get("fillmode") == Some("preserve-aspect-fit") {
            batch.leave_out("the fill mode of tilesets", &read.name);
        }
        Ok(read)
    }

    /// Tiles are numbered by the picture as it is now, as Tiled draws them.
    fn cut_sheet(
        &mut self,
        element: &Element,
        image: &Element,
        pictures: &mut Pictures,
        batch: &mut Batch<'_>,
    ) -> Result<(), FileError> {
        let Some(sheet) = copy_image(image, pictures, batch)? else { return Ok(()) };
        let grid = self.tileset.grid_on(image_size(image, &sheet)?.as_ivec2()).as_uvec2();
        let said = element.whole("columns", Some(0))?;
        (self.tileset.columns, self.count) = match grid.element_product() {
            0 if sheet.size().is_none() => {
                let count = element.get("tilecount").map(|_| element.whole("tilecount", None));
                (said.max(1), count.transpose()?)
            }
            count => (grid.x.max(1), Some(count)),
        };
        if said != 0 && said != self.tileset.columns {
            batch.warn(format!(
                "the tileset `{}` was made with {said} columns, but its picture now has {}",
                self.name, grid.x
            ));
        }
        self.tileset.picture = Some(sheet.path.clone());
        self.sheet = Some(sheet);
        Ok(())
    }

    fn add_tile(
        &mut self,
        element: &Element,
        properties: &PropertyReader,
        pictures: &mut Pictures,
        batch: &mut Batch<'_>,
    ) -> Result<(), FileError> {
        let number = element.whole("id", None)?;
        if number > Cell::MAX_TILE {
            return Err(
                element.error(format!("a tile's id is past the limit of {}", Cell::MAX_TILE))
            );
        }
        let mut tile = self.tileset.tiles.remove(&number).unwrap_or_default();
        crate::properties::inherit(&mut tile.properties, &properties.all(element));
        if let Some(class) = element.class() {
            tile.name = class.into();
        }
        if let Some(image) = element.child("image")
            && let Some(whole) = copy_image(image, pictures, batch)?
        {
            let corner = element.pair("x", "y", DVec2::ZERO)?.as_uvec2();
            let size = image_size(image, &whole)?.as_dvec2();
            let size = element.pair("width", "height", size)?.as_uvec2();
            let part = pictures.part(&whole, corner, size, batch)?;
            (tile.size, tile.picture) =
                (part.size().unwrap_or(size).as_ivec2(), Some(part.path.clone()));
            self.pictures.insert(number, part);
        }
        for frame in element.all("animation").flat_map(|animation| animation.all("frame")) {
            let duration = frame.number("duration", 100.0)?.max(0.0) / 1000.0;
            tile.animation.push(TileFrame { tile: frame.whole("tileid", None)?, duration });
        }
        let (known, own) = (self.tiles.remove(&number).unwrap_or_default(), marks(element));
        // Old JSON gives a tile's properties and its class in two elements.
        let mut marks_here = TileMarks { marks: own.joined(known.marks), shapes: known.shapes };
        marks_here.marks = marks_here.marks.or(&self.shared.marks);
        let written = element.child("image").and_then(|image| image.get("source"));
        let stem = written.and_then(|written| file_name(written).file_stem()?.to_str());
        if marks_here.marks.meaning().is_none_or(|it| it == Meaning::Decoration)
            && let Some(clue) = stem.and_then(Clue::of_picture_name)
        {
            marks_here.marks.clue = Some(clue);
        }
        for group in element.all("objectgroup") {
            let of_group = marks(group);
            for object in group.all("object") {
                let marks = marks(object).or(&of_group);
                crate::properties::inherit(&mut tile.properties, &properties.own(object));
                let outlines = outlines(object)?;
                if outlines.is_empty() {
                    let (name, place) = (
                        object.get("name").or(object.class()),
                        object.pair("x", "y", DVec2::ZERO)?,
                    );
                    tile.properties
                        .push(Property::new(name.unwrap_or("point"), Value::Vec2(place)));
                }
                marks_here.shapes.extend(
                    outlines.into_iter().map(|outline| TileShape { outline, marks: marks.clone() }),
                );
            }
        }
        self.tileset.tiles.insert(number, tile);
        self.tiles.insert(number, marks_here);
        Ok(())
    }
}

/// A collision shape's outlines, from the tile's top left. A line may need several.
fn outlines(object: &Element) -> Result<Vec<Vec<DVec2>>, FileError> {
    let (angle, place) = (object.number("rotation", 0.0)?, object.pair("x", "y", DVec2::ZERO)?);
    let tile_from_object = DAffine2::from_angle_translation(angle.to_radians(), place);
    let placed = |corners: Vec<DVec2>| -> Vec<_> {
        corners
            .into_iter()
            .map(|it| (tile_from_object.transform_point2(it) * 1e4).round() / 1e4)
            .collect()
    };
    Ok(match figure_of(object)? {
        Some(Figure::Closed(shape)) => vec![placed(shape.corners(CIRCLE_SIDES))],
        Some(Figure::Line(points)) => strips(&placed(points)),
        None => Vec::new(),
    })
}

/// The point of a tile object that sits at the object's place.
pub fn anchor(alignment: &str) -> DVec2 {
    if matches!(alignment, "" | "unspecified") {
        return DVec2::Y;
    }
    let along = |low, high| match (alignment.contains(low), alignment.contains(high)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    DVec2::new(along("left", "right"), along("top", "bottom"))
}
