//! The real program in a real window, on a display of its own.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use belfry_tests::Scratch;
use x11rb::{
    connection::Connection,
    protocol::{
        Event,
        xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask},
    },
};

use crate::{Verdict, clock};

const PATIENCE: Duration = Duration::from_secs(60);

pub fn run() -> Result<Vec<Verdict>> {
    let (display, scratch) = (Display::start()?, Scratch::tower());
    let [bare, ours, bare_memory, memory] = clock::medians(7, |_| {
        let figures = |window: Window| anyhow::Ok((window.launch, window.peak_mebibytes()?));
        let bare = figures(display.open("bare-window", scratch.project.root())?)?;
        let ours = figures(display.open_editor(scratch.project.root())?)?;
        Ok([bare.0, ours.0, bare.1, ours.1])
    })?;
    let ratio = memory / bare_memory;
    // The least frame takes far more than a millisecond.
    let idle = display.open_editor(scratch.project.root())?.busy_during(Duration::from_secs(5))?;
    Ok(vec![
        Verdict::of_ratio("Launch, against a bare window", [bare, ours], 1.5),
        Verdict::new(
            "Memory, against a bare window",
            format!("{memory:.0} MiB against {bare_memory:.0}: {ratio:.2}× (at most 1.5×)"),
            ratio <= 1.5,
        ),
        Verdict::new(
            "An editor left alone",
            format!("{} of work in 5 s (no frames)", clock::text(idle)),
            idle < 1e-3,
        ),
    ])
}

/// A process that ends when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

pub struct Display {
    name: String,
    /// Keeps the runs out of the person's own preferences.
    preferences: tempfile::TempDir,
    _server: Running,
}

pub struct Window {
    process: Running,
    /// The seconds from starting it to its first frame.
    launch: f64,
}

impl Display {
    pub fn start() -> Result<Self> {
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1600x900x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let (mut server, mut number) = (Running(server.context("starting Xvfb")?), String::new());
        BufReader::new(server.0.stdout.as_mut().context("no pipe")?).read_line(&mut number)?;
        let name = format!(":{}", number.trim().parse::<u32>().context("Xvfb gave no display")?);
        Ok(Self { name, preferences: tempfile::tempdir()?, _server: server })
    }

    pub fn open_editor(&self, project: &Path) -> Result<Window> {
        self.open("belfry", project)
    }

    /// Starts a program that was built beside this one, and waits until it has come to rest.
    fn open(&self, program: &str, project: &Path) -> Result<Window> {
        let (connection, screen) = x11rb::connect(Some(&self.name))?;
        let listening = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
        let root = connection.setup().roots[screen].root;
        connection.change_window_attributes(root, &listening)?.check()?;

        let start = Instant::now();
        let process = Command::new(std::env::current_exe()?.with_file_name(program))
            .arg(project)
            .env("DISPLAY", &self.name)
            .env("XDG_CONFIG_HOME", self.preferences.path())
            .env_remove("WAYLAND_DISPLAY")
            .stderr(Stdio::null())
            .spawn();
        let mut process = Running(process.with_context(|| format!("starting {program}"))?);
        // eframe shows its window only once it has painted a frame.
        while !matches!(connection.poll_for_event()?, Some(Event::MapNotify(_))) {
            let may_come = process.0.try_wait()?.is_none() && start.elapsed() < PATIENCE;
            ensure!(may_come, "{program} opened no window");
            sleep(Duration::from_millis(1));
        }
        let window = Window { process, launch: start.elapsed().as_secs_f64() };
        while window.busy_during(Duration::from_secs(1))? > 0.0 && start.elapsed() < PATIENCE {}
        Ok(window)
    }
}

impl Window {
    /// The seconds for which its main thread runs.
    fn busy_during(&self, time: Duration) -> Result<f64> {
        let before = self.figure("schedstat", "")?;
        sleep(time);
        Ok((self.figure("schedstat", "")? - before) * 1e-9)
    }

    pub fn peak_mebibytes(&self) -> Result<f64> {
        Ok(self.figure("status", "VmHWM:")? / 1024.0)
    }

    /// The number after `label` in one of the files that Linux keeps on the process.
    fn figure(&self, file: &str, label: &str) -> Result<f64> {
        let text = fs::read_to_string(format!("/proc/{}/{file}", self.process.0.id()))?;
        let word = text.split_once(label).and_then(|(_, rest)| rest.split_whitespace().next());
        Ok(word.with_context(|| format!("{file} has no {label}"))?.parse()?)
    }
}
