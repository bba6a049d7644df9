//! A table of things that two sides have changed, with a button for each side's value.

use belfry_merge::Side;
use egui::{Button, Label, RichText, ScrollArea, Ui, vec2};

use crate::{
    theme,
    widgets::{self, Described},
};

const GAP: f32 = 8.0;
const SCROLL_BAR: f32 = 12.0;
const ROW: f32 = 50.0;

pub struct SideName {
    /// Over its column.
    pub title: String,
    /// As in "Take all ours".
    pub word: &'static str,
    /// As in "Takes every value from the file".
    pub whose: &'static str,
}

pub struct Difference<'a> {
    pub subject: String,
    pub values: [&'a str; 2],
    pub picked: Option<Side>,
}

pub enum Pick {
    /// With the difference's place in the list.
    One(usize, Side),
    All(Side),
}

pub fn choose_sides(
    ui: &mut Ui,
    salt: &str,
    names: &[SideName; 2],
    differences: &[Difference<'_>],
) -> Option<Pick> {
    ui.spacing_mut().item_spacing = vec2(GAP, 4.0);
    let width = (ui.available_width() - SCROLL_BAR - GAP) / 2.0;
    let mut pick = ui.horizontal(|ui| column_headings(ui, names, width)).inner.map(Pick::All);
    ui.separator();
    let room = (ui.ctx().content_rect().height() * 0.8 - 230.0).max(ROW);
    let list = ScrollArea::vertical().id_salt(salt).auto_shrink([false, true]);
    list.max_height(room).min_scrolled_height(room).show_rows(
        ui,
        ROW,
        differences.len(),
        |ui, rows| {
            for index in rows {
                let shown = ui.allocate_ui(vec2(ui.available_width(), ROW), |ui| {
                    row(ui, names, &differences[index], width)
                });
                pick = shown.inner.map(|side| Pick::One(index, side)).or(pick.take());
            }
        },
    );
    ui.add_space(4.0);
    let state = match differences.iter().filter(|it| it.picked.is_none()).count() {
        0 => "All are chosen.".into(),
        left => format!("{left} left to choose."),
    };
    widgets::note(ui, state, theme::TEXT_SOFT);
    pick
}

fn column_headings(ui: &mut Ui, names: &[SideName; 2], width: f32) -> Option<Side> {
    let mut all = None;
    for (side, SideName { title, word, whose }) in Side::BOTH.into_iter().zip(names) {
        let layout = egui::Layout::right_to_left(egui::Align::Center);
        ui.allocate_ui_with_layout(vec2(width, theme::ROW_HEIGHT), layout, |ui| {
            if widgets::button(
                ui,
                &format!("Take all {word}"),
                &format!("Takes every value from {whose}."),
            )
            .clicked()
            {
                all = Some(side);
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(
                    Label::new(RichText::new(title).font(theme::strong(12.5)).color(theme::TEXT))
                        .truncate(),
                );
            });
        });
    }
    all
}

fn row(
    ui: &mut Ui,
    names: &[SideName; 2],
    Difference { subject, values, picked }: &Difference<'_>,
    width: f32,
) -> Option<Side> {
    let mut clicked = None;
    ui.set_min_height(ROW);
    ui.add(Label::new(RichText::new(subject).color(theme::TEXT)).truncate());
    ui.horizontal(|ui| {
        ui.set_max_width(2.0 * width + GAP);
        for ((side, value), SideName { word, .. }) in Side::BOTH.into_iter().zip(values).zip(names)
        {
            let button = Button::new(*value).selected(*picked == Some(side)).truncate();
            let response = ui.add_sized([width, theme::ROW_HEIGHT], button);
            if response
                .described(format!("{subject}: {word}"), &format!("Takes {word}: {value}"))
                .clicked()
            {
                clicked = Some(side);
            }
        }
    });
    clicked
}
