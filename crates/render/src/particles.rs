//! Particles. Each one's place follows from its emission, its number and the time, so none is stored.

use belfry_scene::{Color, Emission, Output, components::Particles};
use glam::{DVec2, Vec2};

use crate::{
    View,
    bounds::Bounds,
    directions::{COUNT, DIRECTIONS},
    draw_list::Quad,
    tiles::DrawContext,
};

/// In a frame. Emissions past it are left out.
const MAX_PARTICLES: usize = 250_000;

/// The box that its particles stay in.
pub(crate) fn bounds(Emission { particles: it, origin, .. }: &Emission) -> Bounds {
    let fallen = *origin + it.gravity * it.life * it.life / 2.0;
    Bounds::around([*origin, fallen]).grown(
        it.area.max_element() / 2.0
            + it.speed * it.life
            + it.size.max_element() * it.growth.max(1.0),
    )
}

pub(crate) fn draw(emission: &Emission, view: View, context: &mut DrawContext<'_>) {
    let (it, now): (&Particles, _) = (&emission.particles, context.frame.document.show.seconds);
    if !bounds(emission).meets(view.world(1.0)) {
        return;
    }
    // A steady one's are numbered from time 0, so that they run on from one emission to the next.
    let (numbers, seed, interval, start) = match emission.output {
        Output::Burst => (
            0..i64::from(it.count),
            emission.node.derive(emission.began.to_bits()),
            0.0,
            emission.began,
        ),
        Output::Steady(until) => {
            let number = |time: f64| (time * it.rate).ceil() as i64;
            (
                number(emission.began.max(now - it.life))..number(until.min(now)),
                emission.node,
                1.0 / it.rate,
                0.0,
            )
        }
    };
    let picture = it
        .texture
        .as_ref()
        .map(|path| context.atlas.region(path, context.pictures).unwrap_or(context.atlas.missing));
    let region = picture.unwrap_or(context.atlas.white);
    let (origin, zoom) = (view.pixel_from_world().transform_point2(emission.origin), view.zoom);
    let (screen, directions) = (view.size.as_dvec2(), &*DIRECTIONS);
    let [first_way, spread] = [it.direction - it.spread / 2.0 + 720.0, it.spread]
        .map(|degrees| degrees / 360.0 * COUNT as f64);
    let mut quad = Quad::new(Default::default(), region, Color::WHITE);
    context.list.set_additive(it.additive);
    for number in numbers.take(MAX_PARTICLES.saturating_sub(context.stats.particles)) {
        context.stats.particles += 1;
        let bits = seed.derive(number.cast_unsigned()).0;
        let chance = |which: u32| f64::from((bits >> (12 * which)) as u32 & 0xfff) / 4096.0;
        let age = now - start - number as f64 * interval;
        let lived = age / (it.life * (1.0 - it.variety * chance(0)));
        if !(0.0..1.0).contains(&lived) {
            continue;
        }
        let way = directions[(first_way + spread * chance(1)) as usize % COUNT];
        let flown = it.speed * (1.0 - it.variety * chance(2)) * age / (1.0 + it.drag * age);
        let place = (DVec2::new(chance(3), chance(4)) - 0.5) * it.area
            + way * flown
            + it.gravity * (age * age / 2.0);
        let size = it.size * (zoom * (1.0 + (it.growth - 1.0) * lived));
        let corner = origin + place * zoom - size / 2.0;
        if corner.cmpgt(screen).any() || (corner + size).cmplt(DVec2::ZERO).any() {
            continue;
        }
        let sides = (size + 0.5).as_ivec2().as_vec2().max(Vec2::ONE);
        let share = (lived * 256.0) as i32;
        quad.cell = (corner + 65536.5).as_ivec2() - 65536;
        quad.axes = [sides * Vec2::X, sides * Vec2::Y];
        quad.tint = std::array::from_fn(|part| {
            let [from, to] = [it.color, it.end_color].map(|color| i32::from(color.0[part]));
            (from + (((to - from) * share) >> 8)) as u8
        });
        context.list.add_in_view(quad, region.page);
    }
    context.list.set_additive(false);
}
