//! Trails in the Viewport: each moving body's path, and ghosts of it along the way.

use belfry_edit::align;
use belfry_render::{Frame, node_outlines};
use belfry_runtime::{Facing, Sample, Track};
use belfry_scene::{
    Document, NodeId,
    components::{CharacterBody, ComponentKind, Sprite},
};
use egui::{Color32, Pos2, Shape, Stroke, StrokeKind, Ui, vec2};
use glam::DVec2;

use crate::{
    session::{Canvas, Session, ShownRun},
    theme,
    traits::{Claim, Tool, ToolView},
    widgets::{rimmed_line, short_pair, staleness, tag},
};

/// Steps between ghosts, so that their spacing shows speed.
const GHOST_STEPS: u64 = 12;
const MAX_GHOSTS: usize = 150;
/// How near to a trail the pointer must be, in points.
const REACH: f32 = 7.0;
// None is a gizmo's colour.
const PLAYER: Color32 = Color32::from_rgb(0x7f, 0xd8, 0xff);
const OTHERS: [Color32; 3] = [
    Color32::from_rgb(0xff, 0xff, 0xff),
    Color32::from_rgb(0xff, 0x9e, 0xd8),
    Color32::from_rgb(0xb4, 0xf0, 0x7a),
];

pub struct Trails;

impl Tool for Trails {
    fn claim(&self) -> Claim {
        Claim::None
    }

    fn adjust_frame(&mut self, frame: &mut Frame, session: &Session, canvas: Canvas) {
        add_ghosts(&mut frame.document, session, canvas);
    }

    fn draw(&mut self, view: &ToolView<'_>, session: &mut Session, _: &Document) {
        let ToolView { ui, response, canvas, .. } = *view;
        let pointer = response.hover_pos().filter(|_| !ui.input(|input| input.pointer.any_down()));
        let pointed =
            trails(session).and_then(|shown| draw_trails(ui, &shown, session, canvas, pointer));
        if std::mem::replace(&mut session.tuning.trails.pointed, pointed) != pointed {
            ui.ctx().request_repaint();
        }
    }
}

/// In Play the game has the Viewport to itself, unless it has been rewound.
fn trails(session: &Session) -> Option<ShownRun<'_>> {
    let in_the_way = session.play.as_ref().is_some_and(|play| !play.recording().is_rewound());
    session.shown_run().filter(|_| !session.tuning.trails.hidden && !in_the_way)
}

fn body(track: &Track) -> Option<&CharacterBody> {
    track.node.get()
}

fn is_player(track: &Track) -> bool {
    body(track).is_some_and(CharacterBody::is_player)
}

fn size(track: &Track) -> DVec2 {
    body(track).map_or(DVec2::ONE, |body| body.size)
}

fn color(id: NodeId, track: &Track) -> Color32 {
    if is_player(track) { PLAYER } else { OTHERS[(id.0 % OTHERS.len() as u64) as usize] }
}

/// A trail goes through the middle of its body, where a floor doesn't hide it.
fn middle(track: &Track, sample: &Sample) -> DVec2 {
    sample.position - DVec2::Y * size(track).y / 2.0
}

/// Adds see-through copies of the moving bodies to a document that is about to be drawn.
fn add_ghosts(document: &mut Document, session: &Session, canvas: Canvas) {
    let Some(shown) = trails(session).filter(|_| !session.is_playing()) else { return };
    let (seen, log) = (canvas.rect.expand(64.0), shown.recording.log());
    let (mut room, edited) = (MAX_GHOSTS, edited_boxes(session, canvas));
    for (id, track) in log.moving() {
        let (mut last, apart) =
            (document.scene.world_position(id), size(track).min_element() * 1.5);
        let on_the_beat = track.samples.iter().filter(|it| u64::from(it.step) % GHOST_STEPS == 0);
        let ghosts = on_the_beat.chain(track.samples.last()).filter(|sample| {
            let is_clear = sample.position.distance(last) >= apart;
            last = if is_clear { sample.position } else { last };
            let (middle, half) = (middle(track, sample), size(track) / 2.0);
            let own = canvas.screen_rect(middle - half, middle + half);
            is_clear && seen.intersects(own) && !edited.iter().any(|it| it.intersects(own))
        });
        for sample in ghosts.take(room).collect::<Vec<_>>() {
            add_ghost(document, id.derive(sample.step.into()), track, sample, 0.4);
            room -= 1;
        }
    }
    let chosen = log.moving().filter_map(|(id, track)| Some((id, track, track.at(shown.step?)?)));
    for (id, track, sample) in chosen.take(MAX_GHOSTS) {
        add_ghost(document, id.derive(u64::MAX), track, sample, 0.9);
    }
}

/// What no ghost may cover: the selected nodes' pictures, and the place that is being pointed at.
fn edited_boxes(session: &Session, canvas: Canvas) -> Vec<egui::Rect> {
    let (document, pictures) = (session.document(), &session.pictures);
    let is_in_front = |id: &NodeId| {
        document
            .scene
            .node(*id)
            .and_then(|it| it.get::<Sprite>())
            .is_some_and(|it| it.sort_layer >= 0)
    };
    let selection = session.selection().into_iter().filter(|id| *id != document.scene.root());
    let parts = selection.flat_map(|id| document.scene.subtree(id)).filter(is_in_front);
    let outlines = parts
        .take(MAX_GHOSTS)
        .filter_map(|id| node_outlines(document, id, pictures).into_iter().next());
    let pointed =
        session.viewport.pointer.map(|at| egui::Rect::from_pos(canvas.screen(at)).expand(16.0));
    let boxes = outlines.filter_map(align::bounds).map(|(min, max)| canvas.screen_rect(min, max));
    // A ghost that stands on a platform doesn't cover it.
    boxes.map(|it| it.shrink(1.0)).chain(pointed).collect()
}

fn add_ghost(document: &mut Document, id: NodeId, track: &Track, sample: &Sample, opacity: f32) {
    let mut node = track.node.clone();
    let drawn = [ComponentKind::Sprite, ComponentKind::Animation];
    node.components.retain(|it| it.builtin().is_some_and(|it| drawn.contains(&it.kind())));
    let Some(sprite) = node.get_mut::<Sprite>() else { return };
    sprite.tint.0[3] = (f32::from(sprite.tint.0[3]) * opacity) as u8;
    if is_player(track) && sample.facing == Facing::Left {
        sprite.turn_about(0.0);
    }
    let scene = &mut document.scene;
    if scene.insert_ordered(id, scene.root(), i64::MAX, node).is_ok() {
        scene.set_world_position(id, sample.position);
    }
}

/// Returns the step that is under the pointer.
fn draw_trails(
    ui: &Ui,
    shown: &ShownRun,
    session: &Session,
    canvas: Canvas,
    pointer: Option<Pos2>,
) -> Option<u64> {
    let (log, selection) = (shown.recording.log(), session.selection());
    for (id, track) in shown.before.iter().flat_map(|before| before.log().moving()) {
        if log.track(id).is_none_or(|now| now.samples != track.samples) {
            for line in lines(track, canvas) {
                let stroke = Stroke::new(1.5, color(id, track).gamma_multiply(0.55));
                ui.painter().extend(Shape::dashed_line(&line, stroke, 4.0, 4.0));
            }
        }
    }
    let strength = 1.0 - 0.55 * staleness(ui, shown.stale);
    for (id, track) in log.moving() {
        let (color, width) = (color(id, track), if selection.contains(&id) { 3.0 } else { 2.0 });
        for line in lines(track, canvas) {
            rimmed_line(ui, line, width, color.gamma_multiply(strength));
        }
        if let Some(end) = track.samples.last() {
            let at = canvas.screen(middle(track, end));
            ui.painter().circle(at, 3.5, color.gamma_multiply(strength), (1.0, theme::BACKDROP));
        }
        if let Some(sample) = shown.step.and_then(|step| track.at(step)) {
            let (middle, half) = (middle(track, sample), size(track) / 2.0);
            let rect = canvas.screen_rect(middle - half, middle + half);
            ui.painter().rect_stroke(rect, 0, (1.0, color), StrokeKind::Outside);
        }
    }

    let pointer = pointer.filter(|_| !session.is_playing())?;
    let (at, reach) = (canvas.world(pointer), f64::from(REACH) / canvas.zoom);
    let all =
        log.moving().flat_map(|(id, track)| track.samples.iter().map(move |it| (id, track, it)));
    let (_, id, track, sample) = all
        .map(|(id, track, sample)| (middle(track, sample).distance(at), id, track, sample))
        .filter(|(distance, ..)| *distance <= reach.max(6.0))
        .min_by(|a, b| a.0.total_cmp(&b.0))?;
    let words =
        format!("{} · step {} · {}", track.node.name, sample.step, short_pair(sample.position));
    let top = canvas.screen(sample.position - DVec2::Y * size(track).y);
    tag(ui, top - vec2(0.0, 14.0), &words, color(id, track));
    Some(sample.step.into())
}

/// The stretches of a trail that are in view, with no points closer than the eye can tell.
fn lines(track: &Track, canvas: Canvas) -> Vec<Vec<Pos2>> {
    let seen = canvas.rect.expand(64.0 * canvas.zoom as f32);
    let (min, max) = (canvas.world(seen.min), canvas.world(seen.max));
    let in_view = |sample: &Sample| sample.position.clamp(min, max) == sample.position;
    let joined = |a: &Sample, b: &Sample| in_view(a) && !Sample::is_leap(a.position, b.position);
    let line = |samples: &[Sample]| {
        let mut points: Vec<_> =
            samples.iter().map(|it| canvas.screen(middle(track, it))).collect();
        points.dedup_by(|next, kept| next.distance_sq(*kept) < 4.0);
        points
    };
    let stretches = track.samples.chunk_by(joined).filter(|samples| samples.len() > 1);
    stretches.map(line).filter(|points| points.len() > 1).collect()
}
