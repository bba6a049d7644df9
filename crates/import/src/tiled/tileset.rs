//! Tiled's tilesets: sheets and image collections, in the map or in files of their own.

use std::collections::BTreeMap;

use belfry_scene::{
    FileError, Picture,
    tiles::{Cell, Tile, TileCollision, TileFrame, Tileset},
};
use glam::{DAffine2, DVec2, UVec2};

use super::{
    data,
    element::Element,
    shapes::{CIRCLE_SIDES, marks, shape_of},
};
use crate::{
    batch::Batch,
    locate::locate,
    pictures::{Copied, Pictures},
    role::Role,
    source::Source,
};

/// In all of a map's sheets: as many as two of the largest pictures hold at 16×16.
pub const MAX_SHEET_TILES: u64 = 1 << 19;

pub struct TiledTileset {
    pub name: String,
    pub tileset: Tileset,
    pub sheet: Option<Copied>,
    /// How many tiles the sheet has, unless its picture is missing and the file doesn't say.
    pub count: Option<u32>,
    /// The point of a tile object that sits at the object's place.
    pub anchor: DVec2,
    /// Whether any tile has collision shapes, or a property that says whether it is solid.
    pub says_what_is_solid: bool,
    /// What the file says each tile stops, for those of which it says anything.
    collisions: BTreeMap<u32, TileCollision>,
}

/// The element itself, or the root of the file that it points to. `None` for one of Tiled's own.
pub fn resolve(mention: &Element, batch: &mut Batch<'_>) -> Result<Option<Element>, FileError> {
    let Some(written) = mention.get("source") else { return Ok(Some(mention.clone())) };
    if written.starts_with(":/") || written.starts_with("qrc:") {
        batch.leave_out("tilesets that are part of Tiled itself", written);
        return Ok(None);
    }
    let file = locate(mention.file(), written, batch)
        .ok_or_else(|| mention.error(format!("the tileset `{written}` is missing")))?;
    Element::read(Source::read(&file)?, "tileset").map(Some)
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
    copied.size().map_or_else(recorded, Ok).map(|size| size.min(UVec2::splat(Picture::MAX_SIDE)))
}

impl TiledTileset {
    pub fn read(
        element: &Element,
        cell_size: DVec2,
        pictures: &mut Pictures,
        batch: &mut Batch<'_>,
    ) -> Result<Self, FileError> {
        let pixels = |name, default| {
            let most = Picture::MAX_SIDE;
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
        let mut read = Self {
            name: element.get("name").unwrap_or("tiles").into(),
            tileset: Tileset {
                tile_size: (width, height).into(),
                margin: pixels("margin", 0)?,
                spacing: pixels("spacing", 0)?,
                offset: offset.transpose()?.unwrap_or_default(),
                fit_to_cell: element.get("tilerendersize") == Some("grid"),
                ..Tileset::default()
            },
            sheet: None,
            count: Some(0),
            anchor: anchor(element.get("objectalignment").unwrap_or_default()),
            says_what_is_solid: false,
            collisions: BTreeMap::new(),
        };
        if let Some(image) = element.child("image") {
            read.cut_sheet(element, image, pictures, batch)?;
        }
        for tile in element.all("tile") {
            read.add_tile(tile, cell_size, pictures, batch)?;
        }
        if element.child("wangsets").or(element.child("terraintypes")).is_some() {
            batch.leave_out("the terrains of tilesets", &read.name);
        }
        if element.get("fillmode") == Some("preserve-aspect-fit") {
            batch.leave_out("the fill mode of tilesets", &read.name);
        }
        element.properties().for_each(|(name, _)| batch.leave_out("custom properties", name));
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
        cell_size: DVec2,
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
            (tile.size, tile.picture) = (part.size().unwrap_or(size).as_ivec2(), Some(part.path));
        }
        for frame in element.all("animation").flat_map(|animation| animation.all("frame")) {
            let duration = frame.number("duration", 100.0)?.max(0.0) / 1000.0;
            tile.animation.push(TileFrame { tile: frame.whole("tileid", None)?, duration });
        }
        let mut marked = marks(element, batch);
        for object in element.all("objectgroup").flat_map(|group| group.all("object")) {
            marked.extend(marks(object, batch));
            match outline(object)? {
                Some(outline) => tile.outlines.push(outline),
                None => batch.leave_out("collision lines and points of tilesets", &self.name),
            }
        }
        self.tileset.tiles.insert(number, tile);
        self.set_collision(number, &marked, cell_size);
        Ok(())
    }

    fn set_collision(&mut self, number: u32, marks: &[(Role, bool)], cell_size: DVec2) {
        let is = |role| marks.contains(&(role, true));
        let outlines = self.tileset.outlines_in_cell(number, Default::default(), cell_size);
        let cell = [DVec2::ZERO, cell_size.with_y(0.0), cell_size, cell_size.with_x(0.0)];
        let collision = match outlines.as_slice() {
            _ if is(Role::OneWay) => Some(TileCollision::OneWay),
            _ if marks.contains(&(Role::Solid, false)) => Some(TileCollision::Nothing),
            _ if (is(Role::Ladder) || is(Role::Hazard)) && !is(Role::Solid) => {
                Some(TileCollision::Nothing)
            }
            [] => is(Role::Solid).then_some(TileCollision::Full),
            [only] if *only == cell => Some(TileCollision::Full),
            _ => Some(TileCollision::Outline),
        };
        self.says_what_is_solid |= !outlines.is_empty() || is(Role::Solid);
        self.collisions.extend(collision.map(|collision| (number, collision)));
        let tile = self.tileset.tiles.entry(number).or_default();
        tile.ladder |= is(Role::Ladder);
        tile.hazard |= is(Role::Hazard);
        if collision == Some(TileCollision::Full) {
            tile.outlines.clear();
        }
    }

    /// Whether it has that tile. A sheet of unknown size has those that the map asks it for.
    pub fn provides(&mut self, number: u32) -> bool {
        if self.count.is_none() && number <= Cell::MAX_TILE {
            self.tileset.tiles.entry(number).or_default();
        }
        self.count.is_none_or(|count| number < count) || self.tileset.tile(number).picture.is_some()
    }

    /// What the file says that a tile stops, if it says.
    pub fn collision(&self, number: u32) -> Option<TileCollision> {
        self.collisions.get(&number).copied()
    }

    /// A tile of which the file says nothing goes by the role of its layers, or else by `otherwise`.
    pub fn finish(&self, roles: &BTreeMap<u32, Role>, otherwise: TileCollision) -> Tileset {
        let mut tileset = self.tileset.clone();
        if otherwise != Tile::default().collision {
            let numbers = 0..self.count.unwrap_or(0);
            numbers.for_each(|number| _ = tileset.tiles.entry(number).or_default());
        }
        for (number, tile) in &mut tileset.tiles {
            tile.collision = self.collision(*number).unwrap_or(otherwise);
        }
        for (number, role) in roles.iter().filter(|(number, _)| self.collision(**number).is_none())
        {
            // Among tiles that were given shapes, those with none are meant to stop nothing.
            if *role != Role::Solid || !self.says_what_is_solid {
                role.give_to(tileset.tiles.entry(*number).or_default());
            }
        }
        tileset
    }
}

/// A collision shape's corners, from the tile's top left.
fn outline(object: &Element) -> Result<Option<Vec<DVec2>>, FileError> {
    let (angle, place) = (object.number("rotation", 0.0)?, object.pair("x", "y", DVec2::ZERO)?);
    let tile_from_object = DAffine2::from_angle_translation(angle.to_radians(), place);
    let placed = |corner| (tile_from_object.transform_point2(corner) * 1e4).round() / 1e4;
    Ok(shape_of(object)?.map(|shape| shape.corners(CIRCLE_SIDES).into_iter().map(placed).collect()))
}

fn anchor(alignment: &str) -> DVec2 {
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
