//! The ready nodes' pictures, as rows of letters.

use belfry_scene::{AssetPath, FileError, Project, components::Sprite};
use glam::DVec2;
use image::{ImageFormat, Rgba, RgbaImage};

use crate::EditError;

#[derive(Clone, Copy)]
pub struct Art {
    name: &'static str,
    rows: &'static [&'static str],
}

/// A capital is the lighter shade of its letter.
fn color_of(letter: u8) -> Rgba<u8> {
    let color: u32 = match letter {
        b'#' => 0x1b1a2b,
        b'w' => 0xf4f4f8,
        b's' => 0xf2c9a0,
        b'b' => 0x3f7fd9,
        b'B' => 0x82b8f5,
        b'n' => 0x2a4a8c,
        b'r' => 0xd03c4a,
        b'R' => 0xf5807a,
        b'y' => 0xf2b83a,
        b'Y' => 0xffeb99,
        b'o' => 0xa8693a,
        b'O' => 0xcf9559,
        b'e' => 0x70422a,
        b'g' => 0x5cb85a,
        b'G' => 0xb0ec8e,
        b'd' => 0x357a4a,
        b'p' => 0x8a5cc2,
        b'P' => 0xb995e6,
        b'm' => 0x8b93a7,
        b'M' => 0xc7cddb,
        b'k' => 0x565c73,
        _ => return Rgba([0; 4]),
    };
    Rgba((color << 8 | 0xff).to_be_bytes())
}

impl Art {
    /// A Sprite of it. Its file is written unless the project has one of that name, which may have been redrawn.
    pub fn sprite(self, project: &Project, anchor: DVec2) -> Result<Sprite, EditError> {
        let (path, image) = (AssetPath::new(&format!("art/kit/{}.png", self.name))?, self.image());
        if !project.has(&path) {
            let mut png = std::io::Cursor::new(Vec::new());
            image
                .write_to(&mut png, ImageFormat::Png)
                .map_err(|cause| FileError::new(path.as_str(), cause))?;
            project.write(&[(path.clone(), png.into_inner())])?;
        }
        let size = DVec2::new(image.width().into(), image.height().into());
        Ok(Sprite { texture: Some(path), size, anchor, sort_layer: 2, ..Sprite::default() })
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    pub fn image(self) -> RgbaImage {
        let width = self.rows.iter().map(|row| row.len()).max().unwrap_or(0);
        RgbaImage::from_fn(width as u32, self.rows.len() as u32, |x, y| {
            color_of(self.rows[y as usize].as_bytes().get(x as usize).copied().unwrap_or(b'.'))
        })
    }
}

#[rustfmt::skip]
impl Art {
    pub const HERO: Self = Self { name: "hero", rows: &[
        ".....######.....",
        "...##bbbbbb##...",
        "..#bbbBBbbbbb#..",
        "..#bbBbbbbbbb#..",
        ".#bbbbbbbbbbbb#.",
        ".#bbnnnnnnnnnn##",
        ".#bnssssssssss#.",
        ".#bnssss#ss#ss#.",
        ".#bnssss#ss#ss#.",
        "..#nssssssssss#.",
        "..#nnsssssss##..",
        "...#rrrrrrrr#...",
        "..#rrRrrrrrrr#..",
        ".#rr#bbbbbbb#s#.",
        "#rr#sbbBbbbb#s#.",
        ".###sbbbbbbb##..",
        "...#yyyYyyyy#...",
        "...#bbbbbbbb#...",
        "...#nnn##nnn#...",
        "...#nnn##nnn#...",
        "...#nnn##nnn#...",
        "...#ooo##ooo#...",
        "...#oooo#oooo#..",
        "...###########..",
    ] };

    pub const SMALL_HERO: Self = Self { name: "small_hero", rows: &[
        "...######...",
        "..#bbBBbb#..",
        ".#bbBbbbbb#.",
        ".#bnnnnnnn##",
        ".#nssssssss#",
        ".#nsss#ss#s#",
        ".#nsss#ss#s#",
        "..#nssssss#.",
        ".#rrrRrrrr#.",
        "#r#bbbbbb#s#",
        ".##sbBbbb##.",
        "..#yyYyyy#..",
        "..#nn##nn#..",
        "..#oo##ooo#.",
        "..#########.",
    ] };

    pub const FLAG: Self = Self { name: "flag", rows: &[
        ".##.........",
        "#MM######...",
        "#Mm#GGggg##.",
        "#Mm#Ggggggg#",
        "#Mm#gggggd#.",
        "#Mm#ggdd##..",
        "#Mm#####....",
        "#Mm#........",
        "#Mm#........",
        "#Mm#........",
        "#Mm#........",
        "#Mm#........",
        "#Mm#........",
        "#mk#........",
        "#kkk#.......",
        "#####.......",
    ] };

    pub const COIN: Self = Self { name: "coin", rows: &[
        "....####....",
        "..##yyyy##..",
        ".#yYYYYyyy#.",
        ".#YYyyyyyo#.",
        "#yYyyYoyyyo#",
        "#yYyyYoyyyo#",
        "#yYyyYoyyyo#",
        "#yyyyYoyyyo#",
        ".#yyyyyyoo#.",
        ".#yyyyoooo#.",
        "..##oooo##..",
        "....####....",
    ] };

    pub const SLIME: Self = Self { name: "slime", rows: &[
        "......####......",
        "....##gggg##....",
        "...#gGGggggg#...",
        "..#gGGggggggg#..",
        ".#gGggggww#gww#.",
        ".#ggggggw##gw##.",
        "#gggggggww#gww##",
        "#gggggggggggggg#",
        "#ggggggggg###gg#",
        "#dggggggggggggd#",
        ".#dddddddddddd#.",
        "..############..",
    ] };

    pub const BAT: Self = Self { name: "bat", rows: &[
        ".#....#..#....#.",
        "#p#...####...#p#",
        "#pp#.#pppp#.#pp#",
        "#ppp#ppwpwp#ppp#",
        "#pPpppp#p#pppPp#",
        "#pPPppppppppPPp#",
        "#p#P#ppwpwp#P#p#",
        ".#.#.#pppp#.#.#.",
        "......####......",
    ] };

    pub const TURRET: Self = Self { name: "turret", rows: &[
        ".....######.....",
        "...##mmmmmm##...",
        "..#mMMmmmmmmm#..",
        ".#mMmm####mmmm#.",
        ".#Mmm#rrrr#mmk#.",
        "#mMm#rRRrrr#mmk#",
        "#mmm#rR##rr#mmk#",
        "#mmm#rr##rr#mmk#",
        "#mmm#rrrrrr#mkk#",
        ".#mmm#rrrr#mmk#.",
        ".#mmmm####mmkk#.",
        "..#mmmmmmmkkk#..",
        "...##kkkkkk##...",
        ".....######.....",
    ] };

    pub const BULLET: Self = Self { name: "bullet", rows: &[
        "..####..",
        ".#rRRr#.",
        "#rRwwRr#",
        "#rRwwRr#",
        ".#rRRr#.",
        "..####..",
    ] };

    pub const SPRING: Self = Self { name: "spring", rows: &[
        ".##############.",
        "#RRRRRRRRRRRRRR#",
        "#rrrrrrrrrrrrrr#",
        ".###mMMMMMMk###.",
        "....#kkkkmm#....",
        "...#mMMMMMk#....",
        "....#kkkkmm#....",
        ".###mMMMMMMk###.",
        "#mmmmmmmmmmmmmm#",
        "################",
    ] };

    pub const BLOCK: Self = Self { name: "block", rows: &[
        "################",
        "#OOOOOOO#OOOOOo#",
        "#Ooooooo#Oooooe#",
        "#Oooooo#oooooee#",
        "#Oooo##ooooooee#",
        "#Ooo#ooo#oooooe#",
        "####ooooo##oooe#",
        "#Oooooooooo#####",
        "#Ooooo#ooooooee#",
        "#Ooooo#oooooooe#",
        "#Oooo#o#ooooooe#",
        "#Ooo#ooo#oooooe#",
        "#Ooo#oooo#ooooe#",
        "#Oo#oooooo#ooee#",
        "#ee#eeeeee#eeee#",
        "################",
    ] };

    pub const HEART: Self = Self { name: "heart", rows: &[
        "..##...##..",
        ".#RR#.#rr#.",
        "#RwRr#rrrr#",
        "#RRrrrrrrr#",
        "#rrrrrrrrr#",
        ".#rrrrrrr#.",
        "..#rrrrr#..",
        "...#rrr#...",
        "....#r#....",
        ".....#.....",
    ] };

    pub const NO_HEART: Self = Self { name: "no_heart", rows: &[
        "..##...##..",
        ".#kk#.#kk#.",
        "#kkkk#kkkk#",
        "#kkkkkkkkk#",
        "#kkkkkkkkk#",
        ".#kkkkkkk#.",
        "..#kkkkk#..",
        "...#kkk#...",
        "....#k#....",
        ".....#.....",
    ] };

    pub const PANEL: Self = Self { name: "panel", rows: &[
        ".##########.",
        "#MMmmmmmmmM#",
        "#M########m#",
        "#m#nnnnnn#k#",
        "#m#nnnnnn#k#",
        "#m#nnnnnn#k#",
        "#m#nnnnnn#k#",
        "#m#nnnnnn#k#",
        "#m#nnnnnn#k#",
        "#m########k#",
        "#Mkkkkkkkkk#",
        ".##########.",
    ] };

    pub const SIGN: Self = Self { name: "sign", rows: &[
        ".##############.",
        "#OOOOOOOOOOOOOo#",
        "#Oeeeoeeeeoeeoe#",
        "#Oooooooooooooe#",
        "#Oeeeeoeeoeeeoe#",
        "#Oooooooooooooe#",
        "#Oeeoeeeeoooooe#",
        "#oeeeeeeeeeeeee#",
        ".##############.",
        "......#Oe#......",
        "......#Oe#......",
        "......#Oe#......",
        "......#Oe#......",
        "......#Oe#......",
        "......#Oe#......",
        ".....######.....",
    ] };

    pub const DOOR: Self = Self { name: "door", rows: &[
        "......########......",
        "....##mmMMMMmm##....",
        "...#mMm######mMm#...",
        "..#mM##oOeoOe##Mm#..",
        ".#mM#eoOooeOooe#Mm#.",
        ".#m#OeoOooeOooeO#m#.",
        "#m#oOeoOooeOooeOo#k#",
        "#m#oOeoOooeOooeOo#k#",
        "#m#oOeoOooeOooeOo#k#",
        "#m#oOeoOooeOooeOo#k#",
        "#M#kkkkkkkkkkkkkk#k#",
        "#m#oOeoOooeOooeOo#k#",
        "#m#oOeoOooeOooeOo#k#",
        "#m#oOeoOooeOooeOo#k#",
        "#m#oOeoOooeOooeOo#k#",
        "#m#oOeoOooeOooeOo#k#",
        "#m#oOeoOooeOooeOo#k#",
        "#m#oOeoOooeOooeOo#k#",
        "#m#oOeoOooeOo#YY##k#",
        "#m#oOeoOooeOo#yy##k#",
        "#m#oOeoOooeOooeOo#k#",
        "#m#oOeoOooeOooeOo#k#",
        "#m#oOeoOooeOooeOo#k#",
        "#m#oOeoOooeOooeOo#k#",
        "#m#oOeoOooeOooeOo#k#",
        "#m#oOeoOooeOooeOo#k#",
        "#M#kkkkkkkkkkkkkk#k#",
        "#m#oOeoOooeOooeOo#k#",
        "#m#oOeoOooeOooeOo#k#",
        "#m#oOeoOooeOooeOo#k#",
        "#m#oOeoOooeOooeOo#k#",
        "####################",
    ] };
}
