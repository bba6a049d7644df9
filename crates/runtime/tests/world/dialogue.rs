use belfry_runtime::{Event, World};
use belfry_scene::{Node, Talk, Variable, components::*};
use glam::{DVec2, dvec2};

use crate::stage::*;

const TEXT: &str = "? coins >= 5 -> rich\r\nKeeper: Take these?\n* No -> end\n* Yes\n\n$ coins += 5\n! thanks\n-> END\n# Rich\nMind the old broken stair: it creaks.";

fn talker(dialogue: Dialogue) -> World {
    let mut stage = Stage::new();
    stage.declare("coins", Variable::Int(0));
    stage.add(block("floor", dvec2(0.0, 8.0), dvec2(900.0, 16.0)));
    stage.add(knight());
    let area = Area { notices_players: true, ..Area::default() };
    stage.add(Node::new("keeper").at(DVec2::ZERO).with(area).with(dialogue));
    let mut world = stage.start();
    wait(&mut world, 5);
    world
}

fn tap(world: &mut World, action: &str) -> Option<(String, String, f64)> {
    world.step(holding(action));
    wait(world, 1);
    world.view().show.page.map(|it| (it.speaker.clone(), it.text.clone(), it.appeared))
}

#[test]
fn a_choice_changes_a_variable_and_the_next_talk_goes_by_it() {
    let mut world =
        talker(Dialogue { text: TEXT.into(), letters_per_second: 66.0, ..Dialogue::default() });
    let (speaker, text, appeared) = tap(&mut world, "action").unwrap();
    assert_eq!((&*speaker, &*text, (appeared * 100.0).round()), ("Keeper", "Take these?", 10.0));
    let paused_at = world.seconds();
    assert_eq!(tap(&mut world, "jump").unwrap().2, 1.0);
    tap(&mut world, "down");
    assert_eq!(world.seconds(), paused_at);
    assert_eq!((tap(&mut world, "action"), variable(&world, "coins")), (None, Variable::Int(5)));
    let (speaker, text, _) = tap(&mut world, "action").unwrap();
    assert_eq!((&*speaker, &*text), ("", "Mind the old broken stair: it creaks."));
}

#[test]
fn one_that_is_shown_once_stays_shut() {
    let mut world = talker(Dialogue { once: true, letters_per_second: 0.0, ..Dialogue::default() });
    assert_eq!([0; 3].map(|_| tap(&mut world, "action").is_some()), [true, false, false]);
}

#[test]
fn a_loop_with_no_page_is_an_error_and_no_hang() {
    let mut world = talker(Dialogue { text: "# a\n-> a".into(), ..Dialogue::default() });
    world.step(holding("action"));
    assert!(world.events().iter().any(|it| matches!(it, Event::Error(_))));
}

#[test]
fn lines_that_cannot_be_read_are_named() {
    assert_eq!(Talk::parse(TEXT).faults, [""; 0]);
    let faults = Talk::parse("* Alone\nHello\n\n$ coins ++\n-> nowhere").faults;
    assert_eq!(Vec::from_iter(faults.iter().map(|it| &it[..7])), ["line 1:", "line 4:", "line 5:"]);
}
