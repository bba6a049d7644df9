//! Walking Rhai's syntax tree, one function at a time.

use rhai::{AST, ASTNode, Expr, FnCallExpr, Stmt};

/// A tree with only that function in it. Rhai shows a body only through a walk of a whole tree.
pub(crate) fn function_alone(ast: &AST, name: &str, parameters: usize) -> AST {
    // `clone_functions_only_filtered` ignores its filter.
    let mut alone = ast.clone_functions_only();
    alone.retain_functions(|_, _, other, count| (other, count) == (name, parameters));
    alone
}

pub(crate) fn call_at<'a>(node: &ASTNode<'a>) -> Option<&'a FnCallExpr> {
    match node {
        ASTNode::Stmt(Stmt::FnCall(call, _))
        | ASTNode::Expr(Expr::FnCall(call, _) | Expr::MethodCall(call, _)) => Some(call),
        _ => None,
    }
}

/// The `b` of `a.b`, `a.b.c` or `a.b[0]`, given all that follows the first dot.
pub(crate) fn first_property(rest: &Expr) -> Option<(&str, rhai::Position)> {
    match rest {
        Expr::Property(property, at) => Some((&property.2, *at)),
        Expr::Dot(chain, ..) | Expr::Index(chain, ..) => first_property(&chain.lhs),
        _ => None,
    }
}

/// The `c` of `a.b.c`, or of `a.b["c"]`.
pub(crate) fn last_property(chain: &Expr) -> Option<&str> {
    match chain {
        Expr::Property(property, _) => Some(&property.2),
        Expr::StringConstant(name, _) => Some(name),
        Expr::Dot(chain, ..) | Expr::Index(chain, ..) => last_property(&chain.rhs),
        _ => None,
    }
}
