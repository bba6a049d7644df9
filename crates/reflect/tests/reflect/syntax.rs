//! The parser against the `ron` crate's, on files with all of RON in them and on damaged ones.

use belfry_reflect::{Value, ron_file::RonFile};
use serde::de::IgnoredAny;

const ALL_OF_RON: &str = "#![enable(implicit_some)]\n// top\n(a: 1, /* x /* y */ */ r#b-c: -2.5e3,\u{2028}
    é: [0x1F, 0b1, 1_000, +3, .5, 1., 7u8, 2f32, inf, NaN, 1..3, ..=4,], // line
    s: [\"\", \"a\\\"\\u{e9}\\n\", r\"\\\", r##\"\"#\"##, b\"x\", br#\"y\"#, 'c', '\\'', b'z', \"//\"],
    m: {1: 2, \"k\": (), (1, 2): [], Word: {}}, n: Name (x: Some(None), y: Unit, z: T(1, true)),
) /* end */";

#[test]
fn it_takes_what_ron_takes_and_refuses_the_rest() {
    RonFile::parse("", ALL_OF_RON).unwrap();
    let pieces = ["(", ")", "[", "]", "{", "}", ",", ":", "\"", "'", "/", "*", "\\", "#", " ", "r"];
    let places = Vec::from_iter(ALL_OF_RON.char_indices().map(|(at, _)| at));
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let (mut text, at) = (ALL_OF_RON.to_owned(), places[random.usize(..places.len())]);
        if random.bool() {
            text.remove(at);
        }
        if random.bool() {
            text.insert_str(at, pieces[random.usize(..pieces.len())]);
        }
        let (ours, rons) = (RonFile::parse("", &text), ron::from_str::<IgnoredAny>(&text));
        // A bare `Some` is a word like any other.
        if rons.is_ok() || text.contains("Some(") {
            assert_eq!(ours.is_ok(), rons.is_ok(), "{text}");
        }
    }
}

#[test]
fn numbers_are_read_in_every_spelling() {
    for (text, value) in [
        ("-12", Value::Int(-12)),
        ("007", Value::Int(7)),
        ("0x1F", Value::Int(31)),
        ("1_000", Value::Int(1000)),
        ("9223372036854775807", Value::Int(i64::MAX)),
        ("0.1", Value::Float(0.1)),
        ("1e-7", Value::Float(1e-7)),
        ("( +1 , /* y */ .5, )", Value::Vec2(glam::dvec2(1.0, 0.5))),
        ("(1e999, 0)", Value::Raw("(1e999, 0)".into())),
    ] {
        assert_eq!(RonFile::parse("", text).unwrap().root().value(), Ok(value), "{text}");
    }
}
