//! Branches of a project, merged by real git.

use belfry_edit::nodes;
use belfry_merge::{
    Choices, MarkedFile, Side,
    git::{self, DriverStatus},
};
use belfry_scene::Node;

use super::*;

struct Repository {
    project: Project,
    _folder: tempfile::TempDir,
}

impl Repository {
    /// With `belfry merge` as its driver.
    fn new() -> Self {
        let repository = Self::plain();
        assert_eq!(git::driver_status(&repository.project), DriverStatus::Unregistered);
        assert_eq!(belfry(&repository.project, &["merge", "--register"]).0, 0);
        assert_eq!(git::driver_status(&repository.project), DriverStatus::Registered);
        repository
    }

    fn plain() -> Self {
        let (_folder, project) = small_project();
        let repository = Self { project, _folder };
        assert!(
            repository.git("init -q -b base")
                && repository.git("add -A")
                && repository.git("commit -q -m base")
        );
        repository
    }

    fn git(&self, arguments: &str) -> bool {
        let mut git = Command::new("git");
        git.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.invalid"]);
        git.args(arguments.split(' '))
            .current_dir(self.project.root())
            .output()
            .unwrap()
            .status
            .success()
    }

    fn load(&self, scene: &str) -> Document {
        self.project.load(&asset(scene)).unwrap().whole().unwrap()
    }

    /// Makes each edit on a branch of its own, and says whether they merge cleanly.
    fn merges(&self, scene: &str, edits: [&dyn Fn(&mut Document); 2]) -> bool {
        for (branch, edit) in ["one", "two"].into_iter().zip(edits) {
            assert!(self.git(&format!("checkout -q -f -B {branch} base")));
            let (before, mut after) = (self.load(scene), self.load(scene));
            edit(&mut after);
            self.project.save(&after, Some(&before)).unwrap();
            assert!(self.git(&format!("commit -q -a -m {branch}")));
        }
        self.git("merge -q --no-edit one")
    }
}

#[test]
fn branches_that_add_many_nodes_to_a_tiny_scene_merge() {
    const LAMP: &str = "scenes/prefabs/lamp.ron";
    let repository = Repository::new();
    let before = repository.load(LAMP).scene.node_count();
    let add = |document: &mut Document| {
        let scene = &mut document.scene;
        let added: Vec<_> =
            (0..10).map(|_| scene.add(scene.root(), Node::new("new")).unwrap()).collect();
        nodes::duplicate(scene, &added).unwrap();
        nodes::group(scene, &added, "group").unwrap();
    };
    for seed in 0..12 {
        fastrand::seed(seed);
        assert!(repository.merges(LAMP, [&add, &add]), "seed {seed}");
        assert_eq!(repository.load(LAMP).scene.node_count(), before + 42);
    }
}

#[test]
fn branches_that_paint_different_rows_merge() {
    let repository = Repository::new();
    // The map has rows -1 to 3 of its first layer, and nothing in its last.
    let pairs = [
        (0, 1),
        (3, 4),
        (-2, -1),
        (31, 32),
        (40, 41),
        (63, 64),
        (64, 65),
        (126, 127),
        (-128, -127),
        (-70, 100),
        (2, 5000),
        (-9000, 9000),
    ];
    for layer in [0, 2] {
        for (one, two) in pairs {
            let edits: [&dyn Fn(&mut Document); 2] =
                [&|map| paint(map, layer, 20, one), &|map| paint(map, layer, -20, two)];
            assert!(repository.merges(ROOM, edits), "rows {one} and {two} of layer {layer}");
            let mut merged = repository.load(ROOM);
            let cells = &first_map(&mut merged).layers[layer].cells;
            assert!([(20, one), (-20, two)].iter().all(|at| !cells.get((*at).into()).is_empty()));
        }
    }
}

#[test]
fn a_true_conflict_is_named() {
    let repository = Repository::new();
    assert!(repository.merges(ROOM, [&|map| paint(map, 0, 20, 1), &|map| paint(map, 0, 21, 1)]));
    let paint_otherwise = |map: &mut Document| {
        first_map(map).layers[0].cells.set(IVec2::new(20, 1), Cell::new(0, 1).unwrap())
    };
    assert!(!repository.merges(ROOM, [&|map| paint(map, 0, 20, 1), &paint_otherwise]));
    let (code, said) = belfry(&repository.project, &["check"]);
    assert!(
        code == 1 && said.contains("room.tilemap.ron:") && said.contains("conflict mark"),
        "{said}"
    );
}

#[test]
fn rings_and_orphans_left_by_a_merge_load_and_are_reported() {
    let repository = Repository::plain();
    // The lamp lies among the padding, which both branches would drop.
    assert!(
        belfry(&repository.project, &["format"]).0 == 0 && repository.git("commit -q -a -m tidy")
    );
    let hang = |document: &mut Document, child, parent| {
        let [child, parent] = [child, parent].map(|name| document.scene.find(name).unwrap());
        document.scene.move_to(child, belfry_scene::Place::Inside(parent)).unwrap();
    };
    let remove = |document: &mut Document| {
        document.scene.remove(document.scene.find("lamp").unwrap()).unwrap()
    };
    for other in [&remove as &dyn Fn(&mut Document), &|room| hang(room, "lamp", "knight")] {
        assert!(repository.merges(ROOM, [&|room| hang(room, "knight", "lamp"), other]));
        let (code, said) = belfry(&repository.project, &["check"]);
        assert!(code == 0 && said.contains("as a merge can leave it"), "{said}");
    }
}

#[test]
fn marks_left_by_plain_git_merge_with_no_question_in_every_style() {
    let edit = |document: &mut Document, assignment: &str| {
        let (field, value) = assignment.split_once('=').unwrap();
        document.set_typed(field, value, &Default::default()).unwrap();
    };
    for (style, crlf) in [("merge", false), ("merge", true), ("diff3", true), ("zdiff3", false)] {
        let repository = Repository::plain();
        let (project, room) = (&repository.project, asset(ROOM));
        assert!(repository.git(&format!("config merge.conflictStyle {style}")));
        assert!(repository.git(&format!("config core.autocrlf {crlf}")));
        let edits: [&dyn Fn(&mut Document); 2] =
            [&|room| edit(room, "knight.name=hero"), &|room| edit(room, "knight.position=7,8")];
        assert!(!repository.merges(ROOM, edits));
        let left = project.read_text(&room).unwrap();
        assert_eq!(left.contains("\r\n"), crlf);
        assert_eq!(
            belfry_merge::marked_files(project, [asset(MAP), room.clone()]),
            std::slice::from_ref(&room)
        );

        // What someone has typed into the file since is kept.
        for top in ["", "// By hand.\n"] {
            fs::write(project.file(&room), format!("{top}{left}")).unwrap();
            let merge = MarkedFile::load(project, &room).unwrap().merge;
            let outcome = merge.resolve(&Choices::all(Side::Ours)).unwrap();
            assert_eq!(outcome.conflicts, [], "{style}");
            assert!(outcome.text.starts_with(&format!("{top}(")));
            assert!(outcome.text.contains("name: \"hero\",\n            position: (7.0, 8.0),"));
        }
    }
}

#[test]
fn the_command_merges_into_ours_and_leaves_it_alone_if_it_cannot() {
    let (_folder, project) = small_project();
    let file = |name: &str| project.root().join(name);
    let run = |texts: [&str; 3]| {
        ["O", "A", "B"]
            .into_iter()
            .zip(texts)
            .for_each(|(it, text)| fs::write(file(it), text).unwrap());
        let (code, said) = belfry(&project, &["merge", "O", "A", "B"]);
        (code, said, fs::read_to_string(file("A")).unwrap())
    };
    let (ours, theirs) = ("(version: 1, name: \"a\")", "(version: 1, layers: [\"b\"])");
    let both = "(\n    version: 1,\n    name: \"a\",\n    layers: [\n        \"b\",\n    ],\n)\n";
    assert_eq!(run(["", ours, theirs]), (0, String::new(), both.into()));
    let (code, said, left) = run(["", ours, "(version: 1, name: \"b\")"]);
    assert!(code == 1 && said.contains("conflict: A: Name: ours: \"a\"; theirs: \"b\""), "{said}");
    assert!(left.contains("    name: \"a\",\n=======\n    name: \"b\",\n>>>>>>>"), "{left}");
    let (code, said, left) = run(["", ours, "(version: 1,\nname: 3)"]);
    assert!(code == 1 && said.contains("B:2:7: `name` takes text") && left == ours, "{said}");
}

#[test]
fn a_new_project_has_the_attributes_and_keeps_any_that_its_folder_had() {
    let Repository { project, _folder } = &Repository::plain();
    let attributes = |folder: &str| project.root().join(folder).join(".gitattributes");
    fs::create_dir(project.root().join("own")).unwrap();
    fs::write(attributes("own"), "* text=auto").unwrap();
    for call in ["new fresh", "new own", "merge --register own", "merge --register own"] {
        assert_eq!(belfry(project, &Vec::from_iter(call.split(' '))).0, 0, "{call}");
    }
    let [fresh, own] = ["fresh", "own"].map(|it| fs::read_to_string(attributes(it)).unwrap());
    assert_eq!(fresh, Project::GIT_ATTRIBUTES);
    assert_eq!(own, format!("* text=auto\n{fresh}"));
}
