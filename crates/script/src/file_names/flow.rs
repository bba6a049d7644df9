//! Where the texts in a script come from, and where they go.
//!
//! Each function's syntax tree is reduced to [`Term`]s, which keep only what matters for text. The
//! order of statements is ignored: a variable stands for everything that is ever assigned to it. That
//! may give too many possible texts, but never too few.

use std::collections::{BTreeMap, BTreeSet};

use belfry_scene::Position;
use rhai::{AST, ASTFlags, ASTNode, BinaryExpr, Expr, FnCallExpr, Stmt, Token};

use crate::{
    FUNCTIONS, Hook,
    compile::position_of,
    functions::GAME,
    header::Header,
    syntax::{function_alone, last_property},
};

/// Rhai's functions that leave their first argument as it is. Any other may change it.
const READ_ONLY: [&str; 12] = [
    "contains",
    "debug",
    "ends_with",
    "index_of",
    "is_empty",
    "len",
    "print",
    "starts_with",
    "to_lower",
    "to_string",
    "to_upper",
    "type_of",
];

#[derive(Clone, Debug)]
pub(super) enum Term {
    Literal(String, Position),
    /// A number, a node, or the like.
    NotText,
    Unknown,
    Read(Slot),
    Join(Vec<Term>),
    AnyOf(Vec<Term>),
    /// An array or a map of these.
    List(Vec<Term>),
    ItemOf(Box<Term>),
}

/// A function of the script's: its name, and how many parameters it has.
type Function = (String, usize);

/// Something that values are put in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    Field(String),
    Local(Function, String),
    Argument(Function, usize),
    Result(Function),
    /// What any loop of a function ends with.
    Break(Function),
}

/// A call of one of the game's functions. A method's receiver is its first argument.
pub(super) struct Call {
    pub name: &'static str,
    pub args: Vec<Term>,
    pub position: Position,
}

#[derive(Default)]
pub(super) struct Flow {
    pub assigned: BTreeMap<Slot, Vec<Term>>,
    /// Slots that have something added to their end.
    pub appended: BTreeSet<Slot>,
    /// Slots whose text or list is changed in a way that isn't followed.
    pub mutated: BTreeSet<Slot>,
    /// Texts that are compared with something, as a marker such as `"none"` is.
    pub compared: BTreeSet<String>,
    pub calls: Vec<Call>,
    /// Assignments such as `other.next = "cave"`, each as a call with the name and the value.
    pub property_writes: Vec<Call>,
}

struct Reader<'a> {
    header: &'a Header,
    functions: &'a BTreeMap<Function, Vec<String>>,
    function: Function,
    flow: &'a mut Flow,
}

impl Flow {
    /// With `is_open`, other scripts may call its functions with anything.
    pub fn of(ast: &AST, header: &Header, is_open: bool) -> Self {
        let functions: BTreeMap<Function, Vec<String>> = (ast.iter_functions())
            .map(|it| {
                let parameters = it.params.iter().map(|name| name.to_string()).collect();
                ((it.name.into(), it.params.len()), parameters)
            })
            .collect();
        let mut flow = Self::default();
        for (function, parameters) in &functions {
            let mut reader = Reader {
                header,
                functions: &functions,
                function: function.clone(),
                flow: &mut flow,
            };
            reader.function(ast, parameters);
            if is_open {
                reader.pass_on(&function.0);
            }
        }
        flow
    }
}

impl Reader<'_> {
    fn function(&mut self, ast: &AST, parameters: &[String]) {
        let function = self.function.clone();
        for (index, name) in parameters.iter().enumerate() {
            let argument = Slot::Argument(function.clone(), index);
            if Hook::ALL.iter().any(|hook| hook.in_rhai() == function.0) {
                self.assign(argument.clone(), Term::NotText);
            } else if !self.header.functions.iter().any(|(name, _)| *name == function.0) {
                // A closure is called by Rhai's own functions.
                self.assign(argument.clone(), Term::Unknown);
            }
            self.assign(self.local(name), Term::Read(argument));
        }
        let alone = function_alone(ast, &function.0, function.1);
        let mut last = Term::NotText;
        alone.walk(&mut |path| {
            if let [ASTNode::Stmt(statement)] = path {
                last = self.statement(statement);
            }
            true
        });
        self.assign(Slot::Result(function), last);
    }

    fn block(&mut self, statements: &[Stmt]) -> Term {
        statements.iter().fold(Term::NotText, |_, statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &Stmt) -> Term {
        let loop_value = Slot::Break(self.function.clone());
        match statement {
            Stmt::Expr(expr) => return self.expr(expr),
            Stmt::FnCall(call, at) => return self.call(None, call, *at),
            Stmt::Block(block) => return self.block(block.statements()),
            Stmt::If(it, _) => {
                self.expr(&it.expr);
                let arms = [&it.body, &it.branch].map(|arm| self.block(arm.statements()));
                return Term::AnyOf(arms.into());
            }
            Stmt::Switch(it, _) => {
                self.expr(&it.0);
                let arms = it.1.expressions.iter().map(|BinaryExpr { lhs, rhs }| {
                    self.expr(lhs);
                    self.expr(rhs)
                });
                return Term::AnyOf(arms.collect());
            }
            Stmt::While(it, _) | Stmt::Do(it, ..) => {
                self.expr(&it.expr);
                self.block(it.body.statements());
                return Term::Read(loop_value);
            }
            Stmt::For(it, _) => {
                let (item, counter, each) = &**it;
                let items = self.expr(&each.expr);
                self.assign(self.local(&item.name), Term::ItemOf(items.into()));
                counter.iter().for_each(|it| self.assign(self.local(&it.name), Term::NotText));
                self.block(each.body.statements());
                return Term::Read(loop_value);
            }
            Stmt::Var(it, ..) => {
                let value = self.expr(&it.1);
                self.assign(self.local(&it.0.name), value);
            }
            Stmt::Assignment(it) => self.assignment(it.0.is_op_assignment(), &it.1),
            Stmt::BreakLoop(Some(value), ..) => {
                let value = self.expr(value);
                self.assign(loop_value, value);
            }
            Stmt::Return(Some(value), ..) => {
                let value = self.expr(value);
                self.assign(Slot::Result(self.function.clone()), value);
            }
            // The closure may assign to what it captures.
            Stmt::Share(captured) => {
                for (it, _) in captured.iter() {
                    self.flow
                        .mutated
                        .extend([self.local(&it.name), Slot::Field(it.name.to_string())]);
                }
            }
            _ => {}
        }
        Term::NotText
    }

    fn assignment(&mut self, has_operator: bool, BinaryExpr { lhs, rhs }: &BinaryExpr) {
        let value = self.expr(rhs);
        let Some(slot) = self.slot_of(lhs) else {
            self.expr(lhs);
            if let Expr::Dot(chain, ..) | Expr::Index(chain, ..) = lhs {
                self.flow.mutated.extend(self.slot_of(&chain.lhs));
            }
            if let Some((name, position)) = last_property(lhs).zip(position_of(lhs.position())) {
                let args = vec![
                    Term::Literal(name.into(), position),
                    if has_operator { Term::Unknown } else { value },
                ];
                self.flow.property_writes.push(Call { name: "set", args, position });
            }
            return;
        };
        if has_operator || value.starts_with(&slot) {
            self.flow.appended.insert(slot);
        } else {
            self.assign(slot, value);
        }
    }

    fn expr(&mut self, expr: &Expr) -> Term {
        match expr {
            Expr::StringConstant(text, at) => {
                position_of(*at).map_or(Term::Unknown, |at| Term::Literal(text.to_string(), at))
            }
            Expr::InterpolatedString(parts, _) => Term::Join(self.each(parts.iter())),
            Expr::Array(items, _) => Term::List(self.each(items.iter())),
            Expr::Map(it, _) => Term::List(self.each(it.0.iter().map(|(_, value)| value))),
            Expr::Coalesce(choices, _) => Term::AnyOf(self.each(choices.iter())),
            Expr::And(parts, _) | Expr::Or(parts, _) => {
                self.each(parts.iter());
                Term::NotText
            }
            Expr::Variable(variable, ..)
                if variable.0.is_none() && self.slot_of(expr) == Some(self.local(GAME)) =>
            {
                self.pass_on(GAME);
                Term::Unknown
            }
            Expr::Variable(variable, ..) => {
                self.pass_on(&variable.1);
                self.slot_of(expr).map_or(Term::Unknown, Term::Read)
            }
            Expr::Stmt(block) => self.block(block.statements()),
            Expr::FnCall(call, at) => self.call(None, call, *at),
            Expr::Dot(chain, ..) | Expr::Index(chain, ..) => {
                let start = self.expr(&chain.lhs);
                self.follow(start, expr)
            }
            Expr::BoolConstant(..)
            | Expr::IntegerConstant(..)
            | Expr::FloatConstant(..)
            | Expr::Unit(_) => Term::NotText,
            _ => Term::Unknown,
        }
    }

    fn each<'e>(&mut self, exprs: impl Iterator<Item = &'e Expr>) -> Vec<Term> {
        exprs.map(|expr| self.expr(expr)).collect()
    }

    /// Applies the right side of a chain such as `a.b[c].d()`, which Rhai nests to the right.
    fn follow(&mut self, receiver: Term, link: &Expr) -> Term {
        let (Expr::Dot(chain, flags, _) | Expr::Index(chain, flags, _)) = link else {
            return receiver;
        };
        let step = match &chain.rhs {
            Expr::Dot(rest, ..) | Expr::Index(rest, ..) if !flags.contains(ASTFlags::BREAK) => {
                Some(&rest.lhs)
            }
            _ => None,
        };
        let value = match (link, step.unwrap_or(&chain.rhs)) {
            (Expr::Dot(..), Expr::MethodCall(call, at)) => self.call(Some(receiver), call, *at),
            (_, index) => {
                self.expr(index);
                Term::ItemOf(receiver.into())
            }
        };
        if step.is_some() { self.follow(value, &chain.rhs) } else { value }
    }

    fn call(&mut self, receiver: Option<Term>, call: &FnCallExpr, at: rhai::Position) -> Term {
        let (name, mut args) = (call.name.as_str(), self.each(call.args.iter()));
        let own = (name.to_owned(), args.len());
        if self.functions.contains_key(&own) {
            for (index, value) in args.into_iter().enumerate() {
                self.assign(Slot::Argument(own.clone(), index), value);
            }
            return Term::Read(Slot::Result(own));
        }
        args.splice(..0, receiver);
        if let Some(operator) = &call.op_token {
            return self.operation(operator, args);
        }
        let position = position_of(at).unwrap_or(Position::of("", 0));
        if name == "Fn" {
            self.point_to(args.first(), position);
        }
        if name == "after" && args.len() > 2 {
            self.point_to_own(args.get(1));
        }
        let help = FUNCTIONS.iter().find(|help| help.name == name);
        // Rhai's arrays and texts have functions of these names too.
        let may_be_rhais = matches!((name, args.len()), ("set", 3) | ("remove" | "find", 2));
        if may_be_rhais || (help.is_none() && !READ_ONLY.contains(&name)) {
            self.flow.mutated.extend(args.first().and_then(Term::holder).cloned());
        }
        let Some(help) = help else { return Term::Unknown };
        self.flow.calls.push(Call { name: help.name, args, position });
        if may_be_rhais || matches!(name, "get" | "invoke") || help.signature.ends_with("String") {
            Term::Unknown
        } else if name == "ray" || help.signature.ends_with("array") {
            Term::List(vec![Term::NotText])
        } else {
            Term::NotText
        }
    }

    fn operation(&mut self, operator: &Token, args: Vec<Term>) -> Term {
        match operator {
            Token::Plus => Term::Join(args),
            Token::EqualsTo | Token::NotEqualsTo => {
                self.flow.compared.extend(args.into_iter().filter_map(|arg| match arg {
                    Term::Literal(text, _) => Some(text),
                    _ => None,
                }));
                Term::NotText
            }
            Token::ExclusiveRange | Token::InclusiveRange => Term::List(vec![Term::NotText]),
            // One text can be taken from another.
            Token::Minus => Term::Join(vec![Term::Unknown]),
            _ => Term::NotText,
        }
    }

    /// `Fn(name)`: the function may then be called with anything.
    fn point_to(&mut self, name: Option<&Term>, position: Position) {
        self.point_to_own(name);
        let games = FUNCTIONS.iter().filter(|help| Term::may_be(name, help.name));
        let call = |name| Call { name, args: vec![Term::Unknown; 4], position };
        self.flow.calls.extend(games.map(|help| call(help.name)));
    }

    fn point_to_own(&mut self, name: Option<&Term>) {
        let functions = self.functions;
        functions.keys().filter(|it| Term::may_be(name, &it.0)).for_each(|it| self.pass_on(&it.0));
    }

    /// A function that is used as a value may be called with anything.
    fn pass_on(&mut self, name: &str) {
        let functions = self.functions;
        for (function, _) in functions.range((name.to_owned(), 0)..=(name.to_owned(), usize::MAX)) {
            for index in 0..function.1 {
                self.assign(Slot::Argument(function.clone(), index), Term::Unknown);
            }
        }
    }

    fn slot_of(&self, expr: &Expr) -> Option<Slot> {
        let Expr::Variable(variable, ..) = expr else { return None };
        let name = variable.1.as_str();
        let is_field = self.header.schema.fields.iter().any(|field| field.name == name);
        let is_local = variable.0.is_some() || !is_field;
        Some(if is_local { self.local(name) } else { Slot::Field(name.into()) })
    }

    fn local(&self, name: &str) -> Slot {
        Slot::Local(self.function.clone(), name.into())
    }

    fn assign(&mut self, slot: Slot, value: Term) {
        self.flow.assigned.entry(slot).or_default().push(value);
    }
}

impl Term {
    fn may_be(this: Option<&Self>, name: &str) -> bool {
        !matches!(this, Some(Self::Literal(text, _)) if text != name)
    }

    /// The slot that this is, or is an item of.
    fn holder(&self) -> Option<&Slot> {
        match self {
            Self::Read(slot) => Some(slot),
            Self::ItemOf(list) => list.holder(),
            _ => None,
        }
    }

    fn starts_with(&self, slot: &Slot) -> bool {
        match self {
            Self::Read(read) => read == slot,
            Self::Join(parts) => parts.first().is_some_and(|first| first.starts_with(slot)),
            _ => false,
        }
    }
}
