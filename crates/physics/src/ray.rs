//! Ray casts.

use glam::DVec2;

use crate::filter::BodyFilter;
use crate::limits::{MAX_COORDINATE, TOLERANCE, positive, signed_vector};
use crate::nearby::{Nearby, SweptBox};
use crate::obstacle::ObstacleSource;
use crate::{OwnerId, Rect, Space};

/// Bounds the work of a ray that hits nothing.
const MAX_RAY_LENGTH: f64 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub from: DVec2,
    /// A ray looks at most a million units far.
    pub to: DVec2,
    /// The layers that it sees.
    pub mask: u32,
    /// Usually the owner that casts it.
    pub ignore: Option<OwnerId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    /// For a tile, its tilemap.
    pub owner: OwnerId,
    pub point: DVec2,
    pub normal: DVec2,
    pub distance: f64,
}

impl Space {
    /// The first Collider, tile or body on a ray. One Way surfaces count only from above, and what the ray starts
    /// inside doesn't count.
    pub fn cast_ray(&self, ray: Ray) -> Option<RayHit> {
        let from = signed_vector(ray.from, MAX_COORDINATE);
        let path = signed_vector(ray.to, MAX_COORDINATE) - from;
        let (direction, length) = (path.try_normalize()?, positive(path.length(), MAX_RAY_LENGTH));
        // A bare point would slip along the seam between two tiles. This one still skims a floor.
        let hull = Rect { min: DVec2::splat(-3.0 * TOLERANCE), max: DVec2::ZERO };
        let slot = ray.ignore.and_then(|owner| self.slot(owner));
        let mut near = Nearby::default();
        near.begin(SweptBox {
            slot,
            hull,
            filter: BodyFilter { mask: ray.mask, ..BodyFilter::default() },
            floor_cos: TOLERANCE,
            is_ray: true,
            ..SweptBox::default()
        });

        let hit = near.cast(self, from, direction, length)?;
        let owner_of = |source: ObstacleSource| self.id_of(source.slot());
        let met = near
            .contacts(hit.at, direction, 0.0)
            .map(|(obstacle, _)| owner_of(obstacle.surface.source));
        let owner = met.min().unwrap_or(owner_of(hit.surface.source));
        let point = hit.at + hit.normal * hull.least_along(hit.normal);
        Some(RayHit { owner, point, normal: hit.normal, distance: point.distance(from) })
    }
}
