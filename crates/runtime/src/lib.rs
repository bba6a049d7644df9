//! A running game: the World and its step.
