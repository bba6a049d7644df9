// Adds one Light to the light map, which holds half of the light.

// A row for each lamp: how far its light gets in each direction, as a 16-bit share of its radius.
@group(0) @binding(0) var reaches: texture_2d<f32>;

const DIRECTIONS: i32 = 1024;

struct Lamp {
    // Its middle and its radii, in clip space.
    @location(0) place: vec4f,
    @location(1) colour: vec4f,
    // Which way it points, and the cosines of where its edge starts and ends.
    @location(2) cone: vec4f,
    // Its row, or -1, and how deep into a wall it shows.
    @location(3) shadow: vec2f,
}

struct LampPoint {
    @builtin(position) position: vec4f,
    @location(0) away: vec2f,
    @location(1) @interpolate(flat, either) colour: vec4f,
    @location(2) @interpolate(flat, either) cone: vec4f,
    @location(3) @interpolate(flat, either) shadow: vec2f,
}

@vertex
fn lamp_vertex(@builtin(vertex_index) index: u32, lamp: Lamp) -> LampPoint {
    let away = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    return LampPoint(vec4f(lamp.place.xy + away * lamp.place.zw, 0.0, 1.0), away, lamp.colour, lamp.cone, lamp.shadow);
}

@fragment
fn lamp_fragment(point: LampPoint) -> @location(0) vec4f {
    let far = max(length(point.away), 1e-5);
    var light = 1.0 - smoothstep(0.0, 1.0, far);
    light *= smoothstep(point.cone.z, point.cone.w, dot(point.away, point.cone.xy) / far);
    if point.shadow.x >= 0.0 {
        let turns = atan2(point.away.y, point.away.x + 1e-6) / 6.2831853 + 2.0;
        var seen = 0.0;
        for (var side = -2; side <= 2; side++) {
            let column = (i32(turns * f32(DIRECTIONS)) + 3 * side) % DIRECTIONS;
            let bytes = textureLoad(reaches, vec2i(column, i32(point.shadow.x)), 0);
            seen += saturate(1.0 - (far - (bytes.g * 256.0 + bytes.r) / 257.0) / point.shadow.y);
        }
        light *= seen / 5.0;
    }
    return vec4f(point.colour.rgb * light, 0.0);
}
