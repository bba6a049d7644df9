//! The manual's pages, cut into sections at their headings, and finding one's way in them.

use belfry_tutorial::{
    Tutorial,
    page::{self, Block},
};

use crate::widgets::Topic;

/// Each file of `docs/`, by its path there.
const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/manual.rs"));
pub const KEYS: &str = "keys";

pub struct Book {
    pub pages: Vec<Page>,
}

pub struct Page {
    pub path: &'static str,
    /// The first one's heading is the page's title.
    pub sections: Vec<Section>,
}

#[derive(Default)]
pub struct Section {
    pub heading: String,
    pub level: usize,
    pub blocks: Vec<Block>,
    /// Its paragraphs, rows and listings, as plain words.
    lines: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub page: usize,
    pub section: usize,
}

impl Section {
    /// In points.
    pub fn guess_height(&self) -> f32 {
        self.lines.iter().map(|line| 8.0 + 19.0 * line.len().div_ceil(80) as f32).sum::<f32>()
            + 40.0
    }
}

impl Page {
    fn new(path: &'static str, markdown: &str) -> Self {
        let mut sections: Vec<Section> = Vec::new();
        for block in page::parse(markdown) {
            if let Block::Heading(level, text) = &block {
                sections.push(Section {
                    heading: page::plain(text),
                    level: *level,
                    ..Section::default()
                });
            } else if sections.is_empty() {
                sections.push(Section { heading: path.into(), ..Section::default() });
            }
            if let Some(section) = sections.last_mut() {
                section.lines.extend(lines(&block));
                section.blocks.push(block);
            }
        }
        Self { path, sections }
    }

    pub fn title(&self) -> &str {
        self.sections.first().map_or(self.path, |section| &section.heading)
    }

    /// Its folder in `docs/`, or "".
    pub fn folder(&self) -> &'static str {
        self.path.rsplit_once('/').map_or("", |(folder, _)| folder)
    }
}

fn lines(block: &Block) -> Vec<String> {
    match block {
        Block::Paragraph(text) => vec![page::plain(text)],
        Block::List { items, .. } => items.iter().flatten().flat_map(lines).collect(),
        Block::Quote(blocks) => blocks.iter().flat_map(lines).collect(),
        Block::Table(rows) => {
            let line = |row: &Vec<page::Text>| {
                row.iter().map(|it| page::plain(it)).collect::<Vec<_>>().join(": ")
            };
            rows.iter().map(line).collect()
        }
        Block::Code(code) => code.lines().map(String::from).collect(),
        Block::Heading(..) | Block::Picture { .. } => Vec::new(),
    }
}

impl Book {
    /// The keys come first, then the index, the other pages by title, and then each folder's by name.
    pub fn new(keys: &str) -> Self {
        let files = FILES.iter().filter(|(path, _)| path.ends_with(".md"));
        let mut pages: Vec<Page> =
            files.map(|(path, bytes)| Page::new(path, &String::from_utf8_lossy(bytes))).collect();
        pages.sort_by_cached_key(|page| match page.folder() {
            "" => ("", page.path != "README.md", sort_key(page.title())),
            folder => (folder, !page.path.ends_with("README.md"), page.path.into()),
        });
        pages.insert(0, Page::new(KEYS, keys));
        Self { pages }
    }

    pub fn section(&self, place: Place) -> &Section {
        &self.pages[place.page].sections[place.section]
    }

    fn sections(&self) -> impl Iterator<Item = (Place, &Page, &Section)> {
        self.pages.iter().enumerate().flat_map(|(index, page)| {
            let all = page.sections.iter().enumerate();
            all.map(move |(section, it)| (Place { page: index, section }, page, it))
        })
    }

    /// Where a link on the page `from` leads, if that is in the manual.
    pub fn follow(&self, from: &str, link: &str) -> Option<Place> {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let path = if file.is_empty() { from.into() } else { resolve(from, file)? };
        let page = self.pages.iter().position(|page| page.path == path)?;
        let section = self.pages[page].sections.iter().position(|it| slug(&it.heading) == anchor);
        Some(Place { page, section: section.unwrap_or(0) })
    }

    /// The heading that says a topic best; or else the row that starts with it, or any mention.
    pub fn look_up(&self, Topic { page: wanted, words }: &Topic) -> Option<Place> {
        let words = words.to_lowercase();
        let rank = |page: &Page, section: &Section| {
            let heading = section.heading.to_lowercase();
            let has = |test: &dyn Fn(&str) -> bool| {
                section.lines.iter().any(|it| test(&it.to_lowercase()))
            };
            let is_wanted = page.path == *wanted;
            [
                is_wanted && heading == words,
                heading.trim_end_matches('s') == words.trim_end_matches('s'),
                is_wanted && heading.contains(&words),
                heading.contains(&words),
                is_wanted && has(&|line| line.starts_with(&words)),
                !is_wanted && has(&|line| line.starts_with(&words)),
                has(&|line| line.contains(&words)),
            ]
            .iter()
            .position(|it| *it)
            .map(|rank| (rank, page.path == "reference.md"))
        };
        let all =
            self.sections().filter(|(_, page, _)| page.folder().is_empty() && page.path != KEYS);
        let ranked = all.filter_map(|(place, page, section)| Some((rank(page, section)?, place)));
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, place)| place)
    }

    /// The sections that have every word, best first, each with its line that has most of them.
    pub fn search(&self, query: &str) -> Vec<(Place, String)> {
        let words: Vec<String> = query.split_whitespace().map(str::to_lowercase).collect();
        let count = |text: &str| {
            let text = text.to_lowercase();
            words.iter().filter(|word| text.contains(*word)).count()
        };
        let hit = |(place, page, section): (Place, &Page, &Section)| {
            let whole = format!("{} {}", section.heading, section.lines.join(" "));
            let best = section.lines.iter().rev().max_by_key(|line| count(line));
            let (line, together) = best.map_or(("", 0), |line| (line, count(line)));
            let mentions =
                whole.to_lowercase().matches(query.trim().to_lowercase().as_str()).count();
            let score = (page.folder().is_empty(), count(&section.heading), together, mentions);
            (count(&whole) == words.len()).then(|| (score, place, excerpt(line, &words)))
        };
        let mut hits: Vec<_> = self.sections().filter_map(hit).collect();
        hits.sort_by_key(|(score, ..)| std::cmp::Reverse(*score));
        hits.into_iter().map(|(_, place, line)| (place, line)).collect()
    }
}

fn sort_key(title: &str) -> String {
    let bare = ["The ", "A "].into_iter().find_map(|article| title.strip_prefix(article));
    bare.unwrap_or(title).to_lowercase()
}

/// A line from a few words before the first that was searched for.
fn excerpt(line: &str, words: &[String]) -> String {
    const LEAD: usize = 5;
    let all: Vec<&str> = line.split_whitespace().collect();
    let first = all.iter().position(|it| words.iter().any(|word| it.to_lowercase().contains(word)));
    let start = first.unwrap_or(0).saturating_sub(LEAD);
    format!("{}{}", if start > 0 { "… " } else { "" }, all[start..].join(" "))
}

/// A heading as links name it.
fn slug(heading: &str) -> String {
    let kept = heading.chars().filter(|c| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_'));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

/// `None` if it leads out of `docs/`.
fn resolve(from: &str, relative: &str) -> Option<String> {
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in relative.split('/').filter(|part| *part != ".") {
        if part == ".." { _ = parts.pop()? } else { parts.push(part) }
    }
    Some(parts.join("/"))
}

pub fn picture(from: &str, relative: &str) -> Option<&'static [u8]> {
    let path = resolve(from, relative)?;
    match path.strip_prefix("tutorial/") {
        Some(inside) => Tutorial::built_in().ok()?.picture(inside),
        None => FILES.iter().find(|(name, _)| *name == path).map(|(_, bytes)| *bytes),
    }
}
