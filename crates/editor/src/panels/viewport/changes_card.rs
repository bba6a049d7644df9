//! After Stop: what was changed by hand in Play, to keep or to drop.

use belfry_scene::AssetPath;
use egui::{Align2, Area, Rect, RichText, ScrollArea, Ui, vec2};

use crate::{
    session::{Changes, Command, Request, Session},
    theme,
    widgets::{self, Described},
};

const CARD_WIDTH: f32 = 300.0;

/// A card in the scene's corner. It is no dialog: whoever ignores it loses nothing until the next Play.
pub fn show(ui: &Ui, session: &mut Session, scene: Rect) {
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
        session.request(Request::Run(Command::KeepChanges));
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
