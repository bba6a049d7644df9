//! The page of a Dialogue that is being read.

use belfry_scene::{
    Color, Node, Page,
    components::{Align, Label},
};
use glam::{DAffine2, DVec2, dvec2};

use crate::{
    bounds::Bounds, labels::PlacedLabel, layer::Layer, patches::Patches, tiles::DrawContext,
};

pub(crate) fn draw(page: &Page, context: &mut DrawContext<'_>) {
    let DrawContext { frame, pictures, .. } = *context;
    let (look, view, screen) =
        (&*page.dialogue, Layer::SCREEN_CORNER.view(frame), frame.screen_in_pixels().2);
    let (line, is_whole) = (look.line_height(), page.appeared >= 1.0);
    let (pad, speaker) =
        ((line * 0.75).round(), look.speakers.iter().find(|it| it.name.trim() == page.speaker));
    let portrait = speaker.and_then(|it| it.portrait.as_ref());
    let [min, max] = look.frame(screen, page.choices.len());
    let left = min.x + pad + portrait.map_or(0.0, |_| 4.0 * line + pad);
    let label = |text: &str, at: DVec2, color, appeared| {
        let label = Label {
            text: text.into(),
            size: look.size,
            font: look.font.clone(),
            color,
            appeared,
            outline: Color::CLEAR,
            align: Align::Left,
            width: max.x - pad - at.x,
            ..Label::default()
        };
        PlacedLabel::new(
            &label,
            &Node::default(),
            DAffine2::from_translation(at),
            &frame.document,
            pictures,
        )
    };

    let text_top = pad + if page.speaker.is_empty() { 0.0 } else { line };
    let body = |top: f64| label(&page.text, dvec2(left, top + text_top), look.color, page.appeared);
    // A long page makes the box taller, but the choices stay where the pointer expects them.
    let foot = max.y - pad / 2.0 - line * page.choices.len() as f64;
    let excess = body(min.y).corners().map_or(0.0, |corners| (corners[2].y - foot).ceil().max(0.0));
    let (top, max) = if look.at_top && page.choices.is_empty() {
        (min.y, max + DVec2::Y * excess)
    } else {
        (min.y - excess, max)
    };
    let mut patches = Patches::new(DAffine2::IDENTITY, 0);
    patches.panel(Bounds { min: min.with_y(top), max }, look.back_color, look.accent);
    if let Some(path) = portrait {
        let corner = min.with_y(top) + pad;
        patches.picture(Bounds { min: corner, max: corner + 4.0 * line }, path);
    }
    let mut labels =
        vec![label(&page.speaker, dvec2(left, top + pad), look.accent, 1.0), body(top)];
    let unit = (look.size / 8.0).round().max(1.0);
    let mut arrow = |at: DVec2, way: DVec2| {
        for row in [0.0, 1.0, 2.0] {
            let (middle, reach) = (at + way * row * unit, way.perp().abs() * (2.0 - row) * unit);
            patches.fill(Bounds { min: middle - reach, max: middle + reach + unit }, look.accent);
        }
    };
    for (index, choice) in page.choices.iter().enumerate().filter(|_| is_whole) {
        let at = dvec2(left + pad, look.choice_row(screen, page.choices.len(), index)[0].y + unit);
        labels.push(label(
            choice,
            at,
            if index == page.chosen { look.accent } else { look.color },
            1.0,
        ));
        if index == page.chosen {
            arrow(dvec2(left + unit, at.y + (look.size / 2.0).round()), DVec2::X);
        }
    }
    if is_whole && page.choices.is_empty() {
        arrow(max - pad, DVec2::Y);
    }
    patches.draw(view, context);
    labels.iter().for_each(|label| label.draw(view, context));
}
