//! Three of the tower's rooms and their scripts, built again by clicking, dragging and typing alone.

#![allow(clippy::unwrap_used)]

use std::fs;

use belfry_tests::{Driver, Scratch, Screen, TOWER, asset, figures};
use belfry_tutorial::{Tutorial, Work};
use egui::{Key, vec2};

#[test]
fn rooms_built_by_hand_give_every_figure() {
    let scratch = Scratch::tower();
    scratch.change(TOWER, |tower| {
        for room in ["ice_hall", "loft", "cellar"] {
            tower.scene.remove(tower.scene.find(room).unwrap()).unwrap();
        }
    });
    let scripts = ["magnet", "magnet_lever"].map(|name| {
        let path = format!("scripts/{name}.rgs");
        let text = scratch.read(&path);
        fs::remove_file(scratch.file(&path)).unwrap();
        (name, text)
    });

    // Tall enough for the two ends of every drag to be in sight together.
    let screen = Screen { size: vec2(1700.0, 2200.0), ..Screen::default() };
    let mut reader = Reader(Driver::open_on(&scratch, TOWER, screen));
    scripts.iter().for_each(|(name, text)| reader.write_script(name, text));
    reader.ice_hall();
    reader.loft();
    reader.cellar();
    assert!(reader.sees_no_problems());
    reader.0.ctrl(Key::S);

    for (name, text) in scripts {
        assert_eq!(scratch.read(&format!("scripts/{name}.rgs")), text);
    }
    figures::check_all(&scratch.project, &asset(TOWER));
    let (project, document) = (scratch.project.clone(), scratch.load(TOWER));
    let work = Work { scripts: belfry_script::Scripts::load(&project), project, document };
    for chapter in [6, 11, 12] {
        let report = Tutorial::built_in().unwrap().check(chapter.try_into().unwrap(), &work);
        assert_eq!(report.unwrap().findings, []);
    }
}

struct Reader(Driver);

type Pair = (f64, f64);

impl Reader {
    fn ice_hall(&mut self) {
        self.add("tower", "Node", "ice_hall", (0.0, 0.0));
        for (name, x, width, friction) in [("ice", 288.0, 320.0, 0.1), ("tar", 480.0, 64.0, 4.0)] {
            self.add("ice_hall", "Sprite", name, (x, 1344.0));
            self.sprite(name, (0.5, 0.0), 1);
            self.tile((width, 8.0));
            self.collider((width, 8.0), (0.0, 4.0));
            self.0.click("Collider Material");
            self.number("Collider Material Friction", friction);
        }
        self.add("ice_hall", "Sprite", "drum", (608.0, 1344.0));
        self.sprite("drum", (0.5, 1.0), 1);
        self.collider((32.0, 20.0), (0.0, -10.0));
        self.0.click("Collider Material");
        self.number("Collider Material Bounce", 0.9);
        self.copy_into("crate_5", "ice_hall", "crate_4", (288.0, 1344.0));
        self.add("ice_hall", "plank", "scaffold_4", (568.0, 1276.0));
        self.duplicate("scaffold_4", "scaffold_5", (568.0, 1204.0));
        self.duplicate("scaffold_5", "scaffold_6", (568.0, 1124.0));
    }

    fn loft(&mut self) {
        self.add("tower", "Node", "loft", (0.0, 0.0));
        self.copy_into("scaffold_4", "loft", "scaffold_7", (424.0, 396.0));
        self.duplicate("scaffold_7", "gantry", (432.0, 340.0));
        self.tile((96.0, 8.0));
        self.pair("Collider Size", (96.0, 8.0));
        self.duplicate("scaffold_7", "rack_shelf_1", (200.0, 340.0));
        self.tile((48.0, 8.0));
        self.0.click("Collider One Way");
        self.duplicate("rack_shelf_1", "rack_shelf_2", (264.0, 340.0));
        self.copy_into("crate_5", "loft", "crate_8", (420.0, 448.0));
        self.duplicate("crate_8", "crate_9", (200.0, 336.0));
        self.duplicate("crate_9", "crate_10", (264.0, 336.0));
        self.belts();
        self.magnets();
        self.lever();
    }

    fn belts(&mut self) {
        self.effector("loft", "belt", (552.0, 448.0), "Surface");
        self.area((144.0, 2.0), (0.0, 1.0));
        self.number("Effector Surface Speed", 90.0);
        self.number("Effector Grip", 20.0);
        self.component("SpriteComponent");
        self.sprite("belt", (0.5, 0.0), 1);
        self.tile((144.0, 12.0));

        self.duplicate("belt", "gantry_belt", (552.0, 336.0));
        self.number("Effector Surface Speed", -60.0);
        self.number("Effector Grip", 4.0);
        self.0.click("Sprite Flip X");
        self.collider((144.0, 12.0), (0.0, 6.0));
        self.0.click("Collider One Way");

        self.add("loft", "Sprite", "belt_roller", (480.0, 448.0));
        self.sprite("belt-roller", (0.5, 0.0), 2);
        self.duplicate("belt_roller", "gantry_roller", (480.0, 336.0));
    }

    fn magnets(&mut self) {
        self.add("loft", "Sprite", "crane_arm", (555.0, 256.0));
        self.sprite("crane-arm", (0.0, 0.0), 1);
        self.effector("loft", "magnet", (613.0, 294.0), "Point");
        self.area((26.0, 139.0), (0.0, 84.5));
        self.0.click("Effector Enabled");
        self.number("Effector Strength", 8000.0);
        self.number("Effector Radius", 192.0);
        self.component("SpriteComponent");
        self.sprite("magnet", (0.5, 0.5), 2);
        self.collider((32.0, 30.0), (0.0, 0.0));
        self.component("Magnet");

        self.duplicate("magnet", "rack_magnet_1", (200.0, 268.0));
        self.area((32.0, 53.0), (0.0, 41.5));
        self.number("Effector Strength", 2400.0);
        self.choose("Effector Falloff", "Constant");

        self.duplicate("rack_magnet_1", "rack_magnet_2", (264.0, 268.0));
        self.0.click("Reset Area Shape Offset");
        for (index, corner) in
            [(-16.0, 15.0), (16.0, 15.0), (24.0, 68.0), (-24.0, 68.0)].into_iter().enumerate()
        {
            self.0.click("Add to Area Shape Outline");
            self.pair(&format!("Area Shape Outline [{index}]"), corner);
        }
        self.number("Effector Strength", 4800.0);
        self.choose("Effector Falloff", "InverseSquare");
        self.number("Effector Radius", 56.0);
    }

    fn lever(&mut self) {
        self.add("loft", "Sprite", "crane_lever", (452.0, 448.0));
        self.sprite("lever", (0.5, 1.0), 1);
        self.component("MagnetLever");
        self.area((464.0, 192.0), (-60.0, -96.0));
        self.mask(&["Knight"]);
        self.component("SignalComponent");
        let rows = ["on", "off"]
            .into_iter()
            .flat_map(|word| ["magnet", "rack_magnet_1", "rack_magnet_2"].map(|to| (word, to)));
        for (index, (word, to)) in rows.enumerate() {
            self.0.click("Add to Signal Connections");
            self.0.fill(&format!("Signal Connections [{index}] Signal"), word);
            self.0.click(&format!("Signal Connections [{index}] To"));
            self.0.enter(to);
        }
    }

    fn cellar(&mut self) {
        self.add("tower", "Node", "cellar", (0.0, 0.0));
        self.add("cellar", "Sprite", "hatch", (128.0, 1796.0));
        self.sprite("hatch", (1.0, 0.5), 1);
        self.collider((64.0, 8.0), (0.0, 0.0));
        self.0.click("Collider One Way");
        self.add("hatch", "Sprite", "hatch_east", (0.0, 0.0));
        self.sprite("hatch", (0.0, 0.5), 1);
        self.0.click("Sprite Flip X");

        self.effector("cellar", "water", (320.0, 1858.0), "Buoyancy");
        self.area((608.0, 192.0), (0.0, 62.0));
        for (field, value) in [("Waterline", 2.0), ("Density", 1.5), ("Drag", 5.0)] {
            self.number(&format!("Effector {field}"), value);
        }
        self.component("SpriteComponent");
        self.sprite("water-surface", (0.5, 0.0), 6);
        self.tile((608.0, 8.0));
        self.add("water", "Sprite", "water_depth", (0.0, 8.0));
        self.sprite("water", (0.5, 0.0), 6);
        self.tile((608.0, 150.0));
        self.copy_into("crate_5", "cellar", "crate_11", (392.0, 1872.0));
    }

    fn write_script(&mut self, name: &str, text: &str) {
        self.0.click("Create");
        self.0.click("New script");
        self.0.enter(name);
        self.0.frames(2);
        self.0.ctrl(Key::A);
        self.0.paste(text);
        self.0.ctrl(Key::S);
        self.0.click("Viewport");
    }

    fn sees_no_problems(&mut self) -> bool {
        self.0.click("Problems");
        self.0.says("No problems.")
    }

    fn add(&mut self, parent: &str, kind: &str, name: &str, at: Pair) {
        self.0.select(parent);
        self.0.click("+ Add node");
        self.0.enter(kind);
        self.0.enter(name);
        self.pair("Node Position", at);
    }

    fn duplicate(&mut self, original: &str, name: &str, at: Pair) {
        self.0.select(original);
        self.0.ctrl(Key::D);
        self.0.press(Key::F2);
        self.0.enter(name);
        self.pair("Node Position", at);
    }

    fn copy_into(&mut self, original: &str, parent: &str, name: &str, at: Pair) {
        self.duplicate(original, name, at);
        self.0.drag_onto(name, parent);
        assert_eq!(self.0.document().scene.find(&format!("{parent}/{name}")).map(drop), Ok(()));
    }

    fn effector(&mut self, parent: &str, name: &str, at: Pair, kind: &str) {
        self.add(parent, "Effector", name, at);
        self.choose("Effector Kind", kind);
        self.mask(&["Knight", "Crate"]);
    }

    fn component(&mut self, name: &str) {
        self.0.click("Add component");
        self.0.enter(name);
    }

    fn sprite(&mut self, picture: &str, anchor: Pair, sort_layer: i32) {
        self.0.fill("Search assets", picture);
        self.0.drag_onto(&format!("art/{picture}.png"), "Sprite Texture");
        assert_eq!(self.0.reads("Sprite Texture"), format!("art/{picture}.png"));
        self.pair("Sprite Anchor", anchor);
        self.number("Sprite Sort Layer", sort_layer.into());
    }

    fn tile(&mut self, size: Pair) {
        self.pair("Sprite Size", size);
        if !self.0.has("Sprite Draw Mode") {
            self.0.click("Sprite Draw mode fold");
        }
        self.choose("Sprite Draw Mode", "Tiled");
    }

    fn collider(&mut self, size: Pair, offset: Pair) {
        self.component("ColliderComponent");
        self.pair("Collider Size", size);
        self.pair("Collider Offset", offset);
    }

    fn area(&mut self, size: Pair, offset: Pair) {
        self.pair("Area Shape Size", size);
        self.pair("Area Shape Offset", offset);
    }

    fn mask(&mut self, layers: &[&str]) {
        self.0.click("Area Mask");
        ["World"].iter().chain(layers).for_each(|layer| self.0.click(layer));
        self.0.press(Key::Escape);
        assert_eq!(self.0.reads("Area Mask"), layers.join(", "));
    }

    fn choose(&mut self, field: &str, choice: &str) {
        self.0.click(field);
        self.0.click(choice);
    }

    fn number(&mut self, field: &str, value: f64) {
        self.0.fill(field, &value.to_string());
    }

    fn pair(&mut self, field: &str, (x, y): Pair) {
        self.number(&format!("{field} x"), x);
        self.number(&format!("{field} y"), y);
    }
}
