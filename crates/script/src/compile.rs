//! From a file's text to a script that can run.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use belfry_reflect::Unknown;
use belfry_scene::{Address, AssetPath, FileError, Owner, Position, Project, ScriptTable};
use rhai::{AST, Caches, LexError, ParseError, ParseErrorType};

use crate::{
    HOOKS,
    call_depth::{CallDepths, call_depths},
    engine::ENGINE,
    file_names::TextUses,
    header::{Fault, Header, LOOP},
    scanner::with_plain_spaces,
    uses::Uses,
};

const MAX_BYTES: usize = 256 << 10;
/// Rhai counts lines in 16 bits.
const MAX_LINES: usize = 20_000;

/// A function that the game calls. They are in the order of [`HOOKS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    Start,
    OnCrush,
    OnExit,
    OnEnter,
    OnSignal,
    Loop,
    OnHurt,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct HookEntry {
    pub position: Position,
    pub takes_other: bool,
}

/// One compiled `.rgs` file.
#[derive(Debug)]
pub struct Script {
    pub(crate) name: String,
    /// Where its name is.
    pub(crate) position: Position,
    pub(crate) table: Arc<ScriptTable>,
    /// One for each field.
    pub(crate) addresses: Vec<Address>,
    pub(crate) ast: AST,
    pub(crate) call_depths: CallDepths,
    pub(crate) hooks: [Option<HookEntry>; Hook::ALL.len()],
    pub(crate) uses: Uses,
    pub(crate) text_uses: TextUses,
    /// Where each field's default is written, if it is.
    default_positions: BTreeMap<String, Position>,
    /// Which function each of its calls means, as Rhai has found so far.
    pub(crate) lookups: Mutex<Caches>,
}

/// What came of one text.
pub(crate) struct Compiled {
    /// The component's name, if the text is sound that far.
    pub name: Option<String>,
    /// Missing after a syntax error. With any errors, it is only good for finding more.
    pub script: Option<Script>,
    pub errors: Vec<FileError>,
}

impl Hook {
    pub(crate) const ALL: [Self; 7] = [
        Self::Start,
        Self::OnCrush,
        Self::OnExit,
        Self::OnEnter,
        Self::OnSignal,
        Self::Loop,
        Self::OnHurt,
    ];

    fn name(self) -> &'static str {
        HOOKS[self as usize].name
    }

    pub(crate) fn in_rhai(self) -> &'static str {
        if self == Self::Loop { LOOP } else { self.name() }
    }
}

impl Script {
    pub fn table(&self) -> &ScriptTable {
        &self.table
    }

    /// An error about the script as a whole, which points at its name.
    pub fn complaint(&self, cause: impl std::fmt::Display) -> FileError {
        self.error(self.position, cause)
    }

    pub fn has(&self, hook: Hook) -> bool {
        self.hooks[hook as usize].is_some()
    }

    /// Whether it has a function of that name, with that many parameters.
    pub fn defines(&self, function: &str, parameters: usize) -> bool {
        self.ast.iter_functions().any(|it| it.name == function && it.params.len() == parameters)
    }

    /// Whether it asks about the pointer anywhere.
    pub fn reads_pointer(&self) -> bool {
        self.uses.reads_pointer()
    }

    /// Where a field's default is written, if it is.
    pub fn default_position(&self, field: &str) -> Option<Position> {
        self.default_positions.get(field).copied()
    }

    /// An error at a place in its file.
    pub fn error(&self, position: Position, cause: impl std::fmt::Display) -> FileError {
        FileError::new(Project::name_from_top(&self.table.file), cause).at(position)
    }
}

pub(crate) fn compile(file: &AssetPath, text: &str) -> Compiled {
    let error =
        |(position, cause): Fault| FileError::new(Project::name_from_top(file), cause).at(position);
    let broken = |name, fault| Compiled { name, script: None, errors: vec![error(fault)] };
    if text.len() > MAX_BYTES
        || text.matches('\n').count().max(text.matches('\r').count()) > MAX_LINES
    {
        let cause = format!("a script is at most {} KiB and {MAX_LINES} lines", MAX_BYTES >> 10);
        return broken(None, (Position::of("", 0), cause));
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let text = with_plain_spaces(&text);
    let (header, fault) = Header::read(&text);
    let name = Some(header.name.clone()).filter(|name| !name.is_empty());
    // Rhai has only what comes before the header's fault, so its own is the earlier one.
    let ast = match (ENGINE.compile(&header.rhai), fault) {
        (Err(error), _) => return broken(name, syntax_fault(&error, &header)),
        (Ok(_), Some(fault)) => return broken(name, fault),
        (Ok(ast), None) => ast,
    };
    let (uses, mut faults) = Uses::find(&ast, &header);
    let hooks = find_hooks(&ast, &header, &uses, &mut faults);
    faults.sort();

    let text_uses = TextUses::find(&ast, &header);
    let Header { name: component, name_offset, base, schema, default_positions, .. } = header;
    let position = Position::of(&text, name_offset);
    let owner = Owner::Script(component.clone());
    let addresses = schema.fields.iter().map(|field| owner.at(&*field.name)).collect();
    let table = Arc::new(ScriptTable { file: file.clone(), base, schema });
    let lookups = Mutex::default();
    let script = Script {
        name: component,
        position,
        table,
        addresses,
        call_depths: call_depths(&ast),
        ast,
        hooks,
        uses,
        text_uses,
        default_positions,
        lookups,
    };
    Compiled { name, script: Some(script), errors: faults.into_iter().map(error).collect() }
}

fn syntax_fault(ParseError(kind, position): &ParseError, header: &Header) -> Fault {
    let cause = match &**kind {
        ParseErrorType::WrongFnDefinition => "a `}` is missing before this function".into(),
        ParseErrorType::ExprTooDeep => "this is nested too deeply; split it up".into(),
        ParseErrorType::BadInput(LexError::UnexpectedInput(sign))
            if let Some(plain) = plain_sign(sign) =>
        {
            format!("`{sign}` is a typographic sign; type `{plain}` in its place")
        }
        kind => kind.to_string().replace(LOOP, "loop"),
    };
    let end = || Position::of(&header.rhai, header.rhai.len());
    (position_of(*position).unwrap_or_else(end), cause)
}

/// What was typed before a word processor changed it.
fn plain_sign(sign: &str) -> Option<char> {
    match sign {
        "“" | "”" | "„" => Some('"'),
        "‘" | "’" => Some('\''),
        "−" | "–" | "—" => Some('-'),
        _ => None,
    }
}

fn find_hooks(
    ast: &AST,
    header: &Header,
    uses: &Uses,
    faults: &mut Vec<Fault>,
) -> [Option<HookEntry>; Hook::ALL.len()] {
    let mut hooks = [None; Hook::ALL.len()];
    for (name, position) in &header.functions {
        let Some(hook) = Hook::ALL.into_iter().find(|hook| hook.name() == name) else {
            if !uses.mentions(name) {
                faults.extend(misspelt_hook(name).map(|unknown| (*position, unknown.to_string())));
            }
            continue;
        };
        let function = ast.iter_functions().find(|function| function.name == hook.in_rhai());
        let parameters = function.map_or(0, |function| function.params.len());
        if parameters > usize::from(matches!(hook, Hook::OnEnter | Hook::OnExit | Hook::OnCrush)) {
            let signature = HOOKS[hook as usize].signature;
            faults.push((*position, format!("this hook is written `fn {signature}`")));
        }
        let entry = HookEntry { position: *position, takes_other: parameters == 1 };
        if hooks[hook as usize].replace(entry).is_some() {
            faults.push((*position, format!("`{name}` is there already")));
        }
    }
    hooks
}

/// For a function that nothing calls: whether it was meant as a hook, rather than as a helper.
fn misspelt_hook(name: &str) -> Option<Unknown> {
    let unknown = Unknown::new("hook", name, Hook::ALL.map(Hook::name));
    let lowercase = name.to_lowercase();
    let is_close = |hook: &&str| strsim::osa_distance(hook, &lowercase) <= hook.len().div_ceil(5);
    let nearest = match lowercase.trim_start_matches("on").trim_matches('_') {
        "update" | "process" | "loop" => Some("loop"),
        "ready" | "init" | "start" => Some("start"),
        _ => Hook::ALL.map(Hook::name).into_iter().find(is_close),
    };
    match nearest {
        Some(nearest) => Some(Unknown { nearest: Some(nearest.into()), ..unknown }),
        None => name.starts_with("on_").then_some(unknown),
    }
}

pub(crate) fn position_of(position: rhai::Position) -> Option<Position> {
    Some(Position { line: position.line()?, column: position.position().unwrap_or(1) })
}
