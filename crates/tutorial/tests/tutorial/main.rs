//! Starting points, Check it works and pages, on the built-in tutorial.

#![allow(clippy::unwrap_used)]

mod course;

use belfry_scene::{
    AssetPath, Origin, Owner, Place,
    components::{Area, ComponentKind, Signal},
    tiles::{Cell, CellRect},
};
use belfry_tutorial::{
    ChapterNumber, Spot, Tutorial, Work,
    page::{self, Block},
};

struct Reader {
    work: Work,
    _folder: tempfile::TempDir,
}

fn chapter(number: usize) -> ChapterNumber {
    number.try_into().unwrap()
}

impl Reader {
    fn starting(number: usize) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let tutorial = Tutorial::built_in().unwrap();
        let project =
            tutorial.new_project(&folder.path().join("la tour"), chapter(number)).unwrap();
        let scene = project.scene_at(project.root()).unwrap();
        Self { work: Work::load(project, &scene).unwrap(), _folder: folder }
    }

    fn set(&mut self, changes: &[(&str, &str)]) -> &mut Self {
        let Work { document, scripts, .. } = &mut self.work;
        for (field, value) in changes {
            document.set_typed(field, value, scripts.tables()).unwrap();
        }
        self
    }

    fn node(&mut self, name: &str) -> &mut belfry_scene::Node {
        let scene = &mut self.work.document.scene;
        scene.node_mut(scene.find(name).unwrap()).unwrap()
    }

    fn paint(&mut self, from: (i32, i32), to: (i32, i32), cell: Cell) {
        let map = self.work.document.tilemap_mut(&asset("art/stone.tilemap.ron")).unwrap();
        let layer = map.layers.iter_mut().find(|layer| layer.name == "stone").unwrap();
        CellRect::between(from.into(), to.into()).cells().for_each(|at| layer.cells.set(at, cell));
    }

    fn has_tile(&self, column: i32, row: i32) -> bool {
        let layers = &self.work.document.tilemaps[&asset("art/stone.tilemap.ron")].layers;
        layers.iter().any(|layer| layer.solid && !layer.cells.get((column, row).into()).is_empty())
    }

    fn has_file(&self, path: &str) -> bool {
        self.work.project.file(&asset(path)).is_file()
    }

    fn is_told(&self, number: usize) -> Vec<String> {
        let report = Tutorial::built_in().unwrap().check(chapter(number), &self.work).unwrap();
        report.findings.into_iter().map(|finding| finding.text).collect()
    }
}

fn asset(path: &str) -> AssetPath {
    AssetPath::new(path).unwrap()
}

#[test]
fn chapter_1_begins_with_an_empty_root_and_the_art() {
    let reader = Reader::starting(1);
    assert_eq!(reader.work.document.scene.node_count(), 1);
    assert!(reader.has_file("art/knight.png") && reader.has_file("art/stone.tilemap.ron"));
    let files = reader.work.project.entries().into_iter().filter(|(_, is_folder)| !is_folder);
    let others = files.filter(|(path, _)| path.as_str().starts_with("sc"));
    assert_eq!(others.map(|(path, _)| path).collect::<Vec<_>>(), [asset("scenes/tower.ron")]);
}

#[test]
fn chapters_11_and_12_begin_without_their_rooms() {
    let eleven = Reader::starting(11);
    let scene = &eleven.work.document.scene;
    assert!(
        scene.find("loft").is_err()
            && scene.find("crate_1").is_ok()
            && scene.find("crate_5").is_ok()
    );
    assert!(!eleven.has_file("scripts/magnet.rgs") && !eleven.has_file("scripts/magnet_lever.rgs"));
    assert!((1..=38).all(|column| !eleven.has_tile(column, 14) && !eleven.has_tile(column, 15)));
    assert!(eleven.has_tile(0, 14) && eleven.has_file("scenes/takes/ice.ron"));

    let twelve = Reader::starting(12);
    assert!(twelve.has_file("scripts/magnet.rgs") && !twelve.has_file("scenes/takes/plunge.ron"));
    assert!((0..40).all(|column| twelve.has_tile(column, 113) && !twelve.has_tile(column, 114)));
    let told = twelve.is_told(12);
    for line in [
        "`stone`: columns 6–9 of rows 112–113 are solid; the chapter makes them open",
        "`backdrop_cellar` is missing; the chapter adds it under `backdrop`",
        "`knight`: Swim Stroke is 0; the chapter sets 680",
        "`confiner`: Bounds is 640, 1824; the chapter sets 640, 2048",
        "`cellar` is missing; the chapter adds it under `tower`",
    ] {
        assert!(told.iter().any(|it| it == line), "{told:#?} lacks {line}");
    }
}

#[test]
fn starting_points_have_trimmings_and_a_readers_own_work_has_none() {
    let folder = tempfile::tempdir().unwrap();
    let project = Tutorial::built_in().unwrap().finished_project(folder.path(), chapter(11));
    let built = Work::load(project.unwrap(), &asset("scenes/tower.ron")).unwrap();
    let has = |work: &Work| {
        ["loft", "decor", "hint_crane"].map(|name| work.document.scene.find(name).is_ok())
    };
    assert_eq!([has(&built), has(&Reader::starting(12).work)], [[true, false, false], [true; 3]]);
}

#[test]
fn a_wrong_field_is_named_with_both_values_and_leads_to_itself() {
    let mut reader = Reader::starting(12);
    reader.set(&[("belt.effector.grip", "10")]);
    let report = Tutorial::built_in().unwrap().check(chapter(11), &reader.work).unwrap();
    let belt = reader.work.document.scene.find("belt").unwrap();
    assert_eq!(report.findings[0].text, "`belt`: Grip is 10; the chapter sets 20");
    let grip = Owner::from(ComponentKind::Effector).at("grip");
    assert_eq!(report.findings[0].spot, Some(Spot::Field(belt, grip)));

    for (number, field, value, line) in [
        (
            6,
            "ice.collider.material",
            "none",
            "`ice`: Material is unticked; the chapter ticks it, and sets Friction to 0.1",
        ),
        (6, "tar.collider.size", "60,8", "`tar`: Collider Size is 60, 8; the chapter sets 64, 8"),
        (
            6,
            "drum.collider.one_way",
            "true",
            "`drum`: One Way is ticked; the chapter leaves it unticked",
        ),
        (6, "ice_hall.position", "0,16", "`ice_hall`: Position is 0, 16; the chapter sets 0, 0"),
        (
            6,
            "drum.name",
            "drumm",
            "`drum` is missing; the chapter adds it under `ice_hall`. Is it the one called `drumm`?",
        ),
        (
            11,
            "gantry_belt.sprite.flip.x",
            "false",
            "`gantry_belt`: Flip X is unticked; the chapter ticks it",
        ),
        (
            11,
            "magnet.area.mask",
            "World",
            "`magnet`: Mask is World; the chapter sets Knight, Crate",
        ),
        (
            11,
            "crane_lever.signal.connections.0.signal",
            "On",
            "`crane_lever`: Connections lacks (Signal `on`, To `magnet`), which the chapter adds",
        ),
        (
            2,
            "knight.animation.clips.1.frames",
            "7",
            "`knight`: Clips has (Name `run`, First 8, Frames 7, Speed 14); the chapter sets (Name `run`, First 8, Frames 8, Speed 14)",
        ),
        (
            6,
            "knight.character_body.speed",
            "200",
            "`knight`: Speed is 200; chapter 1 leaves it 160",
        ),
    ] {
        let told = Reader::starting(12).set(&[(field, value)]).is_told(number);
        let in_scene: Vec<_> = told.iter().filter(|it| !it.starts_with("The take")).collect();
        assert_eq!(in_scene, [line]);
    }
}

#[test]
fn harmless_changes_pass() {
    let mut reader = Reader::starting(12);
    reader.set(&[
        ("belt.sprite.tint", "#ff0000"),
        ("belt.effector.strength", "5"),
        ("crane_arm.sprite.flip.y", "true"),
        ("rack_magnet_1.effector.radius", "7"),
        ("gantry.collider.material.friction", "1"),
        ("gantry.locked", "true"),
    ]);
    reader.node("crane_lever").get_mut::<Signal>().unwrap().connections.reverse();
    reader.node("rack_magnet_2").get_mut::<Area>().unwrap().shape.outline.rotate_left(1);
    reader.node("crate_8").origin = Origin::Own;
    reader.paint((1, 14), (25, 15), Cell::new(0, 46).unwrap());

    let scene = &mut reader.work.document.scene;
    let [loft, belt] = ["loft", "belt"].map(|name| scene.find(name).unwrap());
    scene.add(loft, belfry_scene::Node::new("my_own")).unwrap();
    // The same node under another id, in another place in the tree.
    let copy = scene.node(belt).unwrap().clone();
    scene.remove(belt).unwrap();
    scene.insert(belfry_scene::NodeId::random(), Place::Before(loft), copy).unwrap();
    reader.work.scripts = reader.work.scripts.with_source(
        &asset("scripts/magnet.rgs"),
        r#"component Magnet { fn on_signal() { set_flag("EffectorComponent", "enabled", !heard("off")); } }"#,
    );
    assert_eq!(reader.is_told(11), [""; 0]);
}

#[test]
fn tiles_count_by_what_is_solid() {
    let mut reader = Reader::starting(12);
    reader.paint((32, 14), (38, 15), Cell::EMPTY);
    reader.paint((28, 15), (28, 15), Cell::new(0, 46).unwrap());
    assert_eq!(
        reader.is_told(11),
        [
            "`stone`: columns 32–38 of rows 14–15 are open; the chapter makes them solid",
            "`stone`: column 28 of row 15 is solid; the chapter makes it open",
        ]
    );
}

#[test]
fn a_script_is_judged_by_the_built_in_takes() {
    let (mut reader, file) = (Reader::starting(12), asset("scripts/magnet.rgs"));
    std::fs::remove_dir_all(reader.work.project.root().join("scenes/takes")).unwrap();
    reader.work.scripts = reader.work.scripts.with_source(&file, "component Magnet {}");
    let told = reader.is_told(11);
    assert!(told[0].starts_with("The take `crane` fails: on step 233, expected"), "{told:?}");

    reader.work.scripts = reader.work.scripts.without(&file);
    let told = reader.is_told(11);
    assert_eq!(
        told[0],
        "No script has the component `Magnet`; the chapter writes it in `scripts/magnet.rgs`"
    );
    reader.work.scripts =
        reader.work.scripts.with_source(&file, "component Magnet {\n fn on_signal( }");
    assert!(reader.is_told(11)[0].starts_with("scripts/magnet.rgs:2:"));
}

#[test]
fn a_page_keeps_its_structure_and_hides_its_markers() {
    let text = "# T\n\n3. Set **A** to 2<!-- = x -->.\n\n   ![alt](p.png)<!-- strip -->\n4. b\n\n<!-- nodes -->\n\n| h | i |\n|---|---|\n| `c` | |\n\n```rust\nx\n```\n";
    let blocks = page::parse(text);
    let [
        Block::Heading(1, _),
        Block::List { first: Some(3), items },
        Block::Table(rows),
        Block::Code(code),
    ] = &blocks[..]
    else {
        unreachable!("{blocks:#?}")
    };
    assert!(matches!(&items[0][..], [Block::Paragraph(text), Block::Picture { path, .. }]
        if page::plain(text) == "Set A to 2." && path == "p.png"));
    assert_eq!((items.len(), rows.len(), rows[1].len(), code.as_str()), (2, 2, 2, "x\n"));
}
