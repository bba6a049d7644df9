//! "Expect this", from a field's menu in the Inspector.

use belfry_reflect::Value;
use belfry_runtime::{Claim, Expectation, Test};
use belfry_scene::{Address, NodeId, Owner};
use heck::ToSnakeCase;

use super::{Session, Severity};

/// Adds an expectation to the running game's take: this field has its present value on this step.
pub fn expect_this(session: &mut Session, id: NodeId, address: &Address) {
    let Some(play) = &mut session.play else { return };
    let scene = &play.view().scene;
    let Some(name) = scene.unique_name(id) else {
        return session.say(
            Severity::Warning,
            "Give this node a name of its own first: a take finds it by name.",
        );
    };
    let value = match (&address.owner, address.path.as_str()) {
        (Owner::Node, "position") => Some(Value::Vec2(scene.world_position(id))),
        _ => scene.node(id).and_then(|node| node.read(address, session.scripts.tables()).ok()),
    };
    let Some(value) = value else { return };
    let field = match &address.owner {
        Owner::Node => format!("{name}.{}", address.path),
        owner => format!("{name}.{}.{}", owner.label().to_snake_case(), address.path),
    };
    let (step, claim) = (play.world().steps(), Claim::Field(field, Test::of(value)));
    let said =
        format!("On step {step} this run expects {claim}. Save it as a take to have that checked.");
    play.expect(Expectation::on(step, claim));
    session.say(Severity::Info, said);
}
