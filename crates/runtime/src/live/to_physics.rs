//! Components, as the physics takes them.

use belfry_physics as physics;
use belfry_scene::{
    Document, Node,
    components::{
        Area, CharacterBody, Chaser, Collider, DashDirections, DrivenBy, Effector, EffectorKind,
        Falloff, Ladder, Material, Rope, Shape, ShapeKind,
    },
};
use glam::DVec2;

pub(super) fn body(node: &Node, document: &Document) -> Option<physics::Body> {
    let body = node.get::<CharacterBody>()?;
    let has = |needed: &str| {
        needed.is_empty() || document.variable(needed).is_some_and(|it| it.amount() > 0.0)
    };
    Some(physics::Body {
        size: body.size,
        driven_by: match body.driven_by {
            DrivenBy::Keys if body.action_prefix.is_empty() => physics::DrivenBy::Keys,
            DrivenBy::Keys => physics::DrivenBy::OwnKeys,
            DrivenBy::Script => physics::DrivenBy::Script,
        },
        gravity: body.gravity,
        terminal_velocity: body.terminal_velocity,
        is_player: body.is_player(),
        speed: node.get::<Chaser>().filter(|it| it.chasing).map_or(body.speed, |it| it.speed),
        jump_speed: body.jump_speed,
        layer: body.layer.0,
        mask: body.mask.0,
        coyote_time: body.coyote_time,
        jump_buffer: body.jump_buffer,
        jump_cut: body.jump_cut,
        air_jumps: if has(&body.air_jump_needs) { body.air_jumps } else { 0 },
        swim_stroke: body.swim_stroke,
        rope_jump: body.rope_jump,
        step_height: body.step_height,
        floor_snap_length: body.floor_snap_length,
        floor_max_angle: body.floor_max_angle,
        max_slides: body.max_slides,
        pushable: body.pushable,
        push_speed: body.push_speed,
        moves: physics::Moves {
            acceleration: body.acceleration,
            deceleration: body.deceleration,
            air_control: body.air_control,
            fall_gravity: body.fall_gravity,
            wall_jump_time: body.wall_jump_time,
            dash_time: body.dash_time,
            air_dashes: body.air_dashes,
            corner_correction: body.corner_correction,
            keeps_momentum: body.keeps_momentum,
            wall_slide: if has(&body.wall_slide_needs) { body.wall_slide } else { 0.0 },
            wall_jump: if has(&body.wall_jump_needs) { body.wall_jump } else { DVec2::ZERO },
            dash_speed: if has(&body.dash_needs) { body.dash_speed } else { 0.0 },
            dash_directions: match body.dash_directions {
                DashDirections::Sideways => physics::DashDirections::Sideways,
                DashDirections::Eight => physics::DashDirections::Eight,
            },
        },
    })
}

pub(super) fn collider(node: &Node) -> Option<physics::Collider> {
    let collider = node.get::<Collider>().filter(|collider| collider.solid)?;
    Some(physics::Collider {
        shape: shape(collider.shape()),
        one_way: collider.one_way,
        layer: collider.layer.0,
        include_layers: collider.include_layers.0,
        exclude_layers: collider.exclude_layers.0,
        material: material(collider.material),
    })
}

pub(super) fn area(node: &Node) -> Option<physics::Area> {
    let area = node.get::<Area>()?;
    Some(physics::Area {
        shape: shape(area.shape.clone()),
        layer: area.layer.0,
        mask: area.mask.0,
        notices_players: area.notices_players,
        effector: node.get::<Effector>().filter(|it| it.enabled).map(effector),
    })
}

pub(super) fn ladder(ladder: &Ladder) -> physics::Shape {
    shape(ladder.shape())
}

pub(super) fn rope(rope: &Rope) -> physics::Rope {
    physics::Rope { length: rope.length }
}

pub(super) fn material(material: Option<Material>) -> physics::Material {
    let Material { friction, bounce, no_wall_moves } = material.unwrap_or_default();
    physics::Material { friction, bounce, no_wall_moves }
}

fn shape(shape: Shape) -> physics::Shape {
    let (kind, size) = match shape.kind {
        ShapeKind::Rectangle => (physics::ShapeKind::Rectangle, shape.size),
        ShapeKind::Circle => (physics::ShapeKind::Circle, DVec2::splat(2.0 * shape.radius())),
    };
    physics::Shape { kind, size, outline: shape.outline, offset: shape.offset }
}

fn effector(it: &Effector) -> physics::Effector {
    let falloff = match it.falloff {
        Falloff::Constant => physics::Falloff::Constant,
        Falloff::Linear => physics::Falloff::Linear,
        Falloff::InverseSquare => physics::Falloff::InverseSquare,
    };
    let effect = match it.kind {
        EffectorKind::Directional => {
            physics::Effect::Directional { acceleration: it.acceleration, max_speed: it.max_speed }
        }
        EffectorKind::Point => {
            physics::Effect::Point { strength: it.strength, falloff, radius: it.radius }
        }
        EffectorKind::Surface => {
            physics::Effect::Surface { speed: it.surface_speed, grip: it.grip }
        }
        EffectorKind::Buoyancy => physics::Effect::Buoyancy {
            waterline: it.waterline,
            density: it.density,
            drag: it.drag,
        },
    };
    physics::Effector { effect, priority: it.priority }
}
