// Colours come in with straight alpha and go out premultiplied. Nothing here is converted to or from sRGB.

struct Placement {
    // Where a step along x and a step along y go, in pixels.
    axes: vec4f,
    tint: vec4f,
    // The pixel of `anchor`, a cell near the view, so that no large number is ever a float.
    offset: vec2f,
    anchor: vec2i,
    view_size: vec2f,
    snaps: u32,
    // 1 to cover what is behind, and 0 to add to it.
    covers: f32,
}

// A picture with a side too long for a texture is wrapped into one, as text is.
struct Wrap {
    // 0 for a page that isn't wrapped.
    picture_width: u32,
    texture_width: u32,
    padding: vec2u,
}

@group(0) @binding(0) var<uniform> placement: Placement;
@group(1) @binding(0) var page: texture_2d<f32>;
@group(1) @binding(1) var<uniform> wrap: Wrap;

fn clip_from_pixel(pixel: vec2f) -> vec4f {
    return vec4f((pixel / placement.view_size * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}

struct Quad {
    @location(0) cell: vec2i,
    @location(1) origin: vec2f,
    @location(2) axes: vec4f,
    @location(3) repeats: vec4f,
    @location(4) region: vec4u,
    @location(5) tint: vec4f,
}

struct QuadPoint {
    @builtin(position) position: vec4f,
    @location(0) repeats: vec2f,
    @location(1) @interpolate(flat, either) region: vec4f,
    @location(2) @interpolate(flat, either) tint: vec4f,
    @location(3) @interpolate(flat, either) last_repeat: vec2f,
}

@vertex
fn quad_vertex(@builtin(vertex_index) index: u32, quad: Quad) -> QuadPoint {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u));
    // Two neighbouring tiles get the same whole numbers here, so no gap can open between them.
    let inside = quad.origin + quad.axes.xy * corner.x + quad.axes.zw * corner.y;
    let place = vec2f(quad.cell - placement.anchor) + inside;
    var pixel = placement.offset + placement.axes.xy * place.x + placement.axes.zw * place.y;
    if placement.snaps != 0u {
        pixel = floor(pixel + (0.5 + 1.0 / 256.0));
    }
    let tint = quad.tint * placement.tint;
    return QuadPoint(
        clip_from_pixel(pixel),
        mix(quad.repeats.xy, quad.repeats.zw, corner),
        vec4f(quad.region),
        vec4f(tint.rgb * tint.a, tint.a * placement.covers),
        max(ceil(quad.repeats.zw) - 1.0, vec2f(0.0)),
    );
}

@fragment
fn quad_fragment(point: QuadPoint) -> @location(0) vec4f {
    let across = point.repeats - clamp(floor(point.repeats), vec2f(0.0), point.last_repeat);
    // Held inside its region, a texel can't be a neighbour's in the sheet.
    let texel = point.region.xy + clamp(across * point.region.zw, vec2f(0.0), point.region.zw - 0.5);
    var at = vec2u(texel);
    if wrap.picture_width != 0u {
        let index = at.y * wrap.picture_width + at.x;
        at = vec2u(index % wrap.texture_width, index / wrap.texture_width);
    }
    let colour = textureLoad(page, at, 0);
    return vec4f(colour.rgb * colour.a, colour.a) * point.tint;
}

struct GizmoPoint {
    @builtin(position) position: vec4f,
    @location(0) edge: vec2f,
    @location(1) colour: vec4f,
}

@vertex
fn gizmo_vertex(@location(0) pixel: vec2f, @location(1) edge: vec2f, @location(2) colour: vec4f) -> GizmoPoint {
    return GizmoPoint(clip_from_pixel(pixel), edge, vec4f(colour.rgb * colour.a, colour.a));
}

@fragment
fn gizmo_fragment(point: GizmoPoint) -> @location(0) vec4f {
    return point.colour * saturate(point.edge.y - abs(point.edge.x));
}
