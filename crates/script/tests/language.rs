//! What can be told about a script without running it.

#![allow(clippy::unwrap_used)]

use belfry_reflect::{Kind, Value};
use belfry_scene::{AssetPath, Settings, components::ComponentKind};
use belfry_script::{Scripts, template};
use glam::dvec2;

const PLATE: &str = r#"/// Opens a gate under enough weight.
component Plate : Area {
    /// How many are needed.
    needs: i32 = 1,
    /// How many there are.
    #[readonly]
    load: i32 = 0,

    fn on_enter() { load += 1; if load == needs { emit("open"); } }
    fn on_exit() { if load == needs { emit("shut"); } load -= 1; }
    fn loop() { set_flag("SpriteComponent", "flip.y", load >= needs); }
}
"#;

fn file(name: &str) -> AssetPath {
    AssetPath::new(&format!("scripts/{name}.rgs")).unwrap()
}

fn problems(text: &str) -> Vec<String> {
    let errors = Scripts::default().check(&file("a"), text, &Settings::default());
    errors.iter().map(|error| error.to_string().replace("scripts/a.rgs:", "")).collect()
}

#[test]
fn the_header_and_fields_become_a_table() {
    let scripts = Scripts::default().with_source(&file("plate"), PLATE);
    let table = &scripts.tables()["Plate"];
    assert_eq!(table.base, Some(ComponentKind::Area));
    assert_eq!(table.schema.help, "Opens a gate under enough weight.");
    let rows =
        table.schema.fields.iter().map(|it| (&*it.name, &*it.help, it.readonly, &it.default));
    assert_eq!(
        rows.collect::<Vec<_>>(),
        [
            ("needs", "How many are needed.", false, &Value::Int(1)),
            ("load", "How many there are.", true, &Value::Int(0))
        ]
    );
}

#[test]
fn every_type_of_field_has_a_default() {
    let text = r#"component A {
        a: f32 = -2, b: bool = true; c: String = "x, }" // no comma
        fn helper() { }
        /// Where.
        d: Vec2 = Vec2(1, -2.5),
        e: Node, spawn: i32 = (1 + 2) * 3 }"#;
    let scripts = Scripts::default().with_source(&file("a"), text);
    assert_eq!(scripts.errors(), []);
    let fields = scripts.tables()["A"].schema.fields.iter();
    assert_eq!(
        fields.map(|it| (it.kind.clone(), it.default.clone())).collect::<Vec<_>>(),
        [
            (Kind::Float, Value::Float(-2.0)),
            (Kind::Bool, Value::Bool(true)),
            (Kind::Text, Value::Text("x, }".into())),
            (Kind::Vec2, Value::Vec2(dvec2(1.0, -2.5))),
            (Kind::Node, Value::None),
            (Kind::Int, Value::Int(9)),
        ]
    );
}

#[test]
fn braces_in_text_and_comments_end_nothing() {
    let text = r##"component A { /* } /* } */ } */
        fn start() { // it's }
            print("}\"}"); print('}'); print(`} ${ if true { `}` } else { "`" } } {`); print(#"}"}"#);
            let map = #{ a: 1 };
        }
        after: i32 = 1,
    }"##;
    assert_eq!(problems(text), [""; 0]);
}

#[test]
fn each_mistake_has_its_line_column_and_nearest_name() {
    for (right, wrong, message) in [
        ("on_enter", "on_entr", "9:8: there is no hook `on_entr`; did you mean `on_enter`?"),
        ("fn loop", "fn lop", "11:8: there is no hook `lop`; did you mean `loop`?"),
        ("fn loop", "fn update", "11:8: there is no hook `update`; did you mean `loop`?"),
        ("loop()", "loop(dt)", "11:8: this hook is written `fn loop()`"),
        ("emit(\"open", "emti(\"open", "9:51: there is no function `emti`; did you mean `emit`?"),
        (
            "load += 1",
            "laod += 1",
            "9:21: there is no field or variable `laod`; did you mean `load`?",
        ),
        (
            "SpriteC",
            "SpriteK",
            "11:26: there is no component `SpriteKomponent`; did you mean `SpriteComponent`?",
        ),
        ("flip.y", "flpi.y", "11:45: there is no field `flpi`; did you mean `flip`?"),
        ("flip.y", "size", "11:45: `size` is not a tick box; use `set`"),
        (
            "load >= needs",
            "held(\"jmup\")",
            "11:60: there is no action `jmup`; did you mean `jump`?",
        ),
        (": Area", ": Aera", "2:19: there is no component `Aera`; did you mean `Area`?"),
        (
            "readonly",
            "read_only",
            "6:7: there is no field option `read_only`; did you mean `readonly`?",
        ),
        ("needs: i32", "needs: int", "4:12: there is no type `int`"),
        ("i32 = 1", "i32 = 1.5", "4:18: `needs` takes a whole number"),
        ("i32 = 1", "i32 = [1].map(|x| x)[0]", "4:18: expected a plain value"),
        ("i32 = 1", "i32 = step()", "4:18: expected a plain value"),
        ("load: i32", "needs: i32", "7:5: there is a field `needs` already"),
        ("load: i32", "new: i32", "7:5: `new` can't name a field"),
        ("load += 1;", "load += 1", "9:31: Expecting ';'"),
        ("\"open\"", "“open”", "9:56: `“` is a typographic sign; type `\"`"),
        ("-= 1", "−= 1", "10:60: `−` is a typographic sign; type `-`"),
        ("load -= 1; }", "load -= 1;", "11:5: a `}` is missing before this function"),
        ("needs); }\n}", "needs); }\n", "11:72: the component's last `}` is missing"),
        ("needs); }\n}", "needs); }\n}}", "12:2: this is after the component's last `}`"),
        ("component", "componet", "2:1: a script starts with `component Name {`"),
        ("Plate", "AreaComponent", "2:11: `AreaComponent` is built in"),
    ] {
        // However the file was saved.
        let text = PLATE.replace(right, wrong);
        for text in
            [format!("\u{feff}{}", text.replace('\n', "\r\n")), text.replace('\n', "\r"), text]
        {
            let found = problems(&text);
            assert!(found.len() == 1 && found[0].starts_with(message), "{message}\n{found:?}");
        }
    }
}

#[test]
fn no_break_spaces_are_spaces_except_in_text() {
    let pasted =
        PLATE.replace("emit(\"open\")", "play_sound(\"wide open\")").replace(' ', "\u{a0}");
    let scripts = Scripts::default().with_source(&file("a"), &pasted);
    assert_eq!(scripts.errors(), []);
    assert!(scripts.file_names("Plate").any(|it| it.pattern().exact() == Some("wide\u{a0}open")));
}

#[test]
fn a_helper_that_nothing_calls_is_no_mistake() {
    assert_eq!(
        problems("component A { fn stop() { } fn on_floor() { } fn loop() { on_floor() } }"),
        [""; 0]
    );
}

#[test]
fn nothing_leads_out_of_the_game() {
    for code in [
        r#"import "a" as a;"#,
        r#"eval("1");"#,
        "timestamp();",
        "sleep(1);",
        "try { } catch { }",
        r#"Fn("f").curry(1);"#,
        "let a = []; a.push(|| a);",
    ] {
        assert_ne!(
            problems(&format!("component A {{ fn loop() {{ {code} }} }}")),
            [""; 0],
            "{code}"
        );
    }
}

#[test]
fn a_broken_edit_is_reported_and_the_last_good_version_stays() {
    let good = Scripts::default().with_source(&file("plate"), PLATE);
    let broken = good.with_source(&file("plate"), &PLATE[..200]).with_source(&file("plate"), "");
    assert_eq!((broken.errors().len(), broken.tables()), (1, good.tables()));
    assert_eq!(broken.with_source(&file("plate"), PLATE).errors(), []);
    assert!(broken.without(&file("plate")).tables().is_empty());
}

#[test]
fn of_two_files_with_one_name_the_first_wins() {
    let both = Scripts::default().with_source(&file("b"), PLATE).with_source(&file("a"), PLATE);
    assert_eq!(both.tables()["Plate"].file, file("a"));
    assert_eq!(
        both.errors()[0].to_string(),
        "scripts/b.rgs:2:11: `scripts/a.rgs` has a component called `Plate` already"
    );
}

#[test]
fn a_template_works_whatever_its_file_is_called() {
    for (stem, name) in [
        ("magnet_lever", "MagnetLever"),
        ("2 doors", "Script2Doors"),
        ("été", "Été"),
        ("node", "ScriptNode"),
        ("", "Script"),
    ] {
        assert_eq!(problems(&template(stem)), [""; 0]);
        assert!(
            Scripts::default().with_source(&file("a"), &template(stem)).tables().contains_key(name)
        );
    }
}

#[test]
fn no_text_that_is_typed_on_the_way_panics() {
    let mut random = fastrand::Rng::with_seed(1);
    let pieces = [
        "{", "}", "\"", "'", "`", "${", "#", "/*", "//", "\\", "é", "\n", "fn ", "(", ",", "|",
        "**", "::",
    ];
    for _ in 0..2000 {
        let mut text: Vec<String> = PLATE.chars().map(String::from).collect();
        for _ in 0..3 {
            let at = random.usize(..text.len());
            text[at] = random.choice(pieces).unwrap().into();
        }
        text.truncate(random.usize(..2 * text.len()));
        let text = text.concat();
        for error in Scripts::default().check(&file("a"), &text, &Settings::default()) {
            assert!(
                error.position.unwrap().line <= text.matches('\n').count() + 1,
                "{error}\n{text}"
            );
        }
    }
}

#[test]
fn huge_and_deep_scripts_are_refused() {
    let inside = |code: String| problems(&format!("component A {{ fn loop() {{ {code} }} }}"));
    assert!(inside("\n".repeat(70_000))[0].contains("at most"));
    assert!(inside(" ".repeat(1 << 20))[0].contains("at most"));
    for deep in ["(", "[", "{", "-", "1+", "a.", "`${", "if true {} else ", "2**", "|| "] {
        assert_eq!(inside(deep.repeat(10_000) + "1").len(), 1, "{deep}");
    }
}
