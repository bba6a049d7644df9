//! A take, run with no window, to show that a player gives the same bits as the editor.

use belfry_runtime::{Take, Tape, World};
use belfry_scene::{FileError, Project};
use belfry_script::Scripts;

use crate::{GameError, Message, game::read_events};

pub struct Replay {
    world: World,
    tape: Tape,
}

impl Replay {
    pub fn start(project: &Project, take: &str) -> Result<Self, FileError> {
        let (take, scripts) = (Take::named(project, take)?, Scripts::load(project));
        let document = project.load(&take.scene)?.whole()?;
        scripts.require_for(&document)?;
        let (world, tape) = take.start(project, document, scripts)?;
        Ok(Self { world, tape })
    }

    /// Takes up to that many steps. After the last, it gives `done HASH`.
    pub fn run(
        &mut self,
        steps: u32,
        messages: &mut Vec<Message>,
    ) -> Result<Option<String>, GameError> {
        for _ in 0..steps {
            if self.world.steps() >= self.tape.steps() || self.world.has_quit() {
                return Ok(Some(format!("done {:016x}", self.world.hash())));
            }
            self.world.step(self.tape.input_after(self.world.steps()));
            read_events(&self.world, messages)?;
        }
        Ok(None)
    }
}
