//! What new components, feels and ready nodes come as.

use belfry_edit::{
    actions,
    feel::{Feel, Jump},
    fields::add_component,
    problems,
    ready::Ready,
};
use belfry_scene::{AssetPath, Document, Layers, Node, Project, Scene, Settings, components::*};
use glam::dvec2;

fn with(mut node: Node, kind: ComponentKind) -> Node {
    add_component(&mut node, &kind.into(), &Default::default());
    node
}

fn document(root: Node) -> Document {
    Document::new(AssetPath::new("scenes/a.ron").unwrap(), Scene::new(root), Default::default())
}

fn problems_in(document: &Document) -> Vec<String> {
    problems::find(document, &Default::default(), &|_| true).into_iter().map(|it| it.text).collect()
}

#[test]
fn a_new_pickups_area_covers_its_sprite_and_notices_players() {
    let sprite = Sprite { size: dvec2(10.0, 20.0), anchor: dvec2(0.5, 1.0), ..Sprite::default() };
    let coin = with(Node::new("coin").with(sprite), ComponentKind::Pickup);
    let area = coin.get::<Area>().unwrap();
    assert_eq!(
        (area.shape.size, area.shape.offset, area.notices_players),
        (dvec2(10.0, 20.0), dvec2(0.0, -10.0), true)
    );
    assert!(
        !with(Node::new("wind"), ComponentKind::Effector).get::<Area>().unwrap().notices_players
    );
}

#[test]
fn problems_tell_of_blind_areas_and_of_missing_variables_and_actions() {
    let hero = CharacterBody { layer: Layers(2), dash_speed: 300.0, ..Default::default() };
    let mut document = document(Node::new("hero").with(hero));
    let root = document.scene.root();
    document.scene.add(root, Node::new("zone").with(Area::default())).unwrap();
    let mut coin = with(Node::new("coin"), ComponentKind::Pickup);
    coin.get_mut::<Pickup>().unwrap().variable = "gems".into();
    document.scene.add(root, coin).unwrap();
    let found = problems_in(&document);
    let wanted = ["no action `dash`", "its Area notices no body", "there is no variable `gems`"];
    assert!(
        found.len() == 3 && found.iter().zip(wanted).all(|(text, part)| text.contains(part)),
        "{found:?}"
    );
}

#[test]
fn every_ready_node_brings_all_that_it_needs() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(Settings::FILE), Settings::default().to_text()).unwrap();
    let (project, mut document) =
        (Project::find(folder.path()).unwrap(), document(Node::new("root")));
    // A title menu starts the game in the first scene.
    let level = belfry_scene::AssetPath::new("scenes/level.ron").unwrap();
    project.write(&[(level.clone(), document.scene_text(&document.scene))]).unwrap();
    std::sync::Arc::make_mut(&mut document.settings).first_scene = Some(level);
    for ready in Ready::ALL {
        let root = document.scene.root();
        let id = ready.add(&mut document, &project, root).unwrap();
        assert_eq!(actions::missing(&document, id), []);
    }
    let found = problems::find(&document, &Default::default(), &|path| project.has_file(path));
    assert_eq!(found, []);
    let pad_of =
        |name: &str| document.settings.actions.iter().find(|it| it.name == name).unwrap().pad;
    assert_eq!(["jump", "dash", "p2_jump", "p2_dash"].map(pad_of), [1, 1, 2, 2]);
}

#[test]
fn a_jump_given_as_height_and_time_is_that_high_in_the_physics() {
    for (height, time) in [(48.0, 0.3), (100.0, 0.5), (7.0, 0.05)] {
        let mut body = CharacterBody::default();
        Jump { height, time }.give_to(&mut body);
        let (gravity, jump_speed) = (body.gravity, body.jump_speed);
        let mut space = belfry_physics::Space::default();
        space.set_body(
            1,
            Some(belfry_physics::Body { gravity, jump_speed, air_jumps: 1, ..Default::default() }),
        );
        let tops = (0..60).map(|step| {
            space.step(belfry_physics::Controls {
                jump_pressed: step == 0,
                jump_held: true,
                ..Default::default()
            });
            -space.position(1).unwrap().y
        });
        assert!((tops.fold(0.0, f64::max) - height).abs() < 1e-4);
        assert!(
            Jump::of(&body)
                .is_some_and(|it| (it.height - height).abs() + (it.time - time).abs() < 1e-4)
        );
    }
}

#[test]
fn a_feel_is_in_proportion_to_the_body_and_leaves_nothing_of_the_one_before() {
    let given = |height: f64, feels: &[Feel]| {
        let mut body = CharacterBody { size: dvec2(8.0, height), ..Default::default() };
        feels.iter().for_each(|feel| feel.give_to(&mut body));
        body
    };
    assert_eq!(
        given(32.0, &[Feel::Acrobat, Feel::Floaty, Feel::Tight]),
        given(32.0, &[Feel::Tight])
    );
    assert_eq!(
        given(16.0, &[Feel::Acrobat]).dash_speed * 2.0,
        given(32.0, &[Feel::Acrobat]).dash_speed
    );
}
