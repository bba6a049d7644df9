//! The manual, inside the editor: its contents, a search, and one page at a time.

mod book;

use std::rc::Rc;

use book::{Book, Place};
use egui::{Align, Context, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};
use lucide_icons::Icon;

use crate::{
    session::{ManualPlace, Notice, PanelId, Request, Session, Severity},
    theme,
    traits::{Menu, Panel, PanelInfo, Region},
    widgets::{self, PagePictures, Row, prose::Prose},
};

const ID: PanelId = PanelId("Manual");
const CONTENTS_WIDTH: f32 = 210.0;
const MAX_HITS: usize = 40;

pub struct Manual {
    /// Writes the page of keys, which only the window knows.
    keys_page: fn(&Context) -> String,
    /// `None` until it is first shown.
    book: Option<Rc<Book>>,
    wanted: Option<ManualPlace>,
    place: Place,
    /// The places that Back goes to, latest last.
    trail: Vec<Place>,
    scrolls_to_place: bool,
    query: String,
    hits: Vec<(Place, String)>,
    /// Of the page's sections: as last laid out, or else a guess. Only those in sight are laid out.
    heights: Vec<f32>,
    pictures: PagePictures,
}

impl Panel for Manual {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            id: ID,
            title: "Manual",
            help: "Every page of the manual, with a search.",
            region: Region::Middle,
            opens_from: Some(Menu::Help),
        }
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let book = self.book.clone().unwrap_or_else(|| {
            let book = Rc::new(Book::new(&(self.keys_page)(ui.ctx())));
            self.place = book.follow("", "README.md").unwrap_or_default();
            self.book.insert(book).clone()
        });
        if let Some(wanted) = self.wanted.take() {
            self.open(ui.ctx(), session, &book, wanted);
        }
        let whole = ui.available_rect_before_wrap();
        let split = whole.left() + CONTENTS_WIDTH.min(whole.width() * 0.3);
        let mut part = |name, rect| ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect));
        let mut side = part("contents", whole.with_max_x(split));
        let mut main = part("page", whole.with_min_x(split + 14.0));
        self.search_bar(&mut side, &book);
        self.contents(&mut side, &book);
        if self.query.trim().is_empty() {
            self.read(&mut main, &book);
        } else {
            self.list_hits(&mut main, &book);
        }
    }

    fn notice(&mut self, notice: &Notice, session: &mut Session) {
        if let Notice::Manual(place) = notice {
            self.wanted = Some(place.clone());
            session.request(Request::Show(ID));
        }
    }
}

impl Manual {
    pub fn new(keys_page: fn(&Context) -> String) -> Self {
        Self {
            keys_page,
            book: None,
            wanted: None,
            place: Place::default(),
            trail: Vec::new(),
            scrolls_to_place: false,
            query: String::new(),
            hits: Vec::new(),
            heights: Default::default(),
            pictures: PagePictures::default(),
        }
    }

    fn open(&mut self, ctx: &Context, session: &mut Session, book: &Book, wanted: ManualPlace) {
        let place = match wanted {
            ManualPlace::Last => None,
            ManualPlace::Keys => book.follow("", book::KEYS),
            ManualPlace::About(topic) => book.look_up(&topic),
            ManualPlace::Link { link, .. } if link.starts_with("https://") => {
                session.checked(open::that_detached(&link).map_err(|it| format!("{link}: {it}")));
                None
            }
            ManualPlace::Link { from, link } => book.follow(&from, &link).or_else(|| {
                session.say(
                    Severity::Info,
                    format!("{link} is in Belfry's source, not in the manual."),
                );
                None
            }),
        };
        place.into_iter().for_each(|place| self.go_to(place));
        ctx.request_repaint();
    }

    fn go_to(&mut self, place: Place) {
        self.trail.extend(Some(self.place).filter(|here| *here != place));
        self.turn_to(place);
    }

    fn turn_to(&mut self, place: Place) {
        if place.page != self.place.page {
            (self.heights, self.pictures) = Default::default();
        }
        (self.place, self.scrolls_to_place) = (place, true);
        self.query.clear();
    }

    fn search_bar(&mut self, ui: &mut Ui, book: &Book) {
        ui.horizontal(|ui| {
            let back = |ui: &mut Ui| {
                widgets::icon_button(ui, Icon::ArrowLeft, "Back", "Goes to where you were before.")
            };
            if ui.add_enabled_ui(!self.trail.is_empty(), back).inner.clicked() {
                self.trail.pop().into_iter().for_each(|place| self.turn_to(place));
            }
            let tip = "Finds the sections that have all these words. Enter opens the first.";
            let search = widgets::search_box(ui, &mut self.query, "Search the manual", tip);
            if search.changed() {
                self.hits = book.search(&self.query);
            }
            let is_entered = widgets::entered(&search) && !self.query.trim().is_empty();
            if let Some((first, _)) = self.hits.first().filter(|_| is_entered) {
                self.go_to(*first);
            }
        });
    }

    /// Every page, and the open one's headings.
    fn contents(&mut self, ui: &mut Ui, book: &Book) {
        ui.add_space(4.0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let (here, scrolls, mut folder) = (self.place, self.scrolls_to_place, "");
            for (index, page) in book.pages.iter().enumerate() {
                if std::mem::replace(&mut folder, page.folder()) != folder {
                    ui.separator();
                }
                let shown = if index == here.page { page.sections.len() } else { 1 };
                for (section, it) in page.sections.iter().enumerate().take(shown) {
                    let place = Place { page: index, section };
                    let row = Row {
                        depth: (section > 0).then(|| it.level.saturating_sub(2)),
                        color: if section > 0 { theme::TEXT_SOFT } else { theme::TEXT },
                        selected: place == here,
                        ..Row::new(&it.heading)
                    };
                    let row = row.show(ui).accessible_name(format!("Read {}", it.heading));
                    if scrolls && place == here {
                        row.scroll_to_me(None);
                    }
                    if row.on_hover_text(&it.heading).clicked() {
                        self.go_to(place);
                    }
                }
            }
        });
    }

    fn read(&mut self, ui: &mut Ui, book: &Book) {
        let page = &book.pages[self.place.page];
        let target = self.scrolls_to_place.then_some(self.place.section);
        let mut prose = Prose {
            pictures: &mut self.pictures,
            picture_file: &|path| book::picture(page.path, path),
            link_button: &|_| None,
            followed: None,
        };
        let heights = &mut self.heights;
        if heights.is_empty() {
            heights.extend(page.sections.iter().map(book::Section::guess_height));
        }
        let area = ScrollArea::vertical().id_salt(page.path).auto_shrink(false).animated(false);
        area.show(ui, |ui| {
            let (view, mut has_settled) = (ui.clip_rect(), true);
            for (index, (section, height)) in page.sections.iter().zip(&mut *heights).enumerate() {
                let top = ui.cursor().top();
                let is_seen = top < view.bottom() && top + *height > view.top();
                let shown = ui.push_id(index, |ui| match is_seen {
                    true => prose.page(ui, &section.blocks),
                    false => ui.set_min_height(*height),
                });
                let rect = shown.response.rect;
                let grown = rect.height() - std::mem::replace(height, rect.height());
                has_settled &= grown.abs() < 1.0;
                if target == Some(index) {
                    has_settled &= is_seen;
                    ui.scroll_to_rect(rect, Some(Align::TOP));
                    ui.ctx().request_repaint();
                } else if target.is_none() && top < view.top() && grown.abs() >= 1.0 {
                    // What is being read stays where it is as a guess above it is corrected.
                    ui.scroll_with_delta(vec2(0.0, -grown));
                }
            }
            self.scrolls_to_place &= !has_settled;
            // So that the last heading can come to the top too.
            ui.add_space((view.height() - heights.last().unwrap_or(&0.0)).max(0.0));
        });
        if let Some(link) = prose.followed {
            self.wanted = Some(ManualPlace::Link { from: page.path.into(), link });
            ui.ctx().request_repaint();
        }
        self.pictures.show_enlarged(ui.ctx());
    }

    fn list_hits(&mut self, ui: &mut Ui, book: &Book) {
        if self.hits.is_empty() {
            return widgets::empty_note(ui, "No section of the manual has all of those words.");
        }
        let mut chosen = None;
        ScrollArea::vertical().id_salt(&self.query).auto_shrink(false).show(ui, |ui| {
            for (place, line) in self.hits.iter().take(MAX_HITS) {
                let (page, heading) =
                    (book.pages[place.page].title(), &book.section(*place).heading);
                let title =
                    if place.section == 0 { page.into() } else { format!("{page}: {heading}") };
                let (rect, row) =
                    ui.allocate_exact_size(vec2(ui.available_width() - 10.0, 44.0), Sense::click());
                row.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &title));
                if row.hovered() || row.has_focus() {
                    ui.painter().rect_filled(rect, theme::RADIUS, theme::FIELD);
                }
                let (top, bottom) = rect.shrink2(vec2(6.0, 3.0)).split_top_bottom_at_fraction(0.5);
                widgets::paint_line(ui, top, &title, theme::strong(13.0), theme::ACCENT);
                widgets::paint_line(ui, bottom, line, theme::body(), theme::TEXT_SOFT);
                chosen = chosen.or(row.clicked().then_some(*place));
            }
            if let more @ 1.. = self.hits.len().saturating_sub(MAX_HITS) {
                ui.label(
                    RichText::new(format!("{more} more. Add a word to narrow it."))
                        .color(theme::TEXT_FAINT),
                );
            }
        });
        chosen.into_iter().for_each(|place| self.go_to(place));
    }
}
