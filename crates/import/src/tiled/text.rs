//! Text objects, as Labels.
//!
//! The Label font is wider than the ones that Tiled offers, so the letters are made smaller, to half
//! their size at the least, until the text fits its box.

use belfry_scene::{
    Color, FileError, Node,
    components::{Align, Label},
};
use glam::DVec2;

use super::element::Element;

/// A letter's usual width and a line's height, as shares of a Label's Size.
const LETTER: DVec2 = DVec2::new(6.5 / 8.0, 11.0 / 8.0);
const SIZES_TRIED: u32 = 8;

/// Gives `node` the Label, and moves it to the point of the box that a Label counts from.
pub fn add_label(
    node: &mut Node,
    object: &Element,
    text: &Element,
    look: Label,
) -> Result<(), FileError> {
    let room = object.pair("width", "height", DVec2::ZERO)?;
    let words = text.get("text").unwrap_or(&text.text);
    let wanted = text.number("pixelsize", 16.0)?.clamp(2.0, 4096.0);
    let laid_out = |step: u32| {
        let size = (wanted * (1.0 - f64::from(step) / f64::from(2 * SIZES_TRIED))).round();
        let wraps = text.flag("wrap") == Some(true) && room.x > 0.0;
        let lines =
            wrapped(words, if wraps { (room.x / (size * LETTER.x)) as usize } else { usize::MAX });
        let longest = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        let height = lines.len().saturating_sub(1) as f64 * LETTER.y + 1.0;
        (size, lines, DVec2::new(longest as f64 * LETTER.x, height) * size)
    };
    let fitting =
        (0..SIZES_TRIED).map(laid_out).find(|(.., used)| room.x <= 0.0 || used.cmple(room).all());
    let (size, lines, used) = fitting.unwrap_or_else(|| laid_out(SIZES_TRIED));
    let (align, x) = match text.get("halign") {
        Some("center") => (Align::Center, room.x / 2.0),
        Some("right") => (Align::Right, room.x),
        _ => (Align::Left, 0.0),
    };
    let y = match text.get("valign") {
        Some("center") => (room.y - used.y) / 2.0,
        Some("bottom") => room.y - used.y,
        _ => 0.0,
    };
    node.position = node.parent_from_node().transform_point2(DVec2::new(x, y.round()));
    let color =
        crate::pictures::tinted(text.colour("color")?.unwrap_or(Color([0, 0, 0, 255])), look.color);
    node.put(Label { text: lines.join("\n"), size, align, color, outline: Color::CLEAR, ..look });
    Ok(())
}

/// Breaks lines at spaces, before they pass `columns` letters.
fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let (mut line, mut length) = (Vec::new(), 0);
        for word in paragraph.split(' ') {
            let letters = word.chars().count();
            if length > 0 && length + letters > columns {
                lines.push(std::mem::take(&mut line).join(" "));
                length = 0;
            }
            line.push(word);
            length += letters + 1;
        }
        lines.push(line.join(" "));
    }
    lines
}
