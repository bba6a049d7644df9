use belfry_reflect::{AssetKind, AssetPath, Layers, Reflect};

use super::{About, Declared, Family, Icon, OnNode, Prominence, about::first_of};

/// Shows a map of tiles, with cell 0, 0's corner on the node. Paint it in the Tilemap tab.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct TilemapComponent {
    /// The file that holds its layers and cells.
    #[field(asset = AssetKind::Tilemap)]
    pub map: Option<AssetPath>,
    /// Its solid tiles stop bodies whose Mask has this layer.
    pub layer: Layers,
}

impl Declared for TilemapComponent {
    const ABOUT: About = About {
        label: "Tilemap",
        icon: Icon::Grid3x3,
        family: Family::Tiles,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        sign: None,
    };

    fn problems(&self, _: OnNode<'_>) -> Vec<String> {
        first_of([(self.map.is_none(), "its Tilemap has no Map, so there is nothing to paint on")])
    }
}

impl Default for TilemapComponent {
    fn default() -> Self {
        Self { map: None, layer: Layers::WORLD }
    }
}
