//! Shapes, sweeps, bodies and effectors, as plain data.
