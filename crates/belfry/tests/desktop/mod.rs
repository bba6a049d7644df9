//! A screen of its own for each test, and programs' windows on it. Needs `Xvfb` and `xdotool`.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

pub const BELFRY: &str = env!("CARGO_BIN_EXE_belfry");

/// Is killed when it is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

pub struct Desktop {
    _server: Running,
    display: String,
    /// Stands for the user's home, so that no test touches the real one.
    home: PathBuf,
}

pub struct Window<'a> {
    desktop: &'a Desktop,
    _program: Running,
    id: String,
}

impl Desktop {
    pub fn start(home: &Path) -> Self {
        let arguments =
            ["-displayfd", "1", "-screen", "0", "1600x900x24", "-nolisten", "tcp", "-noreset"];
        let server = Command::new("Xvfb")
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Running(server.expect("Xvfb is installed by `make test`"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { _server: server, display: format!(":{}", number.trim()), home: home.into() }
    }

    pub fn on_it<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command.env("XDG_DATA_HOME", self.home.join("data"));
        command.env("XDG_CONFIG_HOME", self.home.join("config")).env("XDG_RUNTIME_DIR", &self.home)
    }

    fn xdotool(&self, arguments: &[&str]) -> String {
        let output = self.on_it(Command::new("xdotool").args(arguments)).output();
        String::from_utf8_lossy(&output.expect("xdotool is installed by `make test`").stdout)
            .trim()
            .into()
    }

    /// Starts a program, waits for a window with `title` in its title, and gives it the keyboard.
    pub fn open(&self, command: &mut Command, title: &str) -> Window<'_> {
        let printed = File::create(self.home.join("printed")).unwrap();
        let program = Running(self.on_it(command).stdout(printed).spawn().unwrap());
        let mut window = Window { desktop: self, _program: program, id: String::new() };
        let find = || self.xdotool(&["search", "--onlyvisible", "--name", title]);
        window.wait_until("the window", || !find().is_empty());
        window.id = find();
        self.xdotool(&["windowfocus", "--sync", &window.id]);
        window
    }
}

impl Window<'_> {
    /// Arguments for `xdotool`: `["keydown", "d", "key", "F5"]`.
    pub fn keys(&self, arguments: &[&str]) {
        self.desktop.xdotool(arguments);
    }

    pub fn title(&self) -> String {
        self.desktop.xdotool(&["getwindowname", &self.id])
    }

    /// The whole lines on the program's standard output.
    pub fn printed(&self) -> Vec<String> {
        let text = fs::read_to_string(self.desktop.home.join("printed")).unwrap();
        text.split_inclusive('\n')
            .filter_map(|line| Some(line.strip_suffix('\n')?.into()))
            .collect()
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, done: impl Fn() -> bool) {
        let started = Instant::now();
        while !done() {
            assert!(
                started.elapsed() < Duration::from_secs(60),
                "waited in vain for {what}; the title is `{}`",
                self.title()
            );
            sleep(Duration::from_millis(30));
        }
    }

    #[track_caller]
    pub fn wait_for_title(&self, part: &str) {
        self.wait_until(part, || self.title().contains(part));
    }
}
