//! The `.rgs` language: one `component` block whose function bodies are Rhai.
//!
//! [`Scripts`] holds a project's compiled scripts. A [`Script`] keeps no state: it runs against a
//! [`Host`], which holds its fields as plain values and is all that it can reach.
//!
//! ```
//! use belfry_scene::AssetPath;
//! use belfry_script::Scripts;
//!
//! let file = AssetPath::new("scripts/lamp.rgs").unwrap();
//! let text = "component Lamp { lit: bool = true, fn on_signal() { lit = !lit; } }";
//! let scripts = Scripts::default().with_source(&file, text);
//! assert_eq!(scripts.tables()["Lamp"].schema.fields[0].label, "Lit");
//! ```

mod call;
mod call_depth;
mod compile;
mod convert;
mod engine;
mod error;
mod explain;
mod file_names;
mod functions;
mod header;
mod help;
mod host;
mod names;
mod scanner;
mod scripts;
mod syntax;
mod template;
mod tween;
mod uses;

pub use call::HookEffect;
pub use compile::{Hook, Script};
pub use error::CallError;
pub use file_names::{FileIndex, FileName, NameError, Named, Part, Pattern};
pub use help::{FUNCTIONS, HOOKS, Help};
pub use host::{Button, Drive, Hit, Host, Original, Side};
pub use scripts::Scripts;
pub use template::template;
pub use tween::Tween;
