//! Standard output and standard error. A terminal that has gone away is no reason to stop the game.

use std::{
    io::{Write, stderr, stdout},
    sync::Once,
};

use crate::Message;

pub fn show(message: Message) {
    static WARNED: Once = Once::new();
    let written = match message {
        Message::Print(text) => writeln!(stdout(), "{text}"),
        Message::Warning(text) => writeln!(stderr(), "warning: {text}"),
    };
    if let Err(error) = written {
        WARNED.call_once(|| tracing::warn!("what the game prints is lost: {error}"));
    }
}
