//! A page's pictures: as wide as the panel, and larger on a click.

use std::collections::BTreeMap;

use egui::{ColorImage, CursorIcon, Image, Modal, Sense, TextureHandle, TextureOptions, Ui, vec2};

use crate::{log::Logged, theme, widgets::Described};

#[derive(Default)]
pub struct PagePictures {
    /// `None` for one that can't be read.
    loaded: BTreeMap<String, Option<Picture>>,
    enlarged: Option<String>,
}

struct Picture {
    /// Halved again and again, since one step of filtering drops whole lines of a picture made much smaller.
    sizes: Vec<TextureHandle>,
    alt: String,
}

impl Picture {
    fn load(ctx: &egui::Context, path: &str, alt: &str, bytes: &[u8]) -> Option<Self> {
        let whole = image::load_from_memory(bytes).or_log(path)?.into_rgba8();
        let options =
            TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
        let texture = |divisor: u32| {
            let size = [whole.width(), whole.height()].map(|side| side.div_ceil(divisor));
            let small = image::imageops::thumbnail(&whole, size[0], size[1]);
            let image = ColorImage::from_rgba_unmultiplied(size.map(|side| side as usize), &small);
            ctx.load_texture(path, image, options)
        };
        Some(Self { sizes: [1, 2, 4].map(texture).into(), alt: alt.into() })
    }

    /// As large as fits in `room`, up to `most` points for a pixel.
    fn image(&self, ui: &Ui, room: egui::Vec2, most: f32) -> Option<Image<'_>> {
        let whole = self.sizes.first()?;
        let fit = (room / whole.size_vec2()).min_elem().min(most);
        let size = whole.size_vec2() * if fit > 1.0 { fit.floor() } else { fit };
        let pixels = size.x * ui.ctx().pixels_per_point();
        let texture = self.sizes.iter().rfind(|it| it.size_vec2().x >= pixels).unwrap_or(whole);
        let image = Image::new((texture.id(), size)).corner_radius(theme::RADIUS);
        Some(image.alt_text(&self.alt).sense(Sense::click()))
    }
}

impl PagePictures {
    pub fn show(&mut self, ui: &mut Ui, path: &str, alt: &str, bytes: Option<&[u8]>) {
        let load = || Picture::load(ui.ctx(), path, alt, bytes?);
        let picture = self.loaded.entry(path.into()).or_insert_with(load);
        let room = vec2(ui.available_width(), f32::INFINITY);
        let Some(image) = picture.as_ref().and_then(|it| it.image(ui, room, 1.0)) else {
            return drop(ui.label(alt));
        };
        // No tooltip: the pointer rests on the page as it scrolls, and one would cover the text.
        let response = ui.add(image).accessible_name(alt);
        if response.on_hover_cursor(CursorIcon::ZoomIn).clicked() {
            self.enlarged = Some(path.into());
        }
    }

    /// Any click, or Esc, puts it away.
    pub fn show_enlarged(&mut self, ctx: &egui::Context) {
        let picture = self.enlarged.as_ref().and_then(|path| self.loaded.get(path)?.as_ref());
        let Some(picture) = picture else { return };
        let room = ctx.content_rect().size() - vec2(40.0, 64.0);
        let shown = Modal::new(egui::Id::unique("enlarged picture")).show(ctx, |ui| {
            let image = ui.add(picture.image(ui, room, 2.0)?);
            ui.label(&picture.alt);
            Some(image.described("Enlarged picture", "Click to put it away.").clicked())
        });
        if shown.should_close() || shown.inner == Some(true) {
            self.enlarged = None;
        }
    }
}
