//! What the pointer is over, for F1 to look up in the manual.

use egui::{Context, Id, Rect, Ui};

#[derive(Clone, Debug)]
pub struct Topic {
    /// The page that is looked in first.
    pub page: &'static str,
    /// A heading, or else words of the text.
    pub words: String,
}

impl Topic {
    pub fn new(page: &'static str, words: impl Into<String>) -> Self {
        Self { page, words: words.into() }
    }

    /// The last that was noted in this frame.
    pub fn under_pointer(ctx: &Context) -> Option<Self> {
        let (pass, topic) = ctx.data(|data| data.get_temp::<(u64, Self)>(Id::NULL))?;
        (pass == ctx.cumulative_pass_nr()).then_some(topic)
    }
}

/// Says what `rect` is about. A panel notes itself before its parts do, so the innermost counts.
pub fn note_topic(ui: &Ui, rect: Rect, topic: Topic) {
    if ui.rect_contains_pointer(rect) {
        let pass = ui.ctx().cumulative_pass_nr();
        ui.data_mut(|data| data.insert_temp(Id::NULL, (pass, topic)));
    }
}
