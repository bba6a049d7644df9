//! Building a level, and asking about it, in few words.

use std::sync::Arc;

use belfry_reach::{Goal, Question, Route, Search};
use belfry_runtime::{Take, World};
use belfry_scene::{
    Action, AssetPath, Document, MemoryFiles, Node, NodeId, Owner, Place, Project, Scene, Settings,
    components::{Area, CharacterBody, Collider, DrivenBy, Exit, Shape},
};
use belfry_script::Scripts;
use glam::{DVec2, dvec2};

/// Enough for any level here that has a way through.
pub const BUDGET: u64 = 150_000;
/// Far more than the levels with none need to dry up.
pub const SHORT_BUDGET: u64 = 40_000;
const ROOT: NodeId = NodeId(1);

/// The hero starts at 0, 0. Ids count up, so that every run of a test is the same.
#[derive(Clone)]
pub struct Level {
    pub document: Document,
    pub scripts: Scripts,
    pub hero: NodeId,
    pub others: Vec<(&'static str, Scene)>,
}

pub fn area(size: DVec2) -> Area {
    let shape = Shape { size, offset: dvec2(0.0, -size.y / 2.0), ..Shape::default() };
    Area { shape, notices_players: true, mask: belfry_scene::Layers::NOTHING, ..Area::default() }
}

pub fn path(text: &str) -> AssetPath {
    AssetPath::new(text).unwrap()
}

impl Level {
    pub fn new() -> Self {
        let document = Document::new(
            path("scenes/a.ron"),
            Scene::with_root(ROOT, Node::new("level")),
            Arc::default(),
        );
        let mut level =
            Self { document, scripts: Scripts::default(), hero: ROOT, others: Vec::new() };
        let body = CharacterBody {
            size: dvec2(12.0, 30.0),
            speed: 160.0,
            jump_speed: 480.0,
            gravity: 2000.0,
            ..CharacterBody::default()
        };
        level.hero = level.add(Node::new("hero").with(body));
        level
    }

    /// A floor between two high walls, with the Exit at its right end.
    pub fn room(left: f64, right: f64) -> Self {
        let mut level = Self::walled(left, right);
        level.block([left, 0.0], [right, 16.0]);
        level.exit(right - 16.0, 0.0);
        level
    }

    pub fn walled(left: f64, right: f64) -> Self {
        let mut level = Self::new();
        level.block([left - 16.0, -600.0], [left, 16.0]);
        level.block([right, -600.0], [right + 16.0, 16.0]);
        level
    }

    pub fn add(&mut self, node: Node) -> NodeId {
        let id = NodeId(self.document.scene.node_count() as u64 + 1);
        self.document.scene.insert(id, Place::Inside(ROOT), node).unwrap();
        id
    }

    pub fn node(&mut self, id: NodeId) -> &mut Node {
        self.document.scene.node_mut(id).unwrap()
    }

    pub fn body(&mut self) -> &mut CharacterBody {
        self.node(self.hero).get_mut().unwrap()
    }

    pub fn block(&mut self, min: [f64; 2], max: [f64; 2]) -> NodeId {
        let (min, max) = (DVec2::from(min), DVec2::from(max));
        self.add(
            Node::new("block")
                .at(min.midpoint(max))
                .with(Collider { size: max - min, ..Collider::default() }),
        )
    }

    /// A node with an Area that stands at this point.
    pub fn thing(&mut self, name: &str, x: f64, y: f64) -> NodeId {
        self.add(Node::new(name).at(dvec2(x, y)).with(area(dvec2(16.0, 24.0))))
    }

    pub fn exit(&mut self, x: f64, y: f64) -> NodeId {
        let id = self.thing("exit", x, y);
        self.node(id).put(Exit::default());
        id
    }

    pub fn wooden_crate(&mut self, x: f64, y: f64) -> NodeId {
        let (size, driven_by) = (DVec2::splat(24.0), DrivenBy::Script);
        let body = CharacterBody { size, driven_by, pushable: true, ..CharacterBody::default() };
        self.add(Node::new("crate").at(dvec2(x, y)).with(body).with(Collider {
            size,
            offset: dvec2(0.0, -12.0),
            ..Collider::default()
        }))
    }

    pub fn settings(&mut self) -> &mut Settings {
        Arc::make_mut(&mut self.document.settings)
    }

    pub fn add_action(&mut self, name: &str) {
        self.settings().actions.push(Action { name: name.into(), ..Action::default() });
    }

    pub fn script(&mut self, id: NodeId, name: &str, members: &str) {
        let file = path(&format!("scripts/{}.rgs", name.to_lowercase()));
        self.scripts =
            self.scripts.with_source(&file, &format!("component {name} {{ {members} }}"));
        assert_eq!(self.scripts.errors(), []);
        self.node(id).add(&Owner::Script(name.into()));
    }

    pub fn project(&self) -> Project {
        let mut files = MemoryFiles::default();
        files.insert(Settings::FILE, self.document.settings.to_text().into_bytes());
        self.others.iter().for_each(|(file, scene)| {
            files.insert(*file, self.document.scene_text(scene).into_bytes())
        });
        Project::in_memory(files)
    }

    pub fn world(&self) -> World {
        World::start(&self.project(), self.document.clone(), self.scripts.clone())
    }

    pub fn search(&self, question: Question) -> Search {
        Search::new(self.world(), question).unwrap()
    }

    /// A tidied route, which has been seen to replay.
    pub fn route(&self, question: Question) -> (Search, Route) {
        let mut search = self.search(question);
        let route = search
            .find(None, &mut |_| true)
            .unwrap_or_else(|| panic!("{}", search.progress().why_no_route()));
        self.assert_replays(&route);
        let tidy = search.tidy(&route, &mut |_| true);
        self.assert_replays(&tidy);
        (search, tidy)
    }

    /// Through a take's text, as `belfry test` would.
    pub fn assert_replays(&self, route: &Route) {
        let text = route.take(Take::new(self.document.path.clone(), Vec::new())).to_text();
        let take = Take::from_text("route", &text).unwrap();
        assert_eq!(take.expect.len(), 1);
        assert_eq!(
            take.replay(&self.project(), self.document.clone(), &self.scripts, || true),
            Some(Vec::new())
        );
    }

    pub fn assert_no_route(&self, question: Question) {
        let mut search = self.search(Question { budget: SHORT_BUDGET, ..question });
        assert!(search.find(None, &mut |_| true).is_none());
        assert_eq!(search.progress().searched, SHORT_BUDGET);
    }
}

pub fn to_exit(seed: u64) -> Question {
    Question { seed, budget: BUDGET, ..Question::new(Goal::Exit) }
}
