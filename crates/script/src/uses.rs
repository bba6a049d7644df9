//! What a script's functions call and name, found without running them.

use std::{collections::BTreeSet, sync::LazyLock};

use belfry_reflect::Unknown;
use belfry_scene::Position;
use rhai::{AST, ASTNode, Expr, FnCallExpr, Stmt};

use crate::{
    FUNCTIONS,
    compile::position_of,
    engine::ENGINE,
    functions::GAME,
    header::{Fault, Header},
    syntax::{call_at, first_property},
};

/// Every function that a script can call without defining it.
static REGISTERED: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
    let in_parser = ["Fn", "call", "is_def_fn", "is_def_var", "is_shared", "type_of"];
    let names = ENGINE.collect_fn_metadata(None, |info| Some(info.metadata.name.to_string()), true);
    let is_plain = |name: &String| name.chars().all(|c| c.is_alphanumeric() || c == '_');
    names.into_iter().filter(is_plain).chain(in_parser.map(String::from)).collect()
});

/// These call a closure and let it go. One that is kept can hold others, beyond what any limit sees.
const CLOSURE_USERS: [&str; 16] = [
    "all",
    "dedup",
    "drain",
    "filter",
    "find",
    "find_map",
    "index_of",
    "map",
    "order",
    "order_by",
    "reduce",
    "reduce_rev",
    "retain",
    "some",
    "sort",
    "sort_by",
];

/// Plain text given to a function, and where it is.
pub(crate) type Literal = (String, Position);

/// A call of one of the game's functions.
#[derive(Debug)]
pub(crate) struct GameCall {
    pub name: &'static str,
    /// `None` for those that aren't plain text.
    pub args: Vec<Option<Literal>>,
}

#[derive(Debug, Default)]
pub(crate) struct Uses {
    pub game_calls: Vec<GameCall>,
    /// The game's variables that it names as `game.coins`.
    pub variables: Vec<Literal>,
    /// Functions that it calls or passes on.
    mentioned: BTreeSet<String>,
    texts: BTreeSet<String>,
    assignments: Vec<(String, Position)>,
}

struct Search<'a> {
    header: &'a Header,
    uses: Uses,
    faults: Vec<Fault>,
    locals: BTreeSet<String>,
    /// Locals that closures use. Inside a closure, Rhai doesn't mark them as locals.
    captured: BTreeSet<String>,
    unknown_functions: Vec<Literal>,
    unknown_variables: Vec<Literal>,
}

impl Uses {
    pub fn find(ast: &AST, header: &Header) -> (Self, Vec<Fault>) {
        /// Each suggestion costs a search, and nobody reads further.
        const MAX_REPORTED: usize = 20;
        let parameters = ast.iter_functions().flat_map(|function| function.params);
        let mut search = Search {
            header,
            uses: Self::default(),
            faults: Vec::new(),
            locals: parameters.map(String::from).collect(),
            captured: BTreeSet::new(),
            unknown_functions: Vec::new(),
            unknown_variables: Vec::new(),
        };
        ast.walk(&mut |path| {
            search.visit(path);
            true
        });
        search.unknown_variables.retain(|(name, _)| !search.captured.contains(name));
        if search.captured.contains(GAME) {
            search.uses.variables.clear();
        }
        let Search { uses, mut faults, locals, unknown_functions, unknown_variables, .. } = search;
        let first = |mut found: Vec<Literal>| {
            found.sort_by_key(|(_, position)| *position);
            found.dedup();
            found.into_iter().take(MAX_REPORTED)
        };
        for (name, position) in first(unknown_functions) {
            let known = REGISTERED.iter().chain(header.functions.iter().map(|(name, _)| name));
            faults.push((position, Unknown::new("function", &name, known).to_string()));
        }
        for (name, position) in first(unknown_variables) {
            let fields = header.schema.fields.iter().map(|field| &*field.name);
            let known = locals.iter().map(String::as_str).filter(|it| *it != name).chain(fields);
            faults.push((position, Unknown::new("field or variable", &name, known).to_string()));
        }
        (uses, faults)
    }

    pub fn mentions(&self, function: &str) -> bool {
        self.mentioned.contains(function) || self.texts.contains(function)
    }

    pub fn only_assignment_to(&self, field: &str) -> Option<Position> {
        let mut found = self.assignments.iter().filter(|(name, _)| name == field);
        found.next().filter(|_| found.next().is_none()).map(|(_, position)| *position)
    }

    pub fn reads_pointer(&self) -> bool {
        self.game_calls.iter().any(|call| call.name.starts_with("pointer"))
    }
}

impl Search<'_> {
    fn visit(&mut self, path: &[ASTNode]) {
        let Some(node) = path.last() else { return };
        let position = position_of(node.position()).unwrap_or(Position::of("", 0));
        if let Some(call) = call_at(node) {
            return self.call(call, position);
        }
        match node {
            ASTNode::Expr(Expr::StringConstant(text, _)) => {
                self.uses.texts.insert(text.to_string());
            }
            ASTNode::Expr(Expr::Variable(variable, ..)) if variable.0.is_none() => {
                let name = variable.1.as_str();
                if self.defines(name) {
                    self.uses.mentioned.insert(name.into());
                } else if !self.is_field(name) && name != GAME {
                    self.unknown_variables.push((name.into(), position));
                }
            }
            ASTNode::Expr(Expr::Dot(chain, ..)) if self.is_game(&chain.lhs) => {
                let named = first_property(&chain.rhs)
                    .map(|(name, at)| (name.into(), position_of(at).unwrap_or(position)));
                self.uses.variables.extend(named);
            }
            // Rhai's walk leaves out the value of a `break`.
            ASTNode::Stmt(Stmt::BreakLoop(Some(value), ..)) => {
                value.walk(&mut Vec::new(), &mut |path: &[ASTNode]| {
                    self.visit(path);
                    true
                });
            }
            ASTNode::Stmt(Stmt::Var(definition, ..)) => {
                self.locals.insert(definition.0.name.to_string());
            }
            ASTNode::Stmt(Stmt::Assignment(assignment)) => {
                if let Expr::Variable(variable, _, at) = &assignment.1.lhs {
                    let position = position_of(*at).unwrap_or(position);
                    self.uses.assignments.push((variable.1.to_string(), position));
                }
            }
            ASTNode::Stmt(Stmt::Share(captured)) => {
                let locals = captured.iter().filter(|(_, index)| index.is_some());
                self.captured.extend(locals.map(|(local, _)| local.name.to_string()));
                let user = path.iter().rev().nth(2).and_then(call_at).map(|call| &*call.name);
                let is_let_go = |name| CLOSURE_USERS.contains(&name) && !self.defines(name);
                let mut names = captured.iter().map(|(it, index)| (it.name.as_str(), index));
                let holds_locals = names
                    .any(|(name, index)| index.is_some() || !(self.is_field(name) || name == GAME));
                if holds_locals && !user.is_some_and(is_let_go) {
                    let cause = "a closure that uses variables from outside itself can only be given straight to a method such as `map`, `filter` or `sort`";
                    self.faults.push((position, cause.into()));
                }
            }
            _ => {}
        }
    }

    fn call(&mut self, call: &FnCallExpr, position: Position) {
        let name = call.name.as_str();
        if self.defines(name) {
            self.uses.mentioned.insert(name.into());
        } else if let Some(help) = FUNCTIONS.iter().find(|help| help.name == name) {
            let literal = |arg: &Expr| match arg {
                Expr::StringConstant(text, at) => Some((text.to_string(), position_of(*at)?)),
                _ => None,
            };
            let args = call.args.iter().map(literal).collect();
            self.uses.game_calls.push(GameCall { name: help.name, args });
        } else if name.starts_with(char::is_alphabetic)
            // The parser writes a `curry` for each closure.
            && name != "curry"
            && !REGISTERED.contains(name)
        {
            self.unknown_functions.push((name.into(), position));
        }
    }

    fn is_game(&self, expr: &Expr) -> bool {
        matches!(expr, Expr::Variable(it, ..) if it.0.is_none() && it.1 == GAME)
            && !self.is_field(GAME)
            && !self.defines(GAME)
    }

    fn is_field(&self, name: &str) -> bool {
        self.header.schema.fields.iter().any(|field| field.name == name)
    }

    fn defines(&self, function: &str) -> bool {
        self.header.functions.iter().any(|(name, _)| name == function)
    }
}
