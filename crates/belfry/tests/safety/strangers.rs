//! Projects that come from someone else.

use std::os::unix::fs::symlink;

use belfry_edit::assets;
use egui::Key;

use super::*;

fn replace_with(place: &Path, make: impl FnOnce(&Path)) {
    fs::remove_dir_all(place).or_else(|_| fs::remove_file(place)).ok();
    fs::create_dir_all(place.parent().unwrap()).unwrap();
    make(place);
}

fn fifo(place: &Path) {
    assert!(Command::new("mkfifo").arg(place).status().unwrap().success());
}

#[test]
fn no_link_or_pipe_among_its_files_is_read() {
    let places = [
        "project.ron",
        "assets",
        "assets/art",
        "scripts",
        "scripts/lamp.rgs",
        ROOM,
        "scenes/takes/walk.ron",
        "assets/art/tiles.png",
        "assets/art/room.tilemap.ron",
    ];
    for place in places {
        let ((_folder, project), (_other, outside)) = (small_project(), small_project());
        let file = project.root().join(place);
        replace_with(&file, |file| symlink(outside.root().join(place), file).unwrap());
        let (code, said) = belfry(&project, &["check"]);
        assert!(code == 1 && said.contains("a link leads out"), "{place}: {said}");
        replace_with(&file, fifo);
        let (code, said) = belfry(&project, &["check"]);
        assert!(code == 1 || said.contains("warning:"), "{place}: {said}");
    }
}

#[test]
fn a_link_does_not_reach_the_files_of_git() {
    let (_folder, project) = small_project();
    fs::create_dir(project.root().join(".git")).unwrap();
    symlink("../.git", project.root().join("assets/git")).unwrap();
    assert!(project.write(&[(asset("git/config"), "x")]).unwrap_err().cause.contains("leads out"));
}

#[test]
fn nothing_in_its_local_folder_leads_out_or_hangs_the_editor() {
    let names = [
        "",
        "/.gitignore",
        "/views.ron",
        "/trash",
        "/saving",
        "/saving/journal",
        "/saving.lock",
        "/backups",
        "/backups/scenes",
        "/recovery",
        "/recovery/a.json",
        "/recovery/a.lock",
    ];
    let (_other, outside) = small_project();
    let untouched = contents(outside.root());
    let targets = [outside.root().into(), outside.file(&asset(ROOM)), outside.root().join("new")];
    for target in targets.iter().map(Some).chain([None]) {
        for name in names {
            let (_folder, project) = small_project();
            replace_with(&project.root().join(".belfry/recovery/a.json"), |file| {
                fs::write(file, "{").unwrap()
            });
            let place = project.root().join(format!(".belfry{name}"));
            replace_with(&place, |place| {
                target.map_or_else(|| fifo(place), |to| symlink(to, place).unwrap())
            });

            let mut app = belfry_editor::App::new(None);
            app.open(Project::find(project.root()).unwrap(), &asset(ROOM)).unwrap();
            let mut editor = Driver::start(app, Default::default());
            editor.ctrl(Key::A);
            editor.press(Key::Delete);
            editor.ctrl(Key::S);
            assets::trash(&project, &asset("art/tiles.png")).ok();
            drop(editor);
            assert!(contents(outside.root()) == untouched, "{name} to {target:?}");
        }
    }
}

#[test]
fn a_made_up_journal_moves_nothing_in_or_out() {
    for path in ["../secret.ron", ".git/secret.ron", "out/secret.ron"] {
        for moved in [(path, "scenes/got.ron"), ("scenes/got.ron", path)] {
            let (folder, project) = small_project();
            fs::create_dir(project.root().join(".git")).unwrap();
            symlink(folder.path(), project.root().join("out")).unwrap();
            let secret = project.root().join(path);
            let there = if moved.1 == path { secret } else { project.root().join(moved.1) };
            fs::write(&there, "secret").unwrap();
            let root = project.root().to_str().unwrap();
            let journal =
                format!("(root: {root:?}, folders: [], moved: Some({moved:?}), files: [])");
            fs::write(project.make_room_for_local("saving/journal").unwrap(), journal).unwrap();
            assert_eq!(Project::find(project.root()).unwrap().notice(), None);
            assert!(there.exists());
        }
    }
}

#[test]
fn check_reports_paths_that_work_on_one_system_only() {
    let (_folder, project) = small_project();
    let tileset = "(\n    version: 1,\n    picture: \"Art/Tiles.PNG\",\n)";
    let script = "component Loud {\n    fn loop() { spawn(\"scenes\\\\prefabs\\\\lamp.ron\"); }\n}";
    let files =
        [("art/room.tileset.ron", tileset), ("scripts/loud.rgs", script), ("art/aux.txt", "")];
    project.write(&files.map(|(path, text)| (asset(path), text))).unwrap();
    let (_, said) = belfry(&project, &["check"]);
    for warning in [
        "room.tileset.ron:3:14: `Art/Tiles.PNG` works only where letter case doesn't count; write `art/tiles.png`",
        "has Windows's slashes; write `scenes/prefabs/lamp.ron`",
        "assets/art/aux.txt: Windows can't hold",
    ] {
        assert!(said.contains(warning), "{said}");
    }
}
