//! The front end: reads a component's header and fields, and leaves its functions to Rhai.

use std::{collections::BTreeMap, ops::Range};

use belfry_reflect::{Field, Kind, Schema, Unknown, Value};
use belfry_scene::{AssetKind, Owner, Position, components::ComponentKind};
use rhai::{Dynamic, Token};

use crate::{convert::value_of, engine::ENGINE, scanner::Scanner};

/// What `fn loop` is called in Rhai, where `loop` is a keyword. The same length keeps columns true.
pub(crate) const LOOP: &str = "l__p";

const MAX_FIELDS: usize = 256;

const TYPES: [(&str, Kind, Option<AssetKind>); 13] = [
    ("i32", Kind::Int, None),
    ("f32", Kind::Float, None),
    ("f64", Kind::Float, None),
    ("bool", Kind::Bool, None),
    ("String", Kind::Text, None),
    ("Vec2", Kind::Vec2, None),
    ("Node", Kind::Node, None),
    ("Array", Kind::Array, None),
    ("Map", Kind::Map, None),
    ("Color", Kind::Color, None),
    ("Picture", Kind::Asset, Some(AssetKind::Picture)),
    ("Sound", Kind::Asset, Some(AssetKind::Sound)),
    ("Scene", Kind::Asset, Some(AssetKind::Scene)),
];

/// A mistake in a script, and where it is.
pub(crate) type Fault = (Position, String);

/// As much of a script as could be read.
#[derive(Default)]
pub(crate) struct Header {
    pub name: String,
    pub name_offset: usize,
    pub base: Option<ComponentKind>,
    pub schema: Schema,
    pub default_positions: BTreeMap<String, Position>,
    /// Each function's name, and where that is.
    pub functions: Vec<(String, Position)>,
    /// The text with all but its functions turned into spaces, so that Rhai's positions are the file's.
    pub rhai: String,
}

struct Reader<'a> {
    text: &'a str,
    scanner: Scanner<'a>,
    header: Header,
    /// How much of the text `header.rhai` stands for.
    copied: usize,
}

impl Header {
    pub fn read(text: &str) -> (Self, Option<Fault>) {
        let mut reader =
            Reader { text, scanner: Scanner::new(text), header: Self::default(), copied: 0 };
        let fault = reader.component().err();
        (reader.header, fault)
    }
}

impl<'a> Reader<'a> {
    fn component(&mut self) -> Result<(), Fault> {
        self.header.schema.help = self.scanner.skip_blank().join(" ").into();
        let (at, keyword) = self.word();
        if keyword != "component" {
            return Err(self.fault(at, "a script starts with `component Name {`"));
        }
        let (at, name) = self.word();
        if !name.starts_with(char::is_alphabetic) {
            return Err(self.fault(at, "expected the component's name, such as `Door`"));
        }
        if is_builtin(name) {
            return Err(self.fault(at, format!("`{name}` is built in; choose another name")));
        }
        (self.header.name, self.header.name_offset) = (name.into(), at);
        if self.eat(":") {
            let (at, base) = self.word();
            let bases = ComponentKind::ALL.iter().map(|kind| kind.label().replace(' ', ""));
            let unknown = || self.fault(at, Unknown::new("component", base, bases));
            self.header.base = Some(ComponentKind::from_name(base).ok_or_else(unknown)?);
        }
        self.expect("{", "after the component's name")?;
        while self.member()? {}
        self.scanner.skip_blank();
        if !self.scanner.rest().is_empty() {
            let cause = "this is after the component's last `}`; a file holds one component";
            return Err(self.fault(self.scanner.offset, cause));
        }
        Ok(())
    }

    /// Reads a field or a function; false at the component's end.
    fn member(&mut self) -> Result<bool, Fault> {
        let mut help = self.scanner.skip_blank();
        let (mut readonly, mut hidden) = (false, false);
        while self.scanner.eat("#[") {
            let (at, option) = self.word();
            match option {
                "readonly" => readonly = true,
                "hidden" => hidden = true,
                _ => {
                    return Err(self
                        .fault(at, Unknown::new("field option", option, ["readonly", "hidden"])));
                }
            }
            self.expect("]", &format!("after `{option}`"))?;
            help.extend(self.scanner.skip_blank());
        }
        let has_option = readonly || hidden;
        match self.word() {
            (_, "") if !has_option && self.scanner.eat("}") => return Ok(false),
            (at, "") if self.scanner.rest().is_empty() => {
                let end = self.text[..at].trim_end().len();
                return Err(self.fault(end, "the component's last `}` is missing"));
            }
            (at, "fn") if !has_option => self.function(at),
            (at, name) if !name.is_empty() && self.eat(":") => {
                let field = self.field(at, name)?;
                let help = help.join(" ").into();
                self.header.schema.fields.push(Field { help, readonly, hidden, ..field });
            }
            (at, _) => {
                let cause = "expected a field, such as `speed: f32 = 60.0,` or a function, such as `fn loop() { }`";
                return Err(self.fault(at, cause));
            }
        }
        Ok(true)
    }

    fn function(&mut self, start: usize) {
        let (at, name) = self.word();
        self.scanner.skip_code(|rest| rest.starts_with('{'));
        self.scanner.eat("{");
        self.scanner.skip_code(|rest| rest.starts_with('}'));
        self.scanner.eat("}");

        let Self { text, header, .. } = self;
        let blank = |c| if c == '\n' { c } else { ' ' };
        header.rhai.extend(text[self.copied..start].chars().map(blank));
        let (before, after) = (&text[start..at], &text[at + name.len()..self.scanner.offset]);
        header.rhai.extend([before, if name == "loop" { LOOP } else { name }, after]);
        header.functions.push((name.into(), Position::of(text, at)));
        self.copied = self.scanner.offset;
    }

    fn field(&mut self, at: usize, name: &str) -> Result<Field, Fault> {
        let fields = &self.header.schema.fields;
        if fields.len() == MAX_FIELDS {
            return Err(self.fault(at, format!("a component has at most {MAX_FIELDS} fields")));
        }
        if fields.iter().any(|field| field.name == name) {
            return Err(self.fault(at, format!("there is a field `{name}` already")));
        }
        if !is_variable_name(name) {
            let cause = format!(
                "`{name}` can't name a field: use letters from a to z, digits and `_`, and no keyword"
            );
            return Err(self.fault(at, cause));
        }
        let (at, type_name) = self.word();
        let Some((_, kind, asset)) = TYPES.into_iter().find(|(known, ..)| *known == type_name)
        else {
            let cause = format!(
                "there is no type `{type_name}`; a field is i32, f32, bool, String, Vec2, Node, Array, Map, Color, Picture, Sound or Scene"
            );
            return Err(self.fault(at, cause));
        };
        let step = if kind == Kind::Int { 0.1 } else { 0.5 };
        let mut field =
            Field { step, asset, ..Field::new(name.to_owned(), kind.clone(), kind.blank()) };
        if self.eat("=") {
            let span = self.expression();
            self.header.default_positions.insert(name.into(), Position::of(self.text, span.start));
            let value = plain_value(&self.text[span.clone()]);
            let accept = |value| field.accept(value, &mut Vec::new()).map_err(|e| e.to_string());
            field.default = value
                .ok_or_else(|| {
                    "expected a plain value and a comma, such as `3,` `0.5,` `true,` `\"text\",` or `vec2(1, 2),`".into()
                })
                .and_then(accept)
                .map_err(|cause| self.fault(span.start, cause))?;
        }
        if !self.eat(",") {
            self.eat(";");
        }
        Ok(field)
    }

    /// A field's default, which ends with a comma or its line.
    fn expression(&mut self) -> Range<usize> {
        self.scanner.skip_blank();
        let (start, mut depth) = (self.scanner.offset, 0_usize);
        loop {
            self.scanner
                .skip_code(|rest| rest.starts_with([',', ';', '\n', '}', '(', ')', '[', ']']));
            if self.scanner.eat("(") || self.scanner.eat("[") {
                depth += 1;
            } else if depth > 0 && (self.scanner.eat(")") || self.scanner.eat("]")) {
                depth -= 1;
            } else if depth == 0 || !(self.scanner.eat(",") || self.scanner.eat("\n")) {
                return start..self.scanner.offset;
            }
        }
    }

    fn word(&mut self) -> (usize, &'a str) {
        self.scanner.skip_blank();
        (self.scanner.offset, self.scanner.word())
    }

    /// Moves only if `symbol` comes next.
    fn eat(&mut self, symbol: &str) -> bool {
        let mut ahead = self.scanner;
        ahead.skip_blank();
        let found = ahead.eat(symbol);
        if found {
            self.scanner = ahead;
        }
        found
    }

    fn expect(&mut self, symbol: &str, place: &str) -> Result<(), Fault> {
        if self.eat(symbol) {
            return Ok(());
        }
        Err(self.fault(self.scanner.offset, format!("expected `{symbol}` {place}")))
    }

    fn fault(&self, offset: usize, cause: impl ToString) -> Fault {
        (Position::of(self.text, offset), cause.to_string())
    }
}

/// Whether a scene's file would take `name` for something other than a script.
pub(crate) fn is_builtin(name: &str) -> bool {
    name == Owner::Node.name() || matches!(Owner::saved_as(name), Owner::Builtin(_))
}

/// No limit on work holds outside a hook, so closures and `${}`, which can loop, are refused.
fn plain_value(code: &str) -> Option<Value> {
    let code = [code];
    let mut tokens = ENGINE.lex(&code).0.map(|(token, _)| token).take_while(|it| *it != Token::EOF);
    if tokens.any(|it| {
        matches!(it, Token::Pipe | Token::Or | Token::InterpolatedString(_) | Token::LexError(_))
    }) {
        return None;
    }
    value_of(&ENGINE.eval_expression::<Dynamic>(code[0]).ok()?).ok()
}

fn is_variable_name(name: &str) -> bool {
    matches!(ENGINE.lex([&name]).0.next(), Some((Token::Identifier(read), _)) if *read == name)
}
