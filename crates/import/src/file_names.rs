//! Naming the files that an import writes.

use unicode_normalization::UnicodeNormalization;

/// A name that every file system takes, with no dot that could change a file's kind.
pub fn file_stem(name: &str) -> String {
    const LONGEST: usize = 48;
    let is_kept = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
    let letters = name.nfc().take(LONGEST);
    let stem: String = letters.map(|letter| if is_kept(letter) { letter } else { '_' }).collect();
    let unnumbered = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_windows_device = match unnumbered.to_lowercase().as_str() {
        "con" | "prn" | "aux" | "nul" => unnumbered == stem,
        "com" | "lpt" => unnumbered.len() + 1 == stem.len(),
        _ => false,
    };
    match stem.trim_matches('_') {
        "" => "level".into(),
        _ if is_windows_device => stem + "_",
        trimmed => trimmed.into(),
    }
}
