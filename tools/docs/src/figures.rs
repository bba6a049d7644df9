//! Quoted figures: sums in Rhai over the tracks of a run.

use std::{cell::RefCell, collections::BTreeMap};

use anyhow::{Context, anyhow};
use rhai::{Dynamic, Engine, EvalAltResult};

use crate::run::{Run, Stage};

/// How near a number must be for `reaches`: so near that the Inspector's four decimals show no difference.
const NEAR: f64 = 0.00005;

/// One number on each step of a stretch.
#[derive(Clone)]
struct Track(Vec<(i32, f64)>);

type Answer<T> = Result<T, Box<EvalAltResult>>;

impl Track {
    fn first(&self, test: impl Fn(f64) -> bool) -> Answer<i32> {
        let found = self.0.iter().find(|(_, value)| test(*value));
        found.map(|(step, _)| *step).ok_or("that never happens".into())
    }

    fn at(&self, wanted: i32) -> Answer<f64> {
        let found = self.0.iter().find(|(step, _)| *step == wanted);
        found.map(|(_, value)| *value).ok_or(format!("the run has no step {wanted}").into())
    }

    fn extreme(&self, pick: fn(f64, f64) -> f64) -> f64 {
        self.0.iter().map(|(_, value)| *value).fold(f64::NAN, pick)
    }

    fn within(&self, steps: std::ops::RangeInclusive<i32>) -> Self {
        Self(self.0.iter().copied().filter(|(step, _)| steps.contains(step)).collect())
    }

    fn last_change(&self) -> Answer<i32> {
        let changed = self.0.windows(2).rfind(|pair| pair[0].1 != pair[1].1);
        changed.map(|pair| pair[1].0).ok_or("it never changes".into())
    }
}

fn number(value: &Dynamic) -> Answer<f64> {
    (value.as_float().or(value.as_int().map(f64::from))).map_err(|_| "not a number".into())
}

fn engine() -> Engine {
    let mut engine = Engine::new();
    let first = |test: fn(f64, f64) -> bool| {
        move |track: Track, limit: Dynamic| {
            number(&limit).and_then(|limit| track.first(|value| test(value, limit)))
        }
    };
    let when = |pick| move |track: Track| track.first(|value| value == track.extreme(pick));
    engine
        .register_fn("at", |track: Track, step: i32| track.at(step))
        .register_fn("since", |track: Track, step: i32| track.within(step..=i32::MAX))
        .register_fn("up_to", |track: Track, step: i32| track.within(0..=step))
        .register_fn("least", |track: Track| track.extreme(f64::min))
        .register_fn("most", |track: Track| track.extreme(f64::max))
        .register_fn("when_least", when(f64::min))
        .register_fn("when_most", when(f64::max))
        .register_fn("reaches", first(|value, limit| (value - limit).abs() <= NEAR))
        .register_fn("goes_under", first(|value, limit| value < limit))
        .register_fn("goes_over", first(|value, limit| value > limit))
        .register_fn("last_change", |track: Track| track.last_change());
    engine
}

/// Works out a page's figures. Each run is made once.
pub struct Figures<'a> {
    stage: &'a Stage<'a>,
    engine: Engine,
    runs: RefCell<BTreeMap<String, Run>>,
}

impl<'a> Figures<'a> {
    pub fn new(stage: &'a Stage<'a>) -> Self {
        Self { stage, engine: engine(), runs: RefCell::default() }
    }

    /// `RUN; SUM`, where each `{FIELD}` in the sum is that field's track.
    pub fn work_out(&self, marker: &str) -> anyhow::Result<f64> {
        let (words, sum) = marker.split_once(';').unwrap_or(("", marker));
        let mut runs = self.runs.borrow_mut();
        if !runs.contains_key(words.trim()) {
            runs.insert(words.trim().into(), self.stage.run(words)?);
        }
        let (run, mut scope, mut code) = (&runs[words.trim()], rhai::Scope::new(), String::new());
        for (index, part) in sum.split(['{', '}']).enumerate() {
            if index % 2 == 0 {
                code += part;
            } else {
                let name = format!("track_{index}");
                code += &name;
                scope.push(name, Track((0..).zip(run.track(part)?).collect()));
            }
        }
        let value = self.engine.eval_expression_with_scope(&mut scope, &code);
        value.and_then(|value| number(&value)).map_err(|error| anyhow!("{error}"))
    }
}

/// Replaces the number that `text` ends on, and keeps its count of decimals.
pub fn requote(text: &mut String, figure: f64) -> anyhow::Result<()> {
    let digits = text.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let old = text.get(digits.len()..).filter(|old| !old.is_empty());
    let old = old.context("a figure's marker must come straight after a number")?;
    let decimals = old.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    text.truncate(digits.strip_suffix(['−', '-']).unwrap_or(digits).len());
    let size = format!("{:.decimals$}", figure.abs());
    if figure < 0.0 && size.contains(|c| matches!(c, '1'..='9')) {
        text.push('−');
    }
    text.push_str(&size);
    Ok(())
}
