//! Object layers, as nodes.

use belfry_reflect::Value;
use belfry_scene::{
    FileError, Node,
    components::{Animation, Label, Property, Shape, Sprite},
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
    collision::{Figure, MapLayer, MapObject, MapTileset, Marks, ObjectLayer, Piece, TileShape},
    draft::{Draft, Thing, region},
    pictures::faded,
    properties::{self, inherit},
    stood_in::looks,
};

impl MapReader<'_, '_> {
    pub(super) fn add_objects(
        &mut self,
        layer: &Layer<'_>,
        tile_layers: &[MapLayer],
    ) -> Result<(), FileError> {
        let parent = self.draft.add_as(&layer.key(), Draft::ROOT, layer.node());
        let setting = ObjectLayer {
            name: layer.name(),
            clue: layer.clue.as_ref(),
            offset: layer.offset,
            has_parallax: layer.depth().is_some(),
            cell_size: self.cell_size,
            tile_layers,
        };
        let mut nodes = Vec::new();
        // Names are handed out in the file's order, whatever the order of drawing.
        for element in layer.element.all("object") {
            let (node, parts, thing) = self.object(element, layer, &setting)?;
            let unnumbered = || format!("{} of {}", node.name, layer.name());
            let id = self.draft.reserve(
                &self
                    .properties
                    .object_key(&element.get("id").map_or_else(unnumbered, String::from)),
            );
            self.draft.things.push(Thing { id, ..thing });
            nodes.push((id, node, parts));
        }
        if layer.element.get("draworder") != Some("index") {
            nodes.sort_by(|a, b| a.1.position.y.total_cmp(&b.1.position.y));
        }
        for (id, mut node, parts) in nodes {
            node.position += layer.depth().map_or(DVec2::ZERO, |depth| depth.inside(layer.offset));
            self.draft.insert(id, parent, node);
            parts
                .into_iter()
                .for_each(|part| _ = self.draft.add_as(&format!("part of {id}"), id, part));
        }
        Ok(())
    }

    /// The object's node, its children, and what stand-ins go by.
    fn object(
        &mut self,
        own: &Element,
        layer: &Layer<'_>,
        setting: &ObjectLayer<'_>,
    ) -> Result<(Node, Vec<Node>, Thing), FileError> {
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
            marks: marks(element),
            ..MapObject::default()
        };
        let mut node = Node {
            position: element.pair("x", "y", DVec2::ZERO)?,
            rotation: element.number("rotation", 0.0)?.to_radians(),
            visible: element.flag("visible") != Some(false),
            ..Node::new(object.name.or(object.class).unwrap_or("object"))
        };
        let mut values = self.properties.own(element);
        if let Some(((set, number), (sprite, animation))) = tile.zip(sprite) {
            inherit(&mut values, &set.tileset.tile(number).properties);
            object.tile = Some(set.marks_of(number).marks.clone());
            object.has_tile_shapes = !set.marks_of(number).shapes.is_empty();
            object.pieces = tile_pieces(set, number, cell.flips(), &sprite);
            node.put(sprite);
            node.components.extend(animation.map(Into::into));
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
            Some(Piece { figure: Figure::Line(points), .. }) => {
                let placed = |it: &DVec2| {
                    Value::Vec2(layer.offset + node.parent_from_node().transform_point2(*it))
                };
                inherit(
                    &mut values,
                    &[Property::new("points", Value::List(points.iter().map(placed).collect()))],
                );
            }
            None => {}
        }
        inherit(&mut values, self.properties.defaults(object.class));
        properties::give(&mut node, object.class, values);
        let thing = object.thing(&node, setting);
        Ok((node, parts.unwrap_or_default(), thing))
    }

    fn tile_sprite(
        &mut self,
        cell: Cell,
        object: &Element,
        layer: &Layer<'_>,
    ) -> Result<Option<(Sprite, Option<Animation>)>, FileError> {
        let Some((set, _)) = self.tiles.get(cell) else { return Ok(None) };
        let anchor = cell.tile().map_or(DVec2::Y, |(index, _)| self.tiles.anchors[index]);
        let (own, animation) = looks(set, cell, self.pictures, self.batch)?;
        let given = object.pair("width", "height", DVec2::ZERO)?;
        let sprite = Sprite {
            size: if given.min_element() > 0.0 { given } else { own.size },
            anchor: anchor - set.tileset.offset / own.size,
            sort_layer: layer.sort_layer,
            tint: faded(layer.sprite_tint(), object.number("opacity", 1.0)?),
            additive: layer.is_additive,
            ..own
        };
        Ok(Some((sprite, animation)))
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
