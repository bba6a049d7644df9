//! The bar that shows how far an import has come.

use belfry_import::Progress;
use egui::{Align2, Context, ProgressBar};

use crate::theme;

pub fn show(ctx: &Context, Progress { done, total, what }: &Progress) {
    let area = egui::Area::new(egui::Id::unique("import progress"));
    area.anchor(Align2::CENTER_BOTTOM, [0.0, -40.0]).show(ctx, |ui| {
        egui::Frame::popup(ui.style()).inner_margin(12).show(ui, |ui| {
            ui.set_width(320.0);
            ui.add(egui::Label::new(format!("Importing: {what}")).truncate());
            ui.add(
                ProgressBar::new(*done as f32 / (*total).max(1) as f32)
                    .desired_height(6.0)
                    .fill(theme::ACCENT),
            );
        });
    });
}
