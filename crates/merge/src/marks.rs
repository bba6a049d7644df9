//! Git's conflict marks: writing them, and reading the versions back out of a file that has them.

use belfry_reflect::ron_file::{CONFLICT_MARKS, Item, align};
use belfry_scene::{FileError, Position};

/// Tells a later reader that the two sides differ in nothing but true conflicts.
const OUR_LABEL: &str = "ours (belfry merge)";

/// One file that has both, with marks round each run of whole values in which they differ.
pub(crate) fn write(ours: &Item, theirs: &Item) -> String {
    let mut text = String::new();
    write_lists(&mut text, 0, &[(Some(ours), Some(theirs))]);
    text
}

fn write_lists(out: &mut String, depth: usize, pairs: &[(Option<&Item>, Option<&Item>)]) {
    let mut hunk = [String::new(), String::new()];
    for pair in pairs {
        match *pair {
            (Some(ours), Some(theirs)) if ours == theirs => {
                write_hunk(out, &mut hunk);
                ours.write(out, depth);
            }
            (Some(ours), Some(theirs)) if differ_only_inside(ours, theirs) => {
                write_hunk(out, &mut hunk);
                ours.write_around(out, depth, |out| {
                    write_lists(out, depth + 1, &pair_up(ours, theirs))
                });
            }
            (ours, theirs) => {
                ours.inspect(|item| item.write(&mut hunk[0], depth));
                theirs.inspect(|item| item.write(&mut hunk[1], depth));
            }
        }
    }
    write_hunk(out, &mut hunk);
}

fn differ_only_inside(a: &Item, b: &Item) -> bool {
    (a.is_block() && b.is_block())
        && (&a.key, &a.text, a.shape, &a.comments) == (&b.key, &b.text, b.shape, &b.comments)
}

/// The items of both, each side's in its own order.
fn pair_up<'a>(ours: &'a Item, theirs: &'a Item) -> Vec<(Option<&'a Item>, Option<&'a Item>)> {
    let (mut pairs, mut next) = (Vec::new(), 0);
    for (item, place) in ours.items.iter().zip(align(ours, theirs)) {
        let place = place.filter(|index| *index >= next);
        if let Some(index) = place {
            pairs.extend(theirs.items[next..index].iter().map(|item| (None, Some(item))));
            next = index + 1;
        }
        pairs.push((Some(item), place.map(|index| &theirs.items[index])));
    }
    pairs.extend(theirs.items[next..].iter().map(|item| (None, Some(item))));
    pairs
}

fn write_hunk(out: &mut String, hunk: &mut [String; 2]) {
    let [start, _, middle, end] = CONFLICT_MARKS;
    let [ours, theirs] = std::mem::take(hunk);
    if !(ours.is_empty() && theirs.is_empty()) {
        out.push_str(&format!("{start} {OUR_LABEL}\n{ours}{middle}\n{theirs}{end} theirs\n"));
    }
}

/// The versions in a file with marks. The lines that one lacks are blank, so all keep their numbers.
pub(crate) struct Sides {
    pub ours: String,
    pub theirs: String,
    /// Git's `diff3` style has it.
    pub base: Option<String>,
    /// What git wrote after the first marks, such as `HEAD` and a branch's name.
    pub labels: [String; 2],
    /// Whether the marks are `belfry merge`'s own.
    pub is_merged: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Common,
    Ours,
    Base,
    Theirs,
}

pub(crate) fn split(name: &str, text: &str) -> Result<Sides, FileError> {
    let [mut ours, mut base, mut theirs] = [const { String::new() }; 3];
    let (mut labels, mut has_base) = ([None, None], true);
    // Marks can be longer than seven letters, and those of an earlier merge inside the base are.
    let (mut section, mut width, mut opened_on) = (Section::Common, 0, 0);
    for (number, line) in (1..).zip(text.lines()) {
        let (mark, label) = line.split_once(' ').unwrap_or((line, ""));
        let kind = CONFLICT_MARKS.iter().position(|known| {
            mark.starts_with(known) && mark.bytes().all(|byte| byte == known.as_bytes()[0])
        });
        let before = section;
        section =
            match (section, kind.filter(|_| section == Section::Common || mark.len() == width)) {
                (Section::Common, Some(0)) => {
                    (width, opened_on) = (mark.len(), number);
                    labels[0].get_or_insert(label.trim());
                    Section::Ours
                }
                (Section::Ours, Some(1)) => Section::Base,
                (Section::Ours | Section::Base, Some(2)) => {
                    has_base &= section == Section::Base;
                    Section::Theirs
                }
                (Section::Theirs, Some(3)) => {
                    labels[1].get_or_insert(label.trim());
                    Section::Common
                }
                (Section::Common, _) | (_, None) => section,
                (_, Some(_)) => return Err(unpaired(name, opened_on)),
            };
        for (version, own) in
            [(&mut ours, Section::Ours), (&mut base, Section::Base), (&mut theirs, Section::Theirs)]
        {
            if section == before && [Section::Common, own].contains(&section) {
                version.push_str(line);
            }
            version.push('\n');
        }
    }
    if section != Section::Common {
        return Err(unpaired(name, opened_on));
    }
    let is_merged = labels[0] == Some(OUR_LABEL);
    let labels = labels.map(|label| label.filter(|_| !is_merged).unwrap_or_default().into());
    Ok(Sides { ours, theirs, base: has_base.then_some(base), labels, is_merged })
}

fn unpaired(name: &str, line: usize) -> FileError {
    let cause = "this conflict mark lacks its `=======` or its `>>>>>>>`: put that line back, or keep \
                 one side and remove the marks";
    FileError::new(name, cause).at(Position { line, column: 1 })
}
