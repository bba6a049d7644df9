//! The list of clips, and the chosen one's preview and fields.

use std::time::Duration;

use belfry_reflect::{Record, Reflect};
use belfry_scene::components::{Animation, Clip};
use egui::{Rect, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use super::{Clips, Subject};
use crate::{
    forms::{self, Form},
    session::Session,
    theme::{self, Look},
    widgets::{self, Described, Row},
};

const PREVIEW_HEIGHT: f32 = 132.0;
/// Of the preview, and the rows under it.
const FOOT_HEIGHT: f32 = PREVIEW_HEIGHT + 4.0 * theme::ROW_HEIGHT + 16.0;
const REDRAW: Duration = Duration::from_millis(16);

impl Clips {
    /// Returns the place in the chosen clip of the frame that the preview shows.
    pub(super) fn list(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        subject: &Subject,
    ) -> Option<usize> {
        let tip = "Adds a clip. Then pick its frames on the sheet.";
        let adds = widgets::flat(ui, Some(Icon::Plus), "New clip", false, tip).clicked();
        let height = (ui.available_height() - FOOT_HEIGHT).max(2.0 * theme::ROW_HEIGHT);
        ScrollArea::vertical().auto_shrink(false).max_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            (0..subject.clips.len()).for_each(|index| self.row(ui, session, subject, index));
        });
        let showing = subject.clips.get(self.chosen).and_then(|clip| {
            let showing = self.preview(ui, subject, clip);
            self.fields(ui, session, subject, clip);
            showing
        });
        if adds {
            (self.chosen, self.is_blank) = (subject.clips.len(), true);
            self.edit_clip(session, subject, "Add a clip", |_| {});
        }
        showing
    }

    fn row(&mut self, ui: &mut Ui, session: &mut Session, subject: &Subject, index: usize) {
        let clip = &subject.clips[index];
        let is_first = clip.name == subject.animation.clip;
        let count =
            if self.is_blank && index == self.chosen { 0 } else { subject.frames(clip).len() };
        let detail = widgets::counted(count, "frame");
        let look = match is_first {
            true => Look::new(Icon::Play, theme::GOOD),
            false => Look::new(Icon::Film, theme::TEXT_FAINT),
        };
        let row = Row {
            detail: &detail,
            selected: index == self.chosen,
            reserved: 30.0,
            ..Row::new(&clip.name).look(look)
        };
        let row = row.show(ui).described(format!("Edit {}", clip.name), "Shows this clip.");
        if row.clicked() {
            self.choose(index);
        }
        let (button, name) = (
            Rect::from_center_size(row.rect.right_center() - vec2(20.0, 0.0), vec2(20.0, 20.0)),
            format!("Remove clip {}", clip.name),
        );
        let cross = Look::new(Icon::X, theme::TEXT_FAINT);
        if index < subject.animation.clips.len()
            && widgets::icon_button_at(ui, button, cross, &name, "Removes this clip.").clicked()
        {
            self.choose(self.chosen - usize::from(index < self.chosen));
            subject.edit(session, &name, |animation| {
                animation.clips.remove(index);
                if !animation.has_clip(&animation.clip, &subject.picture.tags) && is_first {
                    animation.clip =
                        animation.clips.first().map(|it| it.name.clone()).unwrap_or_default();
                }
            });
        }
    }

    fn preview(&self, ui: &mut Ui, subject: &Subject, clip: &Clip) -> Option<usize> {
        let (_, stage) = ui.allocate_space(vec2(ui.available_width(), PREVIEW_HEIGHT));
        ui.painter().rect_filled(stage, theme::RADIUS, theme::FIELD);
        let (tags, clips) = (&subject.picture.tags, vec![clip.clone()]);
        let playing = Animation { clip: clip.name.clone(), clips, ..Animation::default() };
        let now = widgets::replayed(playing.length(&clip.name, tags), ui.input(|input| input.time));
        let (passed, count) = playing.frames_passed(now, tags)?;
        let (index, frames) = ((passed % count) as usize, self.frames(subject));
        let frame = frames.get(index)?;
        subject.paint_fitted(ui, stage.shrink(2.0), frame.frame);
        if !frame.word.is_empty() {
            widgets::tag(ui, stage.center_top() + vec2(0.0, 14.0), &frame.word, theme::SIGNAL);
        }
        if frames.len() > 1 {
            ui.ctx().request_repaint_after(REDRAW);
        }
        Some(index)
    }

    fn fields(&mut self, ui: &mut Ui, session: &mut Session, subject: &Subject, clip: &Clip) {
        ui.add_space(4.0);
        let from_tag = subject.tag(clip).map(|_| "speed");
        let form = Form {
            hidden: ["first", "frames", "strip"].into_iter().chain(from_tag).collect(),
            prefab: Some(clip.to_value()),
            ..Form::new(session, "Chosen clip", Clip::schema(), vec![clip.to_value()])
        };
        if let Some((label, changed)) = forms::edit_with(ui, form, clip) {
            self.edit_clip(session, subject, &format!("Set a clip's {label}"), |it| *it = changed);
        }
        let (is_first, tip) = (
            clip.name == subject.animation.clip,
            "Makes this the Animation's Clip, which plays until something picks another.",
        );
        if widgets::flat(ui, Some(Icon::Play), "Start with this clip", is_first, tip).clicked() {
            subject.edit(session, "Set Clip", |animation| animation.clip.clone_from(&clip.name));
        }
    }
}
