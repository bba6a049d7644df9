//! The Rules fold: the rules that draw a layer from another, as small pictures.

mod pictures;
mod rule;
mod tile_picker;

use belfry_edit::{
    EditError,
    tiles::{layers, rules::owner_of},
};
use belfry_reflect::{Record, Reflect};
use belfry_scene::{
    AssetKind, AssetPath,
    tiles::{Rule, Rules, TileLayer, Tileset},
};
use egui::Ui;
use lucide_icons::Icon;

use super::{Fold, Painter, Target, drop_down};
use crate::{
    forms::{Form, FormAction, FormEdit},
    log::Logged,
    session::Session,
    theme::{self, Look},
    widgets::{self, Choice},
};

const FOLD: Fold = Fold {
    title: "Rules",
    tip: "Patterns of neighbours that draw one layer from what is painted on another.",
    is_main: false,
};
const SETTINGS: Fold = Fold {
    title: "All rules' settings",
    tip: "The layer that they look at, and the tileset that they lay.",
    is_main: false,
};

#[derive(Default)]
pub struct RuleEditor {
    /// The name of the layer whose rules show, where several look at the one being painted.
    layer: String,
    selected: usize,
    /// The tiles that a click in the pattern asks for. With none, it asks for any.
    asked: Vec<u32>,
}

/// One layer's rules, as they were when the frame began.
#[derive(Clone, Copy)]
struct Ruled<'a> {
    target: &'a Target,
    layer: usize,
    rules: &'a Rules,
    /// The tilesets of the source's tiles, and of the outputs.
    looked_at: Option<&'a Tileset>,
    laid: Option<&'a Tileset>,
}

impl<'a> Ruled<'a> {
    fn new(target: &'a Target, layer: usize) -> Option<Self> {
        let rules = target.map.layers.get(layer)?.rules.as_ref()?;
        let laid = target.map.tilesets.iter().position(|it| Some(it) == rules.tileset.as_ref());
        let source = target.map.layers.iter().find(|it| it.name == rules.source);
        let used = source.and_then(|it| it.cells.tiles().next()?.1.tile()).map(|it| it.0);
        let looked_at =
            used.or((0..target.map.tilesets.len()).find(|it| Some(*it) != laid)).unwrap_or(0);
        Some(Self {
            target,
            layer,
            rules,
            looked_at: target.tileset(looked_at),
            laid: laid.and_then(|it| target.tileset(it)),
        })
    }

    fn edit(self, session: &mut Session, name: &str, edit: impl FnOnce(&mut Rules)) {
        self.target.edit_layer(session, name, self.layer, |layer| {
            layer.rules.as_mut().map(edit).unwrap_or_default()
        });
    }
}

impl Painter {
    pub(super) fn rules(&mut self, ui: &mut Ui, session: &mut Session, target: &Target) {
        let Some(painted) = target.layer() else { return };
        let (map, own) = (&target.map, owner_of(&target.map, target.layer));
        let looks_here =
            |at: &usize| map.layers[*at].rules.as_ref().is_some_and(|it| it.source == painted.name);
        let layers = own.map_or_else(
            || (0..map.layers.len()).rev().filter(looks_here).collect(),
            |it| vec![it],
        );
        let shown = layers
            .iter()
            .find(|it| map.layers[**it].name == self.rule_editor.layer)
            .or(layers.first());
        let ruled = shown.and_then(|it| Ruled::new(target, *it));
        let detail =
            ruled.map(|it| widgets::counted(it.rules.list.len(), "rule")).unwrap_or_default();
        let (open, mut end) = FOLD.show(ui, &detail);
        if !open {
            return;
        }
        let tip = "Adds a layer in front of this one, which rules draw from what you paint here.";
        let can_add = own.is_none() && !map.tilesets.is_empty();
        if end
            .add_enabled_ui(can_add, |ui| {
                widgets::icon_button(ui, Icon::Plus, "Add a layer with rules", tip)
            })
            .inner
            .clicked()
        {
            self.add_ruled_layer(session, target, painted);
        }
        let Some(ruled) = ruled else {
            widgets::note(
                ui,
                "Paint this layer plainly, and let rules add its edges, grass and shadows. Start with +.",
                theme::TEXT_FAINT,
            );
            return;
        };
        ui.horizontal(|ui| {
            widgets::note(ui, "They draw", theme::TEXT_FAINT);
            let button = drop_down(
                ui,
                &map.layers[ruled.layer].name,
                "Layer with rules",
                "Chooses among the layers that are drawn from this one.",
            );
            let choice = |at: &usize| {
                Choice::new(
                    &map.layers[*at].name,
                    "",
                    Look::new(Icon::Layers2, theme::TEXT_SOFT),
                    *at,
                )
            };
            if let Some(at) =
                widgets::choose_below(&button, 240.0, || layers.iter().map(choice).collect())
            {
                (self.rule_editor.layer, self.rule_editor.selected) =
                    (map.layers[at].name.clone(), 0);
            }
        });
        self.rule_editor.selected =
            self.rule_editor.selected.min(ruled.rules.list.len().saturating_sub(1));
        ui.horizontal(|ui| self.rule_buttons(ui, session, ruled));
        self.rule_cards(ui, session, ruled);
        self.rule(ui, session, ruled);
        if SETTINGS.show(ui, "").0 {
            settings(ui, session, ruled);
        }
    }

    fn add_ruled_layer(&mut self, session: &mut Session, target: &Target, painted: &TileLayer) {
        let name = layers::free_name(
            &format!("{} tiles", painted.name),
            target.map.layers.iter().map(|it| &it.name),
        );
        let tileset = target.map.tilesets.get(self.palette.tileset).cloned();
        let rules = Rules {
            source: painted.name.clone(),
            tileset,
            list: vec![new_rule(&[])],
            ..Rules::default()
        };
        let TileLayer { offset, sort_layer, .. } = *painted;
        let layer = TileLayer {
            name: name.clone(),
            offset,
            sort_layer,
            rules: Some(rules),
            ..TileLayer::default()
        };
        target.edit_map(session, "Add a layer with rules", |map| {
            map.layers.insert(target.layer + 1, layer);
            Ok(())
        });
        self.rule_editor = RuleEditor { layer: name, ..RuleEditor::default() };
    }

    fn rule_buttons(&mut self, ui: &mut Ui, session: &mut Session, ruled: Ruled<'_>) {
        let (at, list) = (self.rule_editor.selected, &ruled.rules.list);
        ui.spacing_mut().item_spacing.x = 0.0;
        let mut button = |enabled, icon, name: &str, tip: &str| {
            ui.add_enabled_ui(enabled, |ui| widgets::icon_button(ui, icon, name, tip))
                .inner
                .clicked()
        };
        let mut change = |name: &str, selected: usize, change: &dyn Fn(&mut Vec<Rule>)| {
            ruled.edit(session, name, |it| change(&mut it.list));
            self.rule_editor.selected = selected;
        };
        if button(
            true,
            Icon::Plus,
            "Add rule",
            "Adds a rule before this one, so that it is tried first.",
        ) {
            change("Add rule", at, &|it| it.insert(at, new_rule(list)));
        }
        if button(!list.is_empty(), Icon::Copy, "Copy rule", "Adds a copy after this one.") {
            change("Copy rule", at + 1, &|it| {
                it.insert(at + 1, Rule { seed: new_rule(list).seed, ..list[at].clone() })
            });
        }
        if button(
            at > 0,
            Icon::ArrowLeft,
            "Try rule earlier",
            "Moves it before the last, whose tiles then lie behind its own.",
        ) {
            change("Reorder rules", at - 1, &|it| it.swap(at, at - 1));
        }
        if button(
            at + 1 < list.len(),
            Icon::ArrowRight,
            "Try rule later",
            "Moves it after the next.",
        ) {
            change("Reorder rules", at + 1, &|it| it.swap(at, at + 1));
        }
        if button(!list.is_empty(), Icon::Trash2, "Delete rule", "Deletes this rule.") {
            change("Delete rule", at, &|it| drop(it.remove(at)));
        }
    }
}

/// With a seed that none of the others has, so that its chances are its own.
fn new_rule(others: &[Rule]) -> Rule {
    let seed = others.iter().map(|it| it.seed).max().unwrap_or(0).saturating_add(1);
    Rule { name: "rule".into(), pattern: "? ? ? / ? # ? / ? ? ?".into(), seed, ..Rule::default() }
}

fn settings(ui: &mut Ui, session: &mut Session, ruled: Ruled<'_>) {
    let form = Form {
        hidden: vec!["list"],
        ..Form::new(session, "Rules", Rules::schema(), vec![ruled.rules.to_value()])
    };
    if let Some(FormEdit { path, label, action: FormAction::Set(value) }) = form.show(ui).pop() {
        ruled.edit(session, &format!("Set the rules' {label}"), |it| {
            Rules::schema().set(it, &path, value).log_error("can't set a field")
        });
        session.load_references();
    }
    ui.horizontal(|ui| {
        let copy = widgets::flat(ui, Some(Icon::Import), "Take from…", false, "Replaces these rules with those of another map's layer: the one of this name, or else its first.");
        let maps = || {
            let others = session.files().filter(|it| it.kind() == Some(AssetKind::Tilemap) && **it != ruled.target.path);
            others.map(|it| Choice::new(it.stem(), it.as_str(), Look::of_file(it.kind()), it.clone())).collect()
        };
        if let Some(path) = widgets::choose_below(&copy, 340.0, maps) {
            let other = rules_in(session, &path, &ruled.target.map.layers[ruled.layer].name);
            if let Some(Rules { list, tileset, .. }) = session.checked(other) {
                ruled.edit(session, "Take rules from another map", |it| (it.list, it.tileset) = (list, tileset));
                session.load_references();
            }
        }
        if widgets::flat(ui, Some(Icon::Unlink), "Remove rules", false, "Keeps the tiles that they drew, to paint on by hand.").clicked() {
            ruled.target.edit_layer(session, "Remove rules", ruled.layer, |it| it.rules = None);
        }
    });
}

fn rules_in(session: &Session, path: &AssetPath, name: &str) -> Result<Rules, EditError> {
    let ruled = session
        .project
        .tilemap(path)?
        .layers
        .into_iter()
        .filter_map(|it| Some((it.name != name, it.rules?)));
    Ok(ruled.min_by_key(|it| it.0).ok_or_else(|| format!("{path} has no rules."))?.1)
}
