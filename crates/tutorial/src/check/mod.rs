//! Check it works: a reader's scene against what a chapter asks, and then the chapter's takes.

mod nodes;
mod pairing;
mod tiles;
mod values;

use belfry_scene::{Address, AssetPath, Document, FileError, NodeId, Project};
use belfry_script::Scripts;
use glam::DVec2;
use pairing::Pairing;

use crate::{ChapterNumber, Tutorial};

/// What a reader has made, saved or not.
#[derive(Clone)]
pub struct Work {
    pub project: Project,
    pub document: Document,
    pub scripts: Scripts,
}

impl Work {
    /// One of the project's scenes, as it is saved.
    pub fn load(project: Project, scene: &AssetPath) -> Result<Self, FileError> {
        let document = project.load(scene)?.whole()?;
        Ok(Self { scripts: Scripts::load(&project), project, document })
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// Empty if it works.
    pub findings: Vec<Finding>,
    /// How many nodes the chapter adds or changes.
    pub nodes: usize,
    /// How many takes were played. None is while a node is missing.
    pub takes: usize,
}

impl Report {
    /// One line.
    pub fn verdict(&self) -> String {
        let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        match self.findings.len() {
            0 => format!(
                "It works: {}, {}.",
                counted(self.nodes, "node"),
                counted(self.takes, "take")
            ),
            1 => "1 thing is off.".into(),
            count => format!("{count} things are off."),
        }
    }
}

/// One thing that is off.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// Names are in backticks.
    pub text: String,
    pub spot: Option<Spot>,
}

/// Where in the reader's work to mend it.
#[derive(Clone, Debug, PartialEq)]
pub enum Spot {
    Node(NodeId),
    Field(NodeId, Address),
    /// A Tilemap node, and a point of the world.
    Tiles(NodeId, DVec2),
    Script(FileError),
}

/// One chapter, held against the work.
struct Comparison<'a> {
    work: &'a Work,
    /// The tower as the chapter ends.
    wanted: &'a Document,
    /// That, and the tower as each later chapter ends: a reader may have gone on.
    accepted: Vec<&'a Document>,
    tower_scripts: &'a Scripts,
    pairing: Pairing,
    /// "the chapter", or "chapter 2".
    chapter: String,
    findings: Vec<Finding>,
}

impl Comparison<'_> {
    fn report(&mut self, text: String, spot: Option<Spot>) {
        let finding = Finding { text, spot };
        if !self.findings.contains(&finding) {
            self.findings.push(finding);
        }
    }
}

impl Tutorial {
    /// An error is the tutorial's own fault. What is wrong with the work is in the report.
    pub fn check(&self, chapter: ChapterNumber, work: &Work) -> Result<Report, FileError> {
        let asks = self.asks(chapter)?;
        let Comparison { mut findings, pairing, .. } =
            self.compare(chapter, work, "the chapter".into())?;
        let is_whole = asks.iter().all(|asked| pairing.of(asked.id).is_some());
        let takes = if is_whole { self.takes_of(chapter)? } else { Vec::new() };
        let mut failures = Vec::new();
        for name in &takes {
            failures.extend(self.play(name, work)?);
        }
        // A take that fails in a room that is right has its cause in what was built before.
        if findings.is_empty() && !failures.is_empty() {
            for earlier in ChapterNumber::all().filter(|earlier| *earlier < chapter) {
                findings
                    .extend(self.compare(earlier, work, format!("chapter {earlier}"))?.findings);
            }
        }
        findings.extend(failures);
        Ok(Report { findings, nodes: asks.len(), takes: takes.len() })
    }

    fn compare<'a>(
        &'a self,
        chapter: ChapterNumber,
        work: &'a Work,
        called: String,
    ) -> Result<Comparison<'a>, FileError> {
        let stages = self.stages()?;
        let mut comparison = Comparison {
            work,
            wanted: stages.asked(chapter),
            accepted: stages.accepted(chapter),
            tower_scripts: &stages.scripts,
            pairing: Pairing::by_name(
                &stages.after(ChapterNumber::LAST).scene,
                &work.document.scene,
            ),
            chapter: called,
            findings: Vec::new(),
        };
        for region in &self.chapter(chapter).adds.tiles {
            if let Ok(map) = comparison.wanted.scene.find(&region.map) {
                comparison.tiles(map, Some(region.cells()));
            }
        }
        self.asks(chapter)?.iter().for_each(|asked| comparison.node(asked));
        Ok(comparison)
    }

    /// Plays the tower's own take, and gives the first thing that isn't as it expects.
    fn play(&self, name: &str, work: &Work) -> Result<Option<Finding>, FileError> {
        let take = self.take(name)?;
        let failures = take.replay(&work.project, work.document.clone(), &work.scripts, || true);
        Ok(failures.into_iter().flatten().next().map(|failure| {
            let in_script = failure.error.file.ends_with(".rgs");
            let cause = if in_script { &failure.error.to_string() } else { &failure.error.cause };
            Finding {
                text: format!("The take `{name}` fails: {cause}"),
                spot: in_script.then_some(Spot::Script(failure.error)),
            }
        }))
    }
}
