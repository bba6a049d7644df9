//! A page's blocks, laid out for a narrow panel.

use belfry_tutorial::page::{self, Block, Span, Style, Text};
use egui::{
    Align, FontId, Frame, Label, Layout, RichText, ScrollArea, Stroke, TextFormat, Ui,
    scroll_area::ScrollBarVisibility::{AlwaysHidden, VisibleWhenNeeded},
    text::LayoutJob,
    vec2,
};
use lucide_icons::Icon;

use super::PagePictures;
use crate::{
    theme,
    widgets::{self, highlight},
};

const TEXT_SIZE: f32 = 13.0;
const SPACE: f32 = 7.0;
/// Longer lines are hard to follow.
const MAX_WIDTH: f32 = 680.0;
/// With less than this for each column, a table's rows are shown as paragraphs.
const MIN_COLUMN: f32 = 96.0;
const NAME: egui::Color32 = theme::PREFAB;

pub struct Prose<'a> {
    pub pictures: &'a mut PagePictures,
    /// A picture's file, by the path that the page gives.
    pub picture_file: &'a dyn Fn(&str) -> Option<&'static [u8]>,
    /// The label of the button that a link gets under its paragraph, if it gets one.
    pub link_button: &'a dyn Fn(&str) -> Option<String>,
    /// The link that was clicked.
    pub followed: Option<String>,
}

pub fn job(text: &[Span], size: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    for span in text {
        let (font_id, color) = match span.style {
            Style::Bold => (theme::strong(size), theme::TEXT),
            Style::Code => (FontId::proportional(size), NAME),
            Style::Plain | Style::Italic => (FontId::proportional(size), theme::TEXT_SOFT),
        };
        let color = if span.link.is_some() { theme::ACCENT } else { color };
        let (italics, line_height) = (span.style == Style::Italic, Some((size * 1.45).round()));
        job.append(
            &span.text,
            0.0,
            TextFormat { font_id, color, italics, line_height, ..Default::default() },
        );
    }
    job
}

impl Prose<'_> {
    pub fn page(&mut self, ui: &mut Ui, blocks: &[Block]) {
        // The scroll bar lies over the margin.
        ui.set_max_width((ui.available_width() - 10.0).min(MAX_WIDTH));
        ui.spacing_mut().item_spacing = vec2(0.0, SPACE);
        self.blocks(ui, blocks);
        ui.add_space(SPACE);
    }

    fn blocks(&mut self, ui: &mut Ui, blocks: &[Block]) {
        for block in blocks {
            match block {
                Block::Heading(level, text) => {
                    ui.add_space(if *level == 1 { 2.0 } else { SPACE });
                    let font =
                        theme::strong([19.0, 15.5].get(level - 1).map_or(13.5, |size| *size));
                    let text = RichText::new(page::plain(text)).font(font).color(theme::TEXT);
                    ui.add(Label::new(text).wrap());
                }
                Block::Paragraph(text) => self.paragraph(ui, text),
                Block::List { first, items } => self.list(ui, *first, items),
                Block::Table(rows) => self.table(ui, rows),
                Block::Code(code) => listing(ui, code),
                Block::Picture { path, alt } => {
                    self.pictures.show(ui, path, alt, (self.picture_file)(path));
                }
                Block::Quote(inner) => boxed(ui, theme::RAISED, |ui| self.blocks(ui, inner)),
            }
        }
    }

    fn paragraph(&mut self, ui: &mut Ui, text: &[Span]) {
        self.text(ui, text, TEXT_SIZE);
        for link in text.iter().filter_map(|span| span.link.as_ref()) {
            if let Some(label) = (self.link_button)(link)
                && widgets::flat(ui, Some(Icon::ArrowRight), &label, false, "Turns to it.")
                    .clicked()
            {
                self.followed = Some(link.clone());
            }
        }
    }

    fn text(&mut self, ui: &mut Ui, text: &[Span], size: f32) {
        let mut job = job(text, size);
        job.wrap.max_width = ui.available_width();
        let galley = ui.painter().layout_job(job);
        let response = ui.add(Label::new(galley.clone()).selectable(true));
        let Some(pointer) = response.hover_pos() else { return };
        let pointed = galley.cursor_from_pos(pointer - response.rect.min).index.0;
        let mut end = 0;
        let span = text.iter().find(|span| {
            end += span.text.chars().count();
            pointed < end
        });
        if let Some(link) = span.and_then(|span| span.link.as_ref()) {
            ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
            self.followed = self.followed.take().or(response.clicked().then(|| link.clone()));
        }
    }

    /// A table's row, with its cells one under another.
    fn card(&mut self, ui: &mut Ui, heads: &[Text], row: &[Text]) {
        boxed(ui, theme::RAISED, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, (head, cell)) in heads.iter().zip(row).enumerate() {
                let head = Span { text: format!("{}: ", page::plain(head)), ..Span::default() };
                let head = (index > 0 && heads.len() > 2).then_some(head);
                let text: Text = head.into_iter().chain(cell.iter().cloned()).collect();
                self.text(ui, &text, 12.5);
            }
        });
    }

    fn list(&mut self, ui: &mut Ui, first: Option<u64>, items: &[Vec<Block>]) {
        for (index, item) in (0..).zip(items) {
            ui.with_layout(Layout::left_to_right(Align::TOP), |ui| {
                let mark = first.map_or("•".into(), |first| (first + index).to_string());
                let width = if first.is_some() { 24.0 } else { 14.0 };
                let (_, place) = ui.allocate_space(vec2(width, 17.0));
                widgets::paint_line(ui, place, &mark, theme::strong(TEXT_SIZE), theme::ACCENT);
                ui.vertical(|ui| self.blocks(ui, item));
            });
        }
    }

    fn table(&mut self, ui: &mut Ui, rows: &[Vec<Text>]) {
        let Some((heads, body)) = rows.split_first() else { return };
        let longest = |column: usize| {
            let cells = rows.iter().filter_map(|row| row.get(column));
            cells.map(|cell| page::plain(cell).chars().count()).max().unwrap_or(0)
        };
        let lengths: Vec<usize> = (0..heads.len()).map(longest).collect();
        let width = ui.available_width();
        let is_wordy = lengths.iter().any(|length| *length > 40);
        let needed = MIN_COLUMN * heads.len() as f32;
        if width < if is_wordy { (needed * 2.5).min(560.0) } else { needed * 0.7 } {
            return body.iter().for_each(|row| self.card(ui, heads, row));
        }
        let weights: Vec<f32> =
            lengths.iter().map(|length| (*length).clamp(14, 50) as f32).collect();
        let unit = width / weights.iter().sum::<f32>();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for (index, row) in rows.iter().enumerate() {
                let line = ui.with_layout(Layout::left_to_right(Align::TOP), |ui| {
                    for (cell, weight) in row.iter().zip(&weights) {
                        ui.vertical(|ui| {
                            ui.set_width(weight * unit - 8.0);
                            let text = if index == 0 { &bold(cell) } else { cell };
                            self.text(ui, text, 12.5);
                        });
                        ui.add_space(8.0);
                    }
                });
                let rect = line.response.rect;
                ui.painter().hline(
                    rect.x_range(),
                    rect.bottom() + 1.0,
                    Stroke::new(1.0, theme::LINE),
                );
            }
        });
    }
}

fn bold(text: &[Span]) -> Text {
    text.iter().map(|span| Span { style: Style::Bold, ..span.clone() }).collect()
}

fn listing(ui: &mut Ui, code: &str) {
    boxed(ui, theme::BACKDROP, |ui| {
        let (id, now) = (egui::Id::unique(("listing", code)), ui.input(|input| input.time));
        let just_copied = ui.data(|data| data.get_temp(id)).is_some_and(|at: f64| now - at < 2.0);
        let (icon, label) =
            if just_copied { (Icon::Check, "Copied") } else { (Icon::Copy, "Copy") };
        ui.spacing_mut().item_spacing.y = 2.0;
        if widgets::flat(ui, Some(icon), label, false, "Puts all of it on the clipboard.").clicked()
        {
            ui.ctx().copy_text(code.into());
            ui.data_mut(|data| data.insert_temp(id, now));
        }
        if just_copied {
            ui.ctx().request_repaint_after_secs(0.5);
        }
        let mut job = highlight::layout(code.trim_end(), &[]);
        job.sections.iter_mut().for_each(|section| section.format.font_id.size = 11.5);
        // egui keeps a scroll bar in sight, even that of a listing which is still below the panel.
        let is_below = ui.cursor().top() + TEXT_SIZE > ui.clip_rect().bottom();
        let bar = if is_below { AlwaysHidden } else { VisibleWhenNeeded };
        let area = ScrollArea::horizontal().id_salt(id).scroll_bar_visibility(bar);
        area.show(ui, |ui| ui.add(Label::new(job).extend()));
    });
}

fn boxed(ui: &mut Ui, fill: egui::Color32, content: impl FnOnce(&mut Ui)) {
    Frame::NONE.fill(fill).corner_radius(theme::RADIUS).inner_margin(6).show(ui, |ui| {
        ui.set_width(ui.available_width());
        content(ui);
    });
}
