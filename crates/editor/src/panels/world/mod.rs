//! A world's levels as pictures, to open and to arrange.

mod board;
mod survey;

use std::sync::Arc;

use belfry_edit::{EditError, assets, world};
use belfry_scene::{AssetKind, AssetPath, Document, Node, Scene, components::Edges};
use egui::{Align, Layout, Ui};
use glam::DVec2;
use lucide_icons::Icon;
use survey::Survey;

use crate::{
    background::Background,
    log::Logged,
    session::{Command, Overview, PanelId, Request, Session},
    theme::{self, Look},
    traits::{Menu, Panel, PanelInfo, Region},
    widgets::{self, Choice},
};

#[derive(Default)]
pub struct WorldPanel {
    /// The world that shows, and the scene that was open when it was chosen.
    path: Option<AssetPath>,
    chosen_in: Option<AssetPath>,
    /// Its scene, and the version of the project's files that it was read at.
    loaded: Option<(u64, Document)>,
    surveys: Background<(u64, Option<AssetPath>), Arc<Survey>>,
    overview: Overview,
    selected: Option<AssetPath>,
    drag: Option<board::Drag>,
    /// The world's scene as it was before each change, and before each undo. Changes are saved at once.
    undone: Vec<Scene>,
    done: Vec<Scene>,
    /// Whether the last click was here, which gives it Undo and Redo.
    has_focus: bool,
    is_shown: bool,
}

impl Panel for WorldPanel {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            id: PanelId("World"),
            title: "World",
            help: "The levels of a world, to open and to arrange.",
            region: Region::Middle,
            opens_from: Some(Menu::View),
        }
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        self.is_shown = true;
        if ui.input(|input| input.pointer.any_pressed()) {
            self.has_focus = ui.rect_contains_pointer(ui.max_rect());
        }
        let survey = self.follow(ui, session);
        ui.horizontal(|ui| self.bar(ui, session, &survey));
        match self.loaded.as_ref().map(|it| it.1.scene.clone()) {
            Some(world) => self.board(ui, session, &world, &survey),
            None => self.offer_world(ui, session),
        }
    }

    fn take_command(&mut self, command: Command, session: &mut Session) -> bool {
        let is_ours = self.has_focus && [Command::Undo, Command::Redo].contains(&command);
        is_ours && self.step(session, command == Command::Undo)
    }

    fn after_frame(&mut self, _: &egui::Context, _: &mut Session) {
        self.has_focus &= std::mem::take(&mut self.is_shown);
    }
}

impl WorldPanel {
    /// Turns to the open scene's world, and reads what has changed.
    fn follow(&mut self, ui: &Ui, session: &Session) -> Arc<Survey> {
        let Document { path, scene, .. } = session.document();
        if self.chosen_in.replace(path.clone()).as_ref() != Some(path) {
            let own = scene.all::<Edges>().find_map(|(_, it)| it.world.clone());
            own.or_else(|| scene.levels().next().map(|_| path.clone()))
                .into_iter()
                .for_each(|it| self.turn_to(it));
        }
        let (last, ctx) = (self.surveys.latest().map(|it| it.1.clone()), ui.ctx().clone());
        self.surveys.ask(ui.ctx(), (session.files_version, self.path.clone()), |(_, world)| {
            let (project, pictures, world) =
                (session.project.clone(), session.pictures.clone(), world.clone());
            move |is_wanted: &dyn Fn() -> bool| {
                Survey::new(&ctx, (&project, &pictures), world.as_ref(), last.as_deref(), is_wanted)
                    .map(Arc::new)
            }
        });
        let survey = self.surveys.latest().map(|it| it.1.clone()).unwrap_or_default();
        if let Some(first) = survey
            .worlds
            .first()
            .filter(|_| self.path.as_ref().is_none_or(|it| !session.has_file(it)))
        {
            self.turn_to(first.clone());
        }
        if self.loaded.as_ref().is_none_or(|it| it.0 != session.files_version) {
            let path = self.path.as_ref().filter(|it| session.has_file(it));
            let loaded =
                path.and_then(|it| session.project.load(it).or_log("can't load the world"));
            self.loaded = loaded.map(|it| (session.files_version, it.document));
        }
        survey
    }

    fn turn_to(&mut self, world: AssetPath) {
        if self.path.as_ref() != Some(&world) {
            let (surveys, chosen_in) = (std::mem::take(&mut self.surveys), self.chosen_in.take());
            *self = Self { path: Some(world), surveys, chosen_in, ..Self::default() };
        }
    }

    fn offer_world(&mut self, ui: &mut Ui, session: &mut Session) {
        widgets::empty_note(
            ui,
            "A world gives levels their places. A player who walks off one enters its neighbour.",
        );
        ui.add_space(8.0);
        let tip = "Makes a world, with the open scene as its first level.";
        if ui.vertical_centered(|ui| widgets::primary(ui, "Start a world", tip)).inner.clicked() {
            let started = self.start_world(session);
            session.checked(started);
        }
    }

    fn bar(&mut self, ui: &mut Ui, session: &mut Session, survey: &Survey) {
        let Some(path) = self.path.clone().filter(|_| self.loaded.is_some()) else { return };
        let button = widgets::flat(
            ui,
            Some(Icon::Map),
            path.as_str(),
            false,
            "Chooses among the project's worlds, or starts another.",
        );
        let worlds = || {
            let new = Choice::new(
                "New world",
                "With the open scene as its first level.",
                Look::new(Icon::Plus, theme::TEXT_SOFT),
                None,
            );
            survey.worlds.iter().map(|it| scene_choice(it, Some(it.clone()))).chain([new]).collect()
        };
        let mut outcome = match widgets::choose_below(&button, 360.0, worlds) {
            Some(Some(world)) => {
                self.turn_to(world);
                Ok(())
            }
            Some(None) => self.start_world(session),
            None => Ok(()),
        };
        let add = widgets::flat(
            ui,
            Some(Icon::Plus),
            "Add level",
            false,
            "Puts a scene at the right of the others, and gives it Edges.",
        );
        let others = || {
            let is_free = |it: &&AssetPath| {
                it.kind() == Some(AssetKind::Scene)
                    && !survey.levels.contains_key(*it)
                    && !survey.worlds.contains(it)
            };
            session.files().filter(is_free).map(|it| scene_choice(it, it.clone())).collect()
        };
        if let Some(level) = widgets::choose_below(&add, 360.0, others) {
            outcome = self.add_level(session, &level, survey);
        }
        let remove = ui.add_enabled_ui(self.selected.is_some(), |ui| {
            widgets::flat(
                ui,
                Some(Icon::X),
                "Remove level",
                false,
                "Takes the selected level out of the world. Its scene stays.",
            )
        });
        if let Some(level) = self.selected.take_if(|_| remove.inner.clicked()) {
            outcome = self.edit(session, |world| {
                Vec::from_iter(world.levels().filter(|it| *it.1 == level).map(|it| it.0))
                    .into_iter()
                    .try_for_each(|id| Ok(world.remove(id)?))
            });
        }
        session.checked(outcome);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if widgets::flat(
                ui,
                None,
                "Fit",
                false,
                "Shows the whole world. The wheel zooms, and a drag beside the levels pans.",
            )
            .clicked()
            {
                self.overview = Overview::default();
            }
        });
    }

    fn start_world(&mut self, session: &mut Session) -> Result<(), EditError> {
        let path =
            assets::free_path(&AssetPath::new("scenes/world.ron")?, |it| session.project.has(it));
        let (level, mut scene) =
            (session.tab().open.document().path.clone(), Scene::new(Node::new(path.stem())));
        world::place(&mut scene, &level, DVec2::ZERO)?;
        assets::create(&session.project, &path, session.document().scene_text(&scene).as_bytes())?;
        session.files_changed(&[path.clone()].into());
        self.turn_to(path.clone());
        join(session, &level, &path).map(drop)
    }

    fn add_level(
        &mut self,
        session: &mut Session,
        level: &AssetPath,
        survey: &Survey,
    ) -> Result<(), EditError> {
        let Some((_, Document { path, scene, .. })) = self.loaded.clone() else { return Ok(()) };
        let [min, max] = join(session, level, &path)?;
        // Floors are at the bottom, so those are lined up.
        let ends = scene.levels().map(|(_, it, origin)| origin + survey.box_of(it)[1]);
        let end = ends.max_by(|a, b| a.x.total_cmp(&b.x)).unwrap_or(min.with_y(max.y));
        (self.selected, self.overview) = (Some(level.clone()), Overview::default());
        self.edit(session, |it| world::place(it, level, end - min.with_y(max.y)).map(drop))
    }

    fn edit(
        &mut self,
        session: &mut Session,
        change: impl FnOnce(&mut Scene) -> Result<(), EditError>,
    ) -> Result<(), EditError> {
        let Some((_, document)) = &self.loaded else { return Ok(()) };
        let (before, mut scene) = (document.scene.clone(), document.scene.clone());
        change(&mut scene)?;
        if scene != before {
            self.save(session, &scene)?;
            self.done.push(before);
            self.undone.clear();
        }
        Ok(())
    }

    fn save(&mut self, session: &mut Session, scene: &Scene) -> Result<(), EditError> {
        let Some((_, document)) = self.loaded.take() else { return Ok(()) };
        session.project.write(&[(document.path.clone(), document.scene_text(scene))])?;
        session.files_changed(&[document.path.clone()].into());
        self.loaded = Some((
            session.files_version,
            Document::new(document.path, scene.clone(), document.settings),
        ));
        Ok(())
    }

    /// Undoes or redoes one change, and says whether there was one.
    fn step(&mut self, session: &mut Session, is_undo: bool) -> bool {
        let (from, to) = if is_undo {
            (&mut self.done, &mut self.undone)
        } else {
            (&mut self.undone, &mut self.done)
        };
        let Some(((_, now), scene)) = self.loaded.as_ref().zip(from.pop()) else { return false };
        to.push(now.scene.clone());
        let saved = self.save(session, &scene);
        session.checked(saved);
        true
    }
}

fn scene_choice<T>(path: &AssetPath, value: T) -> Choice<T> {
    Choice::new(path.stem(), path.as_str(), Look::of_file(path.kind()), value)
}

/// Opens a level and gives it Edges, which it returns. Its neighbours read it from its file, so it is saved.
fn join(
    session: &mut Session,
    level: &AssetPath,
    world: &AssetPath,
) -> Result<[DVec2; 2], EditError> {
    session.stop();
    session.open_scene(level)?;
    session.edit("Join a world", |document| world::set_world(document, Some(world.clone())));
    session.request(Request::Run(Command::Save));
    Ok(session.document().scene.level_box().unwrap_or_default())
}
