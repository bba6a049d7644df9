use belfry_player::InputDriver;
use belfry_runtime::{Actions, World};
use belfry_scene::{AssetPath, Document, KeyName, Node, Scene, Settings};

pub fn empty_world() -> World {
    let (path, scene) = (AssetPath::new("scenes/a.ron").unwrap(), Scene::new(Node::new("root")));
    World::new(Document::new(path, scene, Default::default()), Default::default())
}

/// What is held, and what was pressed.
fn take(driver: &mut InputDriver, settings: &Settings) -> (Actions, Actions) {
    let input = driver.take(&empty_world(), settings);
    (input.held, input.pressed)
}

#[test]
fn keys_are_known_by_the_codes_that_browsers_and_winit_give() {
    let text =
        r#"(version: 1, actions: [(name: "a", keys: ["D", "1", "Left", "Ctrl", "[", "Enter"])])"#;
    let settings = Settings::from_text(text).unwrap();
    for code in ["KeyD", "Digit1", "ArrowLeft", "ControlRight", "BracketLeft", "NumpadEnter"] {
        let (mut driver, key) = (InputDriver::default(), KeyName::new(code).unwrap());
        assert!(driver.press_key(key, &settings), "{code}");
        assert_eq!(take(&mut driver, &settings), (Actions(1), Actions(1)));
        driver.press_key(key, &settings);
        assert_eq!(take(&mut driver, &settings), (Actions(1), Actions(0)), "a repeat");
        driver.release_all();
        assert_eq!(take(&mut driver, &settings), Default::default());
    }
    assert!(!InputDriver::default().press_key(KeyName::new("KeyQ").unwrap(), &settings));
}

#[test]
fn a_touch_shorter_than_a_step_counts_once_beside_one_that_stays() {
    let (mut driver, settings) = (InputDriver::default(), Settings::default());
    [0b10, 0b1_0010, 0b10].into_iter().for_each(|touched| driver.set_touched(Actions(touched)));
    assert_eq!(take(&mut driver, &settings), (Actions(0b10), Actions(0b1_0010)));
    assert_eq!(take(&mut driver, &settings), (Actions(0b10), Actions(0)));
}

#[test]
fn the_key_that_is_being_bound_presses_nothing_until_it_has_come_up() {
    use belfry_scene::{KeyName, Settings};
    let (mut driver, settings) = (belfry_player::InputDriver::default(), Settings::default());
    std::sync::Arc::make_mut(&mut driver.options).rebinding = Some("jump".into());
    let [key, space] = ["K", "Space"].map(|name| KeyName::new(name).unwrap());
    assert!(
        driver.press_key(key, &settings)
            && driver.press_key(key, &settings)
            && !driver.is_down(key)
    );
    driver.release_key(key);
    assert!(driver.press_key(key, &settings) && driver.is_down(key));
    assert_eq!([key, space].map(|it| driver.actions_of(it, &settings).0), [1 << 4, 0]);
}
