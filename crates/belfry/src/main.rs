//! Belfry, a 2D game editor with the game running inside it.
fn main() {}
