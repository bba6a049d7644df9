//! An auto-layer's rules, as ours.

use belfry_edit::tiles::rules::{Pattern, Test, block_text};
use belfry_scene::tiles::{Outside, Rule, RuleOutput, Stagger};
use glam::{DVec2, IVec2};
use serde::Deserialize;
use serde_json::Value;

use super::{
    art::Swatches,
    model::{LayerDefinition, LayerInstance, Level},
};
use crate::batch::Batch;

/// In a pattern, this stands for any value, and a multiple of a thousand for a group of them.
const ANYTHING: u32 = 1_000_001;
const GROUP_STEP: u32 = 1000;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RuleGroup {
    uid: i64,
    name: String,
    active: Option<bool>,
    is_optional: bool,
    required_biome_values: Vec<String>,
    /// 0 if any of those values will do, and 1 if all are needed.
    biome_requirement_mode: u8,
    rules: Vec<AutoRule>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct AutoRule {
    uid: i32,
    active: Option<bool>,
    pattern: Vec<i32>,
    tile_rects_ids: Option<Vec<Vec<u32>>>,
    /// What files had before 1.5.
    tile_ids: Option<Vec<u32>>,
    tile_mode: String,
    alpha: Option<f64>,
    chance: Option<f64>,
    break_on_match: bool,
    flip_x: bool,
    flip_y: bool,
    x_modulo: i32,
    y_modulo: i32,
    x_offset: i32,
    y_offset: i32,
    checker: String,
    tile_x_offset: f64,
    tile_y_offset: f64,
    tile_random_x_min: f64,
    tile_random_x_max: f64,
    tile_random_y_min: f64,
    tile_random_y_max: f64,
    pivot_x: f64,
    pivot_y: f64,
    out_of_bounds_value: Option<u32>,
    perlin_active: bool,
    perlin_scale: Option<f64>,
}

/// One auto-layer in one level.
pub struct RuleReader<'a> {
    pub level: &'a Level,
    pub layer: &'a LayerInstance,
    pub definition: &'a LayerDefinition,
    /// The IntGrid that it looks at.
    pub source: (&'a LayerDefinition, &'a Swatches),
    /// Of its tileset.
    pub columns: u32,
    /// A `1` for each tile that nothing shows through.
    pub opaque: &'a str,
}

impl RuleReader<'_> {
    /// Those of the groups that this level doesn't use are kept, unticked.
    pub fn rules(&self, batch: &mut Batch<'_>) -> Vec<Rule> {
        let mut rules = Vec::new();
        for group in &self.definition.auto_rule_groups {
            for rule in &group.rules {
                match self.rule(rule) {
                    Some(read) => rules.push(Rule {
                        name: group.name.clone(),
                        active: read.active && self.uses(group),
                        ..read
                    }),
                    None => batch.leave_out("rules that are too large, in the groups", &group.name),
                }
            }
        }
        rules
    }

    fn uses(&self, group: &RuleGroup) -> bool {
        let (is_active, wanted) = (group.active != Some(false), &group.required_biome_values);
        let biome = self
            .level
            .field_instances
            .iter()
            .find(|it| Some(it.def_uid) == self.definition.biome_field_uid);
        let Some(biome) = biome.filter(|_| is_active && !wanted.is_empty()) else {
            return (is_active && !group.is_optional)
                || self.layer.optional_rules.contains(&group.uid);
        };
        let values =
            biome.value.as_array().map_or(std::slice::from_ref(&biome.value), Vec::as_slice);
        let has = |name: &String| values.contains(&Value::String(name.clone()));
        if group.biome_requirement_mode == 0 {
            wanted.iter().any(has)
        } else {
            wanted.iter().all(has)
        }
    }

    fn rule(&self, rule: &AutoRule) -> Option<Rule> {
        let tests = Vec::from_iter(rule.pattern.iter().map(|it| self.test(*it)));
        let can_fit = tests.iter().all(Option::is_some);
        let pattern = Pattern::new(tests.into_iter().map(Option::unwrap_or_default).collect())?;
        let old = rule.tile_ids.clone().unwrap_or_default();
        let old = if rule.tile_mode == "Stamp" {
            vec![old]
        } else {
            old.into_iter().map(|it| vec![it]).collect()
        };
        let blocks =
            rule.tile_rects_ids.as_ref().unwrap_or(&old).iter().filter(|it| !it.is_empty());
        let beyond = rule.out_of_bounds_value.map(|it| self.source.1.tile_of_value.get(&it));
        Some(Rule {
            name: String::new(),
            active: rule.active != Some(false) && can_fit,
            pattern: pattern.to_string(),
            outputs: blocks.map(|it| self.output(rule, it)).collect::<Option<_>>()?,
            chance: rule.chance.unwrap_or(1.0).clamp(0.0, 1.0),
            flip_x: rule.flip_x,
            flip_y: rule.flip_y,
            stops_later: rule.break_on_match,
            patch_size: if rule.perlin_active {
                (1.0 / rule.perlin_scale.unwrap_or(0.2)).round().clamp(1.0, 1000.0)
            } else {
                0.0
            },
            every: IVec2::new(rule.x_modulo, rule.y_modulo).clamp(IVec2::ONE, IVec2::splat(8192)),
            starting_at: IVec2::new(rule.x_offset, rule.y_offset),
            stagger: match rule.checker.as_str() {
                "Horizontal" => Stagger::Rows,
                "Vertical" => Stagger::Columns,
                _ => Stagger::Off,
            },
            opacity: rule.alpha.unwrap_or(1.0).clamp(0.0, 1.0),
            outside: beyond
                .map_or(Outside::Unfit, |it| it.map_or(Outside::Empty, |_| Outside::Tile)),
            outside_tile: beyond.flatten().copied().unwrap_or(0),
            seed: rule.uid,
        })
    }

    /// `None` if it asks for a value that the IntGrid no longer has.
    fn test(&self, entry: i32) -> Option<Test> {
        let (definition, swatches) = self.source;
        let values = match entry.unsigned_abs() {
            0 => return Some(Test::Whatever),
            ANYTHING => return Some(if entry > 0 { Test::Filled } else { Test::Empty }),
            group @ GROUP_STEP.. => {
                let members = definition
                    .int_grid_values
                    .iter()
                    .filter(|it| it.group_uid == Some((group / GROUP_STEP - 1).into()));
                members.filter_map(|it| it.value).collect()
            }
            value => vec![value],
        };
        match Vec::from_iter(values.iter().filter_map(|it| swatches.tile_of_value.get(it).copied()))
        {
            tiles if tiles.is_empty() => (entry < 0).then_some(Test::Whatever),
            tiles if entry > 0 => Some(Test::Is(tiles)),
            tiles => Some(Test::IsNot(tiles)),
        }
    }

    fn output(&self, rule: &AutoRule, tiles: &[u32]) -> Option<RuleOutput> {
        let place = |tile: &u32| {
            IVec2::new(
                (tile % self.columns) as i32,
                (tile / self.columns).min(i32::MAX as u32 - 1) as i32,
            )
        };
        let (min, max) = (
            tiles.iter().map(place).reduce(IVec2::min)?,
            tiles.iter().map(place).reduce(IVec2::max)?,
        );
        let scatter = [
            DVec2::new(rule.tile_random_x_min, rule.tile_random_y_min),
            DVec2::new(rule.tile_random_x_max, rule.tile_random_y_max),
        ];
        let offset = DVec2::new(rule.tile_x_offset, rule.tile_y_offset);
        let mut shift =
            (offset + scatter[0].midpoint(scatter[1]).round()) / f64::from(self.layer.grid_size);
        if rule.tile_mode == "Stamp" {
            shift += DVec2::new(self.definition.tile_pivot_x, self.definition.tile_pivot_y)
                - DVec2::new(rule.pivot_x, rule.pivot_y) * (max - min).as_dvec2();
        }
        let is_in_place = [offset, scatter[0], scatter[1]] == [DVec2::ZERO; 3]
            && rule.alpha.is_none_or(|it| it >= 1.0);
        let is_opaque = |tile: &u32| self.opaque.as_bytes().get(*tile as usize) == Some(&b'1');
        let output = RuleOutput {
            tiles: block_text(&Vec::from_iter(tiles.iter().map(|it| (place(it) - min, *it))))?,
            shift: shift + 0.0,
            opaque: !rule.break_on_match && is_in_place && tiles.iter().any(is_opaque),
        };
        (shift.abs().max_element() <= 32.0).then_some(output)
    }
}
