//! The game's variables, saved games, pausing and quitting.

use belfry_scene::components::SavedGame;
use rhai::{Dynamic, Engine};

use crate::{
    CallError, Host,
    call::with_host,
    convert::{dynamic_of, value_of},
};

/// What scripts call the variables, unless they have something of that name themselves.
pub(crate) const GAME: &str = "game";

#[derive(Clone, Copy)]
pub(crate) struct Game;

impl Game {
    /// Rhai assigns only through variables and shared values.
    pub fn variable() -> Dynamic {
        Dynamic::from(Self).into_shared()
    }
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .register_type_with_name::<Game>("Game")
        .register_indexer_get(|_: &mut Game, name: &str| {
            with_host(|host, _| {
                let document = host.document();
                let first = document.settings.variables.named(name)?;
                Ok(dynamic_of(document.variable(name).unwrap_or(first).to_value(), &[]))
            })
        })
        .register_indexer_set(|_: &mut Game, name: &str, value: Dynamic| {
            with_host(|host, _| {
                let value = host.document().accept_variable(name, &value_of(&value)?)?;
                host.set_variable(name, value);
                Ok(())
            })
        });

    with_slot(engine, "save_game", |host, slot| host.save_game(slot));
    with_slot(engine, "load_game", |host, slot| host.load_game(slot));
    with_slot(engine, "has_save", |host, slot| host.has_save(slot));
    with_slot(engine, "erase_save", |host, slot| host.erase_save(slot));

    for (name, is_paused) in [("pause", true), ("resume", false)] {
        function!(engine, name, |host, _| {
            host.set_paused(is_paused);
            Ok(())
        });
    }
    function!(engine, "paused", |host, _| Ok(host.is_paused()));
    function!(engine, "quit", |host, _| {
        host.quit();
        Ok(())
    });
}

fn with_slot<T: Clone + Send + Sync + 'static>(
    engine: &mut Engine,
    name: &str,
    act: fn(&mut dyn Host, u32) -> T,
) {
    function!(engine, name, |host, _| Ok(act(host, 1)));
    function!(engine, name, |host, _, slot: i32| {
        let known = u32::try_from(slot).ok().filter(|it| *it <= SavedGame::LAST_SLOT);
        let past =
            || CallError::from(format!("a slot is from 0 to {}, not {slot}", SavedGame::LAST_SLOT));
        Ok(act(host, known.ok_or_else(past)?))
    });
}
