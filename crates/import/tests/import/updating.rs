use std::collections::BTreeMap;

use belfry_import::{Choices, Link};
use belfry_merge::Side;
use belfry_scene::{Document, Node, components::Properties, tiles::Cell};
use glam::{IVec2, dvec2};

use crate::{contents, maps::*, node, tilemap};

const SCENE: &str = "scenes/a.ron";
const SIDE: i32 = 6;

/// What both editors can change: the cells, and each object's x and `hp`, by its id.
#[derive(Clone, Debug, Default, PartialEq)]
struct Level {
    cells: BTreeMap<[i32; 2], bool>,
    objects: BTreeMap<u32, [i64; 2]>,
}

fn places() -> impl Iterator<Item = IVec2> {
    (0..SIDE * SIDE).map(|it| IVec2::new(it % SIDE, it / SIDE))
}

impl Level {
    /// Every object has the same name, and a new one is drawn between the others.
    fn tmx(&self) -> String {
        let letters = String::from_iter(
            places().map(|at| if self.cells[&at.to_array()] { '#' } else { '.' }),
        );
        let rows = Vec::from_iter(
            letters.as_bytes().chunks(SIDE as usize).map(|it| str::from_utf8(it).unwrap()),
        );
        let object = |(id, [x, hp]): (&u32, &[i64; 2])| {
            format!(
                "<object id='{id}' name='mob' x='{x}' y='{}'><properties><property name='id' type='int' value='{id}'/><property name='hp' type='int' value='{hp}'/></properties></object>",
                id * 7 % 5
            )
        };
        map(
            &rows,
            &format!(
                "<objectgroup id='2' name='Things'>{}</objectgroup>",
                String::from_iter(self.objects.iter().map(object))
            ),
        )
    }

    fn of(document: &Document) -> Self {
        let cells = &tilemap(document, "tilemap").layers[0].cells;
        let objects = mobs(document).into_iter().map(|(number, id)| {
            let node = document.scene.node(id).unwrap();
            (
                number,
                [
                    node.position.x as i64,
                    node.get::<Properties>().unwrap().values[1].value.as_f64().unwrap() as i64,
                ],
            )
        });
        Self {
            cells: places().map(|at| (at.to_array(), !cells.get(at).is_empty())).collect(),
            objects: objects.collect(),
        }
    }

    fn give_to(&self, document: &mut Document) {
        let cells =
            &mut document.tilemap_mut(&path("art/a/a.tilemap.ron")).unwrap().layers[0].cells;
        self.cells.iter().for_each(|(at, is_set)| {
            cells.set((*at).into(), Cell::new(0, 0).filter(|_| *is_set).unwrap_or_default())
        });
        for (number, id) in mobs(document) {
            let Some([x, hp]) = self.objects.get(&number) else {
                document.scene.remove(id).unwrap();
                continue;
            };
            let node = document.scene.node_mut(id).unwrap();
            node.position.x = *x as f64;
            node.get_mut::<Properties>().unwrap().values[1].value = belfry_reflect::Value::Int(*hp);
        }
    }

    fn edited(&self, rng: &mut fastrand::Rng) -> Self {
        let mut edited = self.clone();
        for _ in 0..5 {
            match (rng.u8(..6), rng.choice(Vec::from_iter(edited.objects.keys().copied()))) {
                (0, Some(id)) => _ = edited.objects.remove(&id),
                (1..=3, Some(id)) => {
                    edited.objects.get_mut(&id).unwrap()[rng.usize(..2)] = rng.i64(0..1000)
                }
                _ => *edited.cells.get_mut(&[rng.i32(0..SIDE), rng.i32(0..SIDE)]).unwrap() ^= true,
            }
        }
        edited
    }
}

fn mobs(document: &Document) -> BTreeMap<u32, belfry_scene::NodeId> {
    document
        .scene
        .all::<Properties>()
        .map(|(id, it)| (it.values[0].value.as_f64().unwrap() as u32, id))
        .collect()
}

/// The changed value, if only one side has changed it; otherwise `side`'s, and a conflict is counted.
fn merged<T: PartialEq>([base, ours, theirs]: [T; 3], side: Side, conflicts: &mut usize) -> T {
    let is_conflict = base != ours && base != theirs && ours != theirs;
    *conflicts += usize::from(is_conflict);
    if base == ours || (is_conflict && side == Side::Theirs) { theirs } else { ours }
}

#[test]
fn an_update_after_random_edits_on_both_sides_loses_neither_sides() {
    let (seeds, mut all_conflicts) =
        (std::env::var("BELFRY_SEEDS").map_or(12, |it| it.parse().unwrap()), 0);
    for seed in 0..seeds {
        let (bench, mut rng) = (bench(), fastrand::Rng::with_seed(seed));
        let cells = places().map(|at| (at.to_array(), at.y > 3)).collect();
        let mut base = Level { cells, objects: (1..=6).map(|id| (id, [id.into(), 1])).collect() };
        bench.import("a.tmx", base.tmx()).unwrap();
        let mut ours = base.clone();
        for round in 0..3 {
            let (mut theirs, side, mut conflicts) =
                (base.edited(&mut rng), Side::BOTH[rng.usize(..2)], 0);
            theirs.objects.insert(10 + round, [0, 0]);
            ours = ours.edited(&mut rng);
            bench.edit(SCENE, |it| {
                ours.give_to(it);
                it.scene
                    .add(it.scene.find("Things").unwrap(), Node::new(format!("own_{round}")))
                    .unwrap();
            });
            let before = bench.scene(SCENE);
            let all = [&base, &ours, &theirs];
            let mut wanted = Level::default();
            for at in base.cells.keys() {
                wanted.cells.insert(*at, merged(all.map(|it| it.cells[at]), side, &mut conflicts));
            }
            for id in 1..=10 + round {
                let object = match all.map(|it| it.objects.get(&id).copied()) {
                    [Some(a), Some(b), Some(c)] => Some(
                        [0, 1].map(|at| merged([a, b, c].map(|it| it[at]), side, &mut conflicts)),
                    ),
                    versions => merged(versions, side, &mut conflicts),
                };
                wanted.objects.extend(object.map(|it| (id, it)));
            }
            let mut update = bench.update_of(&bench.put("a.tmx", theirs.tmx()));
            assert_eq!(
                update.conflicts().len(),
                conflicts,
                "seed {seed}: {:?}",
                update.conflicts()
            );
            update.pick_all(side).unwrap();
            update.write(&bench.project).unwrap();
            let after = bench.scene(SCENE);
            assert_eq!(Level::of(&after), wanted, "seed {seed}");
            // What is still there has kept its id and its name.
            for (id, old) in before.scene.nodes().filter(|(id, _)| {
                after.scene.node(*id).is_some() || !mobs(&before).values().any(|it| it == id)
            }) {
                assert_eq!(after.scene.node(id).unwrap().name, old.name, "seed {seed}");
            }
            (base, ours, all_conflicts) = (theirs, wanted, all_conflicts + conflicts);
        }
    }
    assert!(all_conflicts > 0);
}

#[test]
fn an_unchanged_file_changes_nothing_and_a_changed_picture_is_copied_again() {
    let (bench, text) = (bench(), room("<object id='1' name='mob'/>"));
    bench.import("a.tmx", &text).unwrap();
    let is_stale = || {
        Link::all(&bench.project)[0].as_ref().unwrap().is_stale(&bench.project, &Choices::default())
    };
    let before = contents(bench.project.root());
    assert!(bench.update("a.tmx", &text).files.is_empty() && !is_stale());
    assert_eq!(contents(bench.project.root()), before);
    bench.put_picture("sheet.png", 64, 32);
    assert!(is_stale());
    assert!(bench.update("a.tmx", &text).files.contains(&path("art/a/sheet.png")) && !is_stale());
}

#[test]
fn a_picture_or_a_scene_that_was_changed_or_deleted_here_is_asked_about() {
    let bench = bench();
    bench.import("a.tmx", room("")).unwrap();
    bench.project.write(&[(path("art/a/sheet.png"), "mine")]).unwrap();
    std::fs::remove_file(bench.project.file(&path("art/a/a.tilemap.ron"))).unwrap();
    bench.put_picture("sheet.png", 64, 32);
    let update = bench.update_of(&bench.put("a.tmx", room("").replace("0,1,", "1,1,")));
    let asked = Vec::from_iter(
        update.conflicts().iter().map(|it| format!("{}: {}", it.subject(), it.ours)),
    );
    assert_eq!(asked, ["a.tilemap.ron: deleted", "sheet.png: changed"]);
    update.write(&bench.project).unwrap();
    assert_eq!(bench.project.read_text(&path("art/a/sheet.png")).unwrap(), "mine");
}

#[test]
fn an_update_finds_files_that_were_moved_in_assets() {
    let bench = bench();
    bench.import("a.tmx", room("<object id='1' name='mob'/>")).unwrap();
    for (from, to) in
        [(SCENE, "scenes/one.ron"), ("art/a", "art/cave")].map(|(from, to)| (path(from), path(to)))
    {
        belfry_edit::assets::move_entry(&bench.project, &from, &to).unwrap();
        Link::follow_move(&bench.project, &from, &to).unwrap();
    }
    let updated =
        bench.update("a.tmx", &room("<object id='1' name='mob' x='5'/>").replace("0,1,", "1,1,"));
    assert_eq!(updated.files, [path("art/cave/a.tilemap.ron"), path("scenes/one.ron")]);
    assert_eq!(node(&bench.scene("scenes/one.ron"), "mob").position, dvec2(5.0, 0.0));
}
