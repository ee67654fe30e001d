"""The 3D shaders. Places are relative to the camera's focus, in distances to it.

The page's painter compiles all but the tessellation as GLSL ES 3.00, which has no interface blocks.
"""

import numpy as np

#: The way to it.
SUN = np.array([-0.25, -0.55, 0.8]) / np.linalg.norm([-0.25, -0.55, 0.8])
#: The texture unit of each sampler.
UNITS = {"picture": 0, "normal_map": 1, "bump_map": 2, "shadows": 3, "penumbra": 4}

_PLACE = """
in vec3 vertex;
in vec4 row_x; in vec4 row_y; in vec4 row_z;
vec3 placed() { return vec4(vertex, 1) * mat3x4(row_x, row_y, row_z); }
"""

SHADOW_VERTEX = f"""#version 330
{_PLACE}
uniform mat4 sunlight;
void main() {{ gl_Position = sunlight * vec4(placed(), 1); }}
"""
SHADOW_FRAGMENT = "#version 330\nvoid main() {}"


def _point(way: str, name: str, many: str = "") -> str:
    """Declares what one stage tells the next about a point of a surface."""
    fields = {"place": "vec3", "normal": "vec3", "uv": "vec2", "tint": "vec3"}
    return " ".join(f"{way} {kind} {name}_{field}{many};" for field, kind in fields.items())


SURFACE_VERTEX = f"""
{_PLACE}
in vec3 normal; in vec2 uv; in vec3 tint;
uniform mat4 camera;
{_point("out", "point")}
void main() {{
    // Normals take the cofactors, which are right under any stretch.
    vec3 x = row_x.xyz, y = row_y.xyz, z = row_z.xyz;
    vec3 turned = normal * mat3(cross(y, z), cross(z, x), cross(x, y));
    point_normal = dot(turned, turned) > 0.0 ? normalize(turned) : turned;
    point_place = placed();
    point_uv = vec2(uv.x, 1.0 - uv.y);
    point_tint = tint;
    gl_Position = camera * vec4(point_place, 1);
}}
"""

TESSELLATION_CONTROL = f"""#version 400
layout(vertices = 3) out;
{_point("in", "point", "[]")}
{_point("out", "corner", "[]")}
uniform float pieces_per_unit;
void main() {{
    #define ME gl_InvocationID
    corner_place[ME] = point_place[ME]; corner_normal[ME] = point_normal[ME];
    corner_uv[ME] = point_uv[ME]; corner_tint[ME] = point_tint[ME];
    // Each edge is cut by its own length, so that neighbours agree and no crack opens.
    // Mesa drops the whole patch if the levels are indexed by invocation.
    vec3 a = point_place[0], b = point_place[1], c = point_place[2];
    vec3 edges = vec3(distance(b, c), distance(c, a), distance(a, b));
    vec3 cuts = clamp(edges * pieces_per_unit, 1.0, 6.0);
    gl_TessLevelOuter[0] = cuts.x; gl_TessLevelOuter[1] = cuts.y; gl_TessLevelOuter[2] = cuts.z;
    gl_TessLevelInner[0] = max(cuts.x, max(cuts.y, cuts.z));
}}
"""

TESSELLATION_EVALUATION = f"""#version 400
layout(triangles, equal_spacing) in;
{_point("in", "corner", "[]")}
{_point("out", "point")}
uniform mat4 camera;
uniform sampler2D bump_map;
uniform float displacement;
#define MIXED(field) (w.x * field[0] + w.y * field[1] + w.z * field[2])
void main() {{
    vec3 w = gl_TessCoord, flat_place = MIXED(corner_place), bulge = vec3(0);
    // Phong's tessellation: lean toward each corner's tangent plane.
    for (int i = 0; i < 3; i++)
        bulge += w[i] * dot(corner_place[i] - flat_place, corner_normal[i]) * corner_normal[i];
    point_normal = MIXED(corner_normal); point_uv = MIXED(corner_uv);
    point_tint = MIXED(corner_tint);
    float lift = displacement * textureLod(bump_map, point_uv, 0.0).r;
    point_place = flat_place + 0.6 * bulge + lift * point_normal;
    gl_Position = camera * vec4(point_place, 1);
}}
"""

SURFACE_FRAGMENT = f"""
{_point("in", "point")}
out vec4 colour;
uniform mat4 sunlight;
uniform sampler2DShadow shadows;
uniform vec3 paint, eye, sun;
uniform float gloss, sheen, relief, shadow_texel;
uniform sampler2D picture, normal_map;
const vec3 SUN = vec3(0.80, 0.75, 0.67);
const vec3 SKY = vec3(0.25, 0.28, 0.34), BOUNCE = vec3(0.13, 0.12, 0.11);
float sunny(vec3 place) {{
    vec3 seen = (sunlight * vec4(place, 1)).xyz * 0.5 + 0.5;
    if (max(abs(seen.x - 0.5), abs(seen.y - 0.5)) > 0.5) return 1.0;
    seen.z = min(seen.z - 0.002, 0.9999);
    vec3 nudge = vec3(0.0008, 0.0005, 0);
    return 0.5 * (texture(shadows, seen + nudge) + texture(shadows, seen - nudge));
}}
void main() {{
    vec3 across = dFdx(point_place), up = dFdy(point_place), view = normalize(eye - point_place);
    vec3 facet = normalize(cross(across, up));
    vec3 normal = dot(point_normal, point_normal) > 1e-6 ? normalize(point_normal) : facet;
    normal *= dot(normal, facet) < 0.0 ? -1.0 : 1.0;
    float lit = sunny(point_place + 3.0 * shadow_texel * normal);
    vec3 base = paint * point_tint;
#ifdef TEXTURED
    base *= texture(picture, point_uv).rgb;
#endif
#ifdef MAPPED
    // The directions of u and v come from how they change across the screen.
    vec2 uv_across = dFdx(point_uv), uv_up = dFdy(point_uv);
    vec3 a = cross(up, normal), b = cross(normal, across);
    vec3 along_u = a * uv_across.x + b * uv_up.x, along_v = -(a * uv_across.y + b * uv_up.y);
    float size = inversesqrt(max(max(dot(along_u, along_u), dot(along_v, along_v)), 1e-36));
    vec3 tilt = texture(normal_map, point_uv).xyz * 2.0 - 1.0;
    normal = normalize((along_u * tilt.x + along_v * tilt.y) * size * relief + normal * tilt.z);
#endif
    float facing = max(dot(normal, view), 0.0), direct = max(dot(normal, sun), 0.0) * lit;
    // A warm sun, a cool sky and a lamp at the eye, which keeps the form of folds in the shade.
    vec3 light = SUN * direct + mix(BOUNCE, SKY, 0.5 + 0.5 * normal.z) + 0.2 * facing * facing;
    float rim = (1.0 - facing) * (1.0 - facing) * (1.0 - facing);
    float glint = max(dot(normal, normalize(sun + view)), 0.0);
    glint *= glint; glint *= glint; glint *= glint; glint *= glint; glint *= glint;
    // Squares and roots stand in for the screen's gamma.
    vec3 white = 0.5 * gloss * glint * lit + 0.25 * sheen * rim * light;
    colour = vec4(sqrt(base * base * light + white), 1);
}}
"""

PENUMBRA_VERTEX = """#version 330
in vec2 corner;
out vec2 at;
void main() { at = corner * 0.5 + 0.5; gl_Position = vec4(corner, 0, 1); }
"""

# The floor's shadows are blurred once, in a small picture, and not at every pixel of the screen.
PENUMBRA_FRAGMENT = """#version 330
uniform sampler2DShadow shadows;
uniform vec3 floor_depth;
in vec2 at;
out float sunny;
float tap(vec2 spot) {
    return texture(shadows, vec3(spot, min(dot(floor_depth, vec3(spot, 1)) - 0.002, 0.9999)));
}
float cross_of(vec2 arm) {
    vec2 other = vec2(-arm.y, arm.x);
    return tap(at + arm) + tap(at - arm) + tap(at + other) + tap(at - other);
}
void main() {
    sunny = 0.1 * cross_of(vec2(0.0025, 0.001)) + 0.09 * cross_of(vec2(0.003, 0.005))
        + 0.06 * cross_of(vec2(0.0085, 0.0005));
}
"""

FLOOR_VERTEX = """#version 330
uniform mat4 camera;
uniform float level, reach;
in vec2 corner;
out vec3 place;
void main() {
    place = vec3(corner * reach, level);
    gl_Position = camera * vec4(place, 1);
}"""

FLOOR_FRAGMENT = """#version 330
uniform mat4 sunlight;
uniform sampler2D penumbra;
out vec4 colour;
in vec3 place;
uniform vec4 paint, ink;
uniform vec3 ruling;  // where the lines cross, and their spacing
uniform float reach;
void main() {
    vec2 cells = (place.xy - ruling.xy) / ruling.z;
    vec2 near = abs(fract(cells + 0.5) - 0.5) / fwidth(cells);
    float line = ink.a * clamp(1.0 - min(near.x, near.y), 0.0, 1.0);
    colour = paint.a > 0.0 ? vec4(mix(paint.rgb, ink.rgb, line), 1) : vec4(ink.rgb, line);
    vec2 seen = (sunlight * vec4(place, 1)).xy;
    if (paint.a > 0.0 && max(abs(seen.x), abs(seen.y)) < 1.0) {
        // A pale floor is still lit by the sky where a dark one is nearly black.
        vec3 shade = mix(vec3(0.42, 0.44, 0.5), vec3(0.73, 0.745, 0.78), paint.g);
        colour.rgb *= mix(shade, vec3(1), textureLod(penumbra, seen * 0.5 + 0.5, 0.0).r);
    }
    colour.a *= 1.0 - smoothstep(0.3 * reach, reach, length(place.xy));
}
"""
