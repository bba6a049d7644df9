//! What the Inspector adds below Particles and a Tween: presets, and the easing's curve.

use belfry_edit::presets::Preset;
use belfry_scene::{NodeId, components::Easing};
use egui::{Role, Sense, Shape, Ui, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

use crate::{
    session::Session,
    theme::{self, Look},
    widgets::{self, Choice},
};

pub(super) fn particle_presets(ui: &mut Ui, session: &mut Session, ids: &[NodeId]) {
    let button = widgets::flat(
        ui,
        Some(Icon::WandSparkles),
        "Start from a preset",
        false,
        "Sets every field to a named starting point.",
    );
    let choice = |it: Preset| {
        Choice::new(it.about().0, it.about().1, Look::new(Icon::Sparkles, theme::ACCENT), it)
    };
    if let Some(preset) = widgets::choose_below(&button, 360.0, || Preset::ALL.map(choice).into()) {
        session.edit(&format!("Give the preset {}", preset.about().0), |document| {
            for id in ids {
                document
                    .scene
                    .node_mut(*id)
                    .into_iter()
                    .for_each(|node| node.put(preset.particles()));
            }
            Ok(())
        });
    }
}

/// Time runs to the right, and the way from the start to the end runs up.
pub(super) fn easing_curve(ui: &mut Ui, easing: Easing) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 72.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Easing curve"));
    response.on_hover_text("How far the fields have gone, as the time goes by.");
    let (painter, plot) = (ui.painter_at(rect), rect.shrink2(vec2(8.0, 6.0)));
    let at = |time: f64, way: f64| {
        pos2(
            plot.left() + plot.width() * time as f32,
            plot.bottom() - plot.height() * way as f32 / 1.6,
        )
    };
    painter.rect_filled(rect, 4, theme::BACKDROP);
    for way in [0.0, 1.0] {
        painter.line_segment(
            [at(0.0, way), at(1.0, way)],
            (1.0, theme::TEXT_FAINT.gamma_multiply(0.4)),
        );
    }
    let times = (0..=96).map(|part| f64::from(part) / 96.0);
    painter.add(Shape::line(
        times.map(|time| at(time, easing.apply(time))).collect(),
        (1.5, theme::ACCENT),
    ));
}
