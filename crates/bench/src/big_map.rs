//! The tower, set in the middle of a map of 4096×4096 cells that is filled all round it.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use belfry_edit::OpenScene;
use belfry_import::Template;
use belfry_scene::{
    Document,
    tiles::{Cell, CellRect, Grid},
};
use belfry_tests::{Scratch, TOWER, asset};
use egui::{Key, Modifiers, vec2};
use glam::IVec2;

use crate::{Verdict, clock, headless::Headless, launch::Display, tower};

const SIDE: i32 = 4096;
/// Stone with stone all round it, and its variant, which the terrain brush gives one cell in six.
const INNER_TILES: [u32; 2] = [46, 47];

pub fn run() -> Result<Vec<Verdict>> {
    let (small, big) = (Scratch::tower(), Scratch::tower());
    let mut document = big.load(TOWER);
    fill(cells_of(&mut document)?)?;
    big.project.save(&document, None)?;
    let [open, save] = clock::medians(3, |round| open_and_save(&big, round as i32))?;

    let ((first, tape), (big_first, _)) = (tower::climb(&small)?, tower::climb(&big)?);
    let step =
        clock::medians(21, |_| Ok([&first, &big_first].map(|it| tower::step_time(it, &tape))))?;

    let (mut ours, mut theirs) = (Headless::open(&small)?, Headless::open(&big)?);
    let frame = clock::medians(101, |_| Ok([ours.frame([])?, theirs.frame([])?]))?;
    ours.take_brush()?;
    theirs.take_brush()?;
    let stroke = clock::medians(15, |_| Ok([paint(&mut ours)?, paint(&mut theirs)?]))?;

    let (display, folder) = (Display::start()?, tempfile::tempdir()?);
    let empty = folder.path().join("empty");
    belfry_import::new_project(&empty, Template::Empty)?;
    let peak = |project| display.open_editor(project)?.peak_mebibytes();
    let extra = peak(big.project.root())? - peak(&empty)?;
    Ok(vec![
        Verdict::of_ratio("4096² map: a step, against the tower's", step, 1.5),
        Verdict::of_ratio("4096² map: a frame", frame, 1.5),
        Verdict::of_ratio("4096² map: a stroke of 20 frames", stroke, 1.5),
        Verdict::of_time("4096² map: opening", open, 2.0),
        Verdict::of_time("4096² map: saving", save, 2.0),
        Verdict::new(
            "4096² map: memory over an empty project",
            format!("{extra:.0} MiB (at most 300)"),
            extra <= 300.0,
        ),
    ])
}

fn cells_of(document: &mut Document) -> Result<&mut Grid> {
    let map = document.tilemap_mut(&asset("art/stone.tilemap.ron")).context("no map")?;
    Ok(&mut map.layers.iter_mut().find(|layer| layer.solid).context("no solid layer")?.cells)
}

fn fill(cells: &mut Grid) -> Result<()> {
    let (tower, mut random) = (cells.bounds().context("no tiles")?, fastrand::Rng::with_seed(1));
    for at in CellRect::between(IVec2::splat(-SIDE / 2), IVec2::splat(SIDE / 2 - 1)).cells() {
        if !tower.contains(at) {
            let tile = INNER_TILES[usize::from(random.u8(..6) == 0)];
            cells.set(at, Cell::new(0, tile).unwrap_or(Cell::EMPTY));
        }
    }
    Ok(())
}

/// By the wall's clock, because the disk counts.
fn open_and_save(scratch: &Scratch, round: i32) -> Result<[f64; 2]> {
    let start = Instant::now();
    let mut open = OpenScene::open(&scratch.project, &asset(TOWER))?;
    let opened = start.elapsed();
    open.history.change("Erase", |now| {
        cells_of(&mut now.document).map(|cells| cells.set(IVec2::splat(round - 99), Cell::EMPTY))
    })?;
    ensure!(open.save()?.len() == 1, "the map wasn't saved");
    Ok([opened, start.elapsed() - opened].map(|time| time.as_secs_f64()))
}

/// The seconds of a stroke, which is then undone.
fn paint(editor: &mut Headless) -> Result<f64> {
    let (before, middle) = (editor.document()?, editor.middle()?);
    let path: Vec<_> = (-8_i8..9).map(|it| middle + vec2(32.0, 8.0) * f32::from(it)).collect();
    let seconds = editor.drag(&path)?;
    ensure!(editor.document()?.tilemaps != before.tilemaps, "the stroke painted nothing");
    editor.press(Modifiers::COMMAND, Key::Z)?;
    Ok(seconds)
}
