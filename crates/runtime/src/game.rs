//! A game's parts, and how a step, an edit and a change of scene go through them.

use std::sync::Arc;

use belfry_scene::{
    Document, Node, Show,
    components::{Button, ComponentKind, Edges, Exit, Menu, Spawner},
};
use belfry_script::{Original, Scripts};

use crate::{
    Event, Input, Phase, SavedPlayer,
    common::{Common, Report},
    context::Context,
    hash::Digest,
    level::{Level, Library},
    live::LiveScene,
    scripting::{self, ScriptInstances},
    systems::Systems,
};

#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub level: Arc<Level>,
    pub state: State,
    pub report: Report,
}

/// All that a later step depends on, besides the level.
#[derive(Clone, Debug, Hash)]
pub(crate) struct State {
    pub common: Common,
    pub scene: LiveScene,
    pub systems: Systems,
    pub scripts: ScriptInstances,
}

impl Game {
    /// `common`, `report` and `players` are what goes on from an earlier scene.
    pub fn start(
        level: Arc<Level>,
        document: Document,
        common: Common,
        report: Report,
        players: &[SavedPlayer],
    ) -> Self {
        let (systems, scripts) = Default::default();
        let state = State { common, scene: LiveScene::new(document), systems, scripts };
        let mut game = Self { level, state, report };
        game.lay_overlay();
        game.follow_edits();
        game.place_players(players);
        game.state.scene.settle();
        Systems::start(&mut game);
        game.state.common.mail.end_step();
        game
    }

    /// A title screen does without it, and so does a scene that stands alone.
    fn lay_overlay(&mut self) {
        let (scene, library) = (&mut self.state.scene, &self.level.library);
        let Document { path, settings, .. } = scene.document();
        let Some(overlay) =
            settings.overlay.clone().filter(|it| it != path && library.has_project())
        else {
            return;
        };
        if scene.tree().all::<Menu>().any(|(id, it)| it.starts_open && scene.is_active(id)) {
            return;
        }
        let laid = library.scene(overlay.as_str()).and_then(|source| {
            let at = source.scene.world_position(source.scene.root());
            scene.spawn(Original::Scene(overlay.as_str()), at, library)
        });
        self.report.events.extend(
            laid.err().map(|cause| Event::Warning(format!("the Overlay is left out: {cause}"))),
        );
    }

    fn stand_still(&mut self) {
        let common = &mut self.state.common;
        common.paused_steps += 1;
        self.report.begin_step();
        let is_over = common.hold.steps_left == 0;
        if let Some((next, _)) = common.hold.leaving_for.take_if(|_| is_over) {
            self.go_to(*next);
        }
    }

    pub fn step(&mut self, input: Input) {
        let State { common, scene, .. } = &mut self.state;
        common.steps += 1;
        let Some(input) = common.hold.pass(input, common.buttons.held()) else {
            return self.stand_still();
        };
        common.buttons.advance(input);
        common.mail.begin_step();
        if common.is_paused {
            common.paused_steps += 1;
            let mut mail = std::mem::take(&mut common.mail);
            mail.hold(|id| scene.contains(id) && !common.runs(id, scene));
            common.mail = mail;
        }
        scene.begin_step();
        self.report.begin_step();

        scripting::count_step(self);
        scripting::start_new(self);
        self.report.stopwatch.lap(Phase::Scripts);
        Systems::step_before_scripts(self);
        scripting::run_hooks(self);
        self.report.stopwatch.lap(Phase::Scripts);
        Systems::step_before_words(self);
        Systems::deliver_words(self);
        Systems::step_after_words(self);

        self.with_context(|context| context.remove_retired());
        self.state.common.mail.end_step();
        self.carry_out_requests();
        debug_assert!(!self.state.scene.has_news(), "a step left an edit unfollowed");
    }

    /// Runs `act`, and then has the systems follow whatever it changed in the scene.
    #[inline]
    pub fn with_systems<T>(&mut self, act: impl FnOnce(&mut Systems, &mut Context<'_>) -> T) -> T {
        let (systems, _, mut context) = self.split();
        let result = act(systems, &mut context);
        if self.state.scene.has_news() {
            self.follow_edits();
        }
        result
    }

    #[inline]
    pub fn with_context<T>(&mut self, act: impl FnOnce(&mut Context<'_>) -> T) -> T {
        self.with_systems(|_, context| act(context))
    }

    #[inline]
    fn split(&mut self) -> (&mut Systems, &mut ScriptInstances, Context<'_>) {
        let State { common, scene, systems, scripts } = &mut self.state;
        (systems, scripts, Context::new(&self.level, scene, common, &mut self.report))
    }

    fn follow_edits(&mut self) {
        let (systems, scripts, mut context) = self.split();
        while context.scene.has_news() {
            for (node, cause) in context.scene.take_faults() {
                context.report_fault(node, cause);
            }
            for change in context.scene.take_changes() {
                scripts.follow_edit(context.scene, change);
                systems.follow_edit(&mut context, change);
            }
        }
    }

    pub fn view(&self) -> Document {
        let mut view = self.state.scene.view();
        self.state.systems.show(&self.state.scene, &mut view.scene);
        let State { common, scene, systems, .. } = &self.state;
        let (shake, fade) = systems.camera_effects.now(common, scene);
        view.show = Show {
            zoom: common.screens[0].zoom,
            shake,
            fade,
            seconds: common.seconds(),
            shade: systems.menus.shade(scene),
            emissions: systems.emitters.emissions(),
            page: systems.dialogues.page(),
            ..view.show
        };
        view
    }

    pub fn adopt(&mut self, edited: Document) {
        let view = self.view();
        let names_files = edited.scene.changed_since(&view.scene).any(|id| {
            let [old, new] = [&view, &edited].map(|document| document.scene.node(id));
            let has_script = |node: &Node| node.components.iter().any(|it| it.script().is_some());
            let is_edited = old.map(|it| &it.components) != new.map(|it| &it.components);
            is_edited
                && new.is_some_and(|node| {
                    has_script(node)
                        || node.get::<Exit>().is_some()
                        || node.get::<Edges>().is_some()
                        || node.get::<Spawner>().is_some()
                        || node.get::<Button>().is_some()
                })
        });
        if names_files {
            self.load_named_files(&edited);
        }
        self.with_context(|context| context.scene.adopt(&view, edited));
        // The actions may have changed.
        self.state.scripts.wake_all();
        self.with_systems(|systems, context| systems.camera.aim(context, 0.0));
    }

    pub fn set_scripts(&mut self, scripts: Scripts) {
        Arc::make_mut(&mut self.level).scripts = scripts;
        self.state.scripts.recheck_all();
        self.load_named_files(&self.state.scene.document().clone());
    }

    pub fn replace_scenes(&mut self, scenes: &[Document]) {
        Arc::make_mut(&mut Arc::make_mut(&mut self.level).library).replace(scenes);
        self.load_named_files(&self.state.scene.document().clone());
        let edges = Vec::from_iter(self.state.scene.tree().all::<Edges>().map(|(id, _)| id));
        self.with_context(|it| {
            edges.iter().for_each(|id| it.scene.announce(*id, ComponentKind::Edges))
        });
    }

    fn load_named_files(&mut self, document: &Document) {
        let Level { scripts, library } = Arc::make_mut(&mut self.level);
        Library::load_named(library, document, scripts, []);
    }

    pub fn hash(&self) -> u64 {
        Digest::of(&self.state)
    }

    /// An upper estimate of the memory that it holds, and an earlier clone doesn't share.
    pub fn bytes_beyond(&self, earlier: &Self) -> usize {
        let State { common, scene, scripts, systems } = &self.state;
        size_of::<Self>()
            + size_of_val(&systems.emitters.emissions()[..])
            + scene.bytes_beyond(&earlier.state.scene)
            + common.mail.bytes()
            + common.progress.bytes_beyond(&earlier.state.common.progress)
            + scripts.later.bytes()
            + self.report.bytes()
    }
}
