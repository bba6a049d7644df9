//! What a RON file may hold, checked in one quick pass before any of it is taken apart.

use super::{FileError, Position};

const MAX_DEPTH: usize = 48;
const MAX_VALUES: usize = 8_000_000;

/// Refuses text that is nested too deeply or has too many values.
pub fn check_limits(name: &str, text: &str) -> Result<(), FileError> {
    let (mut depth, mut values, mut at) = (0_usize, 0, 0);
    while let Some(byte) = text.as_bytes().get(at) {
        let rest = || text.get(at + 1..).unwrap_or_default();
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            b',' => values += 1,
            b'"' => at += string_length(rest()),
            b'/' if rest().starts_with('/') => at += rest().find('\n').unwrap_or(text.len()),
            b'/' if rest().starts_with('*') => {
                at += rest().find("*/").map_or(text.len(), |end| end + 2)
            }
            _ => {}
        }
        if depth > MAX_DEPTH || values > MAX_VALUES {
            let cause = match depth > MAX_DEPTH {
                true => format!("brackets are nested past the limit of {MAX_DEPTH}"),
                false => format!("the file is past the limit of {MAX_VALUES} values"),
            };
            return Err(FileError::new(name, cause).at(Position::of(text, at)));
        }
        at += 1;
    }
    Ok(())
}

/// From after a string's opening quote to after its closing one.
fn string_length(rest: &str) -> usize {
    let is_escaped = |quote: usize| {
        rest[..quote].bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 1
    };
    rest.match_indices('"')
        .find(|(quote, _)| !is_escaped(*quote))
        .map_or(rest.len(), |(quote, _)| quote + 1)
}
