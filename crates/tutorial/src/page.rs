//! A page's Markdown, as blocks to lay out. HTML, comments included, is left out.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    /// Its level counts from 1.
    Heading(usize, Text),
    Paragraph(Text),
    /// `first` is the first item's number, if they have numbers.
    List {
        first: Option<u64>,
        items: Vec<Vec<Block>>,
    },
    /// Rows of cells, the heading first.
    Table(Vec<Vec<Text>>),
    Code(String),
    Picture {
        path: String,
        alt: String,
    },
    Quote(Vec<Block>),
}

pub type Text = Vec<Span>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Span {
    pub text: String,
    pub style: Style,
    pub link: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Plain,
    /// A label or a key.
    Bold,
    Italic,
    /// A name.
    Code,
}

pub fn parse(markdown: &str) -> Vec<Block> {
    blocks(&mut Parser::new_ext(markdown, Options::ENABLE_TABLES))
}

/// One line's spans, for text that marks names with backticks and has no other markup.
pub fn with_names(line: &str) -> Text {
    let styles = [Style::Plain, Style::Code].into_iter().cycle();
    let span = |(text, style): (&str, Style)| Span { text: text.into(), style, link: None };
    line.split('`').zip(styles).map(span).collect()
}

/// The words alone.
pub fn plain(text: &[Span]) -> String {
    text.iter().map(|span| span.text.as_str()).collect()
}

/// Reads to the end of the element that has just begun. Text that lies loose in it is a paragraph.
fn blocks(events: &mut Parser<'_>) -> Vec<Block> {
    let (mut found, mut loose, mut pen) = (Vec::new(), Text::new(), Span::default());
    while let Some(event) = events.next() {
        match event {
            Event::Text(text) => write(&mut loose, &pen, &text),
            Event::SoftBreak | Event::HardBreak => write(&mut loose, &pen, " "),
            Event::Code(text) => {
                write(&mut loose, &Span { style: Style::Code, ..pen.clone() }, &text)
            }
            Event::Start(Tag::Strong) => pen.style = Style::Bold,
            Event::Start(Tag::Emphasis) => pen.style = Style::Italic,
            Event::End(TagEnd::Strong | TagEnd::Emphasis) => pen.style = Style::Plain,
            Event::Start(Tag::Link { dest_url, .. }) => pen.link = Some(dest_url.to_string()),
            Event::End(TagEnd::Link) => pen.link = None,
            Event::Start(tag) => {
                end_paragraph(&mut found, &mut loose);
                found.extend(element(tag, events));
            }
            Event::End(_) => break,
            _ => {}
        }
    }
    end_paragraph(&mut found, &mut loose);
    found
}

fn element(tag: Tag<'_>, events: &mut Parser<'_>) -> Vec<Block> {
    vec![match tag {
        Tag::Heading { level, .. } => Block::Heading(level as usize, text(events)),
        Tag::List(first) => Block::List { first, items: each(events, blocks) },
        Tag::Table(_) => Block::Table(each(events, |row| each(row, text))),
        Tag::CodeBlock(_) => Block::Code(plain(&text(events))),
        Tag::BlockQuote(_) => Block::Quote(blocks(events)),
        Tag::Image { dest_url, .. } => {
            Block::Picture { path: dest_url.to_string(), alt: plain(&text(events)) }
        }
        _ => return blocks(events),
    }]
}

/// Reads each child of the element that has just begun.
fn each<'a, T>(events: &mut Parser<'a>, read: impl Fn(&mut Parser<'a>) -> T) -> Vec<T> {
    std::iter::from_fn(|| matches!(events.next()?, Event::Start(_)).then(|| read(events))).collect()
}

fn text(events: &mut Parser<'_>) -> Text {
    let spans = |block| if let Block::Paragraph(text) = block { text } else { Text::new() };
    blocks(events).into_iter().flat_map(spans).collect()
}

fn write(text: &mut Text, pen: &Span, more: &str) {
    match text.last_mut().filter(|last| last.style == pen.style && last.link == pen.link) {
        Some(last) => last.text += more,
        None => text.push(Span { text: more.into(), ..pen.clone() }),
    }
}

fn end_paragraph(found: &mut Vec<Block>, loose: &mut Text) {
    let text = std::mem::take(loose);
    if !plain(&text).trim().is_empty() {
        found.push(Block::Paragraph(text));
    }
}
