//! What names, classes and properties say that something is.

use super::{Guess, Meaning, Reason, Role, words::Name};

/// Properties whose text is read as a class, besides those named for collision.
const CLASS_PROPERTIES: [&str; 5] = ["class", "kind", "role", "tiletype", "type"];

/// One piece of evidence.
#[derive(Clone, Debug)]
pub struct Clue {
    pub meaning: Meaning,
    pub reason: Reason,
    pub is_doubtful: bool,
}

/// What the properties and classes of one layer, tile, shape or object come to.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    pub clue: Option<Clue>,
    /// Whether a property makes it solid, as a hazard may be too.
    pub is_solid: bool,
}

impl Clue {
    pub fn sure(meaning: Meaning, reason: Reason) -> Self {
        Self { meaning, reason, is_doubtful: false }
    }

    pub fn of_layer_name(name: &str) -> Option<Self> {
        Self::of_value_name(name).filter(|clue| clue.meaning != Meaning::Material)
    }

    pub fn of_value_name(name: &str) -> Option<Self> {
        let name = Name::new(name);
        let (meaning, word) = name.meaning()?;
        let is_doubtful = meaning != Meaning::Backdrop && name.is_mixed();
        Some(Self { meaning, reason: Reason::Word(word), is_doubtful })
    }

    /// An object's name mostly says which one it is, so it counts only if it says nothing else.
    pub fn of_object_name(name: &str) -> Option<Self> {
        let clue = Self::of_layer_name(name).filter(|_| Name::new(name).is_all_known())?;
        (clue.meaning.role() != Role::Scenery).then_some(Self { is_doubtful: true, ..clue })
    }

    /// For a tile that is a picture of its own, such as `spikes_up.png`.
    pub fn of_picture_name(stem: &str) -> Option<Self> {
        let clue = Self::of_object_name(stem)?;
        let is_telling = [Meaning::Ladder, Meaning::Hazard].contains(&clue.meaning);
        is_telling.then(|| Self { reason: Reason::PictureName(stem.into()), ..clue })
    }

    pub fn of_class(class: &str) -> Option<Self> {
        let name = Name::new(class);
        let (meaning, _) = name.meaning().filter(|(meaning, _)| *meaning != Meaning::Material)?;
        let is_doubtful = meaning.role() != Role::Scenery && !name.is_all_known();
        let reason = Reason::Class(class.into());
        (meaning.role() != Role::Solid || name.ends_known()).then_some(Self {
            meaning,
            reason,
            is_doubtful,
        })
    }

    pub fn guess(&self) -> Guess {
        Guess {
            role: self.meaning.role(),
            reason: self.reason.clone(),
            is_doubtful: self.is_doubtful,
        }
    }

    /// Lower wins. Being solid or not says less than being a ladder does.
    fn rank(&self) -> u8 {
        match (self.meaning, &self.reason) {
            (Meaning::Hazard, _) => 0,
            (Meaning::Ladder, _) => 1,
            (Meaning::OneWay, _) => 2,
            (Meaning::NotSolid, _) => 3,
            (Meaning::Platform, _) => 4,
            (_, Reason::Property(_)) => 5,
            _ => 6,
        }
    }
}

impl Marks {
    pub fn new<'a>(
        classes: impl IntoIterator<Item = &'a str>,
        properties: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Self {
        let mut clues: Vec<_> = classes.into_iter().filter_map(Clue::of_class).collect();
        // A tile that collides at its top but not at its bottom is one-way.
        let (mut top, mut bottom) = (None, None);
        for (written, value) in properties {
            let name = Name::new(written);
            let is_about_solid = name.meaning().is_some_and(|(it, _)| it == Meaning::Collision);
            let reason = || Reason::Property(written.into());
            match flag(value).filter(|_| is_about_solid) {
                Some(is_set) if name.has_any("top up") => top = is_set.then(reason),
                Some(is_set) if name.has_any("bottom down") => bottom = is_set.then(reason),
                Some(_) if name.has_any("left right") => {}
                _ => clues.extend(property_clue(written, &name, value)),
            }
        }
        let by_sides = if bottom.is_some() { Meaning::Collision } else { Meaning::OneWay };
        clues.extend(top.or(bottom).map(|reason| Clue::sure(by_sides, reason)));
        let is_solid = clues.iter().any(|clue| {
            clue.meaning == Meaning::Collision && matches!(clue.reason, Reason::Property(_))
        });
        Self { clue: clues.into_iter().min_by_key(Clue::rank), is_solid }
    }

    /// What these and the `others` of the same thing come to.
    pub fn joined(self, others: Self) -> Self {
        let clue = self.clue.into_iter().chain(others.clue).min_by_key(Clue::rank);
        Self { clue, is_solid: self.is_solid || others.is_solid }
    }

    /// These, or the `inherited` ones if these say nothing.
    pub fn or(self, inherited: &Self) -> Self {
        if self.clue.is_some() { self } else { inherited.clone() }
    }

    pub fn meaning(&self) -> Option<Meaning> {
        self.clue.as_ref().map(|clue| clue.meaning)
    }
}

fn flag(value: &str) -> Option<bool> {
    match value.trim().to_lowercase().as_str() {
        "1" | "true" | "yes" => Some(true),
        "0" | "false" | "no" | "none" => Some(false),
        _ => None,
    }
}

fn property_clue(written: &str, name: &Name, value: &str) -> Option<Clue> {
    let key = written.to_lowercase().replace(|letter: char| !letter.is_alphabetic(), "");
    let named = name.meaning().map(|(meaning, _)| meaning);
    let meaning = match (named, flag(value)) {
        (Some(Meaning::NotSolid), Some(true)) => Meaning::NotSolid,
        (Some(Meaning::Collision), Some(false)) => Meaning::NotSolid,
        (Some(Meaning::Solid), Some(false)) if name.is_all_known() => Meaning::NotSolid,
        (Some(Meaning::Material), _) => return None,
        (Some(meaning), Some(true)) if meaning.role() != Role::Scenery => meaning,
        (Some(Meaning::Collision), None) => Clue::of_class(value)?.meaning,
        _ if CLASS_PROPERTIES.contains(&key.as_str()) => Clue::of_class(value)?.meaning,
        // Box2D's term, which Tiled's own examples use.
        _ if key == "bodytype" && value.eq_ignore_ascii_case("static") => Meaning::Collision,
        _ => return None,
    };
    let is_doubtful = named.is_some() && flag(value).is_some() && !name.is_all_known();
    Some(Clue { meaning, reason: Reason::Property(written.into()), is_doubtful })
}
