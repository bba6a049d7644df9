//! Just enough lexing to find where a field or a function ends. Rhai reads what is inside them.

/// A place in a script's text.
#[derive(Clone, Copy)]
pub(crate) struct Scanner<'a> {
    text: &'a str,
    pub offset: usize,
}

/// What the scanner is inside.
#[derive(Clone, Copy, PartialEq)]
enum Nest {
    Brackets,
    /// Text in back-ticks, in which `${` opens code again.
    Template,
}

/// Web pages and word processors indent with no-break spaces, which Rhai refuses. Those in texts stay.
pub(crate) fn with_plain_spaces(code: &str) -> String {
    const NO_BREAK_SPACE: char = '\u{a0}';
    let (mut scanner, mut plain) = (Scanner::new(code), String::new());
    loop {
        let start = scanner.offset;
        // Stopping at each brace keeps the scanner from skipping what is inside it.
        scanner.skip_code(|rest| rest.starts_with(['{', NO_BREAK_SPACE]));
        plain += &code[start..scanner.offset];
        let Some(stop) = scanner.next() else { return plain };
        plain.push(if stop == NO_BREAK_SPACE { ' ' } else { stop });
    }
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    pub fn eat(&mut self, symbol: &str) -> bool {
        let found = self.rest().starts_with(symbol);
        self.offset += if found { symbol.len() } else { 0 };
        found
    }

    /// A name, or nothing.
    pub fn word(&mut self) -> &'a str {
        self.take_while(|c| c.is_alphanumeric() || c == '_')
    }

    /// Skips space and comments, and returns the text of the `///` ones.
    pub fn skip_blank(&mut self) -> Vec<&'a str> {
        let mut help = Vec::new();
        loop {
            self.take_while(char::is_whitespace);
            if self.eat("//") {
                let line = self.take_while(|c| c != '\n');
                help.extend(
                    line.strip_prefix('/').filter(|doc| !doc.starts_with('/')).map(str::trim),
                );
            } else if self.eat("/*") {
                self.skip_block_comment();
            } else {
                return help;
            }
        }
    }

    /// Skips code up to the first of `ends` that is outside all brackets, text and comments, or else
    /// to the end of the file.
    pub fn skip_code(&mut self, ends: impl Fn(&str) -> bool) {
        let mut nests = Vec::new();
        while !self.rest().is_empty() {
            if nests.last() == Some(&Nest::Template) {
                self.skip_template_text(&mut nests);
            } else if nests.is_empty() && ends(self.rest()) {
                return;
            } else if self.eat("//") {
                self.take_while(|c| c != '\n');
            } else if self.eat("/*") {
                self.skip_block_comment();
            } else {
                match self.next() {
                    Some('{') => nests.push(Nest::Brackets),
                    Some('`') => nests.push(Nest::Template),
                    Some('}') => drop(nests.pop()),
                    Some(quote @ ('"' | '\'')) => self.skip_quoted(quote),
                    Some('#') => self.skip_raw_text(),
                    _ => {}
                }
            }
        }
    }

    fn skip_template_text(&mut self, nests: &mut Vec<Nest>) {
        if self.eat("${") {
            nests.push(Nest::Brackets);
        } else if !self.eat("\\${") && self.next() == Some('`') {
            nests.pop();
        }
    }

    /// Text that isn't closed ends with its line, where Rhai will report it.
    fn skip_quoted(&mut self, quote: char) {
        while let Some(c) = self.next().filter(|c| *c != quote && *c != '\n') {
            if c == '\\' {
                self.next();
            }
        }
    }

    /// After the first `#` of `##"text"##`.
    fn skip_raw_text(&mut self) {
        let hashes = self.take_while(|c| c == '#');
        if self.eat("\"") {
            let end = format!("\"#{hashes}");
            self.offset += self.rest().find(&end).map_or(self.rest().len(), |at| at + end.len());
        }
    }

    fn skip_block_comment(&mut self) {
        let mut depth = 1;
        while depth > 0 && !self.rest().is_empty() {
            if self.eat("/*") {
                depth += 1;
            } else if self.eat("*/") {
                depth -= 1;
            } else {
                self.next();
            }
        }
    }

    fn next(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|c| self.offset += c.len_utf8())
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !keep(c)).unwrap_or(rest.len())];
        self.offset += taken.len();
        taken
    }
}
