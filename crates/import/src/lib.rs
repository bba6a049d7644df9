//! Text levels, Tiled maps and LDtk projects, turned into scenes.
