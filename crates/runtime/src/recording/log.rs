//! What a run did, step by step: where its bodies went, and what happened to them.

use std::collections::BTreeMap;

use belfry_scene::{AssetPath, Node, NodeId, Variable};
use glam::{DVec2, Vec2};

use crate::{Event, Facing, World};

/// Of all tracks together, which end there. Room to grow may double it.
const MAX_TRACK_BYTES: usize = 24 << 20;
const MAX_MARKS: usize = 50_000;
/// A mark's text is cut to this many bytes.
const MAX_MARK_TEXT: usize = 240;

#[derive(Debug)]
pub struct Log {
    steps: u64,
    /// Tracks are kept only while this scene runs.
    scene: AssetPath,
    tracks: BTreeMap<NodeId, Track>,
    track_bytes: usize,
    full_on: Option<u64>,
    marks: Vec<Mark>,
    reads_pointer: bool,
}

/// One body's way through a run.
#[derive(Debug)]
pub struct Track {
    /// As it was when the run first saw it.
    pub node: Node,
    /// One for each step on which its motion differed from the step before's.
    pub samples: Vec<Sample>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub position: DVec2,
    pub velocity: Vec2,
    pub drift: Vec2,
    pub step: u32,
    pub facing: Facing,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub step: u64,
    pub kind: MarkKind,
    /// Such as "knight enters water".
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MarkKind {
    Jump,
    Landing,
    Entry,
    Signal,
    Variable,
    Scene,
    Save,
    Hurt,
    Win,
    Error,
}

impl Log {
    pub(super) fn new(world: &World) -> Self {
        let mut log = Self {
            steps: 0,
            scene: world.scene().document().path.clone(),
            tracks: BTreeMap::new(),
            track_bytes: 0,
            full_on: None,
            marks: Vec::new(),
            reads_pointer: false,
        };
        log.note(world);
        log
    }

    /// The last step that it knows.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn track(&self, body: NodeId) -> Option<&Track> {
        self.tracks.get(&body)
    }

    /// The tracks of the bodies that went anywhere.
    pub fn moving(&self) -> impl Iterator<Item = (NodeId, &Track)> {
        self.tracks.iter().filter(|(_, track)| track.moves()).map(|(id, track)| (*id, track))
    }

    /// The step on which the tracks end, if the run had more motion than they can hold.
    pub fn full_on(&self) -> Option<u64> {
        self.full_on
    }

    /// In order of step.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// Whether any script that ran can read the pointer.
    pub fn reads_pointer(&self) -> bool {
        self.reads_pointer
    }

    pub(super) fn note(&mut self, world: &World) {
        self.steps = world.steps();
        for event in world.events() {
            if let Event::VariableChanged { name, .. } = event {
                self.forget_last_change(name);
            }
            if self.marks.len() < MAX_MARKS {
                self.marks.extend(Mark::of(event, world));
            }
        }
        self.reads_pointer |= world.reads_pointer();
        if self.track_bytes >= MAX_TRACK_BYTES {
            self.full_on.get_or_insert(self.steps);
        } else if world.scene().document().path == self.scene {
            world.scene().bodies().iter().for_each(|id| self.sample(world, *id));
        }
    }

    /// A variable that changes on every step gets one mark, where it stops.
    fn forget_last_change(&mut self, name: &str) {
        const MOST_LOOKED_AT: usize = 64;
        let recent = self.marks.iter().enumerate().rev().take(MOST_LOOKED_AT);
        let is_of_it = |mark: &Mark| {
            mark.kind == MarkKind::Variable && mark.text.split(' ').next() == Some(name)
        };
        if let Some((place, _)) = recent
            .take_while(|(_, mark)| mark.step + 1 >= self.steps)
            .find(|(_, mark)| is_of_it(mark))
        {
            self.marks.remove(place);
        }
    }

    fn sample(&mut self, world: &World, id: NodeId) {
        let Some(body) = world.body(id) else { return };
        let track = self.tracks.entry(id).or_insert_with(|| {
            let node = world.scene().tree().node(id).cloned().unwrap_or_default();
            let track = Track { node, samples: Vec::new() };
            self.track_bytes += track.bytes();
            track
        });
        let sample = Sample {
            position: body.position,
            velocity: body.velocity.as_vec2(),
            drift: body.drift.as_vec2(),
            step: self.steps.try_into().unwrap_or(u32::MAX),
            facing: body.facing,
        };
        if track.samples.last().is_none_or(|last| Sample { step: sample.step, ..*last } != sample) {
            track.samples.push(sample);
            self.track_bytes += size_of::<Sample>();
        }
    }

    pub(super) fn truncate(&mut self, steps: u64) {
        if steps >= self.steps {
            return;
        }
        self.steps = steps;
        self.full_on.take_if(|step| *step > steps);
        self.marks.truncate(self.marks.partition_point(|mark| mark.step <= steps));
        self.tracks.retain(|_, track| {
            track.samples.truncate(track.known_by(steps));
            !track.samples.is_empty()
        });
        self.track_bytes = self.tracks.values().map(Track::bytes).sum();
    }
}

impl Track {
    /// How it was on a step; `None` before it came.
    pub fn at(&self, step: u64) -> Option<&Sample> {
        self.samples.get(self.known_by(step).checked_sub(1)?)
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.node.bytes() + size_of_val(&self.samples[..])
    }

    fn known_by(&self, step: u64) -> usize {
        self.samples.partition_point(|sample| u64::from(sample.step) <= step)
    }

    fn moves(&self) -> bool {
        let start = self.samples.first().map(|first| first.position).unwrap_or_default();
        self.samples.iter().any(|sample| sample.position.distance_squared(start) > 0.25)
    }
}

impl Sample {
    /// Whether a body must have been put from one place to the other, rather than moved.
    pub fn is_leap(from: DVec2, to: DVec2) -> bool {
        const MAX_STRIDE: f64 = 64.0;
        from.distance_squared(to) > MAX_STRIDE * MAX_STRIDE
    }
}

impl Mark {
    fn of(event: &Event, world: &World) -> Option<Self> {
        let name = |id: &NodeId| world.scene().name_of(*id);
        let (kind, text) = match event {
            Event::Jumped { body } => (MarkKind::Jump, format!("{} jumps", name(body))),
            Event::Landed { body, .. } => (MarkKind::Landing, format!("{} lands", name(body))),
            Event::Bounced { body, .. } => (MarkKind::Landing, format!("{} bounces", name(body))),
            // What is inside at the start has gone nowhere.
            Event::Entered { area, visitor } if world.steps() > 1 => {
                (MarkKind::Entry, format!("{} enters {}", name(visitor), name(area)))
            }
            Event::Signal { from, to, word } => {
                (MarkKind::Signal, format!("{} sends “{word}” to {}", name(from), name(to)))
            }
            Event::SceneChanged { scene } => (MarkKind::Scene, format!("{scene} begins")),
            Event::Hurt { body } => (MarkKind::Hurt, format!("{} is hurt", name(body))),
            Event::Dashed { body } => (MarkKind::Jump, format!("{} dashes", name(body))),
            Event::Damaged { node, left: 0 } => (MarkKind::Hurt, format!("{} dies", name(node))),
            Event::Damaged { node, left } => {
                (MarkKind::Hurt, format!("{} is down to {left}", name(node)))
            }
            Event::VariableChanged { name, value: Variable::Text(text) } => {
                (MarkKind::Variable, format!("{name} is “{text}”"))
            }
            Event::VariableChanged { name, value } => {
                (MarkKind::Variable, format!("{name} is {value}"))
            }
            Event::Saved { slot, save: Some(_) } => {
                (MarkKind::Save, format!("slot {slot} is saved"))
            }
            Event::Saved { slot, save: None } => (MarkKind::Save, format!("slot {slot} is erased")),
            Event::Loaded { slot } => (MarkKind::Save, format!("slot {slot} is loaded")),
            Event::Quit => (MarkKind::Scene, "the game quits".into()),
            Event::Won { .. } => (MarkKind::Win, "the game is won".into()),
            Event::Error(error) => (MarkKind::Error, error.error.to_string()),
            _ => return None,
        };
        let text = text[..text.floor_char_boundary(MAX_MARK_TEXT)].to_owned();
        Some(Self { step: world.steps(), kind, text })
    }
}
