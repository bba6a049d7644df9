//! Small files that hold one person's view of things. Losing one costs little, so a failure is only logged.

use std::{error::Error, fs, path::Path};

use serde::{Serialize, de::DeserializeOwned};

use crate::log::Logged;

/// The default, if the file is missing or can't be read.
pub fn read<T: DeserializeOwned + Default>(file: &Path) -> T {
    let parse =
        || -> Result<T, Box<dyn Error>> { Ok(ron::from_str(&belfry_scene::read_text(file)?)?) };
    let value = file.exists().then(parse);
    value
        .and_then(|it| it.or_log(format_args!("can't read {}", file.display())))
        .unwrap_or_default()
}

pub fn write(file: &Path, value: &impl Serialize) {
    let write = || -> Result<(), Box<dyn Error>> {
        let text = ron::to_string(value)?;
        if !file.is_symlink() && !fs::read_to_string(file).is_ok_and(|old| old == text) {
            fs::create_dir_all(file.parent().unwrap_or(file))?;
            fs::write(file, text)?;
        }
        Ok(())
    };
    write().log_error(format_args!("can't write {}", file.display()));
}
