use belfry_runtime::{Input, World};
use belfry_scene::{AssetPath, Document, KeyName, Node, Scene, Settings};
use egui::{Event, Key, Modifiers, RawInput};
use glam::{DAffine2, dvec2};

use super::{GameInput, Keyboard, PointerSpace};

const ACTIONS: &str = r#"(version: 1, actions: [
    (name: "right", keys: ["D", "x"]), (name: "fire", keys: ["ctrl"]), (name: "run", keys: ["Shift", "Banana"]),
])"#;

fn empty_world() -> World {
    let (path, scene) = (AssetPath::new("scenes/a.ron").unwrap(), Scene::new(Node::new("root")));
    World::new(Document::new(path, scene, Default::default()), Default::default())
}

struct Window {
    ctx: egui::Context,
    keyboard: Keyboard,
    input: GameInput,
    settings: Settings,
}

impl Window {
    fn new(settings: Settings) -> Self {
        let (ctx, keyboard, input) = Default::default();
        Self { ctx, keyboard, input, settings }
    }

    /// The next step's input, and how many of the events were left for the window.
    fn frame(&mut self, events: Vec<Event>) -> (Input, usize) {
        let mut left = 0;
        let mut output = self.ctx.run_ui(RawInput { events, ..RawInput::default() }, |ui| {
            self.keyboard.track(ui.ctx());
            self.input.read_keys(ui.ctx(), &self.settings);
            let area = ui.allocate_rect(ui.max_rect(), egui::Sense::click_and_drag());
            let world_from_point = DAffine2::from_scale(dvec2(0.5, 0.5));
            let space = PointerSpace {
                world_from_point,
                camera: Some(dvec2(-3.0, 0.0)),
                takes_presses: true,
            };
            self.input.read_pointer(&area, space);
            left = ui.input(|input| input.events.len());
        });
        output.textures_delta.clear();
        (self.input.driver.take(&empty_world(), &self.settings), left)
    }

    fn held(&mut self, events: Vec<Event>) -> (u64, usize) {
        let (input, left) = self.frame(events);
        (input.held.0, left)
    }
}

fn key(key: Key, pressed: bool, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers }
}

#[test]
fn ctrl_as_a_game_key_blocks_no_other() {
    let mut window = Window::new(Settings::from_text(ACTIONS).unwrap());
    let down = |it| key(it, true, Modifiers::COMMAND);
    assert_eq!(window.held(vec![down(Key::ControlRight), down(Key::D)]), (0b011, 0));
    assert_eq!(
        window.held(vec![key(Key::D, false, Modifiers::COMMAND), down(Key::ShiftRight)]).0,
        0b110
    );
    assert_eq!(window.held(vec![Event::Cut]), (0b111, 0));
    assert_eq!(window.held(vec![key(Key::X, false, Modifiers::COMMAND)]).0, 0b110);
}

#[test]
fn any_other_ctrl_leaves_shortcuts_to_the_editor() {
    let events = [Key::ControlLeft, Key::D].map(|it| key(it, true, Modifiers::COMMAND));
    assert_eq!(Window::new(Settings::default()).held(events.into()), (0, 2));
}

#[test]
fn a_key_that_is_down_at_the_start_is_held() {
    let mut window = Window::new(Settings::default());
    window.frame(vec![key(Key::D, true, Modifiers::NONE), key(Key::F5, true, Modifiers::NONE)]);
    window.input = GameInput::starting_with(&window.keyboard);
    assert_eq!(window.held(vec![key(Key::F5, true, Modifiers::NONE)]), (0b10, 1));
    assert_eq!(window.held(vec![key(Key::D, false, Modifiers::NONE)]).0, 0);
}

#[test]
fn a_click_shorter_than_a_step_counts_once_and_goes_with_the_camera() {
    let mut window = Window::new(Settings::default());
    let (pos, button) = (egui::pos2(40.0, 20.0), egui::PointerButton::Primary);
    window.frame(vec![Event::PointerMoved(pos)]);
    let click = [true, false].map(|pressed| Event::PointerButton {
        pos,
        button,
        pressed,
        modifiers: Modifiers::NONE,
    });
    let inputs = [click.into(), Vec::new()].map(|events| window.frame(events).0);
    assert_eq!(
        inputs.map(|it| (it.pointer, it.pointer_down)),
        [true, false].map(|down| (dvec2(23.0, 10.0), down))
    );
}

#[test]
fn every_name_is_a_keys_and_any_other_is_reported() {
    for name in KeyName::all() {
        assert!(
            name.keys().iter().all(|usual| Key::ALL.iter().any(|key| key.name() == *usual)),
            "{name:?}"
        );
    }
    // No key is in these places.
    let commands = [Key::Copy, Key::Cut, Key::Paste];
    for key in Key::ALL.iter().filter(|key| !commands.contains(key)) {
        assert!(
            KeyName::new(key.name()).and(KeyName::new(key.symbol_or_name())).is_some(),
            "{key:?}"
        );
    }
    let settings = Settings::from_text(ACTIONS).unwrap();
    let unknown = Vec::from_iter(settings.unknown_keys().map(|it| (it.action, it.key.name)));
    assert_eq!(unknown, [("run".into(), "Banana".into())]);
}
