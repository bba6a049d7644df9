//! The heading over the nodes, and the one over each component.

use belfry_reflect::Schema;
use belfry_scene::{Node, Owner};
use egui::{RichText, Sense, Ui, vec2};
use lucide_icons::Icon;

use super::Inspected;
use crate::{
    session::{Command, Request, Session},
    theme::{self, Look},
    widgets::{self, Row},
};

/// Their name and, for a prefab's instance, what can be done with its overrides.
pub(super) fn of_nodes(
    ui: &mut Ui,
    session: &mut Session,
    inspected: &Inspected<'_>,
    first: &Node,
) {
    ui.horizontal(|ui| {
        let look = Look::of_node(first);
        ui.label(widgets::icon_text(look.icon).color(look.color));
        ui.add(
            egui::Label::new(
                RichText::new(session.describe(inspected.ids))
                    .font(theme::strong(13.5))
                    .color(theme::TEXT),
            )
            .truncate(),
        );
    });
    let Some((id, (_, prefab, _))) = inspected
        .ids
        .first()
        .filter(|_| inspected.base.is_some())
        .and_then(|id| Some((*id, session.document().source_of(*id)?)))
    else {
        return;
    };
    let overrides = super::overrides::count(session, id);
    let says = match overrides {
        0 => format!("From {}", prefab.file_name()),
        _ => widgets::counted(overrides, "override"),
    };
    let (label, buttons) = (
        |ui: &mut Ui| {
            ui.add(
                egui::Label::new(
                    RichText::new(says).font(theme::small()).color(if overrides > 0 {
                        theme::OVERRIDE
                    } else {
                        theme::PREFAB
                    }),
                )
                .truncate(),
            )
        },
        |ui: &mut Ui| {
            let all = [
                (Command::OpenPrefab, "Open"),
                (Command::RevertOverrides, "Revert"),
                (Command::ApplyOverrides, "Apply"),
            ];
            for (command, label) in all.into_iter().take(if overrides > 0 { all.len() } else { 1 })
            {
                if widgets::flat(ui, None, label, false, &command.tip(ui.ctx())).clicked() {
                    session.request(Request::Run(command));
                }
            }
        },
    );
    egui::Sides::new().shrink_left().show(ui, label, buttons);
}

/// A component's heading, and whether its fields are shown.
pub(super) fn of_component(
    ui: &mut Ui,
    owner: &Owner,
    schema: Option<&Schema>,
    filtering: bool,
) -> (egui::Response, bool) {
    let id = egui::Id::unique(("section", owner));
    let open = filtering || ui.data(|data| data.get_temp(id)).unwrap_or(true);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW_HEIGHT + 2.0), Sense::CLICK);
    response.widget_info(|| {
        egui::WidgetInfo::selected(egui::Role::DisclosureTriangle, true, open, owner.label())
    });
    ui.painter().rect_filled(
        rect,
        theme::RADIUS,
        if response.hovered() { theme::FIELD } else { theme::RAISED },
    );
    let arrow = Row::arrow_rect(rect, 0);
    widgets::paint_icon(
        ui,
        arrow.center() + vec2(1.0, 0.0),
        Look::new(if open { Icon::ChevronDown } else { Icon::ChevronRight }, theme::TEXT_FAINT),
        13.0,
    );
    widgets::paint_icon(ui, arrow.right_center() + vec2(10.0, 0.0), Look::of_owner(owner), 14.0);
    widgets::paint_line(
        ui,
        rect.with_min_x(arrow.right() + 24.0),
        owner.label(),
        theme::strong(12.5),
        theme::TEXT,
    );
    if response.clicked() {
        ui.data_mut(|data| data.insert_temp(id, !open));
    }
    (
        response.on_hover_text(
            schema
                .map(|schema| &*schema.help)
                .filter(|help| !help.is_empty())
                .unwrap_or("A script's component."),
        ),
        open,
    )
}
