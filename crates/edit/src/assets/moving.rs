//! Moving or renaming a file, with all that names it.

use std::{collections::BTreeMap, sync::Arc};

use belfry_scene::{AssetKind, AssetPath, Document, FileError, Node, Project, Scene};
use belfry_script::Scripts;

use super::{belongs, home, refuse_taken, script_names::ScriptNames};
use crate::EditError;

/// A move that [`move_entry`] has made.
#[derive(Debug)]
pub struct Moved {
    pub from: AssetPath,
    pub to: AssetPath,
    /// The files whose references now follow, by their new paths.
    pub rewritten: Vec<AssetPath>,
    /// Places that may still name the old place: files that couldn't be read, and names that a
    /// script puts together.
    pub unfollowed: Vec<FileError>,
    names: ScriptNames,
}

impl Moved {
    /// Makes a document's references follow, and the fields in which scripts keep names.
    pub fn follow(&self, document: &mut Document) {
        document.follow_move(&self.from, &self.to);
        document.edit_nodes(&mut |node| self.names.follow_fields(node));
    }
}

/// Moves or renames a file or a folder, and makes every file of the project that names it follow.
pub fn move_entry(project: &Project, from: &AssetPath, to: &AssetPath) -> Result<Moved, EditError> {
    let entries = project.entries().into_iter().filter(|(_, is_folder)| !is_folder);
    let moves: BTreeMap<_, _> =
        entries.filter_map(|(path, _)| Some((path.clone(), path.after_move(from, to)?))).collect();
    if to.is_within(from) || matches!(from.as_str(), "scenes" | "scripts") {
        return Err(EditError::Refused(format!("{from} can't go there")));
    }
    if let Some((old, kind)) = moves.iter().find_map(|(old, new)| {
        Some((old, old.kind().filter(|kind| new.kind() != Some(*kind) || !belongs(*kind, new))?))
    }) {
        return Err(EditError::Refused(format!(
            "{old} is a {kind}, and belongs in a folder such as {}/",
            home(kind)
        )));
    }
    // Where letter case doesn't count, a file being renamed to other capitals is in its own way.
    if dunce::canonicalize(project.file(to)).ok() != dunce::canonicalize(project.file(from)).ok() {
        refuse_taken(project, to)?;
    }

    let names = ScriptNames::new(project, Scripts::load(project), from, to);
    let (from, to) = (from.clone(), to.clone());
    let mut moved = Moved { from, to, rewritten: Vec::new(), unfollowed: Vec::new(), names };
    let mut unfollowed = Vec::new();
    let mut texts = followed_documents(project, &moved, &mut unfollowed)?;
    texts.extend(followed_texts(project, &moves, &moved.names, &mut unfollowed));
    let texts: Vec<_> = texts.into_iter().collect();
    project.move_and_write(&moved.from, &moved.to, &texts)?;
    unfollowed.sort_by_cached_key(FileError::to_string);
    unfollowed.dedup();
    (moved.rewritten, moved.unfollowed) = (texts.into_iter().map(|it| it.0).collect(), unfollowed);
    Ok(moved)
}

/// The new text of each scene, tilemap, tileset and the settings that the move changes.
fn followed_documents(
    project: &Project,
    moved: &Moved,
    unfollowed: &mut Vec<FileError>,
) -> Result<BTreeMap<AssetPath, String>, EditError> {
    let mut shared = Document::new(
        AssetPath::new("scenes/.none.ron")?,
        Scene::new(Node::default()),
        Arc::new(project.settings()?),
    );
    for path in project.files_of(AssetKind::Tilemap) {
        unfollowed.extend(
            project.tilemap(&path).map(|map| shared.tilemaps.insert(path, Arc::new(map))).err(),
        );
    }
    for path in project.files_of(AssetKind::Tileset) {
        unfollowed.extend(
            project
                .tileset(&path)
                .map(|tileset| shared.tilesets.insert(path, Arc::new(tileset)))
                .err(),
        );
    }
    let mut documents = vec![(shared.files().into_iter().collect(), shared)];
    for path in project.files_of(AssetKind::Scene) {
        unfollowed.extend(
            project.load(&path).map(|loaded| documents.push((vec![path], loaded.document))).err(),
        );
    }

    let mut texts = BTreeMap::new();
    for (paths, before) in documents {
        let mut after = before.clone();
        moved.follow(&mut after);
        unfollowed.extend(moved.names.lost(&before.scene, &after.scene));
        for old in paths {
            let new = old.after_move(&moved.from, &moved.to).unwrap_or_else(|| old.clone());
            let text =
                after.file_text(&new).filter(|text| Some(text) != before.file_text(&old).as_ref());
            texts.extend(text.map(|text| (new, text)));
        }
    }
    Ok(texts)
}

/// A whole path in quotes is a file's name wherever a script or a take has it, even a broken one.
fn followed_texts(
    project: &Project,
    moves: &BTreeMap<AssetPath, AssetPath>,
    names: &ScriptNames,
    unfollowed: &mut Vec<FileError>,
) -> Vec<(AssetPath, String)> {
    let follow = |path: AssetPath| {
        let before = project.read_text(&path).map_err(|error| unfollowed.push(error)).ok()?;
        let after = follow_in_text(&names.follow_code(&path, &before, unfollowed), moves.iter());
        (after != before).then(|| (moves.get(&path).cloned().unwrap_or(path), after))
    };
    [AssetKind::Script, AssetKind::Take]
        .into_iter()
        .flat_map(|kind| project.files_of(kind))
        .filter_map(follow)
        .collect()
}

fn follow_in_text<'a>(
    text: &str,
    moves: impl Iterator<Item = (&'a AssetPath, &'a AssetPath)>,
) -> String {
    moves.fold(text.to_owned(), |text, (old, new)| {
        text.replace(&format!("\"{old}\""), &format!("\"{new}\""))
    })
}
