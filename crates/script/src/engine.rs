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
    call::{self, Outcome, with_host, with_idle_call},
    functions,
};

pub(crate) const MAX_CALL_DEPTH: usize = 24;
/// Of Rhai's call levels.
pub(crate) const LEVELS_TO_A_HOOK: usize = 2;
pub(crate) const MAX_TEXT_BYTES: usize = 16 << 10;
/// In one array or map, with all that is inside it.
pub(crate) const MAX_ITEMS: usize = 4096;
/// Of arrays and maps inside each other.
const MAX_NESTING: usize = 32;
const MAX_VARIABLES: usize = 128;
const MAX_FUNCTIONS: usize = 512;
const MAX_EXPRESSION_DEPTH: usize = 96;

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
    // `curry` and `this` can grow a value where no limit looks, and `try` can repeat an error that
    // takes Rhai a long sleep to find.
    for keyword in ["eval", "import", "export", "curry", "this", "try"] {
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
        .set_max_call_levels(MAX_CALL_DEPTH + LEVELS_TO_A_HOOK)
        .set_max_expr_depths(MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_DEPTH)
        .set_max_string_size(MAX_TEXT_BYTES)
        .set_max_array_size(MAX_ITEMS)
        .set_max_map_size(MAX_ITEMS)
        .set_max_variables(MAX_VARIABLES)
        .set_max_functions(MAX_FUNCTIONS)
        .on_progress(|_| call::count_operation().map(Dynamic::from));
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
        Some(local) => weigh(name, local).map(|()| None),
        None => call::field_cell(name),
    });
    engine.on_parse_token(|token, _, _| match token {
        Token::Reserved(word) if *word == "spawn" => Token::Identifier(word),
        token => token,
    });
}

/// Looks at a variable each time that it is used. Rhai counts a copy of a whole array as one
/// operation, misses growth by `list[i] = other`, and lets nesting go deeper than a stack.
pub(crate) fn weigh(name: &str, variable: &Dynamic) -> Outcome<()> {
    /// About this many are copied in the time of one operation.
    const ITEMS_PER_OPERATION: usize = 8;
    let in_use = || format!("`{name}` is used inside a method that was called on it");
    let value = variable.read_lock::<Dynamic>().ok_or_else(in_use)?;
    let items = if value.is_array() || value.is_map() {
        let too_deep = || format!("`{name}` is nested past the limit of {MAX_NESTING} deep");
        let items = items_in(&value, MAX_NESTING).ok_or_else(too_deep)?;
        ENGINE.ensure_data_size_within_limits(&value)?;
        items
    } else {
        value.as_immutable_string_ref().map_or(0, |text| text.len())
    };
    if items < ITEMS_PER_OPERATION {
        return Ok(());
    }
    with_idle_call(|host, _| {
        host.spend(items / ITEMS_PER_OPERATION);
        Ok(())
    })
}

/// `None` if they go deeper than `depth`.
fn items_in(value: &Dynamic, depth: usize) -> Option<usize> {
    let inner = |item: &Dynamic| Some(items_in(item, depth.checked_sub(1)?)? + 1);
    (value.as_array_ref().map(|items| items.iter().map(inner).sum()))
        .or_else(|_| value.as_map_ref().map(|map| map.values().map(inner).sum()))
        .unwrap_or(Some(0))
}
