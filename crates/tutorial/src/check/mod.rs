//! Check it works: a reader's scenes against what a chapter asks, and then the chapter's takes.

mod nodes;
mod pairing;
mod settings;
mod tiles;
mod values;
mod work;

use belfry_scene::{Address, AssetPath, Document, FileError, Node, NodeId};
use belfry_script::Scripts;
use glam::DVec2;
use pairing::Pairing;
pub use work::Work;

use crate::{AskedNode, ChapterNumber, Part, Tutorial};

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
    /// The reader's scene that the spot is in.
    pub scene: Option<AssetPath>,
    pub spot: Option<Spot>,
}

impl Finding {
    fn plain(text: String) -> Self {
        Self { text, scene: None, spot: None }
    }
}

/// Where in the reader's work to mend it.
#[derive(Clone, Debug, PartialEq)]
pub enum Spot {
    Node(NodeId),
    Field(NodeId, Address),
    /// A Tilemap node, and a point of the world.
    Tiles(NodeId, DVec2),
    Script(FileError),
    Settings,
    Variables,
}

/// One scene of one chapter, held against the work.
struct Comparison<'a> {
    work: &'a Work,
    /// The tutorial's scene as the chapter ends.
    wanted: &'a Document,
    /// That, and the scene as each later chapter ends: a reader may have gone on.
    accepted: Vec<&'a Document>,
    own_scripts: &'a Scripts,
    pairing: Pairing,
    part: Part,
    /// "the chapter", or "chapter 2".
    chapter: &'a str,
    findings: Vec<Finding>,
}

impl Comparison<'_> {
    fn report(&mut self, text: String, spot: Option<Spot>) {
        self.add(Finding { text, scene: Some(self.work.document.path.clone()), spot });
    }

    fn add(&mut self, finding: Finding) {
        if !self.findings.contains(&finding) {
            self.findings.push(finding);
        }
    }

    /// Where a node's fault is to be mended. The course changes prefabs, so there it is the prefab
    /// if that has the fault too.
    fn home_of(&self, id: NodeId, node: &Node, has_fault: impl Fn(&Node) -> bool) -> Home {
        let document = &self.work.document;
        let in_prefab = || {
            let (_, prefab, source) = document.source_of(id)?;
            let base = document.prefabs().get(prefab)?.node(source).filter(|it| has_fault(it))?;
            Some(Home { scene: prefab.clone(), id: source, name: base.name.clone() })
        };
        let own = || Home { scene: document.path.clone(), id, name: node.name.clone() };
        (self.part == Part::Course).then(in_prefab).flatten().unwrap_or_else(own)
    }
}

/// One of the reader's nodes, in a scene or a prefab.
struct Home {
    scene: AssetPath,
    id: NodeId,
    name: String,
}

/// What comparing one chapter found.
struct Differences {
    findings: Vec<Finding>,
    /// Whether the work has every scene and node that the chapter asks for.
    is_whole: bool,
}

impl Tutorial {
    /// An error is the tutorial's own fault. What is wrong with the work is in the report.
    pub fn check(&self, chapter: ChapterNumber, work: &Work) -> Result<Report, FileError> {
        let (part, asks) = (chapter.part(), self.asks(chapter)?);
        let main = &self.stages(part)?.asked(chapter).main().path;
        if part == Part::Course && !work.project.has_file(main) {
            let text = format!(
                "This project has no `{main}`. Part two is built in a project of its own: close this one, and start chapter {chapter} from the start page"
            );
            return Ok(Report {
                findings: vec![Finding::plain(text)],
                nodes: asks.len(),
                takes: 0,
            });
        }
        let Differences { mut findings, is_whole } =
            self.compare(chapter, &asks, work, "the chapter")?;
        let takes = if is_whole { self.takes_of(chapter)? } else { Vec::new() };
        let mut failures = Vec::new();
        for name in &takes {
            failures.extend(self.play(part, name, work)?);
        }
        // A take that fails in a room that is right has its cause in what was built before.
        if findings.is_empty() && !failures.is_empty() {
            for earlier in part.chapters().filter(|earlier| *earlier < chapter) {
                let (asks, called) = (self.asks(earlier)?, format!("chapter {earlier}"));
                findings.extend(self.compare(earlier, &asks, work, &called)?.findings);
            }
        }
        findings.extend(failures);
        Ok(Report { findings, nodes: asks.len(), takes: takes.len() })
    }

    fn compare(
        &self,
        chapter: ChapterNumber,
        asks: &[AskedNode],
        work: &Work,
        called: &str,
    ) -> Result<Differences, FileError> {
        let (part, stages) = (chapter.part(), self.stages(chapter.part())?);
        let stage = stages.asked(chapter);
        let changes = self.chapter(chapter).adds.changes(&stage.main().path);
        let mut all = Differences { findings: Vec::new(), is_whole: true };
        for wanted in stage.scenes() {
            let work = match work.in_scene(&wanted.path, part) {
                Ok(work) => work,
                Err(finding) => {
                    all.findings.push(finding);
                    all.is_whole = false;
                    continue;
                }
            };
            let accepted: Vec<_> =
                stages.accepted(chapter).filter_map(|it| it.scene(&wanted.path)).collect();
            let finished = &accepted.last().unwrap_or(&wanted).scene;
            let mut comparison = Comparison {
                work: &work,
                wanted,
                pairing: Pairing::by_name(finished, &work.document.scene, part),
                accepted,
                part,
                own_scripts: &stages.scripts,
                chapter: called,
                findings: Vec::new(),
            };
            for region in changes.get(wanted.path.as_str()).iter().flat_map(|it| &it.tiles) {
                if let Ok(map) = wanted.scene.find(&region.map) {
                    comparison.tiles(map, Some(region.cells()));
                }
            }
            for asked in asks.iter().filter(|it| it.scene == wanted.path) {
                comparison.node(asked);
                all.is_whole &= comparison.pairing.of(asked.id).is_some();
            }
            for mut finding in comparison.findings {
                if let Some(scene) = finding.scene.as_ref().filter(|_| part == Part::Course) {
                    finding.text = format!("In `{}`, {}", scene.file_name(), finding.text);
                }
                if !all.findings.contains(&finding) {
                    all.findings.push(finding);
                }
            }
            if wanted.path == stage.main().path {
                all.findings.extend(self.settings_findings(chapter, &work.document, called)?);
            }
        }
        Ok(all)
    }

    /// Plays the game's own take, and gives the first thing that isn't as it expects.
    fn play(&self, part: Part, name: &str, work: &Work) -> Result<Option<Finding>, FileError> {
        let take = self.take(part, name)?;
        let work = match work.in_scene(&take.scene, part) {
            Ok(work) => work,
            Err(finding) => return Ok(Some(finding)),
        };
        let failures = take.replay(&work.project, work.document, &work.scripts, || true);
        Ok(failures.into_iter().flatten().next().map(|failure| {
            let in_script = failure.error.file.ends_with(".rgs");
            let cause = if in_script { &failure.error.to_string() } else { &failure.error.cause };
            Finding {
                text: format!("The take `{name}` fails: {cause}"),
                scene: None,
                spot: in_script.then_some(Spot::Script(failure.error)),
            }
        }))
    }
}
