//! The hooks and functions, for completion and the manual.

/// One hook or function. In a signature, what is in square brackets may be left out, and a node that
/// is left out is the script's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Help {
    pub name: &'static str,
    pub signature: &'static str,
    pub help: &'static str,
}

macro_rules! table {
    ($($name:literal $rest:literal $help:literal,)*) => {
        &[$(Help { name: $name, signature: concat!($name, $rest), help: $help }),*]
    };
}

/// In the order in which they run.
pub const HOOKS: &[Help] = table! {
    "start" "()" "Runs once, as the node's first step begins.",
    "on_crush" "([platform])" "Runs once when a Moving Platform leaves this node's body no room.",
    "on_exit" "([other])" "Runs once for each node that leaves this node's Area.",
    "on_enter" "([other])" "Runs once for each node that enters this node's Area.",
    "on_signal" "()" "Runs when this node has been sent words: once, however many. Ask `heard` which.",
    "loop" "()" "Runs on every step, after the bodies have moved.",
    "on_hurt" "()" "Runs when this node's body has been sent back to its Checkpoint on this step.",
};

/// What Belfry adds to Rhai's own functions.
pub const FUNCTIONS: &[Help] = table! {
    "emit" "(word)" "Each node that this node's Signal names for the word hears it, one step later.",
    "heard" "(word) -> bool" "Whether the word arrived on this step.",
    "pressed" "(action) -> bool" "Whether the action went down on this step.",
    "held" "(action) -> bool" "Whether the action is down.",
    "released" "(action) -> bool" "Whether the action came up on this step.",
    "pointer" "() -> Vec2" "Where the pointer is in the world.",
    "pointer_pressed" "() -> bool" "Whether the pointer's button went down on this step.",
    "pointer_held" "() -> bool" "Whether the pointer's button is down.",
    "pointer_released" "() -> bool" "Whether the pointer's button came up on this step.",

    "get" "([node,] component, path)" "Reads a field. The component \"Node\" has position, rotation, scale, visible and active.",
    "set" "([node,] component, path, value)" "Writes a field, which acts at once.",
    "set_flag" "([node,] component, path, ticked)" "Ticks or unticks a tick box.",
    "has" "([node,] component) -> bool" "Whether the node has that component or script.",
    "invoke" "(node, function, …)" "Runs a function of a script on that node, with up to four arguments, and gives its result.",

    "me" "() -> Node" "The node that this script is on.",
    "find" "(name) -> Node" "The one node with that name or `/` path. None, or several, is an error.",
    "find_all" "(component) -> array" "Every node with that component or script, in order of name.",
    "exists" "(node or name) -> bool" "Whether such a node is in the scene now.",
    "name" "([node]) -> String" "The node's name. `other.name` is the same.",
    "parent" "([node]) -> Node" "The node above it, or () for the root.",
    "children" "([node]) -> array" "The nodes just below it, as the Hierarchy lists them.",
    "inside" "([node]) -> array" "The nodes that its Area holds, in order of name.",
    "spawn" "(scene or node, position) -> Node" "Adds a copy of a scene or a node under the root, at that point of the world.",
    "remove" "([node])" "Takes the node and its children out of the scene.",
    "change_scene" "(scene)" "Starts that scene afresh when this step ends.",

    "position" "([node]) -> Vec2" "Where the node is in the world. `other.position` is the same.",
    "move_to" "([node,] position)" "Puts the node and its children there at once, whatever is in the way.",
    "move_by" "([node,] offset)" "Shifts the node and its children at once, whatever is in the way.",
    "walk" "([node,] direction)" "Makes a Script-driven body walk left (-1) or right (1) at its Speed, until told to stop (0).",
    "jump" "([node])" "Presses jump for a Script-driven body, and holds it.",
    "cut_jump" "([node])" "Lets go of jump, so that a rising jump ends early.",
    "velocity" "([node]) -> Vec2" "A body's Velocity.",
    "set_velocity" "([node,] velocity)" "Sets a body's Velocity. A Script-driven body keeps its x, and stops walking.",
    "grounded" "([node]) -> bool" "Whether a body stands on something.",
    "dash" "([node])" "Presses dash for a Script-driven body.",
    "launch" "([node,] velocity [, seconds])" "Throws any body, one that keys drive too. Its controls leave Velocity.x alone for that long.",
    "facing" "([node]) -> i32" "The way that a body faces: -1 for left, 1 for right.",
    "touching" "([node,] side) -> Node" "What is right against a body on the side \"left\", \"right\", \"floor\" or \"ceiling\"; () if nothing. A tile gives its tilemap.",
    "ray" "(from, to [, layers])" "The first Collider, tile or body on a line, as a map of node, point, normal and distance; () if none.",

    "tile_at" "([map,] x, y) -> String" "The name, or else the number, of the front tile at a point of the world; \"\" if none.",
    "set_tile" "([map,] x, y, tile [, layer])" "Lays a tile, by name or number, at a point of the world. \"\" clears the cell.",
    "cell_at" "([map,] point) -> Vec2" "The column and row that hold a point of the world.",
    "cell_center" "([map,] cell) -> Vec2" "The middle of a cell, in the world.",
    "property" "([node,] name)" "One of the node's Properties, such as an imported object's field; () if it has none of that name.",
    "tile_property" "([map,] x, y, name)" "That property of the front tile that has it at a point of the world, or of its tileset; () if none has.",
    "layer_property" "([map,] layer, name)" "A property of the tile layer of that name; () if it has none.",

    "play_clip" "([node,] clip)" "Plays a clip of the node's Animation from its first frame.",
    "set_label" "([node,] text)" "Sets what the node's Label says. A number will do.",
    "activity" "([node]) -> String" "What a body is doing: idle, run, jump, fall, climb, push, pull_up, wall_slide or dash.",
    "send_back" "([node])" "Hurts a body: it goes back to its last Checkpoint, or to where it started.",
    "health" "([node]) -> i32" "How many points the node's Health has.",
    "damage" "([node,] points) -> bool" "Takes points from the node's Health, as a blow from this node. False if it is invulnerable.",
    "heal" "([node,] points)" "Gives points to the node's Health, up to its Max Points.",
    "win" "()" "Wins the game, as an Exit with no Scene does.",
    "save_game" "([slot])" "Saves the game as it is now. The slot is from 0 to 999, and 1 if left out.",
    "load_game" "([slot]) -> bool" "Loads a saved game when this step ends. False if the slot is empty.",
    "has_save" "([slot]) -> bool" "Whether the slot holds a saved game.",
    "erase_save" "([slot])" "Empties the slot.",
    "pause" "()" "From the next step on, holds every node but those with Runs In Pause ticked.",
    "resume" "()" "Lets them go on from the next step.",
    "paused" "() -> bool" "Whether the game is paused on this step.",
    "quit" "()" "Ends the game when this step ends. In the editor it stops Play.",

    "step" "() -> i32" "The number of this step. The first is 1.",
    "dt" "() -> f32" "The length of a step in seconds: 1/60.",
    "after" "(seconds, function, …)" "Runs one of this script's functions that much later, with up to two arguments.",
    "cancel" "(function)" "Calls off this script's delays for that function, on this node.",
    "tween" "([node,] component, path, to, seconds [, easing])" "Changes a number, Vec2 or colour smoothly. The easing is \"linear\", \"in\", \"out\", \"in_out\", \"back\", \"elastic\" or \"bounce\".",
    "random" "([low, high])" "A number from 0 up to 1, or from low to high; a whole one if both are. Every run gives the same ones.",
    "seed_random" "(seed)" "Starts the random numbers afresh from a whole number.",
    "play_sound" "(file [, volume])" "Plays a sound, such as \"sounds/bell.wav\", at a volume from 0 to 1.",
    "print" "(value)" "Writes a line to the Console.",

    "vec2" "(x, y) -> Vec2" "A point or a direction. It has `x` and `y`, and takes + - * /.",
    "length" "(vector) -> f32" "How long a Vec2 is.",
    "distance" "(a, b) -> f32" "How far apart two points are.",
    "normalized" "(vector) -> Vec2" "The same direction with length 1; 0, 0 stays as it is.",
    "angle" "(vector) -> f32" "Its direction in radians, clockwise from the right.",
    "rotated" "(vector, radians) -> Vec2" "The vector turned clockwise.",
    "dot" "(a, b) -> f32" "The dot product of two vectors.",
    "clamp" "(value, low, high)" "The value, brought within low and high.",
    "lerp" "(from, to, share)" "The number or Vec2 that lies that share of the way from one to the other.",
};

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::{Hook, engine::ENGINE};

    #[test]
    fn the_table_lists_exactly_the_functions_that_belfry_adds() {
        let names = |engine: &rhai::Engine, with_packages| -> BTreeSet<String> {
            let name = |info: rhai::FuncInfo| Some(info.metadata.name.to_string());
            let names = engine.collect_fn_metadata(None, name, with_packages).into_iter();
            names
                .filter(|name| name.chars().all(|c| c.is_ascii_lowercase() || "_2".contains(c)))
                .collect()
        };
        let listed: BTreeSet<String> = FUNCTIONS.iter().map(|help| help.name.into()).collect();
        let added = &names(&ENGINE, false) - &names(&rhai::Engine::new(), true);
        assert_eq!(&added - &listed, BTreeSet::new());
        assert_eq!(&listed - &names(&ENGINE, true), BTreeSet::new());
    }

    #[test]
    fn hooks_are_listed_in_the_order_of_their_enum() {
        for (hook, help) in Hook::ALL.iter().zip(HOOKS) {
            assert!(belfry_reflect::same_name(&format!("{hook:?}"), help.name));
        }
        assert_eq!(Hook::ALL.len(), HOOKS.len());
    }

    #[test]
    fn the_manual_has_every_row() {
        let manual = include_str!("../../../docs/scripts.md");
        for Help { signature, help, .. } in HOOKS.iter().chain(FUNCTIONS) {
            let row = format!("| `{signature}` | {help} |");
            assert!(manual.contains(&row), "docs/scripts.md lacks\n{row}");
        }
    }
}
