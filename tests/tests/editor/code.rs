use std::fs;

use egui::Key;

use super::*;

const COUNTER: &str = "component Counter {\n    /// How far.\n    limit: i32 = 3,\n}\n";

/// The tower with `scripts/counter.rgs` on the drum, which is selected.
fn with_script(text: &str) -> (Scratch, Driver) {
    let scratch = Scratch::tower();
    fs::write(scratch.file("scripts/counter.rgs"), text).unwrap();
    let mut editor = Driver::open(&scratch, TOWER);
    editor.select("drum");
    editor.click("Add component");
    editor.enter("Counter");
    (scratch, editor)
}

fn write(editor: &mut Driver, text: &str) {
    editor.command("counter.rgs");
    editor.ctrl(Key::A);
    editor.paste(text);
}

#[test]
fn an_error_is_marked_at_its_line_as_one_types() {
    let (_scratch, mut editor) = with_script(COUNTER);
    write(
        &mut editor,
        "component Counter {\n    fn loop() {\n        if pressed(\"acton\") {}\n    }\n}\n",
    );
    assert!(editor.says("Line 3: there is no action `acton`; did you mean `action`?"));
}

#[test]
fn functions_and_field_paths_complete() {
    let (_scratch, mut editor) = with_script(COUNTER);
    write(&mut editor, "    ");
    for typed in ["set_f", "(\"Eff", "\", \"surf"] {
        editor.type_text(typed);
        editor.press(Key::Tab);
    }
    assert_eq!(editor.reads("Script text"), "    set_flag(\"EffectorComponent\", \"surface_speed");
}

#[test]
fn enter_keeps_the_indent() {
    let (_scratch, mut editor) = with_script(COUNTER);
    write(&mut editor, "if x {");
    editor.press(Key::Enter);
    editor.enter("1;");
    editor.type_text("}");
    assert_eq!(editor.reads("Script text"), "if x {\n    1;\n}");
}

#[test]
fn find_counts_and_replaces_and_saving_keeps_the_line_ends() {
    let (scratch, mut editor) = with_script(&COUNTER.replace('\n', "\r\n"));
    editor.command("counter.rgs");
    editor.ctrl(Key::F);
    editor.type_text("LIMIT");
    assert!(editor.says("1 of 1"));
    editor.fill("Replace with", "most");
    editor.click("Replace all");
    editor.ctrl(Key::S);
    assert_eq!(
        scratch.read("scripts/counter.rgs"),
        COUNTER.replace('\n', "\r\n").replace("limit", "most")
    );
    assert!(editor.has("Counter Most"));
}

#[test]
fn a_script_error_pauses_play_and_its_row_leads_to_the_line_and_the_node() {
    let (_scratch, mut editor) =
        with_script("component Counter {\n    fn loop() {\n        throw \"no\";\n    }\n}\n");
    editor.select("knight");
    editor.press(Key::F5);
    editor.frames(5);
    assert_eq!(editor.session().world().unwrap().steps(), 1);
    editor.click("Console");
    let row = editor.find_saying("scripts/counter.rgs:3:");
    editor.click_at(row.left_center() + egui::vec2(40.0, 0.0));
    assert_eq!(selected(&editor), ["drum"]);
    editor.type_text("!");
    assert!(editor.reads("Script text").lines().nth(2).unwrap().contains('!'));
}

#[test]
fn play_runs_a_script_as_it_is_being_edited() {
    let (scratch, mut editor) = with_script(COUNTER);
    write(&mut editor, r#"component Counter { fn start() { set("Node", "position.x", 5.0); } }"#);
    editor.press(Key::F5);
    assert_eq!(editor.node("drum").position.x, 5.0);
    assert_eq!(scratch.read("scripts/counter.rgs"), COUNTER);
}

#[test]
fn a_missing_scripts_values_stay_in_the_file_and_come_back_with_it() {
    let (scratch, mut editor) = with_script(COUNTER);
    editor.fill("Counter Limit", "7");
    fs::remove_file(scratch.file("scripts/counter.rgs")).unwrap();
    editor.wait_until("the loss", |editor| editor.has("limit: 7"));
    editor.ctrl(Key::S);
    assert!(scratch.read(TOWER).contains("limit: 7"));

    fs::write(scratch.file("scripts/counter.rgs"), COUNTER).unwrap();
    editor.wait_until("its return", |editor| editor.has("Counter Limit"));
    assert!(editor.has("Reset Counter Limit") && !editor.has("limit: 7"));
}

#[test]
fn a_renamed_fields_value_is_kept_and_shown() {
    let (scratch, mut editor) = with_script(COUNTER);
    editor.fill("Counter Limit", "7");
    write(&mut editor, &COUNTER.replace("limit", "most"));
    editor.ctrl(Key::S);
    assert!(editor.has("Counter Most") && editor.has("limit: 7"));
    assert!(scratch.read(TOWER).contains("limit: 7"));
}

#[test]
fn home_goes_to_the_first_word_and_then_to_the_margin() {
    let (_scratch, mut editor) = with_script(COUNTER);
    write(&mut editor, "é\n    x");
    editor.press(Key::Home);
    editor.type_text("a");
    editor.press(Key::Home);
    editor.press(Key::Home);
    editor.type_text("b");
    assert_eq!(editor.reads("Script text"), "é\nb    ax");
}

#[test]
fn a_function_shows_its_help_under_the_pointer() {
    let (_scratch, mut editor) = with_script(COUNTER);
    write(&mut editor, "pointer_pressed()");
    editor.hover(editor.all("Script text")[0].min + egui::vec2(90.0, 14.0));
    editor.frames(45);
    assert!(editor.says("pointer_pressed() -> bool"));
    editor.press(Key::F1);
    editor.frames(3);
    assert!(editor.has("Read Scripts") && editor.says("pointer_pressed("));
}

#[test]
fn line_numbers_stay_put_as_the_text_scrolls_sideways() {
    let scratch = Scratch::tower();
    fs::write(scratch.file("scripts/counter.rgs"), format!("// {}", "long ".repeat(80))).unwrap();
    let screen =
        belfry_tests::Screen { size: egui::vec2(1000.0, 600.0), draws: true, ..Default::default() };
    let mut editor = Driver::open_on(&scratch, TOWER, screen);
    editor.command("counter.rgs");
    editor.press(Key::Home);
    let corner = editor.all("Script text")[0].min;
    let gutter = |editor: &mut Driver| {
        let window = editor.harness.render().unwrap();
        image::imageops::crop_imm(&window, corner.x as u32 + 20, corner.y as u32 + 4, 20, 18)
            .to_image()
    };
    let before = gutter(&mut editor);
    assert!(before.pixels().any(|pixel| pixel[0] > 100), "there is a number there");
    editor.press(Key::End);
    editor.frames(3);
    assert!(editor.all("Script text")[0].left() < corner.x - 1000.0);
    assert!(gutter(&mut editor) == before);
}
