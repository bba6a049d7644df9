use belfry_player::{Smoother, StepClock};
use belfry_runtime::{Actions, Input, World};
use belfry_scene::{AssetPath, Document, Node, Scene, components::CharacterBody};

/// A knight who holds right, in the air, and the camera that follows him.
struct Display {
    world: World,
    clock: Option<StepClock>,
    smoother: Smoother,
    hertz: f64,
    frames: u32,
}

impl Display {
    fn new(hertz: f64) -> Self {
        let scene = Scene::new(Node::new("knight").with(CharacterBody::default()));
        let path = AssetPath::new("scenes/a.ron").unwrap();
        let world = World::new(Document::new(path, scene, Default::default()), Default::default());
        let clock = Some(StepClock::starting(0.0));
        let mut display = Self { world, clock, smoother: Smoother::default(), hertz, frames: 0 };
        (0..hertz as u32).for_each(|_| _ = display.frame());
        display
    }

    /// The x at which the knight and the camera are drawn.
    fn frame(&mut self) -> [f64; 2] {
        self.frames += 1;
        let now = f64::from(self.frames) / self.hertz;
        let held = Actions::named("right", &Default::default()).unwrap();
        for _ in 0..self.clock.as_mut().map_or(0, |clock| clock.take_due(now)) {
            self.world.step(Input { held, ..Input::default() });
        }
        let (drawn, camera) = self.smoother.frame(&self.world, &self.world.view(), self.clock, now);
        [drawn.scene.world_position(drawn.scene.root()).x, camera.center.x]
    }

    fn truth(&self) -> [f64; 2] {
        let knight = self.world.find("knight").unwrap();
        [self.world.position(knight).unwrap().x, self.world.camera().center.x]
    }
}

#[test]
fn every_frame_of_a_fast_display_moves_the_same_distance() {
    for hertz in [75.0, 120.0, 144.0, 240.0] {
        let mut display = Display::new(hertz);
        let frames: Vec<_> = (0..60).map(|_| display.frame()).collect();
        for (pair, thing) in frames.windows(2).flat_map(|pair| [(pair, 0), (pair, 1)]) {
            let speed = (pair[1][thing] - pair[0][thing]) * hertz;
            assert!((speed - 160.0).abs() < 1.0, "{speed} at {hertz} Hz");
        }
    }
}

#[test]
fn at_60_hertz_or_less_the_latest_step_is_drawn() {
    for hertz in [20.0, 59.94, 60.0] {
        let mut display = Display::new(hertz);
        (0..20).for_each(|_| assert_eq!(display.frame(), display.truth()));
    }
}

#[test]
fn a_paused_game_is_drawn_where_it_is() {
    let mut display = Display::new(144.0);
    assert_ne!(display.frame(), display.truth());
    display.clock = None;
    assert_eq!(display.frame(), display.truth());
}

#[test]
fn nothing_is_drawn_on_the_way_of_a_teleport() {
    for distance in [32.0, 5000.0] {
        let mut display = Display::new(240.0);
        let mut moved = display.world.view();
        let knight = moved.scene.node_mut(moved.scene.root()).unwrap();
        knight.position.x += distance;
        let arrival = knight.position.x;
        display.world.adopt(moved);
        let steps = display.world.steps();
        for _ in 0..12 {
            let [knight, _] = display.frame();
            assert!(knight >= arrival || display.world.steps() == steps, "{knight} < {arrival}");
        }
    }
}
