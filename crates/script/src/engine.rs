//! The one Rhai engine, closed off from the machine, with its limits.

use std::sync::LazyLock;

use rhai::{
    Dynamic, Engine, EvalAltResult, ImmutableString, OptimizationLevel, Token,
    packages::{
        ArithmeticPackage, BasicArrayPackage, BasicFnPackage, BasicIteratorPackage,
        BasicMapPackage, BasicMathPackage, BasicStringPackage, LogicPackage, MoreStringPackage,
        Package,
    },
};

use crate::{
    call::{self, Outcome, with_host},
    functions,
};

/// For one call of one hook.
pub(crate) const MAX_OPERATIONS: u64 = 500_000;
pub(crate) const MAX_CALL_DEPTH: usize = 24;
pub(crate) const MAX_TEXT_BYTES: usize = 16 << 10;
/// In one array or map, with all that is inside it.
pub(crate) const MAX_ITEMS: usize = 4096;
const MAX_VARIABLES: usize = 128;
const MAX_FUNCTIONS: usize = 512;
const MAX_EXPRESSION_DEPTH: usize = 96;
/// Operations between two reports to the host.
const REPORT_EVERY: usize = 32;

pub(crate) static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    // A raw engine has no way to files, and these packages have no clock and no `sleep`.
    let mut engine = Engine::new_raw();
    ArithmeticPackage::new().register_into_engine(&mut engine);
    LogicPackage::new().register_into_engine(&mut engine);
    BasicMathPackage::new().register_into_engine(&mut engine);
    BasicStringPackage::new().register_into_engine(&mut engine);
    MoreStringPackage::new().register_into_engine(&mut engine);
    BasicIteratorPackage::new().register_into_engine(&mut engine);
    BasicArrayPackage::new().register_into_engine(&mut engine);
    BasicMapPackage::new().register_into_engine(&mut engine);
    BasicFnPackage::new().register_into_engine(&mut engine);
    // `curry` can double a value's size where no limit looks.
    for keyword in ["eval", "import", "export", "curry"] {
        engine.disable_symbol(keyword);
    }
    // Checking names needs every call as it was written.
    engine.set_optimization_level(OptimizationLevel::None);
    limit(&mut engine);
    connect(&mut engine);
    functions::register(&mut engine);
    engine
});

fn limit(engine: &mut Engine) {
    engine
        .set_max_operations(MAX_OPERATIONS)
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_expr_depths(MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_DEPTH)
        .set_max_string_size(MAX_TEXT_BYTES)
        .set_max_array_size(MAX_ITEMS)
        .set_max_map_size(MAX_ITEMS)
        .set_max_variables(MAX_VARIABLES)
        .set_max_functions(MAX_FUNCTIONS)
        .on_progress(|operations| {
            let overworked = || {
                with_host(|host, _| {
                    host.spend(REPORT_EVERY);
                    Ok(host.is_overworked())
                })
            };
            (operations % REPORT_EVERY as u64 == 0 && overworked().unwrap_or(false))
                .then_some(Dynamic::UNIT)
        });
    // Rhai's own build the whole result before they look at its size, or never finish.
    engine.register_fn("replace", |text: &mut ImmutableString, old: &str, new: &str| {
        fits(text.matches(old).count() * new.len())?;
        *text = text.replace(old, new).into();
        Outcome::Ok(())
    });
    engine.register_fn("replace", |text: &mut ImmutableString, old: char, new: &str| {
        fits(text.matches(old).count() * new.len())?;
        *text = text.replace(old, new).into();
        Outcome::Ok(())
    });
    engine.register_fn("pad", |text: &mut ImmutableString, length: i32, padding: &str| {
        let missing = usize::try_from(length).unwrap_or(0).saturating_sub(text.chars().count());
        fits(missing)?;
        text.make_mut().extend(padding.chars().cycle().take(missing));
        Outcome::Ok(())
    });
}

fn fits(bytes: usize) -> Outcome<()> {
    if bytes > MAX_TEXT_BYTES {
        return Err(EvalAltResult::ErrorDataTooLarge(String::new(), rhai::Position::NONE).into());
    }
    Ok(())
}

#[allow(deprecated, reason = "Rhai marks its volatile calls so")]
fn connect(engine: &mut Engine) {
    let print = |text: &str| {
        with_host(|host, me| {
            host.print(me, text);
            Ok(())
        })
        .unwrap_or_default();
    };
    engine.on_print(print).on_debug(move |text, _, _| print(text));
    engine.on_var(|name, _, context| match context.scope().get(name) {
        Some(local) => weigh(local).map(|()| None),
        None => call::field_cell(name),
    });
    engine.on_parse_token(|token, _, _| match token {
        Token::Reserved(word) if *word == "spawn" => Token::Identifier(word),
        token => token,
    });
}

/// Rhai counts a copy of a whole array as one operation, and misses growth by `list[i] = other`.
fn weigh(local: &Dynamic) -> Outcome<()> {
    /// About this many are copied in the time of one operation.
    const ITEMS_PER_OPERATION: usize = 8;
    if local.is_shared() || !(local.is_array() || local.is_map()) {
        return Ok(());
    }
    ENGINE.ensure_data_size_within_limits(local)?;
    with_host(|host, _| {
        host.spend(items_in(local) / ITEMS_PER_OPERATION);
        Ok(())
    })
}

fn items_in(value: &Dynamic) -> usize {
    (value.as_array_ref().map(|items| items.iter().map(items_in).sum()))
        .or_else(|_| value.as_map_ref().map(|map| map.values().map(items_in).sum()))
        .unwrap_or(0_usize)
        + 1
}
