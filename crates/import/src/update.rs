//! Bringing in what has changed in a linked file, and keeping what was changed here.
//!
//! Each file has three versions: what the last import made, what is in the project now ("ours"), and
//! what this import makes ("theirs"). They are merged by node, field and cell. What rules drew from
//! our edits is taken back first and drawn again afterwards, so that only painted cells can conflict.

use std::collections::BTreeMap;

use belfry_edit::tiles::rules;
use belfry_merge::{Choices as Sides, ConflictId, Input, Merge, Side};
use belfry_scene::{AssetKind, AssetPath, FileError, Project, Settings, tiles::Tilemap};

use crate::{
    Imported, Link, Plan,
    link::{checksum, is_mergeable},
};

/// One thing that was changed both here and in the map's editor.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    pub file: AssetPath,
    /// `None` if it is the whole file.
    id: Option<ConflictId>,
    pub ours: String,
    pub theirs: String,
}

#[derive(Clone)]
pub struct Update {
    plan: Plan,
    link: Link,
    changes: Vec<Change>,
    picked: BTreeMap<(AssetPath, Option<ConflictId>), Side>,
    /// The side that is taken wherever none is picked.
    otherwise: Side,
    conflicts: Vec<Conflict>,
}

/// What an update has done.
pub struct Updated {
    pub imported: Imported,
    /// The project's files that were written.
    pub files: Vec<AssetPath>,
    /// For each unsaved text that was given and has changed, what it has become.
    pub unsaved: BTreeMap<(AssetPath, String), String>,
}

/// What becomes of one version of one file.
#[derive(Clone)]
struct Change {
    path: AssetPath,
    ours: Ours,
    theirs: Vec<u8>,
    way: Way,
    /// `None` leaves it as it is.
    outcome: Option<Vec<u8>>,
}

#[derive(Clone)]
enum Ours {
    /// With its checksum, if it is there.
    OnDisk(Option<u32>),
    Unsaved(String),
}

#[derive(Clone)]
enum Way {
    Take,
    /// With what was done to ours.
    Either(&'static str),
    Merge(Box<Merge>),
}

impl Conflict {
    /// Such as `cave.ron › Door › Position`.
    pub fn subject(&self) -> String {
        let inside = self.id.iter().map(|id| id.subject.as_str());
        Vec::from_iter([self.file.file_name()].into_iter().chain(inside)).join(" › ")
    }
}

impl Update {
    /// `plan` is from [`Plan::again`]. `unsaved` are the texts of files that have unsaved edits.
    pub fn new(
        plan: Plan,
        project: &Project,
        unsaved: &[(AssetPath, String)],
    ) -> Result<Self, FileError> {
        let link = plan
            .link
            .clone()
            .ok_or_else(|| FileError::new("the text level", "it has no link to update"))?;
        let mut changes = Vec::new();
        for (made, bytes) in
            plan.files.iter().filter(|(path, bytes)| !plan.is_as_before(path, bytes))
        {
            let path = link.place_of(made);
            if is_mergeable(made) {
                let base = link.base(project, made)?.map(|text| link.after_moves(&text));
                let theirs = link.after_moves(&String::from_utf8_lossy(bytes));
                changes.extend(Change::of_text(project, &path, base.as_deref(), &theirs, unsaved)?);
            } else {
                let now = on_disk(project, &path)?;
                // A picture that was deleted here comes back only if something needs it.
                let is_ours_as_made = now == link.files.get(made.as_str()).copied();
                let way = if is_ours_as_made { Way::Take } else { Way::Either("changed") };
                let change = Change {
                    path,
                    ours: Ours::OnDisk(now),
                    theirs: bytes.clone(),
                    way,
                    outcome: None,
                };
                changes.extend(Some(change).filter(|_| {
                    now != Some(checksum(bytes)) && (now.is_some() || is_ours_as_made)
                }));
            }
        }
        if let Some((path, [before, after])) = Settings::path().zip(plan.settings.as_ref()) {
            changes.extend(Change::of_text(project, &path, Some(before), after, unsaved)?);
        }
        let (picked, conflicts) = Default::default();
        let mut update = Self { plan, link, changes, picked, otherwise: Side::Ours, conflicts };
        update.resolve(None).map(|()| update)
    }

    pub fn link(&self) -> &Link {
        &self.link
    }

    /// Until one is picked for, our side stays.
    pub fn conflicts(&self) -> &[Conflict] {
        &self.conflicts
    }

    pub fn picked(&self, conflict: &Conflict) -> Option<Side> {
        self.picked.get(&(conflict.file.clone(), conflict.id.clone())).copied()
    }

    /// A choice can bring up a further conflict, or do away with one.
    pub fn pick(&mut self, conflict: &Conflict, side: Side) -> Result<(), FileError> {
        self.picked.insert((conflict.file.clone(), conflict.id.clone()), side);
        self.resolve(Some(&conflict.file))
    }

    pub fn pick_all(&mut self, side: Side) -> Result<(), FileError> {
        (self.picked, self.otherwise) = (BTreeMap::new(), side);
        self.resolve(None)?;
        self.picked
            .extend(self.conflicts.iter().map(|it| ((it.file.clone(), it.id.clone()), side)));
        Ok(())
    }

    /// Works out the outcome of one file, or of all.
    fn resolve(&mut self, only: Option<&AssetPath>) -> Result<(), FileError> {
        let is_due = |path: &AssetPath| only.is_none_or(|it| it == path);
        let mut found = BTreeMap::new();
        for change in self.changes.iter_mut().filter(|it| is_due(&it.path)) {
            let (mut sides, mut whole) = (Sides::all(self.otherwise), self.otherwise);
            for ((_, id), side) in self.picked.iter().filter(|((path, _), _)| *path == change.path)
            {
                match id {
                    Some(id) => _ = sides.picked.insert(id.clone(), *side),
                    None => whole = *side,
                }
            }
            found.extend(
                change
                    .resolve(&sides, whole)?
                    .into_iter()
                    .map(|it| ((it.file.clone(), it.id.clone()), it)),
            );
        }
        self.conflicts.retain(|it| !is_due(&it.file));
        self.conflicts.extend(found.into_values());
        self.conflicts.sort_by(|a, b| a.file.cmp(&b.file));
        Ok(())
    }

    /// Writes all of it, or none. What it replaces becomes a backup.
    pub fn write(&self, project: &Project) -> Result<Updated, FileError> {
        let (mut files, mut unsaved) = (Vec::new(), BTreeMap::new());
        for Change { path, ours, outcome, .. } in &self.changes {
            match (ours, outcome) {
                (Ours::OnDisk(then), _) if on_disk(project, path)? != *then => {
                    return Err(FileError::new(
                        Project::name_from_top(path),
                        "it has changed meanwhile, so nothing was updated",
                    ));
                }
                (Ours::OnDisk(then), Some(bytes)) if *then != Some(checksum(bytes)) => {
                    files.push((path.clone(), bytes.clone()))
                }
                (Ours::Unsaved(text), Some(bytes)) => {
                    _ = unsaved
                        .insert((path.clone(), text.clone()), String::from_utf8_lossy(bytes).into())
                }
                (Ours::OnDisk(_), _) | (Ours::Unsaved(_), None) => {}
            }
        }
        self.bring_back_needed(project, &mut files);
        let written = files.iter().map(|(path, _)| path.clone()).collect();
        files.extend(self.plan.records(project)?);
        project.write(&files)?;
        let mut imported = self.plan.imported.clone();
        let paths =
            imported.scenes.iter_mut().chain(&mut imported.start).chain(&mut imported.worlds);
        paths.for_each(|it| *it = self.link.place_of(it));
        Ok(Updated { imported, files: written, unsaved })
    }

    /// Adds the art that was deleted here, and that the changed files name.
    fn bring_back_needed(&self, project: &Project, files: &mut Vec<(AssetPath, Vec<u8>)>) {
        let art = self.plan.files.iter().filter(|(made, _)| {
            matches!(made.kind(), Some(AssetKind::Picture | AssetKind::Tileset))
        });
        let mut missing =
            Vec::from_iter(art.map(|(made, bytes)| (self.link.place_of(made), bytes)));
        missing.retain(|(path, _)| !project.has(path) && files.iter().all(|it| it.0 != *path));
        // A tileset names pictures in turn.
        missing.sort_by_key(|(path, _)| !is_mergeable(path));
        for (path, bytes) in missing {
            let quoted = format!("\"{path}\"");
            if files
                .iter()
                .any(|(_, it)| str::from_utf8(it).is_ok_and(|text| text.contains(&quoted)))
            {
                let text = str::from_utf8(bytes).ok().filter(|_| is_mergeable(&path));
                files.push((
                    path,
                    text.map_or_else(|| bytes.clone(), |it| self.link.after_moves(it).into()),
                ));
            }
        }
    }
}

fn on_disk(project: &Project, path: &AssetPath) -> Result<Option<u32>, FileError> {
    project.has(path).then(|| project.read(path).map(|it| checksum(&it))).transpose()
}

impl Change {
    /// For the file on the disk, and for each unsaved version of it.
    fn of_text(
        project: &Project,
        path: &AssetPath,
        base: Option<&str>,
        theirs: &str,
        unsaved: &[(AssetPath, String)],
    ) -> Result<Vec<Self>, FileError> {
        let change = |ours, way| Self {
            path: path.clone(),
            ours,
            theirs: theirs.into(),
            way,
            outcome: None,
        };
        let way = |ours: &str| match base {
            _ if [base, Some(theirs)]
                .into_iter()
                .flatten()
                .any(|it| it.lines().eq(ours.lines())) =>
            {
                Ok(Way::Take)
            }
            _ => {
                merge(path, base.unwrap_or_default(), ours, theirs).map(|it| Way::Merge(it.into()))
            }
        };
        let mut changes = vec![match on_disk(project, path)? {
            None if base.is_some() => change(Ours::OnDisk(None), Way::Either("deleted")),
            None => change(Ours::OnDisk(None), Way::Take),
            now => change(Ours::OnDisk(now), way(&project.read_text(path)?)?),
        }];
        for (_, text) in unsaved.iter().filter(|(other, _)| other == path) {
            changes.push(change(Ours::Unsaved(text.clone()), way(text)?));
        }
        Ok(changes)
    }

    fn resolve(&mut self, sides: &Sides, whole: Side) -> Result<Vec<Conflict>, FileError> {
        let conflict = |id, ours, theirs| Conflict { file: self.path.clone(), id, ours, theirs };
        let (outcome, conflicts) = match &self.way {
            Way::Take => (Some(self.theirs.clone()), Vec::new()),
            Way::Either(ours) => (
                (whole == Side::Theirs).then(|| self.theirs.clone()),
                vec![conflict(None, (*ours).into(), "changed".into())],
            ),
            Way::Merge(merge) => {
                let outcome = merge.resolve(sides)?;
                let text = with_rules(
                    &self.path,
                    &outcome.text,
                    &String::from_utf8_lossy(&self.theirs),
                    rules::redraw,
                )?;
                (
                    Some(text.into()),
                    outcome
                        .conflicts
                        .into_iter()
                        .map(|it| conflict(Some(it.id), it.ours, it.theirs))
                        .collect(),
                )
            }
        };
        self.outcome = outcome;
        Ok(conflicts)
    }
}

fn merge(path: &AssetPath, base: &str, ours: &str, theirs: &str) -> Result<Merge, FileError> {
    let name = &Project::name_from_top(path);
    let ours = with_rules(path, ours, base, rules::take_back)?;
    Merge::new(
        Input { name: &format!("the last import of {name}"), text: base },
        Input { name, text: &ours },
        Input { name: &format!("the new {name}"), text: theirs },
    )
}

/// A tilemap's text, after `act` has been given it and another version. Any other text stays as it is.
fn with_rules(
    path: &AssetPath,
    text: &str,
    other: &str,
    act: fn(&mut Tilemap, &Tilemap) -> Result<(), belfry_edit::EditError>,
) -> Result<String, FileError> {
    if path.kind() != Some(AssetKind::Tilemap) || other.is_empty() {
        return Ok(text.into());
    }
    let name = &Project::name_from_top(path);
    let mut map = Tilemap::from_text(name, text)?;
    act(&mut map, &Tilemap::from_text(name, other)?)
        .map_err(|cause| FileError::new(name, cause))?;
    Ok(map.to_text())
}
