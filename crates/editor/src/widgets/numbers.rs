//! Numbers as text.

use glam::DVec2;

/// Up to four decimals, with no trailing zeros.
pub fn number_text(number: f64) -> String {
    (((number * 1e4).round() / 1e4) + 0.0).to_string()
}

/// "1 item", "3 items".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// To one decimal, which is as much as a glance can use.
pub fn short(number: f64) -> String {
    ((number * 10.0).round() / 10.0 + 0.0).to_string()
}

pub fn short_pair(pair: DVec2) -> String {
    format!("{}, {}", short(pair.x), short(pair.y))
}
