//! Whether the files that scripts name are there.

use belfry_scene::{AssetKind, AssetPath, FileError};
use belfry_script::{FileIndex, FileName, Named, Pattern, Script};

/// A name that means no file, or several.
pub enum BadName {
    /// The game fails, or goes without, when it gets there.
    Error(FileError),
    /// The script may put another name in its place first.
    Doubtful(FileError),
}

/// What is wrong with a name that a script gives on a node of `scene`.
pub fn fault_on_node(named: &Named<'_>, scene: &AssetPath, files: &FileIndex) -> Option<BadName> {
    let Named { script, name, pattern, node } = named;
    let origin = name
        .fields()
        .next()
        .map(|field| format!(" (from the field `{field}` of `{}` in {scene})", node.name));
    fault(script, name, pattern, &origin.unwrap_or_default(), files)
}

pub fn fault(
    script: &Script,
    name: &FileName,
    pattern: &Pattern,
    origin: &str,
    files: &FileIndex,
) -> Option<BadName> {
    let kind = name.kind;
    let cause = match pattern.exact() {
        // Components are checked with their fields, as the script is compiled.
        _ if kind == AssetKind::Script || pattern.is_unknown() => return None,
        Some(text) if text.is_empty() || script.compares_with(text) => return None,
        Some(text) => files.find(kind, text).err()?.to_string(),
        None if files.fitting(kind, pattern).is_empty() => {
            format!("there is no {kind} with a name like `{pattern}`")
        }
        None => return None,
    };
    let error = script.error(name.position(), cause + origin);
    // A field that is only a part of the name may be left empty, and then not used.
    let is_partial = name.parts().len() > 1 && !origin.is_empty();
    let is_doubtful = name.may_be_replaced() || (is_partial && script.compares_with(""));
    Some(if is_doubtful { BadName::Doubtful(error) } else { BadName::Error(error) })
}
