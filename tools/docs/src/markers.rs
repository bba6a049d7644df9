//! The comments in a page that say what is generated.

use anyhow::{Context, bail};
use image::RgbaImage;

use crate::{
    figures::{Figures, requote},
    run::Stage,
    screenshot,
    strip::Easel,
    tables,
};

const END: &str = "<!-- end -->";

pub struct Page {
    /// From the repository's top.
    pub file: String,
    pub text: String,
}

/// `<!-- KIND REST -->`
struct Marker<'a> {
    kind: &'a str,
    rest: &'a str,
    /// Where it is in the page.
    start: usize,
    end: usize,
}

impl Page {
    fn markers(&self) -> impl Iterator<Item = Marker<'_>> {
        self.text.match_indices("<!--").filter_map(|(start, open)| {
            let (inside, _) = self.text[start + open.len()..].split_once("-->")?;
            let (kind, rest) = inside.trim().split_once(' ').unwrap_or((inside.trim(), ""));
            Some(Marker { kind, rest, start, end: start + inside.len() + "<!---->".len() })
        })
    }

    fn fault(&self, marker: &Marker<'_>, error: &anyhow::Error) -> String {
        format!("{}:{}: {error:#}", self.file, self.text[..marker.start].split('\n').count())
    }

    /// The page with its figures, tables and listings as they should be.
    pub fn filled(&self, stage: &Stage<'_>, faults: &mut Vec<String>) -> String {
        let (mut out, mut copied, figures) = (String::new(), 0, Figures::new(stage));
        for marker in self.markers() {
            out += &self.text[copied..marker.start];
            let block = match marker.kind {
                "=" => figures
                    .work_out(marker.rest)
                    .and_then(|it| requote(&mut out, it))
                    .map(|()| None),
                "nodes" => tables::nodes(stage, marker.rest).map(Some),
                "script" => tables::script(stage, marker.rest).map(Some),
                "chapters" => tables::chapters(stage.tutorial, marker.rest).map(Some),
                "strip" | "editor" => stage.prepare(clauses(marker.rest).0).map(|_| None),
                "end" => Ok(None),
                other => Err(anyhow::anyhow!("there is no marker `{other}`")),
            };
            out += &self.text[marker.start..marker.end];
            copied = marker.end;
            let filled = block.and_then(|block| {
                let Some(block) = block else { return Ok(()) };
                let next = self.text[copied..].find("<!--").map(|offset| copied + offset);
                copied = (next.filter(|next| self.text[*next..].starts_with(END)))
                    .with_context(|| format!("`{END}` must follow it"))?;
                out += &format!("\n\n{}\n\n", block.trim_end());
                Ok(())
            });
            faults.extend(filled.err().map(|error| self.fault(&marker, &error)));
        }
        out + &self.text[copied..]
    }

    /// Draws each picture that has a marker after it, and hands it over with its path. Returns the faults.
    pub fn draw_pictures(
        &self,
        stage: &Stage<'_>,
        easel: &mut Easel,
        hand_over: impl Fn(&RgbaImage, &str) -> anyhow::Result<()>,
    ) -> Vec<String> {
        let mut faults = Vec::new();
        for marker in self.markers().filter(|it| matches!(it.kind, "strip" | "editor")) {
            let mut draw = || {
                let link = self.text[..marker.start].strip_suffix(')');
                let Some((_, path)) = link.and_then(|link| link.rsplit_once("](")) else {
                    bail!("a picture's marker must come straight after `![…](…)`");
                };
                let (run, clauses) = clauses(marker.rest);
                let picture = match marker.kind {
                    "strip" => easel.draw(stage, run, &clauses),
                    _ => screenshot::take(stage, run, &clauses),
                };
                hand_over(&picture?, path)
            };
            // The editor leaves out what it can't work out within a frame, which a busy machine may
            // cause. A picture that is out of date fails both times.
            let drawn = draw().or_else(|_| draw());
            faults.extend(drawn.err().map(|error| self.fault(&marker, &error)));
        }
        faults
    }
}

/// A verb, and what follows it.
pub type Clause<'a> = (&'a str, &'a str);

/// Splits `RUN; VERB WORDS; VERB WORDS`.
fn clauses(text: &str) -> (&str, Vec<Clause<'_>>) {
    let mut parts = text.split(';').map(str::trim);
    let run = parts.next().unwrap_or_default();
    (run, parts.map(|part| part.split_once(' ').unwrap_or((part, ""))).collect())
}

/// Numbers with commas or spaces between them.
pub fn numbers(text: &str) -> anyhow::Result<Vec<f64>> {
    let words = text.split([',', ' ']).filter(|word| !word.is_empty());
    words.map(|word| word.parse().with_context(|| format!("`{word}` is not a number"))).collect()
}

pub fn exactly<const COUNT: usize>(text: &str) -> anyhow::Result<[f64; COUNT]> {
    numbers(text)?.try_into().ok().with_context(|| format!("`{text}` must be {COUNT} numbers"))
}
