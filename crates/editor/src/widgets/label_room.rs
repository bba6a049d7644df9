//! Keeps labels that are painted over a picture from lying on each other.

use egui::Rect;

#[derive(Default)]
pub struct LabelRoom {
    taken: Vec<Rect>,
}

impl LabelRoom {
    /// Takes the first of these places that is free. With none, the label is best left out.
    pub fn claim(&mut self, places: impl IntoIterator<Item = Rect>) -> Option<Rect> {
        let is_free =
            |place: &Rect| self.taken.iter().all(|it| !it.intersect(*place).is_positive());
        places.into_iter().find(is_free).inspect(|place| self.taken.push(*place))
    }
}

#[cfg(test)]
mod tests {
    use egui::{pos2, vec2};

    use super::*;

    #[test]
    fn labels_may_touch_but_never_overlap() {
        let at = |x| Rect::from_min_size(pos2(x, 0.0), vec2(20.0, 10.0));
        let mut room = LabelRoom::default();
        let claims = [(); 3].map(|()| room.claim([0.0, 10.0, 20.0].map(at)));
        assert_eq!(claims, [Some(at(0.0)), Some(at(20.0)), None]);
    }
}
