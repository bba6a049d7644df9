//! Nodes on the screen, menus in Play, and particles in the Viewport.

use belfry_import::Template;
use belfry_scene::components::{Emitting, Particles};
use egui::Key;
use glam::dvec2;

use super::*;

#[test]
fn a_node_on_the_screen_is_picked_and_dragged_where_it_is_drawn() {
    let scratch = Scratch::of(Template::Platformer);
    let mut editor = Driver::open(&scratch, "scenes/overlay.ron");
    let screen = editor.canvas().game_screen;
    let at = screen.center + screen.size * dvec2(0.5, -0.5) + dvec2(-20.0, 13.0);
    editor.drag(editor.on_screen(at.x, at.y), editor.on_screen(at.x - 40.0, at.y + 24.0));
    assert_eq!(editor.node("coins").position, dvec2(-48.0, 33.0));
}

#[test]
fn a_stack_closes_up_as_an_item_is_deleted_and_undo_opens_it_again() {
    let scratch = Scratch::of(Template::Platformer);
    let mut editor = Driver::open(&scratch, "scenes/title.ron");
    editor.select("new_game");
    editor.press(Key::Delete);
    assert_eq!(editor.node("quit").position.y, 18.0);
    editor.ctrl(Key::Z);
    assert_eq!(editor.node("quit").position.y, 27.0);
}

#[test]
fn a_title_is_clicked_through_in_play_and_the_level_has_its_hud() {
    let scratch = Scratch::of(Template::Platformer);
    let mut editor = Driver::open(&scratch, "scenes/title.ron");
    editor.press(Key::F5);
    editor.frames(5);
    editor.click_at(editor.on_screen(0.0, 15.0));
    editor.wait_until("the level", |it| it.document().path.stem() == "level");
    assert!(editor.document().scene.find("hearts").is_ok());
}

#[test]
fn a_preset_sets_the_particles() {
    let scratch = Scratch::of(Template::Platformer);
    let mut editor = Driver::open(&scratch, "scenes/title.ron");
    editor.select("embers");
    editor.click("Start from a preset");
    editor.enter("spla");
    assert_eq!(editor.node("embers").get::<Particles>().unwrap().when, Emitting::OnEnter);
}
