//! The ready title and pause menus, each with its options.

use belfry_scene::{
    Color, Document, Node, NodeId,
    components::{Align, Button, Deed, Label, Menu, Slid, Slider, Stack, TickBox, Vertical},
};
use glam::{DVec2, dvec2};
use heck::{ToSnakeCase, ToTitleCase};

use crate::{EditError, actions, nodes};

const ITEM_SIZE: DVec2 = dvec2(168.0, 16.0);
/// More would not fit on a small screen.
const MOST_KEYS: usize = 9;

struct Builder<'a> {
    document: &'a mut Document,
    top: NodeId,
}

pub(super) fn fill_title(document: &mut Document, top: NodeId) -> Result<(), EditError> {
    let mut it = Builder { document, top };
    let main = it.menu("main", Menu::default())?;
    let options = it.options()?;
    let first_level =
        it.document.settings.first_scene.clone().filter(|path| *path != it.document.path);
    it.button(main, "Continue", Button { does: Deed::Continue, ..Button::default() })?;
    it.button(
        main,
        "New game",
        Button { does: Deed::NewGame, scene: first_level, ..Button::default() },
    )?;
    it.button(main, "Options", opening(options))?;
    it.button(main, "Quit", Button { does: Deed::Quit, ..Button::default() })
}

pub(super) fn fill_pause(document: &mut Document, top: NodeId) -> Result<(), EditError> {
    let mut it = Builder { document, top };
    let main = it.menu("Paused", Menu { action: "pause".into(), pauses: true, ..closed() })?;
    let options = it.options()?;
    it.button(main, "Resume", Button { does: Deed::Resume, ..Button::default() })?;
    it.button(main, "Options", opening(options))?;
    it.button(main, "Quit", Button { does: Deed::Quit, ..Button::default() })
}

fn closed() -> Menu {
    Menu { starts_open: false, ..Menu::default() }
}

fn opening(menu: NodeId) -> Button {
    Button { does: Deed::OpenMenu, menu: Some(menu), ..Button::default() }
}

fn label(text: &str, align: Align) -> Label {
    Label {
        text: text.into(),
        align,
        vertical: Vertical::Middle,
        outline: Color::CLEAR,
        ..Label::default()
    }
}

impl Builder<'_> {
    /// One that starts closed has its title as a heading. Only the first is visible in the editor, since they overlap.
    fn menu(&mut self, title: &str, menu: Menu) -> Result<NodeId, EditError> {
        let scene = &mut self.document.scene;
        let heading = (!menu.starts_open).then(|| Label {
            color: menu.accent,
            outline: Label::default().outline,
            ..label(title, Align::Center)
        });
        let node = Node {
            visible: scene.children(self.top).next().is_none(),
            ..Node::new(title.to_snake_case())
        };
        let stack = Stack { spacing: ITEM_SIZE.y + 2.0, anchor: 0.5, ..Stack::default() };
        let id = nodes::add(
            scene,
            self.top,
            node.with(Menu { item_size: ITEM_SIZE, ..menu }).with(stack),
        )?;
        heading.map(|it| nodes::add(scene, id, Node::new("heading").with(it))).transpose()?;
        Ok(id)
    }

    fn button(&mut self, menu: NodeId, text: &str, button: Button) -> Result<(), EditError> {
        nodes::add(
            &mut self.document.scene,
            menu,
            Node::new(text.to_snake_case()).with(button).with(label(text, Align::Center)),
        )?;
        Ok(())
    }

    /// An item with its name on the left, and perhaps a value on the right.
    fn row(&mut self, menu: NodeId, item: Node, value: Option<&str>) -> Result<(), EditError> {
        let (scene, text, edge) =
            (&mut self.document.scene, item.name.clone(), DVec2::X * (ITEM_SIZE.x / 2.0 - 6.0));
        let id = nodes::add(scene, menu, Node { name: text.to_snake_case(), ..item })?;
        nodes::add(scene, id, Node::new("name").at(-edge + 0.0).with(label(&text, Align::Left)))?;
        value
            .map(|text| {
                nodes::add(scene, id, Node::new("value").at(edge).with(label(text, Align::Right)))
            })
            .transpose()?;
        Ok(())
    }

    fn options(&mut self) -> Result<NodeId, EditError> {
        actions::add_for_menus(self.document)?;
        let (options, keys) = (self.menu("Options", closed())?, self.menu("Keys", closed())?);
        let (settings, does) =
            (self.document.settings.clone(), |does| Button { does, ..Button::default() });
        for (name, sets) in [
            ("Volume", Slid::MasterVolume),
            ("Music", Slid::MusicVolume),
            ("Effects", Slid::EffectsVolume),
        ] {
            self.row(options, Node::new(name).with(Slider { sets, ..Slider::default() }), None)?;
        }
        self.row(options, Node::new("Full screen").with(TickBox::default()), None)?;
        if settings.translations.is_some() {
            self.row(
                options,
                Node::new("Language").with(does(Deed::NextLanguage)),
                Some("{option:language}"),
            )?;
        }
        self.button(options, "Keys", opening(keys))?;
        self.button(options, "Back", does(Deed::Back))?;
        let played =
            settings.actions.iter().filter(|it| !["pause", "confirm"].contains(&&*it.name));
        for action in played.take(MOST_KEYS) {
            let button = Button { action: action.name.clone(), ..does(Deed::RebindKey) };
            self.row(
                keys,
                Node::new(action.name.to_title_case()).with(button),
                Some(&format!("{{key:{}}}", action.name)),
            )?;
        }
        self.button(keys, "Reset", does(Deed::ResetKeys))?;
        self.button(keys, "Back", does(Deed::Back)).map(|()| options)
    }
}
