//! Branches of a project, merged by real git.

use belfry_edit::nodes;
use belfry_scene::Node;

use super::*;

struct Repository {
    project: Project,
    _folder: tempfile::TempDir,
}

impl Repository {
    fn new() -> Self {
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
    assert!(!repository.merges(ROOM, [&|map| paint(map, 0, 20, 1), &|map| paint(map, 0, 21, 1)]));
    let (code, said) = belfry(&repository.project, &["check"]);
    assert!(
        code == 1 && said.contains("room.tilemap.ron:") && said.contains("conflict mark"),
        "{said}"
    );
}

#[test]
fn rings_and_orphans_left_by_a_merge_load_and_are_reported() {
    let repository = Repository::new();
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
