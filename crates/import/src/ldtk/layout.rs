//! Where a project's levels lie.

use glam::DVec2;

use super::model::{LdtkProject, Level};

pub struct Placed<'a> {
    pub level: &'a Level,
    /// With its world's, if there are several.
    pub name: String,
    /// The name of its world's scene. Each depth of a world has its own.
    pub world: String,
    pub place: DVec2,
}

pub fn levels(project: &LdtkProject) -> Vec<Placed<'_>> {
    let own = (None, &project.world_layout, &project.levels);
    let worlds = project.worlds.iter().map(|it| {
        (Some(&it.identifier).filter(|_| project.worlds.len() > 1), &it.world_layout, &it.levels)
    });
    let mut all = Vec::new();
    for (world, layout, levels) in [own].into_iter().chain(worlds) {
        let mut end = DVec2::ZERO;
        for level in levels {
            let (place, depth) = match (layout.as_deref(), level.world_x.zip(level.world_y)) {
                (Some("LinearVertical"), _) => (end.with_x(0.0), 0),
                (Some("LinearHorizontal"), _) | (_, None) => (end.with_y(0.0), 0),
                (_, Some(place)) => (place.into(), level.world_depth),
            };
            end += DVec2::new(level.px_wid.into(), level.px_hei.into());
            let depth = if depth == 0 { String::new() } else { format!("_depth_{depth}") };
            all.push(Placed {
                level,
                name: world
                    .map_or(level.identifier.clone(), |it| format!("{it}-{}", level.identifier)),
                world: world.map_or(format!("world{depth}"), |it| format!("world-{it}{depth}")),
                place,
            });
        }
    }
    all
}
