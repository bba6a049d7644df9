//! A `.world` file: maps, and where they lie.

use std::{
    fs,
    path::{Path, PathBuf},
};

use belfry_scene::FileError;
use glam::DVec2;
use regex_lite::Regex;
use serde::Deserialize;

use crate::{batch::Batch, locate::locate, text_file::TextFile};

const MAX_MAPS: usize = 4096;

#[derive(Default, Deserialize)]
#[serde(default)]
struct World {
    maps: Vec<PlacedMap>,
    patterns: Vec<Pattern>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PlacedMap {
    file_name: String,
    x: f64,
    y: f64,
}

/// For the maps beside the world's file whose names hold their column and row.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    offset_x: f64,
    offset_y: f64,
}

/// Each map as the world names it, its file and its place.
pub fn maps(
    source: &TextFile,
    batch: &mut Batch<'_>,
) -> Result<Vec<(String, PathBuf, DVec2)>, FileError> {
    let World { maps, patterns } = source.json()?;
    let mut placed =
        Vec::from_iter(maps.into_iter().map(|it| (it.file_name, DVec2::new(it.x, it.y))));
    for pattern in patterns {
        let regex = Regex::new(&pattern.regexp).map_err(|cause| {
            source.error(format!("`{}` is not a pattern: {cause}", pattern.regexp))
        })?;
        let folder =
            source.file.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
        let files = fs::read_dir(folder).map_err(|cause| source.error(cause))?.flatten();
        let mut names = Vec::from_iter(files.filter_map(|it| it.file_name().into_string().ok()));
        names.retain(|it| {
            ["tmx", "tmj", "json", "xml"].contains(&crate::extension(it.as_ref()).as_str())
        });
        names.sort();
        let step =
            DVec2::new(pattern.multiplier_x.unwrap_or(1.0), pattern.multiplier_y.unwrap_or(1.0));
        let place = |name: &str| {
            let found = regex.captures(name)?;
            let [x, y] = [1, 2].map(|at| found.get(at)?.as_str().parse::<i32>().ok());
            Some(
                DVec2::new(x?.into(), y?.into()) * step
                    + DVec2::new(pattern.offset_x, pattern.offset_y),
            )
        };
        placed.extend(names.into_iter().filter_map(|name| place(&name).map(|at| (name, at))));
    }
    match placed.len() {
        0 => return Err(source.error("the world has no maps")),
        1..=MAX_MAPS => {}
        _ => return Err(source.error(format!("the world is past the limit of {MAX_MAPS} maps"))),
    }
    let mut seen = std::collections::BTreeSet::new();
    let found = |(name, place): (String, DVec2)| {
        let file = locate(&source.file, &name, batch)
            .ok_or_else(|| source.error(format!("the map `{name}` is missing")))?;
        Ok((name, file, place))
    };
    placed.into_iter().filter(|(name, _)| seen.insert(name.clone())).map(found).collect()
}
