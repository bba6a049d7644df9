//! The real editor with no window, worked by clicks and keys as a person works it.
//! Controls are found by their accessible names.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use belfry_editor::{App, Canvas, Session};
use belfry_reflect::Value;
use belfry_scene::{Document, Node};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Role, Vec2, vec2};
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable, by},
};
use glam::DVec2;

use crate::{Scratch, asset};

/// How the editor is shown.
#[derive(Clone, Copy)]
pub struct Screen {
    /// In points.
    pub size: Vec2,
    pub pixels_per_point: f32,
    /// Whether it can take pictures, which needs a graphics adapter.
    pub draws: bool,
}

impl Default for Screen {
    fn default() -> Self {
        Self { size: vec2(1600.0, 900.0), pixels_per_point: 1.0, draws: false }
    }
}

pub struct Driver {
    pub harness: Harness<'static, App>,
    /// What the editor last put on the clipboard.
    pub clipboard: String,
    /// The graphics device, on a screen that draws.
    pub device: Option<eframe::wgpu::Device>,
}

impl Driver {
    pub fn open(scratch: &Scratch, scene: &str) -> Self {
        Self::open_on(scratch, scene, Screen::default())
    }

    pub fn open_on(scratch: &Scratch, scene: &str, screen: Screen) -> Self {
        let mut app = App::new(None);
        app.open(scratch.project.clone(), &asset(scene)).unwrap();
        Self::start(app, screen)
    }

    pub fn start(app: App, screen: Screen) -> Self {
        let builder = Harness::builder()
            .with_size(screen.size)
            .with_pixels_per_point(screen.pixels_per_point)
            .with_step_dt(1.0 / 60.0)
            .with_os(egui::os::OperatingSystem::Nix)
            .with_render_cursor(false)
            // The dock's splitters have no names; `unnamed_controls` checks all the rest.
            .with_accessibility_check(false);
        let builder = if screen.draws { builder.wgpu() } else { builder };
        let mut device = None;
        let harness = builder.build_eframe(|context| {
            device = context.wgpu_render_state.as_ref().map(|state| state.device.clone());
            app.attached(
                &context.egui_ctx,
                context.wgpu_render_state.as_ref().map(|state| state.target_format),
            )
        });
        let mut driver = Self { harness, clipboard: String::new(), device };
        driver.frames(3);
        driver
    }

    pub fn session(&self) -> &Session {
        self.harness.state().session().expect("a project is open")
    }

    pub fn document(&self) -> &Document {
        self.session().document()
    }

    pub fn node(&self, name: &str) -> &Node {
        let scene = &self.document().scene;
        scene.node(scene.find(name).unwrap()).unwrap()
    }

    /// A built-in field, named as `--set` names it.
    pub fn field(&self, target: &str) -> Value {
        let (id, address) = self.document().locate(target).unwrap();
        self.document().scene.node(id).unwrap().read(&address, &Default::default()).unwrap()
    }

    pub fn canvas(&self) -> Canvas {
        self.harness.state().canvas().expect("the Viewport has been shown")
    }

    /// Where a place in the world is on the screen.
    pub fn on_screen(&self, x: f64, y: f64) -> Pos2 {
        self.canvas().screen(DVec2::new(x, y))
    }

    /// Each is a sixtieth of a second.
    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.harness.step();
            // A time that a test has set holds for one frame.
            self.harness.input_mut().time = None;
            for command in &self.harness.output().platform_output.commands {
                if let egui::OutputCommand::CopyText(text) = command {
                    self.clipboard.clone_from(text);
                }
            }
        }
    }

    /// What eframe does instead of a frame while the window is minimised. Returns what the editor
    /// asked of the window.
    pub fn tick_hidden(&mut self, closing: bool) -> Vec<egui::ViewportCommand> {
        let mut input = egui::RawInput::default();
        let window = input.viewports.entry(egui::ViewportId::ROOT).or_default();
        window.minimized = Some(true);
        window.events.extend(closing.then_some(egui::ViewportEvent::Close));
        let output = self.harness.ctx.clone().run_logic(&input, |ctx| {
            eframe::App::logic(self.harness.state_mut(), ctx, &mut eframe::Frame::_new_kittest());
        });
        output.viewport_commands.into_values().flatten().collect()
    }

    /// One frame that brings all these events.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.frames(1);
    }

    /// Runs frames until something that comes from the disk or another thread has happened.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !done(self) {
            assert!(started.elapsed() < Duration::from_secs(60), "it never happened: {what}");
            std::thread::sleep(Duration::from_millis(10));
            self.frames(1);
        }
    }

    /// Where the controls of that name are, those in a popup or dialog last.
    pub fn all(&self, name: &str) -> Vec<Rect> {
        let found = self.harness.query_all(by().label(name).include_labels());
        let mut found: Vec<_> = found
            .map(|node| (node.accesskit_node().role(), node.rect()))
            .filter(|(role, _)| *role != Role::TextRun)
            .collect();
        if found.iter().any(|(role, _)| *role != Role::Label) {
            found.retain(|(role, _)| *role != Role::Label);
        }
        found.into_iter().map(|(_, rect)| rect).collect()
    }

    pub fn has(&self, name: &str) -> bool {
        !self.all(name).is_empty()
    }

    /// Whether any label or control says this, among other things.
    pub fn says(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// The first button or row that says this, among other things.
    pub fn find_saying(&self, text: &str) -> Rect {
        self.harness.query_all(by().role(Role::Button).label_contains(text)).next().unwrap().rect()
    }

    /// What a field's control reads.
    pub fn reads(&self, name: &str) -> String {
        let node = self.harness.query_by_label(name);
        node.unwrap_or_else(|| panic!("there is no control called `{name}`"))
            .value()
            .unwrap_or_default()
    }

    /// The control of that name, after scrolling to it. Of several, the one on top.
    #[track_caller]
    pub fn find(&mut self, name: &str) -> Rect {
        assert!(self.has(name), "there is no control called `{name}`");
        if let Some(node) = self
            .harness
            .query_all(by().label(name).include_labels())
            .rfind(|node| node.accesskit_node().role() != Role::TextRun)
        {
            node.scroll_to_me();
        }
        // Scrolling may take several frames.

        let mut places = Vec::new();
        while !matches!(places[..], [.., a, b, c] if a == b && b == c) {
            self.frames(1);
            places.push(*self.all(name).last().unwrap());
        }
        places.pop().unwrap()
    }

    pub fn hover(&mut self, at: Pos2) {
        self.send([Event::PointerMoved(at)]);
    }

    pub fn hold(&mut self, modifiers: Modifiers) {
        self.send([Event::ModifiersChanged(modifiers)]);
    }

    pub fn button(&mut self, at: Pos2, button: PointerButton, pressed: bool) {
        let modifiers = self.harness.ctx.input(|input| input.modifiers);
        self.send([
            Event::PointerMoved(at),
            Event::PointerButton { pos: at, button, pressed, modifiers },
        ]);
    }

    pub fn click_with(&mut self, at: Pos2, button: PointerButton) {
        // A person's separate clicks are too far apart to count as a double one.
        let later = self.harness.ctx.input(|input| input.time) + 0.7;
        if !self.harness.state().session().is_some_and(Session::is_playing) {
            self.harness.input_mut().time = Some(later);
        }
        self.hover(at);
        self.button(at, button, true);
        self.button(at, button, false);
        self.frames(2);
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.click_with(at, PointerButton::Primary);
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        let at = self.find(name).center();
        self.click_at(at);
    }

    #[track_caller]
    pub fn right_click(&mut self, name: &str) {
        let at = self.find(name).center();
        self.click_with(at, PointerButton::Secondary);
    }

    #[track_caller]
    pub fn double_click(&mut self, name: &str) {
        let at = self.find(name).center();
        self.click_at(at);
        self.button(at, PointerButton::Primary, true);
        self.button(at, PointerButton::Primary, false);
        self.frames(2);
    }

    /// Presses at `from` and moves to `to`, leaving the button down.
    pub fn start_drag(&mut self, from: Pos2, to: Pos2) {
        self.hover(from);
        self.button(from, PointerButton::Primary, true);
        for share in [0.5, 1.0, 1.0] {
            self.hover(from.lerp(to, share));
        }
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.start_drag(from, to);
        self.button(to, PointerButton::Primary, false);
        self.frames(2);
    }

    #[track_caller]
    pub fn drag_onto(&mut self, from: &str, to: &str) {
        let (from, to) = (self.find(from).center(), self.find(to).center());
        self.drag(from, to);
    }

    /// A key going down or up, on a US keyboard.
    pub fn key_event(key: Key, modifiers: Modifiers, pressed: bool) -> Event {
        Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers }
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.send([Event::ModifiersChanged(modifiers), Self::key_event(key, modifiers, true)]);
        self.send([
            Self::key_event(key, modifiers, false),
            Event::ModifiersChanged(Modifiers::NONE),
        ]);
        self.frames(1);
    }

    /// A key that goes down and up within one frame.
    fn tap(&mut self, modifiers: Modifiers, key: Key) {
        self.send([true, false].map(|pressed| Self::key_event(key, modifiers, pressed)));
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn ctrl(&mut self, key: Key) {
        self.press_with(Modifiers::COMMAND, key);
    }

    pub fn type_text(&mut self, text: &str) {
        self.send([Event::Text(text.into())]);
        self.frames(1);
    }

    pub fn paste(&mut self, text: &str) {
        self.send([Event::Paste(text.into())]);
        self.frames(2);
    }

    /// Types a line, and Enter.
    pub fn enter(&mut self, text: &str) {
        self.send([Event::Text(text.into())]);
        self.tap(Modifiers::NONE, Key::Enter);
        self.frames(2);
    }

    /// Clicks a box, replaces what it holds, and presses Enter.
    #[track_caller]
    pub fn fill(&mut self, name: &str, text: &str) {
        self.click(name);
        self.tap(Modifiers::COMMAND, Key::A);
        if text.is_empty() {
            self.tap(Modifiers::NONE, Key::Backspace);
        }
        self.enter(text);
    }

    /// Runs a command from the palette.
    pub fn command(&mut self, label: &str) {
        self.ctrl(Key::P);
        self.frames(2);
        self.enter(label);
        self.frames(2);
    }

    /// Selects a node through the Hierarchy's filter.
    #[track_caller]
    pub fn select(&mut self, name: &str) {
        self.fill("Filter nodes", name);
        self.click(name);
        self.fill("Filter nodes", "");
    }

    /// Drops a file on the window, as the desktop does.
    pub fn drop_file(&mut self, file: &Path) {
        #[derive(Debug)]
        struct Dropped(PathBuf);
        impl egui::DroppedFile for Dropped {
            fn path(&self) -> &Path {
                &self.0
            }
            fn bytes(&self) -> Result<Vec<u8>, String> {
                fs::read(&self.0).map_err(|error| error.to_string())
            }
        }
        self.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(file.into())));
        self.frames(3);
    }

    /// The controls on the screen that a screen reader couldn't name.
    pub fn unnamed_controls(&self) -> Vec<String> {
        self.harness
            .unnamed_widgets()
            .into_iter()
            .filter(|control| !control.starts_with("Splitter"))
            .collect()
    }
}
