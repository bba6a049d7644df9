//! The few controls that every panel is made of. Each takes a name and a tooltip.

mod chooser;
mod culling;
pub mod drawing;
pub mod highlight;
mod keyboard;
mod label_room;
mod marks;
mod numbers;
mod page_pictures;
pub mod prose;
mod reveal;
mod row;
mod sheets;
mod step_scale;
mod thumbnails;
mod topic;

use belfry_scene::AssetPath;
pub use chooser::{Choice, choose, choose_below, matches};
pub use culling::is_needed;
use egui::{
    Align2, Button, Color32, Rect, Response, RichText, Role, Sense, TextEdit, Ui, WidgetInfo,
    WidgetText, vec2,
};
pub use keyboard::{
    can_take_keyboard, entered, note_typed_field, release_keyboard, select_text, take_typed_field,
};
pub use label_room::LabelRoom;
use lucide_icons::Icon;
pub use marks::{TAG_MARGIN, origin, rimmed_line, staleness, tag};
pub use numbers::{counted, number_text, short, short_pair};
pub use page_pictures::PagePictures;
pub use reveal::{reveal, reveal_next_frame};
pub use row::Row;
pub use sheets::{Sheets, replayed};
pub use step_scale::StepScale;
pub use thumbnails::Thumbnails;
pub use topic::{Topic, note_topic};

use crate::theme::{self, Look};

pub trait Described {
    /// Gives a control the name that screen readers say, and a tooltip that says what it does.
    fn described(self, name: impl Into<String>, tip: &str) -> Self;
}

impl Described for Response {
    fn described(self, name: impl Into<String>, tip: &str) -> Self {
        self.accessible_name(name).on_hover_text(tip).on_disabled_hover_text(tip)
    }
}

pub fn icon_text(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(theme::icons(14.0))
}

pub fn paint_icon(ui: &Ui, center: egui::Pos2, look: Look, size: f32) {
    ui.painter().text(
        center,
        Align2::CENTER_CENTER,
        look.icon.unicode(),
        theme::icons(size),
        look.color,
    );
}

/// A flat button that fills on hover, and stays filled while it is `on`.
pub fn flat(ui: &mut Ui, icon: Option<Icon>, label: &str, on: bool, tip: &str) -> Response {
    let button = match icon {
        Some(icon) => Button::new((icon_text(icon), label)),
        None => Button::new(label),
    };
    ui.add(button.selected(on).frame_when_inactive(on)).described(label, tip)
}

/// The button of an open file. One that has gone from the disk says so.
pub fn file_tab(ui: &mut Ui, path: &AssetPath, state: FileState, on: bool) -> Response {
    let name = format!("{}{}", path.file_name(), if state.unsaved { " •" } else { "" });
    if !state.deleted {
        return flat(ui, None, &name, on, &format!("Shows {path}. Ctrl+S saves it."));
    }
    let label = format!("{name} (deleted)");
    let button = Button::new(RichText::new(&label).color(theme::WARNING));
    let tip = format!("{path} has gone from the disk. Ctrl+S here writes it again.");
    ui.add(button.selected(on).frame_when_inactive(on)).described(label, &tip)
}

#[derive(Clone, Copy)]
pub struct FileState {
    pub unsaved: bool,
    pub deleted: bool,
}

/// A tab's title, which shows how many things need attention if any do.
pub fn counted_title(title: &str, count: usize, color: Color32) -> WidgetText {
    match count {
        0 => title.into(),
        _ => RichText::new(format!("{title} ({count})")).color(color).into(),
    }
}

pub fn button(ui: &mut Ui, label: &str, tip: &str) -> Response {
    ui.button(label).described(label, tip)
}

/// The one button that a page or dialog is for.
pub fn primary(ui: &mut Ui, label: &str, tip: &str) -> Response {
    let text = RichText::new(label).font(theme::strong(12.5)).color(theme::BACKDROP);
    ui.add(Button::new(text).fill(theme::ACCENT)).described(label, tip)
}

pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, tip: &str) -> Response {
    icon_toggle(ui, icon, name, false, tip)
}

pub fn icon_toggle(ui: &mut Ui, icon: Icon, name: &str, on: bool, tip: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(24.0, 22.0), Sense::click());
    icon_face(
        ui,
        rect,
        response,
        Look::new(icon, if on { theme::ACCENT } else { theme::TEXT_SOFT }),
        on,
    )
    .described(name, tip)
}

/// An icon button on top of a row that is already laid out.
pub fn icon_button_at(ui: &Ui, rect: Rect, look: Look, name: &str, tip: &str) -> Response {
    let response = ui.interact(rect, ui.scope_id().with((name, rect.top() as i32)), Sense::CLICK);
    icon_face(ui, rect, response, look, false).described(name, tip)
}

fn icon_face(ui: &Ui, rect: Rect, response: Response, look: Look, on: bool) -> Response {
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), on, ""));
    let lit = response.hovered() || response.has_focus();
    if on || lit {
        ui.painter().rect_filled(
            rect,
            theme::RADIUS,
            if on { theme::ACCENT_FILL } else { theme::HOVER },
        );
    }
    paint_icon(ui, rect.center(), look, 14.0);
    response
}

/// An empty tick box is too small to be told from the panel by its fill alone.
pub fn outline_tick_boxes(ui: &mut Ui) {
    let color = theme::TEXT_FAINT.gamma_multiply(0.6);
    ui.visuals_mut().widgets.inactive.bg_stroke = egui::Stroke::new(1.0, color);
}

/// A box as wide as the room that is left. Esc empties it.
pub fn search_box(ui: &mut Ui, text: &mut String, name: &str, tip: &str) -> Response {
    let edit = TextEdit::singleline(text)
        .id_salt(name)
        .hint_text(name.to_owned())
        .prefix(icon_text(Icon::Search).color(theme::TEXT_FAINT));
    let response =
        ui.add(edit.desired_width(f32::INFINITY).margin(vec2(6.0, 3.0))).described(name, tip);
    if response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        text.clear();
    }
    response
}

/// A text box that takes the keyboard when `fresh`, with its text selected.
pub fn name_box(ui: &mut Ui, text: &mut String, fresh: bool, name: &str, tip: &str) -> Response {
    let id = ui.scope_id().with(name);
    if fresh {
        ui.memory_mut(|memory| memory.request_focus(id));
        select_text(ui.ctx(), id, 0..text.chars().count());
    }
    ui.add(TextEdit::singleline(text).id(id).desired_width(f32::INFINITY).margin(vec2(6.0, 3.0)))
        .described(name, tip)
}

/// What an empty panel says instead.
pub fn empty_note(ui: &mut Ui, text: &str) {
    ui.add_space(18.0);
    ui.vertical_centered(|ui| {
        ui.set_max_width(ui.available_width().min(340.0) - 16.0);
        ui.label(RichText::new(text).color(theme::TEXT_FAINT));
    });
}

pub fn note(ui: &mut Ui, text: impl Into<String>, color: Color32) -> Response {
    ui.add(egui::Label::new(RichText::new(text).font(theme::small()).color(color)).wrap())
}

/// One line of text, cut short with an ellipsis at `width`.
pub fn line_galley(
    ui: &Ui,
    text: &str,
    font: egui::FontId,
    color: Color32,
    width: f32,
) -> std::sync::Arc<egui::Galley> {
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width.max(0.0));
    ui.painter().layout_job(job)
}

/// Draws one line at the left of `rect`, and returns its width.
pub fn paint_line(ui: &Ui, rect: Rect, text: &str, font: egui::FontId, color: Color32) -> f32 {
    let galley = line_galley(ui, text, font, color, rect.width());
    let size = galley.size();
    ui.painter().galley(rect.left_center() - vec2(0.0, size.y / 2.0), galley, color);
    size.x
}

/// Fills `outer` but for `hole`. With no graphics card, each pixel that is painted twice costs time.
pub fn fill_around(hole: egui::Rect, outer: egui::Rect, colour: egui::Color32) -> egui::Shape {
    let beside = outer.with_min_y(hole.top()).with_max_y(hole.bottom());
    let mut mesh = egui::Mesh::default();
    for side in [
        outer.with_max_y(hole.top()),
        outer.with_min_y(hole.bottom()),
        beside.with_max_x(hole.left()),
        beside.with_min_x(hole.right()),
    ] {
        mesh.add_colored_rect(side, colour);
    }
    mesh.into()
}
