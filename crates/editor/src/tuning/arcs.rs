//! The jump gizmo.

use belfry_runtime::{JumpArc, World};
use belfry_scene::{
    Document, NodeId,
    components::{CharacterBody, DrivenBy},
};
use egui::{Color32, Shape, Stroke, Ui, vec2};
use glam::DVec2;

use super::{Stage, overlay::rimmed_line, short};
use crate::{
    background::Background,
    session::Session,
    theme,
    viewport::{Canvas, tag},
};

const HELD: Color32 = theme::TEXT;
const TAPPED: Color32 = theme::SIGNAL;

#[derive(Default)]
pub struct Arcs {
    pub on: bool,
    jumps: Background<Jumper, Vec<JumpArc>>,
    /// What the Viewport should be showing.
    wanted: Option<Jumper>,
}

#[derive(Clone, PartialEq)]
struct Jumper {
    stage: Stage,
    body: NodeId,
    /// Where it is dropped, if it doesn't jump from where it is.
    from: Option<DVec2>,
}

fn is_player(document: &Document, id: NodeId) -> bool {
    let body = document.scene.node(id).and_then(|node| node.get::<CharacterBody>());
    body.is_some_and(|body| body.driven_by == DrivenBy::Keys)
        && document.scene.holds_upward(id, |node| node.active)
}

/// The selected body that keys drive, or else the first.
pub fn player(session: &Session) -> Option<NodeId> {
    let document = session.document();
    let mut all =
        session.selection().into_iter().rev().chain(document.scene.subtree(document.scene.root()));
    all.find(|id| is_player(document, *id))
}

fn jumper(session: &Session, stage: &Stage) -> Option<Jumper> {
    let is_running = session.play.as_ref().is_some_and(|play| !play.is_paused());
    let body = (session.tuning.arcs.on && !is_running).then(|| player(session))??;
    let from = match session.selection().contains(&body) {
        true => None,
        // It stays while the pointer is away, so that a field can be dragged to see it change.
        false => (session.tuning.pointer.map(DVec2::round)).or(session
            .tuning
            .arcs
            .wanted
            .as_ref()
            .and_then(|last| last.from)),
    };
    Some(Jumper {
        stage: Stage { document: session.document().clone(), ..stage.clone() },
        body,
        from,
    })
}

pub(super) fn tend(session: &mut Session, ctx: &egui::Context, stage: &Stage) {
    let wanted = jumper(session, stage);
    session.tuning.arcs.wanted.clone_from(&wanted);
    let Some(wanted) = wanted else { return session.tuning.arcs.jumps = Background::default() };
    let (play, scripts) = (&session.play, &session.scripts);
    session.tuning.arcs.jumps.ask(ctx, wanted, |jumper| {
        let (running, scripts) = (play.as_ref().map(|play| play.world().clone()), scripts.clone());
        let Jumper { stage, body, from } = jumper.clone();
        move |is_wanted| {
            let start = || World::new(stage.document.clone(), stage.scripts(&scripts));
            JumpArc::all(&running.unwrap_or_else(start), body, from, is_wanted)
        }
    });
}

pub(super) fn draw(ui: &Ui, session: &Session, canvas: Canvas) {
    let arcs = &session.tuning.arcs;
    let Some((asked, jumps)) = arcs.jumps.latest().filter(|_| arcs.wanted.is_some()) else {
        return;
    };
    let is_stale = arcs.wanted.as_ref() != Some(asked);
    let stale = ui.ctx().animate_bool_with_time(egui::Id::unique("stale arcs"), is_stale, 0.15);
    let color =
        |arc: &JumpArc| if arc.held { HELD } else { TAPPED }.gamma_multiply(1.0 - 0.55 * stale);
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
            let kind = if arc.held { "Held" } else { "Tapped" };
            let words = [format!("{kind}: {} high", short(arc.height()))].into_iter().chain(spare);
            label(ui, top - vec2(0.0, 13.0), words, arc, color(arc));
        } else if arc.lands {
            ui.painter().circle(end, 3.5, color(arc), (1.0, theme::BACKDROP));
            let words = [format!("{} across", short(arc.distance()))].into_iter().chain(spare);
            // Each way has its own side and each kind its own line, so that close landings can be read.
            let aside = vec2(arc.direction as f32 * 24.0, if arc.held { 14.0 } else { 34.0 });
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
    let id = ui.scope_id().with(("jump", arc.held, arc.direction as i8));
    let spot =
        ui.interact(egui::Rect::from_center_size(at, vec2(1.0, 1.0)), id, egui::Sense::hover());
    spot.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &text));
}
