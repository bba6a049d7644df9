//! Giving a Windows program the game's name, version and icon.

use std::{error::Error, path::Path};

use belfry_scene::{FileError, GameIcon, Settings};
use editpe::{
    Image, VersionInfo, VersionStringTable,
    constants::{
        CODE_PAGE_ID_EN_US, LANGUAGE_ID_EN_US, VS_FILE_DESCRIPTION, VS_FILE_VERSION,
        VS_PRODUCT_NAME, VS_PRODUCT_VERSION,
    },
    types::{VersionU16, VersionU32},
};
use ico::{IconDir, IconDirEntry, IconImage, ResourceType};

use crate::bundle::read_player;

const ICON_SIDES: [u32; 6] = [256, 128, 64, 48, 32, 16];
/// The whole of a version resource has 16 bits for its length.
const MAX_LETTERS: usize = 250;

pub fn with_resources(
    player: &Path,
    settings: &Settings,
    icon: &GameIcon,
) -> Result<Vec<u8>, FileError> {
    edit(read_player(player)?, settings, icon).map_err(|cause| {
        FileError::new(
            player.display(),
            format!("the player can't be given the game's icon: {cause}"),
        )
    })
}

fn edit(player: Vec<u8>, settings: &Settings, icon: &GameIcon) -> Result<Vec<u8>, Box<dyn Error>> {
    let (mut sizes, mut ico) = (IconDir::new(ResourceType::Icon), Vec::new());
    for side in ICON_SIDES {
        let square = IconImage::from_rgba_data(side, side, icon.square(side).into_raw());
        sizes.add_entry(IconDirEntry::encode(&square)?);
    }
    sizes.write(&mut ico)?;

    let mut image = Image::parse(player)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(ico)?;
    resources.set_version_info(&version_info(settings))?;
    image.set_resource_directory(resources)?;
    Ok(image.data().to_vec())
}

fn version_info(settings: &Settings) -> VersionInfo {
    let (name, version) = (&settings.name, &settings.game_version);
    let key = format!("{LANGUAGE_ID_EN_US:04X}{CODE_PAGE_ID_EN_US:04X}");
    let mut table = VersionStringTable { key, ..Default::default() };
    for (key, text) in [
        (VS_FILE_DESCRIPTION, name),
        (VS_PRODUCT_NAME, name),
        (VS_FILE_VERSION, version),
        (VS_PRODUCT_VERSION, version),
    ] {
        let text = text.chars().filter(|letter| !letter.is_control()).take(MAX_LETTERS);
        table.strings.insert(key.into(), text.collect());
    }
    let language = VersionU16 { major: LANGUAGE_ID_EN_US, minor: CODE_PAGE_ID_EN_US };
    let mut info = VersionInfo { strings: vec![table], vars: vec![language], ..Default::default() };
    let [a, b, c, d] = numbers_in(version).map(u32::from);
    let numbers = VersionU32 { major: a << 16 | b, minor: c << 16 | d };
    (info.info.file_version, info.info.product_version) = (numbers, numbers);
    info
}

/// `v1.2 beta` is 1.2.0.0.
fn numbers_in(version: &str) -> [u16; 4] {
    let mut numbers = version.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
    [(); 4].map(|()| numbers.next().map_or(0, |digits| digits.parse().unwrap_or(u16::MAX)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_text_gives_four_numbers() {
        let numbers = ["v1.2 beta", "", "99999.1.2.3.4"].map(super::numbers_in);
        assert_eq!(numbers, [[1, 2, 0, 0], [0; 4], [u16::MAX, 1, 2, 3]]);
    }
}
