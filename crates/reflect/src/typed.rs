//! Values as people type them: on the command line, in takes, and as text in scripts.

use glam::DVec2;

use crate::{
    FieldError, Kind, Layers, NodeId, Schema, Unknown, Value, ron_file::RonFile, same_name,
};

/// What the names in typed values refer to.
pub trait Names {
    fn layers(&self) -> &[String];
    fn node(&self, name: &str) -> Result<NodeId, FieldError>;
}

impl Schema {
    /// Reads what someone typed for the field at `path`: `320`, `28,68`, `true`, `inverse_square`,
    /// `Knight,Crate`, a node's name, or RON for a list or a group.
    pub fn parse_at(
        &self,
        path: &str,
        typed: &str,
        names: &dyn Names,
    ) -> Result<Value, FieldError> {
        let (field, kind) = self.resolve(path)?;
        let text = typed.trim();
        let number = |text: &str| text.trim().replace('\u{2212}', "-").parse::<f64>().ok();
        let nothing = text.is_empty() || same_name(text, "none");
        let value = match kind {
            Kind::Text => Some(Value::Text(typed.into())),
            Kind::Node | Kind::Asset | Kind::Optional(_) if nothing => Some(Value::None),
            Kind::Color | Kind::Asset | Kind::Choice(_) => Some(Value::Text(text.into())),
            Kind::Bool => text.to_lowercase().parse().ok().map(Value::Bool),
            Kind::Int | Kind::Float => number(text).map(Value::Float),
            Kind::Vec2 => (text.trim_matches(['(', ')', '[', ']']).split_once(','))
                .and_then(|(x, y)| Some(Value::Vec2(DVec2::new(number(x)?, number(y)?)))),
            Kind::Node => Some(Value::Node(names.node(text)?)),
            Kind::Layers => Some(Value::Layers(layers(text, names.layers())?)),
            Kind::List(_)
            | Kind::Array
            | Kind::Map
            | Kind::Any
            | Kind::Group(_)
            | Kind::Optional(_) => {
                RonFile::parse("", text).and_then(|file| file.root().value()).ok()
            }
        };
        self.accept_at(
            path,
            value.ok_or_else(|| field.mismatch(kind, path, &format!("`{typed}`")))?,
        )
    }
}

fn layers(text: &str, known: &[String]) -> Result<Layers, Unknown> {
    let one = |name: &str| match name {
        _ if same_name(name, "Everything") => Ok(Layers::EVERYTHING),
        _ if same_name(name, "Nothing") || name.is_empty() => Ok(Layers::NOTHING),
        _ => (known.iter().position(|layer| same_name(layer, name)).and_then(Layers::only))
            .ok_or_else(|| Unknown::new("layer", name, known)),
    };
    text.split(',').try_fold(Layers::NOTHING, |all, name| Ok(Layers(all.0 | one(name.trim())?.0)))
}
