//! Reading a take's file.

use std::borrow::Cow;

use belfry_reflect::{
    Unknown, Value,
    ron_file::{Element, RonFile},
};
use belfry_scene::{AssetPath, FORMAT_VERSION, FileError};
use glam::DVec2;

use super::{Claim, Expectation, Keys, Placed, Take, Test};

type Read<T> = Result<T, FileError>;

/// The fields of a record. Any that it shouldn't have is an error: a misspelt check must not pass.
struct Fields<'a>(Vec<(Cow<'a, str>, Element<'a>)>);

impl<'a> Fields<'a> {
    fn new(fields: Vec<(Cow<'a, str>, Element<'a>)>, known: &[&str]) -> Read<Self> {
        match fields.iter().find(|(name, _)| !known.contains(&&**name)) {
            Some((name, element)) => Err(element.error(Unknown::new("field", name, known))),
            None => Ok(Self(fields)),
        }
    }

    fn get(&self, wanted: &str) -> Option<Element<'a>> {
        self.0.iter().find(|(name, _)| name == wanted).map(|(_, element)| *element)
    }

    fn read<T>(&self, name: &str, read: impl FnOnce(Element<'a>) -> Read<T>) -> Read<Option<T>> {
        self.get(name).map(read).transpose()
    }

    fn list<T, C: FromIterator<T>>(
        &self,
        name: &str,
        read: impl Fn(Element<'a>) -> Read<T>,
    ) -> Read<C> {
        self.read(name, Element::items)?.into_iter().flatten().map(read).collect()
    }
}

impl Take {
    /// `file` is what messages call it.
    pub fn from_text(file: &str, text: &str) -> Result<Self, FileError> {
        const KNOWN: [&str; 11] = [
            "about",
            "scene",
            "steps",
            "set",
            "variables",
            "save",
            "slot",
            "hold",
            "tap",
            "pointer",
            "expect",
        ];
        let parsed = RonFile::parse(file, text)?;
        let fields = Fields::new(parsed.versioned(FORMAT_VERSION)?, &KNOWN)?;
        let no_scene =
            || FileError::new(file, "a take needs a `scene`, such as \"scenes/tower.ron\"");
        let keys = Keys {
            holds: fields.list("hold", hold)?,
            taps: fields.list("tap", tap)?,
            pointer: fields.list("pointer", pointer)?,
        };
        let expect: Vec<_> = fields.list("expect", expectation)?;
        let last = expect.iter().map(|it| it.until).fold(keys.last_step(), u64::max);
        let set = fields.read("set", Element::entries)?.into_iter().flatten().map(assignment);
        let variables =
            fields.read("variables", Element::entries)?.into_iter().flatten().map(assignment);
        if let Some((variables, _)) = fields.get("variables").zip(fields.get("save")) {
            return Err(variables.error(
                "a take that starts from a `save` has that save's variables; change them there",
            ));
        }
        let slot = fields.read("slot", Element::parse)?.unwrap_or(1);
        let take = Self {
            file: file.into(),
            about: fields.read("about", Element::parse)?.unwrap_or_default(),
            scene: fields.read("scene", path)?.ok_or_else(no_scene)?,
            steps: fields.read("steps", step)?.unwrap_or(last),
            set: set.collect::<Read<_>>()?,
            variables: variables.collect::<Read<_>>()?,
            save: fields.read("save", crate::Save::read)?.map(|save| (slot, save.into())),
            keys,
            expect,
            comments: parsed.root().comments(&[]),
        };
        match take.expect.iter().find(|it| it.until > take.steps) {
            Some(late) => Err(take.error(
                late.position,
                format!("step {} is past the take's end: it has {} steps", late.until, take.steps),
            )),
            None => Ok(take),
        }
    }
}

fn path(element: Element) -> Read<AssetPath> {
    AssetPath::new(&element.parse::<String>()?).map_err(|cause| element.error(cause))
}

fn step(element: Element) -> Read<u64> {
    let step = element.parse().map_err(|_| element.error("a step is a whole number, from 0 up"))?;
    within_limit(element, step)
}

fn within_limit(element: Element, step: u64) -> Read<u64> {
    let past = || element.error(format!("step {step} is past the limit of {}", Take::MAX_STEPS));
    if step <= Take::MAX_STEPS { Ok(step) } else { Err(past()) }
}

fn number(element: Element) -> Read<f64> {
    element.value()?.as_f64().ok_or_else(|| element.error("this must be a number"))
}

/// A value is text as `--set` takes it, or plain RON.
fn assignment((field, element): (Cow<str>, Element)) -> Read<Placed<(String, String)>> {
    let typed = match element.value()? {
        Value::Text(text) => text,
        value => value.to_string(),
    };
    Ok(((field.into(), typed), Some(element.position())))
}

fn hold(element: Element) -> Read<Placed<crate::Hold>> {
    let hold: crate::Hold =
        element.parse::<String>()?.parse().map_err(|cause| element.error(cause))?;
    within_limit(element, hold.after.end)?;
    Ok((hold, Some(element.position())))
}

fn tap(element: Element) -> Read<Placed<(String, u64)>> {
    let text: String = element.parse()?;
    let (action, step) = (text.rsplit_once(':'))
        .and_then(|(action, step)| Some((action, step.trim().parse().ok().filter(|it| *it > 0)?)))
        .ok_or_else(|| {
            element.error("write ACTION:STEP with a step from 1 up, such as `jump:54`")
        })?;
    Ok(((action.trim().into(), within_limit(element, step)?), Some(element.position())))
}

fn pointer(element: Element) -> Read<(u64, (DVec2, bool))> {
    let fields = Fields::new(element.fields()?, &["step", "at", "down"])?;
    match (fields.read("step", step)?, fields.read("at", Element::value)?) {
        (Some(step @ 1..), Some(Value::Vec2(at))) => {
            Ok((step, (at, fields.read("down", Element::parse)?.unwrap_or(false))))
        }
        _ => Err(element.error("write (step: 1, at: (X, Y), down: false), with a step from 1 up")),
    }
}

fn expectation(element: Element) -> Read<Expectation> {
    const WHEN: [&str; 4] = ["step", "until", "first", "since"];
    const WHAT: [&str; 11] = [
        "field",
        "variable",
        "equals",
        "near",
        "within",
        "more_than",
        "less_than",
        "node",
        "exists",
        "scene",
        "won",
    ];
    let fields = Fields::new(element.fields()?, &[&WHEN[..], &WHAT].concat())?;
    let due = fields.read("step", step)?.ok_or_else(|| element.error("this needs a `step`"))?;
    let until = fields.read("until", step)?.unwrap_or(due);
    let first_since = match (fields.read("first", Element::parse)?, fields.read("since", step)?) {
        (Some(true), since) => Some(since.unwrap_or(0)),
        (_, None) => None,
        (_, Some(_)) => return Err(element.error("`since` goes with `first: true`")),
    };
    if until < due || first_since.is_some_and(|since| since > due) {
        return Err(element.error("`since`, `step` and `until` must be in that order"));
    }
    let given: Vec<_> = WHAT.iter().filter_map(|name| Some((*name, fields.get(name)?))).collect();
    let claim = claim(element, &given)?;
    Ok(Expectation { step: due, until, first_since, claim, position: Some(element.position()) })
}

fn claim(whole: Element, given: &[(&str, Element)]) -> Read<Claim> {
    const ONE_THING: &str = "expect one thing: a `field` or a `variable` with one of `equals`, `near`, `more_than` and `less_than`; a `node` with `exists`; a `scene`; or `won`";
    let near = |element: &Element, margin| match element.value()? {
        value @ (Value::Int(_) | Value::Float(_) | Value::Vec2(_)) => Ok(Test::Near(value, margin)),
        _ => Err(element.error("`near` takes a number or a pair")),
    };
    let (subject, name, test) = match given {
        [("scene", scene)] => return Ok(Claim::Scene(path(*scene)?)),
        [("won", won)] => return Ok(Claim::Won(won.parse()?)),
        [("node", node), ("exists", exists)] => {
            return Ok(Claim::Exists(node.parse()?, exists.parse()?));
        }
        [(subject @ ("field" | "variable"), name), test @ ..] => (*subject, name, test),
        _ => return Err(whole.error(ONE_THING)),
    };
    let test = match test {
        [("equals", value)] => Test::Equals(value.value()?),
        [("near", value)] => near(value, Test::NEAR)?,
        [("near", value), ("within", margin)] => near(value, number(*margin)?.abs())?,
        [("more_than", limit)] => Test::MoreThan(number(*limit)?),
        [("less_than", limit)] => Test::LessThan(number(*limit)?),
        _ => return Err(whole.error(ONE_THING)),
    };
    Ok(if subject == "field" {
        Claim::Field(name.parse()?, test)
    } else {
        Claim::Variable(name.parse()?, test)
    })
}
