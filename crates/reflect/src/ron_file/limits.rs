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
            b'"' => at += quoted_length(rest(), b'"'),
            b'\'' => at += quoted_length(rest(), b'\''),
            b'r' => at += raw_string_length(rest()),
            b'/' if rest().starts_with('/') => at += rest().find('\n').unwrap_or(text.len()),
            b'/' if rest().starts_with('*') => at += comment_length(rest()),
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

/// From after the opening quote of a string or a letter, to after its closing one.
pub(super) fn quoted_length(rest: &str, quote: u8) -> usize {
    // RON takes an apostrophe between apostrophes with no escape.
    if quote == b'\'' && rest.starts_with("''") {
        return 2;
    }
    let mut at = 0;
    while let Some(byte) = rest.as_bytes().get(at) {
        match *byte {
            b'\\' => at += 2,
            byte if byte == quote => return at + 1,
            _ => at += 1,
        }
    }
    rest.len()
}

/// From after an `r` to the end of the raw string that it begins, or 0.
pub(super) fn raw_string_length(rest: &str) -> usize {
    let (marks, inside) = rest.split_at(rest.bytes().take_while(|byte| *byte == b'#').count());
    let Some(inside) = inside.strip_prefix('"') else { return 0 };
    inside.find(&format!("\"{marks}")).map_or(rest.len(), |end| end + 2 * (marks.len() + 1))
}

/// From after the `/` that begins a block comment to its end. They nest.
pub(super) fn comment_length(rest: &str) -> usize {
    let (mut depth, mut at) = (1, 1);
    while depth > 0 && at < rest.len() {
        match rest.as_bytes().get(at..at + 2) {
            Some(b"/*") => (depth, at) = (depth + 1, at + 2),
            Some(b"*/") => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    at
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_count_only_outside_text_and_comments() {
        let deep = "[".repeat(MAX_DEPTH + 1);
        for (open, close) in [("\"\\\"", "\""), ("r#\"\"", "\"#"), ("/* /* */", "*/"), ("//", "\n")]
        {
            assert_eq!(check_limits("", &format!("{open}{deep}{close}")), Ok(()), "{open}");
            assert!(check_limits("", &format!("{open}{close}{deep}")).is_err(), "{open}");
        }
        for text in ["'\"'", "'\\''", "r\"\\\"", "r#type", "order"] {
            assert!(check_limits("", &format!("{text}{deep}")).is_err(), "{text}");
        }
    }
}
