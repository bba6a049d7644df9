//! A map as it will come in, with its collision drawn over it.

use std::sync::Arc;

use belfry_import::Choices;
use belfry_render::{Frame, Gizmos};
use belfry_scene::{
    Document, FileError, NodeId,
    components::{CharacterBody, Collider, Hazard, Ladder, TilemapComponent},
};
use egui::{
    Align, Layout, Rect, RichText, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo,
    emath::GuiRounding, vec2,
};

use super::rows;
use crate::{
    background::Background,
    dialogs::{Answer, CANCEL, answers, heading},
    session::{MapImport, MapPreview, Overview, Session},
    theme::{self, Look},
    widgets::{self, Choice},
};

const GAP: f32 = 14.0;

#[derive(Default)]
pub struct MapDialog {
    previews: Background<Choices, Result<Arc<MapPreview>, FileError>>,
    /// The choices that the first preview was made with, and the pass that it was first shown on.
    first: Option<(Choices, u64)>,
    /// Its place among the scenes; `None` for the one with the start.
    level: Option<usize>,
    shown: Option<Shown>,
    overview: Overview,
    filter: String,
}

/// One level of one preview.
struct Shown {
    of: (Arc<MapPreview>, usize),
    document: Result<Document, FileError>,
    /// The nodes that stop, hurt or walk, whose gizmos are drawn at full strength.
    acting: Vec<NodeId>,
}

impl Shown {
    fn new(preview: &Arc<MapPreview>, level: usize) -> Option<Self> {
        let document =
            preview.project.load(preview.imported.scenes.get(level)?).map(|it| it.document);
        let nodes = document.iter().flat_map(|it| it.scene.nodes()).filter(|(_, it)| {
            it.get::<TilemapComponent>().is_some()
                || it.get::<Collider>().is_some()
                || it.get::<Hazard>().is_some()
                || it.get::<Ladder>().is_some()
                || it.get::<CharacterBody>().is_some()
        });
        Some(Self {
            of: (preview.clone(), level),
            acting: nodes.map(|it| it.0).collect(),
            document,
        })
    }
}

impl MapDialog {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        map: &mut MapImport,
        preview: &mut Arc<MapPreview>,
    ) -> bool {
        let failure = self.follow_choices(ui, session, map, preview);
        let name = map.file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let verb = if map.link.is_some() { "Update from" } else { "Import" };
        heading(
            ui,
            &format!("{verb} {name}"),
            "Say what each layer, value and class is. The choices are saved, and serve every map of this project.",
        );

        let height = (ui.ctx().content_rect().height() * 0.9 - 150.0).clamp(160.0, 760.0);
        let (_, body) = ui.allocate_space(vec2(ui.available_width(), height));
        let (left, right) =
            body.split_left_right_at_x(body.right() - (body.width() * 0.45).min(480.0));
        let mut part =
            |salt, rect: Rect| ui.new_child(UiBuilder::new().id_salt(salt).max_rect(rect));
        self.picture(&mut part("picture", left.with_max_x(left.right() - GAP)), preview, failure);
        rows::show(
            &mut part("rows", right),
            session,
            &preview.imported,
            &mut map.choices,
            &mut self.filter,
        );

        let import = (
            Answer::Main,
            "Import",
            "Makes the scenes, and opens the one with the start. Saving the map updates them.",
        );
        let update = (
            Answer::Main,
            "Update",
            "Updates the scenes that are linked to this file, and keeps what was changed here.",
        );
        let copy = (
            Answer::Other,
            "Import a copy",
            "Makes new scenes, beside those that are linked to this file.",
        );
        let answer = if map.link.is_some() {
            answers(ui, &[update, CANCEL, copy])
        } else {
            answers(ui, &[import, CANCEL])
        };
        match answer {
            Some(Answer::Main) => session.imports.queue_map(map.clone()),
            Some(Answer::Other) => {
                session.imports.queue_map(MapImport { link: None, ..map.clone() })
            }
            Some(Answer::Cancel) | None => {}
        }
        answer.is_some()
    }

    /// The last preview stays until the next is ready. Gives the reason if that can't be made.
    fn follow_choices(
        &mut self,
        ui: &Ui,
        session: &Session,
        map: &MapImport,
        preview: &mut Arc<MapPreview>,
    ) -> Option<FileError> {
        let (first, _) =
            self.first.get_or_insert_with(|| (map.choices.clone(), ui.ctx().cumulative_pass_nr()));
        if *first != map.choices || self.previews.latest().is_some() {
            self.previews.ask(ui.ctx(), map.choices.clone(), |_| {
                let (map, project) = (map.clone(), session.project.clone());
                move |_: &dyn Fn() -> bool| Some(map.preview(&project, &mut drop).map(Arc::new))
            });
        }
        self.previews.latest()?.1.clone().map(|latest| *preview = latest).err()
    }

    fn picture(&mut self, ui: &mut Ui, preview: &Arc<MapPreview>, failure: Option<FileError>) {
        let imported = &preview.imported;
        let start = imported.scenes.iter().position(|it| Some(it) == imported.start.as_ref());
        let level = self.level.or(start).unwrap_or(0);
        if self.shown.as_ref().is_none_or(|it| !Arc::ptr_eq(&it.of.0, preview) || it.of.1 != level)
        {
            self.shown = Shown::new(preview, level);
        }
        ui.horizontal(|ui| self.bar(ui, preview, level));
        let failure = failure.or_else(|| self.shown.as_ref()?.document.as_ref().err().cloned());
        let notes = imported.warnings.len() + usize::from(failure.is_some());
        let room = ui.available_size() - vec2(0.0, notes.min(4) as f32 * 18.0 + 4.0);
        let (rect, response) = ui.allocate_exact_size(room.max(vec2(8.0, 8.0)), Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Map preview"));
        if let Some(Shown { document: Ok(document), acting, .. }) = &self.shown {
            let canvas =
                self.overview.canvas(ui, &response, document.scene.level_box().unwrap_or_default());
            let mut frame = Frame::new(document.clone(), canvas.view());
            frame.gizmos = Gizmos { forces: false, ..Gizmos::ALL };
            (frame.selected, frame.pixels_per_point) =
                (acting.clone(), ui.pixels_per_point().into());
            let (rect, subject) = (
                rect.round_to_pixels(ui.pixels_per_point()),
                self.first.as_ref().map_or(0, |it| it.1),
            );
            ui.painter().add(widgets::drawing::preview(
                ui.ctx(),
                rect,
                frame,
                &preview.pictures,
                subject,
            ));
        }
        ScrollArea::vertical()
            .id_salt("warnings")
            .min_scrolled_height(0.0)
            .auto_shrink(false)
            .show(ui, |ui| {
                failure.iter().for_each(|it| _ = widgets::note(ui, it.to_string(), theme::ERROR));
                imported.warnings.iter().for_each(|it| _ = widgets::note(ui, it, theme::WARNING));
            });
    }

    fn bar(&mut self, ui: &mut Ui, preview: &MapPreview, level: usize) {
        let scenes = &preview.imported.scenes;
        if let Some(path) = scenes.get(level).filter(|_| scenes.len() > 1) {
            let text =
                RichText::new(format!("{} ({} of {})", path.stem(), level + 1, scenes.len()));
            let button = rows::drop_down(
                ui,
                text,
                250.0,
                "Level to show",
                "Chooses the level that is shown. All are imported.",
            );
            let choice = |(index, it): (usize, &belfry_scene::AssetPath)| {
                Choice::new(it.stem(), "", Look::of_file(it.kind()), index)
            };
            if let Some(index) = widgets::choose_below(&button, 280.0, || {
                scenes.iter().enumerate().map(choice).collect()
            }) {
                (self.level, self.overview) = (Some(index), Overview::default());
            }
        }
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), theme::ROW_HEIGHT),
            Layout::right_to_left(Align::Center),
            |ui| {
                if widgets::flat(
                    ui,
                    None,
                    "Fit",
                    false,
                    "Shows the whole level. The wheel zooms, and a drag pans.",
                )
                .clicked()
                {
                    self.overview = Overview::default();
                }
            },
        );
    }
}
