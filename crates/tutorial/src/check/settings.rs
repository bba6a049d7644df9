//! Project settings, variables and actions.

use belfry_reflect::{Kind, Record};
use belfry_scene::{Document, FileError, Settings};

use super::{Finding, Spot};
use crate::{ChapterNumber, Latitude, Tutorial, value_text};

impl Tutorial {
    /// What a chapter sets up for the whole project, and the reader's document lacks.
    pub(super) fn settings_findings(
        &self,
        number: ChapterNumber,
        theirs: &Document,
        called: &str,
    ) -> Result<Vec<Finding>, FileError> {
        let (chapter, stages) = (self.chapter(number), self.stages(number.part())?);
        let mut findings = Vec::new();
        let mut report =
            |text, spot| findings.push(Finding { spot: Some(spot), ..Finding::plain(text) });
        for path in chapter.adds.settings.keys() {
            let (field, _) = Settings::schema().resolve(path).map_err(|it| chapter.error(it))?;
            let read = |document: &Document| {
                Settings::schema().get(&*document.settings, path).map_err(|it| chapter.error(it))
            };
            let (found, wanted) = (read(theirs)?, read(stages.asked(number).main())?);
            let (label, is) = (&field.label, value_text(&found, theirs));
            // The game's name is the reader's to choose, as its icon is.
            let latitude =
                if field.kind == Kind::Text { Latitude::Chosen } else { Latitude::of_looks(field) };
            let text = match latitude {
                Latitude::Exact if found != wanted => {
                    format!("{label} is {is}; {called} sets {}", value_text(&wanted, theirs))
                }
                Latitude::Chosen if found == field.default || found == field.kind.blank() => {
                    format!("{label} is {is}; choose one")
                }
                _ => continue,
            };
            report(format!("In Project settings, {text}"), Spot::Settings);
        }
        for name in
            chapter.adds.variables.iter().filter(|it| theirs.settings.variables.get(it).is_none())
        {
            report(
                format!("The project has no variable `{name}`; {called} adds it"),
                Spot::Variables,
            );
        }
        for name in chapter.adds.actions.iter().filter(|it| !theirs.settings.has_action(it)) {
            report(format!("The project has no action `{name}`; {called} adds it"), Spot::Settings);
        }
        Ok(findings)
    }
}
