//! The tutorial's pages, and Check it works.

mod checking;
mod watching;

use belfry_scene::{AssetPath, Project};
use belfry_tutorial::{Bookmark, ChapterNumber, Finding, Spot, Tutorial, page};
use checking::Checking;
use egui::{Context, Margin, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::{
    forms,
    log::Logged,
    session::{ManualPlace, Notice, PanelId, Request, Session, local_file},
    traits::{Menu, Panel, PanelInfo, Region},
    widgets::{self, PagePictures, prose::Prose},
};

/// The reader's place is written no oftener than this, in seconds.
const STORE_EVERY: f64 = 1.0;

#[derive(Default)]
pub struct TutorialPanel {
    place: Bookmark,
    /// What the project's file has, and when that was written.
    stored: Bookmark,
    stored_at: Option<f64>,
    /// The chapter that was shown last, and its blocks.
    page: Option<(ChapterNumber, Vec<page::Block>)>,
    pictures: PagePictures,
    checking: Checking,
    /// A chapter's new project opens on the room that it builds, once the page has taken its place.
    wants_room: bool,
}

impl Panel for TutorialPanel {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            id: PanelId::TUTORIAL,
            title: "Tutorial",
            help: "Build the knight's tower and then a game of your own, chapter by chapter.",
            region: Region::FarLeft,
            opens_from: Some(Menu::Help),
        }
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let tutorial = match Tutorial::built_in() {
            Ok(tutorial) => tutorial,
            Err(error) => return widgets::empty_note(ui, &error.to_string()),
        };
        if std::mem::take(&mut self.wants_room) {
            session.tab_mut().box_to_frame = Some(tutorial.chapter(self.place.chapter).room());
            ui.ctx().request_repaint();
        }
        self.heading(ui, tutorial);
        let (chapter, room) = (self.place.chapter, ui.available_height());
        let foot = egui::Panel::bottom("check it works")
            .frame(egui::Frame::NONE.inner_margin(Margin { top: 6, ..Margin::ZERO }))
            .resizable(false);
        let clicked = foot.show(ui, |ui| self.checking.show(ui, session, chapter, room)).inner;
        self.read(ui, session, tutorial);
        clicked.into_iter().for_each(|finding| go_to(finding, session));
    }

    fn notice(&mut self, notice: &Notice, session: &mut Session) {
        if let Notice::ProjectOpened = notice {
            self.load_place(session);
        } else if let Notice::ProjectClosing = notice {
            self.store_place(&session.project);
        }
    }

    fn after_frame(&mut self, ctx: &Context, session: &mut Session) {
        let now = ctx.input(|input| input.time);
        if self.place != self.stored && self.stored_at.is_none_or(|at| now - at >= STORE_EVERY) {
            self.store_place(&session.project);
            self.stored_at = Some(now);
        } else if self.place != self.stored {
            ctx.request_repaint_after_secs(STORE_EVERY as f32);
        }
    }
}

impl TutorialPanel {
    fn load_place(&mut self, session: &mut Session) {
        let file = session.project.local_file(Bookmark::FILE).or_log("can't read the bookmark");
        self.stored = file.map(|file| local_file::read(&file)).unwrap_or_default();
        self.place = Bookmark { is_new: false, ..self.stored };
        if self.stored.is_new {
            session.request(Request::Show(PanelId::TUTORIAL));
            self.wants_room = true;
        }
    }

    fn store_place(&mut self, project: &Project) {
        if std::mem::replace(&mut self.stored, self.place) != self.place
            && let Some(file) =
                project.make_room_for_local(Bookmark::FILE).or_log("can't store the bookmark")
        {
            local_file::write(&file, &self.place);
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
            |ui| forms::chapter_list(ui, tutorial, here),
            |ui| {
                let next = arrow(ui, after, Icon::ChevronRight, "Next chapter", "Turns the page.");
                arrow(ui, before, Icon::ChevronLeft, "Previous chapter", "Turns back.").or(next)
            },
        );
        chosen.or(stepped).into_iter().for_each(|chapter| self.turn_to(chapter));
    }

    fn read(&mut self, ui: &mut Ui, session: &mut Session, tutorial: &'static Tutorial) {
        let number = self.place.chapter;
        let mut area = ScrollArea::vertical().id_salt("page").auto_shrink(false).animated(false);
        let (_, blocks) = self.page.get_or_insert_with(|| {
            area = area.clone().vertical_scroll_offset(self.place.scroll.max(0.0));
            (number, page::parse(&tutorial.chapter(number).page))
        });
        let linked = |link: &str| {
            let stem = link.split_once(".md")?.0;
            tutorial.chapters().iter().find(|chapter| chapter.stem == stem)
        };
        let mut prose = Prose {
            pictures: &mut self.pictures,
            picture_file: &|path| tutorial.picture(path),
            link_button: &|link| Some(linked(link)?.title().into()),
            followed: None,
        };
        self.place.scroll =
            area.show(ui, |ui| prose.page(ui, blocks)).state.clamped_offset().y.round();
        match prose.followed {
            Some(link) if let Some(chapter) = linked(&link) => self.turn_to(chapter.number),
            Some(link) => {
                let from = format!("tutorial/{}.md", tutorial.chapter(number).stem);
                session.notify(Notice::Manual(ManualPlace::Link { from, link }));
            }
            None => {}
        }
        self.pictures.show_enlarged(ui.ctx());
    }
}

fn go_to(finding: Finding, session: &mut Session) {
    let Some(spot) = finding.spot else { return };
    let opened = finding.scene.map_or(Ok(()), |scene| session.open_scene(&scene));
    if session.checked(opened).is_none() {
        return;
    }
    let (node, tab) = match spot {
        Spot::Settings => return session.request(Request::Show(PanelId::SETTINGS)),
        Spot::Variables => return session.request(Request::Show(PanelId::VARIABLES)),
        Spot::Node(node) => (node, PanelId::INSPECTOR),
        Spot::Field(node, address) => {
            session.notify(Notice::ShowField(node, address));
            (node, PanelId::INSPECTOR)
        }
        Spot::Tiles(node, place) => {
            session.tab_mut().view.camera.iter_mut().for_each(|camera| camera.center = place);
            session.request(Request::Show(PanelId::VIEWPORT));
            (node, PanelId::TILEMAP)
        }
        Spot::Script(error) => {
            let path = AssetPath::new(&error.file).ok();
            return session.requests.extend(path.map(|path| Request::Open(path, error.position)));
        }
    };
    session.select(vec![node]);
    session.request(Request::Show(tab));
}
