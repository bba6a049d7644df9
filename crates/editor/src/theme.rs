//! Colours by role, fonts, and the icon and colour of each kind of thing.

use belfry_scene::{
    AssetKind, Node, Origin, Owner,
    components::{ComponentKind, Family, Prominence},
};
use egui::{
    Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke,
    TextStyle, epaint::text::VariationCoords, vec2,
};
use lucide_icons::Icon;

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub const BACKDROP: Color32 = rgb(0x0c0d11);
pub const PANEL: Color32 = rgb(0x15161c);
pub const RAISED: Color32 = rgb(0x1c1e26);
pub const FIELD: Color32 = rgb(0x252832);
pub const HOVER: Color32 = rgb(0x303442);
pub const LINE: Color32 = rgb(0x292c37);

pub const TEXT: Color32 = rgb(0xe6e8ef);
pub const TEXT_SOFT: Color32 = rgb(0xa9aebe);
pub const TEXT_FAINT: Color32 = rgb(0x737990);

pub const ACCENT: Color32 = rgb(0x5b9dff);
pub const ACCENT_FILL: Color32 = rgb(0x21385f);
pub const GOOD: Color32 = rgb(0x62d196);
pub const WARNING: Color32 = rgb(0xf0c05a);
pub const ERROR: Color32 = rgb(0xff7a7a);
pub const PREFAB: Color32 = rgb(0x7fd0f5);
pub const OVERRIDE: Color32 = rgb(0xffb057);
pub const SIGNAL: Color32 = rgb(0xc79bff);
pub const AXES: [Color32; 2] = [rgb(0xf07178), rgb(0x8fd67a)];
/// What takes the place of [`BACKDROP`] while the game runs.
pub const PLAY_BACKDROP: Color32 = rgb(0x123527);

pub const ROW_HEIGHT: f32 = 24.0;
pub const RADIUS: CornerRadius = CornerRadius::same(4);

pub fn body() -> FontId {
    FontId::proportional(12.5)
}

pub fn small() -> FontId {
    FontId::proportional(11.5)
}

pub fn strong(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("strong".into()))
}

pub fn icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

pub fn code() -> FontId {
    FontId::monospace(13.0)
}

pub fn install(ctx: &egui::Context) {
    ctx.set_fonts(fonts());
    ctx.set_theme(egui::Theme::Dark);
    ctx.all_styles_mut(style);
    // Those keys are commands of ours, so that they are in the menus and ask before work is lost.
    ctx.options_mut(|options| {
        options.zoom_with_keyboard = false;
        options.quit_shortcuts.clear();
    });
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    // The monospaced font has the manual's ▸, which no other does.
    let own = [FontFamily::Proportional, FontFamily::Monospace].map(|it| fonts.families.get(&it));
    let fallbacks: Vec<String> = own.into_iter().flatten().flatten().cloned().collect();
    let mut semibold = FontData::from_static(ttf_inter::REGULAR);
    semibold.tweak.coords = VariationCoords::new([(b"wght", 600.0)]);
    for (name, mut data, family) in [
        ("inter", FontData::from_static(ttf_inter::REGULAR), FontFamily::Proportional),
        ("inter-semibold", semibold, strong(0.0).family),
        ("lucide", FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES), icons(0.0).family),
    ] {
        // They bring no hints, and making some up is slow and hardly shows.
        data.tweak.hinting = Some(false);
        fonts.font_data.insert(name.into(), data.into());
        fonts
            .families
            .insert(family, [name.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    fonts
}

fn style(style: &mut egui::Style) {
    style.text_styles = [
        (TextStyle::Body, body()),
        (TextStyle::Button, body()),
        (TextStyle::Small, small()),
        (TextStyle::Heading, strong(15.0)),
        (TextStyle::Monospace, code()),
    ]
    .into();
    style.drag_value_text_style = TextStyle::Body;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.4;
    style.animation_time = 0.0;
    style.scroll_animation = egui::style::ScrollAnimation::none();

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(4.0, 2.0);
    spacing.button_padding = vec2(7.0, 2.0);
    spacing.interact_size = vec2(22.0, 22.0);
    spacing.menu_margin = Margin::same(5);
    spacing.window_margin = Margin::same(16);
    spacing.icon_width = 15.0;
    spacing.icon_spacing = 6.0;
    spacing.tooltip_width = 320.0;
    spacing.slider_rail_height = 4.0;
    spacing.scroll = egui::style::ScrollStyle::thin();
    // Scrolling to a row that has just been added would count as a pull past the end, and spring back.
    spacing.scroll.kinetic.rubber_band = false;

    let visuals = &mut style.visuals;
    *visuals = egui::Visuals::dark();
    (visuals.panel_fill, visuals.window_fill, visuals.faint_bg_color) = (PANEL, RAISED, RAISED);
    (visuals.extreme_bg_color, visuals.text_edit_bg_color) = (BACKDROP, Some(FIELD));
    (visuals.warn_fg_color, visuals.error_fg_color, visuals.hyperlink_color) =
        (WARNING, ERROR, ACCENT);
    visuals.weak_text_color = Some(TEXT_FAINT);
    visuals.window_stroke = Stroke::new(1.0, HOVER);
    (visuals.window_corner_radius, visuals.menu_corner_radius) =
        (CornerRadius::same(8), CornerRadius::same(6));
    visuals.popup_shadow =
        Shadow { offset: [0, 4], blur: 16, spread: 0, color: Color32::from_black_alpha(110) };
    visuals.window_shadow = visuals.popup_shadow;
    (visuals.selection.bg_fill, visuals.selection.stroke) =
        (ACCENT_FILL, Stroke::new(1.0, rgb(0xb5d1ff)));
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    // A blinking cursor would keep an idle editor drawing frames.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (state, fill, text) in [
        (&mut widgets.noninteractive, PANEL, TEXT_SOFT),
        (&mut widgets.inactive, FIELD, TEXT),
        (&mut widgets.hovered, HOVER, TEXT),
        (&mut widgets.active, HOVER, Color32::WHITE),
        (&mut widgets.open, HOVER, TEXT),
    ] {
        (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, Stroke::NONE);
        (state.fg_stroke, state.corner_radius, state.expansion) =
            (Stroke::new(1.4, text), RADIUS, 0.0);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
}

/// An icon in its colour.
#[derive(Clone, Copy)]
pub struct Look {
    pub icon: Icon,
    pub color: Color32,
}

impl Look {
    pub const FOLDER: Self = Self::new(Icon::Folder, TEXT_SOFT);

    pub const fn new(icon: Icon, color: Color32) -> Self {
        Self { icon, color }
    }

    pub fn of_owner(owner: &Owner) -> Self {
        let (icon, color) = match owner {
            Owner::Node => (Icon::CircleDot, 0xa9aebe),
            Owner::Script(_) => (Icon::FileCode, 0x6fd8cf),
            Owner::Builtin(kind) => {
                let color = match kind.about().family {
                    Family::Picture => 0x8fb4ff,
                    Family::Collision => 0x6fd68c,
                    Family::Body => 0xff8fab,
                    Family::Sensing => 0xf0c95a,
                    Family::Force => 0xffa057,
                    Family::Logic => 0xc79bff,
                    Family::Tiles => 0xa5d66f,
                    Family::View => 0xd9a0e8,
                    Family::Transport => 0x6fc8f0,
                    Family::Harm => 0xff6b6b,
                    Family::Sound => 0xe8c58a,
                };
                (kind.about().icon, color)
            }
        };
        Self::new(icon, rgb(color))
    }

    /// A node looks like the component that says most about it.
    pub fn of_node(node: &Node) -> Self {
        if matches!(node.origin, Origin::Instance { .. }) {
            return Self::new(Icon::Package, PREFAB);
        }
        let prominence = |owner: &Owner| match owner {
            Owner::Builtin(kind) => kind.about().prominence,
            Owner::Script(_) | Owner::Node => Prominence::Script,
        };
        Self::of_owner(
            &node
                .components
                .iter()
                .map(|component| component.owner())
                .min_by_key(prominence)
                .unwrap_or(Owner::Node),
        )
    }

    pub fn of_file(kind: Option<AssetKind>) -> Self {
        match kind {
            Some(AssetKind::Picture) => Self::of_owner(&ComponentKind::Sprite.into()),
            Some(AssetKind::Tilemap) => Self::of_owner(&ComponentKind::Tilemap.into()),
            Some(AssetKind::Tileset) => {
                Self { icon: Icon::LayoutGrid, ..Self::of_owner(&ComponentKind::Tilemap.into()) }
            }
            Some(AssetKind::Script) => Self::of_owner(&Owner::Script(String::new())),
            Some(AssetKind::Scene) => Self::new(Icon::Package, PREFAB),
            Some(AssetKind::Sound) => Self::new(Icon::Volume2, WARNING),
            Some(AssetKind::Font) => Self::of_owner(&ComponentKind::Label.into()),
            Some(AssetKind::Table) => Self::new(Icon::Languages, GOOD),
            Some(AssetKind::Take) => Self::new(Icon::Clapperboard, GOOD),
            None => Self::new(Icon::File, TEXT_FAINT),
        }
    }
}
