//! The sound device, opened again whenever it has been missing.
//!
//! `kira` gives up for good on a device that goes while no other is there, and needn't say so. A clock
//! that only the device's own thread advances shows whether it is still taking sound.

use std::{fmt::Debug, time::Duration};

use kira::{
    AudioManager,
    backend::Backend,
    clock::{ClockHandle, ClockSpeed, ClockTime},
};
use web_time::Instant;

/// How often the device is checked, or looked for.
pub const CHECK_EVERY: Duration = Duration::from_secs(2);

pub struct Device<B: Backend> {
    open: Option<(AudioManager<B>, ClockHandle)>,
    /// When it was last checked, and what the clock said.
    checked: Option<(Instant, Option<ClockTime>)>,
    has_warned: bool,
}

impl<B: Backend<Settings: Default, Error: Debug>> Device<B> {
    pub fn closed() -> Self {
        Self { open: None, checked: None, has_warned: false }
    }

    pub fn manager(&mut self) -> Option<&mut AudioManager<B>> {
        self.open.as_mut().map(|(manager, _)| manager)
    }

    /// Opens it if it is missing or has stalled. If it says that it did, nothing is playing.
    pub fn reopen_if_lost(&mut self, now: Instant) -> bool {
        if self.checked.is_some_and(|(when, _)| now < when + CHECK_EVERY) {
            return false;
        }
        let time_before = self.checked.and_then(|(_, time)| time);
        let is_lost = self.open.as_ref().is_none_or(|(_, clock)| Some(clock.time()) == time_before);
        if is_lost {
            // Some systems give a device to only one stream at a time, so the old one goes first.
            self.open = None;
            self.open = self.try_open();
        }
        self.checked = Some((now, self.open.as_ref().map(|(_, clock)| clock.time())));
        is_lost && self.open.is_some()
    }

    fn try_open(&mut self) -> Option<(AudioManager<B>, ClockHandle)> {
        let opened = AudioManager::new(Default::default()).inspect_err(|error| {
            if !std::mem::replace(&mut self.has_warned, true) {
                tracing::info!("the sound device can't be opened: {error:?}");
                tracing::warn!("no sound until there is a device");
            }
        });
        let mut manager = opened.ok()?;
        let clock = manager.add_clock(ClockSpeed::TicksPerSecond(100.0));
        let mut clock = clock.inspect_err(|error| tracing::warn!("no sound: {error}")).ok()?;
        clock.start();
        self.has_warned = false;
        Some((manager, clock))
    }
}
