//! Enemies that patrol while turrets fill the air with shots.

use anyhow::{Result, ensure};
use belfry_runtime::{Event, Input, World};
use belfry_scene::{
    Layers, Node, Scene,
    components::{
        Area, Attack, CharacterBody, DrivenBy, Hazard, Health, Patrol, Projectile, Shape, Spawner,
        Sprite, Stompable, TurnSprite,
    },
};
use belfry_tests::asset;
use glam::{DVec2, dvec2, ivec2};

use crate::{
    Verdict, clock,
    level::{self, CELL},
};

/// Each enemy has a ledge of its own, and each turret keeps this many shots in the air.
const SHOTS_PER_TURRET: i32 = 10;
const COLUMNS: i32 = 50;
const BULLET: &str = "scenes/bullet.ron";

pub fn run() -> Result<Vec<Verdict>> {
    let worlds = [battle(100)?, battle(1000)?];
    let seconds = clock::medians(7, |_| {
        let [mut few, mut many] = worlds.clone();
        let seconds = clock::race(
            240,
            10,
            [&mut |_| few.step(Input::default()), &mut |_| many.step(Input::default())],
        );
        ensure!(many.body_count() > 2000, "there are only {} bodies", many.body_count());
        Ok(seconds)
    })?;
    Ok(vec![
        Verdict::of_time("1,000 patrols and 1,000 projectiles", seconds[1], 2e-3),
        Verdict::of_ratio("The same, against a tenth", seconds, 12.0),
    ])
}

/// With `count` enemies, and as many shots under way.
fn battle(count: i32) -> Result<World> {
    let ledge = |index: i32| ivec2(index % COLUMNS * 10, index / COLUMNS * 6);
    let bricks =
        (0..count).flat_map(|index| (0..8).map(move |along| ledge(index) + ivec2(along, 0)));
    let area = |side: f64, mask| Area {
        shape: Shape { size: DVec2::splat(side), ..Shape::default() },
        mask,
        notices_players: true,
        ..Area::default()
    };
    let body = |side: f64| CharacterBody {
        size: DVec2::splat(side),
        driven_by: DrivenBy::Script,
        speed: 40.0,
        ..CharacterBody::default()
    };

    let enemies = (0..count).map(|index| {
        let at = ledge(index).as_dvec2() * CELL + DVec2::X * f64::from(10 + index * 7 % 100);
        let enemy = Node::new("enemy")
            .at(at)
            .with(Sprite::default())
            .with(body(14.0))
            .with(Patrol::default());
        enemy
            .with(area(14.0, Layers::NOTHING))
            .with(Hazard::default())
            .with(Stompable::default())
            .with(TurnSprite::default())
    });
    let turrets = (0..count / SHOTS_PER_TURRET).map(|index| {
        let spawner = Spawner {
            prefab: Some(asset(BULLET)),
            interval: 0.2,
            counted: (index % 12).cast_unsigned(),
            ..Spawner::default()
        };
        // At the enemies' height, so that shots pass through them.
        Node::new("turret")
            .at(ledge(index * SHOTS_PER_TURRET).as_dvec2() * CELL - dvec2(0.0, 8.0))
            .with(spawner)
    });
    let hero = Node::new("hero")
        .at(dvec2(-64.0, 0.0))
        .with(CharacterBody::default())
        .with(Health::default());
    let (mut document, _) =
        level::document(bricks.chain([ivec2(-4, 0)]), enemies.chain(turrets).chain([hero]))?;

    let bullet = Node::new("bullet")
        .with(Sprite::default())
        .with(CharacterBody { gravity: 0.0, ..body(2.0) });
    let bullet = bullet
        .with(Projectile { lifetime: 2.0, ..Projectile::default() })
        .with(area(6.0, Layers::EVERYTHING));
    document.set_prefab(
        asset(BULLET),
        Scene::new(bullet.with(Attack { always_on: true, ..Attack::default() })),
    )?;
    let mut world = World::new(document, Default::default());
    for _ in 0..150 {
        world.step(Input::default());
        ensure!(
            !world.events().iter().any(|event| matches!(event, Event::Error(_))),
            "a Spawner has stopped"
        );
    }
    Ok(world)
}
