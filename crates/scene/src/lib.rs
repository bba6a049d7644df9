//! Nodes, components, tilemaps, prefabs, projects and their files.
