//! The editor on the tower, with more and more props beside it, out of sight.

use anyhow::{Result, ensure};
use belfry_scene::{
    Node,
    components::{Collider, Sprite},
};
use belfry_tests::{Scratch, TOWER, asset};
use egui::{Key, Modifiers};
use glam::dvec2;

use crate::{Verdict, clock, headless::Headless};

pub fn run() -> Result<Vec<Verdict>> {
    let projects = [Scratch::tower(), crowded(500)?, crowded(50_000)?];
    let [tower, few, many] = projects.each_ref().map(Headless::open);
    let (mut tower, mut few, mut many) = (tower?, few?, many?);
    let [alone, frames @ ..] =
        clock::medians(101, |_| Ok([tower.frame([])?, few.frame([])?, many.frame([])?]))?;
    let mut verdicts = vec![
        Verdict::of_time("The tower's frame", alone, 2e-3),
        Verdict::of_ratio("50,000 nodes: a frame, against 500", frames, 3.0),
    ];
    for (name, modifiers, key) in [
        ("moving one", Modifiers::NONE, Key::ArrowRight),
        ("duplicating one", Modifiers::COMMAND, Key::D),
    ] {
        let [edit, undo, big_edit, big_undo] = clock::medians(15, |_| {
            let ([edit, undo], [big_edit, big_undo]) = (
                edit_and_undo(&mut few, modifiers, key)?,
                edit_and_undo(&mut many, modifiers, key)?,
            );
            Ok([edit, undo, big_edit, big_undo])
        })?;
        verdicts.extend([
            Verdict::of_ratio(format!("50,000 nodes: {name}"), [edit, big_edit], 3.0),
            Verdict::of_ratio("50,000 nodes: undoing that", [undo, big_undo], 3.0),
        ]);
    }
    Ok(verdicts)
}

/// The props hang on the root, so the Hierarchy has a row for each.
pub fn crowded(nodes: usize) -> Result<Scratch> {
    let scratch = Scratch::tower();
    let mut document = scratch.load(TOWER);
    let scene = &mut document.scene;
    for number in scene.node_count()..nodes {
        let at = dvec2(2000.0 + (number % 250) as f64 * 80.0, (number / 250) as f64 * 80.0);
        let sprite = Sprite { texture: Some(asset("art/crate.png")), ..Sprite::default() };
        let prop = Node::new(format!("prop_{number}")).at(at).with(sprite);
        scene.add(scene.root(), prop.with(Collider::default()))?;
    }
    scratch.project.save(&document, None)?;
    Ok(scratch)
}

fn edit_and_undo(editor: &mut Headless, modifiers: Modifiers, key: Key) -> Result<[f64; 2]> {
    editor.frame([egui::Event::PointerMoved(editor.middle()?)])?;
    let before = editor.document()?;
    let edit = editor.press(modifiers, key)?;
    ensure!(editor.document()? != before, "{key:?} changed nothing");
    let undo = editor.press(Modifiers::COMMAND, Key::Z)?;
    ensure!(editor.document()? == before, "{key:?} wasn't undone");
    Ok([edit, undo])
}
