//! Whether each chapter leads from a sound project to one that passes its check.

use std::path::Path;

use belfry_runtime::Take;
use belfry_scene::{AssetKind, Project};
use belfry_tutorial::{ChapterNumber, Work};

use crate::{
    Checkout,
    run::{Stage, main_scene},
};

fn work_in(path: &Path) -> anyhow::Result<Work> {
    let project = Project::find(path)?;
    let scene = project.scene_at(path)?;
    Ok(Work::load(project, &scene)?)
}

impl Checkout {
    /// What Check it works says of a project.
    pub fn check(&self, chapter: ChapterNumber, project: &Path) -> anyhow::Result<Vec<String>> {
        let report = self.tutorial.check(chapter, &work_in(project)?)?;
        Ok(report.findings.into_iter().map(|finding| finding.text).collect())
    }

    pub(crate) fn faults_in_progress(&self, chapter: ChapterNumber) -> anyhow::Result<Vec<String>> {
        let (start, end) =
            (Stage::before(&self.tutorial, chapter)?, Stage::after(&self.tutorial, chapter)?);
        let mut faults = Vec::new();
        if self.tutorial.check(chapter, &start.work)?.findings.is_empty() {
            faults.push(format!("chapter {chapter}: its check passes before it has begun"));
        }
        let game = self.tutorial.finished(chapter.part()).clone();
        let finished = Work::load(game, main_scene(&self.tutorial, chapter)?)?;
        for (when, work) in [("as it ends", &end.work), ("on the finished game", &finished)] {
            let findings = self.tutorial.check(chapter, work)?.findings.into_iter();
            faults.extend(
                findings.map(|it| format!("chapter {chapter}: its check {when}: {}", it.text)),
            );
        }
        let Work { project, scripts, .. } = &end.work;
        for path in project.files_of(AssetKind::Take) {
            let take = Take::load(project, &path)?;
            let failures = take.replay(project, end.scene(&take.scene)?, scripts, || true);
            let first = failures.into_iter().flatten().next();
            faults.extend(first.map(|it| format!("as chapter {chapter} ends: {}", it.error)));
        }
        Ok(faults)
    }
}
