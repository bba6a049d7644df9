//! What scripts print, and what goes wrong.

use std::collections::VecDeque;

use belfry_scene::{FileError, NodeId};
use lucide_icons::Icon;

use crate::theme::{self, Look};

/// Older rows are dropped.
const MAX_ROWS: usize = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Info,
    Warning,
    Error,
}

/// One row of the Console or of Problems. A click on it goes to its file and line, and to its node.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub severity: Severity,
    pub text: String,
    /// Shown after the text: the node and the step.
    pub detail: String,
    pub file: Option<FileError>,
    pub node: Option<NodeId>,
}

impl Message {
    pub fn new(severity: Severity, text: impl ToString) -> Self {
        Self { severity, text: text.to_string(), detail: String::new(), file: None, node: None }
    }
}

impl From<FileError> for Message {
    fn from(error: FileError) -> Self {
        Self { file: Some(error.clone()), ..Self::new(Severity::Error, error) }
    }
}

#[derive(Default)]
pub struct Console {
    pub rows: VecDeque<Message>,
}

impl Console {
    /// Warnings and errors go to the log too.
    pub fn push(&mut self, message: Message) {
        let Message { text, detail, .. } = &message;
        match message.severity {
            Severity::Info => {}
            Severity::Warning => tracing::warn!("{text} {detail}"),
            Severity::Error => tracing::error!("{text} {detail}"),
        }
        if self.rows.len() == MAX_ROWS {
            self.rows.pop_front();
        }
        self.rows.push_back(message);
    }
}

impl Severity {
    pub fn look(self) -> Look {
        match self {
            Self::Info => Look::new(Icon::Info, theme::TEXT_SOFT),
            Self::Warning => Look::new(Icon::TriangleAlert, theme::WARNING),
            Self::Error => Look::new(Icon::CircleX, theme::ERROR),
        }
    }
}
