//! Breaking a text into lines, and putting each line's letters in reading order.

use std::ops::Range;

use belfry_scene::components::{Align, Vertical};
use glam::DVec2;
use unicode_bidi::ParagraphBidiInfo;

use super::{Face, Shaped};
use crate::bounds::Bounds;

/// In its face's units, from the node.
pub(crate) struct Layout {
    /// Each glyph, its top left corner, and the share of the text that comes before it.
    pub letters: Vec<(u32, DVec2, f64)>,
    pub bounds: Option<Bounds>,
}

/// A `width` of 0 breaks no line.
pub(crate) fn lay_out(
    text: &str,
    face: &Face,
    width: f64,
    align: Align,
    vertical: Vertical,
) -> Layout {
    let [letter_height, line_height, last_gap] = face.metrics();
    let (mut letters, mut lines, mut start) = (Vec::new(), Vec::new(), 0);
    for paragraph in text.split_inclusive('\n') {
        let plain = paragraph.trim_end_matches(['\n', '\r']);
        let bidi = ParagraphBidiInfo::new(plain, None);
        for line in break_lines(plain, face, width + last_gap, width > 0.0) {
            let shaped = shape_line(&bidi, line, face);
            let wide = (shaped.iter().map(|it| it.advance).sum::<f64>() - last_gap).max(0.0);
            let left = match align {
                Align::Left => 0.0,
                Align::Center => -(wide / 2.0).floor(),
                Align::Right => -wide,
            };
            let mut pen = DVec2::new(left, lines.len() as f64 * line_height);
            lines.push(Bounds { min: pen, max: pen + DVec2::new(wide, letter_height) });
            for it in shaped {
                letters.push((
                    it.glyph,
                    pen + it.offset,
                    (start + it.byte) as f64 / text.len() as f64,
                ));
                pen.x += it.advance;
            }
        }
        start += paragraph.len();
    }
    let bounds = lines.into_iter().reduce(Bounds::union).filter(|_| !letters.is_empty());
    let height = bounds.map_or(0.0, |it| it.max.y);
    let lift = DVec2::Y
        * match vertical {
            Vertical::Top => 0.0,
            Vertical::Middle => (height / 2.0).round(),
            Vertical::Bottom => height,
        };
    letters.iter_mut().for_each(|letter| letter.1 -= lift);
    Layout { letters, bounds: bounds.map(|it| Bounds { min: it.min - lift, max: it.max - lift }) }
}

/// At the last place that Unicode allows, or inside a word that is too long for a line.
fn break_lines(text: &str, face: &Face, width: f64, wraps: bool) -> Vec<Range<usize>> {
    let measure = |part: &str| face.shape(part, false).iter().map(|it| it.advance).sum::<f64>();
    let (mut lines, mut line_start, mut word_start, mut used) = (Vec::new(), 0, 0, 0.0);
    for (end, _) in wraps.then(|| unicode_linebreak::linebreaks(text)).into_iter().flatten() {
        let word = &text[word_start..end];
        let pieces: Vec<_> = if measure(word.trim_end()) > width {
            word.split_inclusive(|_| true).collect()
        } else {
            vec![word]
        };
        for piece in pieces {
            if used > 0.0
                && !piece.trim_end().is_empty()
                && used + measure(piece.trim_end()) > width
            {
                lines.push(line_start..line_start + text[line_start..word_start].trim_end().len());
                (line_start, used) = (word_start, 0.0);
            }
            used += measure(piece);
            word_start += piece.len();
        }
    }
    lines.push(line_start..text.len());
    lines
}

/// Word by word, since each word may be of another script.
fn shape_line(bidi: &ParagraphBidiInfo<'_>, line: Range<usize>, face: &Face) -> Vec<Shaped> {
    let (levels, runs) = if bidi.has_rtl() && !line.is_empty() {
        bidi.visual_runs(line)
    } else {
        (Vec::new(), vec![line])
    };
    let mut shaped = Vec::new();
    for run in runs {
        let (is_backward, mut start) =
            (levels.get(run.start).is_some_and(|it| it.is_rtl()), run.start);
        let mut words = Vec::from_iter(bidi.text[run].split_inclusive(' ').map(|word| {
            start += word.len();
            (start - word.len(), word)
        }));
        if is_backward {
            words.reverse();
        }
        for (start, word) in words {
            shaped.extend(
                face.shape(word, is_backward)
                    .into_iter()
                    .map(|it| Shaped { byte: start + it.byte, ..it }),
            );
        }
    }
    shaped
}
