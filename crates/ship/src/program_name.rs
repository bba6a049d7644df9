//! What an exported program is called.

use belfry_scene::Project;

/// The game's name in a form that needs no quotes in a shell, on any system.
pub fn program_name(game: &str) -> String {
    /// Letters take up to four bytes each, and a file's name may have 255.
    const MAX_LETTERS: usize = 60;
    let plain = game.to_lowercase().replace(['\'', '’'], "");
    let words = plain.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| !it.is_empty());
    match Vec::from_iter(words).join("-").chars().take(MAX_LETTERS).collect::<String>() {
        name if name.is_empty() || name == Project::EXPORTED_FOLDER => "play-game".into(),
        name if is_windows_device(&name) => format!("play-{name}"),
        name => name,
    }
}

fn is_windows_device(name: &str) -> bool {
    let number = name.strip_prefix("com").or(name.strip_prefix("lpt"));
    matches!(name, "con" | "prn" | "aux" | "nul")
        || number.is_some_and(|it| it.chars().count() == 1 && it.starts_with(char::is_numeric))
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_name_makes_a_plain_file_name() {
        for (game, program) in [
            ("The Knight's Tower", "the-knights-tower"),
            ("Château 2: Écho", "château-2-écho"),
            ("../../etc/passwd", "etc-passwd"),
            ("-rf *", "rf"),
            ("Game", "play-game"),
            ("Con", "play-con"),
            ("COM1", "play-com1"),
            ("?!", "play-game"),
        ] {
            assert_eq!(super::program_name(game), program);
        }
    }
}
