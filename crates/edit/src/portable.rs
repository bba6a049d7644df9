//! Paths that work only on the system that they were written on.

use std::collections::BTreeMap;

use belfry_scene::{AssetKind, AssetPath, FileError, Position, Project, Settings};

/// Windows keeps these for devices, whatever follows a dot.
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];

/// Looks at the names of a project's files, and at every quoted path in its text files.
pub fn find(project: &Project) -> Vec<FileError> {
    let (mut found, mut real_names) = (Vec::new(), BTreeMap::new());
    let entries = project.entries();
    for (path, _) in &entries {
        let mut report = |cause| found.push(FileError::new(Project::name_from_top(path), cause));
        let folded = Project::name_from_top(path).to_lowercase();
        if let Some(other) = real_names.insert(folded, path) {
            report(format!("only letter case tells it from {other}, and Windows and macOS can't"));
        }
        if !fits_windows(path.file_name()) {
            report("Windows can't hold a file of this name".into());
        }
    }

    let is_text = |path: &&AssetPath| {
        !matches!(path.kind(), None | Some(AssetKind::Picture | AssetKind::Sound))
    };
    for file in entries.iter().map(|(path, _)| path).chain(&Settings::path()).filter(is_text) {
        let text = project.read_text(file).unwrap_or_default();
        for (position, written) in quoted(&text) {
            let path = AssetPath::new(&written.replace("\\\\", "/")).ok();
            let Some(path) = path.filter(|path| path.kind().is_some()) else { continue };
            let name = Project::name_from_top(&path);
            let is_listed = entries.binary_search(&(path.clone(), false)).is_ok();
            let cause = match real_names.get(&name.to_lowercase()) {
                Some(real) if !is_listed && Project::name_from_top(real) != name => {
                    format!(
                        "`{written}` works only where letter case doesn't count; write `{real}`"
                    )
                }
                _ if written.contains('\\') => {
                    format!("`{written}` has Windows's slashes; write `{path}`")
                }
                _ => continue,
            };
            found.push(FileError::new(Project::name_from_top(file), cause).at(position));
        }
    }
    found
}

pub(crate) fn fits_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().to_lowercase();
    let is_port = matches!(
        stem.as_bytes(),
        [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9']
    );
    !(is_port
        || DEVICES.contains(&stem.as_str())
        || name.contains(['*', '?', '"', '<', '>', '|'])
        || name.ends_with([' ', '.']))
}

/// The texts between quotes that are short enough to be paths.
fn quoted(text: &str) -> impl Iterator<Item = (Position, &str)> {
    let of_line = |(index, line)| {
        let parts = str::split(line, '"').scan(0, move |before, part: &str| {
            let position = Position { line: index + 1, column: *before };
            *before += part.chars().count() + 1;
            Some((position, part))
        });
        parts.skip(1).step_by(2).filter(|(_, part)| part.len() < 4096)
    };
    text.lines().enumerate().flat_map(of_line)
}
