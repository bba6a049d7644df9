//! Reading a scene with the prefabs inside it.
//!
//! Prefabs inside prefabs multiply: thirty small files can stand for more nodes than any memory
//! holds. So loading has two phases. The first reads each file once, depth first, and adds up what
//! it would expand to. Only if that is within the limits does the second build the nodes, innermost
//! prefab first.

use std::collections::{BTreeMap, BTreeSet};

use belfry_reflect::{AssetKind, AssetPath, ron_file::FileError};

use super::error;
use crate::{
    Document, Project, Scene,
    limits::{check_memory, check_nodes},
    prefab::{self, Prefabs},
    scene_file::FlatScene,
};

/// How deep prefabs may lie inside prefabs.
const MAX_PREFAB_DEPTH: usize = 32;

/// What a scene comes to with its instances filled in.
#[derive(Clone, Copy)]
struct Size {
    nodes: usize,
    /// An estimate.
    bytes: usize,
}

/// The first phase.
struct Count<'a> {
    project: &'a Project,
    /// The scene that the document is of.
    top: &'a AssetPath,
    /// Prefabs that are built already.
    built: &'a Prefabs,
    /// The files that led to the one being read, that one last.
    chain: Vec<AssetPath>,
    sizes: BTreeMap<AssetPath, Size>,
    /// Every prefab is kept in memory beside its instances, so their sizes add up.
    total_bytes: usize,
    /// Each comes after those that it holds.
    prefabs: Vec<(AssetPath, FlatScene)>,
    errors: Vec<FileError>,
}

impl<'a> Count<'a> {
    fn new(project: &'a Project, top: &'a AssetPath, built: &'a Prefabs) -> Self {
        Self {
            project,
            top,
            built,
            chain: vec![top.clone()],
            sizes: BTreeMap::new(),
            total_bytes: 0,
            prefabs: Vec::new(),
            errors: Vec::new(),
        }
    }

    fn read(&mut self, path: &AssetPath) -> Result<FlatScene, FileError> {
        let text = self.project.read_text(path)?;
        let flat = FlatScene::read(&Project::name_from_top(path), &text)?;
        let mut size = Size { nodes: flat.entries.len(), bytes: flat.memory(&text) };
        drop(text);
        self.total_bytes = self.total_bytes.saturating_add(size.bytes);
        check_memory(self.total_bytes).map_err(|cause| error(path, cause))?;
        for needed in flat.prefabs().collect::<BTreeSet<_>>() {
            self.read_prefab(path, needed)?;
        }
        for needed in flat.prefabs() {
            let built = || Some(Size { nodes: self.built.get(needed)?.node_count(), bytes: 0 });
            let Some(inner) = self.sizes.get(needed).copied().or_else(built) else { continue };
            // The instance itself stands for the prefab's root.
            size.nodes = size.nodes.saturating_add(inner.nodes - 1);
            size.bytes = size.bytes.saturating_add(inner.bytes);
            self.total_bytes = self.total_bytes.saturating_add(inner.bytes);
        }
        self.sizes.insert(path.clone(), size);
        Ok(flat)
    }

    /// An error is `holder`'s own. One in `needed` goes to `errors`, and its instances stay bare.
    fn read_prefab(&mut self, holder: &AssetPath, needed: &AssetPath) -> Result<(), FileError> {
        let name = Project::name_from_top(needed);
        // A prefab that can never be whole is left out. Kept, it would seem to override all that
        // it lacks, and be saved so.
        if self.chain.contains(needed) {
            let cycle = error(holder, format!("it holds `{needed}`, which holds it in turn"));
            if holder != self.top {
                return Err(cycle);
            }
            self.errors.push(cycle);
        } else if self.chain.len() > MAX_PREFAB_DEPTH {
            let cause = format!("prefabs are nested past the limit of {MAX_PREFAB_DEPTH}");
            return Err(error(holder, cause));
        } else if !self.built.contains_key(needed)
            && !self.sizes.contains_key(needed)
            && self.errors.iter().all(|error| error.file != name)
        {
            self.chain.push(needed.clone());
            match self.read(needed) {
                Ok(flat) => self.prefabs.push((needed.clone(), flat)),
                Err(error) => self.errors.push(error),
            }
            self.chain.pop();
        }
        Ok(())
    }

    /// Once `path` has been read.
    fn check_limits(&self, path: &AssetPath) -> Result<(), FileError> {
        let most_nodes = self.sizes.values().map(|size| size.nodes).max().unwrap_or(0);
        (check_nodes(most_nodes).and_then(|()| check_memory(self.total_bytes)))
            .map_err(|cause| error(path, cause))
    }
}

impl Project {
    /// Reads a scene, after putting the prefabs that it needs into `document`.
    pub(super) fn scene_with_prefabs(
        &self,
        path: &AssetPath,
        document: &mut Document,
        errors: &mut Vec<FileError>,
    ) -> Result<Scene, FileError> {
        let mut count = Count::new(self, &document.path, &document.prefabs);
        count.chain.extend((*path != document.path).then(|| path.clone()));
        let flat = count.read(path)?;
        count.check_limits(path)?;
        errors.append(&mut count.errors);
        for (path, flat) in count.prefabs {
            match prefab::expand(flat, &document.prefabs) {
                Ok(prefab) => drop(document.prefabs.insert(path, prefab)),
                Err(cause) => errors.push(error(&path, cause)),
            }
        }
        prefab::expand(flat, &document.prefabs).map_err(|cause| error(path, cause))
    }

    /// The large prefabs inside any scene that is past a limit on size. They may be within the
    /// limits themselves, yet take minutes to build, so work on every scene should pass them over
    /// and report that scene first. This builds no node.
    pub fn large_prefabs_of_refused_scenes(&self) -> BTreeSet<AssetPath> {
        const LARGE: usize = 2000;
        let (none, mut large, mut refused) = (Prefabs::new(), BTreeSet::new(), BTreeSet::new());
        for path in self.files_of(AssetKind::Scene) {
            let mut count = Count::new(self, &path, &none);
            if count.read(&path).is_ok() && count.check_limits(&path).is_err() {
                let sizes = count.sizes.into_iter();
                large.extend(sizes.filter(|(_, size)| size.nodes > LARGE).map(|(path, _)| path));
                refused.insert(path);
            }
        }
        &large - &refused
    }
}
