//! The editor's imports point one way.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

/// Lowest first. A module may use those of earlier rows.
const LAYERS: &[&[&str]] = &[
    &["log", "theme"],
    &["background", "widgets"],
    &["session"],
    &["forms"],
    &["traits"],
    &["panels", "tools", "dialogs"],
    &["window"],
];

/// Their children may not use each other.
const SEPARATE: [&str; 2] = ["panels", "tools"];

/// From the crate's root: `["panels", "code", "page"]`.
type Module = Vec<String>;

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/editor/src")
}

fn sources(folder: &Path, module: &Module) -> Vec<(Module, String)> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let own: Module =
            module.iter().cloned().chain((name != "mod").then(|| name.into())).collect();
        if path.is_dir() {
            found.extend(sources(&path, &own));
        } else if own != ["lib"] {
            found.push((own, fs::read_to_string(&path).unwrap()));
        }
    }
    found
}

/// Every path that starts with `crate` or `super`, in a `use` or not, from the crate's root.
fn imports(module: &Module, text: &str) -> Vec<Module> {
    let text = text.split("#[cfg(test)]").next().unwrap();
    let code: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let mut spaced = code.join(" ");
    for mark in ["::", "{", "}", ",", ";", "(", ")", "<", ">", "&", "[", "|", "!"] {
        spaced = spaced.replace(mark, &format!(" {mark} "));
    }
    let (mut words, mut found) = (spaced.split_whitespace().peekable(), Vec::new());
    let mut last = "";
    while let Some(word) = words.peek().copied() {
        // `pub(super)` and `pub(crate)` name nothing.
        let is_visibility = last == "(" && words.clone().nth(1) == Some(")");
        if (word == "crate" || word == "super") && !is_visibility {
            read_tree(&mut words, module.clone(), &mut found);
        } else {
            words.next();
        }
        last = word;
    }
    found
}

fn read_tree(
    words: &mut std::iter::Peekable<std::str::SplitWhitespace<'_>>,
    mut path: Module,
    found: &mut Vec<Module>,
) {
    loop {
        match words.next().unwrap() {
            "{" => {
                while words.next_if_eq(&"}").is_none() {
                    read_tree(words, path.clone(), found);
                    words.next_if_eq(&",");
                }
                return;
            }
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" => {}
            name => path.push(name.into()),
        }
        if words.next_if_eq(&"::").is_none() {
            if words.next_if_eq(&"as").is_some() {
                words.next();
            }
            return found.push(path);
        }
    }
}

fn is_allowed(from: &Module, to: &Module) -> bool {
    let layer = |module: &Module| LAYERS.iter().position(|row| row.contains(&module[0].as_str()));
    let shared = if SEPARATE.contains(&from[0].as_str()) { 2 } else { 1 };
    let is_own = from.iter().take(shared).eq(to.iter().take(shared));
    layer(from).zip(layer(to)).is_some_and(|(from, to)| is_own || to < from)
}

fn folder_of(module: &Module) -> String {
    let mut folders = (1..=module.len()).rev().map(|length| module[..length].join("/"));
    folders.find(|it| source_folder().join(it).is_dir()).unwrap_or(module[0].clone())
}

/// What is wrong, in words.
fn faults(sources: &[(Module, String)]) -> Vec<String> {
    let (mut faults, mut uses) = (Vec::new(), BTreeMap::<String, BTreeSet<String>>::new());
    for (from, text) in sources {
        // A module is within its own layer only if it has one.
        for to in imports(from, text).iter().chain([from]) {
            if !is_allowed(from, to) {
                faults.push(format!("{} may not use {}", from.join("::"), to.join("::")));
            }
            if folder_of(from) != folder_of(to) {
                uses.entry(folder_of(from)).or_default().insert(folder_of(to));
            }
        }
    }
    // Peeling off the folders that use nothing which is left leaves only circles, and their users.
    while let Some(leaf) = uses
        .iter()
        .find(|(_, used)| used.iter().all(|it| !uses.contains_key(it)))
        .map(|(leaf, _)| leaf.clone())
    {
        uses.remove(&leaf);
    }
    faults.extend((!uses.is_empty()).then(|| format!("there is a circle among {:?}", uses.keys())));
    faults
}

#[test]
fn no_import_points_up_or_sideways_and_no_folders_form_a_circle() {
    assert_eq!(faults(&sources(&source_folder(), &Vec::new())), [""; 0]);
}

#[test]
fn each_kind_of_fault_is_found() {
    for (module, text, fault) in [
        ("session/play", "use crate::{theme, window::{self, App}};", "may not use window::App"),
        ("panels/history", "fn f(_: &super::plots::Plots) {}", "may not use panels::plots"),
        ("panels/viewport/bar", "use crate::tools::painter as p;", "may not use tools::painter"),
        ("widgets/row", "use crate::Session;", "may not use Session"),
        ("unlisted", "", "unlisted may not"),
        ("tools/transform/handles/placing", "use super::super::TransformTool;", "a circle"),
    ] {
        let mut sources = sources(&source_folder(), &Vec::new());
        sources.push((module.split('/').map(Into::into).collect(), text.into()));
        let faults = faults(&sources);
        assert!(faults.iter().any(|it| it.contains(fault)), "{text}: {faults:?}");
    }
}
