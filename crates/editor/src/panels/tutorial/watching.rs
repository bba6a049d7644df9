//! Watch the run: one of the chapter's takes, played on the reader's scene.

use belfry_runtime::Take;
use belfry_tutorial::{ChapterNumber, Part, Tutorial};
use egui::{Button, Popup, Ui, vec2};
use lucide_icons::Icon;

use crate::{
    session::{Run, Session},
    theme,
    widgets::{self, Described},
};

pub fn button(ui: &mut Ui, session: &mut Session, chapter: ChapterNumber) {
    let tip = "Plays a run that this page quotes, on your scene. Any game key takes over.";
    let list = Popup::menu(&widgets::button(ui, "Watch the run", tip)).show(|ui| {
        ui.spacing_mut().button_padding = vec2(6.0, 5.0);
        let runs = Tutorial::built_in().and_then(|tutorial| tutorial.runs_of(chapter));
        let runs = runs.inspect_err(|error| drop(ui.label(error.to_string()))).ok()?;
        runs.into_iter().filter(|(name, take)| row(ui, name, take)).last()
    });
    if let Some((_, mut take)) = list.and_then(|list| list.inner) {
        let opened = match chapter.part() {
            // The reader may have saved the tower under another name.
            Part::Tower => Ok(()),
            Part::Course => session.open_scene(&take.scene),
        };
        if session.checked(opened).is_some() {
            take.scene = session.document().path.clone();
            session.replay_run(Run::named("The chapter’s run", take));
        }
    }
}

/// Says whether it was clicked.
fn row(ui: &mut Ui, name: &str, take: &Take) -> bool {
    let words = if take.about.is_empty() { name } else { &take.about };
    let tip = format!("Plays the take {name}, of {} steps.", take.steps());
    ui.add(Button::new((widgets::icon_text(Icon::Play).color(theme::ACCENT), words)))
        .described(words, &tip)
        .clicked()
}
