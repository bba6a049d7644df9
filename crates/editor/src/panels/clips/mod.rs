//! The selected node's clips: frames are picked on the sheet, and timed in a strip.

mod list;
mod sheet;
mod strip;

use std::sync::Arc;

use belfry_edit::{clips, fields};
use belfry_reflect::Reflect;
use belfry_scene::{
    Address, Node, NodeId, Picture, PictureTag,
    components::{Animation, Clip, ClipFrame, ComponentKind, Sprite},
};
use egui::{Color32, DragValue, Rect, TextureId, Ui, UiBuilder, Vec2, vec2};
use glam::{IVec2, UVec2};
use lucide_icons::Icon;

use crate::{
    session::{PanelId, Session, adding},
    theme,
    traits::{Menu, Panel, PanelInfo, Region},
    widgets::{self, Described, Sheets},
};

const LIST_WIDTH: f32 = 236.0;

#[derive(Default)]
pub struct Clips {
    node: Option<NodeId>,
    /// The chosen clip's place among the node's [`Subject::clips`].
    chosen: usize,
    /// A clip always has a frame. This says that it only stands in until some are picked.
    is_blank: bool,
    /// Points for a pixel of the sheet, once it has been zoomed; and as it was last shown.
    zoom: Option<f32>,
    shown_zoom: f32,
    /// The frame on which the drag under way began.
    anchor: Option<u32>,
    sheets: Sheets,
}

/// The node whose clips are shown, as it was when the frame began.
struct Subject {
    id: NodeId,
    animation: Animation,
    picture: Arc<Picture>,
    texture: TextureId,
    /// Its rows, and then a row for each tag that has none.
    clips: Vec<Clip>,
}

impl Panel for Clips {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            id: PanelId::CLIPS,
            title: "Clips",
            help: "The selected node's animations, frame by frame.",
            region: Region::Middle,
            opens_from: Some(Menu::Node),
        }
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let Some(subject) = self.subject(ui, session) else { return };
        let whole = ui.available_rect_before_wrap();
        let (list, rest) = whole.split_left_right_at_x(whole.left() + LIST_WIDTH);
        let rest = rest.with_min_x(rest.left() + 10.0);
        let (sheet, strip) = rest.split_top_bottom_at_y(rest.bottom() - strip::HEIGHT);
        let mut part = |name, rect| ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect));
        let [mut list, mut sheet, mut strip] =
            [part("list", list), part("sheet", sheet), part("strip", strip)];
        let showing = self.list(&mut list, session, &subject);
        self.grid_bar(&mut sheet, session, &subject);
        self.sheet(&mut sheet, session, &subject);
        self.strip(&mut strip, session, &subject, showing);
    }
}

impl Clips {
    /// If there is none, the panel says what is missing.
    fn subject(&mut self, ui: &mut Ui, session: &mut Session) -> Option<Subject> {
        let id = session.target();
        let node = session.document().scene.node(id)?.clone();
        let Some(path) = node.get::<Sprite>().and_then(|it| it.texture.as_ref()) else {
            widgets::empty_note(ui, "Select a node whose Sprite has a sheet as its Texture.");
            return None;
        };
        let Some((texture, picture)) = self.sheets.texture(ui, &session.pictures, path) else {
            widgets::empty_note(ui, &format!("{path} can't be read. Problems says why."));
            return None;
        };
        let Some(animation) = node.get::<Animation>().cloned() else {
            offer_animation(ui, session, &node);
            return None;
        };
        let tags = picture.tags.iter().filter(|tag| animation.row(&tag.name).is_none());
        let tags = tags.map(|tag| Clip { name: tag.name.clone(), ..Clip::default() });
        let clips: Vec<Clip> = animation.clips.iter().cloned().chain(tags).collect();
        if self.node.replace(id) != Some(id) {
            self.choose(clips.iter().position(|it| it.name == animation.clip).unwrap_or(0));
            self.zoom = None;
        }
        self.chosen = self.chosen.min(clips.len().saturating_sub(1));
        // Undo may have brought its frames back.
        self.is_blank &= clips
            .get(self.chosen)
            .is_some_and(|it| (it.first, it.frames) == (0, 1) && it.strip.is_empty());
        Some(Subject { id, animation, picture, texture, clips })
    }

    fn choose(&mut self, index: usize) {
        (self.chosen, self.is_blank) = (index, false);
    }

    fn frames(&self, subject: &Subject) -> Vec<ClipFrame> {
        let clip = subject.clips.get(self.chosen).filter(|_| !self.is_blank);
        clip.map(|clip| subject.frames(clip)).unwrap_or_default()
    }

    /// Changes the chosen clip. A tag gets a row first, and a node with no clips gets its first.
    fn edit_clip(
        &mut self,
        session: &mut Session,
        subject: &Subject,
        name: &str,
        change: impl FnOnce(&mut Clip),
    ) {
        let was = subject.clips.get(self.chosen).cloned().unwrap_or_else(|| subject.new_clip());
        let mut clip = was.clone();
        change(&mut clip);
        self.chosen = self.chosen.min(subject.animation.clips.len());
        subject.edit(session, name, |animation| {
            // A name that is being typed may pass through another clip's.
            let is_unique = subject.clips.iter().filter(|it| it.name == was.name).count() == 1;
            if subject.clips.is_empty() || (is_unique && animation.clip == was.name) {
                animation.clip.clone_from(&clip.name);
            }
            match animation.clips.get_mut(self.chosen) {
                Some(row) => *row = clip,
                None => animation.clips.push(clip),
            }
        });
    }

    fn set_frames(
        &mut self,
        session: &mut Session,
        subject: &Subject,
        name: &str,
        mut frames: Vec<ClipFrame>,
    ) {
        frames.truncate(clips::MAX_FRAMES);
        self.is_blank = frames.is_empty();
        self.edit_clip(session, subject, name, |clip| clips::set_frames(clip, frames));
    }

    fn grid_bar(&mut self, ui: &mut Ui, session: &mut Session, subject: &Subject) {
        ui.horizontal(|ui| {
            if subject.picture.frames.is_empty() {
                frame_size_boxes(ui, session, subject);
            }
            for (factor, icon, name) in
                [(0.5, Icon::ZoomOut, "Smaller sheet"), (2.0, Icon::ZoomIn, "Larger sheet")]
            {
                if widgets::icon_button(ui, icon, name, "Zooms the sheet.").clicked() {
                    self.zoom = Some((self.shown_zoom * factor).clamp(0.05, 16.0));
                }
            }
        });
        ui.add_space(2.0);
    }
}

fn offer_animation(ui: &mut Ui, session: &mut Session, node: &Node) {
    widgets::empty_note(ui, &format!("{} has no Animation yet.", node.name));
    ui.add_space(8.0);
    let tip = "Cuts its picture into frames, and sizes its Sprite to one.";
    if ui.vertical_centered(|ui| widgets::primary(ui, "Add an Animation", tip)).inner.clicked() {
        session.select(vec![session.target()]);
        adding::add_component(session, &ComponentKind::Animation.into());
    }
}

fn frame_size_boxes(ui: &mut Ui, session: &mut Session, subject: &Subject) {
    let mut size = subject.animation.frame_size;
    ui.label("Frame Size");
    for (side, name) in [(&mut size.x, "Frame width"), (&mut size.y, "Frame height")] {
        ui.add_sized([44.0, 22.0], DragValue::new(side).range(1..=8192).speed(0.2))
            .described(name, "The size of one frame of the sheet, in pixels.");
    }
    let tip = "Finds the size of the frames from the gaps between the drawings.";
    if widgets::flat(ui, Some(Icon::WandSparkles), "Guess", false, tip).clicked() {
        size = clips::guess_frame_size(&subject.picture).as_ivec2();
    }
    if size != subject.animation.frame_size {
        set_frame_size(session, subject.id, size);
    }
}

fn set_frame_size(session: &mut Session, id: NodeId, size: IVec2) {
    let (scripts, pictures) = (session.scripts.clone(), session.picture_reader());
    let (address, size) = (Address::new(ComponentKind::Animation, "frame_size"), size.to_value());
    session.edit("Set Frame Size", |document| {
        fields::set(&mut document.scene, &[id], &address, &size, scripts.tables(), pictures)
    });
}

impl Subject {
    fn edit(&self, session: &mut Session, name: &str, change: impl FnOnce(&mut Animation)) {
        session.edit(name, |document| {
            Ok(document.scene.node_mut(self.id).and_then(Node::get_mut).map(change))
        });
    }

    fn new_clip(&self) -> Clip {
        Clip { name: clips::free_name(&self.animation, &self.picture), ..Clip::default() }
    }

    /// The tag that gives a clip its frames and their times.
    fn tag(&self, clip: &Clip) -> Option<&PictureTag> {
        Animation::tag(&self.picture.tags, &clip.name)
    }

    fn frames(&self, clip: &Clip) -> Vec<ClipFrame> {
        let Some(tag) = self.tag(clip) else { return clips::frames_of(clip) };
        let words =
            clip.strip.iter().map(|it| it.word.clone()).chain(std::iter::repeat(String::new()));
        let all = tag.frames.iter().zip(&tag.durations).zip(words);
        all.map(|((&frame, &seconds), word)| ClipFrame { frame, seconds, word }).collect()
    }

    fn frame_size(&self) -> Vec2 {
        points(clips::frame_size(&self.animation, &self.picture))
    }

    /// Stretches a frame over `rect`.
    fn paint_frame(&self, ui: &Ui, rect: Rect, number: u32) {
        let (corner, size) = self.animation.numbered_frame(&self.picture, number);
        let whole = points(self.picture.image.dimensions().into());
        let part = Rect::from_min_size((points(corner) / whole).to_pos2(), points(size) / whole);
        // A hair inside the frame, so that its neighbour on the sheet never shows.
        let part = part.shrink2(Vec2::splat(0.02) / whole);
        ui.painter().image(self.texture, rect, part, Color32::WHITE);
    }

    /// Draws a frame at the largest whole zoom that fits in `room`.
    fn paint_fitted(&self, ui: &Ui, room: Rect, number: u32) {
        ui.painter().rect_filled(room, theme::RADIUS, theme::FIELD);
        let size = self.frame_size() * whole_zoom((room.size() / self.frame_size()).min_elem());
        self.paint_frame(
            ui,
            Rect::from_min_size((room.center() - size / 2.0).round(), size),
            number,
        );
    }
}

fn whole_zoom(fit: f32) -> f32 {
    if fit >= 1.0 { fit.floor() } else { fit }
}

fn points(pixels: UVec2) -> Vec2 {
    vec2(pixels.x as f32, pixels.y as f32)
}
