//! A project in a temporary folder, and a renderer to draw it.

use std::sync::Arc;

use belfry_render::{Frame, Offscreen, Pictures, View};
use belfry_scene::{
    AssetPath, Color, Document, Node, NodeId, Project, Scene,
    components::{Sprite, TilemapComponent},
    tiles::{Cell, Grid, TileLayer, Tilemap, Tileset},
};
use glam::{DVec2, IVec2, UVec2, dvec2};
use image::{Rgba, RgbaImage};

pub type Pixel = [u8; 4];
pub const CLEAR: Pixel = [0; 4];
pub const RED: Pixel = [255, 0, 0, 255];
pub const GREEN: Pixel = [0, 255, 0, 255];
pub const BLUE: Pixel = [0, 0, 255, 255];
pub const WHITE: Pixel = [255; 4];
pub const MAGENTA: Pixel = [255, 0, 255, 255];

pub struct Studio {
    _folder: tempfile::TempDir,
    pub project: Project,
    pub pictures: Pictures,
    pub document: Document,
    pub offscreen: Offscreen,
}

impl Studio {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("project.ron"), "(version: 1)").unwrap();
        let project = Project::find(folder.path()).unwrap();
        Self {
            _folder: folder,
            pictures: Pictures::new(project.clone()),
            project,
            document: empty_document(),
            offscreen: Offscreen::new().unwrap(),
        }
    }

    pub fn save(&self, name: &str, image: &RgbaImage) -> AssetPath {
        let mut bytes = std::io::Cursor::new(Vec::new());
        image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
        self.project.write(&[(path(name), bytes.get_ref())]).unwrap();
        path(name)
    }

    /// A Sprite of the picture at its own size, with its top left on the node.
    pub fn sprite(&self, name: &str, image: &RgbaImage) -> Sprite {
        let (texture, size) = (Some(self.save(name, image)), UVec2::from(image.dimensions()));
        Sprite { texture, size: size.as_dvec2(), anchor: DVec2::ZERO, ..Sprite::default() }
    }

    pub fn sheet(&self, image: &RgbaImage, tile_size: IVec2) -> Tileset {
        let (picture, columns) =
            (self.save("sheet.png", image), image.width() / tile_size.x as u32);
        Tileset { picture: Some(picture), tile_size, columns, ..Tileset::default() }
    }

    pub fn add(&mut self, node: Node) -> NodeId {
        self.document.scene.add(self.document.scene.root(), node).unwrap()
    }

    pub fn node(&mut self, id: NodeId) -> &mut Node {
        self.document.scene.node_mut(id).unwrap()
    }

    /// On a clear background. `corner` is the world's point at the top left.
    pub fn frame(&self, corner: DVec2, zoom: f64, width: u32, height: u32) -> Frame {
        let size = UVec2::new(width, height);
        let view = View { center: corner + size.as_dvec2() / 2.0 / zoom, zoom, size };
        Frame { background: Color::CLEAR, ..Frame::new(self.document.clone(), view) }
    }

    pub fn draw(&mut self, frame: &Frame) -> RgbaImage {
        self.offscreen.draw(frame, &self.pictures).unwrap()
    }

    /// From the world's origin, a pixel to a unit.
    pub fn shot(&mut self, width: u32, height: u32) -> RgbaImage {
        self.draw(&self.frame(dvec2(0.0, 0.0), 1.0, width, height))
    }
}

pub fn path(text: &str) -> AssetPath {
    AssetPath::new(text).unwrap()
}

pub fn empty_document() -> Document {
    Document::new(path("scenes/a.ron"), Scene::new(Node::new("root")), Arc::default())
}

/// Adds a node with a map of one solid layer.
pub fn add_map(document: &mut Document, tileset: Tileset, cell_size: f64, cells: Grid) -> NodeId {
    let map = Tilemap {
        cell_size: DVec2::splat(cell_size),
        tilesets: vec![path("a.tileset.ron")],
        layers: vec![TileLayer { cells, solid: true, ..TileLayer::default() }],
        ..Tilemap::default()
    };
    document.tilesets.insert(path("a.tileset.ron"), Arc::new(tileset));
    document.tilemaps.insert(path("a.tilemap.ron"), Arc::new(map));
    let shown = TilemapComponent { map: Some(path("a.tilemap.ron")), ..Default::default() };
    document.scene.add(document.scene.root(), Node::new("map").with(shown)).unwrap()
}

pub fn layers(document: &mut Document) -> &mut Vec<TileLayer> {
    &mut document.tilemap_mut(&path("a.tilemap.ron")).unwrap().layers
}

pub fn tile(number: u32) -> Cell {
    Cell::new(0, number).unwrap()
}

pub fn filled(corner: IVec2, size: IVec2, cell: Cell) -> Grid {
    let (mut grid, row) = (Grid::default(), vec![cell; size.x as usize]);
    (0..size.y).for_each(|y| grid.set_row(corner + IVec2::Y * y, &row));
    grid
}

pub fn plain(width: u32, height: u32, colour: Pixel) -> RgbaImage {
    RgbaImage::from_pixel(width, height, Rgba(colour))
}

/// Squares of these colours, side by side.
pub fn squares(side: u32, colours: &[Pixel]) -> RgbaImage {
    RgbaImage::from_fn(side * colours.len() as u32, side, |x, _| Rgba(colours[(x / side) as usize]))
}

/// No two of its pixels are alike.
pub fn gradient(width: u32, height: u32) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| Rgba([x as u8, y as u8, (x / 256) as u8, 255]))
}

pub fn at(image: &RgbaImage, x: u32, y: u32) -> Pixel {
    image.get_pixel(x, y).0
}

#[track_caller]
pub fn assert_same(drawn: &RgbaImage, wanted: &RgbaImage, case: impl std::fmt::Debug) {
    assert_eq!(drawn.dimensions(), wanted.dimensions(), "{case:?}");
    for (x, y, pixel) in drawn.enumerate_pixels() {
        assert_eq!(pixel.0, at(wanted, x, y), "at {x}, {y} in {case:?}");
    }
}

/// Graphics cards may round a blend either way.
#[track_caller]
pub fn assert_near(drawn: Pixel, wanted: Pixel) {
    assert!(
        drawn.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 2),
        "{drawn:?} is not {wanted:?}"
    );
}
