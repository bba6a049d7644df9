//! Writing a take's file.

use belfry_reflect::{
    Value,
    ron_file::{Defaults, Writer},
};
use belfry_scene::FORMAT_VERSION;

use super::{Claim, Expectation, Take, Test};

impl Take {
    pub fn to_text(&self) -> String {
        Writer::file(FORMAT_VERSION, Defaults::LeftOut, &self.comments, |out| self.write(out))
    }

    fn write(&self, out: &mut Writer) {
        if !self.about.is_empty() {
            out.field("about", &Value::Text(self.about.clone()));
        }
        out.field("scene", &Value::Asset(self.scene.clone()));
        out.line(&format!("steps: {},", self.steps));
        let quoted = |text: &str| Writer::quoted(text);
        let entry = |((name, value), _): &((String, String), _)| {
            format!("{}: {}", quoted(name), quoted(value))
        };
        section(out, "set: {", self.set.iter().map(entry));
        section(out, "variables: {", self.variables.iter().map(entry));
        if let Some((slot, save)) = &self.save {
            out.field("slot", &Value::Int((*slot).into()));
            out.block("save: (", |out| save.write(out));
        }
        let holds = self.keys.holds.iter().map(|(hold, _)| {
            quoted(&format!("{}:{}..{}", hold.action, hold.after.start, hold.after.end))
        });
        section(out, "hold: [", holds);
        let taps =
            self.keys.taps.iter().map(|((action, step), _)| quoted(&format!("{action}:{step}")));
        section(out, "tap: [", taps);
        let pointer = self.keys.pointer.iter().map(|(step, (at, down))| {
            let down = if *down { ", down: true" } else { "" };
            format!("(step: {step}, at: {}{down})", Value::Vec2(*at))
        });
        section(out, "pointer: [", pointer);
        section(out, "expect: [", self.expect.iter().map(expectation));
    }
}

fn section(out: &mut Writer, head: &str, lines: impl Iterator<Item = String>) {
    let mut lines = lines.peekable();
    if lines.peek().is_some() {
        out.block(head, |out| lines.for_each(|line| out.line(&format!("{line},"))));
    }
}

fn expectation(expected: &Expectation) -> String {
    let mut parts = vec![format!("step: {}", expected.step)];
    if expected.until != expected.step {
        parts.push(format!("until: {}", expected.until));
    }
    parts.push(match &expected.claim {
        Claim::Field(field, wanted) => {
            format!("field: {}, {}", Writer::quoted(field), test(wanted))
        }
        Claim::Variable(name, wanted) => {
            format!("variable: {}, {}", Writer::quoted(name), test(wanted))
        }
        Claim::Exists(node, exists) => format!("node: {}, exists: {exists}", Writer::quoted(node)),
        Claim::Won(won) => format!("won: {won}"),
        Claim::Scene(scene) => format!("scene: {}", Writer::quoted(scene.as_str())),
    });
    parts.extend(expected.first_since.map(|since| match since {
        0 => "first: true".into(),
        _ => format!("first: true, since: {since}"),
    }));
    format!("({})", parts.join(", "))
}

fn test(test: &Test) -> String {
    match test {
        Test::Equals(value) => format!("equals: {value}"),
        Test::Near(value, margin) if *margin == Test::NEAR => format!("near: {value}"),
        Test::Near(value, margin) => format!("near: {value}, within: {margin:?}"),
        Test::MoreThan(limit) => format!("more_than: {limit:?}"),
        Test::LessThan(limit) => format!("less_than: {limit:?}"),
    }
}
