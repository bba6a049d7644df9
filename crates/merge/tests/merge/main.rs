//! Merging each kind of file.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod maps;
mod marks;
mod random;
mod records;
mod scenes;

use belfry_merge::{Choices, Input, MarkedFile, Merge, Side};

fn merge(base: &str, ours: &str, theirs: &str) -> Merge {
    let [base, ours, theirs] = [base, ours, theirs].map(|text| Input { name: "file", text });
    Merge::new(base, ours, theirs).unwrap()
}

/// On one line.
fn squeezed(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ").replace("00000000000000", "")
}

/// The merged file on one line, which must have had no conflict either way round.
#[track_caller]
fn clean(base: &str, ours: &str, theirs: &str) -> String {
    assert_eq!(merge(base, theirs, ours).with_marks().unwrap().conflicts, []);
    let outcome = merge(base, ours, theirs).with_marks().unwrap();
    assert_eq!(outcome.conflicts, []);
    squeezed(&outcome.text)
}

/// What is asked, as `subject: ours | theirs`.
fn questions(merge: &Merge) -> Vec<String> {
    let conflicts = merge.resolve(&Choices::all(Side::Ours)).unwrap().conflicts;
    conflicts.iter().map(|it| format!("{}: {} | {}", it.id.subject, it.ours, it.theirs)).collect()
}

fn taking(merge: &Merge, side: Side) -> String {
    merge.resolve(&Choices::all(side)).unwrap().text
}

/// What a person gets who keeps one side of every conflict.
fn one_side_of_marks(text: &str, side: Side) -> String {
    let mut section = None;
    let keeps = |line: &&str| {
        let next = match line.get(..7) {
            Some("<<<<<<<") => Some(Side::Ours),
            Some("=======") => Some(Side::Theirs),
            Some(">>>>>>>") => None,
            _ => return section != Some(side.other()),
        };
        section = next;
        false
    };
    text.split_inclusive('\n').filter(keeps).collect()
}

/// The marks hold both outcomes, for a person and for the editor.
#[track_caller]
fn check_marks(merge: &Merge) {
    let marked = merge.with_marks().unwrap();
    assert_eq!(belfry_merge::has_marks(&marked.text), !marked.conflicts.is_empty());
    if !marked.conflicts.is_empty() {
        let again = MarkedFile::from_text("file", &marked.text).unwrap().merge;
        assert!(!questions(&again).is_empty());
        for side in Side::BOTH {
            assert_eq!(one_side_of_marks(&marked.text, side), taking(merge, side));
            assert_eq!(taking(&again, side), taking(merge, side), "{}", marked.text);
        }
    }
}

/// Checks what is asked, and returns the file on one line with our side taken and with theirs.
#[track_caller]
fn conflicting(base: &str, ours: &str, theirs: &str, asked: &[&str]) -> [String; 2] {
    let merge = merge(base, ours, theirs);
    assert_eq!(questions(&merge), asked);
    check_marks(&merge);
    Side::BOTH.map(|side| squeezed(&taking(&merge, side)))
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no `{part}` in {text}"));
}

/// `text` with each of the first strings replaced by the second.
#[track_caller]
fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.into(), |text, (old, new)| {
        assert_has(&text, &[old]);
        text.replacen(old, new, 1)
    })
}
