//! Colours for script text.

use std::ops::Range;

use egui::{Color32, text::LayoutJob};

use crate::theme;

pub const KEYWORDS: &[&str] = &[
    "break",
    "component",
    "const",
    "continue",
    "do",
    "else",
    "false",
    "fn",
    "for",
    "if",
    "in",
    "let",
    "loop",
    "return",
    "switch",
    "throw",
    "true",
    "until",
    "while",
];

const KEYWORD: Color32 = Color32::from_rgb(0xc7, 0x9b, 0xff);
const STRING: Color32 = Color32::from_rgb(0xa5, 0xd6, 0x8f);
const NUMBER: Color32 = Color32::from_rgb(0xff, 0xb0, 0x78);
const CALL: Color32 = Color32::from_rgb(0x82, 0xb4, 0xff);
const TYPE: Color32 = Color32::from_rgb(0x6f, 0xd8, 0xcf);

pub fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// `marked` are bytes to light up, in order.
pub fn layout(text: &str, marked: &[Range<usize>]) -> LayoutJob {
    let (mut job, mut start, mut after_fn) = (LayoutJob::default(), 0, false);
    let mut edges =
        marked.iter().flat_map(|range| [(range.start, true), (range.end, false)]).peekable();
    let mut lit = false;
    while start < text.len() {
        let (length, color) = token(&text[start..], after_fn);
        let end = start + length;
        after_fn = &text[start..end] == "fn" || (after_fn && text[start..end].trim().is_empty());
        while start < end {
            while let Some((_, now)) = edges.next_if(|(at, _)| *at <= start) {
                lit = now;
            }
            let stop = edges.peek().map_or(end, |(at, _)| end.min(*at));
            let background =
                if lit { theme::WARNING.gamma_multiply(0.3) } else { Color32::TRANSPARENT };
            job.append(
                &text[start..stop],
                0.0,
                egui::TextFormat {
                    background,
                    line_height: Some(19.0),
                    valign: egui::Align::Center,
                    ..egui::TextFormat::simple(theme::code(), color)
                },
            );
            start = stop;
        }
    }
    if text.is_empty() {
        job.append("", 0.0, egui::TextFormat::simple(theme::code(), theme::TEXT));
    }
    job
}

/// The length and colour of the token that `rest` starts with. It is never empty.
fn token(rest: &str, after_fn: bool) -> (usize, Color32) {
    let until = |found: Option<usize>| found.unwrap_or(rest.len());
    let first = rest.chars().next().unwrap_or(' ');
    match first {
        '/' if rest.starts_with("//") => (until(rest.find('\n')), theme::TEXT_FAINT),
        '/' if rest.starts_with("/*") => {
            (until(rest.find("*/").map(|end| end + 2)), theme::TEXT_FAINT)
        }
        '#' if rest.starts_with("#[") => {
            (until(rest.find([']', '\n']).map(|end| end + 1)), theme::WARNING)
        }
        '"' | '`' | '\'' => {
            let mut escaped = false;
            let closes = |c: char| {
                !std::mem::replace(&mut escaped, false)
                    && ({
                        escaped = c == '\\';
                        c == first
                    } || (c == '\n' && first != '`'))
            };
            (until(rest[1..].find(closes).map(|end| end + 2)), STRING)
        }
        _ if first.is_ascii_digit() => (until(rest.find(|c| !is_word(c) && c != '.')), NUMBER),
        _ if is_word(first) => {
            let (word, after) = rest.split_at(until(rest.find(|c| !is_word(c))));
            let color = match word {
                _ if KEYWORDS.contains(&word) && !after_fn => KEYWORD,
                _ if after.starts_with('(') => CALL,
                "i32" | "f32" | "bool" => TYPE,
                _ if first.is_uppercase() => TYPE,
                _ => theme::TEXT,
            };
            (word.len(), color)
        }
        _ => (first.len_utf8(), theme::TEXT_SOFT),
    }
}
