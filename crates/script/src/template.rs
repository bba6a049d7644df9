//! What a new script starts as.

use heck::ToUpperCamelCase;

use crate::header::is_builtin;

/// A small working script whose component is named after its file: `MagnetLever` for `magnet_lever`.
pub fn template(file_stem: &str) -> String {
    let mut name = file_stem.to_upper_camel_case();
    name.retain(char::is_alphanumeric);
    if !name.starts_with(char::is_alphabetic) || is_builtin(&name) {
        name.insert_str(0, "Script");
    }
    format!(
        "\
/// Say here what it does. Add component shows this line.
component {name} {{
    /// How many times action has been pressed.
    #[readonly]
    presses: i32 = 0,

    fn loop() {{
        if pressed(\"action\") {{
            presses += 1;
        }}
    }}
}}
"
    )
}
