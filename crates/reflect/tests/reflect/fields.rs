use belfry_reflect::{AssetPath, Color, FieldError, Layers, Names, NodeId, Record, Reflect, Value};
use glam::dvec2;

use crate::{Fuel, Lamp, Shade};

struct Tower([String; 3]);

impl Names for Tower {
    fn layers(&self) -> &[String] {
        &self.0
    }

    fn node(&self, name: &str) -> Result<NodeId, FieldError> {
        if name == "knight" {
            Ok(NodeId(7))
        } else {
            Err(FieldError::Invalid(format!("no {name}")))
        }
    }
}

fn type_in(lamp: &mut Lamp, path: &str, typed: &str) -> Result<(), String> {
    let names = Tower(["World", "Knight", "Crate"].map(String::from));
    (Lamp::schema().parse_at(path, typed, &names))
        .and_then(|value| Lamp::schema().set(lamp, path, value))
        .map_err(|error| error.to_string())
}

#[test]
fn the_table_has_what_the_struct_declares() {
    let field = Lamp::schema().field("light_reach").unwrap();
    assert_eq!((&*field.label, &*field.help), ("Light Reach", "How far the light goes."));
    assert_eq!((field.min, field.max, field.fold), (0.0, 100.0, Some("Light")));
    assert!(!Lamp::default().has_effect("light_reach"));
    assert!(Lamp { lit: true, ..Lamp::default() }.has_effect("light_reach"));
}

#[test]
fn every_kind_can_be_typed() {
    let mut lamp = Lamp::default();
    for (path, typed) in [
        ("name", " a, b "),
        ("lit", "TRUE"),
        ("light_reach", " 1e1 "),
        ("wicks", "\u{2212}3"),
        ("offset", "(1, 2)"),
        ("offset.y", "-4.5"),
        ("tint", "#FF880040"),
        ("fuel", "olive_oil"),
        ("mask", "knight, Crate"),
        ("bearer", "knight"),
        ("picture", "art\\./lamp.png"),
        ("shade.passes", "0.25"),
        ("spares", "[(), (passes: 1)]"),
        ("spares.0.passes", "0"),
    ] {
        type_in(&mut lamp, path, typed).unwrap();
    }
    let wanted = Lamp {
        name: " a, b ".into(),
        lit: true,
        light_reach: 10.0,
        wicks: -3,
        offset: dvec2(1.0, -4.5),
        tint: Color([255, 136, 0, 64]),
        fuel: Fuel::OliveOil,
        mask: Layers(0b110),
        bearer: Some(NodeId(7)),
        picture: AssetPath::new("art/lamp.png").ok(),
        shade: Some(Shade { passes: 0.25 }),
        spares: vec![Shade { passes: 0.0 }, Shade { passes: 1.0 }],
    };
    assert_eq!(lamp, wanted);
    for path in ["bearer", "picture", "shade"] {
        type_in(&mut lamp, path, "none").unwrap();
    }
    assert_eq!(lamp, Lamp { bearer: None, picture: None, shade: None, ..wanted });
}

#[test]
fn a_wrong_value_is_explained_and_changes_nothing() {
    for (path, typed, wanted) in [
        ("light_raech", "1", "did you mean `light_reach`?"),
        ("light_reach", "101", "takes a number from 0 to 100, not 101"),
        ("light_reach", "NaN", "takes a number"),
        ("light_reach", "1,5", "not `1,5`"),
        ("wicks", "1.5", "takes a whole number"),
        ("wicks", "3e9", "within about 2 billion"),
        ("offset", "inf,0", "takes two numbers"),
        ("offset.z", "1", "there is nothing at `offset.z`"),
        ("tint", "#+12345", "takes a colour"),
        ("fuel", "coal", "one of Wax, OliveOil"),
        ("mask", "Knigt", "did you mean `Knight`?"),
        ("picture", "../lamp.png", "not a path inside the project"),
        ("shade.passes", "2", "from 0 to 1"),
        ("shade", "(pases: 1)", "did you mean `passes`?"),
        ("spares.0.passes", "1", "there is nothing at"),
    ] {
        let mut lamp = Lamp::default();
        let error = type_in(&mut lamp, path, typed).expect_err(typed);
        assert!(error.contains(wanted), "{path}={typed}: {error}");
        assert_eq!(lamp, Lamp::default());
    }
}

#[test]
fn fields_in_an_unticked_group_read_as_they_come() {
    let read = |path| Lamp::schema().get(&Lamp::default(), path);
    assert_eq!((read("shade"), read("shade.passes")), (Ok(Value::None), Ok(Value::Float(0.5))));
    assert!(read("spares.0").is_err());
}
