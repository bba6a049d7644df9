//! The Tutorial panel, and the start page's way into it.

mod checking;
mod pictures;
mod prose;
pub mod start;
mod watching;

use belfry_scene::{AssetPath, Project};
use belfry_tutorial::{Bookmark, Chapter, ChapterNumber, Spot, Tutorial, page};
use checking::Checking;
use egui::{Margin, Panel, ScrollArea, Ui};
use lucide_icons::Icon;
use pictures::Pictures;
use prose::Prose;

use crate::{
    layout::Tab,
    panels::Panels,
    preferences,
    session::{Request, Session},
    theme::{self, Look},
    widgets::{self, Choice, Described},
};

/// The reader's place is written no oftener than this, in seconds.
const STORE_EVERY: f64 = 1.0;

#[derive(Default)]
pub struct TutorialPanel {
    place: Bookmark,
    /// What the project's file has, and when it was written. `None` until it has been read.
    stored: Option<(Bookmark, f64)>,
    /// The chapter that was shown last, and its blocks.
    page: Option<(ChapterNumber, Vec<page::Block>)>,
    pictures: Pictures,
    checking: Checking,
    /// A chapter's new project opens on the room that it builds, once the page has taken its place.
    wants_room: bool,
}

impl TutorialPanel {
    /// Reads the reader's place on the first frame, and keeps its file up to date on the others.
    pub fn keep_place(&mut self, ctx: &egui::Context, session: &mut Session) {
        let now = ctx.input(|input| input.time);
        let (stored, at) = *self.stored.get_or_insert_with(|| {
            let file = session.project.local_file(Bookmark::FILE);
            self.place = file.map(|file| preferences::read(&file)).unwrap_or_default();
            (self.place, f64::MIN)
        });
        if std::mem::take(&mut self.place.is_new) {
            session.request(Request::Show(Tab::Tutorial));
            self.wants_room = true;
        }
        if self.place != stored && now - at >= STORE_EVERY {
            self.store_place(&session.project);
            self.stored = Some((self.place, now));
        } else if self.place != stored {
            ctx.request_repaint_after_secs(STORE_EVERY as f32);
        }
    }

    pub fn store_place(&self, project: &Project) {
        if self.stored.is_some_and(|(stored, _)| stored != self.place)
            && let Ok(file) = project.make_room_for_local(Bookmark::FILE)
        {
            preferences::write(&file, &self.place);
        }
    }

    fn turn_to(&mut self, chapter: ChapterNumber) {
        self.place = Bookmark { chapter, ..Bookmark::default() };
        (self.page, self.pictures, self.checking) = Default::default();
    }

    fn heading(&mut self, ui: &mut Ui, tutorial: &Tutorial) {
        let here = self.place.chapter;
        let numbers = ChapterNumber::all;
        let (before, after) = (numbers().rfind(|it| *it < here), numbers().find(|it| *it > here));
        let arrow = |ui: &mut Ui, to: Option<ChapterNumber>, icon, name, tip| {
            let button = |ui: &mut Ui| widgets::icon_button(ui, icon, name, tip).clicked();
            let clicked = ui.add_enabled_ui(to.is_some(), button).inner;
            to.filter(|_| clicked)
        };
        let (chosen, stepped) = egui::Sides::new().shrink_left().show(
            ui,
            |ui| chapter_list(ui, tutorial, here),
            |ui| {
                let next = arrow(ui, after, Icon::ChevronRight, "Next chapter", "Turns the page.");
                arrow(ui, before, Icon::ChevronLeft, "Previous chapter", "Turns back.").or(next)
            },
        );
        chosen.or(stepped).into_iter().for_each(|chapter| self.turn_to(chapter));
    }

    fn read(&mut self, ui: &mut Ui, tutorial: &'static Tutorial) {
        let number = self.place.chapter;
        let mut area = ScrollArea::vertical().id_salt("page").auto_shrink(false).animated(false);
        let (_, blocks) = self.page.get_or_insert_with(|| {
            area = area.clone().vertical_scroll_offset(self.place.scroll.max(0.0));
            (number, page::parse(&tutorial.chapter(number).page))
        });
        let mut prose = Prose { tutorial, pictures: &mut self.pictures, followed: None };
        self.place.scroll =
            area.show(ui, |ui| prose.page(ui, blocks)).state.clamped_offset().y.round();
        prose.followed.into_iter().for_each(|chapter| self.turn_to(chapter));
        self.pictures.show_enlarged(ui.ctx());
    }
}

pub fn show(ui: &mut Ui, session: &mut Session, panels: &mut Panels) {
    let tutorial = match Tutorial::built_in() {
        Ok(tutorial) => tutorial,
        Err(error) => return widgets::empty_note(ui, &error.to_string()),
    };
    let Panels { tutorial: panel, code, .. } = panels;
    if std::mem::take(&mut panel.wants_room) {
        session.tab_mut().box_to_frame = Some(tutorial.chapter(panel.place.chapter).room());
        ui.ctx().request_repaint();
    }
    panel.heading(ui, tutorial);
    let (chapter, room) = (panel.place.chapter, ui.available_height());
    let foot = Panel::bottom("check it works")
        .frame(egui::Frame::NONE.inner_margin(Margin { top: 6, ..Margin::ZERO }))
        .resizable(false);
    let spot = foot.show(ui, |ui| panel.checking.show(ui, session, chapter, code, room)).inner;
    panel.read(ui, tutorial);
    spot.into_iter().for_each(|spot| go_to(spot, session, panels));
}

fn go_to(spot: Spot, session: &mut Session, panels: &mut Panels) {
    let (node, tab) = match spot {
        Spot::Node(node) => (node, Tab::Inspector),
        Spot::Field(node, address) => {
            panels.inspector.show_field(node, &address, session.scripts.tables());
            (node, Tab::Inspector)
        }
        Spot::Tiles(node, place) => {
            session.tab_mut().view.camera.iter_mut().for_each(|camera| camera.center = place);
            session.request(Request::Show(Tab::Viewport));
            (node, Tab::Tilemap)
        }
        Spot::Script(error) => {
            let path = AssetPath::new(&error.file).ok();
            return session.requests.extend(path.map(|path| Request::Open(path, error.position)));
        }
    };
    session.select(vec![node]);
    session.request(Request::Show(tab));
}

/// A button that shows one chapter's title, and opens the list of all.
fn chapter_list(ui: &mut Ui, tutorial: &Tutorial, shown: ChapterNumber) -> Option<ChapterNumber> {
    let face = (
        widgets::icon_text(Icon::BookOpen).color(theme::ACCENT),
        tutorial.chapter(shown).title(),
        egui::Atom::grow(),
        widgets::icon_text(Icon::ChevronDown),
    );
    let button =
        egui::Button::new(face).truncate().min_size(egui::vec2(ui.available_width(), 22.0));
    let button = ui.add(button).described("Chapters", "Lists the tutorial's chapters.");
    widgets::choose_below(&button, button.rect.width().max(280.0) - 12.0, || {
        let look = Look::new(Icon::BookOpen, theme::ACCENT);
        let choice = |chapter: &Chapter| Choice {
            detail: String::new(),
            ..Choice::new(chapter.title(), "Chooses this chapter.", look, chapter.number)
        };
        tutorial.chapters().iter().map(choice).collect()
    })
}
