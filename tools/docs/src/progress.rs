//! Whether each chapter leads from a sound project to one that passes its check.

use std::path::Path;

use belfry_runtime::Take;
use belfry_scene::{AssetKind, Project};
use belfry_tutorial::{ChapterNumber, Work};

use crate::{Checkout, run::Stage};

pub fn work_in(path: &Path) -> anyhow::Result<Work> {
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
        for (when, project) in [("as it ends", &end.work.project), ("on the tower", &self.project)]
        {
            let findings = self.check(chapter, project.root())?.into_iter();
            faults.extend(findings.map(|it| format!("chapter {chapter}: its check {when}: {it}")));
        }
        let Work { project, document, scripts } = &end.work;
        for path in project.files_of(AssetKind::Take) {
            let failures =
                Take::load(project, &path)?.replay(project, document.clone(), scripts, || true);
            let first = failures.into_iter().flatten().next();
            faults.extend(first.map(|it| format!("as chapter {chapter} ends: {}", it.error)));
        }
        Ok(faults)
    }
}
