//! Edits, history and selection, with no UI.
