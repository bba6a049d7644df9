//! How deep a script's calls may go.
//!
//! Rhai limits calls and expressions one by one, and both at their deepest would overflow a stack.
//! Measuring the stack would stop a script at a different place in each build. So the deepest nesting
//! that a chain of calls could reach is worked out from the syntax, for ever longer chains.

use std::collections::BTreeMap;

use rhai::{AST, ASTNode, Expr, Stmt};

use crate::{
    engine::MAX_CALL_DEPTH,
    syntax::{call_at, function_alone},
};

/// Of statements and expressions inside each other, added up over the calls that are under way.
pub(crate) const MAX_NESTING: usize = 512;
/// A call takes about as much stack as this many levels of nesting.
const NESTING_OF_A_CALL: usize = 4;

/// Functions that differ only in their parameters count as one.
#[derive(Default)]
struct Function {
    nesting: usize,
    /// The deepest place from which it calls each name.
    calls: BTreeMap<String, usize>,
    variables: Vec<String>,
}

/// The deepest nesting that a script can reach with no calls under way, with one, and so on.
#[derive(Debug)]
pub(crate) struct CallDepths(Vec<usize>);

impl CallDepths {
    /// How many calls may be under way in that much nesting: [`MAX_CALL_DEPTH`] in all but deeply nested scripts.
    pub fn most_calls(&self, room: usize) -> Option<usize> {
        self.0.partition_point(|nesting| *nesting <= room).checked_sub(1)
    }

    /// What is taken by that many calls, and by one more into another script.
    pub fn nesting_under_invoke(&self, calls: usize) -> usize {
        /// The way through Rust and back into Rhai.
        const NESTING_OF_AN_INVOKE: usize = 4 * NESTING_OF_A_CALL;
        self.0.get(calls).or(self.0.last()).unwrap_or(&0) + NESTING_OF_AN_INVOKE
    }
}

pub(crate) fn call_depths(ast: &AST) -> CallDepths {
    let mut functions = BTreeMap::<String, Function>::new();
    for it in ast.iter_functions() {
        let function = functions.entry(it.name.into()).or_default();
        function_alone(ast, it.name, it.params.len()).walk(&mut |path| function.visit(path, 0));
    }
    // Once a function is used as a value, any call may lead to it.
    let has_pointers = functions.iter().any(|(name, it)| {
        name.contains('$')
            || it.calls.contains_key("Fn")
            || it.variables.iter().any(|variable| functions.contains_key(variable))
    });
    let mut reached: BTreeMap<_, _> =
        functions.iter().map(|(name, it)| (name, it.nesting)).collect();
    let mut depths = Vec::new();
    while depths.len() <= MAX_CALL_DEPTH {
        let deepest = reached.values().max().copied();
        depths.push(deepest.unwrap_or(0));
        let deepest = deepest.filter(|_| has_pointers);
        let one_call_more = |function: &Function| {
            let through = function.calls.iter().filter_map(|(callee, site)| {
                Some(site + NESTING_OF_A_CALL + deepest.or(reached.get(callee).copied())?)
            });
            through.fold(function.nesting, usize::max)
        };
        reached = functions.iter().map(|(name, it)| (name, one_call_more(it))).collect();
    }
    CallDepths(depths)
}

impl Function {
    fn visit(&mut self, path: &[ASTNode], above: usize) -> bool {
        let nesting = above + path.len();
        self.nesting = self.nesting.max(nesting);
        match path.last() {
            // Rhai's walk leaves out the value of a `break`.
            Some(ASTNode::Stmt(Stmt::BreakLoop(Some(value), ..))) => {
                value.walk(&mut Vec::new(), &mut |path: &[ASTNode]| self.visit(path, nesting));
            }
            Some(ASTNode::Expr(Expr::Variable(variable, ..))) if variable.0.is_none() => {
                self.variables.push(variable.1.to_string());
            }
            node => {
                if let Some(call) = node.and_then(call_at).filter(|call| call.op_token.is_none()) {
                    let site = self.calls.entry(call.name.to_string()).or_default();
                    *site = nesting.max(*site);
                }
            }
        }
        true
    }
}
