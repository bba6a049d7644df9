//! The .rgs language, on Rhai.
