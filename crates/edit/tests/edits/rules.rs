//! Rule tiles.

use belfry_edit::tiles::{layers::refuse_unpaintable, rules::redraw};
use belfry_scene::{
    AssetPath,
    tiles::{Cell, Rule, RuleOutput, Rules, TileLayer, Tilemap},
};
use glam::{DVec2, IVec2};

fn rule(pattern: &str, outputs: &[&str]) -> Rule {
    let output = |tiles: &&str| RuleOutput { tiles: (*tiles).into(), ..RuleOutput::default() };
    Rule {
        pattern: pattern.into(),
        outputs: outputs.iter().map(output).collect(),
        ..Rule::default()
    }
}

fn ruled(size: IVec2, list: Vec<Rule>) -> Tilemap {
    let tileset = AssetPath::new("art/a.tileset.ron").unwrap();
    let rules = Rules {
        source: "plain".into(),
        tileset: Some(tileset.clone()),
        size,
        list,
        ..Rules::default()
    };
    let layers = vec![
        TileLayer { name: "plain".into(), ..TileLayer::default() },
        TileLayer { name: "art".into(), rules: Some(rules), ..TileLayer::default() },
    ];
    let mut map = Tilemap { tilesets: vec![tileset], layers, ..Tilemap::default() };
    redraw(&mut map, &Tilemap::default()).unwrap();
    map
}

fn edit(map: &mut Tilemap, change: impl FnOnce(&mut Tilemap)) {
    let before = map.clone();
    change(map);
    redraw(map, &before).unwrap();
}

/// What the rules have drawn, by the place of each tile in units, and then from back to front.
fn drawn(map: &Tilemap) -> Vec<String> {
    let mut tiles = Vec::from_iter(map.layers[1..].iter().flat_map(|layer| {
        layer.cells.tiles().map(|(at, cell)| (map.corner_of(layer, at).as_ivec2().to_array(), cell))
    }));
    tiles.sort_by_key(|it| it.0);
    tiles.iter().map(|([x, y], cell)| format!("{x},{y}={cell}")).collect()
}

#[test]
fn earlier_rules_lie_in_front_and_flips_mirror_their_blocks() {
    let vine = Rule { flip_x: true, stops_later: false, ..rule("? ? ? / ? # . / ? ? ?", &["5 6"]) };
    let mut map = ruled(IVec2::ZERO, vec![vine, rule("3|4", &["1"]), rule("#", &["2"])]);
    edit(&mut map, |it| {
        it.layers[0].cells.set_row(IVec2::ZERO, &[3, 9].map(|it| Cell::new(0, it).unwrap()))
    });
    assert_eq!(drawn(&map), ["-16,0=6x", "0,0=1", "0,0=5x", "16,0=2", "16,0=5", "32,0=6"]);
    assert!(map.layers[1..].iter().all(|it| refuse_unpaintable(it).is_err()));
    assert_eq!(Tilemap::from_text("map", &map.to_text()).unwrap(), map);

    edit(&mut map, |it| it.layers[0].name = "ground".into());
    edit(&mut map, |it| it.layers[1].name = "look".into());
    edit(&mut map, |it| it.layers[0].cells = Default::default());
    assert_eq!(drawn(&map), [""; 0]);
}

#[test]
fn a_cells_result_depends_only_on_its_neighbours_and_its_place() {
    for seed in 0..8 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let any_rule = |seed| {
            let side = [1, 3, 5, 7][rng.usize(..4)];
            let mut words = vec!["?"; side * side];
            (0..3).for_each(|_| {
                words[rng.usize(..side * side)] = ["#", ".", "0", "!1"][rng.usize(..4)]
            });
            let mut rule = Rule {
                chance: 0.7,
                flip_x: rng.bool(),
                flip_y: rng.bool(),
                stops_later: rng.bool(),
                patch_size: rng.u8(..2) as f64 * 3.0,
                seed,
                ..rule(&words.join(" "), &["1", "2 . / 3 4"])
            };
            rule.outputs[1].shift = DVec2::new(rng.i8(-2..2).into(), -1.0);
            rule
        };
        let list = Vec::from_iter((0..5).map(any_rule));
        let size = IVec2::splat(seed as i32 % 2 * 6);
        let (mut map, mut at_once) = (ruled(size, list.clone()), ruled(size, list));
        for _ in 0..40 {
            let (at, tile) = (IVec2::new(rng.i32(-4..8), rng.i32(-4..8)), rng.u32(..3));
            edit(&mut map, |it| {
                it.layers[0]
                    .cells
                    .set(at, Cell::new(0, tile).filter(|_| tile < 2).unwrap_or_default())
            });
        }
        at_once.layers[0] = map.layers[0].clone();
        redraw(&mut at_once, &Tilemap::default()).unwrap();
        assert!(!drawn(&map).is_empty());
        assert_eq!(drawn(&map), drawn(&at_once), "seed {seed}");
    }
}
