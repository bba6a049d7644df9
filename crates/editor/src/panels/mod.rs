//! The panels in the dock. Each is a `Panel`, and none names another.

pub mod assets;
pub mod clips;
pub mod code;
pub mod console;
pub mod hierarchy;
pub mod history;
pub mod inspector;
pub mod log_file;
pub mod manual;
pub mod plots;
pub mod problems;
pub mod profiler;
pub mod reach;
pub mod settings;
pub mod takes;
pub mod tutorial;
pub mod variables;
pub mod viewport;
pub mod world;
