//! Object layers and image layers, as nodes.

use std::rc::Rc;

use belfry_scene::{
    FileError, Node,
    components::{Collider, DrawMode, Flip, Shape, Sprite},
    tiles::{Cell, Flips, TileCollision},
};
use glam::DVec2;

use super::{
    MapReader,
    element::Element,
    layers::Layer,
    shapes::{role_of, shape_of},
    tileset::{copy_image, image_size},
};
use crate::{
    draft::{Draft, region},
    locate::locate,
    pictures::faded,
    role::Role,
    source::Source,
};

const SHAPE_TAGS: [&str; 6] = ["capsule", "ellipse", "point", "polygon", "polyline", "text"];

/// What the instances of a template start from.
pub struct Template {
    object: Element,
    tile: Cell,
}

impl MapReader<'_, '_> {
    pub(super) fn add_objects(&mut self, layer: &Layer<'_>) -> Result<(), FileError> {
        let parent = self.draft.add(Draft::ROOT, layer_node(layer));
        let objects = layer.element.all("object").map(|object| self.object(object, layer));
        let mut nodes = objects.collect::<Result<Vec<_>, _>>()?;
        // Names are handed out in the file's order, whatever the order of drawing.
        nodes.iter_mut().for_each(|node| self.draft.name(node));
        if layer.element.get("draworder") != Some("index") {
            nodes.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
        }
        nodes.into_iter().for_each(|node| _ = self.draft.add_named(parent, node));
        Ok(())
    }

    fn object(&mut self, own: &Element, layer: &Layer<'_>) -> Result<Node, FileError> {
        let template = self.template_of(own)?;
        let filled_in = template.as_ref().map(|template| with_template(own, &template.object));
        let object = filled_in.as_ref().unwrap_or(own);
        let tile = match (own.get("gid"), &template) {
            (None, Some(template)) => template.tile,
            _ => self.tiles.cell(own.whole("gid", Some(0))?),
        };
        let tile_name =
            self.tiles.get(tile).map(|(set, number)| set.tileset.tile(number).name.as_str());
        let name = object.get("name").or(object.class()).or(tile_name.filter(|it| !it.is_empty()));
        let mut node = Node {
            position: object.pair("x", "y", DVec2::ZERO)?,
            rotation: object.number("rotation", 0.0)?.to_radians(),
            visible: object.flag("visible") != Some(false),
            ..Node::new(name.unwrap_or("object"))
        };
        let mut role = role_of(object, self.batch).or(layer.role);
        let shape = match self.tile_sprite(tile, object, layer)? {
            Some(sprite) => {
                role = role.or(self.tile_role(tile));
                let is_solid = role.is_some_and(Role::stops_bodies);
                let shape = is_solid.then(|| self.tile_shape(tile, &sprite, &node.name));
                node.put(sprite);
                shape
            }
            None => shape_of(object)?,
        };
        match (shape, role) {
            (Some(Shape { kind, size, outline, offset }), Some(role)) if role.stops_bodies() => {
                let one_way = role == Role::OneWay;
                node.put(Collider { kind, size, outline, offset, one_way, ..Collider::default() });
            }
            (Some(shape), _) => node.put(region(shape)),
            _ if object.child("text").is_some() => {
                self.batch.leave_out("the words of text objects", &node.name);
            }
            _ if object.child("polyline").is_some() => {
                self.batch.leave_out("the points of open polylines", &node.name);
            }
            _ => {}
        }
        Ok(node)
    }

    fn tile_role(&self, cell: Cell) -> Option<Role> {
        let (set, number) = self.tiles.get(cell)?;
        match set.collision(number)? {
            TileCollision::Nothing => None,
            TileCollision::OneWay => Some(Role::OneWay),
            TileCollision::Full | TileCollision::Outline => Some(Role::Solid),
        }
    }

    /// The tile's collision shape as the Sprite shows it, or else the Sprite's whole box.
    fn tile_shape(&mut self, cell: Cell, sprite: &Sprite, name: &str) -> Shape {
        let (size, corner) = (sprite.size, sprite.corner());
        let boxed = Shape { size, offset: corner + size / 2.0, ..Shape::default() };
        let Some((set, number)) = self.tiles.get(cell) else { return boxed };
        let Some((first, others)) = set.tileset.tile(number).outlines.split_first() else {
            return boxed;
        };
        if !others.is_empty() {
            self.batch.leave_out("all but the first collision shape of tile objects", name);
        }
        let flipped = Flips { diagonal: false, ..cell.flips() }.in_unit_square();
        let pixels = set.tileset.size_of(number).as_dvec2();
        let laid = |at: &DVec2| corner + flipped.transform_point2(at / pixels) * size;
        Shape { outline: first.iter().map(laid).collect(), ..Shape::default() }
    }

    fn tile_sprite(
        &mut self,
        cell: Cell,
        object: &Element,
        layer: &Layer<'_>,
    ) -> Result<Option<Sprite>, FileError> {
        let Some((set, number)) = self.tiles.get(cell) else { return Ok(None) };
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
            anchor: set.anchor - set.tileset.offset / pixels.as_dvec2(),
            sort_layer: layer.sort_layer,
            tint: faded(layer.sprite_tint(), object.number("opacity", 1.0)?),
            flip: Flip { x: cell.flips().x, y: cell.flips().y },
            ..Sprite::default()
        }))
    }

    fn template_of(&mut self, object: &Element) -> Result<Option<Rc<Template>>, FileError> {
        let Some(written) = object.get("template") else { return Ok(None) };
        if let Some(known) = self.templates.get(written) {
            return Ok(known.clone());
        }
        let mut template = None;
        if let Some(file) = locate(object.file(), written, self.batch) {
            let root = Element::read(Source::read(&file)?, "template")?;
            let object = root.child("object").ok_or_else(|| root.error("it has no object"))?;
            // A template numbers its tile by a tileset of its own, which the map may not have.
            let mut tile = Cell::EMPTY;
            if let Some(mention) = root.child("tileset")
                && let Some(index) = self.tileset(mention)?
            {
                let first = mention.whole("firstgid", Some(1))?;
                tile = self.tiles.cell_of(index, first, object.whole("gid", Some(0))?);
            }
            template = Some(Rc::new(Template { object: object.clone(), tile }));
        } else {
            self.batch.leave_out("templates that are missing", written);
        }
        self.templates.insert(written.into(), template.clone());
        Ok(template)
    }

    /// A picture that repeats does so over `covered`, the map's corners.
    pub(super) fn add_image(
        &mut self,
        layer: &Layer<'_>,
        covered: [DVec2; 2],
    ) -> Result<(), FileError> {
        let mut node = layer_node(layer);
        // Before offsets, an image layer had a place.
        node.position += layer.element.pair("x", "y", DVec2::ZERO)?;
        if let Some(image) = layer.element.child("image")
            && let Some(copied) = copy_image(image, &mut self.pictures, self.batch)?
        {
            let pixels = image_size(image, &copied)?.as_dvec2().max(DVec2::ONE);
            let mut sprite = Sprite {
                texture: Some(copied.path),
                size: pixels,
                anchor: DVec2::ZERO,
                sort_layer: layer.sort_layer,
                tint: layer.sprite_tint(),
                ..Sprite::default()
            };
            let [min, max] = covered.map(|corner| (corner - node.position) / pixels);
            for (axis, name) in ["repeatx", "repeaty"].into_iter().enumerate() {
                if layer.element.flag(name) == Some(true) {
                    (sprite.draw_mode, sprite.tile_size) = (DrawMode::Tiled, pixels);
                    node.position[axis] += min[axis].floor() * pixels[axis];
                    sprite.size[axis] *= max[axis] - min[axis].floor();
                }
            }
            node.put(sprite);
        }
        self.draft.add(Draft::ROOT, node);
        Ok(())
    }
}

fn layer_node(layer: &Layer<'_>) -> Node {
    Node {
        visible: layer.visible,
        locked: layer.locked,
        ..Node::new(layer.name()).at(layer.offset)
    }
}

/// The object's own attributes and shape come first, and so win.
fn with_template(own: &Element, template: &Element) -> Element {
    let is_shape = |child: &Element| SHAPE_TAGS.contains(&child.tag.as_str());
    let has_shape = own.children.iter().any(is_shape);
    let mut object = own.clone();
    object.attributes.extend(template.attributes.iter().cloned());
    for mut child in template.children.iter().filter(|it| !(has_shape && is_shape(it))).cloned() {
        let is_overridden =
            |it: &Element| own.properties().any(|(name, _)| it.get("name") == Some(name));
        child.children.retain(|property| !is_overridden(property));
        object.children.push(child);
    }
    object
}
