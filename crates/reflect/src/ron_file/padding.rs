//! The comment lines that the first release wrote for git's sake, which are no person's to keep.

use std::collections::BTreeSet;

/// Which of the comments that have lines to themselves in the block called `key` are padding.
pub(super) fn find(key: &str, depth: usize, comments: &[&str]) -> Vec<bool> {
    match (key, depth) {
        ("nodes", 1) => node_slots(comments),
        ("rows", 3) => row_numbers(comments),
        _ => Vec::new(),
    }
}

/// `// ff00` to `// ffff`. One by itself is somebody's own.
fn node_slots(comments: &[&str]) -> Vec<bool> {
    const FIRST: &str = "// ff00: new nodes go between these lines, so that git can merge them";
    let is_slot = |comment: &str| {
        let is_digit = |byte: u8| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
        let digits = comment.strip_prefix("// ff");
        comment == FIRST || digits.is_some_and(|it| it.len() == 2 && it.bytes().all(is_digit))
    };
    let is_padded = comments.iter().filter(|comment| is_slot(comment)).count() > 1;
    comments.iter().map(|comment| *comment == FIRST || (is_padded && is_slot(comment))).collect()
}

/// `// -64`, `// -63` and so on, always through whole bands of 64 rows. Any other number is
/// somebody's own.
fn row_numbers(comments: &[&str]) -> Vec<bool> {
    const BAND: usize = 64;
    let number = |comment: &&str| {
        let number: i64 = comment.strip_prefix("// ")?.parse().ok()?;
        (*comment == format!("// {number}")).then_some(number)
    };
    let numbers = Vec::from_iter(BTreeSet::from_iter(comments.iter().filter_map(number)));
    let runs = numbers.chunk_by(|low, high| low + 1 == *high).filter(|run| run.len() >= BAND);
    let padding: BTreeSet<i64> = runs.flatten().copied().collect();
    comments.iter().map(|comment| number(comment).is_some_and(|it| padding.contains(&it))).collect()
}
