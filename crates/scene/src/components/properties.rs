use belfry_reflect::{Reflect, Value, same_name};

use super::{About, Declared, Family, Icon, Prominence};

/// Named values of your own, such as those of an imported object. A script reads one with `property("name")`.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
pub struct Properties {
    /// What kind of thing the node is, as its map called it.
    pub class: String,
    /// Numbers, texts, ticks, colours, points, nodes and lists, each with a name.
    pub values: Vec<Property>,
}

impl Declared for Properties {
    const ABOUT: About = About {
        label: "Properties",
        icon: Icon::Tags,
        family: Family::Logic,
        prominence: Prominence::Detail,
        needs: None,
        waits_for: None,
        sign: None,
    };
}

/// One named value.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
pub struct Property {
    /// What scripts ask for.
    pub name: String,
    /// What they get. A colour is text, such as "#ff8800".
    pub value: Value,
}

impl Property {
    pub fn new(name: impl Into<String>, value: Value) -> Self {
        Self { name: name.into(), value }
    }

    /// The one of exactly that name, or else of that name in another letter case.
    pub fn find<'a>(all: &'a [Self], name: &str) -> Option<&'a Value> {
        let exact = all.iter().find(|it| it.name == name);
        exact.or_else(|| all.iter().find(|it| same_name(&it.name, name))).map(|it| &it.value)
    }
}
