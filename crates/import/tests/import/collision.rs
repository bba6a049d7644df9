//! What Tiled's layers and tiles come to do.

use belfry_import::{Reason, Role, Subject};
use belfry_scene::{
    Document,
    components::TilemapComponent,
    tiles::{Tile, TileCollision},
};
use glam::{DVec2, IVec2};
use image::{Rgba, RgbaImage};

use crate::{Bench, assert_says};

/// The letters that stand for the sheet's tiles: a block, another, a plank, a low slab, a slope, a
/// flower, and nothing.
const LETTERS: &str = "#%=_/*o";

pub fn bench() -> Bench {
    let bench = Bench::new();
    let is_drawn = |x: u32, y: u32| match (x / 16, x % 16) {
        (0 | 1, _) => true,
        (2, x) => y < 4 || (x == 3 && y < 12),
        (3, _) => y >= 8,
        (4, x) => x + y >= 15,
        (5, x) => (5..11).contains(&x) && y > 4 && (x + y).is_multiple_of(2),
        _ => false,
    };
    let sheet =
        RgbaImage::from_fn(112, 16, |x, y| Rgba([90, 60, 30, 255 * u8::from(is_drawn(x, y))]));
    sheet.save(bench.put("art.png", "")).unwrap();
    bench
}

/// `rows` has spaces between them.
pub fn layer(attributes: &str, rows: &str) -> String {
    let ids =
        rows.chars().filter(|it| *it != ' ').map(|it| LETTERS.find(it).map_or(0, |at| at + 1));
    let csv = ids.map(|id| id.to_string()).collect::<Vec<_>>().join(",");
    let (width, height) = (rows.split(' ').next().unwrap().len(), rows.split(' ').count());
    format!(
        "<layer {attributes} width='{width}' height='{height}'><data encoding='csv'>{csv}</data></layer>"
    )
}

pub fn map(tiles: &str, layers: &[String]) -> String {
    format!(
        "<map orientation='orthogonal' width='4' height='3' tilewidth='16' tileheight='16'>
        <tileset firstgid='1' name='art' tilewidth='16' tileheight='16'><image source='art.png'/>{tiles}</tileset>
        {}</map>",
        layers.concat()
    )
}

pub fn shaped(id: u32, attributes: &str, shapes: &str) -> String {
    format!("<tile id='{id}' {attributes}><objectgroup>{shapes}</objectgroup></tile>")
}

const WHOLE: &str = "<object width='16' height='16'/>";
const LOW: &str = "<object y='10' width='16' height='6'/>";

/// What the solid layers' tiles do in a cell, such as `hazard 0,10..16,16`.
pub fn acts(document: &Document, x: i32, y: i32) -> String {
    let mut said = Vec::new();
    for (id, _) in document.scene.all::<TilemapComponent>() {
        let map = document.tilemap_of(id).unwrap().1;
        let cells =
            map.layers.iter().filter(|it| it.solid).map(|it| it.cells.get(IVec2::new(x, y)));
        for (set, number) in cells.filter_map(|cell| cell.tile()) {
            said.extend(described(document.tilesets_of(map)[set].unwrap().tile(number)));
        }
    }
    said.join(" + ")
}

fn described(tile: &Tile) -> Option<String> {
    let is_solid = matches!(tile.collision, TileCollision::Full | TileCollision::Outline);
    let roles = [
        (is_solid, "solid"),
        (tile.collision == TileCollision::OneWay, "one-way"),
        (tile.ladder, "ladder"),
        (tile.hazard, "hazard"),
    ];
    let mut words: Vec<String> = roles.iter().filter(|it| it.0).map(|it| it.1.into()).collect();
    let has_role = !words.is_empty();
    for outline in &tile.outlines {
        let [min, max] =
            [DVec2::min, DVec2::max].map(|pick| outline.iter().copied().reduce(pick).unwrap());
        let form = if outline.len() == 3 { "slope " } else { "" };
        words.push(format!("{form}{},{}..{},{}", min.x, min.y, max.x, max.y));
    }
    has_role.then(|| words.join(" "))
}

fn row(document: &Document, y: i32) -> [String; 4] {
    [0, 1, 2, 3].map(|x| acts(document, x, y))
}

#[test]
fn the_main_layer_is_solid_beside_layers_that_are_no_ground() {
    for other in ["One way", "Platforms", "Ladders", "Spikes", "Blocks", "Coins"] {
        let layers = [
            layer("name='Tile Layer 1'", ".... .... ####"),
            layer(&format!("name='{other}'"), ".%.. .... ...."),
        ];
        let (document, _) = bench().open("a.tmx", map("", &layers));
        assert_eq!(row(&document, 2), ["solid"; 4], "beside {other}");
    }
}

#[test]
fn a_few_walls_or_crates_are_not_the_ground() {
    let main = layer("name='Level'", "............ ............ ############");
    let edge = "<objectgroup name='Walls'><object x='-8' width='8' height='48'/></objectgroup>";
    for (tiles, other) in [
        (String::new(), layer("name='Walls'", "%..........% %..........% %..........%")),
        (shaped(1, "", WHOLE), layer("name='Crates'", "............ ...%........ ............")),
        (String::new(), edge.into()),
    ] {
        let (document, _) = bench().open("a.tmx", map(&tiles, &[main.clone(), other.clone()]));
        assert_eq!(acts(&document, 5, 2), "solid", "{other}");
    }
}

#[test]
fn one_tile_takes_the_role_of_each_layer_and_keeps_its_shape() {
    let layers = [
        ("Ground", "%..."),
        ("Spikes", ".%.."),
        ("One way", "..%."),
        ("Ladders", "...%"),
        ("Background", "%%%%"),
    ];
    let layers = layers.map(|(name, rows)| layer(&format!("name='{name}'"), rows));
    let (document, warnings) = bench().open("a.tmx", map(&shaped(1, "", LOW), &layers));
    assert_eq!(
        row(&document, 0),
        ["solid", "hazard", "one-way", "ladder"].map(|it| format!("{it} 0,10..16,16"))
    );
    assert_eq!(warnings, "");
    let pictures: Vec<_> =
        document.tilesets.values().map(|it| it.picture.clone().unwrap()).collect();
    assert!(pictures.len() == 4 && pictures.iter().all(|it| it.as_str() == "art/a/art.png"));
}

#[test]
fn a_class_counts_on_a_tile_and_on_each_of_its_shapes() {
    let mixed = format!("{LOW}<object class='Lava' y='4' width='16' height='6'/>");
    let tiles = [
        shaped(0, "type='Spikes'", LOW),
        shaped(1, "", &mixed),
        shaped(2, "", &LOW.replace("<object", "<object type='one_way'")),
        "<tile id='3' class='LADDER'/>".into(),
    ];
    let (document, _) =
        bench().open("a.tmx", map(&tiles.concat(), &[layer("name='Ground'", "#%=_")]));
    let wanted = [
        "hazard 0,10..16,16",
        "solid 0,10..16,16 + hazard 0,4..16,10",
        "one-way 0,10..16,16",
        "ladder",
    ];
    assert_eq!(row(&document, 0), wanted);
}

#[test]
fn properties_are_read_by_name_and_by_value() {
    let tile = |id: usize, properties: &[(&str, &str)]| {
        let listed = properties
            .iter()
            .map(|(name, value)| format!("<property name='{name}' value='{value}'/>"));
        format!("<tile id='{id}'><properties>{}</properties></tile>", listed.collect::<String>())
    };
    let tiles = [
        tile(0, &[("collides", "true"), ("isLethal", "true")]),
        tile(1, &[("collideUp", "true"), ("collideDown", "false")]),
        tile(2, &[("collision", "ladder")]),
        tile(3, &[("Solid", "false")]),
    ];
    let (document, warnings) =
        bench().open("a.tmx", map(&tiles.concat(), &[layer("name='Ground'", "#%=_")]));
    assert_eq!(
        (row(&document, 0), warnings.as_str()),
        (["solid hazard", "one-way", "ladder", ""].map(String::from), "")
    );
}

#[test]
fn tiles_with_no_shape_follow_their_art() {
    let (document, warnings) =
        bench().open("a.tmx", map("", &[layer("name='Level'", "*o.. #=_/")]));
    assert_eq!(row(&document, 0), [""; 4]);
    assert_eq!(
        row(&document, 1),
        ["solid", "solid 0,0..16,4", "solid 0,8..16,16", "solid slope 0,0..16,16"]
    );
    assert_says(
        &warnings,
        "guessed solid for some tiles of the layer `Level`: they have no collision shape",
    );
    assert_says(&warnings, "guessed scenery for some tiles of the layer `Level`");
}

#[test]
fn thin_platforms_are_one_way_and_the_guess_is_listed() {
    let bench = bench();
    let imported = bench.import("a.tmx", map("", &[layer("name='platforms'", "#=_.")])).unwrap();
    assert_eq!(row(&bench.load(&imported, 0), 0), ["solid", "one-way", "one-way 0,8..16,16", ""]);
    assert_says(
        &imported.warnings.join("\n"),
        "guessed one-way for some tiles of the layer `platforms`",
    );
    let of_layer = imported.roles.iter().find(|it| it.subject == Subject::Layer).unwrap();
    assert_eq!(
        (of_layer.guess.role, &of_layer.guess.reason),
        (Role::Solid, &Reason::Word("platform"))
    );
}

#[test]
fn unmarked_blocks_are_solid_only_where_no_block_is_marked() {
    let slope = shaped(4, "", "<object><polygon points='0,16 16,0 16,16'/></object>");
    for name in ["name='Ground'", "name='Tile Layer 1'"] {
        let layers = [layer(name, "#%/.")];
        let (document, _) = bench().open("a.tmx", map(&slope, &layers));
        assert_eq!(row(&document, 0), ["solid", "solid", "solid slope 0,0..16,16", ""]);
        let (document, _) = bench().open("a.tmx", map(&(shaped(0, "", WHOLE) + &*slope), &layers));
        assert_eq!(row(&document, 0), ["solid", "", "solid slope 0,0..16,16", ""]);
    }
}

#[test]
fn shapes_on_some_platforms_leave_the_others_solid() {
    let layers = [layer("name='Platforms'", "#%*.")];
    let (document, _) = bench().open("a.tmx", map(&shaped(0, "", WHOLE), &layers));
    assert_eq!(row(&document, 0), ["solid", "solid", "", ""]);
    let (document, _) = bench().open("a.tmx", map("<tile id='0' type='solid'/>", &layers));
    assert_eq!(row(&document, 0), ["solid", "", "", ""]);
}

#[test]
fn layers_that_say_nothing_are_judged_by_how_they_look() {
    let ground = layer("name='b'", ".... .... ####");
    for (other, reason) in [
        (layer("name='a'", "%%%% %%%% %%%%"), "lies behind"),
        (layer("name='a'", ".... %%%. %%%."), "lies behind"),
        (layer("name='a' opacity='0.3'", ".... %... ...."), "see-through"),
        (layer("name='a' visible='0'", ".... %... ...."), "hidden"),
        (layer("name='a'", ".... **.. ...."), "not that of blocks"),
    ] {
        let (document, warnings) = bench().open("a.tmx", map("", &[other, ground.clone()]));
        assert_eq!([acts(&document, 0, 1), acts(&document, 0, 2)], ["", "solid"], "{reason}");
        assert!(
            warnings
                .lines()
                .any(|it| it.contains("scenery for the layer `a`") && it.contains(reason)),
            "{warnings}"
        );
    }
}

#[test]
fn deep_ground_is_no_backdrop_to_the_blocks_on_it() {
    let ground = layer("name='a'", &(".... ".to_owned() + &*"#### ".repeat(8) + "####"));
    let (document, _) = bench().open("a.tmx", map("", &[ground, layer("name='b'", "%.%%")]));
    assert_eq!([acts(&document, 0, 0), acts(&document, 0, 1)], ["solid", "solid"]);
}

#[test]
fn a_collision_layer_makes_the_art_over_it_scenery() {
    let art = layer("name='Ground'", ".... ..%% %%%%");
    let hidden = layer("name='Collisions' visible='0'", ".... ../# ####");
    let (document, warnings) = bench().open("a.tmx", map("", &[art.clone(), hidden]));
    assert_eq!(acts(&document, 2, 1), "solid slope 0,0..16,16");
    assert_says(&warnings, "scenery for the layer `Ground`");
    let line = "<objectgroup name='collision'><object y='32'><polyline points='0,0 32,0 48,-16 64,-16'/></object></objectgroup>";
    let (document, _) = bench().open("a.tmx", map("", &[art, line.into()]));
    assert_eq!(acts(&document, 2, 1), "");
}

#[test]
fn a_map_with_no_other_ground_stands_on_its_foreground() {
    let back = layer("name='Background'", "%%%% %%%% %%%%");
    let (document, warnings) = bench()
        .open("a.tmx", map("", &[back.clone(), layer("name='Foreground'", ".... .... ####")]));
    assert_eq!([acts(&document, 0, 1), acts(&document, 0, 2)], ["", "solid"]);
    assert_says(&warnings, "guessed solid for the layer `Foreground`");
    assert_says(&bench().open("a.tmx", map("", &[back])).1, "nothing in the map is solid");
}

#[test]
fn a_sky_painted_on_the_only_layer_stops_nothing() {
    let rows = "%%%%%%%%%%%% ".repeat(9) + "############";
    let (document, warnings) = bench().open("a.tmx", map("", &[layer("name='World'", &rows)]));
    assert_eq!([acts(&document, 3, 8), acts(&document, 3, 9)], ["", "solid"]);
    assert_says(&warnings, "as a sky does");
}

#[test]
fn a_tile_wider_than_its_cell_is_solid_all_along() {
    let bench = bench();
    bench.put_picture("beam.png", 64, 16);
    for shapes in ["", "<objectgroup><object width='64' height='16'/></objectgroup>"] {
        let set = format!(
            "<tileset firstgid='1'><tile id='0'><image source='beam.png'/>{shapes}</tile></tileset>"
        );
        let text = map("", &[set, layer("name='Ground'", "#...")]).replacen(
            "firstgid='1'",
            "firstgid='9'",
            1,
        );
        assert_eq!(acts(&bench.open("a.tmx", text).0, 0, 0), "solid 0,0..64,16");
    }
}
