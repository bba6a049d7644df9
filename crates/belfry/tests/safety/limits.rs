//! Input past a limit, and numbers that are no sizes.

use belfry_scene::{
    Node,
    components::{Collider, TilemapComponent},
};

use super::*;

fn scene(nodes: impl Iterator<Item = String>) -> String {
    let nodes: String =
        (1..).zip(nodes).map(|(id, node)| format!("\"{id:x}\": ({node}),\n")).collect();
    format!("(version: 1, nodes: {{\n\"0\": (),\n{nodes}}})")
}

#[test]
fn files_past_a_limit_are_refused_by_its_name() {
    let one = |node: String| scene([node].into_iter());
    let components: String = (0..257).map(|number| format!("\"C{number}\": (),")).collect();
    let instance = r#"parent: "0", prefab: "scenes/heavy.ron""#;
    let cases = [
        (ROOM, one(format!("x: {}", "[".repeat(100_000))), "nested past the limit of 48"),
        (ROOM, one(format!("x: [{}]", "0,".repeat(8_000_001))), "limit of 8000000 values"),
        (ROOM, one(format!("components: {{{components}}}")), "limit of 256 components"),
        (
            ROOM,
            scene((0..1000).map(|up| format!("parent: \"{up:x}\""))),
            "limit of 1000 nodes inside",
        ),
        (ROOM, scene((0..2000).map(|_| instance.into())), "limit of 1024 MiB of memory"),
        (MAP, format!("(version: 1, layers: [{}])", "(),".repeat(20_000)), "limit of 16384 layers"),
        (
            MAP,
            r#"(version: 1, layers: [(rows: [(0, 0, "1*9000000")])])"#.into(),
            "limit of 65536 blocks",
        ),
        (ROOM, "(\rversion: 1, // one\r)".into(), "its lines end in CR alone"),
        (ROOM, "(version: 2, nodes: 7)".into(), "a newer Belfry saved this file"),
    ];
    for (path, text, limit) in cases {
        let (_folder, project) = small_project();
        let heavy = one(format!("parent: \"0\", name: \"{}\"", "n".repeat(1 << 20)));
        fs::write(project.file(&asset("scenes/heavy.ron")), heavy).unwrap();
        fs::write(project.file(&asset(path)), &text).unwrap();
        let (code, said) = belfry(&project, &["format", "--check"]);
        assert!(code == 1 && said.contains(limit), "{limit}: {said}");
    }
}

#[test]
fn an_edit_that_no_file_could_hold_is_refused() {
    let before = small_project().1.load(&asset(ROOM)).unwrap().document;
    let refusal = |edit: &dyn Fn(&mut Document)| {
        let mut after = before.clone();
        edit(&mut after);
        after.check_edit(&before).unwrap_err().to_string()
    };
    let add =
        |document: &mut Document, node| document.scene.add(document.scene.root(), node).unwrap();
    let far = Node::new("far").at(glam::DVec2::splat(f64::INFINITY));
    assert!(refusal(&|after| _ = add(after, far.clone())).starts_with("far: `position` takes"));
    let inside_out =
        Node::new("a").with(Collider { size: glam::DVec2::NEG_ONE, ..Default::default() });
    assert!(refusal(&|after| _ = add(after, inside_out.clone())).contains("`size` takes"));
    let chain = |after: &mut Document| {
        (0..1000).fold(after.scene.root(), |up, _| after.scene.add(up, Node::default()).unwrap());
    };
    assert!(refusal(&chain).contains("limit of 1000 nodes inside"));
    let scatter =
        |after: &mut Document| (0..65_537).for_each(|block| paint(after, 0, 32 * block, 0));
    assert!(refusal(&scatter).contains("limit of 65536 blocks"));
    let repeat = |after: &mut Document| {
        (0..200).for_each(|block| paint(after, 0, 32 * block, 0));
        let shown = after.scene.all::<TilemapComponent>().next().unwrap().1.clone();
        (0..1000).for_each(|_| _ = add(after, Node::default().with(shown.clone())));
    };
    assert!(refusal(&repeat).contains("limit of 196608 blocks"));
}

#[test]
fn no_way_in_takes_a_size_that_is_not_one() {
    let (_folder, project) = small_project();
    for bad in ["NaN", "inf", "-inf", "1e999", "-4.0"] {
        let set = format!("knight.character_body.size={bad},8");
        let (code, said) = belfry(&project, &["sim", ROOM, "--steps", "1", "--set", &set]);
        assert!(code != 0 && said.contains("size"), "--set {bad}: {said}");

        let (field, value) = set.split_once('=').unwrap();
        let take =
            format!("(version: 1, scene: {ROOM:?}, steps: 1, set: {{{field:?}: {value:?}}})");
        let node =
            format!(r#"parent: "0", components: {{"ColliderComponent": (size: ({bad}, 8.0))}}"#);
        let text = scene([node].into_iter());
        for (path, text) in [("scenes/takes/bad.ron", &take), ("scenes/bad.ron", &text)] {
            fs::write(project.file(&asset(path)), text).unwrap();
            let (code, said) = belfry(&project, &["check"]);
            assert!(code == 1 && said.contains(&format!("error: {path}:")), "{bad}: {said}");
            fs::remove_file(project.file(&asset(path))).unwrap();
        }

        let mut document = project.load(&asset(ROOM)).unwrap().document;
        let root = document.scene.root();
        let pasted = belfry_edit::clipboard::paste(&mut document, &project, &text, root);
        assert!(pasted.unwrap_err().to_string().contains("`size` takes"), "{bad}");

        let map = format!(
            r#"<map orientation="orthogonal" width="1" height="1" tilewidth="{bad}" tileheight="8"/>"#
        );
        fs::write(project.root().join("bad.tmx"), map).unwrap();
        let (code, said) = belfry(&project, &["import", "bad.tmx"]);
        assert!(code == 1 && said.contains("bad.tmx"), "import {bad}: {said}");
    }
    for bad in ["0.0 / 0.0", "1.0 / 0.0", "-4.0"] {
        let script = format!(
            r#"component Lamp {{ fn loop() {{ set("SpriteComponent", "size.x", {bad}); }} }}"#
        );
        fs::write(project.file(&asset("scripts/lamp.rgs")), script).unwrap();
        let (code, said) = belfry(&project, &["sim", ROOM, "--steps", "1"]);
        assert!(
            code == 1 && said.contains("lamp.rgs:1:") && said.contains("size"),
            "{bad}: {said}"
        );
    }
}
