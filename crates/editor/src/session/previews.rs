//! The game as it will be published: in a browser, or in a window of its own.

use std::{
    collections::BTreeMap,
    io::{self, BufRead, BufReader, Read},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, Sender, TryRecvError},
};

use belfry_player::desktop::this_program;
use belfry_scene::FileError;
use belfry_ship::{Bundle, ExportError, ExportOptions, Players, Server, Target};

use super::{Message, PanelId, Request, Scenes, Session, Severity};
use crate::{background, log::Logged};

type Site = BTreeMap<String, Vec<u8>>;

#[derive(Default)]
pub struct Previews {
    packing: Option<Receiver<Result<Site, ExportError>>>,
    /// Kept, so that an open page gets the newest game when it is loaded again.
    server: Option<Server>,
    window: Option<GameWindow>,
}

/// It closes when it is dropped.
struct GameWindow {
    process: Child,
    printed: Receiver<Message>,
}

impl Drop for GameWindow {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).log_error("can't close the game");
    }
}

impl Session {
    /// What an export of the saved project needs.
    pub(crate) fn export_options(
        &self,
        target: Target,
    ) -> Result<(ExportOptions, Players), FileError> {
        let belfry = this_program().map_err(|error| FileError::new("belfry", error))?;
        let first_scene = self.project.first_scene()?;
        Ok((ExportOptions { target, first_scene, with_takes: false }, Players::of(belfry)))
    }

    /// Puts an export's faults in the Console, and gives what to say of them.
    pub(crate) fn report_export_error(&mut self, error: ExportError) -> String {
        let ExportError::Faulty(errors) = error else { return error.to_string() };
        errors.into_iter().for_each(|error| self.report(error.into()));
        self.request(Request::Show(PanelId::CONSOLE));
        "Nothing was exported: the project has errors. The Console lists them.".into()
    }

    pub(crate) fn play_in_browser(&mut self, ctx: &egui::Context) {
        if !self.save(Scenes::ForExport) {
            return;
        }
        let Some((options, players)) = self.checked(self.export_options(Target::Web)) else {
            return;
        };
        let project = self.project.clone();
        self.say(Severity::Info, "Packing the game for the browser…");
        self.previews.packing = Some(background::spawn(ctx, move || {
            Some(Bundle::make(&project, &options, &players, &mut drop).and_then(|bundle| {
                Ok(bundle.read().map_err(|error| FileError::new("the game", error))?)
            }))
        }));
    }

    pub(crate) fn play_in_window(&mut self, ctx: &egui::Context) {
        self.previews.window = None;
        if self.save(Scenes::ForExport) {
            let opened = self.open_game_window(ctx);
            self.previews.window =
                self.checked(opened.map_err(|it| format!("The game can't be started: {it}")));
        }
    }

    fn open_game_window(&self, ctx: &egui::Context) -> io::Result<GameWindow> {
        let mut play = Command::new(this_program()?);
        let saves = self.save_folder().map_err(io::Error::other)?;
        play.arg("play").arg(self.project.root()).arg("--saves").arg(saves).stdin(Stdio::null());
        let process = play.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (sender, printed) = mpsc::channel();
        let mut window = GameWindow { process, printed };
        if let Some((out, errors)) = window.process.stdout.take().zip(window.process.stderr.take())
        {
            forward(out, Severity::Info, sender.clone(), ctx.clone())?;
            forward(errors, Severity::Warning, sender, ctx.clone())?;
        }
        Ok(window)
    }

    pub(crate) fn poll_previews(&mut self) {
        if let Some(window) = &self.previews.window {
            for message in Vec::from_iter(window.printed.try_iter()) {
                match message.severity {
                    Severity::Error => self.report(message),
                    Severity::Info | Severity::Warning => self.console.push(message),
                }
            }
        }
        let packed = match self.previews.packing.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return,
            Some(Err(TryRecvError::Disconnected)) => {
                Err("Packing failed; Help ▸ Log says why.".into())
            }
            Some(Ok(packed)) => packed.map_err(|error| self.report_export_error(error)),
        };
        self.previews.packing = None;
        match packed.and_then(|site| {
            self.serve(site).map_err(|it| format!("The game can't be served: {it}"))
        }) {
            Ok(url) => {
                let opened = open::that_detached(&url).or_log("can't open a browser");
                let said =
                    opened.map_or("No browser opened. The game is at", |()| "The game is at");
                self.report(Message::new(Severity::Info, format!("{said} {url}")));
            }
            Err(cause) => self.report(Message::new(Severity::Error, cause)),
        }
    }

    /// Gives the game's address.
    fn serve(&mut self, site: Site) -> io::Result<String> {
        if let Some(server) = &self.previews.server {
            server.replace(site);
            return Ok(server.url());
        }
        Ok(self.previews.server.insert(Server::start(site)?).url())
    }
}

/// Passes on each line that the game prints, until it ends.
fn forward(
    stream: impl Read + Send + 'static,
    severity: Severity,
    sender: Sender<Message>,
    ctx: egui::Context,
) -> io::Result<()> {
    let read = move || {
        for line in BufReader::new(stream).lines().map_while(Result::ok) {
            let message = match line.strip_prefix("error: ") {
                Some(cause) if severity != Severity::Info => Message::new(Severity::Error, cause),
                _ => Message::new(severity, line.trim_start()),
            };
            if sender.send(message).is_err() {
                return;
            }
            ctx.request_repaint();
        }
    };
    std::thread::Builder::new().name("game's output".into()).spawn(read).map(drop)
}
