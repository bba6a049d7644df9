use belfry_reflect::{
    AssetPath, Color, Layers, NodeId, PathValue, Record,
    ron_file::{Comments, Defaults, FileError, RonFile, Writer},
};
use glam::dvec2;

use crate::{Fuel, Lamp, Shade};

fn read(text: &str) -> Result<(Lamp, Vec<PathValue>), FileError> {
    let (mut lamp, mut unknown) = (Lamp::default(), Vec::new());
    for (name, part) in RonFile::parse("lamp.ron", text)?.versioned(1)? {
        part.read_field(&name, Lamp::schema(), &mut lamp, &mut unknown)?;
    }
    Ok((lamp, unknown))
}

fn write(lamp: &Lamp, unknown: &[PathValue]) -> String {
    let body = |out: &mut Writer| out.record(Lamp::schema(), lamp, unknown);
    Writer::file(1, Defaults::LeftOut, &Comments::default(), body)
}

#[test]
fn defaults_are_left_out_and_text_reads_as_it_was_typed() {
    let lamp = Lamp { name: "Zoë's".into(), shade: Some(Shade::default()), ..Lamp::default() };
    assert_eq!(write(&lamp, &[]), "(\n    version: 1,\n    name: \"Zoë's\",\n    shade: (),\n)\n");
}

#[test]
fn any_record_comes_back_with_the_same_bits() {
    let mut random = fastrand::Rng::with_seed(1);
    let pieces =
        ["\"", "\\", "'", "\n", "\r\n", "\0", "é", "\u{301}", "😀", "//", "/*", ")", "\n<<<<<<< "];
    for _ in 0..300 {
        let mut number = || (random.f64() - 0.5) * [1e-300, 1e-7, 1.0, 4e9][random.usize(..4)];
        let lamp = Lamp {
            offset: dvec2(number(), number()),
            name: (0..6).map(|_| pieces[random.usize(..pieces.len())]).collect(),
            lit: random.bool(),
            light_reach: random.f64() * 100.0,
            wicks: random.i32(-i32::MAX..),
            tint: Color(random.u32(..).to_be_bytes()),
            fuel: if random.bool() { Fuel::Wax } else { Fuel::OliveOil },
            mask: [Layers::EVERYTHING, Layers(random.u32(..))][random.usize(..2)],
            bearer: random.bool().then(|| NodeId(random.u64(..))),
            picture: AssetPath::new("my art/é (1).png").ok(),
            shade: random.bool().then(|| Shade { passes: random.f64() }),
            spares: vec![Shade::default(); random.usize(..3)],
        };
        assert_eq!(read(&write(&lamp, &[])), Ok((lamp, Vec::new())));
    }
}

#[test]
fn unknown_fields_are_written_back_where_they_were() {
    let text = r#"(
    version: 1,
    shade: (
        passes: 0.25,
        paper: Rice,
    ),
    spares: [
        (),
        (
            torn: true,
        ),
    ],
    hum: Chord(root: 'c', notes: {1: 2}),
    corner: (1.0, 2.0, 3.0),
    r#odd-name: 7,
    huge: 340282366920938463463374607431768211455,
    endless: inf,
)
"#;
    let (lamp, unknown) = read(text).unwrap();
    assert_eq!(write(&lamp, &unknown), text);
    assert_eq!(read(&text.replace('\n', "\r\n")), Ok((lamp, unknown)));
}

#[test]
fn a_file_written_by_hand_is_read() {
    let text = "// A lamp.\n(lit: /* yes */ true // really\n, offset: [1, 2], fuel: \"olive oil\", \
                shade: Some((passes: 1)), wicks: 2.0, version: 1)  // The end.";
    let wanted = Lamp {
        lit: true,
        offset: dvec2(1.0, 2.0),
        fuel: Fuel::OliveOil,
        shade: Some(Shade { passes: 1.0 }),
        wicks: 2,
        ..Lamp::default()
    };
    assert_eq!(read(text), Ok((wanted, Vec::new())));
}

#[test]
fn errors_name_the_line_with_either_line_ending() {
    for (body, line, cause) in [
        ("lit: 3,", 3, "`lit` takes true or false, not 3"),
        ("lit: true,\nlit: false,", 4, "`lit` is given twice"),
        ("lit: true\nwicks: 1,", 4, "comma"),
        (
            "spares: [\n(),\n(\npasses: 2,\n),\n],",
            6,
            "`spares.1.passes` takes a number from 0 to 1",
        ),
        ("bearer: Node(\"knight\"),", 3, "not a node id"),
        ("picture: \"/etc/a.png\",", 3, "not a path inside the project"),
        ("name: \"é\",\n<<<<<<< HEAD\nlit: true,\n=======\n>>>>>>> other", 4, "conflict mark"),
        ("lit: true,\n=======\nwicks: 1,", 4, "conflict mark"),
        ("lit: true,\n>>>>>>> other", 4, "conflict mark"),
    ] {
        let text = format!("(\nversion: 1,\n{body}\n)\n");
        for text in [text.replace('\n', "\r\n"), text] {
            let error = read(&text).expect_err(body).to_string();
            assert!(error.starts_with(&format!("lamp.ron:{line}:")), "{body}: {error}");
            assert!(error.contains(cause), "{body}: {error}");
        }
    }
}

#[test]
fn a_file_needs_a_version_that_is_not_newer() {
    for (text, cause) in [
        (" \n", "the file is empty"),
        ("(lit: true)", "no `version`"),
        ("([]\nversion: 1)", "Expected identifier"),
        ("(version: 2, lit: Dimly)", "update Belfry"),
    ] {
        assert!(read(text).unwrap_err().cause.contains(cause), "{text}");
    }
}

#[test]
fn a_file_cut_short_or_nested_without_end_is_an_error() {
    let whole =
        write(&Lamp { name: "é".into(), spares: vec![Shade::default()], ..Lamp::default() }, &[]);
    for (length, _) in whole.trim_end().char_indices() {
        assert!(read(&whole[..length]).is_err());
    }
    for (open, close) in [("[", "]"), ("(", ")"), ("(a:", ")"), ("Some(", ")"), ("{1:", "}")] {
        let nested =
            |depth| format!("(version: 1, a: {}1{})", open.repeat(depth), close.repeat(depth));
        assert!(read(&nested(30)).is_ok(), "{open}");
        assert!(read(&nested(20_000)).is_err(), "{open}");
    }
}
