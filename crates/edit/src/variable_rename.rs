//! Renaming a variable in every file of the project that names it.

use std::sync::Arc;

use belfry_reflect::{Field, Kind, TextUse, Value};
use belfry_scene::{
    AssetKind, AssetPath, Document, Node, Owner, Project, ScriptTables, Settings, Variable,
    Variables, components::ComponentKind,
};

use crate::EditError;

pub struct VariableRename {
    old: String,
    new: String,
}

impl VariableRename {
    /// `declared` are the variables as the editor has them, saved or not.
    pub fn new(declared: &Variables, old: &str, new: &str) -> Result<Self, EditError> {
        Variables::default().declare(new, Variable::Bool(false))?;
        match declared.get(new) {
            Some(_) => Err(format!("There is a variable `{new}` already.").into()),
            None => Ok(Self { old: old.into(), new: new.into() }),
        }
    }

    /// Rewrites the files on the disk, and returns which. If one can't be read, none is changed.
    pub fn rewrite_files(&self, project: &Project) -> Result<Vec<AssetPath>, EditError> {
        let (mut texts, saved) = (Vec::new(), project.settings()?);
        if saved.variables.get(&self.old).is_some() {
            Self::new(&saved.variables, &self.old, &self.new)?;
            texts.extend(Settings::path().map(|path| (path, self.in_settings(&saved).to_text())));
        }
        for path in project.files_of(AssetKind::Scene) {
            let before = project.load(&path)?.document;
            let mut after = before.clone();
            self.follow(&mut after);
            let text =
                after.file_text(&path).filter(|it| Some(it) != before.file_text(&path).as_ref());
            texts.extend(text.map(|text| (path, text)));
        }
        for (kind, forms) in [
            (AssetKind::Script, &[("game.", "")][..]),
            (AssetKind::Take, &[("variable: \"", "\""), ("\"", "\":")]),
            (AssetKind::Table, &[]),
        ] {
            for path in project.files_of(kind) {
                let before = project.read_text(&path)?;
                let after =
                    forms.iter().fold(self.in_braces(&before), |text, it| self.between(&text, *it));
                texts.extend((after != before).then_some((path, after)));
            }
        }
        project.write(&texts)?;
        Ok(texts.into_iter().map(|(path, _)| path).collect())
    }

    pub fn follow(&self, document: &mut Document) {
        document.settings = Arc::new(self.in_settings(&document.settings));
        document.edit_nodes(&mut |node| self.in_node(node));
    }

    /// The variable keeps its place in the list.
    fn in_settings(&self, settings: &Settings) -> Settings {
        let mut variables = Variables::default();
        for (name, first) in settings.variables.iter() {
            variables.put(if name == self.old { &self.new } else { name }, first.clone());
        }
        Settings { variables, ..settings.clone() }
    }

    fn in_node(&self, node: &mut Node) {
        let kinds: Vec<_> =
            node.components.iter().filter_map(|it| Some(it.builtin()?.kind())).collect();
        for (kind, field) in
            kinds.into_iter().flat_map(|it| it.schema().fields.iter().map(move |field| (it, field)))
        {
            let address = Owner::Builtin(kind).at(&*field.name);
            let Ok(before) = node.read(&address, &ScriptTables::default()) else { continue };
            let mut value = before.clone();
            self.in_value(kind, field, &field.kind, &mut value);
            if value != before
                && let Err(error) = node.apply(&address, value)
            {
                tracing::warn!("`{}` keeps the name `{}`: {error}", node.name, self.old);
            }
        }
    }

    fn in_value(&self, owner: ComponentKind, field: &Field, kind: &Kind, value: &mut Value) {
        match (kind, value) {
            (_, Value::Text(text))
                if field.names == Some(TextUse::Variable) && *text == self.old =>
            {
                text.clone_from(&self.new);
            }
            (_, Value::Text(text)) if owner == ComponentKind::Dialogue => {
                *text =
                    self.in_braces(text).split_inclusive('\n').map(|it| self.in_line(it)).collect();
            }
            (_, Value::Text(text)) => *text = self.in_braces(text),
            (Kind::List(item), Value::List(items)) => {
                items.iter_mut().for_each(|it| self.in_value(owner, field, item, it));
            }
            (Kind::Group(schema) | Kind::Optional(schema), Value::Group(values)) => {
                for (name, value) in values {
                    let inner = schema.fields.iter().find(|it| it.name == *name);
                    inner.into_iter().for_each(|it| self.in_value(owner, it, &it.kind, value));
                }
            }
            _ => {}
        }
    }

    /// A Dialogue's tests and changes start with their variable.
    fn in_line(&self, line: &str) -> String {
        let rest = line.trim_start().strip_prefix(['?', '$']).filter(|it| it.starts_with(' '));
        match rest.map(str::trim_start).and_then(|it| it.strip_prefix(&self.old)) {
            Some(after) if !after.starts_with(is_in_name) => {
                format!("{}{}{after}", &line[..line.len() - after.len() - self.old.len()], self.new)
            }
            _ => line.into(),
        }
    }

    fn in_braces(&self, text: &str) -> String {
        self.between(text, ("{", "}"))
    }

    /// Replaces the name where it has just this before and after it, and is no part of a longer one.
    fn between(&self, text: &str, (before, after): (&str, &str)) -> String {
        let (old, mut changed) = (format!("{before}{}{after}", self.old), text.to_owned());
        for (start, _) in text.rmatch_indices(&old) {
            let is_longer = (before.starts_with(is_in_name) && text[..start].ends_with(is_in_name))
                || (after.is_empty() && text[start + old.len()..].starts_with(is_in_name));
            if !is_longer {
                let name = start + before.len();
                changed.replace_range(name..name + self.old.len(), &self.new);
            }
        }
        changed
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}
