//! Rhai's errors, in a script's own terms.

use rhai::EvalAltResult;

use crate::{
    FUNCTIONS,
    engine::{MAX_CALL_DEPTH, MAX_ITEMS, MAX_TEXT_BYTES},
};

pub(crate) fn explain(error: &EvalAltResult, max_call_depth: usize) -> (rhai::Position, String) {
    let cause = match error {
        EvalAltResult::ErrorInFunctionCall(_, _, inner, position) => {
            let (inner_position, cause) = explain(inner, max_call_depth);
            return (inner_position.or_else(*position), cause);
        }
        EvalAltResult::ErrorRuntime(thrown, _) | EvalAltResult::ErrorTerminated(thrown, _) => {
            thrown.to_string()
        }
        EvalAltResult::ErrorStackOverflow(_) if max_call_depth < MAX_CALL_DEPTH => format!(
            "calls and expressions are nested too deeply: with such nesting, functions can call each other only {max_call_depth} deep"
        ),
        EvalAltResult::ErrorStackOverflow(_) => {
            format!("functions call each other past the limit of {MAX_CALL_DEPTH} deep")
        }
        EvalAltResult::ErrorDataTooLarge(..) => format!(
            "a value grew past the limit of {MAX_ITEMS} items or {MAX_TEXT_BYTES} bytes of text"
        ),
        EvalAltResult::ErrorDataRace(..) => {
            "a closure can't use the variable whose method it is given to; use a copy".into()
        }
        EvalAltResult::ErrorFunctionNotFound(signature, _) => wrong_call(signature),
        other => other.to_string().replace(&format!(" ({})", other.position()), ""),
    };
    (error.position(), cause)
}

/// `signature` is Rhai's: `emit (i32)`.
fn wrong_call(signature: &str) -> String {
    let (name, given) = signature.split_once(' ').unwrap_or((signature, "()"));
    let given = given.replace("&str | ImmutableString | String", "String").replace("f64", "f32");
    let mut cause = format!("`{name}` can't take {given}");
    if given != "()" && given.contains("()") {
        cause += ", where () is nothing, as in a Node field that is empty";
    }
    if let Some(help) = FUNCTIONS.iter().find(|help| help.name == name) {
        cause += &format!("; it is `{}`", help.signature);
    }
    cause
}
