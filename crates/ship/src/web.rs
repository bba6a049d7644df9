//! The web's export: a page, the player, and all of the game's files in one.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    io::Cursor,
    path::Path,
};

use belfry_players::{WEB_MODULE, WEB_SCRIPT};
use belfry_scene::{FileError, GameIcon, Settings};
use serde_json::{Map, json};

use crate::bundle::{Content, Files, in_game_folder, read_player};

pub const PAGE: &str = "index.html";
const ICON_SIDE: u32 = 192;
const TEMPLATE: &str = include_str!("../../web/page/index.html");
const STYLE: &str = include_str!("../../web/page/page.css");
const SCRIPT: &str = concat!(
    include_str!("../../web/page/loading.js"),
    "\n",
    include_str!("../../web/page/touch.js"),
    "\n",
    include_str!("../../web/page/input.js"),
    "\n",
    include_str!("../../web/page/main.js"),
);

pub fn files(
    module: &Path,
    game: &Files,
    settings: &Settings,
    icon: &GameIcon,
) -> Result<Files, FileError> {
    let loaded = [
        ("module", WEB_MODULE, read_player(module)?),
        ("script", WEB_SCRIPT, read_player(&module.with_file_name(WEB_SCRIPT))?),
        ("data", "data.bin", pack(game)?),
    ];
    let (mut files, mut listed) = (Files::new(), Map::new());
    for (role, name, bytes) in loaded {
        // A browser that has cached the last export's file asks for this one afresh.
        let digest = BuildHasherDefault::<DefaultHasher>::new().hash_one(&bytes);
        let url = format!("{}?{digest:016x}", in_game_folder(name));
        listed.insert(role.into(), json!({ "url": url, "size": bytes.len() }));
        files.insert(in_game_folder(name), Content::Bytes(bytes));
    }
    let mut png = Cursor::new(Vec::new());
    (icon.square(ICON_SIDE).write_to(&mut png, image::ImageFormat::Png))
        .map_err(|error| FileError::new("the icon", error))?;
    files.insert(in_game_folder("icon.png"), Content::Bytes(png.into_inner()));
    files.insert(PAGE.into(), Content::Bytes(page(settings, &json!(listed).to_string()).into()));
    Ok(files)
}

/// One line of JSON lists the names and sizes. The files follow it, end to end.
fn pack(game: &Files) -> Result<Vec<u8>, FileError> {
    let (mut index, mut bytes) = (Vec::new(), Vec::new());
    for (name, content) in game {
        let file = content.read().map_err(|error| FileError::new(name, error))?;
        index.push(json!([name, file.len()]));
        bytes.extend_from_slice(&file);
    }
    Ok([format!("{}\n", json!(index)).into_bytes(), bytes].concat())
}

/// Filled in one pass, so that nothing in the game's name is taken for a blank.
fn page(settings: &Settings, files: &str) -> String {
    let fill = |part: &str| {
        let Some((blank, rest)) = part.split_once("}}") else { return part.to_owned() };
        let text = match blank {
            "name" => html_escape::encode_quoted_attribute(&settings.name),
            "version" => html_escape::encode_quoted_attribute(&settings.game_version),
            "files" => files.into(),
            "style" => STYLE.into(),
            "script" => SCRIPT.into(),
            other => other.into(),
        };
        text.into_owned() + rest
    };
    TEMPLATE.split("{{").map(fill).collect()
}
