//! The parts of LDtk's files that are read. A field that a version lacks reads as its default.

use belfry_scene::tiles::Flips;
use serde::Deserialize;

use super::rules::RuleGroup;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LdtkProject {
    pub defs: Definitions,
    pub world_layout: Option<String>,
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct World {
    pub world_layout: Option<String>,
    pub identifier: String,
    pub levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    pub identifier: String,
    pub int_grid_values: Vec<IntGridValue>,
    pub int_grid_values_groups: Vec<ValueGroup>,
    pub tileset_def_uid: Option<i64>,
    pub auto_tileset_def_uid: Option<i64>,
    pub auto_rule_groups: Vec<RuleGroup>,
    pub auto_source_layer_def_uid: Option<i64>,
    pub auto_tiles_killed_by_other_layer_uid: Option<i64>,
    pub biome_field_uid: Option<i64>,
    pub tile_pivot_x: f64,
    pub tile_pivot_y: f64,
    pub parallax_factor_x: f64,
    pub parallax_factor_y: f64,
    pub parallax_scaling: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ValueGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct IntGridValue {
    /// Before 0.8, a value was its place in the list.
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub color: String,
    pub group_uid: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EntityDefinition {
    pub uid: i64,
    pub width: f64,
    pub height: f64,
    pub pivot_x: f64,
    pub pivot_y: f64,
    pub tags: Vec<String>,
    pub tile_opacity: Option<f64>,
    pub tile_render_mode: Option<String>,
    pub nine_slice_borders: Vec<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TilesetDefinition {
    pub uid: i64,
    pub identifier: String,
    /// `None` for LDtk's own icons.
    pub rel_path: Option<String>,
    pub px_wid: u16,
    pub px_hei: u16,
    pub tile_grid_size: u16,
    pub spacing: u16,
    pub padding: u16,
    pub enum_tags: Vec<EnumTag>,
    pub custom_data: Vec<CustomData>,
    pub cached_pixel_data: serde_json::Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: i64,
    pub data: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<i64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    /// Files before 1.0 have only the `uid`.
    pub iid: Option<String>,
    pub uid: Option<i64>,
    pub world_x: Option<f64>,
    pub world_y: Option<f64>,
    #[serde(default)]
    pub world_depth: i64,
    pub identifier: String,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub colour: Option<String>,
    pub bg_rel_path: Option<String>,
    #[serde(rename = "bgPos")]
    pub background_mode: Option<String>,
    #[serde(rename = "__bgPos")]
    pub background_place: Option<BackgroundPlace>,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<FieldInstance>,
    /// From front to back. `None` if the level has a file of its own.
    pub layer_instances: Option<Vec<LayerInstance>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BackgroundPlace {
    pub top_left_px: [f64; 2],
    pub scale: [f64; 2],
    pub crop_rect: [f64; 4],
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct FieldInstance {
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "defUid")]
    pub def_uid: i64,
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__value")]
    pub value: serde_json::Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerInstance {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: LayerType,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: u16,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f64>,
    #[serde(rename = "__pxTotalOffsetX")]
    pub total_offset_x: Option<f64>,
    #[serde(rename = "__pxTotalOffsetY")]
    pub total_offset_y: Option<f64>,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub px_offset_x: f64,
    pub px_offset_y: f64,
    pub layer_def_uid: i64,
    pub seed: i64,
    /// The optional groups of rules that are on in this level.
    pub optional_rules: Vec<i64>,
    pub visible: Option<bool>,
    pub int_grid_csv: Vec<u32>,
    /// What files had before 0.8.
    pub int_grid: Option<Vec<OldIntGridCell>>,
    pub auto_layer_tiles: Vec<TileInstance>,
    pub grid_tiles: Vec<TileInstance>,
    pub entity_instances: Vec<EntityInstance>,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq, Eq)]
pub enum LayerType {
    IntGrid,
    Entities,
    #[default]
    Tiles,
    AutoLayer,
    #[serde(other)]
    Unknown,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OldIntGridCell {
    pub coord_id: u32,
    /// One less than the value.
    pub v: u32,
}

#[derive(Deserialize)]
pub struct TileInstance {
    /// Its place in the layer, in pixels.
    pub px: [i32; 2],
    /// Its place on the sheet, in pixels. It is −1, −1 once the tileset has been deleted.
    pub src: [i32; 2],
    #[serde(default, rename = "f")]
    flips: u8,
    #[serde(rename = "a")]
    alpha: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EntityInstance {
    pub iid: Option<String>,
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__pivot")]
    pub pivot: Option<[f64; 2]>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    #[serde(default)]
    pub def_uid: i64,
    pub px: [f64; 2],
    pub width: Option<f64>,
    pub height: Option<f64>,
    #[serde(default)]
    pub field_instances: Vec<FieldInstance>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TileRect {
    pub tileset_uid: Option<i64>,
    x: u32,
    y: u32,
    w: u32,
    h: u32,
    /// What files had before 1.0.
    src_rect: Option<[u32; 4]>,
}

impl TileRect {
    /// Left, top, width and height.
    pub fn rect(&self) -> [u32; 4] {
        self.src_rect.unwrap_or([self.x, self.y, self.w, self.h])
    }
}

impl LayerInstance {
    /// From back to front, without those of a deleted tileset.
    pub fn tiles(&self) -> impl Iterator<Item = &TileInstance> {
        let all = self.auto_layer_tiles.iter().chain(&self.grid_tiles);
        all.filter(|tile| tile.src.iter().all(|pixel| *pixel >= 0))
    }
}

impl TileInstance {
    pub fn flips(&self) -> Flips {
        Flips { x: self.flips & 1 != 0, y: self.flips & 2 != 0, diagonal: false }
    }

    pub fn alpha(&self) -> f64 {
        self.alpha.unwrap_or(1.0).clamp(0.0, 1.0)
    }
}
