//! Putting a layer into a tilemap, each tile from a tileset in which it does what it should there.

use std::collections::BTreeMap;

use belfry_scene::{
    AssetPath, FileError,
    tiles::{CHUNK_SIDE, Cell, Grid, TileLayer, Tilemap},
};
use glam::IVec2;

use super::{
    Guess, LayerKind, LayerRule, MapLayer, MapTileset, Reason, Role, Subject,
    behaviour::{Behaviour, LaidTile},
    layers::LayerGuess,
    survey::TileId,
};
use crate::batch::Batch;

impl LayerGuess {
    /// The layers that `layer` becomes. `map` gets the tilesets that they need.
    pub fn lay(
        mut self,
        layer: &MapLayer,
        sets: &mut [MapTileset],
        map: &mut Tilemap,
        batch: &mut Batch<'_>,
    ) -> Result<Vec<TileLayer>, FileError> {
        let has_own_role = !layer.is_art_of_values();
        if let Some((_, role)) = batch.chosen_role(has_own_role.then_some(&*layer.name)) {
            self.overrule(role, layer);
        }
        if self.survey.count > 0 && has_own_role {
            batch.give_role(Subject::Layer, &layer.name, self.guess.clone());
        }
        let behaviours = self.behaviours(layer, sets, batch);
        let acts = behaviours.values().flatten().any(|it| it.role != Role::Scenery);
        let solid = acts || self.guess.role != Role::Scenery;
        // A tile's further behaviours go on hidden layers, one for each role.
        let mut places =
            BTreeMap::<Option<Role>, BTreeMap<TileId, usize>>::from([(None, BTreeMap::new())]);
        for ((index, number), behaviours) in behaviours {
            for (at, behaviour) in behaviours.into_iter().enumerate() {
                let further = (at > 0).then_some(behaviour.role);
                let name = further.map_or(layer.name.clone(), |role| role.to_string());
                let path = match solid {
                    true => sets[index].path_with(number, behaviour, &name, batch)?,
                    false => sets[index].path(batch)?,
                };
                places
                    .entry(further)
                    .or_default()
                    .insert((index, number), place_in(map, path, batch)?);
            }
        }
        let mut laid = Vec::new();
        for (further, places) in &places {
            for sheet in &layer.stack {
                let is_as_read =
                    further.is_none() && places.iter().all(|((set, _), place)| set == place);
                let cells =
                    if is_as_read { sheet.cells.clone() } else { renumbered(&sheet.cells, places) };
                let sheet = TileLayer { cells, solid, ..sheet.clone() };
                laid.push(match further {
                    Some(role) => TileLayer {
                        name: format!("{} {role}", sheet.name),
                        visible: false,
                        rules: None,
                        stacked_on: String::new(),
                        properties: Vec::new(),
                        ..sheet
                    },
                    None => sheet,
                });
            }
        }
        Ok(laid)
    }

    fn behaviours(
        &self,
        layer: &MapLayer,
        sets: &[MapTileset],
        batch: &mut Batch<'_>,
    ) -> BTreeMap<TileId, Vec<Behaviour>> {
        let may_have_sky = self.guess.reason != Reason::Chosen
            && self.guess.role == Role::Solid
            && layer.kind == LayerKind::Painted
            && layer.is_seen();
        let sky = self.survey.sky(layer, sets).filter(|_| may_have_sky);
        let has_row = !layer.is_art_of_values();
        let mut behaviours_of = |id @ (index, number): TileId| {
            let (set, is_values) = (&sets[index], layer.kind == LayerKind::Values);
            let own = &set.tileset.tile(number).name;
            let (subject, name) = if is_values {
                (Subject::Value, format!("{}.{own}", layer.name))
            } else {
                (Subject::Class, own.clone())
            };
            let names =
                [&name, own].into_iter().filter(|it| has_row && !it.is_empty()).map(String::as_str);
            // A class's tiles are often reused as ornament on a backdrop.
            let chosen = batch
                .chosen_role(names)
                .map(|it| it.1)
                .filter(|_| is_values || self.rule != LayerRule::Backdrop);
            let tile =
                LaidTile { set, number, rule: self.rule, cell_size: layer.cell_size, chosen };
            let mut notes = Vec::new();
            let mut behaviours = tile.behaviours(&mut |guess| notes.push(guess));
            if sky == Some(id) && chosen.is_none() && behaviours != [Behaviour::NOTHING] {
                notes = vec![Guess::doubtful(Role::Scenery, Reason::Sky)];
                behaviours = vec![Behaviour::NOTHING];
            }
            let is_named = own.parse::<u32>().is_err();
            let is_unexplained = notes.is_empty() && matches!(self.rule, LayerRule::Solid(_));
            if is_values
                && self.guess.reason != Reason::Chosen
                && is_unexplained
                && (is_named || self.survey.tiles.len() > 1)
            {
                notes.push(Guess::doubtful(Role::Solid, Reason::UnknownValue));
            }
            for guess in notes {
                match (layer.kind, &guess.reason) {
                    (LayerKind::Values, _) | (_, Reason::Chosen) => {
                        batch.give_role(subject, &name, guess)
                    }
                    (_, Reason::Class(class)) => {
                        batch.give_role(Subject::Class, class, guess.clone())
                    }
                    _ => batch.give_role(Subject::TilesOfLayer, &layer.name, guess),
                }
            }
            if let Some(first) = behaviours.first().filter(|_| !name.is_empty() && has_row) {
                batch.note_role(subject, &name, Guess::sure(first.role, Reason::FollowsLayer));
            }
            (id, behaviours)
        };
        self.survey.tiles.keys().map(|id| behaviours_of(*id)).collect()
    }
}

/// The tileset's place in the map, which gets it if it lacks it.
pub fn place_in(map: &mut Tilemap, path: AssetPath, batch: &Batch<'_>) -> Result<usize, FileError> {
    let place = map.tilesets.iter().position(|it| *it == path).unwrap_or(map.tilesets.len());
    if place == Cell::MAX_TILESETS {
        return Err(batch.error(format!("the map is past the limit of {place} tilesets")));
    } else if place == map.tilesets.len() {
        map.tilesets.push(path);
    }
    Ok(place)
}

/// Tiles that have no place are left out.
fn renumbered(cells: &Grid, places: &BTreeMap<TileId, usize>) -> Grid {
    let renumber = |cell: Cell| {
        let id = cell.tile()?;
        Some(Cell::new(*places.get(&id)?, id.1)?.with_flips(cell.flips()))
    };
    let mut grid = Grid::default();
    for (place, chunk) in cells.chunks() {
        let chunk = chunk.cells().map(|cell| renumber(cell).unwrap_or(Cell::EMPTY));
        for (y, row) in (0..).zip(chunk.chunks(CHUNK_SIDE as usize)) {
            grid.set_row(place * CHUNK_SIDE + IVec2::new(0, y), row);
        }
    }
    grid
}
