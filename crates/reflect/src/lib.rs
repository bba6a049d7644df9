//! Field tables: names, help, ranges, and access by path.
