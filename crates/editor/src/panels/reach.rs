//! The Reach panel: whether the level can be finished, and what a playtester would say of it.

use belfry_reach::{Goal, Question};
use egui::{Align, Layout, ProgressBar, ScrollArea, Ui, WidgetText};
use glam::DVec2;
use lucide_icons::Icon;

use crate::{
    session::{
        Command, PanelId, Request, Session,
        reach::{Aim, Findings, Phase, jump_words, trap_words},
    },
    theme::{self, Look},
    traits::{Menu, Panel, PanelInfo, Region},
    widgets::{self, Row},
};

/// Jumps that can be made on no more steps than this are listed.
const HARD_WINDOW: u32 = 4;

pub struct ReachPanel;

impl Panel for ReachPanel {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            id: PanelId::REACH,
            title: "Reach results",
            help: "Whether this level can be finished, how hard it is, and its traps.",
            region: Region::Below,
            opens_from: Some(Menu::Game),
        }
    }

    fn tab_text(&self, session: &Session) -> WidgetText {
        widgets::counted_title(self.info().title, session.reach_problems().len(), theme::WARNING)
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        if !session.tuning.reach.is_on() {
            widgets::note(
                ui,
                "Reach plays this level by itself, and says whether it can be finished. It goes on as you edit.",
                theme::TEXT_SOFT,
            );
            if widgets::primary(ui, "Search", &Command::Reach.tip(ui.ctx())).clicked() {
                session.request(Request::Run(Command::Reach));
            }
            return;
        }
        ui.horizontal(|ui| show_question(ui, session));
        let Some(findings) = session.reach_findings().cloned() else {
            let waits = if session.is_playing() {
                "It goes on when the game stops."
            } else {
                "Checking the scene as it is now…"
            };
            widgets::note(ui, waits, theme::TEXT_SOFT);
            return;
        };
        let color = match (&findings.found, &findings.phase) {
            (Some(_), _) => theme::GOOD,
            (None, Phase::Searching | Phase::Cancelled) => theme::TEXT_SOFT,
            (None, _) => theme::WARNING,
        };
        widgets::note(ui, findings.verdict(), color);
        if findings.phase == Phase::Searching {
            let share = findings.progress.searched as f32 / Question::USUAL_BUDGET as f32;
            ui.add(ProgressBar::new(share).desired_height(4.0).fill(theme::ACCENT));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_enabled_ui(!session.is_playing(), |ui| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| show_findings(ui, session, &findings));
        });
    }
}

fn show_question(ui: &mut Ui, session: &mut Session) {
    let (reach, scene) = (&session.tuning.reach, &session.tab().open.document().scene);
    let name = |id| scene.node(id).map_or_else(String::new, |node| node.name.clone());
    let avoided = Vec::from_iter(reach.avoided().iter().map(|id| (*id, name(*id))));
    let goal = if let Some(Aim::At(goal)) = reach.aim() { Some(goal.clone()) } else { None };
    let question = match &goal {
        Some(Goal::Exit) => "Can this level be finished?".into(),
        Some(Goal::Win) => "Can the game be won from here?".into(),
        Some(Goal::Scene(scene)) => format!("Can he get to {scene}?"),
        Some(Goal::Node(id)) => format!("Can he get to {}?", name(*id)),
        Some(Goal::Point(at)) => format!("Can he get to {}?", widgets::short_pair(*at)),
        None => {
            format!("Can {} be mended?", reach.mended_file().map_or("the take", |it| it.stem()))
        }
    };
    let is_running = session.reach_findings().is_none_or(|it| !it.phase.is_over());
    ui.label(egui::RichText::new(question).font(theme::strong(13.0)).color(theme::TEXT));
    for (id, name) in avoided {
        if widgets::flat(
            ui,
            Some(Icon::X),
            &format!("without {name}"),
            true,
            "Allows routes that use it again.",
        )
        .clicked()
        {
            session.toggle_avoided(id);
        }
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if widgets::button(ui, "Turn off", "Stops following edits, and takes the shading away.")
            .clicked()
        {
            session.request(Request::Run(Command::Reach));
        }
        if is_running
            && widgets::button(ui, "Cancel", "Stops this search, and keeps what it has found.")
                .clicked()
        {
            session.tuning.reach.cancel();
        }
        if !is_running
            && widgets::button(ui, "Search again", "Runs the whole search again.").clicked()
        {
            session.tuning.reach.search_again();
        }
        let (label, other, tip) = match goal {
            Some(Goal::Exit) => {
                ("To the win", Goal::Win, "Goes on from scene to scene, until the game is won.")
            }
            _ => {
                ("To the Exit", Goal::Exit, "Looks for a way to this scene's first Exit, or a win.")
            }
        };
        if widgets::button(ui, label, tip).clicked() {
            session.ask_reach(other);
        }
    });
}

fn show_findings(ui: &mut Ui, session: &mut Session, findings: &Findings) {
    let row = |ui: &mut Ui, look: Look, label: &str, detail: &str, tip: &str| {
        Row { detail, ..Row::new(label).look(look) }
            .show(ui)
            .on_hover_text(format!("{detail}\n{tip}").trim())
            .clicked()
    };
    if let Some(found) = &findings.found {
        let detail = match session.tuning.reach.mended_file() {
            Some(file) => format!("Game ▸ Save as take… puts it in {file}."),
            None => "Replay it, or save it as a take, from the Game menu.".into(),
        };
        if row(
            ui,
            Look::new(Icon::Route, theme::GOOD),
            "The route",
            &detail,
            "Click to see its trails.",
        ) {
            session.show_route(None);
            session.tuning.trails.wants_framing = true;
        }
        for claim in &found.dropped {
            row(
                ui,
                Look::new(Icon::TriangleAlert, theme::WARNING),
                "No longer expected",
                &format!("It expected {claim}, which is so on no step now."),
                "",
            );
        }
    }
    for trap in &findings.traps.found {
        let words = trap_words(trap, &session.document().scene);
        if row(
            ui,
            Look::new(Icon::Skull, theme::ERROR),
            "Trap",
            &words,
            "Click to see a run that gets into it.",
        ) {
            session.show_trap(trap);
            look_at(session, trap.at);
        }
    }
    for landmark in &findings.unreached {
        let label = format!("Not reached: {}", landmark.name);
        let detail = format!("No run touched it in {} steps.", findings.progress.searched);
        let is_here = session.document().scene.node(landmark.node).is_some();
        if row(
            ui,
            Look::new(Icon::CircleSlash, theme::WARNING),
            &label,
            &detail,
            "Click to go there.",
        ) && is_here
        {
            session.select(vec![landmark.node]);
            look_at(session, session.document().scene.world_position(landmark.node));
        }
    }
    for &jump in findings.jumps.iter().filter(|it| it.window() <= HARD_WINDOW) {
        let color = if jump.window() == 1 { theme::ERROR } else { theme::WARNING };
        let (label, detail) = (
            format!("Hard jump on step {}", jump.step),
            format!("Its leeway is {}.", jump_words(jump)),
        );
        if row(ui, Look::new(Icon::Timer, color), &label, &detail, "Click to go there.") {
            session.show_route(Some(jump.step));
            look_at(session, jump.from);
        }
    }
}

fn look_at(session: &mut Session, at: DVec2) {
    let around =
        session.reach_findings().map_or(16.0, |it| it.progress.cell_size) * DVec2::new(14.0, 8.0);
    session.tab_mut().box_to_frame = Some((at - around, at + around));
    session.request(Request::Show(PanelId::VIEWPORT));
}
