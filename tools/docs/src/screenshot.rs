//! Pictures of the real editor, worked by clicks and keys.

use anyhow::{Context, bail};
use belfry_editor::App;
use belfry_runtime::Tape;
use belfry_tests::{Driver, Screen};
use egui::{Event, Key, Modifiers, vec2};
use image::{RgbaImage, imageops};

use crate::{
    markers::{Clause, exactly},
    run::Stage,
};

pub fn take(stage: &Stage<'_>, run: &str, clauses: &[Clause<'_>]) -> anyhow::Result<RgbaImage> {
    // The editor may save, so it gets a project of its own.
    let stage = Stage::after(stage.tutorial, stage.chapter)?;
    let (project, (document, tape)) = (&stage.work.project, stage.prepare(run)?);
    project.save(&document, Some(&stage.scene(&document.path)?))?;
    let mut app = App::new(None);
    app.open(project.clone(), &document.path)?;
    let screen = Screen { size: vec2(1280.0, 720.0), draws: true, ..Screen::default() };
    let (mut editor, mut crop) = (Driver::start(app, screen), None);
    for (verb, rest) in clauses {
        match *verb {
            "crop" => crop = Some(crop_of(rest)?),
            "step" => step_to(&mut editor, &tape, rest.parse()?),
            _ => act(&mut editor, verb, rest).with_context(|| format!("`{verb} {rest}`"))?,
        }
    }
    // A pointer that was put over the world is part of the picture. Any other would bring a tooltip.
    if !clauses.iter().any(|(verb, _)| *verb == "point") {
        editor.send([Event::PointerGone]);
    }
    editor.frames(3);
    let whole = editor.harness.render().map_err(|error| anyhow::anyhow!("{error}"))?;
    Ok(crop.map_or(whole.clone(), |[x, y, w, h]| imageops::crop_imm(&whole, x, y, w, h).to_image()))
}

fn crop_of(text: &str) -> anyhow::Result<[u32; 4]> {
    Ok(match text {
        "right" => [978, 36, 302, 660],
        "middle" => [232, 36, 746, 492],
        _ => exactly(text)?.map(|number| number as u32),
    })
}

fn act(editor: &mut Driver, verb: &str, rest: &str) -> anyhow::Result<()> {
    match verb {
        "select" => editor.select(rest),
        "frame" => {
            editor.select(rest);
            editor.press(Key::F);
        }
        "click" if editor.has(rest) => editor.click(rest),
        "click" => bail!("no control has that name"),
        "fill" => {
            let (name, text) = rest.split_once('=').context("write NAME = TEXT")?;
            editor.fill(name.trim(), text.trim());
        }
        "command" => editor.command(rest),
        "key" => {
            let (modifiers, key) = (rest.strip_prefix("Ctrl+"))
                .map_or((Modifiers::NONE, rest), |key| (Modifiers::COMMAND, key));
            editor.press_with(modifiers, Key::from_name(key).context("there is no such key")?);
        }
        "point" => {
            let [x, y] = exactly(rest)?;
            editor.hover(editor.on_screen(x, y));
        }
        "drag" => {
            let [x, y, to_x, to_y] = exactly(rest)?;
            editor.drag(editor.on_screen(x, y), editor.on_screen(to_x, to_y));
        }
        "frames" => editor.frames(rest.parse()?),
        _ => bail!("there is no such verb"),
    }
    Ok(())
}

/// Presses Step until the game is on `step`, with the run's keys held.
fn step_to(editor: &mut Driver, tape: &Tape, step: u64) {
    let settings = editor.document().settings.clone();
    let steps = |editor: &Driver| editor.session().world().map_or(0, |world| world.steps());
    if !editor.session().is_playing() {
        // Play and Pause in one frame leave the game on step 0, and listening to keys.
        editor.send([Key::F5, Key::F6].into_iter().flat_map(|key| {
            [true, false].map(|pressed| Driver::key_event(key, Modifiers::NONE, pressed))
        }));
    }
    for done in steps(editor)..step {
        let held = tape.input_after(done).held;
        let before = done.checked_sub(1).map(|it| tape.input_after(it).held).unwrap_or_default();
        let changed =
            settings.actions.iter().enumerate().filter(|(n, _)| held.has(*n) != before.has(*n));
        let keys =
            changed.filter_map(|(n, it)| Some((Key::from_name(it.keys.first()?)?, held.has(n))));
        let events = keys.chain([(Key::F7, true), (Key::F7, false)]);
        editor.send(events.map(|(key, pressed)| Driver::key_event(key, Modifiers::NONE, pressed)));
    }
}
