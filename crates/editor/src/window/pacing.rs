//! Delays typing that comes straight after a click.
//!
//! A box that was clicked takes the keyboard, and selects its text, over the next frames. Where
//! frames are slow, what was typed meanwhile would be lost or added to the old text, so it waits.

use std::collections::VecDeque;

use egui::{Event, Key};

/// Counting the frame of the click itself.
const SETTLING_FRAMES: u8 = 3;

#[derive(Default)]
pub struct Pacer {
    waiting: VecDeque<Event>,
    settling: u8,
    /// Until a frame takes them: how many events were let through, and `settling` before that.
    offered: Option<(usize, u8)>,
}

impl Pacer {
    /// Leaves in `events` what this frame should have, in order.
    pub fn pace(&mut self, events: &mut Vec<Event>) {
        // A hidden window has no frames, and eframe brings the unused events back.
        if let Some((count, settling)) = self.offered.take() {
            events
                .drain(..count.min(events.len()))
                .rev()
                .for_each(|it| self.waiting.push_front(it));
            self.settling = settling;
        }
        let settling_before = self.settling;
        self.waiting.extend(events.drain(..));
        self.settling = self.settling.saturating_sub(1);
        let mut typed = false;
        while let Some(next) = self.waiting.front() {
            // egui moves the keyboard before it hands out a frame's text, so the two can't share one.
            let overtakes =
                typed && (may_move_keyboard(next) || matches!(next, Event::PointerButton { .. }));
            if overtakes || (self.settling > 0 && is_typing(next)) {
                break;
            }
            typed |= matches!(next, Event::Text(_) | Event::Paste(_));
            if may_move_keyboard(next) {
                self.settling = SETTLING_FRAMES;
            }
            events.extend(self.waiting.pop_front());
        }
        self.offered = Some((events.len(), settling_before));
    }

    /// Call it when a frame takes the events. Says whether another frame is needed.
    pub fn frame_began(&mut self) -> bool {
        self.offered = None;
        self.settling > 0 || !self.waiting.is_empty()
    }
}

fn is_typing(event: &Event) -> bool {
    matches!(event, Event::Text(_) | Event::Paste(_) | Event::Key { pressed: true, .. })
}

fn may_move_keyboard(event: &Event) -> bool {
    match event {
        Event::PointerButton { pressed, .. } => !pressed,
        Event::Key { key, pressed: true, repeat: false, modifiers, .. } => {
            matches!(key, Key::Tab | Key::Enter | Key::F2)
                || (modifiers.command && matches!(key, Key::P | Key::N | Key::F))
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_of_click_number_tab_number_is_spread_over_frames() {
        let (pos, button, modifiers) =
            (egui::Pos2::ZERO, egui::PointerButton::Primary, Default::default());
        let click = Event::PointerButton { pos, button, pressed: false, modifiers };
        let text = |text: &str| Event::Text(text.into());
        let mut pacer = Pacer::default();
        let tab = Event::Key {
            key: Key::Tab,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        };
        let mut events = vec![click.clone(), text("4"), text("2"), tab.clone(), text("3")];
        let mut frames = Vec::new();
        // As happens while the window is hidden.
        (0..5).for_each(|_| pacer.pace(&mut events));
        while pacer.frame_began() {
            frames.push(std::mem::take(&mut events));
            pacer.pace(&mut events);
        }
        frames.push(events);
        let (none, number) = (Vec::new, vec![text("4"), text("2")]);
        assert_eq!(
            frames,
            [vec![click], none(), none(), number, vec![tab], none(), none(), vec![text("3")]]
        );
    }
}
