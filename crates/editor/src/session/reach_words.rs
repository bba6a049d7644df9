//! What Reach's findings are called, in the panel, in Problems and in the Viewport.

use belfry_reach::{Goal, Jump, Trap, TrapKind};
use belfry_runtime::STEPS_PER_SECOND;
use belfry_scene::Scene;

use super::reach::{Aim, Findings, Phase};
use crate::{
    session::{Message, Session, Severity},
    widgets::{counted, short, short_pair},
};

impl Findings {
    /// The answer so far, in a sentence or two.
    pub fn verdict(&self) -> String {
        let searched = self.progress.searched;
        let answer = self.found.as_ref().map(|found| {
            let steps = found.route.steps();
            format!(
                "Yes, in {} ({} s).",
                counted(steps as usize, "step"),
                short((steps as f64 / f64::from(STEPS_PER_SECOND)).round())
            )
        });
        let doing = match &self.phase {
            Phase::Failed(cause) => return cause.clone(),
            Phase::Searching => return format!("Searching: {searched} steps so far…"),
            Phase::Tidying => "Tidying the route…",
            Phase::Surveying => "Looking through the rest of the level…",
            Phase::LookingForTraps => "Looking for traps…",
            Phase::Cancelled => "The search was cancelled.",
            Phase::Done if self.traps.is_cut_short => {
                "The search for traps ended before it had tried everything."
            }
            Phase::Done => "",
        };
        format!("{} {doing}", answer.unwrap_or_else(|| self.progress.why_no_route()))
            .trim_end()
            .into()
    }
}

pub fn jump_words(jump: Jump) -> String {
    match jump.window() {
        1 => "one exact step".into(),
        _ => {
            let more = |steps| if steps >= Jump::MOST_LEEWAY { "+" } else { "" };
            format!(
                "{}{} early, {}{} late",
                jump.early,
                more(jump.early),
                jump.late,
                more(jump.late)
            )
        }
    }
}

pub fn trap_words(trap: &Trap, scene: &Scene) -> String {
    let name = |id| scene.node(id).map_or("a node", |node| &node.name);
    let (at, searched) = (short_pair(trap.at.round()), trap.searched);
    let cause = match trap.kind {
        TrapKind::Fall => {
            return format!(
                "The player can fall out of the level near {at}, and nothing brings him back."
            );
        }
        TrapKind::Place => {
            return format!(
                "The player can get to {at}, and no way out and no death was found in {searched} steps."
            );
        }
        TrapKind::Crate(id) => format!("{} can be left at {at}", name(id)),
        TrapKind::Switch(Some(id)) => format!("{} can be switched or used up", name(id)),
        TrapKind::Switch(None) => format!("A variable or a tile can be changed near {at}"),
    };
    format!("{cause}, and then no way on was found in {searched} steps.")
}

impl Session {
    pub(crate) fn reach_problems(&self) -> Vec<Message> {
        let Some(findings) = self.reach_findings() else { return Vec::new() };
        let scene = &self.tab().open.document().scene;
        let warning = |node, text| Message {
            node,
            detail: "Reach".into(),
            ..Message::new(Severity::Warning, text)
        };
        let reach = &self.tuning.reach;
        // With a node ruled out, finding no way is often the very thing that is hoped for.
        if !reach.avoided().is_empty()
            || !matches!(reach.aim(), Some(Aim::At(Goal::Exit | Goal::Win)))
        {
            return Vec::new();
        }
        let no_route = (findings.phase == Phase::Done && findings.found.is_none())
            .then(|| warning(None, findings.progress.why_no_route()));
        let unreached = findings.unreached.iter().map(|it| {
            let node = Some(it.node).filter(|id| scene.node(*id).is_some());
            warning(
                node,
                format!("{}: no run touched it in {} steps.", it.name, findings.progress.searched),
            )
        });
        let traps = findings
            .traps
            .found
            .iter()
            .map(|trap| warning(trap.kind.node(), trap_words(trap, scene)));
        let error = findings
            .progress
            .error
            .iter()
            .map(|it| Message { node: Some(it.node), ..it.error.clone().into() });
        no_route.into_iter().chain(error).chain(traps).chain(unreached).collect()
    }
}
