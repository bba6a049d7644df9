use belfry_import::{ImportOptions, import_text, level_text, save_code};
use belfry_scene::{
    Document, Layers, Settings,
    components::{Area, CharacterBody, Collider, Effector, EffectorKind},
    tiles::TileCollision,
};
use glam::{DVec2, IVec2};

use crate::{Bench, assert_says, node, part, tilemap};

const LEVEL: &str = "\
........
.=Hé..C.
.SH/\\^C.
#>><~~~#
########
";

fn open(text: &str, options: ImportOptions) -> Document {
    let bench = Bench::new();
    bench.load(&import_text(text, "level", &bench.project, &options).unwrap(), 0)
}

fn text_of(document: &Document) -> String {
    level_text(document, document.scene.find("tiles").unwrap()).unwrap()
}

/// The waterline of each water whose Area holds the middle of a cell.
fn waterlines(document: &Document, column: i32, row: i32) -> Vec<f64> {
    let point = (IVec2::new(column, row).as_dvec2() + 0.5) * 16.0;
    let waterline = |(id, effector): (_, &Effector)| {
        let node = document.scene.node(id).unwrap();
        let shape = &node.get::<Area>().unwrap().shape;
        let holds = (point - node.position - shape.offset).abs().cmplt(shape.size / 2.0).all();
        holds.then_some(node.position.y + effector.waterline)
    };
    document.scene.all::<Effector>().filter_map(waterline).collect()
}

#[test]
fn letters_become_tiles_that_behave() {
    let document = open(LEVEL, ImportOptions { cell: 30, ..ImportOptions::default() });
    let map = tilemap(&document, "tiles");
    let laid = |x, y| {
        let cell = map.layers[0].cells.get(IVec2::new(x, y));
        let (index, number) = cell.tile().unwrap();
        let tileset = document.tilesets_of(map)[index].unwrap();
        (tileset.tile(number), tileset.outlines_in_cell(number, cell.flips(), map.cell_size))
    };
    let tile = |x, y| {
        let tile = laid(x, y).0;
        (tile.name.as_str(), tile.collision, tile.ladder, tile.hazard)
    };
    assert!(map.layers[0].solid);
    assert_eq!(tile(0, 4), ("#", TileCollision::Full, false, false));
    assert_eq!(tile(1, 3), ("#", TileCollision::Full, false, false));
    assert_eq!(tile(1, 1), ("=", TileCollision::OneWay, false, false));
    assert_eq!(tile(2, 1), ("H", TileCollision::Nothing, true, false));
    assert_eq!(tile(5, 2), ("^", TileCollision::Nothing, false, true));
    assert_eq!(tile(3, 1), ("é", TileCollision::Nothing, false, false));
    let foot = [DVec2::new(30.0, 30.0), DVec2::new(0.0, 30.0)];
    assert_eq!(laid(3, 2).1, [[DVec2::new(30.0, 0.0), foot[0], foot[1]]]);
    assert_eq!(laid(4, 2).1, [[DVec2::ZERO, foot[0], foot[1]]]);
}

#[test]
fn bodies_belts_and_water_are_as_documented() {
    let document = open(LEVEL, ImportOptions::default());
    assert_eq!(node(&document, "knight").position, DVec2::new(24.0, 48.0));
    assert_eq!(node(&document, "crate_1").position, DVec2::new(104.0, 32.0));
    assert_eq!(node(&document, "crate_2").position, DVec2::new(104.0, 48.0));
    assert_eq!(part::<CharacterBody>(&document, "knight").gravity, 2000.0);
    assert_eq!(part::<CharacterBody>(&document, "crate_2").push_speed, 0.75);

    let (belt, strip) =
        (part::<Effector>(&document, "belt"), &part::<Area>(&document, "belt").shape);
    assert_eq!((belt.kind, belt.surface_speed, belt.grip), (EffectorKind::Surface, 60.0, 60.0));
    assert_eq!(node(&document, "belt").position + strip.offset, DVec2::new(32.0, 49.0));
    assert_eq!(strip.size, DVec2::new(32.0, 2.0));
    assert_eq!(part::<Effector>(&document, "belt_2").surface_speed, -60.0);
    let water = part::<Effector>(&document, "water");
    assert_eq!((water.kind, water.density, water.drag), (EffectorKind::Buoyancy, 1.5, 5.0));
}

#[test]
fn layers_are_found_by_name_or_added() {
    let bench = Bench::new();
    let layers = ["Ground", "Coins", "crate"].map(String::from).into();
    let settings = Settings { layers, ..Settings::default() };
    std::fs::write(bench.project.root().join(Settings::FILE), settings.to_text()).unwrap();
    let (document, _) = bench.open("a.txt", LEVEL);
    assert_eq!(document.settings.layers, ["Ground", "Coins", "crate", "Knight"]);
    assert_eq!(part::<CharacterBody>(&document, "knight").layer, Layers(8));
    assert_eq!(part::<Collider>(&document, "crate_1").layer, Layers(4));
    assert_eq!(part::<Area>(&document, "water").mask, Layers(12));
}

#[test]
fn each_arm_of_a_pool_has_its_own_waterline_and_a_tunnel_is_under_one() {
    let level = "#~#.#.#\n#~###.#\n#~###~#\n#~~~~~#\n#######\n";
    let document = open(level, ImportOptions::default());
    let lines = [(1, 3), (2, 3), (4, 3), (5, 3), (5, 1)].map(|(x, y)| waterlines(&document, x, y));
    assert_eq!(lines, [vec![0.0], vec![0.0], vec![32.0], vec![32.0], vec![]]);
}

#[test]
fn what_stands_in_a_pool_is_wet_and_what_stands_by_it_is_not() {
    let document = open(".C~~~~#\n#~~SH~#\n#\\~~~/#\n#######\n", ImportOptions::default());
    for (x, y) in [(3, 1), (4, 1), (5, 2)] {
        assert_eq!(waterlines(&document, x, y), [0.0], "{x}, {y}");
    }
    assert!(waterlines(&document, 1, 0).is_empty());
}

#[test]
fn any_level_comes_out_as_it_went_in() {
    let letters = [
        "#", "#", ".", ".", "~", "~", "=", "/", "\\", "H", "^", ">", "<", "S", "C", "x",
        "e\u{301}", "城",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..30 {
        let (columns, rows) = (random.u32(1..10), random.u32(1..8));
        let mut row = || (0..columns).map(|_| random.choice(letters).unwrap()).collect::<String>();
        let text: String = (0..rows).map(|_| row() + "\n").collect();
        let options = ImportOptions { cell: random.u32(1..70), columns };
        let document = open(&text, options);
        assert_eq!(text_of(&document), text);
        let code = save_code(&document, document.scene.find("tiles").unwrap()).unwrap();
        assert_eq!(code, text.replace('\n', ""));
        assert_eq!(text_of(&open(&code, options)), text);
    }
}

#[test]
fn a_level_reads_the_same_however_it_was_saved() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{LEVEL}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let texts = [
        LEVEL.replace('\n', "\r\n"),
        LEVEL.replace('\n', "\r"),
        LEVEL.replace('.', " "),
        LEVEL.replace('.', "\u{a0}"),
        format!("\u{feff}\n  \n{LEVEL}\t\n\n"),
        LEVEL.trim_end().into(),
    ];
    let bench = Bench::new();
    let utf16 = [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
    for bytes in texts.map(String::into_bytes).into_iter().chain(utf16) {
        assert_eq!(text_of(&bench.open("LEVEL.TXT", bytes).0), LEVEL);
    }
}

#[test]
fn a_bad_row_is_named() {
    let bench = Bench::new();
    for (text, message) in [
        ("\n####\n###\n####", "a.txt:3:4: row 2 has 3 cells, but row 1 has 4"),
        ("#####\n####\n####", "row 1 has 5 cells, but row 2 has 4"),
        ("####\n\n####", "row 2 has 0 cells"),
        ("####\n#### \n####", "spaces at the end of a row are cells too"),
        ("####\n#\t#", "a.txt:2:2: row 2 has a tab"),
        ("####################", "row 2 of this save code has 4 cells, not 16"),
        (" \n\n", "the level is empty"),
    ] {
        assert_says(&bench.refusal("a.txt", text), message);
    }
}

#[test]
fn no_knight_and_several_knights_are_warnings() {
    let bench = Bench::new();
    assert_says(&bench.open("a.txt", "####").1, "no knight");
    let (document, warnings) = bench.open("knight.txt", "S.S\n###");
    assert_says(&warnings, "2 `S`s");
    assert_eq!(node(&document, "knight").position.x, 8.0);
    assert_eq!(node(&document, "knight_2").position.x, 40.0);
}
