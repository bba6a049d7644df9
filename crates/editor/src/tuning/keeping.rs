//! After Stop: the offer to keep what was changed by hand, in every scene that the game visited.

use belfry_edit::EditError;
use belfry_scene::{AssetPath, ScriptTables, carry_over};
use egui::{Align2, Area, Rect, RichText, ScrollArea, Ui, vec2};

use super::{Tune, changes::Changes};
use crate::{
    commands::Command,
    console::Severity,
    play_edits::PlayEdits,
    session::{Request, Session},
    theme,
    widgets::{self, Described},
};

const CARD_WIDTH: f32 = 300.0;

#[derive(Default)]
pub struct Offer {
    scenes: Vec<Changes>,
    /// They can still be kept, from the Game menu.
    dropped: bool,
}

impl Offer {
    pub fn new(edits: PlayEdits, scripts: &ScriptTables) -> Self {
        let scenes = edits.into_scenes().into_iter().filter_map(|it| Changes::of(it, scripts));
        Self { scenes: scenes.collect(), dropped: false }
    }

    pub fn is_empty(&self) -> bool {
        self.scenes.is_empty()
    }

    pub fn follow_move(&mut self, from: &AssetPath, to: &AssetPath) {
        self.scenes.iter_mut().for_each(|changes| changes.scene.follow_move(from, to));
    }
}

/// Opens each scene that has a ticked change. One that can't take its changes stays on offer.
pub(super) fn keep(session: &mut Session) {
    let shown = session.document().path.clone();
    let (mut count, mut others, mut refusal) = (0, Vec::new(), None);
    for changes in std::mem::take(&mut session.tuning.offer.scenes) {
        let ticked = changes.rows.iter().filter(|row| row.ticked).count();
        if ticked == 0 {
            continue;
        }
        if apply(session, &changes).is_some() {
            let path = &changes.scene.before.path;
            others.extend((*path != shown).then(|| path.file_name().to_owned()));
            count += ticked;
        } else {
            refusal = session.status.take();
            session.tuning.offer.scenes.push(changes);
        }
    }
    let back = session.open_scene(&shown);
    session.checked(back);
    let mut said = format!("Kept {} from Play.", widgets::counted(count, "change"));
    if !others.is_empty() {
        said += &format!(" Save all saves those in {}.", others.join(", "));
    }
    session.say(Severity::Info, said);
    session.status = refusal.or(session.status.take());
}

fn apply(session: &mut Session, changes: &Changes) -> Option<()> {
    let (before, kept) = (&changes.scene.before, changes.ticked());
    let opened = session.open_scene(&before.path);
    session.checked(opened)?;
    session.edit("Keep changes from Play", |document| {
        carry_over(before, &kept, document);
        Ok::<_, EditError>(())
    })?;
    session.load_references();
    Some(())
}

/// A card in the scene's corner. It is no dialog: whoever ignores it loses nothing until the next Play.
pub(super) fn show(ui: &Ui, session: &mut Session, scene: Rect) {
    let shown = session.document().path.clone();
    let offer = &mut session.tuning.offer;
    if offer.dropped || offer.is_empty() {
        return;
    }
    let area = Area::new(egui::Id::unique("changed in play"))
        .pivot(Align2::RIGHT_TOP)
        .fixed_pos(scene.right_top() + vec2(-8.0, 8.0));
    let frame = egui::Frame::popup(ui.style()).inner_margin(10);
    let card = |ui: &mut Ui| {
        ui.set_width(CARD_WIDTH.min(scene.width() - 36.0).max(160.0));
        widgets::outline_tick_boxes(ui);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.label(
            RichText::new("Changed by hand in Play").font(theme::strong(13.0)).color(theme::TEXT),
        );
        let list = ScrollArea::vertical().max_height((scene.height() - 110.0).clamp(24.0, 220.0));
        list.show(ui, |ui| rows(ui, &mut offer.scenes, &shown));
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 12.0;
            let tip = "Makes the ticked changes, as one undo step in each scene.";
            let keep = widgets::primary(ui, "Keep", tip);
            let tip = "Changes nothing. Until the next Play, the Game menu can still keep them.";
            offer.dropped = widgets::button(ui, "Drop", tip).clicked();
            widgets::note(ui, "Play drops them too.", theme::TEXT_FAINT);
            keep.clicked()
        })
        .inner
    };
    if area.show(ui.ctx(), |ui| frame.show(ui, card).inner).inner {
        session.request(Request::Run(Command::Tune(Tune::KeepChanges)));
    }
}

fn rows(ui: &mut Ui, scenes: &mut [Changes], shown: &AssetPath) {
    let names_scenes = scenes.iter().any(|changes| changes.scene.before.path != *shown);
    for changes in scenes {
        if names_scenes {
            widgets::note(ui, format!("In {}", changes.scene.before.path), theme::TEXT_SOFT);
        }
        for row in &mut changes.rows {
            let tip = format!("{}. Untick it to leave it out.", row.text);
            ui.checkbox(&mut row.ticked, &row.text).described(&row.text, &tip);
        }
    }
}
