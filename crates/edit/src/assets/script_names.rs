//! How the names in scripts and in their fields follow a move.

use std::collections::{BTreeMap, BTreeSet};

use belfry_reflect::Value;
use belfry_scene::{AssetKind, AssetPath, FileError, Node, Position, Project, Scene};
use belfry_script::{FileIndex, FileName, Part, Script, Scripts};

#[derive(Debug)]
pub(super) struct ScriptNames {
    scripts: Scripts,
    from: AssetPath,
    to: AssetPath,
    before: FileIndex,
    after: FileIndex,
}

impl ScriptNames {
    pub fn new(project: &Project, scripts: Scripts, from: &AssetPath, to: &AssetPath) -> Self {
        let files = project.entries().into_iter().filter(|(_, is_folder)| !is_folder);
        let files: Vec<_> = files.map(|(path, _)| path).collect();
        let after = files.iter().map(|it| it.after_move(from, to).unwrap_or(it.clone())).collect();
        let before = files.into_iter().collect();
        Self { scripts, from: from.clone(), to: to.clone(), before, after }
    }

    /// Rewrites the String fields of a node's scripts that name what has moved.
    pub fn follow_fields(&self, node: &mut Node) {
        for component in &mut node.components {
            let Some(script) = component.script().map(String::from) else { continue };
            for (field, value) in &mut component.extra_fields {
                if let Value::Text(text) = value
                    && let Some(new) = self.field_follows(&script, field, text)
                {
                    *text = new;
                }
            }
        }
    }

    /// The text of a script's file, with its names rewritten.
    pub fn follow_code(&self, file: &AssetPath, code: &str, failed: &mut Vec<FileError>) -> String {
        let mut code = code.to_owned();
        let own = self.scripts.tables().iter().filter(|(_, table)| table.file == *file);
        for (component, script) in own.filter_map(|(it, _)| Some((it, self.scripts.working(it)?))) {
            // From the end, so that the earlier places stay where they are.
            for (position, (old, new)) in self.changes_in(component, script).into_iter().rev() {
                if replace_at(&mut code, position, old, &new).is_none() {
                    failed.push(script.error(position, format!("`{old}` should now be `{new}`")));
                }
            }
        }
        code
    }

    /// Names that are put together, and that fitted a file which they fit no longer.
    pub fn lost(&self, before: &Scene, after: &Scene) -> Vec<FileError> {
        let mut kept = BTreeSet::new();
        for named in self.scripts.named_in(after) {
            let fitting = self.after.fitting(named.name.kind, &named.pattern);
            kept.extend(fitting.into_iter().map(|file| (named.name, file.clone())));
        }
        let pieced =
            self.scripts.named_in(before).into_iter().filter(|it| it.name.parts().len() > 1);
        let lost = pieced.filter_map(|named| {
            let mut fitted = self.before.fitting(named.name.kind, &named.pattern).into_iter();
            let is_lost = |file: &&AssetPath| !kept.contains(&(named.name, self.moved(file)));
            let file = fitted.find(is_lost).filter(|_| self.start_follows(named.name).is_none())?;
            let cause = format!("the name `{}` no longer fits {}", named.pattern, self.moved(file));
            Some(named.script.error(named.name.position(), cause))
        });
        lost.collect()
    }

    fn changes_in<'a>(
        &'a self,
        component: &str,
        script: &'a Script,
    ) -> BTreeMap<Position, (&'a str, String)> {
        let literals = self.scripts.file_names(component).filter_map(|name| {
            let Part::Literal(text, position) = name.parts().first()? else { return None };
            Some((*position, (text.as_str(), self.start_follows(name)?)))
        });
        let defaults = script.table().schema.fields.iter().filter_map(|field| {
            let text = field.default.as_str()?;
            let new = self.field_follows(component, &field.name, text)?;
            Some((script.default_position(&field.name)?, (text, new)))
        });
        literals.chain(defaults).collect()
    }

    /// What the plain text that a name starts with must become.
    fn start_follows(&self, name: &FileName) -> Option<String> {
        let Part::Literal(text, _) = name.parts().first()? else { return None };
        self.follows(name, text)
    }

    fn field_follows(&self, component: &str, field: &str, text: &str) -> Option<String> {
        let starts_with_field =
            |name: &&FileName| matches!(name.parts().first(), Some(Part::Field(it)) if it == field);
        let mut names = self.scripts.file_names(component).filter(starts_with_field);
        names.find_map(|name| self.follows(name, text)).or_else(|| {
            // A whole path is a file's name, whatever is done with it.
            let path = AssetPath::new(text).ok().filter(|path| path.kind().is_some())?;
            Some(path.after_move(&self.from, &self.to)?.to_string())
        })
    }

    /// What `text`, the first part of `name`, must become.
    fn follows(&self, name: &FileName, text: &str) -> Option<String> {
        match name.parts() {
            _ if name.kind == AssetKind::Script => None,
            [_] => self.whole_follows(name.kind, text),
            _ => self.folder_follows(text),
        }
    }

    /// A name keeps its form, unless that would now mean two files.
    fn whole_follows(&self, kind: AssetKind, text: &str) -> Option<String> {
        let old = self.before.find(kind, text).ok()?;
        let new = self.moved(old);
        let means_it = |name: &str| self.after.find(kind, name) == Ok(&new);
        if means_it(text) {
            return None;
        }
        let mut forms = FileIndex::names_of(old).into_iter().zip(FileIndex::names_of(&new));
        let same_form = forms.find_map(|(old, new)| (old == text).then_some(new));
        Some(same_form.filter(|name| means_it(name)).unwrap_or_else(|| new.to_string()))
    }

    fn folder_follows(&self, start: &str) -> Option<String> {
        let forms = |path| [Project::name_from_top(path), path.to_string()];
        forms(&self.from).into_iter().zip(forms(&self.to)).find_map(|(old, new)| {
            let rest = start.strip_prefix(&old)?;
            (rest.is_empty() || rest.starts_with(['/', '\\'])).then(|| new + rest)
        })
    }

    fn moved(&self, file: &AssetPath) -> AssetPath {
        file.after_move(&self.from, &self.to).unwrap_or_else(|| file.clone())
    }
}

/// Replaces the text whose opening quote is at or about `position`.
fn replace_at(code: &mut String, position: Position, old: &str, new: &str) -> Option<()> {
    /// Room for the quote, and the marks of a raw text.
    const SLACK: usize = 4;
    let line_ends =
        code.match_indices(['\n', '\r']).filter(|(at, _)| !code[*at..].starts_with("\r\n"));
    let line = [0].into_iter().chain(line_ends.map(|(at, _)| at + 1)).nth(position.line - 1)?;
    let column = code[line..].char_indices().nth(position.column.saturating_sub(2))?.0;
    let start = line + column;
    let escaped = |text: &str| text.replace('\\', "\\\\").replace('"', "\\\"");
    let forms = [(escaped(old), escaped(new)), (old.into(), new.into())];
    let (at, old, new) = forms.into_iter().find_map(|(old, new)| {
        let is_quoted = |at: &usize| code[..start + at].ends_with(['"', '`']);
        let places = (0..=SLACK).filter(|at| code.is_char_boundary(start + at));
        let at = places.filter(is_quoted).find(|at| code[start + at..].starts_with(&old))?;
        Some((start + at, old, new))
    })?;
    code.replace_range(at..at + old.len(), &new);
    Some(())
}
