//! Saves and moves, with a failure at each of their steps.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
};

use belfry_edit::{EditError, OpenScene, assets};
use belfry_editor::App;
use belfry_scene::{Disk, DiskChange, RealDisk};
use egui::Key;

use super::*;

/// Fails the calls whose numbers `fails` picks. A write that fails leaves half of its bytes.
#[derive(Debug)]
struct Faulty {
    calls: AtomicUsize,
    fails: fn(call: usize, at: usize) -> bool,
    at: AtomicUsize,
}

const ONCE: fn(usize, usize) -> bool = |call, at| call == at;
/// To the disk, a killed program is one whose calls all stop.
const KILLED: fn(usize, usize) -> bool = |call, at| call >= at;

impl Faulty {
    fn new(fails: fn(usize, usize) -> bool, at: usize) -> Arc<Self> {
        Arc::new(Self { calls: 0.into(), fails, at: at.into() })
    }

    fn has_failed(&self) -> bool {
        self.calls.load(SeqCst) > self.at.load(SeqCst)
    }
}

impl Disk for Faulty {
    fn apply(&self, change: DiskChange<'_>) -> io::Result<()> {
        if !(self.fails)(self.calls.fetch_add(1, SeqCst), self.at.load(SeqCst)) {
            return RealDisk.apply(change);
        }
        if let DiskChange::Write { file, bytes, .. } = change {
            fs::write(file, &bytes[..bytes.len() / 2])?;
        }
        Err(io::ErrorKind::StorageFull.into())
    }
}

/// A scene, its map, the settings, and a new map in a new folder.
fn edited(project: &Project) -> OpenScene {
    let mut open = OpenScene::open(project, &asset(ROOM)).unwrap();
    let edit = open.history.change("Edit", |now| {
        let document = &mut now.document;
        let root = document.scene.root();
        document.scene.node_mut(root).unwrap().name = "renamed".into();
        paint(document, 0, 9, 9);
        Arc::make_mut(&mut document.settings).name = "Renamed".into();
        document.tilemaps.insert(asset("new/deep/a.tilemap.ron"), Arc::default());
        Ok::<_, EditError>(())
    });
    edit.map(|()| open).unwrap()
}

/// `act` says whether it succeeded. Returns how many steps it has.
fn fail_every_step(act: impl Fn(&Project) -> bool) -> usize {
    let (_folder, project) = small_project();
    let old = contents(project.root());
    assert!(act(&project));
    let new = contents(project.root());
    assert_ne!(old, new);

    let faults = [ONCE, KILLED, |call, at| call == at || call > at + 1];
    for at in 0.. {
        for (kind, fails) in faults.into_iter().enumerate() {
            let ((_folder, project), disk) = (small_project(), Faulty::new(fails, at));
            let succeeded = act(&project.clone().on_disk(disk.clone()));
            if !disk.has_failed() {
                return at;
            }
            // Only a disk that goes on failing leaves anything for the next start.
            let project = if kind == 0 { project } else { Project::find(project.root()).unwrap() };
            let wanted = if succeeded { &new } else { &old };
            assert!(contents(project.root()) == *wanted, "fault {kind} at step {at}");
            assert!(succeeded || act(&project));
            assert!(contents(project.root()) == new, "the retry after fault {kind} at step {at}");
        }
    }
    unreachable!()
}

#[test]
fn a_failure_at_any_step_of_a_save_leaves_the_old_project_or_the_new() {
    assert!(fail_every_step(|project| edited(project).save().is_ok()) > 20);
}

#[test]
fn a_failure_at_any_step_of_a_move_leaves_the_old_project_or_the_new() {
    for (from, to) in [("art", "new/art"), (MAP, "art/hall.tilemap.ron")] {
        let steps = fail_every_step(|project| {
            assets::move_entry(project, &asset(from), &asset(to)).is_ok()
        });
        assert!(steps > 8);
    }
}

/// A project whose save was killed after it renamed the map into place, and before the scene.
fn half_saved() -> (tempfile::TempDir, Project) {
    let (_folder, untouched) = small_project();
    let attempts = (0..).map(|at| {
        let (folder, project) = small_project();
        edited(&project.clone().on_disk(Faulty::new(KILLED, at))).save().unwrap_err();
        (folder, project)
    });
    let is_new = |project: &Project| project.read(&asset(MAP)) != untouched.read(&asset(MAP));
    attempts.into_iter().find(|(_, project)| is_new(project)).unwrap()
}

#[test]
fn any_command_takes_back_a_killed_save_and_keeps_what_it_was_saving() {
    let ((_folder, project), (_other, untouched)) = (half_saved(), small_project());
    let (code, said) = belfry(&project, &["check"]);
    assert!(code == 0 && said.contains("The last save was cut short"), "{said}");
    assert!(contents(project.root()) == contents(untouched.root()));
    for path in [ROOM, MAP].map(asset) {
        let kept = fs::read_to_string(&project.backups(&path)[0].file).ok();
        assert_eq!(kept, edited(&untouched).document().file_text(&path));
    }
}

#[test]
fn a_file_changed_after_a_killed_save_is_left_as_it_is() {
    let (_folder, project) = half_saved();
    fs::write(project.file(&asset(MAP)), "(version: 1)").unwrap();
    let project = Project::find(project.root()).unwrap();
    assert_eq!(project.read_text(&asset(MAP)).unwrap(), "(version: 1)");
}

#[test]
fn a_journal_from_another_copy_does_nothing() {
    let (folder, project) = half_saved();
    let (before, elsewhere) = (contents(project.root()), folder.path().join("downloaded"));
    fs::rename(project.root(), &elsewhere).unwrap();
    assert_eq!(Project::find(&elsewhere).unwrap().notice(), None);
    assert!(contents(&elsewhere) == before);
}

#[test]
fn five_backups_are_kept_and_any_can_be_put_back() {
    let ((_folder, project), notes) = (small_project(), asset("scripts/notes.rgs"));
    for version in 1..=8 {
        project.write(&[(notes.clone(), format!("// {version}"))]).unwrap();
    }
    let (code, said) = belfry(&project, &["backups", "scripts/notes.rgs"]);
    assert_eq!((code, said.lines().count()), (0, 5), "{said}");
    for (number, text) in [("5", "// 3"), ("1", "// 8")] {
        assert_eq!(belfry(&project, &["backups", "scripts/notes.rgs", "--restore", number]).0, 0);
        assert_eq!(project.read_text(&notes).unwrap(), text);
    }
    assert_eq!(fs::read_to_string(project.root().join(".belfry/.gitignore")).unwrap(), "*\n");
}

#[test]
fn with_a_full_disk_the_editor_says_so_keeps_the_edit_and_can_try_again() {
    let (scratch, disk) = (Scratch::tower(), Faulty::new(KILLED, 0));
    let (before, mut app) = (scratch.read(TOWER), App::new(None));
    app.open(scratch.project.clone().on_disk(disk.clone()), &asset(TOWER)).unwrap();
    let mut editor = Driver::start(app, Default::default());
    editor.select("knight");
    editor.fill("Node Position x", "101");
    editor.ctrl(Key::S);
    editor.frames(2);
    assert!(editor.says("scenes/tower.ron: not saved: no storage space"));
    assert_eq!(scratch.read(TOWER), before);

    disk.at.store(usize::MAX, SeqCst);
    editor.click("Try again");
    assert!(scratch.read(TOWER).contains("position: (101.0,"));
}

#[test]
fn a_clean_editor_follows_a_second_one_and_an_edited_one_asks() {
    let scratch = Scratch::tower();
    let (mut first, mut second) = (Driver::open(&scratch, TOWER), Driver::open(&scratch, TOWER));
    first.select("knight");
    first.fill("Node Position x", "101");
    first.ctrl(Key::S);
    second.wait_until("the reload", |editor| editor.node("knight").position.x == 101.0);

    second.select("knight");
    second.fill("Node Position x", "202");
    first.fill("Node Position x", "303");
    first.ctrl(Key::S);
    second.ctrl(Key::S);
    second.wait_until("the question", |editor| editor.has("Reload"));
    assert!(scratch.read(TOWER).contains("position: (303.0,"));
}
