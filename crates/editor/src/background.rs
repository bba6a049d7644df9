//! Work that is done on another thread, so that no frame waits for it.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, TryRecvError},
    },
    time::{Duration, Instant},
};

use crate::log::Logged;

/// Scripts get the room that they have on the main thread.
const STACK_BYTES: usize = 8 << 20;

/// How long one job may step the game on the window's own thread, so that keys are always heard.
const FRAME_BUDGET: Duration = Duration::from_millis(200);

/// A test of whether work that starts now, on the window's thread, may go on.
pub fn frame_budget() -> impl Fn() -> bool {
    let started = Instant::now();
    move || started.elapsed() < FRAME_BUDGET
}

/// Starts `work`, and asks for a frame once it has an answer. If the system has no thread to give,
/// the receiver is disconnected.
pub fn spawn<Answer: Send + 'static>(
    ctx: &egui::Context,
    work: impl FnOnce() -> Option<Answer> + Send + 'static,
) -> Receiver<Answer> {
    let (ctx, (sender, answers)) = (ctx.clone(), mpsc::channel());
    let job = move || {
        if work().is_some_and(|answer| sender.send(answer).is_ok()) {
            ctx.request_repaint();
        }
    };
    std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(job)
        .log_error("can't start a thread");
    answers
}

/// The latest answer to a question that keeps changing. Each answer is kept with its question, so
/// that an old one can't pass for current.
pub struct Background<Question, Answer> {
    running: Option<(Question, Receiver<Answer>, CancelOnDrop)>,
    done: Option<(Question, Answer)>,
}

/// Tells the work to give up once it is dropped.
pub struct CancelOnDrop(Arc<AtomicBool>);

impl CancelOnDrop {
    /// Gives the work's own test of whether it is still wanted too.
    pub fn new() -> (Self, impl Fn() -> bool + Send + 'static) {
        let is_wanted = Arc::new(AtomicBool::new(true));
        (Self(is_wanted.clone()), move || is_wanted.load(Ordering::Relaxed))
    }
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(false, Ordering::Relaxed);
    }
}

impl<Question, Answer> Default for Background<Question, Answer> {
    fn default() -> Self {
        Self { running: None, done: None }
    }
}

impl<Question: PartialEq, Answer: Send + 'static> Background<Question, Answer> {
    pub fn latest(&self) -> Option<&(Question, Answer)> {
        self.done.as_ref()
    }

    pub fn answer(&self, question: &Question) -> Option<&Answer> {
        self.done.as_ref().filter(|(asked, _)| asked == question).map(|(_, answer)| answer)
    }

    /// Stops work on any other question. Otherwise that work finishes first, so that answers keep
    /// coming during a drag however long each takes.
    pub fn give_up_all_but(&mut self, question: Option<&Question>) {
        self.running.take_if(|(asked, ..)| Some(&*asked) != question);
    }

    /// Call it on every frame. `prepare` runs only if there is work to start; the work is given a
    /// test of whether it is still wanted.
    pub fn ask<Work>(
        &mut self,
        ctx: &egui::Context,
        question: Question,
        prepare: impl FnOnce(&Question) -> Work,
    ) where
        Work: FnOnce(&dyn Fn() -> bool) -> Option<Answer> + Send + 'static,
    {
        if self.answer(&question).is_some() {
            self.running = None;
            return;
        }
        if let Some((asked, answers, wanted)) = self.running.take() {
            match answers.try_recv() {
                Ok(answer) => {
                    self.done = Some((asked, answer));
                    ctx.request_repaint();
                }
                Err(TryRecvError::Empty) => self.running = Some((asked, answers, wanted)),
                Err(TryRecvError::Disconnected) => {}
            }
        }
        if self.running.is_some() || self.answer(&question).is_some() {
            return;
        }
        let (work, (guard, is_wanted)) = (prepare(&question), CancelOnDrop::new());
        let answers = spawn(ctx, move || work(&is_wanted));
        self.running = Some((question, answers, guard));
    }
}
