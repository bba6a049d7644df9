use belfry_reflect::{AssetKind, AssetPath, Layers, Reflect};

/// Shows a map of tiles, with cell 0, 0's corner on the node. Paint it in the Tilemap tab.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct TilemapComponent {
    /// The file that holds its layers and cells.
    #[field(asset = AssetKind::Tilemap)]
    pub map: Option<AssetPath>,
    /// Its solid tiles stop bodies whose Mask has this layer.
    pub layer: Layers,
}

impl Default for TilemapComponent {
    fn default() -> Self {
        Self { map: None, layer: Layers::WORLD }
    }
}
