//! The fields of the selected nodes.

mod body_tools;
mod clip_preview;
mod effect_tools;
mod headings;
mod overrides;
mod values;

use belfry_reflect::{Schema, Value};
use belfry_scene::{
    Address, Node, NodeId, Owner, ScriptTables,
    components::{Component, ComponentKind, Tween},
};
use egui::{Popup, Rect, ScrollArea, Ui, vec2};
use lucide_icons::Icon;
use values::{apply_edit, edit_each, kept_values, values_of};

use crate::{
    forms::{self, Form, FormAction, FormEdit},
    session::{Command, Notice, PanelId, Request, Session, adding},
    theme::{self, Look},
    traits::{Panel, PanelInfo, Region},
    widgets::{self, Described, Topic},
};

#[derive(Default)]
pub struct Inspector {
    filter: String,
    /// The node that [`Inspector::show_field`] set the filter for.
    filtered_for: Option<NodeId>,
    /// What Copy values took.
    copied: Option<Component>,
}

/// The nodes being inspected. The one that was picked last comes first.
struct Inspected<'a> {
    ids: &'a [NodeId],
    nodes: Vec<&'a Node>,
    /// What the prefab gives, for a single node that has one.
    base: Option<Node>,
}

impl Panel for Inspector {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            id: PanelId::INSPECTOR,
            title: "Inspector",
            help: "The selected nodes' fields.",
            region: Region::Right,
            opens_from: None,
        }
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let (mut ids, document) = (session.selection(), session.document().clone());
        ids.reverse();
        if self.filtered_for.take_if(|node| !ids.contains(node)).is_some() {
            self.filter.clear();
        }
        let nodes: Vec<&Node> = ids.iter().filter_map(|id| document.scene.node(*id)).collect();
        let Some(&first) = nodes.first() else {
            return widgets::empty_note(
                ui,
                "Select a node in the Hierarchy or the Viewport to see its fields.",
            );
        };
        let base =
            ids.first().filter(|_| ids.len() == 1).and_then(|id| overrides::base(session, *id));
        let inspected = Inspected { ids: &ids, nodes, base };

        headings::of_nodes(ui, session, &inspected, first);
        // In a scope, so that the fields below keep their ids, and the keyboard, as it comes and goes.
        ui.scope(|ui| body_tools::missing_actions(ui, session, ids[0]));
        widgets::search_box(
            ui,
            &mut self.filter,
            "Filter fields",
            "Shows only the components and fields that match.",
        );
        ui.add_space(4.0);
        let list = ui.available_rect_before_wrap();
        ScrollArea::vertical()
            .id_salt(ids.first())
            .auto_shrink(false)
            .max_height(list.height() - 30.0)
            .show(ui, |ui| {
                let shared = |owner: &Owner| {
                    inspected.nodes.iter().all(|node| node.component(owner).is_some())
                };
                let mut has_any = false;
                for owner in [Owner::Node]
                    .into_iter()
                    .chain(first.components.iter().map(Component::owner).filter(shared))
                {
                    let section =
                        ui.push_id(&owner, |ui| self.section(ui, session, &inspected, &owner));
                    has_any |= section.inner;
                    widgets::note_topic(ui, section.response.rect, topic_of(&owner));
                }
                if !has_any {
                    self.say_no_match(ui);
                }
            });

        ui.add_space(4.0);
        let button = egui::Button::new((
            egui::Atom::grow(),
            widgets::icon_text(Icon::Plus),
            "Add component",
            egui::Atom::grow(),
        ));
        let add = ui
            .add(button.min_size(vec2(ui.available_width(), 24.0)))
            .described("Add component", &Command::AddComponent.tip(ui.ctx()));
        if let Some(owner) = widgets::choose_below(&add, add.rect.width().max(440.0) - 12.0, || {
            forms::component_choices(session)
        }) {
            adding::add_component(session, &owner);
            self.filter.clear();
            ui.data_mut(|data| data.insert_temp(reveal_id(), owner));
        }
    }

    fn notice(&mut self, notice: &Notice, session: &mut Session) {
        if let Notice::ShowField(node, address) = notice {
            self.show_field(*node, address, session.scripts.tables());
        }
    }
}

impl Inspector {
    /// Filters down to one field, for as long as that node stays selected.
    fn show_field(&mut self, node: NodeId, address: &Address, scripts: &ScriptTables) {
        let field =
            address.owner.schema(scripts).ok().and_then(|it| it.resolve(&address.path).ok());
        let label = field.map_or("", |(field, _)| &field.label);
        (self.filter, self.filtered_for) =
            (format!("{} {label}", address.owner.label()), Some(node));
    }

    fn say_no_match(&mut self, ui: &mut Ui) {
        widgets::empty_note(ui, &format!("No field here matches \"{}\".", self.filter.trim()));
        ui.add_space(8.0);
        let clear =
            |ui: &mut Ui| widgets::button(ui, "Clear the filter", "Shows every field again.");
        if ui.vertical_centered(clear).inner.clicked() {
            self.filter.clear();
        }
    }

    /// Says whether the filter left anything of it.
    fn section(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        inspected: &Inspected<'_>,
        owner: &Owner,
    ) -> bool {
        let (scripts, unknown) = (session.scripts.clone(), Schema::default());
        let schema = owner.schema(scripts.tables()).ok();
        let values = |node: &Node| values_of(node, owner, scripts.tables());
        let fields = schema.iter().flat_map(|schema| &schema.fields);
        // What only a running body has would be zeros here.
        let idle = fields
            .filter(|field| {
                field.readonly && !session.is_playing() && matches!(owner, Owner::Builtin(_))
            })
            .map(|field| &*field.name);
        let form = Form {
            prefab: inspected.base.as_ref().and_then(values),
            record: inspected.nodes.first().and_then(|node| node.record(owner)),
            filter: &self.filter,
            is_live: session.is_playing(),
            // Edit clips has the room for it.
            hidden_inside: if *owner == ComponentKind::Animation.into() { &["strip"] } else { &[] },
            hidden: idle.chain((*owner == Owner::Node).then_some("name")).collect(),
            ..Form::new(
                session,
                owner.label(),
                schema.unwrap_or(&unknown),
                inspected.nodes.iter().filter_map(|node| values(node)).collect(),
            )
        };
        if !form.has_match() {
            return false;
        }
        let header = (*owner != Owner::Node)
            .then(|| headings::of_component(ui, owner, schema, !self.filter.is_empty()));
        let open = header.as_ref().is_none_or(|(_, open)| *open);
        let animated =
            inspected.nodes.first().filter(|_| *owner == ComponentKind::Animation.into());
        let clip = animated.filter(|_| open).and_then(|node| clip_preview::show(ui, session, node));
        let opens_clips = open && animated.is_some() && clip_preview::edit_button(ui);
        let mut edits = if open { form.show(ui) } else { Vec::new() };
        session.requests.extend(opens_clips.then_some(Request::Show(PanelId::CLIPS)));
        edits.extend(clip.map(|clip| FormEdit {
            path: "clip".into(),
            label: "Clip".into(),
            action: FormAction::Set(Value::Text(clip)),
        }));
        edits.into_iter().for_each(|edit| apply_edit(session, inspected.ids, owner, edit));
        if let Some(node) = inspected.nodes.first().filter(|_| open) {
            kept_values(ui, session, inspected.ids, node, owner, schema);
            if *owner == ComponentKind::CharacterBody.into() && self.filter.is_empty() {
                body_tools::feel_and_jump(ui, session, inspected.ids, node);
            }
            if *owner == ComponentKind::Particles.into() && self.filter.is_empty() {
                effect_tools::particle_presets(ui, session, inspected.ids);
            }
            if let Some(tween) =
                node.get::<Tween>().filter(|_| *owner == ComponentKind::Tween.into())
            {
                effect_tools::easing_curve(ui, tween.easing);
            }
        }
        if let Some((header, _)) = header {
            let corner = Rect::from_center_size(
                header.rect.right_center() - vec2(13.0, 0.0),
                vec2(22.0, 20.0),
            );
            let more = widgets::icon_button_at(
                ui,
                corner,
                Look::new(Icon::Ellipsis, theme::TEXT_SOFT),
                &format!("{} menu", owner.label()),
                "Copy, paste, reset or remove this component.",
            );
            Popup::menu(&more).show(|ui| self.menu(ui, session, inspected, owner));
            header.context_menu(|ui| self.menu(ui, session, inspected, owner));
            if header.clicked() {
                widgets::reveal_next_frame(ui.ctx(), header.id);
            }
            widgets::reveal(ui, header.id, header.rect.with_max_y(ui.cursor().top()));
            if ui.data(|data| data.get_temp::<Owner>(reveal_id())).as_ref() == Some(owner) {
                ui.data_mut(|data| data.remove::<Owner>(reveal_id()));
                ui.scroll_to_rect_animation(
                    header.rect,
                    Some(egui::Align::TOP),
                    egui::style::ScrollAnimation::none(),
                );
            }
        }
        ui.add_space(5.0);
        true
    }

    fn menu(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        inspected: &Inspected<'_>,
        owner: &Owner,
    ) {
        let file = session.scripts.tables().get(owner.name()).map(|table| table.file.clone());
        if let Some(file) =
            file.filter(|_| widgets::button(ui, "Open script", "Shows its file in Code.").clicked())
        {
            session.request(Request::Open(file, None));
        }
        if widgets::button(
            ui,
            "Copy values",
            "Remembers every field, for Paste values on another node.",
        )
        .clicked()
        {
            self.copied = inspected.nodes.first().and_then(|node| node.component(owner)).cloned();
        }
        let copied = self.copied.clone().filter(|copied| copied.is(owner));
        let paste = ui
            .add_enabled_ui(copied.is_some(), |ui| {
                widgets::button(ui, "Paste values", "Gives it the fields that Copy values took.")
            })
            .inner;
        let reset = widgets::button(ui, "Reset all", "Puts every field back to its default.");
        let remove = widgets::button(ui, "Remove component", "Takes it off the node.");
        for (button, verb, new) in [
            (paste, "Paste", copied),
            (reset, "Reset", Component::new(owner)),
            (remove, "Remove", None),
        ] {
            if button.clicked() {
                edit_each(session, inspected.ids, &format!("{verb} {}", owner.label()), |node| {
                    match new.clone() {
                        Some(component) => node.put(component),
                        None => node.remove(owner),
                    }
                });
            }
        }
    }
}

fn topic_of(owner: &Owner) -> Topic {
    match owner {
        Owner::Script(_) => Topic::new("scripts.md", "Fields"),
        Owner::Node | Owner::Builtin(_) => Topic::new("reference.md", owner.label()),
    }
}

/// Where the component that was just added is noted, until its section has been scrolled to.
fn reveal_id() -> egui::Id {
    egui::Id::unique("component to reveal")
}
