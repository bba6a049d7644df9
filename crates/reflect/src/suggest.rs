//! Names that match nothing, and the nearest that do.

use std::fmt;

/// "there is no field `strenght`; did you mean `strength`?"
#[derive(Clone, Debug, PartialEq)]
pub struct Unknown {
    pub what: &'static str,
    pub name: String,
    pub nearest: Option<String>,
}

impl Unknown {
    pub fn new<S: AsRef<str>>(
        what: &'static str,
        name: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        /// Below this, a suggestion would mislead more than help.
        const ALIKE: f64 = 0.6;
        let wanted: String = letters(name).take(64).collect();
        let scored = known.into_iter().map(|known| {
            let known = known.as_ref();
            let letters: String = letters(known).take(64).collect();
            let likeness = strsim::jaro_winkler(&wanted, &letters)
                .max(strsim::normalized_damerau_levenshtein(&wanted, &letters));
            (likeness, known.to_owned())
        });
        let best =
            scored.filter(|(likeness, _)| *likeness >= ALIKE).max_by(|a, b| a.0.total_cmp(&b.0));
        Self { what, name: name.into(), nearest: best.map(|(_, name)| name) }
    }
}

impl fmt::Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "there is no {} `{}`", self.what, self.name)?;
        self.nearest.iter().try_for_each(|nearest| write!(f, "; did you mean `{nearest}`?"))
    }
}

impl std::error::Error for Unknown {}

/// Whether two names differ only in letter case, spaces and underscores.
pub fn same_name(a: &str, b: &str) -> bool {
    a == b || letters(a).eq(letters(b))
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| !matches!(c, '_' | ' ')).flat_map(char::to_lowercase)
}
