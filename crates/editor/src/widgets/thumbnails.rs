//! Small pictures of the project's pictures and prefabs, for egui to draw.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use belfry_edit::portrait::portrait;
use belfry_render::Pictures;
use belfry_scene::{AssetKind, AssetPath, Document, Node, Project, Scene, Settings};
use egui::{Color32, Id, Rect, TextureHandle, Ui, pos2};
use glam::UVec2;
use image::{RgbaImage, imageops};

use super::sheets::load_texture;

const MAX_SIDE: u32 = 128;
const MAX_KEPT: usize = 4096;
/// A longer scene is a level, and reading it would hold a list up.
const MAX_PREFAB_BYTES: u64 = 64 << 10;

/// The corner and size of a part of a picture.
type Frame = (UVec2, UVec2);
/// With no frame, the whole picture or its first.
type Key = (AssetPath, Option<Frame>);
/// With the edition of the pictures that each was made from. `None` is a file that has no picture.
type Made = HashMap<Key, (u64, Option<TextureHandle>)>;

/// Each is made again when pictures are reloaded. None keeps its picture in memory. Clones share them.
#[derive(Clone)]
pub struct Thumbnails {
    project: Project,
    pictures: Pictures,
    made: Arc<Mutex<Made>>,
}

impl Thumbnails {
    pub fn new(project: Project, pictures: Pictures) -> Self {
        Self { project, pictures, made: Arc::default() }
    }

    /// Makes these the ones that rows of lists show.
    pub fn install(&self, ctx: &egui::Context) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, self.clone()));
    }

    pub(super) fn installed(ctx: &egui::Context) -> Option<Self> {
        ctx.data(|data| data.get_temp(Id::NULL))
    }

    /// A prefab may hold any other, so a change to one file may change them all.
    pub fn forget_prefabs(&self) {
        self.made()
            .retain(|(path, _), (_, it)| it.is_some() && path.kind() != Some(AssetKind::Scene));
    }

    /// Draws a picture or a prefab as large as fits in `rect`. False if there is nothing to draw.
    pub fn paint(&self, ui: &Ui, rect: Rect, path: &AssetPath) -> bool {
        self.paint_frame(ui, rect, path, None)
    }

    pub fn paint_frame(&self, ui: &Ui, rect: Rect, path: &AssetPath, frame: Option<Frame>) -> bool {
        let (mut made, key, edition) =
            (self.made(), (path.clone(), frame), self.pictures.edition());
        if made.get(&key).is_none_or(|(made_from, _)| *made_from != edition) {
            if made.len() >= MAX_KEPT {
                made.clear();
            }
            let texture = self.image(path, frame).map(|it| load_texture(ui.ctx(), path, &it));
            made.insert(key.clone(), (edition, texture));
        }
        let Some((_, Some(texture))) = made.get(&key) else { return false };
        let fit = (rect.size() / texture.size_vec2()).min_elem();
        let size = texture.size_vec2() * if fit >= 1.0 { fit.floor().min(3.0) } else { fit };
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().image(
            texture.id(),
            Rect::from_min_size((rect.center() - size / 2.0).round(), size),
            whole,
            Color32::WHITE,
        );
        true
    }

    fn made(&self) -> MutexGuard<'_, Made> {
        self.made.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Why a file can't be read is told when it is opened or used.
    fn image(&self, path: &AssetPath, frame: Option<Frame>) -> Option<RgbaImage> {
        if path.kind()? == AssetKind::Scene {
            return self.prefab_image(path);
        }
        let picture =
            (path.kind()? == AssetKind::Picture).then(|| self.pictures.get(path))?.ok()?;
        let (corner, size) = frame.unwrap_or((UVec2::ZERO, picture.size()));
        let part =
            imageops::crop_imm(&picture.image, corner.x, corner.y, size.x, size.y).to_image();
        let small = (size * MAX_SIDE / size.max_element().max(MAX_SIDE)).max(UVec2::ONE);
        Some(if small == size { part } else { imageops::thumbnail(&part, small.x, small.y) })
    }

    fn prefab_image(&self, path: &AssetPath) -> Option<RgbaImage> {
        self.project.file(path).metadata().ok().filter(|it| it.len() <= MAX_PREFAB_BYTES)?;
        let settings = Arc::new(self.project.settings().ok()?);
        let mut holder = Document::new(Settings::path()?, Scene::new(Node::new("")), settings);
        self.project.load_prefab(&mut holder, path).ok()?;
        portrait(holder.prefabs().get(path)?, |picture| self.pictures.get(picture).ok())
    }
}
