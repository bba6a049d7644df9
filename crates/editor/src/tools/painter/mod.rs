//! Painting tiles in the Viewport. The Tilemap tab is this tool's own panel.

mod art;
mod first_brush;
mod fold;
mod keys;
mod layers;
mod layouts;
mod level_text;
mod outline;
mod overlay;
mod palette;
mod pointer;
mod rules;
mod selection;
mod sheet;
mod stamps;
mod target;
mod terrains;
mod tile;
mod tilesets;
mod tools;

use belfry_edit::tiles::{Block, Brush, Paint, TerrainId, Tool};
use belfry_render::{Frame, TileCollisionCache};
use belfry_scene::{AssetPath, Document, NodeId, components::ComponentKind, tiles::CellRect};
use egui::{Align, Context, Layout, Rect, ScrollArea, Ui, UiBuilder};
use fold::Fold;
use lucide_icons::Icon;
use target::Target;

use crate::{
    session::{
        Canvas, Command, Notice, PanelId, Request, Session,
        adding::{self, NewNode},
    },
    theme::Look,
    traits::{Claim, Panel, PanelInfo, Region, ToolView},
    widgets::{self, Choice, Described},
};

#[derive(Default)]
pub struct Painter {
    paint_mode: bool,
    tool: Tool,
    brush: Brush,
    /// The map that was worked on last, and its tilesets as the brush numbers them.
    node: Option<NodeId>,
    tilesets: Vec<AssetPath>,
    layer: usize,
    dim_others: bool,
    selection: Option<CellRect>,
    drag: Option<pointer::Drag>,
    /// The cell under the pointer, and what the tool would do there.
    hovered: Option<glam::IVec2>,
    preview: Option<pointer::Preview>,
    palette: palette::Palette,
    /// The shown tileset's terrain that is being set up.
    terrain: usize,
    renaming: Option<layers::Renaming>,
    rule_editor: rules::RuleEditor,
    art: art::Art,
    collision: TileCollisionCache,
    /// Where the tab was drawn in this frame and in the last; `None` while another tab covers it.
    rect: Option<Rect>,
    last_rect: Option<Rect>,
}

impl Panel for Painter {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            id: PanelId::TILEMAP,
            title: "Tilemap",
            help: "Tools, layers and tiles for painting a map.",
            region: Region::Right,
            opens_from: None,
        }
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        self.rect = Some(ui.max_rect());
        if self.last_rect.is_none() {
            ui.ctx().request_repaint();
        }
        let Some(target) = self.target(session) else { return offer_map(ui, session) };
        self.header(ui, session, &target);
        self.tools(ui, session, &target);
        ui.separator();
        ScrollArea::vertical().auto_shrink(false).animated(false).show(ui, |ui| {
            self.layers(ui, session, &target);
            self.rules(ui, session, &target);
            self.tileset(ui, session, &target);
            self.stamps(ui, session, &target);
        });
    }

    fn take_keys(&mut self, ctx: &Context, session: &mut Session) {
        self.take_key_events(ctx, session);
    }

    fn notice(&mut self, notice: &Notice, session: &mut Session) {
        if let Notice::OpenTiles(path) = notice {
            self.open(session, path);
        } else if let Notice::CopyLevel(form) = notice {
            self.copy_level(session, *form);
        } else if let Notice::PaintPrefab(_) = notice {
            self.paint_mode = false;
        }
    }

    fn after_frame(&mut self, _: &Context, session: &mut Session) {
        // Painting goes on while the Viewport fills the window.
        if !session.viewport.fills_window {
            self.last_rect = self.rect.take();
        }
    }
}

impl crate::traits::Tool for Painter {
    fn claim(&self) -> Claim {
        if self.is_painting() { Claim::Exclusive } else { Claim::None }
    }

    fn update(&mut self, view: &ToolView<'_>, session: &mut Session) {
        session.viewport.prefab_brush.take_if(|_| self.is_painting());
        self.point(view.ui, view.response, session, view.canvas, view.is_panning);
        self.set_status(session);
    }

    fn adjust_frame(&mut self, frame: &mut Frame, session: &Session, _: Canvas) {
        self.add_preview(session, frame);
    }

    fn draw(&mut self, view: &ToolView<'_>, session: &mut Session, _: &Document) {
        self.draw_cursor(view.ui, session, view.canvas);
    }
}

impl Painter {
    /// Whether the Viewport's clicks are the tile tools'.
    fn is_painting(&self) -> bool {
        self.paint_mode && self.last_rect.is_some() && self.node.is_some()
    }

    fn header(&mut self, ui: &mut Ui, session: &mut Session, target: &Target) {
        ui.horizontal(|ui| {
            let save = if session.tab().open.is_unsaved() { widgets::primary } else { widgets::button };
            if save(ui, "Save", &Command::Save.tip(ui.ctx())).clicked() {
                session.request(Request::Run(Command::Save));
            }
            ui.add_space(4.0);
            let tip = "Ticked, the pointer paints in the Viewport. Unticked, it selects nodes. (Esc unticks it)";
            ui.checkbox(&mut self.paint_mode, "Paint mode").described("Paint mode", tip);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let scene = &session.document().scene;
                let tip = format!("You are painting {}. Click to choose another map.", target.path);
                let button = drop_down(ui, &session.describe(&[target.node]), "Map to paint", &tip);
                let look = Look::of_owner(&ComponentKind::Tilemap.into());
                let choice = |id| Choice::new(session.describe(&[id]), scene.path(id), look, id);
                let choices = || target::maps(session.document()).map(choice).collect();
                if let Some(id) = widgets::choose_below(&button, 260.0, choices) {
                    session.select(vec![id]);
                }
            });
        });
        ui.add_space(2.0);
    }

    fn use_tool(&mut self, tool: Tool) {
        (self.tool, self.paint_mode) = (tool, true);
        self.selection.take_if(|_| tool != Tool::Select);
    }

    /// Takes a paint that was chosen in the tab, and a tool that paints with it.
    fn use_paint(&mut self, paint: Paint) {
        self.brush.paint = paint;
        self.use_tool(if tools::uses_ink(self.tool) { self.tool } else { Tool::Brush });
    }

    /// Finds the map to work on, and brings what is kept about the last one into line with it.
    fn target(&mut self, session: &Session) -> Option<Target> {
        let document = session.document();
        let is_map = |id: &NodeId| document.tilemap_of(*id).is_some();
        let node = (session.selection().into_iter().rfind(is_map))
            .or(self.node.filter(is_map))
            .or_else(|| target::maps(document).next());
        let is_new = std::mem::replace(&mut self.node, node) != node;
        if is_new {
            (self.selection, self.drag, self.renaming) = (None, None, None);
        }
        let mut target = Target::new(document, node?)?;
        let layers = &target.map.layers;
        if is_new {
            self.layer = target::usual_layer(layers);
        }
        self.layer = self.layer.min(layers.len().saturating_sub(1));
        target.layer = self.layer;
        if self.tilesets != target.map.tilesets {
            self.follow_tilesets(session, &target);
        }
        Some(target)
    }

    /// Keeps the brush if the map has its tiles, and otherwise takes one of the map's own.
    fn follow_tilesets(&mut self, session: &Session, target: &Target) {
        let (from, to) = (&self.tilesets, &target.map.tilesets);
        let place = |index: usize| to.iter().position(|path| Some(path) == from.get(index));
        let kept = match &self.brush.paint {
            Paint::Block(block) => Some(block.renumbered(from, to))
                .filter(|block| !block.cells().is_empty())
                .map(Paint::Block),
            Paint::Terrain(id) => {
                place(id.tileset).map(|tileset| Paint::Terrain(TerrainId { tileset, ..*id }))
            }
        };
        let is_lost = kept.is_none();
        self.brush.paint = kept.unwrap_or(Brush::default().paint);
        match place(self.palette.tileset) {
            Some(index) => self.palette.tileset = index,
            None => self.palette.turn_to(0),
        }
        self.tilesets = to.clone();
        if is_lost {
            let index = first_brush::commonest(target).map_or(0, |(tileset, _)| tileset);
            self.take_first_brush(session, target, index);
        }
    }

    fn block(&self) -> Option<&Block> {
        match &self.brush.paint {
            Paint::Block(block) => Some(block),
            Paint::Terrain(_) => None,
        }
    }
}

fn offer_map(ui: &mut Ui, session: &mut Session) {
    widgets::empty_note(ui, "This scene has no tilemap to paint on.");
    ui.add_space(8.0);
    ui.vertical_centered(|ui| {
        if widgets::primary(ui, "Add a tilemap", "Adds a Tilemap node with an empty map.").clicked()
        {
            session.select(Vec::new());
            adding::add_node(session, NewNode::With(ComponentKind::Tilemap.into()));
        }
        ui.add_space(4.0);
        if widgets::button(ui, "Import a map…", &Command::Import.tip(ui.ctx())).clicked() {
            session.request(Request::Run(Command::Import));
        }
    });
}

/// A button that shows what is chosen, for a list to open under.
fn drop_down(ui: &mut Ui, text: &str, name: &str, tip: &str) -> egui::Response {
    let button = egui::Button::new(text).right_text(widgets::icon_text(Icon::ChevronDown));
    ui.add(button.truncate()).described(name, tip)
}

/// A place for icon buttons at the right end of a row that is already laid out, last first.
fn right_end(ui: &mut Ui, row: Rect, salt: impl egui::AsIdSalt) -> Ui {
    let builder = UiBuilder::new().id_salt(salt).max_rect(row);
    let mut end = ui.new_child(builder.layout(Layout::right_to_left(Align::Center)));
    end.spacing_mut().item_spacing.x = 0.0;
    end
}

/// "25x2".
fn size_text(size: glam::IVec2) -> String {
    format!("{}x{}", size.x, size.y)
}
