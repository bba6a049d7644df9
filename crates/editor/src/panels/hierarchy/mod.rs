//! The tree of nodes.

mod dropping;
mod lines;
mod selecting;

use std::collections::BTreeSet;

use belfry_scene::{Node, NodeId, Origin, Place};
use egui::{DragAndDrop, Key, Rect, Response, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use self::{
    dropping::{drop_place, scroll_while_dragging, take_drop},
    lines::{Line, Lines},
    selecting::{click, set_open, walk_by_keys},
};
use crate::{
    forms,
    session::{Command, DraggedNodes, Notice, PanelId, Session, adding},
    theme::{self, Look},
    traits::{Panel, PanelInfo, Region},
    widgets::{self, Described, Row},
};

#[derive(Default)]
pub struct Hierarchy {
    filter: String,
    lines: Lines,
    renaming: Option<Renaming>,
    /// The node last scrolled to, so that a new selection is brought into view once.
    followed: Option<NodeId>,
    scroll: f32,
    /// Whether the last press was here, which gives the tree the arrow keys.
    has_keys: bool,
}

struct Renaming {
    id: NodeId,
    text: String,
    fresh: bool,
}

impl Panel for Hierarchy {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            id: PanelId::HIERARCHY,
            title: "Hierarchy",
            help: "The scene's nodes, as a tree.",
            region: Region::Left,
            opens_from: None,
        }
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.horizontal(|ui| {
            let add = widgets::button(ui, "+ Add node", &Command::AddNode.tip(ui.ctx()));
            if let Some(new) = widgets::choose_below(&add, 420.0, || forms::node_choices(session)) {
                adding::add_node(session, new);
            }
            widgets::search_box(
                ui,
                &mut self.filter,
                "Filter nodes",
                "Lists only nodes whose name or components match.",
            );
        });
        ui.add_space(4.0);
        let lines =
            self.lines.of(&session.document().scene, &session.tab().view.expanded, &self.filter);
        if ui.input(|input| input.pointer.any_pressed()) {
            self.has_keys = ui.rect_contains_pointer(ui.available_rect_before_wrap());
        }
        if self.has_keys && ui.memory(|memory| memory.focused().is_none()) {
            walk_by_keys(ui, session, &lines);
        }

        let selection: BTreeSet<NodeId> = session.selection().into_iter().collect();
        let below = ui.interact(
            ui.available_rect_before_wrap(),
            ui.scope_id().with("below the rows"),
            Sense::CLICK,
        );
        below.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Space below the nodes"));
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = self.following(
            ScrollArea::vertical().auto_shrink(false),
            session,
            &lines,
            ui.available_height(),
        );
        let shown = area.show_rows(ui, theme::ROW_HEIGHT, lines.len(), |ui, visible| {
            for line in lines.get(visible).unwrap_or_default() {
                let has_children = session.document().scene.children(line.id).next().is_some();
                let line = Line { open: line.open.filter(|_| has_children), ..*line };
                ui.push_id(line.id, |ui| {
                    self.line(ui, session, line, &lines, selection.contains(&line.id))
                });
            }
            scroll_while_dragging(ui);
        });
        self.scroll = shown.state.clamped_offset().y;
        if below.clicked() {
            session.select(Vec::new());
        }
        take_drop(&below, session, Place::Inside(session.document().scene.root()));
    }

    fn notice(&mut self, notice: &Notice, session: &mut Session) {
        if let Notice::RenameNode(id) = notice {
            self.start_renaming(session, *id);
        }
    }
}

impl Hierarchy {
    fn start_renaming(&mut self, session: &Session, id: NodeId) {
        let text = session.describe(&[id]);
        if !widgets::matches(&self.filter, &text) {
            self.filter.clear();
        }
        (self.renaming, self.followed) = (Some(Renaming { id, text, fresh: true }), None);
    }

    fn following(
        &mut self,
        area: ScrollArea,
        session: &Session,
        lines: &[Line],
        height: f32,
    ) -> ScrollArea {
        let last = session.selection().last().copied();
        let row = (last.filter(|_| self.followed != last))
            .and_then(|id| lines.iter().position(|line| line.id == id));
        self.followed = last;
        let Some(top) = row.map(|row| row as f32 * theme::ROW_HEIGHT) else { return area };
        // The list fades out at its edges, so a row's room is kept on each side.
        let (first, last) = (top - theme::ROW_HEIGHT, top + 2.0 * theme::ROW_HEIGHT);
        let end = lines.len() as f32 * theme::ROW_HEIGHT;
        area.vertical_scroll_offset(self.scroll.min(first).max(last.min(end) - height).max(0.0))
    }

    fn line(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        line: Line,
        lines: &[Line],
        selected: bool,
    ) {
        let Line { id, depth, open } = line;
        let scene = session.document().scene.clone();
        let Some(node) = scene.node(id) else { return };
        let mut look = Look::of_node(node);
        let mut color = if node.origin == Origin::Own { theme::TEXT } else { theme::PREFAB };
        if !scene.holds_upward(id, |node| node.visible && node.active) {
            (color, look.color) = (theme::TEXT_FAINT, theme::TEXT_FAINT);
        }
        let hovered = Row::is_under_pointer(
            ui,
            Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), theme::ROW_HEIGHT)),
        );
        let reserved = if hovered || node.locked || !node.visible { 42.0 } else { 0.0 };
        let sense = Sense::CLICK | Sense::DRAG;
        let row = Row {
            color,
            selected,
            depth: Some(depth),
            open,
            reserved,
            sense,
            ..Row::new(&node.name).look(look)
        }
        .show(ui);
        let row = row.on_hover_ui(|ui| {
            let components: Vec<String> = node
                .components
                .iter()
                .map(|component| component.owner().label().to_owned())
                .collect();
            ui.label(if components.is_empty() {
                "No components".into()
            } else {
                components.join(", ")
            });
            widgets::note(
                ui,
                "Double-click to rename. Drag to reorder, or onto a node to reparent.",
                theme::TEXT_FAINT,
            );
        });
        let arrow = Row::arrow_rect(row.rect, depth);
        if self.renaming.as_ref().is_some_and(|renaming| renaming.id == id) {
            return self.rename_box(ui, session, row.rect.with_min_x(arrow.right() + 18.0));
        }
        if let Some(open) = open {
            let name = format!("{} {}", if open { "Fold" } else { "Unfold" }, node.name);
            if ui
                .interact(arrow, ui.scope_id().with("arrow"), Sense::CLICK)
                .described(name, "Shows or hides its children.")
                .clicked()
            {
                set_open(session, id, !open);
            }
        }
        switches(ui, session, &row, id, node, hovered);

        if row.double_clicked() && selected {
            self.start_renaming(session, id);
        } else if row.clicked() {
            click(ui, session, id, lines);
        } else if row.secondary_clicked() && !selected {
            session.select(vec![id]);
        }
        if row.clicked() && !row.double_clicked() || row.secondary_clicked() {
            // Scrolling now would take the row from under the pointer.
            self.followed = session.selection().last().copied();
        }
        row.context_menu(|ui| forms::node_menu(ui, session, id));
        if row.drag_started() {
            DragAndDrop::set_payload(
                ui.ctx(),
                DraggedNodes(if selected { session.selection() } else { vec![id] }),
            );
        }
        if row.contains_pointer() && DragAndDrop::has_any_payload(ui.ctx()) {
            let place = drop_place(ui, &scene, &row, line);
            take_drop(&row, session, place);
        }
    }

    fn rename_box(&mut self, ui: &mut Ui, session: &mut Session, rect: Rect) {
        let Some(renaming) = &mut self.renaming else { return };
        let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(rect.shrink(1.0)));
        let fresh = renaming.fresh;
        renaming.fresh = fresh && !widgets::can_take_keyboard(&ui);
        let name = widgets::name_box(
            &mut ui,
            &mut renaming.text,
            fresh,
            "Node name",
            "Enter keeps the new name, and Esc the old one.",
        );
        if !fresh && !name.has_focus() {
            if !ui.input(|input| input.key_pressed(Key::Escape)) {
                adding::rename(session, renaming.id, &renaming.text);
            }
            self.renaming = None;
        }
    }
}

/// The eye and the padlock, which show on hover or when they say something.
fn switches(
    ui: &Ui,
    session: &mut Session,
    row: &Response,
    id: NodeId,
    node: &Node,
    hovered: bool,
) {
    let place = |index: f32| {
        Rect::from_center_size(
            row.rect.right_center() - vec2(12.0 + 20.0 * index, 0.0),
            vec2(20.0, 20.0),
        )
    };
    let look =
        |icon, says: bool| Look::new(icon, if says { theme::TEXT_SOFT } else { theme::TEXT_FAINT });
    let (eye, verb) = if node.visible { (Icon::Eye, "Hide") } else { (Icon::EyeOff, "Show") };
    let name = format!("{verb} {}", node.name);
    if (hovered || !node.visible)
        && widgets::icon_button_at(
            ui,
            place(0.0),
            look(eye, !node.visible),
            &name,
            &Command::ToggleVisible.tip(ui.ctx()),
        )
        .clicked()
    {
        session.toggle(&[id], verb, |node| &mut node.visible);
    }
    let (padlock, verb) =
        if node.locked { (Icon::Lock, "Unlock") } else { (Icon::LockOpen, "Lock") };
    let name = format!("{verb} {}", node.name);
    if (hovered || node.locked)
        && widgets::icon_button_at(
            ui,
            place(1.0),
            look(padlock, node.locked),
            &name,
            &Command::ToggleLocked.tip(ui.ctx()),
        )
        .clicked()
    {
        session.toggle(&[id], verb, |node| &mut node.locked);
    }
}
