//! The editor's panels, theme and gizmos.
