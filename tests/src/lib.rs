//! End-to-end tests, and the harness that they share.

pub mod figures;
