//! Typing that comes hard on the heels of a click.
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
}

impl Pacer {
    /// Leaves in `events` what this frame should have, in order. Says whether another frame is needed.
    pub fn pace(&mut self, events: &mut Vec<Event>) -> bool {
        self.waiting.extend(events.drain(..));
        self.settling = self.settling.saturating_sub(1);
        while let Some(event) =
            self.waiting.pop_front_if(|next| self.settling == 0 || !is_typing(next))
        {
            if may_move_keyboard(&event) {
                self.settling = SETTLING_FRAMES;
            }
            events.push(event);
        }
        self.settling > 0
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
    fn typing_waits_for_a_click_to_settle_and_keeps_its_order() {
        let (pos, button, modifiers) =
            (egui::Pos2::ZERO, egui::PointerButton::Primary, Default::default());
        let click = Event::PointerButton { pos, button, pressed: false, modifiers };
        let text = |text: &str| Event::Text(text.into());
        let mut pacer = Pacer::default();
        let frames =
            [vec![text("a"), click.clone(), text("b")], vec![text("c")], vec![], vec![text("d")]];
        let given = frames.map(|mut events| (pacer.pace(&mut events), events));
        let late = vec![text("b"), text("c"), text("d")];
        assert_eq!(
            given,
            [(true, vec![text("a"), click]), (true, vec![]), (true, vec![]), (false, late)]
        );
    }
}
