//! Dialogues: starting one, turning its pages and taking its choices.

use std::sync::Arc;

use belfry_scene::{Line, NodeId, Page, Talk, components::Dialogue};

use super::{System, conditions, menu_input::Repeater, typing::appeared, variable_changes};
use crate::{
    common::Attention, context::Context, hash::Unhashed, live::NodeChange, node_set::NodeSet,
};

/// So many lines with no page between them are a loop.
const MAX_LINES_A_STEP: usize = 1000;

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Dialogues {
    active: NodeSet,
    reading: Option<Reading>,
    /// Those that heard their word while another was shown, or a menu.
    waiting: Vec<NodeId>,
    repeater: Repeater,
}

#[derive(Clone, Debug, Hash)]
struct Reading {
    node: NodeId,
    /// As it was when it began, since its node may be a Pickup that has gone.
    source: Unhashed<(Arc<Dialogue>, Arc<Talk>)>,
    line: usize,
    /// How long the page has been shown.
    steps: u32,
    chosen: usize,
}

impl System for Dialogues {
    fn follow_edit(&mut self, _: &mut Context<'_>, change: NodeChange) {
        self.active.set(change.id, change.has_active::<Dialogue>());
    }

    fn step(&mut self, context: &mut Context<'_>) {
        if let Some(reading) = self.reading.take() {
            return self.read(context, reading);
        }
        if self.active.is_empty() || context.common.attention != Attention::Nothing {
            return;
        }
        let mut asked = std::mem::take(&mut self.waiting);
        for (id, player) in context.player_touches(&self.active) {
            let starts = |it: &Dialogue| {
                if it.action.is_empty() {
                    context.has_entered(id, player)
                } else {
                    context.is_pressed_by(player, &it.action)
                }
            };
            asked.extend(context.scene.get::<Dialogue>(id).filter(|it| starts(it)).map(|_| id));
        }
        asked.dedup();
        asked.into_iter().for_each(|id| self.begin(context, id));
    }

    fn hear(&mut self, context: &mut Context<'_>, id: NodeId) {
        if context.scene.get::<Dialogue>(id).is_some_and(|it| context.hears(id, &it.start_word)) {
            self.begin(context, id);
        }
    }
}

impl Dialogues {
    pub fn page(&self) -> Option<Arc<Page>> {
        let Reading { source: Unhashed((dialogue, talk)), line, steps, chosen, .. } =
            self.reading.as_ref()?;
        let Line::Page { speaker, text, choices } = talk.lines.get(*line)? else { return None };
        Some(Arc::new(Page {
            dialogue: dialogue.clone(),
            speaker: speaker.clone(),
            text: text.clone(),
            appeared: appeared(text, dialogue.letters_per_second, *steps),
            choices: choices.iter().map(|it| it.text.clone()).collect(),
            chosen: *chosen,
        }))
    }

    fn begin(&mut self, context: &mut Context<'_>, node: NodeId) {
        let Some(it) = context.scene.get::<Dialogue>(node) else { return };
        if context.common.attention != Attention::Nothing {
            let is_known = self.waiting.contains(&node)
                || self.reading.as_ref().is_some_and(|it| it.node == node);
            return self.waiting.extend((!is_known).then_some(node));
        }
        // Its node's own id would count as a Pickup that was taken.
        let memory = (context.scene.document().path.clone(), node.derive(0));
        if it.once && context.common.progress.remembered.insert(memory).is_some() {
            return;
        }
        let (pauses, source) =
            (it.pauses, Unhashed((Arc::new(it.clone()), Arc::new(Talk::parse(&it.text)))));
        context.common.attention = Attention::Dialogue;
        if pauses {
            context.pause_when_step_ends(true);
        }
        self.turn_to(context, Reading { node, source, line: 0, steps: 0, chosen: 0 });
    }

    fn read(&mut self, context: &mut Context<'_>, mut reading: Reading) {
        let (dialogue, talk) = reading.source.0.clone();
        let Some(Line::Page { text, choices, .. }) = talk.lines.get(reading.line) else { return };
        let (input, screen) = (self.repeater.read(context), context.common.screens[0]);
        let is_whole = appeared(text, dialogue.letters_per_second, reading.steps) >= 1.0;
        let pointed = input.pointer.map(|at| screen.on_screen(at)).and_then(|at| {
            let mut rows = (0..choices.len())
                .map(|index| dialogue.choice_row(screen.size, choices.len(), index));
            rows.position(|[min, max]| at.cmpge(min).all() && at.cmplt(max).all())
        });
        *context.common.used_pointer |= pointed.is_some() || input.click.pressed;
        if is_whole && !choices.is_empty() {
            reading.chosen = pointed.unwrap_or(
                (reading.chosen as i32 + input.down).rem_euclid(choices.len() as i32) as usize,
            );
        }
        let clicks = input.click.pressed && (!is_whole || choices.is_empty() || pointed.is_some());
        let goes_on = input.confirms || clicks || (input.jumps && dialogue.pauses);
        if goes_on && is_whole {
            let place = choices.get(reading.chosen).and_then(|it| it.place.as_ref());
            let line = place.map_or(reading.line + 1, |place| talk.line_of(place));
            return self.turn_to(context, Reading { line, steps: 0, chosen: 0, ..reading });
        }
        reading.steps = if goes_on { u32::MAX } else { reading.steps.saturating_add(1) };
        self.reading = Some(reading);
    }

    /// Carries out the lines up to the next page, or ends.
    fn turn_to(&mut self, context: &mut Context<'_>, mut reading: Reading) {
        let ((dialogue, talk), node) = (reading.source.0.clone(), reading.node);
        for count in 0.. {
            let Some(line) = talk.lines.get(reading.line) else { break };
            match line {
                _ if count > talk.lines.len().max(MAX_LINES_A_STEP) => {
                    context.report_fault(
                        node,
                        "its Dialogue goes round and round with no page".into(),
                    );
                    break;
                }
                Line::Page { .. } => {
                    context.play_sound(node, dialogue.page_sound.as_ref());
                    self.reading = Some(reading);
                    return;
                }
                Line::GoTo { place, only_if }
                    if only_if
                        .as_ref()
                        .is_none_or(|it| conditions::passes(it, context.scene.document())) =>
                {
                    reading.line = talk.line_of(place);
                    continue;
                }
                Line::GoTo { .. } => {}
                Line::Emit(word) => context.emit(node, word),
                Line::Change(change) => variable_changes::make(context, change),
            }
            reading.line += 1;
        }
        context.common.attention = Attention::Nothing;
        if dialogue.pauses {
            context.pause_when_step_ends(false);
        }
        context.emit(node, &dialogue.done_word);
    }
}
