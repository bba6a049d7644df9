//! An Animation's clips, playing side by side above its fields.

use std::time::Duration;

use belfry_scene::{
    Node, Picture,
    components::{Animation, Sprite},
};
use egui::{Rect, Sense, StrokeKind, Ui, vec2};

use crate::{session::Session, theme, widgets};

const CARD: egui::Vec2 = vec2(72.0, 86.0);
const NAME_HEIGHT: f32 = 18.0;
const MAX_CARDS: usize = 64;
const REDRAW: Duration = Duration::from_millis(33);

/// Gives the clip that was clicked.
pub fn show(ui: &mut Ui, session: &Session, node: &Node) -> Option<String> {
    let (animation, path) = (node.get::<Animation>()?, node.get::<Sprite>()?.texture.as_ref()?);
    let picture = session.pictures.get(path).ok()?;
    let (now, mut chosen) = (ui.input(|input| input.time), None);
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        for clip in clip_names(animation, &picture) {
            let (card, response) = ui.allocate_exact_size(CARD, Sense::click());
            let (name, is_current) =
                (if clip.is_empty() { "all frames" } else { clip }, clip == animation.clip);
            response.widget_info(|| {
                let name = format!("Clip {name}");
                egui::WidgetInfo::selected(egui::Role::Button, true, is_current, name)
            });
            if ui.is_rect_visible(card) {
                let fill = if response.hovered() { theme::HOVER } else { theme::FIELD };
                let edge = (1.0, if is_current { theme::ACCENT } else { fill });
                ui.painter().rect(card, theme::RADIUS, fill, edge, StrokeKind::Inside);
                let (stage, caption) = card.split_top_bottom_at_y(card.bottom() - NAME_HEIGHT);
                let frame = animation.frame(
                    &picture,
                    clip,
                    widgets::replayed(animation.length(clip, &picture.tags), now),
                );
                session.thumbnails.paint_frame(ui, stage.shrink(2.0), path, Some(frame));
                let caption = Rect::shrink2(caption, vec2(5.0, 0.0));
                widgets::paint_line(ui, caption, name, theme::small(), theme::TEXT_SOFT);
                ui.ctx().request_repaint_after(REDRAW);
            }
            if response.on_hover_text("Makes this the Clip that plays.").clicked() {
                chosen = Some(clip.to_owned());
            }
        }
    });
    ui.add_space(4.0);
    chosen
}

/// Says whether it was clicked.
pub fn edit_button(ui: &mut Ui) -> bool {
    let tip = "Opens Clips, where frames are picked on the sheet, timed, and given words.";
    widgets::flat(ui, Some(lucide_icons::Icon::Film), "Edit clips", false, tip).clicked()
}

/// Its rows and then the picture's other tags; with neither, the nameless clip of all the frames.
fn clip_names<'a>(animation: &'a Animation, picture: &'a Picture) -> Vec<&'a str> {
    let rows = animation.clips.iter().map(|row| row.name.as_str());
    let tags = picture.tags.iter().map(|tag| tag.name.as_str());
    let tags = tags.filter(|tag| animation.row(tag).is_none());
    let names: Vec<_> = rows.chain(tags).take(MAX_CARDS).collect();
    if names.is_empty() { vec![""] } else { names }
}
