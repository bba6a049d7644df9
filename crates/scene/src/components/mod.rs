//! What a node can have. Each component is declared once, and listed once at the end of this file.

mod about;
mod animation;
mod body;
mod camera;
mod climbing;
mod combat;
mod dialogue;
mod effector;
mod enemies;
mod goals;
mod light;
mod logic;
mod menus;
mod particles;
mod platform;
mod progress;
mod properties;
mod scenery;
mod screen;
mod shapes;
mod signal;
mod sound;
mod sprite;
mod things;
mod tilemap;
mod tween;
mod world;

pub use about::{About, Declared, Family, Icon, OnNode, Prominence, Sign, Visitors};
pub use animation::{Animation, Clip, ClipFrame, StateMachine};
use belfry_reflect::{Field, PathValue, Record, Reflect, Schema, TextUse, same_name};
pub use body::{CharacterBody, DashDirections, DrivenBy};
pub use camera::{Camera, Confiner};
pub use climbing::{Ladder, Rope};
pub use combat::{Attack, Death, Health, Stompable, Targets};
pub use dialogue::{Dialogue, Speaker};
pub use effector::{Effector, EffectorKind, Falloff};
pub use enemies::{Aim, Chaser, Patrol, Projectile, Spawner, TurnSprite};
pub use goals::{Checkpoint, Exit, Hazard};
pub use light::{AmbientLight, Light};
pub use logic::{Switch, Switched, Timer, Trigger, TriggerKind};
pub use menus::{Button, Deed, Menu, Slid, Slider, TickBox, Ticked};
pub use particles::{Emitting, Particles};
pub use platform::{MovingPlatform, Route};
pub use progress::{
    ChangeVariable, Comparison, Condition, Operation, Relation, SavedGame, VariableChange,
};
pub use properties::{Properties, Property};
pub use scenery::{Align, Label, Parallax, PictureFont, Spin, Vertical};
pub use screen::{Bar, Direction, IconRow, OnScreen, Stack};
pub use shapes::{Area, Collider, Material, Shape, ShapeKind};
pub use signal::{Connection, Signal};
pub use sound::{BodySounds, Music, Sound};
pub use sprite::{DrawMode, Flip, Sprite};
pub use things::{Breakable, Lock, Pickup, Soundness, Spring};
pub use tilemap::TilemapComponent;
pub use tween::{Easing, FieldChange, Repeat, Tween};
pub use world::{Edges, Level};

use crate::Owner;

/// One component on one node.
#[derive(Clone, Debug, PartialEq)]
pub struct Component {
    pub data: ComponentData,
    /// Values with no place in a Rust struct, by path: all those of a script, and whatever a file
    /// has that this version doesn't know.
    pub extra_fields: Vec<PathValue>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ComponentData {
    Builtin(Builtin),
    /// A script's component, by name. The script may be missing or broken.
    Script(String),
}

impl Component {
    /// A component with its defaults; `None` for [`Owner::Node`].
    pub fn new(owner: &Owner) -> Option<Self> {
        let data = match owner {
            Owner::Node => return None,
            Owner::Builtin(kind) => ComponentData::Builtin(kind.create()),
            Owner::Script(name) => ComponentData::Script(name.clone()),
        };
        Some(Self { data, extra_fields: Vec::new() })
    }

    pub fn owner(&self) -> Owner {
        match &self.data {
            ComponentData::Builtin(builtin) => Owner::Builtin(builtin.kind()),
            ComponentData::Script(name) => Owner::Script(name.clone()),
        }
    }

    pub fn is(&self, owner: &Owner) -> bool {
        match (&self.data, owner) {
            (ComponentData::Builtin(builtin), Owner::Builtin(kind)) => builtin.kind() == *kind,
            (ComponentData::Script(name), Owner::Script(wanted)) => name == wanted,
            _ => false,
        }
    }

    /// The name of its script, if it is a script's.
    pub fn script(&self) -> Option<&str> {
        if let ComponentData::Script(name) = &self.data { Some(name) } else { None }
    }

    pub fn builtin(&self) -> Option<&Builtin> {
        if let ComponentData::Builtin(builtin) = &self.data { Some(builtin) } else { None }
    }

    /// The texts of a built-in one that are put to some use, such as the words that it hears.
    pub fn texts(&self, wanted: TextUse) -> Vec<(&'static Field, String)> {
        let texts = |builtin: &Builtin| builtin.kind().schema().texts(builtin.record(), wanted);
        self.builtin().map(texts).unwrap_or_default()
    }

    pub fn builtin_mut(&mut self) -> Option<&mut Builtin> {
        if let ComponentData::Builtin(builtin) = &mut self.data { Some(builtin) } else { None }
    }
}

/// A struct that is a built-in component.
pub trait IsComponent: Record + Declared + Into<Component> {
    const KIND: ComponentKind;
    fn inside(builtin: &Builtin) -> Option<&Self>;
    fn inside_mut(builtin: &mut Builtin) -> Option<&mut Self>;
}

impl ComponentKind {
    pub fn label(self) -> &'static str {
        self.about().label
    }

    /// Whether a script of much the same name is meant before it.
    pub fn yields_to_scripts(self) -> bool {
        self.name().contains(' ')
    }

    /// Whether no step's result depends on it, which leaves it out of the hash.
    pub fn only_shows(self) -> bool {
        matches!(self, Self::Particles | Self::Light | Self::AmbientLight)
    }

    /// As scripts and Add component have it: `HealthComponent`.
    pub fn identifier(self) -> String {
        self.name().replace(' ', "")
    }

    /// Takes `CharacterBodyComponent`, `Character Body` and `character_body` alike.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|kind| same_name(kind.name(), name) || same_name(kind.label(), name))
    }
}

macro_rules! builtins {
    (joined { $($joined:ident($joined_type:ty),)* } spaced { $($spaced:ident,)* }) => {
        builtins!(@all $($joined($joined_type) "Component",)* $($spaced($spaced) " Component",)*);
    };
    (@all $($variant:ident($type:ty) $ending:literal,)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum Builtin {
            $($variant(Box<$type>),)*
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum ComponentKind {
            $($variant,)*
        }

        impl ComponentKind {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// As files have it: `CharacterBodyComponent`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => concat!(stringify!($variant), $ending),)* }
            }

            pub fn about(self) -> About {
                match self { $(Self::$variant => <$type>::ABOUT,)* }
            }

            pub fn schema(self) -> &'static Schema {
                match self { $(Self::$variant => <$type>::schema(),)* }
            }

            pub fn create(self) -> Builtin {
                match self { $(Self::$variant => Builtin::$variant(Box::default()),)* }
            }
        }

        impl Builtin {
            pub fn kind(&self) -> ComponentKind {
                match self { $(Self::$variant(_) => ComponentKind::$variant,)* }
            }

            pub fn problems(&self, on: OnNode<'_>) -> Vec<String> {
                match self { $(Self::$variant(inner) => inner.problems(on),)* }
            }

            pub fn record(&self) -> &dyn Reflect {
                match self { $(Self::$variant(inner) => &**inner,)* }
            }

            pub fn record_mut(&mut self) -> &mut dyn Reflect {
                match self { $(Self::$variant(inner) => &mut **inner,)* }
            }
        }

        $(
            impl IsComponent for $type {
                const KIND: ComponentKind = ComponentKind::$variant;
                fn inside(builtin: &Builtin) -> Option<&Self> {
                    if let Builtin::$variant(inner) = builtin { Some(inner) } else { None }
                }
                fn inside_mut(builtin: &mut Builtin) -> Option<&mut Self> {
                    if let Builtin::$variant(inner) = builtin { Some(inner) } else { None }
                }
            }

            impl From<$type> for Component {
                fn from(inner: $type) -> Self {
                    Self { data: ComponentData::Builtin(Builtin::$variant(Box::new(inner))), extra_fields: Vec::new() }
                }
            }
        )*
    };
}

builtins! {
    joined {
        Sprite(Sprite),
        Collider(Collider),
        CharacterBody(CharacterBody),
        Area(Area),
        Effector(Effector),
        Signal(Signal),
        Tilemap(TilemapComponent),
        Camera(Camera),
        Confiner(Confiner),
        MovingPlatform(MovingPlatform),
        Ladder(Ladder),
        Rope(Rope),
        Trigger(Trigger),
        Switch(Switch),
        Timer(Timer),
        Hazard(Hazard),
        Checkpoint(Checkpoint),
        Exit(Exit),
        Animation(Animation),
        StateMachine(StateMachine),
        Spin(Spin),
        Label(Label),
        Parallax(Parallax),
        Sound(Sound),
        BodySounds(BodySounds),
    }
    // New ones go here. Their names in files have a space, as no script's can, so a project's own stay its own.
    spaced {
        Health,
        Stompable,
        Attack,
        Patrol,
        Chaser,
        Spawner,
        Projectile,
        TurnSprite,
        Pickup,
        Lock,
        Spring,
        Breakable,
        Condition,
        ChangeVariable,
        SavedGame,
        OnScreen,
        Stack,
        Bar,
        IconRow,
        Menu,
        Button,
        Slider,
        TickBox,
        Dialogue,
        Particles,
        Light,
        AmbientLight,
        Tween,
        Music,
        Properties,
        Edges,
        Level,
    }
}
