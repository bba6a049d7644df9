//! Makes the README's animations by working the real editor. Name one, `trails` or `reach`, to make only that.

#![allow(clippy::unwrap_used)]

mod film;
mod reach;
mod trails;

fn main() {
    let wanted = std::env::args().nth(1);
    for (name, make) in [("trails", trails::make as fn()), ("reach", reach::make)] {
        if wanted.as_ref().is_none_or(|it| it == name) {
            make();
        }
    }
}
