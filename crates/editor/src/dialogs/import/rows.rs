//! A row for each layer, value and class: its role, and what stands for it.

use std::collections::BTreeSet;

use belfry_import::{Choices, GivenRole, Imported, Kit, Reason, Role, StandIn, Subject};
use belfry_scene::AssetKind;
use egui::{
    Align, Button, Layout, Rect, Response, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2,
};
use heck::ToTitleCase;
use lucide_icons::Icon;

use crate::{
    session::Session,
    theme::{self, Look},
    widgets::{self, Choice, Described},
};

const ROW: f32 = 38.0;
const ROLE_WIDTH: f32 = 104.0;
const PREFAB_WIDTH: f32 = 124.0;
const SCROLL_BAR: f32 = 12.0;

pub fn drop_down(ui: &mut Ui, text: RichText, width: f32, name: &str, tip: &str) -> Response {
    let reads = text.text().to_owned();
    let button = Button::new(text)
        .right_text(widgets::icon_text(Icon::ChevronDown).color(theme::TEXT_FAINT))
        .truncate();
    let response = ui.add_sized([width, 22.0], button).described(name, tip);
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_value(reads));
    response
}

/// Whether it is about only some of a layer's tiles or objects.
fn is_part(given: &GivenRole) -> bool {
    matches!(given.subject, Subject::TilesOfLayer | Subject::ObjectsOfLayer)
}

/// Choices go by name, so a name has one row: that of a guess which acts, if it has one.
fn listed<'a>(imported: &'a Imported, filter: &str) -> Vec<&'a GivenRole> {
    let is_whole = |it: &&GivenRole| !is_part(it);
    let mut rows = Vec::from_iter(
        imported.roles.iter().filter(is_whole).filter(|it| widgets::matches(filter, &it.name)),
    );
    rows.sort_by_cached_key(|it| {
        (it.subject, it.name.to_lowercase(), it.guess.role == Role::Scenery)
    });
    let mut seen = BTreeSet::new();
    rows.retain(|it| seen.insert(&it.name));
    rows
}

pub fn show(
    ui: &mut Ui,
    session: &Session,
    imported: &Imported,
    choices: &mut Choices,
    filter: &mut String,
) {
    widgets::search_box(
        ui,
        filter,
        "Filter rows",
        "Shows only the layers, values and classes that match.",
    );
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width() - SCROLL_BAR, 18.0), Sense::hover());
    for (title, column) in ["Name", "Role", "Becomes"].into_iter().zip(columns(rect)) {
        widgets::paint_line(ui, column, title, theme::small(), theme::TEXT_FAINT);
    }
    let rows = listed(imported, filter);
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, rows.len(), |ui, visible| {
        for given in &rows[visible] {
            let (rect, _) = ui.allocate_exact_size(vec2(rect.width(), ROW), Sense::hover());
            ui.painter().hline(rect.x_range(), rect.top(), (1.0, theme::LINE));
            let [name, role, prefab] = columns(rect);
            name_cell(ui, name, given, imported);
            let mut cell = |salt, rect| {
                ui.new_child(
                    UiBuilder::new()
                        .id_salt((salt, &given.name))
                        .max_rect(rect)
                        .layout(Layout::left_to_right(Align::Center)),
                )
            };
            role_cell(&mut cell("role", role), given, choices);
            let offer = imported.offers.get(&given.name).map(|it| it.kit);
            prefab_cell(&mut cell("prefab", prefab), session, &given.name, offer, choices);
        }
    });
}

fn columns(row: Rect) -> [Rect; 3] {
    let (rest, prefab) = row.split_left_right_at_x(row.right() - PREFAB_WIDTH);
    let (name, role) = rest.split_left_right_at_x(rest.right() - ROLE_WIDTH - 6.0);
    [name.with_max_x(name.right() - 6.0), role, prefab]
}

fn name_cell(ui: &Ui, rect: Rect, given: &GivenRole, imported: &Imported) {
    let GivenRole { subject, name, guess } = given;
    let icon = match subject {
        Subject::Layer | Subject::TilesOfLayer | Subject::ObjectsOfLayer => Icon::Layers2,
        Subject::Value => Icon::Grid2x2,
        Subject::Class => Icon::Tag,
        Subject::Object => Icon::Shapes,
    };
    widgets::paint_icon(
        ui,
        rect.left_center() + vec2(9.0, 0.0),
        Look::new(icon, theme::TEXT_SOFT),
        14.0,
    );
    let (top, bottom) = rect
        .with_min_x(rect.left() + 24.0)
        .shrink2(vec2(0.0, 3.0))
        .split_top_bottom_at_fraction(0.52);
    let differs = |it: &&GivenRole| is_part(it) && it.name == *name && it.guess.role != guess.role;
    let parts =
        imported.roles.iter().filter(differs).map(|GivenRole { subject, guess, .. }| {
            let things = if *subject == Subject::TilesOfLayer { "tiles" } else { "objects" };
            format!("Some {things} are {}: {}", guess.role, guess.reason)
        });
    let mut whys = Vec::from_iter(parts);
    let own = format!("{}: {}", subject.to_string().to_title_case(), guess.reason);
    whys.insert(if guess.reason == Reason::NoSign { whys.len() } else { 0 }, own);
    widgets::paint_line(ui, top, name, theme::body(), theme::TEXT);
    widgets::paint_line(
        ui,
        bottom,
        &whys[0],
        theme::small(),
        if guess.is_doubtful { theme::WARNING } else { theme::TEXT_FAINT },
    );
    ui.interact(rect, ui.scope_id().with(name), Sense::hover())
        .on_hover_text(format!("{name}\n{}.", whys.join(".\n")));
}

/// Its label, what it does and its icon.
fn about(role: Role) -> (&'static str, &'static str, Icon) {
    match role {
        Role::Scenery => ("Scenery", "Bodies pass through it.", Icon::Image),
        Role::Solid => ("Solid", "It stops bodies.", Icon::BrickWall),
        Role::OneWay => ("One-way", "It stops bodies that come from above.", Icon::ArrowUpToLine),
        Role::Ladder => ("Ladder", "Bodies can climb it.", Icon::ArrowUpDown),
        Role::Hazard => ("Hazard", "It sends a player back.", Icon::Skull),
    }
}

fn role_cell(ui: &mut Ui, GivenRole { name, guess, .. }: &GivenRole, choices: &mut Choices) {
    let chosen = choices.role(name);
    let color = if chosen.is_some() || guess.reason == Reason::Chosen {
        theme::ACCENT
    } else {
        theme::TEXT
    };
    let text = RichText::new(about(chosen.unwrap_or(guess.role)).0).color(color);
    let button =
        drop_down(ui, text, ROLE_WIDTH, &format!("Role of {name}"), "What it does to bodies.");
    let roles = || {
        let guessed = Choice::new(
            "As guessed",
            "Lets Belfry work it out.",
            Look::new(Icon::Sparkles, theme::TEXT_SOFT),
            None,
        );
        let choice = |role| {
            let (label, help, icon) = about(role);
            Choice::new(label, help, Look::new(icon, theme::TEXT_SOFT), Some(role))
        };
        Role::ALL.map(choice).into_iter().chain([guessed]).collect()
    };
    if let Some(role) = widgets::choose_below(&button, 320.0, roles) {
        choices.set_role(name, role);
    }
}

fn prefab_cell(
    ui: &mut Ui,
    session: &Session,
    name: &str,
    offer: Option<Kit>,
    choices: &mut Choices,
) {
    let text = match (choices.stand_in(name), offer) {
        (Some(StandIn::Prefab(path)), _) => RichText::new(path.stem()).color(theme::PREFAB),
        (Some(&StandIn::Kit(kit)), _) | (None, Some(kit @ Kit::Player)) => {
            RichText::new(kit.about().0).color(theme::GOOD)
        }
        (None, Some(kit)) => RichText::new(format!("{}?", kit.about().0)).color(theme::TEXT_FAINT),
        (Some(StandIn::Nothing), _) | (None, None) => {
            RichText::new("Itself").color(theme::TEXT_FAINT)
        }
    };
    let tip = "A ready node or a prefab, which is put wherever the map has this.";
    let button = drop_down(ui, text, PREFAB_WIDTH, &format!("Prefab for {name}"), tip);
    let all = || {
        let mut kits = Kit::ALL;
        kits.sort_by_key(|it| Some(*it) != offer);
        let ready = |kit: Kit| {
            Choice::new(
                kit.about().0,
                kit.about().1,
                Look::new(Icon::Package, theme::GOOD),
                StandIn::Kit(kit),
            )
        };
        let itself = Choice::new(
            "Itself",
            "It stays as the map has it.",
            Look::new(Icon::X, theme::TEXT_FAINT),
            StandIn::Nothing,
        );
        let scenes = session.files().filter(|it| it.kind() == Some(AssetKind::Scene));
        let scenes = scenes.map(|it| {
            Choice::new(
                it.stem(),
                it.as_str(),
                Look::of_file(it.kind()),
                StandIn::Prefab(it.clone()),
            )
        });
        [itself].into_iter().chain(kits.map(ready)).chain(scenes).collect()
    };
    if let Some(stand_in) = widgets::choose_below(&button, 380.0, all) {
        choices.set_stand_in(name, Some(stand_in));
    }
}
