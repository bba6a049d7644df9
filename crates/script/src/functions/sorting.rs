//! Sorting that reports its comparer's errors. Rhai's own drops them, limits included, and panics
//! on an order that isn't consistent, such as a random one.

use rhai::{Array, Dynamic, Engine, FnPtr, NativeCallContext as Context};

use crate::call::Outcome;

pub(super) fn register(engine: &mut Engine) {
    for (in_place, copied) in [("sort", "order"), ("sort_by", "order_by")] {
        engine
            .register_fn(in_place, |context: Context, items: &mut Array, comparer: FnPtr| {
                sorted_by(&context, items, &comparer).map(|sorted| *items = sorted)
            })
            .register_fn(copied, |context: Context, items: Array, comparer: FnPtr| {
                sorted_by(&context, &items, &comparer)
            });
    }
    for (in_place, copied, operator) in [("sort", "order", ">"), ("sort_desc", "order_desc", "<")] {
        let order = move |context: Context, items: Array| {
            sorted(&items, |a, b| context.call_native_fn(operator, (a.clone(), b.clone())))
        };
        engine.register_fn(copied, order).register_fn(
            in_place,
            move |context: Context, items: &mut Array| {
                order(context, items.clone()).map(|sorted| *items = sorted)
            },
        );
    }
    engine.register_fn("dedup", |context: Context, items: &mut Array, same: FnPtr| {
        let mut kept = Array::new();
        for item in items.iter() {
            let repeats =
                |last: &Dynamic| same.call_within_context(&context, (last.clone(), item.clone()));
            if !kept.last().map_or(Ok(false), repeats)? {
                kept.push(item.clone());
            }
        }
        *items = kept;
        Outcome::Ok(())
    });
}

/// The comparer gives a number that is below zero, or `true`, where its first item goes first.
fn sorted_by(context: &Context, items: &Array, comparer: &FnPtr) -> Outcome<Array> {
    sorted(items, |a, b| {
        let answer: Dynamic = comparer.call_within_context(context, (a.clone(), b.clone()))?;
        match answer.as_bool() {
            Ok(goes_first) => Ok(!goes_first),
            Err(_) => Ok(crate::convert::number(&answer)? > 0.0),
        }
    })
}

/// A stable binary insertion: arrays are short, and comparing costs far more than moving.
fn sorted(
    items: &Array,
    goes_after: impl Fn(&Dynamic, &Dynamic) -> Outcome<bool>,
) -> Outcome<Array> {
    let mut sorted = Array::with_capacity(items.len());
    for item in items {
        let (mut low, mut high) = (0, sorted.len());
        while low < high {
            let middle = low.midpoint(high);
            if goes_after(&sorted[middle], item)? { high = middle } else { low = middle + 1 }
        }
        sorted.insert(low, item.clone());
    }
    Ok(sorted)
}
