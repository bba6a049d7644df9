//! Saved games in the browser's local storage.

use std::io;

use belfry_player::SaveStorage;
use wasm_bindgen::JsValue;
use web_sys::Storage;

/// Other games may be served from the same origin, so every key starts with the game's id.
pub struct BrowserStorage {
    prefix: String,
}

fn failure(_: JsValue) -> io::Error {
    io::Error::other("the browser's storage is full, or closed to this page")
}

fn storage() -> io::Result<Storage> {
    let window = web_sys::window().ok_or(JsValue::NULL);
    window.and_then(|it| it.local_storage()?.ok_or(JsValue::NULL)).map_err(failure)
}

impl BrowserStorage {
    pub fn new(game_id: &str) -> Self {
        Self { prefix: format!("belfry/{game_id}/") }
    }
}

impl SaveStorage for BrowserStorage {
    fn describe(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    fn names(&self) -> io::Result<Vec<String>> {
        let (storage, mut names) = (storage()?, Vec::new());
        for index in 0..storage.length().map_err(failure)? {
            let key = storage.key(index).map_err(failure)?.unwrap_or_default();
            names.extend(key.strip_prefix(&self.prefix).map(String::from));
        }
        Ok(names)
    }

    fn read(&self, name: &str) -> io::Result<String> {
        storage()?
            .get_item(&self.describe(name))
            .map_err(failure)?
            .ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&mut self, name: &str, text: &str) -> io::Result<()> {
        storage()?.set_item(&self.describe(name), text).map_err(failure)
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        self.write(to, &self.read(from)?)?;
        self.remove(from)
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        storage()?.remove_item(&self.describe(name)).map_err(failure)
    }
}
