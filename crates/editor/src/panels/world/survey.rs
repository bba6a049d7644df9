//! Reading a world's levels and drawing their pictures, which is slow enough for a thread of its own.

use std::collections::BTreeMap;

use belfry_render::{Frame, Offscreen, Pictures, View};
use belfry_scene::{
    AssetKind, AssetPath, Document, Project,
    components::{Camera, CharacterBody, ComponentKind},
};
use egui::{ColorImage, Context, TextureHandle, TextureOptions};
use glam::DVec2;

use crate::log::Logged;

/// The most pixels that the levels' pictures have together, and the longest side of one.
const PIXELS: f64 = 16e6;
const MAX_SIDE: f64 = 1024.0;

#[derive(Default)]
pub struct Survey {
    /// The project's scenes that have Levels.
    pub worlds: Vec<AssetPath>,
    pub levels: BTreeMap<AssetPath, LevelView>,
    /// Of the pictures that they were drawn with.
    edition: u64,
}

#[derive(Clone)]
pub struct LevelView {
    document: Option<Document>,
    pub picture: Option<TextureHandle>,
    /// Why it can't be walked into.
    pub fault: Option<&'static str>,
}

impl Survey {
    /// Pictures of `last` whose levels haven't changed are kept.
    pub fn new(
        ctx: &Context,
        (project, pictures): (&Project, &Pictures),
        world: Option<&AssetPath>,
        last: Option<&Self>,
        is_wanted: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let mut worlds = project.files_of(AssetKind::Scene);
        let mark = format!("\"{}\"", ComponentKind::Level.name());
        worlds.retain(|it| project.read_text(it).is_ok_and(|text| text.contains(&mark)));
        let mut survey = Self { worlds, levels: BTreeMap::new(), edition: pictures.edition() };
        let Some(world) = world.and_then(|it| project.load(it).ok()) else { return Some(survey) };
        let paths = Vec::from_iter(world.document.scene.levels().map(|it| it.1));
        let (last, mut offscreen) = (last.filter(|it| it.edition == survey.edition), None);
        for path in &paths {
            is_wanted().then_some(())?;
            let document = project.load(path).ok().map(|it| it.document);
            let known =
                last.and_then(|it| it.levels.get(*path)).filter(|it| it.document == document);
            let view = known.cloned().unwrap_or_else(|| {
                let offscreen = offscreen
                    .get_or_insert_with(|| Offscreen::new().or_log("can't draw the levels"));
                let image = offscreen
                    .as_mut()
                    .zip(document.as_ref())
                    .and_then(|(it, level)| draw(it, level, pictures, PIXELS / paths.len() as f64));
                let options = TextureOptions {
                    minification: egui::TextureFilter::Linear,
                    ..TextureOptions::NEAREST
                };
                LevelView {
                    picture: image.map(|it| ctx.load_texture(path.as_str(), it, options)),
                    fault: fault_of(document.as_ref()),
                    document,
                }
            });
            survey.levels.insert((*path).clone(), view);
        }
        Some(survey)
    }

    /// In the level's own space. One that isn't known yet is taken to be a screen.
    pub fn box_of(&self, level: &AssetPath) -> [DVec2; 2] {
        let known = self.document_of(level).and_then(|it| it.scene.level_box());
        known.unwrap_or([DVec2::ZERO, Camera::default().view_size])
    }

    /// The smallest of its maps' cells.
    pub fn cell_of(&self, level: &AssetPath) -> DVec2 {
        let maps = self.document_of(level).into_iter().flat_map(|it| it.tilemaps.values());
        maps.map(|it| it.cell_size).reduce(DVec2::min).unwrap_or(DVec2::splat(8.0))
    }

    fn document_of(&self, level: &AssetPath) -> Option<&Document> {
        self.levels.get(level)?.document.as_ref()
    }
}

fn fault_of(level: Option<&Document>) -> Option<&'static str> {
    match level.map(|it| &it.scene) {
        None => Some("can't be read"),
        Some(scene) if scene.level_box().is_none() => Some("has no Edges"),
        Some(scene) if !scene.all::<CharacterBody>().any(|it| it.1.is_player()) => {
            Some("has no player")
        }
        Some(_) => None,
    }
}

fn draw(
    offscreen: &mut Offscreen,
    level: &Document,
    pictures: &Pictures,
    pixels: f64,
) -> Option<ColorImage> {
    let [min, max] = level.scene.level_box()?;
    let size = (max - min).max(DVec2::ONE);
    let zoom =
        (MAX_SIDE / size.max_element()).min((pixels / size.element_product()).sqrt()).min(1.0);
    let view = View {
        center: min.midpoint(max),
        zoom,
        size: (size * zoom).round().max(DVec2::ONE).as_uvec2(),
    };
    let frame = Frame { fully_lit: true, ..Frame::new(level.clone(), view) };
    let image = offscreen.draw(&frame, pictures).or_log("can't draw a level")?;
    Some(ColorImage::from_rgba_unmultiplied(
        [image.width() as usize, image.height() as usize],
        &image,
    ))
}
