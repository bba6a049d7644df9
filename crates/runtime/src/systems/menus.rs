//! Menus, and their Buttons, Sliders and Tick Boxes.

use belfry_scene::{
    Color, NodeId, OptionChange,
    components::{Button, Deed, Menu, Slider, TickBox, Ticked},
};
use glam::DVec2;

use super::{
    System,
    menu_input::{MenuInput, Repeater, action},
    variable_changes::toggled,
};
use crate::{
    Event,
    common::Attention,
    context::Context,
    live::{LiveScene, NodeChange},
    node_set::NodeSet,
};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Menus {
    active: NodeSet,
    /// Only the last is seen and worked.
    open: Vec<NodeId>,
    /// Whether they have paused the game.
    pausing: bool,
    repeater: Repeater,
}

impl System for Menus {
    fn follow_edit(&mut self, context: &mut Context<'_>, change: NodeChange) {
        let (id, is_active) = (change.id, change.has_active::<Menu>());
        if is_active != self.active.has(id) {
            self.active.set(id, is_active);
            self.open.retain(|other| *other != id);
            self.open.extend(
                context.scene.get::<Menu>(id).filter(|it| is_active && it.starts_open).map(|_| id),
            );
            self.show_open(context);
        }
    }

    fn start(&mut self, context: &mut Context<'_>) {
        self.show_open(context);
    }

    fn step(&mut self, context: &mut Context<'_>) {
        if self.active.is_empty() || context.common.attention == Attention::Dialogue {
            return;
        }
        let is_asked = |id: &NodeId| {
            context.scene.get::<Menu>(*id).is_some_and(|it| action(context, &it.action).pressed)
        };
        let asked = self.active.iter().copied().find(is_asked);
        let goes_back = ["pause", "cancel"].iter().any(|name| action(context, name).pressed);
        match self.open.last().copied() {
            None if asked.is_some() => self.open(context, asked),
            None => return,
            Some(_) if asked.is_some() || goes_back => self.go_back(context),
            Some(id) => self.work(context, id),
        }
        self.show_open(context);
    }

    fn hear(&mut self, context: &mut Context<'_>, id: NodeId) {
        let Some(it) = context.scene.get::<Menu>(id) else { return };
        match [&it.open_word, &it.close_word].map(|word| context.hears(id, word)) {
            [_, true] => self.open.retain(|other| *other != id),
            [true, false] => self.open(context, Some(id)),
            [false, false] => return,
        }
        self.show_open(context);
    }
}

impl Menus {
    pub fn shade(&self, scene: &LiveScene) -> Color {
        let top = self.open.last().filter(|_| self.pausing).and_then(|id| scene.get::<Menu>(*id));
        top.map_or(Color::CLEAR, |it| it.shade)
    }

    fn open(&mut self, context: &mut Context<'_>, id: Option<NodeId>) {
        let Some(id) = id.filter(|id| self.active.has(*id)) else { return };
        self.open.retain(|other| *other != id);
        self.open.push(id);
        set_focus(context, id, None);
    }

    fn go_back(&mut self, context: &Context<'_>) {
        let is_last = self.open.len() == 1;
        self.open.pop_if(|id| {
            !(is_last && context.scene.get::<Menu>(*id).is_some_and(|it| it.starts_open))
        });
    }

    /// Makes the nodes, the pause and the focus agree with which menus are open.
    fn show_open(&mut self, context: &mut Context<'_>) {
        let top = self.open.last().copied();
        self.active.iter().for_each(|id| context.scene.set_visible(*id, Some(*id) == top));
        if context.common.attention != Attention::Dialogue {
            context.common.attention =
                if top.is_some() { Attention::Menu } else { Attention::Nothing };
        }
        let pauses =
            self.open.iter().any(|id| context.scene.get::<Menu>(*id).is_some_and(|it| it.pauses));
        if std::mem::replace(&mut self.pausing, pauses) != pauses {
            context.pause_when_step_ends(pauses);
        }
        if let Some(id) = top {
            let items = usable_items(context, id);
            let focus = context
                .scene
                .get::<Menu>(id)
                .and_then(|it| it.focus)
                .filter(|it| items.contains(it));
            set_focus(context, id, focus.or(items.first().copied()));
        }
    }

    fn work(&mut self, context: &mut Context<'_>, id: NodeId) {
        let Some(menu) = context.scene.get::<Menu>(id).cloned() else { return };
        let (input, items) = (self.repeater.read(context), usable_items(context, id));
        let Some(place) = items.iter().position(|item| Some(*item) == menu.focus) else { return };
        let is_slider = |item| context.scene.get::<Slider>(item).is_some();
        // A drag stays with its slider.
        let is_drag = input.click.held && !input.click.pressed;
        let pointed = input.pointer.and_then(|at| {
            let mut all = items.iter().map(|item| (*item, pointer_in(context, *item, at)));
            all.rfind(|(item, at)| {
                at.abs().cmple(menu.item_size / 2.0).all() && (!is_drag || *item == items[place])
            })
        });
        let steps = if is_slider(items[place]) { input.down } else { input.down + input.across };
        let item = pointed
            .map_or(items[(place as i32 + steps).rem_euclid(items.len() as i32) as usize], |it| {
                it.0
            });
        *context.common.used_pointer |= pointed.is_some();
        if item != items[place] {
            set_focus(context, id, Some(item));
            context.play_sound(id, menu.move_sound.as_ref());
        }
        let is_pressed =
            input.jumps || input.confirms || (input.click.pressed && pointed.is_some());
        let was_worked = slide(context, item, &menu, &input, pointed.map(|it| it.1.x))
            || (is_pressed && (tick(context, item) || self.press(context, item)));
        context.play_sound(id, menu.press_sound.as_ref().filter(|_| was_worked));
    }

    fn press(&mut self, context: &mut Context<'_>, id: NodeId) -> bool {
        let Some(it) = context.scene.get::<Button>(id).cloned() else { return false };
        match it.does {
            Deed::EmitOnly => {}
            Deed::GoToScene | Deed::NewGame => match it
                .scene
                .map(|scene| context.change_scene(scene.as_str(), String::new(), None))
            {
                Some(Err(cause)) => {
                    context.report_fault(id, format!("the Button leads nowhere: {cause}"))
                }
                Some(Ok(())) if it.does == Deed::NewGame => context.as_new_game(),
                Some(Ok(())) | None => {}
            },
            Deed::Continue => _ = context.load_when_step_ends(it.slot),
            Deed::Pause => context.pause_when_step_ends(true),
            Deed::Resume => {
                self.open.retain(|id| {
                    context.scene.get::<Menu>(*id).is_some_and(|it| it.starts_open && !it.pauses)
                });
                context.pause_when_step_ends(false);
            }
            Deed::OpenMenu => self.open(context, it.menu),
            Deed::Back => _ = self.open.pop(),
            Deed::Quit => context.quit(),
            Deed::SetVariable => context.change_variable(&it.variable, |old| old.parse(&it.value)),
            Deed::RebindKey => context.report(Event::Option(OptionChange::Rebind(it.action))),
            Deed::ResetKeys => context.report(Event::Option(OptionChange::ResetKeys)),
            Deed::NextLanguage => context.report(Event::Option(OptionChange::NextLanguage)),
        }
        context.emit(id, &it.word);
        true
    }
}

fn set_focus(context: &mut Context<'_>, id: NodeId, focus: Option<NodeId>) {
    if context.scene.get::<Menu>(id).is_some_and(|it| it.focus != focus) {
        context.scene.get_mut::<Menu>(id).into_iter().for_each(|it| it.focus = focus);
    }
}

/// In the Hierarchy's order. It dims the Buttons that have nothing to continue, and leaves them out.
fn usable_items(context: &mut Context<'_>, menu: NodeId) -> Vec<NodeId> {
    let tree = context.scene.tree();
    let is_own = |id: &NodeId| {
        tree.is_menu_item(*id)
            && context.scene.is_active(*id)
            && tree.menu_above(*id).is_some_and(|it| it.0 == menu)
    };
    let mut items = Vec::from_iter(tree.subtree(menu).filter(is_own));
    items.retain(|id| {
        let Some(button) = context.scene.get::<Button>(*id) else { return true };
        let dimmed =
            button.does == Deed::Continue && !context.progress().slots.contains_key(&button.slot);
        if dimmed != button.dimmed {
            context.scene.get_mut::<Button>(*id).into_iter().for_each(|it| it.dimmed = dimmed);
        }
        !dimmed
    });
    items
}

/// A point of the world, in an item's own space.
fn pointer_in(context: &Context<'_>, item: NodeId, at: DVec2) -> DVec2 {
    let screen = context.common.screens[0];
    let at = context
        .scene
        .tree()
        .screen_shift(item, screen.size)
        .map_or(at, |shift| screen.on_screen(at) - shift);
    context.scene.world_from_node(item).inverse().transform_point2(at)
}

fn tick(context: &mut Context<'_>, id: NodeId) -> bool {
    let Some(it) = context.scene.get::<TickBox>(id).cloned() else { return false };
    match it.sets {
        Ticked::FullScreen => context.report(Event::Option(OptionChange::ToggleFullScreen)),
        Ticked::Variable => context.change_variable(&it.variable, |old| Some(toggled(old))),
    }
    context.emit(id, &it.word);
    true
}

/// Says whether a key or a new click moved it. What a volume is now decides nothing here.
fn slide(
    context: &mut Context<'_>,
    id: NodeId,
    menu: &Menu,
    input: &MenuInput,
    pointer_x: Option<f64>,
) -> bool {
    let Some(it) = context.scene.get::<Slider>(id).cloned() else { return false };
    let (notches, [left, right]) = (f64::from(it.notches), menu.track());
    let on_track = pointer_x.filter(|x| input.click.held && *x >= left - 4.0);
    let dragged = on_track
        .map(|x| (((x - left) / (right - left)).clamp(0.0, 1.0) * notches).round() / notches);
    if dragged.is_none() && input.across == 0 {
        return false;
    }
    let nudge = f64::from(input.across) / notches;
    if let Some(volume) = it.volume() {
        context.report(Event::Option(
            dragged.map_or(OptionChange::AddToVolume(volume, nudge), |share| {
                OptionChange::SetVolume(volume, share)
            }),
        ));
    } else {
        let (now, span) = (it.share(context.scene.document()), it.most - it.least);
        let wanted = it.least
            + span * dragged.unwrap_or(((now + nudge) * notches).round() / notches).clamp(0.0, 1.0);
        context.change_variable(&it.variable, |old| Some(old.plus(wanted - old.amount())));
    }
    context.emit(id, &it.word);
    dragged.is_none() || input.click.pressed
}
