//! Judging a layer whose name says nothing, by its looks and by the layers round it.
//!
//! The reasons for it to be scenery are tried from the surest to the weakest. A layer that none of
//! them fits is ground.

use glam::DVec2;

use super::{
    Floors, Guess, LayerKind, LayerRule, Meaning, Reason, Role,
    layers::{Candidate, Decision, MAX_COMPARED, Unmarked, scenery},
};

/// Below this, a layer with no telling name is a shadow or a guide.
const OPAQUE: f64 = 0.6;
/// The share of the map's cells that a backdrop fills.
const BACKDROP_SHARE: f64 = 0.85;

/// What a layer is judged against.
pub struct Surroundings<'a> {
    pub all: &'a [Candidate<'a>],
    /// The places of the layers that have tiles and say nothing.
    pub unnamed: Vec<usize>,
    /// The solid layers that are there only for that.
    pub collision: Vec<&'a Candidate<'a>>,
    /// Whether objects or an IntGrid are named as the ground.
    pub has_named_floor: bool,
    /// Whether any tile layer is named or marked as solid, however small.
    pub has_solid_layer: bool,
    pub has_marked_ground: bool,
    pub lowest_ground: Option<f64>,
    pub corners: [DVec2; 2],
    pub floors: &'a Floors,
}

impl Surroundings<'_> {
    pub fn guess_unnamed(&self, at: usize) -> Decision {
        let candidate = &self.all[at];
        let Candidate { layer, survey, .. } = candidate;
        let is_values = layer.kind == LayerKind::Values;
        let others = || {
            self.unnamed.iter().filter(|it| **it != at).take(MAX_COMPARED).map(|it| &self.all[*it])
        };
        let has_collision = self.has_named_floor || !self.collision.is_empty();
        let has_values = !is_values && others().any(|it| it.layer.kind == LayerKind::Values);
        let reason = match self.lowest_ground {
            _ if is_values && !has_collision && self.lowest_ground.is_none() => None,
            _ if !is_values && !layer.is_seen() => Some(Reason::Unseen),
            _ if has_collision || has_values || self.has_marked_ground => Some(Reason::OtherFloor),
            _ if survey.count > 0 && self.covers(candidate) => Some(Reason::CoveredByCollision),
            _ if layer.stack.iter().all(|sheet| sheet.opacity < OPAQUE) => Some(Reason::SeeThrough),
            _ if self.is_behind(at) => Some(Reason::Behind),
            Some(lowest) if survey.bottom() <= lowest || !candidate.looks_like_ground() => {
                Some(Reason::OtherFloor)
            }
            None if !candidate.looks_like_ground()
                && others().any(Candidate::looks_like_ground) =>
            {
                Some(Reason::SparseArt)
            }
            _ => None,
        };
        match reason {
            Some(_) if candidate.has_marked_ledges => {
                (LayerRule::Solid(Unmarked::Never), Guess::sure(Role::Solid, Reason::MarkedTiles))
            }
            // Where tiles are marked, a layer with no marked tile is plainly scenery.
            Some(reason) => {
                scenery(reason, survey.count > 0 && (is_values || !self.has_marked_ground))
            }
            None if self.lowest_ground.is_some() => {
                candidate.as_ground(Guess::doubtful(Role::Solid, Reason::LowestGround))
            }
            None => {
                let has_rivals = self.has_solid_layer || others().next().is_some();
                let is_doubtful = survey.count > 0 && has_rivals;
                candidate.as_ground(Guess {
                    role: Role::Solid,
                    reason: Reason::OnlyFloor,
                    is_doubtful,
                })
            }
        }
    }

    /// Whether collision layers and undrawn objects lie along most of the layer's surface.
    pub fn covers(&self, candidate: &Candidate<'_>) -> bool {
        let reach = candidate.layer.cell_size / 2.0;
        candidate.survey.mostly(|point| {
            // Grass and shadows are drawn a cell above the ground.
            let is_near = |it: &&Candidate<'_>| {
                [point, point + 2.0 * reach.with_x(0.0)]
                    .iter()
                    .any(|at| it.layer.tile_at(*at).is_some())
            };
            let holds = |[min, max]: &[DVec2; 2]| {
                point.cmpge(*min - reach.with_x(0.0)).all()
                    && point.cmple(*max + reach.with_x(0.0)).all()
            };
            (!candidate.is_only_collision() && self.collision.iter().any(is_near))
                || self.floors.boxes.iter().any(holds)
        })
    }

    /// Whether ground is drawn over it, as over a sky that fills the map or over the foot of hills.
    fn is_behind(&self, at: usize) -> bool {
        let Candidate { layer, survey, .. } = &self.all[at];
        let size = self.corners[1] - self.corners[0].min(DVec2::ZERO);
        let cells = (size / layer.cell_size).element_product();
        let fills_map = survey.count as f64 >= BACKDROP_SHARE * cells;
        let later = self.all[at + 1..].iter().filter(|it| {
            let may_be_ground = it
                .layer
                .meaning()
                .is_none_or(|it| it.role() == Role::Solid || it == Meaning::Foreground);
            may_be_ground
                && it.layer.is_seen()
                && it.layer.depth.is_none()
                && it.looks_like_ground()
        });
        later.take(MAX_COMPARED).any(|Candidate { survey: front, .. }| {
            let is_as_wide = front.size().x * 2.0 >= survey.size().x;
            let is_as_low = fills_map || front.bottom() >= survey.bottom();
            let is_over = || front.mostly(|at| layer.tile_at(at).is_some());
            is_as_wide && is_as_low && front.count < survey.count && is_over()
        })
    }
}
