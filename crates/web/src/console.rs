//! The browser's console.

use std::io::{self, Write};

use belfry_player::{Message, log_warnings};
use web_sys::console;

pub fn start() {
    log_warnings(|| Warnings);
    std::panic::set_hook(Box::new(|panic| console::error_1(&panic.to_string().into())));
}

pub fn show(message: Message) {
    match message {
        Message::Print(text) => console::log_1(&text.into()),
        Message::Warning(text) => console::warn_1(&text.into()),
    }
}

/// The log writes a whole line at a time.
struct Warnings;

impl Write for Warnings {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        show(Message::Warning(String::from_utf8_lossy(line).trim().into()));
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
