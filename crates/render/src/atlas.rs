//! Pictures packed into a few textures, so that neighbouring sprites share a draw call.
//!
//! A picture is placed when it is first drawn, on the first page whose shelf packer has room. A page's
//! texture is only as large as what is on it needs, and is made again when it must grow.

use std::sync::Arc;

use belfry_font::{Font, GlyphKey};
use belfry_scene::{AssetPath, Picture};
use etagere::{AllocId, AtlasAllocator, size2};
use glam::{DVec2, UVec2};
use image::{Rgba, RgbaImage};
use rustc_hash::FxHashMap;

use crate::{
    Pictures,
    gpu::{Gpu, Texture},
    text::pixel_font::FONT,
};

/// A picture larger than this gets a page of its own size.
const PAGE_SIDE: u32 = 4096;

/// The side of a placeholder's picture, which is four squares of a chequerboard.
pub(crate) const PLACEHOLDER_SIDE: u32 = 16;

/// A rectangle of texels on one page.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Region {
    pub page: usize,
    pub corner: UVec2,
    pub size: UVec2,
}

pub(crate) struct Atlas {
    pages: Vec<Page>,
    /// `None` for a picture that can't be read.
    entries: FxHashMap<AssetPath, Option<Entry>>,
    max_side: u32,
    pub white: Region,
    /// Stands for a picture that can't be read.
    pub missing: Region,
    /// Stands for a picture that nobody has chosen yet.
    pub blank: Region,
    /// Placed when a Label first needs it.
    font: Option<Region>,
    /// By their font's id, each with its corner from the pen.
    glyphs: FxHashMap<(u64, GlyphKey), Option<(Region, DVec2)>>,
    glyph_texels: u64,
}

struct Entry {
    picture: Arc<Picture>,
    /// Its first frame, unless it is too large for this graphics card.
    place: Option<(Region, AllocId)>,
}

struct Page {
    allocator: AtlasAllocator,
    images: Vec<PageImage>,
    /// How many of `images` the texture has.
    uploaded: usize,
    /// Only as large as what is on the page needs.
    texture: Option<Texture>,
}

struct PageImage {
    id: AllocId,
    corner: UVec2,
    picture: Arc<Picture>,
}

impl Atlas {
    pub fn new(max_side: u32) -> Self {
        let max_side = max_side.min(Texture::MAX_SIDE);
        let (pages, entries, none) = Default::default();
        let mut atlas = Self {
            pages,
            entries,
            max_side,
            white: none,
            missing: none,
            blank: none,
            font: None,
            glyphs: FxHashMap::default(),
            glyph_texels: 0,
        };
        let mut chequered = |colours: [[u8; 4]; 2]| {
            let square = |at: u32| (at / (PLACEHOLDER_SIDE / 2)) as usize;
            let image = RgbaImage::from_fn(PLACEHOLDER_SIDE, PLACEHOLDER_SIDE, |x, y| {
                Rgba(colours[square(x) ^ square(y)])
            });
            let picture = Arc::new(Picture { image, frames: Vec::new(), tags: Vec::new() });
            atlas.place(&picture).map_or(none, |(region, _)| region)
        };
        let white = chequered([[255; 4]; 2]);
        let missing = chequered([[255, 0, 255, 255], [40, 0, 40, 255]]);
        let blank = chequered([[170, 170, 185, 110], [110, 110, 125, 110]]);
        Self { white, missing, blank, ..atlas }
    }

    /// Where a picture is, or its first frame if it has frames.
    pub fn region(&mut self, path: &AssetPath, pictures: &Pictures) -> Option<Region> {
        if let Some(entry) = self.entries.get(path) {
            return Some(entry.as_ref()?.place?.0);
        }
        // `pictures` keeps the error, for the user.
        let entry = pictures.get(path).ok().map(|picture| {
            let place = self.place(&picture);
            if place.is_none() {
                tracing::warn!("{path} is empty, or too large for this graphics card");
            }
            Entry { picture, place }
        });
        Some(self.entries.entry(path.clone()).or_insert(entry).as_ref()?.place?.0)
    }

    /// Where a part of a picture is. `choose` gives that part's corner and size.
    pub fn part(
        &mut self,
        path: &AssetPath,
        pictures: &Pictures,
        choose: impl FnOnce(&Picture) -> (UVec2, UVec2),
    ) -> Option<Region> {
        let first = self.region(path, pictures)?;
        let picture = &self.entries.get(path)?.as_ref()?.picture;
        let whole = first.corner - picture.frames.first().map_or(UVec2::ZERO, |it| it.corner);
        let (corner, size) = choose(picture);
        Some(Region { corner: whole + corner, size, ..first })
    }

    pub fn font(&mut self) -> Option<Region> {
        self.font = self.font.or_else(|| Some(self.place(&FONT.picture)?.0));
        self.font
    }

    pub fn glyph(&mut self, font: &Font, key: GlyphKey) -> Option<(Region, DVec2)> {
        if let Some(known) = self.glyphs.get(&(font.id, key)) {
            return *known;
        }
        let placed = font.draw(key).and_then(|(image, corner)| {
            // A small one costs more than its texels.
            self.glyph_texels += u64::from(image.width() * image.height()) + 256;
            Some((self.place(&Arc::new(image.into()))?.0, corner))
        });
        *self.glyphs.entry((font.id, key)).or_insert(placed)
    }

    /// Whether letters at sizes long gone take so much room that it should start afresh.
    pub fn is_cluttered(&self) -> bool {
        self.glyph_texels > u64::from(PAGE_SIDE).pow(2) / 2
    }

    /// Forgets the pictures that `pictures` has replaced, and says whether there were any.
    pub fn forget_stale(&mut self, pictures: &Pictures) -> bool {
        let count = self.entries.len();
        let stale = self.entries.extract_if(|path, entry| {
            entry.as_ref().map(|entry| Arc::as_ptr(&entry.picture))
                != pictures.get(path).ok().as_ref().map(Arc::as_ptr)
        });
        for (region, id) in stale.filter_map(|(_, entry)| entry?.place) {
            let page = &mut self.pages[region.page];
            page.allocator.deallocate(id);
            page.images.retain(|placed| placed.id != id);
            page.uploaded = 0;
            page.texture.take_if(|_| page.images.is_empty());
        }
        self.entries.len() != count
    }

    /// The mean colour of a region, with clear texels counting only toward its alpha.
    pub fn mean_colour(&self, region: Region) -> [u8; 4] {
        let holds = |placed: &&PageImage| {
            let end = placed.corner + UVec2::from(placed.picture.image.dimensions());
            region.corner.cmpge(placed.corner).all()
                && (region.corner + region.size).cmple(end).all()
        };
        let Some(placed) = self.pages[region.page].images.iter().find(holds) else { return [0; 4] };
        let (start, mut sums) = (region.corner - placed.corner, [0_u64; 4]);
        for y in start.y..start.y + region.size.y {
            for x in start.x..start.x + region.size.x {
                let [r, g, b, a] = placed.picture.image.get_pixel(x, y).0.map(u64::from);
                sums = [sums[0] + r * a, sums[1] + g * a, sums[2] + b * a, sums[3] + a];
            }
        }
        let [r, g, b, _] = sums.map(|sum| (sum / sums[3].max(1)) as u8);
        [r, g, b, (sums[3] / u64::from(region.size.element_product().max(1))) as u8]
    }

    /// Sends the graphics card what it doesn't have yet.
    pub fn upload(&mut self, gpu: Gpu<'_>) {
        for page in self.pages.iter_mut().filter(|page| page.uploaded < page.images.len()) {
            let size_of = |placed: &PageImage| UVec2::from(placed.picture.image.dimensions());
            let needed = (page.images.iter().map(|placed| placed.corner + size_of(placed)))
                .fold(UVec2::ONE, UVec2::max);
            if let ([placed], true) = (&page.images[..], needed.max_element() > self.max_side) {
                (page.texture, page.uploaded) =
                    (Some(Texture::wrapped(gpu, &placed.picture.image)), 1);
                continue;
            }
            if page.texture.as_ref().is_none_or(|texture| texture.size().cmplt(needed).any()) {
                let roomy = needed.map(|side| side.next_multiple_of(512).min(self.max_side));
                (page.texture, page.uploaded) = (Some(Texture::new(gpu, roomy)), 0);
            }
            if let Some(texture) = &page.texture {
                for placed in &page.images[page.uploaded..] {
                    texture.write(gpu, placed.corner, size_of(placed), &placed.picture.image);
                }
            }
            page.uploaded = page.images.len();
        }
    }

    pub fn texture(&self, page: usize) -> Option<&Texture> {
        self.pages.get(page)?.texture.as_ref()
    }

    fn place(&mut self, picture: &Arc<Picture>) -> Option<(Region, AllocId)> {
        let size = UVec2::from(picture.image.dimensions());
        let capacity = u64::from(self.max_side).pow(2);
        if !(1..=capacity).contains(&(u64::from(size.x) * u64::from(size.y))) {
            return None;
        }
        // A picture too long for a texture takes up the whole of a page, which is then wrapped.
        let is_long = size.max_element() > self.max_side;
        let room = if is_long { UVec2::splat(self.max_side) } else { size };
        let wanted = size2(room.x as i32, room.y as i32);
        let free = (self.pages.iter_mut().enumerate())
            .find_map(|(index, page)| Some((index, page.allocator.allocate(wanted)?)));
        let (page, allocation) = free.or_else(|| {
            let side = PAGE_SIDE.max(room.max_element().next_power_of_two()).min(self.max_side);
            let mut allocator = AtlasAllocator::new(size2(side as i32, side as i32));
            let allocation = allocator.allocate(wanted)?;
            self.pages.push(Page { allocator, images: Vec::new(), uploaded: 0, texture: None });
            Some((self.pages.len() - 1, allocation))
        })?;
        let (id, min) = (allocation.id, allocation.rectangle.min);
        let corner = UVec2::new(min.x as u32, min.y as u32);
        self.pages[page].images.push(PageImage { id, corner, picture: picture.clone() });
        let frame = picture.frames.first().map_or(UVec2::ZERO, |frame| frame.corner);
        Some((Region { page, corner: corner + frame, size: picture.size() }, id))
    }
}
