//! Painting a prefab's instances on the grid, as tiles are painted.

use belfry_edit::{
    align::{self, Bounds},
    nodes, prefabs,
};
use belfry_render::{Frame, node_outlines};
use belfry_scene::{
    AssetPath, Document, Node, NodeId, Origin,
    components::{Sprite, TilemapComponent},
};
use egui::{Key, PointerButton, StrokeKind};
use glam::{DVec2, IVec2};

use crate::{
    session::{Canvas, Session, adding},
    theme,
    traits::{Claim, Tool, ToolView},
};

/// The most cells that one frame of a drag fills.
const MAX_CELLS: i32 = 256;

#[derive(Default)]
pub struct PrefabBrush {
    /// The prefab, and the box round it as it lies about its node.
    brush: Option<(AssetPath, Bounds)>,
    /// The cell under the pointer, and whether a press there would erase.
    hovered: Option<(Cells, IVec2, bool)>,
    stroke: Option<Stroke>,
}

struct Stroke {
    last_cell: IVec2,
    last_placed: Option<DVec2>,
}

/// The grid that is painted on: the first tilemap's, or else that of the Grid step.
#[derive(Clone, Copy)]
struct Cells {
    origin: DVec2,
    size: DVec2,
}

impl Cells {
    fn of(session: &Session) -> Self {
        let document = session.document();
        let of_map = document.scene.all::<TilemapComponent>().find_map(|(id, _)| {
            let world_from_map = document.scene.world_from_node(id);
            let size = world_from_map.transform_vector2(document.tilemap_of(id)?.1.cell_size).abs();
            (size.min_element() > 0.0).then_some(Self { origin: world_from_map.translation, size })
        });
        let size = DVec2::splat(session.viewport.options.snap_step.max(0.01));
        of_map.unwrap_or(Self { origin: DVec2::ZERO, size })
    }

    fn at(self, world: DVec2) -> IVec2 {
        ((world - self.origin) / self.size)
            .floor()
            .clamp(DVec2::splat(-1e9), DVec2::splat(1e9))
            .as_ivec2()
    }

    fn point(self, cell: IVec2, share: DVec2) -> DVec2 {
        nodes::tidy(self.origin + (cell.as_dvec2() + share) * self.size)
    }
}

/// Where in a cell the node goes: as it is in its own box. So feet stand on the cell's floor, and a coin is in its middle.
fn anchor((min, max): Bounds) -> DVec2 {
    let share = (-min / (max - min) * 2.0).round() / 2.0;
    if share.is_finite() { share.clamp(DVec2::ZERO, DVec2::ONE) } else { DVec2::splat(0.5) }
}

/// A copy of the document with an instance at the world's origin.
fn with_instance(
    session: &Session,
    path: &AssetPath,
) -> Result<(Document, NodeId), belfry_edit::EditError> {
    let mut document = session.document().clone();
    let root = document.scene.root();
    let id = prefabs::place(&mut document, &session.project, path, root)?;
    document.scene.set_world_position(id, DVec2::ZERO);
    Ok((document, id))
}

/// Round the first thing that the prefab shows or occupies. Its glows and weapons come later.
fn own_box(session: &Session, (document, id): &(Document, NodeId)) -> Bounds {
    let mut outlines =
        document.scene.subtree(*id).flat_map(|id| node_outlines(document, id, &session.pictures));
    outlines.next().and_then(align::bounds).unwrap_or_default()
}

impl Tool for PrefabBrush {
    fn claim(&self) -> Claim {
        if self.brush.is_some() { Claim::Exclusive } else { Claim::None }
    }

    fn is_dragging(&self) -> bool {
        self.stroke.is_some()
    }

    fn update(&mut self, view: &ToolView<'_>, session: &mut Session) {
        self.follow_choice(session);
        self.hovered = None;
        let Some((path, _)) = &self.brush else { return self.stroke = None };
        session.viewport.hint =
            format!("Click or drag to paint {}. With Shift, erase it. Esc ends.", path.stem());
        let (ui, response) = (view.ui, view.response);
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let Some(pointer) = pointer.filter(|_| !view.is_panning) else { return self.stroke = None };
        let cells = Cells::of(session);
        let (cell, erases) =
            (cells.at(view.canvas.world(pointer)), ui.input(|input| input.modifiers.shift));
        self.hovered = Some((cells, cell, erases));
        if response.hovered() && ui.input(|it| it.pointer.button_pressed(PointerButton::Primary)) {
            self.stroke = Some(Stroke { last_cell: cell, last_placed: None });
            self.paint(session, cells, cell, erases);
        }
        self.stroke.take_if(|_| ui.input(|input| input.key_pressed(Key::Escape)));
        if let Some(from) =
            self.stroke.as_mut().map(|it| std::mem::replace(&mut it.last_cell, cell))
        {
            let count = (cell - from).abs().max_element().min(MAX_CELLS);
            for step in 1..=count {
                let share = f64::from(step) / f64::from(count);
                let at = from.as_dvec2().lerp(cell.as_dvec2(), share).round().as_ivec2();
                self.paint(session, cells, at, erases);
            }
        }
        self.stroke.take_if(|_| !ui.input(|input| input.pointer.primary_down()));
    }

    fn adjust_frame(&mut self, frame: &mut Frame, session: &Session, _: Canvas) {
        let Some(((path, bounds), (cells, cell, false))) = self.brush.as_ref().zip(self.hovered)
        else {
            return;
        };
        let (document, root) = (&mut frame.document, session.document().scene.root());
        let Ok(ghost) = prefabs::place(document, &session.project, path, root) else { return };
        let scene = &mut document.scene;
        scene.set_world_position(ghost, cells.point(cell, anchor(*bounds)));
        for id in scene.subtree(ghost).collect::<Vec<_>>() {
            scene
                .node_mut(id)
                .and_then(Node::get_mut::<Sprite>)
                .into_iter()
                .for_each(|it| it.tint.0[3] /= 2);
        }
    }

    fn draw(&mut self, view: &ToolView<'_>, _: &mut Session, _: &Document) {
        let Some((cells, cell, erases)) = self.hovered else { return };
        let [min, max] = [DVec2::ZERO, DVec2::ONE].map(|share| cells.point(cell, share));
        let stroke = (1.5, if erases { theme::ERROR } else { theme::ACCENT });
        view.ui.painter().rect_stroke(
            view.canvas.screen_rect(min, max),
            0,
            stroke,
            StrokeKind::Middle,
        );
    }
}

impl PrefabBrush {
    /// Takes up the prefab that was chosen. One that can't be placed here is reported and put down.
    fn follow_choice(&mut self, session: &mut Session) {
        let chosen = session.viewport.prefab_brush.clone();
        let is_refused = chosen.as_ref() == Some(&session.document().path);
        if is_refused || chosen.as_ref() != self.brush.as_ref().map(|(path, _)| path) {
            self.brush = chosen.and_then(|path| {
                let placed = session.checked(with_instance(session, &path))?;
                Some((path, own_box(session, &placed)))
            });
            session.viewport.prefab_brush.take_if(|_| self.brush.is_none());
        }
    }

    /// A cell takes one instance, and those of one stroke don't overlap.
    fn paint(&mut self, session: &mut Session, cells: Cells, cell: IVec2, erases: bool) {
        let Some(((path, bounds), stroke)) = self.brush.as_ref().zip(self.stroke.as_mut()) else {
            return;
        };
        let (scene, share) = (&session.document().scene, anchor(*bounds));
        let is_here = |(id, node): &(NodeId, &Node)| {
            matches!(&node.origin, Origin::Instance { prefab, .. } if prefab == path)
                && cells.at(scene.world_position(*id) + (0.5 - share) * cells.size) == cell
        };
        let here: Vec<NodeId> = scene.nodes().filter(is_here).map(|(id, _)| id).collect();
        let at = cells.point(cell, share);
        let overlaps = |last: DVec2| (at - last).abs().cmplt(bounds.1 - bounds.0).all();
        if erases && !here.is_empty() {
            let name = format!("Erase {}", path.stem());
            session.edit(&name, |document| nodes::delete(&mut document.scene, &here));
        } else if !erases && here.is_empty() && !stroke.last_placed.is_some_and(overlaps) {
            let (project, parent) = (session.project.clone(), adding::parent_for_placed(session));
            session.edit(&format!("Paint {}", path.stem()), |document| {
                let id = prefabs::place(document, &project, path, parent)?;
                document.scene.set_world_position(id, at);
                Ok(())
            });
            session.load_references();
            stroke.last_placed = Some(at);
        }
    }
}
