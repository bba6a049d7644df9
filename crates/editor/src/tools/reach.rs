//! Reach in the Viewport: where the player can get to, each jump's leeway, traps, and what no run touched.

use belfry_reach::{Goal, Jump, Progress};
use belfry_scene::Document;
use egui::{Color32, Mesh, Pos2, Rect, Ui, vec2};
use glam::DVec2;

use crate::{
    session::{
        Canvas, Run, Session,
        reach::{Aim, Findings, jump_words},
    },
    theme,
    traits::{Claim, Tool, ToolView},
    widgets::{LabelRoom, TAG_MARGIN, tag},
};

const SHADE: Color32 = Color32::from_rgb(0x35, 0xe0, 0xa0);
const SHADE_OPACITY: f32 = 0.2;

pub struct ReachOverlay;

impl Tool for ReachOverlay {
    fn claim(&self) -> Claim {
        Claim::None
    }

    fn draw(&mut self, view: &ToolView<'_>, session: &mut Session, drawn: &Document) {
        let ToolView { ui, canvas, .. } = *view;
        let reach = &session.tuning.reach;
        let Some((findings, is_current)) =
            session.latest_reach_findings().filter(|_| !session.is_playing())
        else {
            return;
        };
        // What is out of date goes grey at once, and its words go altogether.
        let color = if is_current {
            SHADE.gamma_multiply(SHADE_OPACITY)
        } else {
            Color32::from_white_alpha(5)
        };
        shade(ui, canvas, &findings.progress, color);
        let mut labels = Labels { ui, room: LabelRoom::default() };
        if let Some(Aim::At(Goal::Point(at))) = reach.aim() {
            labels.mark(canvas.screen(*at), "Here?", theme::TEXT);
        }
        if is_current {
            let shows_route =
                session.tuning.trails.run(drawn).is_some_and(|run| run.name() == Run::ROUTE);
            labels.draw(findings, canvas, drawn, shows_route && !session.tuning.trails.hidden);
        }
    }
}

fn shade(ui: &Ui, canvas: Canvas, Progress { cells, cell_size, .. }: &Progress, color: Color32) {
    let (min, max) = (canvas.world(canvas.rect.min) - *cell_size, canvas.world(canvas.rect.max));
    let corners = cells.iter().map(|cell| cell.as_dvec2() * *cell_size);
    let mut mesh = Mesh::default();
    for corner in corners.filter(|corner| corner.clamp(min, max) == *corner) {
        mesh.add_colored_rect(canvas.screen_rect(corner, corner + *cell_size), color);
    }
    ui.painter().add(mesh);
}

struct Labels<'a> {
    ui: &'a Ui,
    room: LabelRoom,
}

impl Labels<'_> {
    /// The gravest first, since those that find no room are left out.
    fn draw(&mut self, findings: &Findings, canvas: Canvas, drawn: &Document, shows_jumps: bool) {
        for trap in &findings.traps.found {
            self.mark(
                canvas.screen(trap.at - DVec2::Y * findings.progress.cell_size / 2.0),
                "Trap",
                theme::ERROR,
            );
        }
        for landmark in findings.unreached.iter().filter(|it| drawn.scene.node(it.node).is_some()) {
            self.mark(
                canvas.screen(drawn.scene.world_position(landmark.node)),
                "Not reached",
                theme::WARNING,
            );
        }
        let mut jumps = if shows_jumps { findings.jumps.clone() } else { Vec::new() };
        jumps.sort_by_key(|jump| jump.window());
        for jump in jumps {
            let (at, color) = (canvas.screen(jump.from), color_of(jump));
            self.ui.painter().circle(at, 3.0, color, (1.0, theme::BACKDROP));
            self.write(at, [14.0, 32.0], &jump_words(jump), color);
        }
    }

    fn mark(&mut self, at: Pos2, text: &str, color: Color32) {
        self.ui.painter().circle_stroke(at, 11.0, (4.0, Color32::from_black_alpha(140)));
        self.ui.painter().circle_stroke(at, 11.0, (2.0, color));
        self.write(at, [-24.0, 24.0], text, color);
    }

    /// At the first of these heights below `at` where there is room.
    fn write(&mut self, at: Pos2, drops: [f32; 2], text: &str, color: Color32) {
        if !self.ui.clip_rect().contains(at) {
            return;
        }
        let size = self.ui.painter().layout_no_wrap(text.into(), theme::small(), color).size()
            + 2.0 * TAG_MARGIN;
        if let Some(place) =
            self.room.claim(drops.map(|drop| Rect::from_center_size(at + vec2(0.0, drop), size)))
        {
            tag(self.ui, place.center(), text, color);
        }
    }
}

fn color_of(jump: Jump) -> Color32 {
    match jump.window() {
        ..=1 => theme::ERROR,
        2..=4 => theme::WARNING,
        _ => theme::TEXT_SOFT,
    }
}
