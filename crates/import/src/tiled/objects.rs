//! Object layers, as nodes.

use belfry_scene::{
    FileError, Node,
    components::{Flip, Label, Shape, Sprite},
    tiles::{Cell, Flips},
};
use glam::DVec2;

use super::{
    MapReader,
    element::Element,
    layers::Layer,
    shapes::{figure_of, marks},
    templates::with_template,
    text::add_label,
};
use crate::{
    collision::{
        Figure, MapLayer, MapObject, MapTileset, Marks, ObjectLayer, Piece, Reason, TileShape,
    },
    draft::{Draft, region},
    pictures::faded,
};

impl MapReader<'_, '_> {
    pub(super) fn add_objects(
        &mut self,
        layer: &Layer<'_>,
        tile_layers: &[MapLayer],
    ) -> Result<(), FileError> {
        let parent = self.draft.add(Draft::ROOT, layer.node());
        let setting = ObjectLayer {
            name: layer.name(),
            clue: layer.clue.as_ref(),
            offset: layer.offset,
            has_parallax: layer.depth().is_some(),
            cell_size: self.cell_size,
            tile_layers,
        };
        let objects =
            layer.element.all("object").map(|object| self.object(object, layer, &setting));
        let mut nodes = objects.collect::<Result<Vec<_>, _>>()?;
        // Names are handed out in the file's order, whatever the order of drawing.
        nodes.iter_mut().for_each(|(node, _)| self.draft.name(node));
        if layer.element.get("draworder") != Some("index") {
            nodes.sort_by(|(a, _), (b, _)| a.position.y.total_cmp(&b.position.y));
        }
        for (mut node, parts) in nodes {
            node.position += layer.depth().map_or(DVec2::ZERO, |depth| depth.inside(layer.offset));
            let id = self.draft.add_named(parent, node);
            parts.into_iter().for_each(|part| _ = self.draft.add(id, part));
        }
        Ok(())
    }

    /// The object's node, and its children.
    fn object(
        &mut self,
        own: &Element,
        layer: &Layer<'_>,
        setting: &ObjectLayer<'_>,
    ) -> Result<(Node, Vec<Node>), FileError> {
        let template = self.template_of(own)?;
        let filled_in = template.as_ref().map(|template| with_template(own, &template.object));
        let element = filled_in.as_ref().unwrap_or(own);
        let cell = match (own.get("gid"), &template) {
            (None, Some(template)) => template.tile,
            _ => self.tiles.cell(own.whole("gid", Some(0))?),
        };
        let sprite = self.tile_sprite(cell, element, layer)?;
        let tile = self.tiles.get(cell);
        let tile_class = tile.map(|(set, number)| set.tileset.tile(number).name.as_str());
        let mut object = MapObject {
            name: element.get("name"),
            class: element.class().or(tile_class.filter(|it| !it.is_empty())),
            marks: marks(element, self.batch),
            ..MapObject::default()
        };
        let mut node = Node {
            position: element.pair("x", "y", DVec2::ZERO)?,
            rotation: element.number("rotation", 0.0)?.to_radians(),
            visible: element.flag("visible") != Some(false),
            ..Node::new(object.name.or(object.class).unwrap_or("object"))
        };
        if let Some(((set, number), sprite)) = tile.zip(sprite) {
            object.tile = Some(set.marks_of(number).marks.clone());
            object.has_tile_shapes = !set.marks_of(number).shapes.is_empty();
            object.pieces = tile_pieces(set, number, cell.flips(), &sprite);
            node.put(sprite);
        } else if let Some(text) = element.child("text") {
            let color = faded(layer.sprite_tint(), element.number("opacity", 1.0)?);
            add_label(
                &mut node,
                element,
                text,
                Label { color, sort_layer: layer.sort_layer, ..Label::default() },
            )?;
        } else {
            object.pieces.extend(
                figure_of(element)?.map(|figure| Piece { figure, marks: Marks::default() }),
            );
        }
        let parts = object.equip(&mut node, setting, &mut self.floors, self.batch);
        match object.pieces.first().filter(|_| parts.is_none() && object.tile.is_none()) {
            Some(Piece { figure: Figure::Closed(shape), .. }) => node.put(region(shape.clone())),
            Some(_) => self.batch.leave_out("the points of open polylines", &node.name),
            None => {}
        }
        let gave_role =
            |it: &Marks| matches!(&it.clue, Some(clue) if matches!(clue.reason, Reason::Class(_)));
        let is_class_used =
            parts.is_some() && object.tile.iter().chain([&object.marks]).any(gave_role);
        if let Some((name, class)) = object.name.zip(object.class).filter(|_| !is_class_used)
            && !name.eq_ignore_ascii_case(class)
        {
            self.batch.leave_out("the classes of named objects", class);
        }
        Ok((node, parts.unwrap_or_default()))
    }

    fn tile_sprite(
        &mut self,
        cell: Cell,
        object: &Element,
        layer: &Layer<'_>,
    ) -> Result<Option<Sprite>, FileError> {
        let Some((set, number)) = self.tiles.get(cell) else { return Ok(None) };
        let anchor = cell.tile().map_or(DVec2::Y, |(index, _)| self.tiles.anchors[index]);
        let (tile, shown) = (set.tileset.tile(number), set.tileset.shown(number, 0.0));
        if !tile.animation.is_empty() {
            self.batch.leave_out("the animation of tile objects, from the tilesets", &set.name);
        }
        let pixels = set.tileset.size_of(shown);
        let texture = match (set.tileset.source_of(shown), &set.sheet) {
            (Some((_, Some(corner))), Some(sheet)) => Some(
                self.pictures.part(sheet, corner.as_uvec2(), pixels.as_uvec2(), self.batch)?.path,
            ),
            (source, _) => source.map(|(picture, _)| picture.clone()),
        };
        let given = object.pair("width", "height", DVec2::ZERO)?;
        Ok(Some(Sprite {
            texture,
            size: if given.min_element() > 0.0 { given } else { pixels.as_dvec2() },
            anchor: anchor - set.tileset.offset / pixels.as_dvec2(),
            sort_layer: layer.sort_layer,
            tint: faded(layer.sprite_tint(), object.number("opacity", 1.0)?),
            flip: Flip { x: cell.flips().x, y: cell.flips().y },
            ..Sprite::default()
        }))
    }
}

/// The tile's collision shapes as the Sprite shows them, or else the Sprite's whole box.
fn tile_pieces(set: &MapTileset, number: u32, flips: Flips, sprite: &Sprite) -> Vec<Piece> {
    let (size, corner) = (sprite.size, sprite.corner());
    let flipped = Flips { diagonal: false, ..flips }.in_unit_square();
    let laid = |at: &DVec2| corner + flipped.transform_point2(at / set.size_of(number)) * size;
    let piece = |TileShape { outline, marks }: &TileShape| {
        let shape = Shape { outline: outline.iter().map(laid).collect(), ..Shape::default() };
        Piece { figure: Figure::Closed(shape), marks: marks.clone() }
    };
    let boxed = Shape { size, offset: corner + size / 2.0, ..Shape::default() };
    match &set.marks_of(number).shapes[..] {
        [] => vec![Piece { figure: Figure::Closed(boxed), marks: Marks::default() }],
        shapes => shapes.iter().map(piece).collect(),
    }
}
