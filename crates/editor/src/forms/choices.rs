//! The lists that several panels and dialogs choose from.

use belfry_edit::ready::Ready;
use belfry_scene::{AssetKind, AssetPath, Owner, components::ComponentKind};
use belfry_tutorial::{Chapter, ChapterNumber, Tutorial};
use egui::Ui;
use lucide_icons::Icon;

use crate::{
    session::{Session, adding::NewNode},
    theme::{self, Look},
    widgets::{self, Choice, Described},
};

pub fn node_choices(session: &Session) -> Vec<Choice<NewNode>> {
    let plain = Choice::new(
        "Node",
        "Has no components yet. Good for grouping others.",
        Look::of_owner(&Owner::Node),
        NewNode::With(Owner::Node),
    );
    let builtin = |kind: &ComponentKind| {
        Choice::new(
            kind.label(),
            &*kind.schema().help,
            Look::of_owner(&(*kind).into()),
            NewNode::With((*kind).into()),
        )
    };
    let instance = |path: &AssetPath| {
        Choice::of_file(
            path.stem(),
            format!("An instance of {path}."),
            path,
            NewNode::Instance(path.clone()),
        )
    };
    let ready = |ready: Ready| {
        let (label, help, kind) = ready.about();
        Choice::new(label, help, Look::of_owner(&kind.into()), NewNode::Ready(ready))
    };
    let has_no_twin =
        |kind: &&ComponentKind| Ready::ALL.iter().all(|it| it.about().0 != kind.label());
    [plain]
        .into_iter()
        .chain(Ready::ALL.into_iter().take(Ready::USUAL).map(ready))
        .chain(ComponentKind::ALL.iter().filter(has_no_twin).map(builtin))
        .chain(Ready::ALL.into_iter().skip(Ready::USUAL).map(ready))
        .chain(placeable_scenes(session).map(instance))
        .collect()
}

pub fn placeable_scenes(session: &Session) -> impl Iterator<Item = &AssetPath> {
    let scenes = session.files().filter(|path| path.kind() == Some(AssetKind::Scene));
    scenes.filter(|path| **path != session.document().path)
}

/// The components that not all of the selected nodes have.
pub fn component_choices(session: &Session) -> Vec<Choice<Owner>> {
    let (scene, tables, selection) =
        (&session.document().scene, session.scripts.tables(), session.selection());
    let owners = ComponentKind::ALL
        .iter()
        .map(|kind| Owner::Builtin(*kind))
        .chain(tables.keys().cloned().map(Owner::Script));
    let is_lacking = |owner: &Owner| {
        selection
            .iter()
            .filter_map(|id| scene.node(*id))
            .any(|node| node.component(owner).is_none())
    };
    let choice = |owner: Owner| {
        let help = owner
            .schema(tables)
            .map(|schema| schema.help.to_string())
            .ok()
            .filter(|help| !help.is_empty());
        let (help, look) = (help.unwrap_or("A script.".into()), Look::of_owner(&owner));
        let Owner::Builtin(kind) = owner else {
            return Choice::new(owner.name(), help, look, owner.clone());
        };
        let tip = format!("The Inspector calls it {}. {help}", kind.label());
        Choice {
            detail: format!("{}: {help}", kind.label()),
            ..Choice::new(kind.identifier(), tip, look, owner)
        }
    };
    owners.filter(is_lacking).map(choice).collect()
}

/// A button that shows one chapter's title, and opens the list of all.
pub fn chapter_list(
    ui: &mut Ui,
    tutorial: &Tutorial,
    shown: ChapterNumber,
) -> Option<ChapterNumber> {
    let face = (
        widgets::icon_text(Icon::BookOpen).color(theme::ACCENT),
        tutorial.chapter(shown).title(),
        egui::Atom::grow(),
        widgets::icon_text(Icon::ChevronDown),
    );
    let button =
        egui::Button::new(face).truncate().min_size(egui::vec2(ui.available_width(), 22.0));
    let button = ui.add(button).described("Chapters", "Lists the tutorial's chapters.");
    widgets::choose_below(&button, button.rect.width().max(280.0) - 12.0, || {
        let look = Look::new(Icon::BookOpen, theme::ACCENT);
        let choice = |chapter: &Chapter| Choice {
            detail: String::new(),
            ..Choice::new(chapter.title(), "Chooses this chapter.", look, chapter.number)
        };
        tutorial.chapters().iter().map(choice).collect()
    })
}
