//! Copying a map's pictures into the project, each once.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    rc::Rc,
};

use belfry_scene::{
    AssetKind, AssetPath, Color, FileError, Node, Picture, Project, components::Sprite, read_file,
};
use glam::{DVec2, UVec2};
use image::{Rgba, RgbaImage, imageops};

use crate::{
    batch::Batch,
    locate::{file_name, locate},
};

/// As many as four of the largest pictures have.
const MAX_PIXELS: u64 = 1 << 28;

/// A picture in the project.
#[derive(Clone)]
pub struct Copied {
    pub path: AssetPath,
    /// `None` if it couldn't be read. The path then says where to put it.
    picture: Option<Rc<Picture>>,
}

impl Copied {
    pub fn size(&self) -> Option<UVec2> {
        self.picture.as_ref().map(|picture| picture.size())
    }

    pub fn image(&self) -> Option<&RgbaImage> {
        self.picture.as_ref().map(|picture| &picture.image)
    }
}

#[derive(Default)]
pub struct Pictures {
    /// By the file, and the colour that was made clear.
    whole: BTreeMap<(PathBuf, Option<[u8; 4]>), Copied>,
    /// By the whole picture, and the part's corner and size.
    parts: BTreeMap<(AssetPath, [u32; 4]), Copied>,
    /// By what they were drawn from.
    drawn: BTreeMap<String, Option<Copied>>,
    white: Option<AssetPath>,
    pixels: u64,
}

impl Pictures {
    /// Copies the picture that the file `naming` calls `written`, with the colour `clear` cut out.
    pub fn copy(
        &mut self,
        naming: &Path,
        written: &str,
        clear: Option<Color>,
        batch: &mut Batch<'_>,
    ) -> Result<Copied, FileError> {
        let file = locate(naming, written, batch).and_then(|file| dunce::canonicalize(file).ok());
        let key = (file.clone().unwrap_or_else(|| written.into()), clear.map(|colour| colour.0));
        if let Some(copied) = self.whole.get(&key) {
            return Ok(copied.clone());
        }
        let bytes = file.ok_or_else(|| "the file is missing".into());
        let bytes = bytes.and_then(|file| read_file(&file).map_err(|error| error.cause));
        let copied = self.take(written, bytes, clear, batch)?;
        self.whole.insert(key, copied.clone());
        Ok(copied)
    }

    /// Adds a picture given as bytes. One that can't be read makes a warning.
    pub fn take(
        &mut self,
        written: &str,
        bytes: Result<Vec<u8>, String>,
        clear: Option<Color>,
        batch: &mut Batch<'_>,
    ) -> Result<Copied, FileError> {
        let name = file_name(written);
        let stem = name.file_stem().unwrap_or_default().to_string_lossy();
        let known = AssetPath::new(&name.to_string_lossy()).ok();
        let ending = known.filter(|path| path.kind() == Some(AssetKind::Picture));
        let ending = ending.map(|path| path.ending().to_lowercase());
        let (mut picture, bytes) = match bytes
            .and_then(|it| Ok((Picture::decode(&it).map_err(|error| error.to_string())?, it)))
        {
            Ok(read) => read,
            Err(cause) => {
                let path = batch.art_path(&stem, ending.as_deref().unwrap_or(".png"))?;
                let place = Project::name_from_top(&path);
                batch.warn(format!("left out the picture `{written}`: {cause}; put it at {place}"));
                return Ok(Copied { path, picture: None });
            }
        };
        if let Some(Color([red, green, blue, _])) = clear {
            let keyed = picture.image.pixels_mut().filter(|it| it.0[..3] == [red, green, blue]);
            keyed.for_each(|pixel| *pixel = Rgba([0; 4]));
        }
        let path = match ending.filter(|_| clear.is_none()) {
            Some(ending) => batch.add_art(&stem, &ending, bytes)?,
            None => {
                // A PNG has no frames, so it gets the first.
                let UVec2 { x: width, y: height } = picture.size();
                picture = imageops::crop_imm(&picture.image, 0, 0, width, height).to_image().into();
                batch.add_image(&stem, &picture.image)?
            }
        };
        self.hold(path, picture, batch)
    }

    /// A box of a picture as a picture of its own, since a Sprite shows a whole one.
    pub fn part(
        &mut self,
        whole: &Copied,
        corner: UVec2,
        size: UVec2,
        batch: &mut Batch<'_>,
    ) -> Result<Copied, FileError> {
        let Some(picture) = &whole.picture else { return Ok(whole.clone()) };
        let size = size.min(picture.size().saturating_sub(corner));
        if size == picture.size() || size.min_element() == 0 {
            return Ok(whole.clone());
        }
        let key = (whole.path.clone(), [corner.x, corner.y, size.x, size.y]);
        if let Some(copied) = self.parts.get(&key) {
            return Ok(copied.clone());
        }
        let image =
            imageops::crop_imm(&picture.image, corner.x, corner.y, size.x, size.y).to_image();
        let stem = format!("{}-{}-{}", whole.path.stem(), corner.x, corner.y);
        let copied = self.add(&stem, image, batch)?;
        self.parts.insert(key, copied.clone());
        Ok(copied)
    }

    /// Adds a picture that the import has drawn.
    pub fn add(
        &mut self,
        stem: &str,
        image: RgbaImage,
        batch: &mut Batch<'_>,
    ) -> Result<Copied, FileError> {
        let path = batch.add_image(stem, &image)?;
        self.hold(path, Picture::from(image), batch)
    }

    /// Like [`Pictures::add`], unless one has been drawn for that key.
    pub fn drawn(
        &mut self,
        key: &str,
        stem: &str,
        draw: impl FnOnce() -> Option<RgbaImage>,
        batch: &mut Batch<'_>,
    ) -> Result<Option<Copied>, FileError> {
        if !self.drawn.contains_key(key) {
            let copied = draw().map(|image| self.add(stem, image, batch)).transpose()?;
            self.drawn.insert(key.into(), copied);
        }
        Ok(self.drawn.get(key).cloned().flatten())
    }

    fn hold(
        &mut self,
        path: AssetPath,
        picture: Picture,
        batch: &Batch<'_>,
    ) -> Result<Copied, FileError> {
        self.pixels += u64::from(picture.image.width()) * u64::from(picture.image.height());
        if self.pixels > MAX_PIXELS {
            let cause = format!("its pictures are past the limit of {MAX_PIXELS} pixels in all");
            return Err(batch.error(cause));
        }
        Ok(Copied { path, picture: Some(Rc::new(picture)) })
    }

    /// A node that fills a box with a level's background colour.
    pub fn background(
        &mut self,
        tint: Color,
        size: DVec2,
        sort_layer: i32,
        batch: &mut Batch<'_>,
    ) -> Result<Node, FileError> {
        if self.white.is_none() {
            let pixel = RgbaImage::from_pixel(1, 1, Rgba([255; 4]));
            self.white = Some(batch.add_image("white", &pixel)?);
        }
        let (texture, anchor) = (self.white.clone(), DVec2::ZERO);
        let sprite = Sprite { texture, size, anchor, sort_layer, tint, ..Sprite::default() };
        Ok(Node { locked: true, ..Node::new("background_colour").with(sprite) })
    }
}

/// The colour, that much more see-through.
pub fn faded(Color([red, green, blue, alpha]): Color, opacity: f64) -> Color {
    Color([red, green, blue, (f64::from(alpha) * opacity.clamp(0.0, 1.0)).round() as u8])
}

/// The two colours multiplied.
pub fn tinted(Color(colour): Color, Color(tint): Color) -> Color {
    Color(std::array::from_fn(|at| (u16::from(colour[at]) * u16::from(tint[at]) / 255) as u8))
}
