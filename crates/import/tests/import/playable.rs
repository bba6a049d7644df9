use belfry_import::{Kit, Role, StandIn};
use belfry_reflect::Value;
use belfry_scene::{
    Node, Owner, Variable,
    components::{Camera, CharacterBody, Collider, Confiner, Hazard, Properties, Sprite},
};
use glam::dvec2;

use crate::{assert_says, maps::*, node, part};

#[test]
fn the_player_stands_on_safe_ground_walks_and_is_filmed_within_the_map() {
    let bench = bench();
    let rows = [
        "################",
        "#..............#",
        "#..............#",
        "#.^^...........#",
        "################",
    ];
    let imported = bench.import("a.tmx", map(&rows, "")).unwrap();
    assert_eq!(imported.player.as_deref(), Some("player"));
    let document = bench.load(&imported, 0);
    assert!(node(&document, "player").get::<Collider>().is_none());
    assert_eq!(part::<Camera>(&document, "camera").follow, document.scene.find("player").ok());
    assert_eq!(part::<Confiner>(&document, "edges").bounds, dvec2(256.0, 80.0));
    let mut world = bench.start("scenes/a.ron");
    hold(&mut world, "", 30);
    assert_eq!(player(&world), dvec2(100.0, 64.0));
    hold(&mut world, "right", 30);
    assert!((player(&world) - dvec2(164.0, 64.0)).length() < 1e-6);
}

#[test]
fn the_plainest_start_is_taken_and_one_in_the_ground_is_lifted_out() {
    let objects = "<object id='1' name='enemy spawn' x='30' y='20'/><object id='2' name='Spawn' x='60' y='20'/>
        <object id='3' name='player' type='PlayerStart' x='120' y='55'/>";
    let bench = bench();
    let imported = bench.import("a.tmx", room(objects)).unwrap();
    assert_eq!(imported.player.as_deref(), Some("player_2"));
    assert_eq!(node(&bench.load(&imported, 0), "player_2").position, dvec2(120.0, 48.0));
}

#[test]
fn a_player_who_falls_out_of_the_map_comes_back() {
    let bench = bench();
    bench.import("a.tmx", room("")).unwrap();
    let mut world = bench.start("scenes/a.ron");
    let start = player(&world);
    hold(&mut world, "left", 40);
    hold(&mut world, "", 200);
    assert_eq!(player(&world), start);
}

#[test]
fn chosen_roles_overrule_guesses_and_serve_the_next_map_too() {
    let (bench, text) = (
        bench(),
        room("<object id='1' name='Bob' type='Barrel' x='8' y='8' width='8' height='8'/>"),
    );
    let first = bench.import_with("a.tmx", &text, |it| {
        it.set_role("ground", Some(Role::OneWay));
        it.set_role("Barrel", Some(Role::Hazard));
    });
    for imported in [first, bench.import("b.tmx", text).unwrap()] {
        let rows = imported
            .roles
            .iter()
            .map(|it| format!("{} {}: {}", it.subject, it.name, it.guess.role));
        assert_eq!(
            Vec::from_iter(rows),
            ["layer Ground: one-way", "layer Things: scenery", "class Barrel: hazard"]
        );
        let document = bench.load(&imported, 0);
        assert!(node(&document, "Bob").get::<Hazard>().is_some());
        assert_eq!(
            document.tilesets.values().next().unwrap().tile(0).collision,
            belfry_scene::tiles::TileCollision::OneWay
        );
    }
}

#[test]
fn a_prefab_stands_for_a_class_and_properties_set_its_fields() {
    let bench = bench();
    bench.project.write(&[(path("scripts/guard.rgs"), "component Guard {\n hit_points: i32 = 1,\n fn start() { print([hit_points, property(\"mood\"), property(\"other\")]); }\n}")]).unwrap();
    let mut root = Node::new("guard").with(CharacterBody {
        driven_by: belfry_scene::components::DrivenBy::Script,
        ..Default::default()
    });
    root.add(&Owner::Script("Guard".into()));
    bench.add_prefab("scenes/guard.ron", root);
    let object = "<object id='1' type='Guard' x='32' y='32' width='16' height='16'><properties>
        <property name='Hit Points' type='int' value='7'/><property name='speed' value='12.5'/>
        <property name='gravity' value='heavy'/><property name='mood' value='calm'/></properties></object>";
    let imported = bench.import_with("a.tmx", &room(object), |it| {
        it.set_stand_in("guard", Some(StandIn::Prefab(path("scenes/guard.ron"))))
    });
    assert_says(
        &imported.warnings.join("\n"),
        "the property `gravity` sets no field of Character Body",
    );
    let document = bench.load(&imported, 0);
    assert_eq!(
        (node(&document, "Guard").position, part::<CharacterBody>(&document, "Guard").speed),
        (dvec2(40.0, 48.0), 12.5)
    );
    assert_eq!(part::<Properties>(&document, "Guard").values[0].value, Value::Int(7));
    let mut world = bench.start("scenes/a.ron");
    hold(&mut world, "", 1);
    assert_says(&format!("{:?}", world.events()), r#"[7, \"calm\", ()]"#);
}

#[test]
fn usual_names_are_offered_ready_nodes_that_keep_the_maps_art() {
    let objects = "<objectgroup name='Things'><object id='1' name='start' x='8' y='32'/><object id='2' type='gold_coin' gid='4' x='32' y='32'/>
        <object id='3' type='Door' x='0' y='0'/><object id='4' type='Goal' x='112' y='0' width='16' height='32'/></objectgroup>";
    let (bench, text) = (bench(), map(&["........", "....o...", "########"], objects));
    let offers = bench.import("a.tmx", &text).unwrap().offers;
    let listed = offers.iter().map(|(name, it)| (name.as_str(), it.kit, it.is_likely));
    let wanted = [
        ("Coin", Kit::Coin, true),
        ("Door", Kit::Door, false),
        ("Goal", Kit::Exit, true),
        ("gold_coin", Kit::Coin, true),
        ("start", Kit::Player, true),
    ];
    assert_eq!(Vec::from_iter(listed), wanted);
    let document = bench.load(&bench.import_with("b.tmx", &text, |it| it.accept(&offers)), 0);
    assert_eq!(part::<Sprite>(&document, "gold_coin").texture, Some(path("art/b/sheet-48-0.png")));
    let mut world = bench.start("scenes/b.ron");
    hold(&mut world, "right", 60);
    assert_eq!(
        (Vec::from_iter(world.variables()), world.is_won()),
        (vec![("coins", &Variable::Int(2))], true)
    );
}

#[test]
fn on_ground_made_of_objects_the_player_is_as_tall_as_his_art() {
    let objects =
        "<objectgroup name='Things'><object id='1' type='solid' y='200' width='400' height='20'/>
        <object id='2' name='hero' gid='4' x='64' y='200' width='96' height='160'/></objectgroup>";
    let bench = bench();
    for (row, height) in [("....", 150.0), ("####", 30.0)] {
        let imported = bench.import("a.tmx", map(&[row], objects)).unwrap();
        assert_eq!(part::<CharacterBody>(&bench.load(&imported, 0), "player").size.y, height);
    }
}
