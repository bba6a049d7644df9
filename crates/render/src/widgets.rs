//! What Bars, Icon Rows and the items of Menus look like.

use belfry_scene::{
    Color, Document, Node, NodeId,
    components::{Bar, Button, IconRow, Slider, TickBox},
};
use glam::{DAffine2, DVec2, dvec2};

use crate::{bounds::Bounds, patches::Patches};

const GROOVE: Color = Color([0, 0, 0, 140]);

pub(crate) fn all_of(
    id: NodeId,
    node: &Node,
    world: DAffine2,
    document: &Document,
) -> [Option<Patches>; 3] {
    let amount = |name: &str| document.variable(name).map_or(0.0, |it| it.amount());
    [
        item(id, node, world, document),
        node.get::<Bar>().map(|it| bar(it, amount(&it.variable), world)),
        node.get::<IconRow>().map(|it| icons(it, amount(&it.variable), world)),
    ]
}

/// Whether it may look otherwise when a variable changes.
pub(crate) fn shows_variable(node: &Node) -> bool {
    node.get::<Bar>().is_some()
        || node.get::<IconRow>().is_some()
        || node.get::<Slider>().is_some()
        || node.get::<TickBox>().is_some()
}

fn filled_to(whole: Bounds, share: f64) -> Bounds {
    Bounds {
        max: whole.max.with_x(whole.min.x + (whole.size().x * share.clamp(0.0, 1.0)).ceil()),
        ..whole
    }
}

fn bar(it: &Bar, amount: f64, world: DAffine2) -> Patches {
    let (mut patches, whole) =
        (Patches::new(world, it.sort_layer), Bounds { min: DVec2::ZERO, max: it.size });
    patches.panel(whole, it.back_color, it.back_color);
    patches.fill(filled_to(whole.grown(-1.0), amount / it.most), it.color);
    patches
}

fn icons(it: &IconRow, amount: f64, world: DAffine2) -> Patches {
    let mut patches = Patches::new(world, it.sort_layer);
    for index in (0..it.most).map(f64::from) {
        let min = DVec2::X * index * (it.size.x + it.gap);
        match if index < amount { &it.full } else { &it.empty } {
            Some(path) => patches.picture(Bounds { min, max: min + it.size }, path),
            // It keeps the row's box, to be clicked on.
            None => patches.fill(Bounds { min, max: min + it.size }, Color::CLEAR),
        }
    }
    patches
}

fn item(id: NodeId, node: &Node, world: DAffine2, document: &Document) -> Option<Patches> {
    let (slider, tick_box) = (node.get::<Slider>(), node.get::<TickBox>());
    if node.get::<Button>().is_none() && slider.is_none() && tick_box.is_none() {
        return None;
    }
    let (_, menu) = document.scene.menu_above(id)?;
    let (mut patches, half) = (Patches::new(world, menu.sort_layer), menu.item_size / 2.0);
    let (fill, rim) = if menu.focus == Some(id) {
        (menu.focus_color, menu.accent)
    } else {
        (menu.item_color, menu.focus_color)
    };
    patches.panel(Bounds { min: -half, max: half }, fill, rim);
    let [left, right] = menu.track();
    if let Some(slider) = slider {
        let track = Bounds { min: dvec2(left, -1.0), max: dvec2(right, 1.0) };
        let full = filled_to(track, slider.share(document));
        patches.fill(track, GROOVE);
        patches.fill(full, menu.accent);
        patches.fill(
            Bounds { min: dvec2(full.max.x - 2.0, -4.0), max: dvec2(full.max.x + 2.0, 4.0) },
            menu.accent,
        );
    }
    if let Some(tick_box) = tick_box {
        let square = Bounds::at(dvec2(right - 3.0, 0.0)).grown(5.0);
        patches.panel(square, GROOVE, menu.accent);
        patches.fill(
            square.grown(-3.0),
            if tick_box.is_ticked(document) { menu.accent } else { Color::CLEAR },
        );
    }
    Some(patches)
}
