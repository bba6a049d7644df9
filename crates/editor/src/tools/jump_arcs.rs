//! Jump arcs: the player's held and tapped jumps and his other moves, worked out by the real physics on another thread.

use belfry_runtime::{JumpArc, JumpKind, World};
use belfry_scene::{Document, NodeId};
use egui::{Color32, Shape, Stroke, Ui, vec2};
use glam::DVec2;

use crate::{
    background::Background,
    session::{Canvas, RunInputs, Session},
    theme,
    traits::{Claim, Tool, ToolView},
    widgets::{rimmed_line, short, tag},
};

/// Its name, its colour, and the line below the floor on which its distance is written.
fn style(kind: JumpKind) -> (&'static str, Color32, f32) {
    match kind {
        JumpKind::Held => ("Held", theme::TEXT, 0.0),
        JumpKind::Tapped => ("Tapped", theme::SIGNAL, 1.0),
        JumpKind::AirJumps => ("Air jumps", theme::PREFAB, 2.0),
        JumpKind::Dash => ("Dash", theme::WARNING, 3.0),
        JumpKind::WallJump => ("Wall jump", theme::ERROR, 4.0),
    }
}

#[derive(Default)]
pub struct JumpArcs {
    jumps: Background<Jumper, Vec<JumpArc>>,
    /// What the Viewport should be showing.
    wanted: Option<Jumper>,
}

#[derive(Clone, PartialEq)]
struct Jumper {
    inputs: RunInputs,
    body: NodeId,
    /// Where it is dropped, if it doesn't jump from where it is.
    from: Option<DVec2>,
}

impl Tool for JumpArcs {
    fn claim(&self) -> Claim {
        Claim::None
    }

    fn update(&mut self, view: &ToolView<'_>, session: &mut Session) {
        self.wanted = self.jumper(session);
        let Some(wanted) = self.wanted.clone() else { return self.jumps = Background::default() };
        self.jumps.ask(view.ui.ctx(), wanted, |jumper| {
            let (running, scripts) = (session.world().cloned(), session.scripts.clone());
            let Jumper { inputs, body, from } = jumper.clone();
            move |is_wanted| {
                let start = || World::new(inputs.document.clone(), inputs.scripts(&scripts));
                JumpArc::all(&running.unwrap_or_else(start), body, from, is_wanted)
            }
        });
    }

    fn draw(&mut self, view: &ToolView<'_>, _: &mut Session, _: &Document) {
        draw(view.ui, self, view.canvas);
    }
}

impl JumpArcs {
    fn jumper(&self, session: &Session) -> Option<Jumper> {
        let body =
            (session.tuning.shows_arcs && !session.is_running()).then(|| session.player())??;
        // It stays while the pointer is away, so that a field can be dragged to see it change.
        let pointed = session.viewport.pointer.map(DVec2::round);
        let from = pointed.or(self.wanted.as_ref().and_then(|last| last.from));
        let from = from.filter(|_| !session.selection().contains(&body));
        let mut inputs = session.run_inputs();
        inputs.document = session.document().clone();
        Some(Jumper { inputs, body, from })
    }
}

fn draw(ui: &Ui, arcs: &JumpArcs, canvas: Canvas) {
    let Some((asked, jumps)) = arcs.jumps.latest().filter(|_| arcs.wanted.is_some()) else {
        return;
    };
    let is_stale = arcs.wanted.as_ref() != Some(asked);
    let stale = ui.ctx().animate_bool_with_time(egui::Id::unique("stale arcs"), is_stale, 0.15);
    let color = |arc: &JumpArc| style(arc.kind).1.gamma_multiply(1.0 - 0.55 * stale);
    for arc in jumps.iter().filter(|arc| arc.direction != 0.0) {
        let line: Vec<_> = arc.points.iter().map(|point| canvas.screen(*point)).collect();
        rimmed_line(ui, line, 1.5, color(arc));
    }
    for arc in jumps {
        let (top, end) = (canvas.screen(arc.top()), canvas.screen(arc.end()));
        let spare = arc.margin().map(|margin| format!("{} to spare", short(margin)));
        if arc.direction == 0.0 {
            let stroke = Stroke::new(1.0, color(arc));
            ui.painter().extend(Shape::dashed_line(
                &[canvas.screen(arc.start()), top],
                stroke,
                3.0,
                3.0,
            ));
            ui.painter().hline(top.x - 8.0..=top.x + 8.0, top.y, (1.5, color(arc)));
            let kind = style(arc.kind).0;
            let words = [format!("{kind}: {} high", short(arc.height()))].into_iter().chain(spare);
            label(ui, top - vec2(0.0, 13.0), words, arc, color(arc));
        } else if arc.lands {
            ui.painter().circle(end, 3.5, color(arc), (1.0, theme::BACKDROP));
            let (name, _, line) = style(arc.kind);
            let across = format!("{} across", short(arc.distance()));
            let first = match arc.kind {
                JumpKind::Held | JumpKind::Tapped => across,
                JumpKind::AirJumps | JumpKind::Dash => format!("{name}: {across}"),
                JumpKind::WallJump => format!("{name}: {} high", short(arc.height())),
            };
            let words = [first].into_iter().chain(spare);
            // Each way has its own side and each kind its own line, so that close landings can be read.
            let aside = vec2(arc.direction as f32 * 24.0, 14.0 + 20.0 * line);
            label(ui, end + aside, words, arc, color(arc));
        }
    }
}

fn label(
    ui: &Ui,
    at: egui::Pos2,
    words: impl Iterator<Item = String>,
    arc: &JumpArc,
    color: Color32,
) {
    let text = words.collect::<Vec<_>>().join(" · ");
    tag(ui, at, &text, if arc.margin().is_some() { theme::GOOD } else { color });
    // Screen readers get the figures too.
    let id = ui.scope_id().with(("jump", arc.kind, arc.direction as i8));
    let spot =
        ui.interact(egui::Rect::from_center_size(at, vec2(1.0, 1.0)), id, egui::Sense::hover());
    spot.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &text));
}
