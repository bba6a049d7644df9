//! The control for a field that names a variable.

use belfry_reflect::Value;
use belfry_scene::Variable;
use egui::{Align, Layout, Ui};
use lucide_icons::Icon;

use super::{FormAction, FormEdit, Slot, controls::text_box};
use crate::{
    session::Session,
    theme::{self, Look},
    widgets::{self, Choice},
};

const LIST_WIDTH: f32 = 300.0;

/// What each type is called, and a new variable of it.
pub fn variable_types() -> [(&'static str, Variable); 4] {
    [
        ("Whole number", Variable::Int(0)),
        ("Tick box", Variable::Bool(false)),
        ("Number", Variable::Float(0.0)),
        ("Text", Variable::Text("".into())),
    ]
}

/// A text box, and a list of the project's variables that also offers to add the one that is typed.
pub(super) fn name_box(ui: &mut Ui, session: &Session, slot: &Slot<'_>) -> Option<FormEdit> {
    let (name, declared) = (slot.value().as_str()?, &session.document().settings.variables);
    let is_new = !name.is_empty() && declared.get(name).is_none();
    let choices = || {
        let look = Look::new(Icon::Plus, theme::ACCENT);
        let new = variable_types().into_iter().filter(|_| is_new).map(|(kind, first)| Choice {
            detail: kind.into(),
            ..Choice::new(
                format!("Add {name}"),
                "Adds this variable to the project.",
                look,
                FormAction::Declare(name.into(), first),
            )
        });
        let known = declared.iter().map(|(name, first)| {
            let (look, help) = (
                Look::new(Icon::Variable, theme::SIGNAL),
                format!("Starts at {}.", first.to_value()),
            );
            Choice::new(name, help, look, FormAction::Set(Value::Text(name.into())))
        });
        new.chain(known).collect()
    };
    let shown = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let icon = if is_new { Icon::Plus } else { Icon::ChevronDown };
        let tip =
            "Lists the project's variables. Type a new name first, and it offers to add that.";
        let button = widgets::icon_toggle(ui, icon, &format!("{} list", slot.name), is_new, tip);
        widgets::choose_below(&button, LIST_WIDTH, choices)
            .or(text_box(ui, slot, name).map(FormAction::Set))
    });
    shown.inner.map(|action| FormEdit { action, ..slot.set(Value::None) })
}
