"""The 2D shaders. Edges are smoothed by distance, since multisampling is slow in software.

Positions come in pixels, from the pane's top left corner. The page's painter compiles the same text
as GLSL ES 3.00, which never takes an integer for a float.
"""

from typing import NamedTuple


class Shader(NamedTuple):
    vertex: str
    fragment: str
    layout: str
    attributes: tuple[str, ...]
    #: How many make the strip of triangles of one instance.
    corners: int = 4


_VERTEX = """#version 330
uniform vec2 pane;
in vec4 paint;
flat out vec4 tint;
void place(vec2 pixel) {
    gl_Position = vec4(pixel.x / pane.x * 2.0 - 1.0, 1.0 - pixel.y / pane.y * 2.0, -1, 1);
    tint = paint;
}
vec2 corner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1); }
"""
_FRAGMENT = """#version 330
flat in vec4 tint;
out vec4 colour;
bool faint() { return tint.a < 0.9999; }
"""
_ROUND = """
flat in vec2 form;
void shade(vec2 offset) {
    float inside = form.x - length(offset);
    float cover = clamp(inside + 0.5, 0.0, 1.0);
    if (form.y > 0.0) cover *= clamp(form.y - inside + 0.5, 0.0, 1.0);
    colour = vec4(tint.rgb, tint.a * cover);
}
"""

DISCS = Shader(
    _VERTEX
    + """
in vec2 centre; in vec2 radius_ring;
out vec2 offset; flat out vec2 form;
void main() {
    form = radius_ring;
    offset = (corner() * 2.0 - 1.0) * (form.x + 0.5);
    place(centre + offset);
}""",
    _FRAGMENT + _ROUND + "in vec2 offset; void main() { shade(offset); }",
    "2f 2f 4f/i",
    ("centre", "radius_ring", "paint"),
)

#: Large rings as bands of 32 pieces, since a square would shade all of the empty middle.
RINGS = DISCS._replace(
    vertex=_VERTEX
    + """
in vec2 centre; in vec2 radius_ring;
out vec2 offset; flat out vec2 form;
const float piece = radians(360.0 / 32.0);
void main() {
    form = radius_ring;
    float inner = max(form.x - form.y - 1.0, 0.0), outer = (form.x + 1.0) / cos(piece / 2.0);
    float angle = piece * float((gl_VertexID >> 1) % 32);
    offset = vec2(cos(angle), sin(angle)) * mix(inner, outer, corner().x);
    place(centre + offset);
}""",
    corners=2 * 33,
)

#: Discs as point sprites, which a software renderer draws twice as fast as instanced squares.
SPRITES = Shader(
    _VERTEX
    + """
in vec2 centre; in vec2 radius_ring;
flat out vec2 form;
void main() {
    form = radius_ring;
    gl_PointSize = 2.0 * form.x + 1.0;
    place(centre);
}""",
    _FRAGMENT + _ROUND + "void main() { shade((gl_PointCoord - 0.5) * (2.0 * form.x + 1.0)); }",
    "2f 2f 4f",
    ("centre", "radius_ring", "paint"),
)

#: In 3D, a disc shaded as a ball, and lit from the upper left.
BALLS = Shader(
    _VERTEX
    + """
in vec2 centre; in vec2 radius_depth;
out vec2 offset; flat out float radius;
void main() {
    radius = radius_depth.x;
    offset = (corner() * 2.0 - 1.0) * (radius + 0.5);
    place(centre + offset);
    gl_Position.z = radius_depth.y;
}""",
    _FRAGMENT
    + """
in vec2 offset; flat in float radius;
void main() {
    float cover = min(radius + 0.5 - length(offset), 1.0);
    if (cover <= 0.0) discard;
    float height = sqrt(max(1.0 - dot(offset, offset) / (radius * radius), 0.0));
    vec3 normal = vec3(offset / radius, height);
    float light = 0.3 + 0.75 * max(dot(normal, vec3(-0.4, -0.5, 0.77)), 0.0);
    // A speck or a glow is left flat.
    bool plain = radius < 2.9999 || faint();
    colour = vec4(tint.rgb * (plain ? 1.0 : sqrt(light)), tint.a * cover);
}""",
    "2f 2f 4f/i",
    ("centre", "radius_depth", "paint"),
)

STROKES = Shader(
    _VERTEX
    + """
in vec2 depths;
in vec4 ends; in vec3 style;  // half width, dash period, distance along the path
out vec2 local; flat out vec4 form;
void main() {
    vec2 span = ends.zw - ends.xy;
    float size = length(span);
    vec2 along = size > 1e-6 ? span / size : vec2(1, 0);
    float pad = style.x + 0.75;
    local = mix(vec2(-pad), vec2(size + pad, pad), corner());
    form = vec4(style, size);
    place(ends.xy + along * local.x + vec2(-along.y, along.x) * local.y);
    gl_Position.z = mix(depths.x, depths.y, corner().x);
}""",
    _FRAGMENT
    + """
in vec2 local; flat in vec4 form;
void main() {
    float beyond = local.x - clamp(local.x, 0.0, form.w);
    float cover = clamp(form.x + 0.5 - length(vec2(beyond, local.y)), 0.0, 1.0);
    // Round ends overlap at the joints, and would show as beads in a faint line or a soft edge.
    if (beyond != 0.0) cover = faint() ? 0.0 : clamp(2.0 * cover - 1.0, 0.0, 1.0);
    if (form.y > 0.0) {
        float phase = abs(fract((local.x + form.z) / form.y) - 0.5);
        cover *= clamp((0.29 - phase) * form.y + 0.5, 0.0, 1.0);
    }
    colour = vec4(tint.rgb, tint.a * cover);
}""",
    "4f 3f 2f 4f/i",
    ("ends", "style", "depths", "paint"),
)

#: Brightest along the middle, and fading to nothing where the next band is brightest.
GLOWS = Shader(
    _VERTEX
    + """
in vec4 ends; in vec3 widths;  // at the start, at the end, and the least
out vec3 band;
void main() {
    vec2 span = ends.zw - ends.xy;
    float width = mix(widths.x, widths.y, corner().x);
    band = vec3((corner().y * 2.0 - 1.0) * max(abs(width), widths.z), width, widths.z);
    place(ends.xy + span * corner().x + vec2(-span.y, span.x) * band.x / max(length(span), 1e-6));
}""",
    _FRAGMENT
    + """
in vec3 band;
void main() {
    float thinning = 1.0 / max(abs(band.y), band.z);
    colour = vec4(tint.rgb * max(1.0 - abs(band.x) * thinning, 0.0) * thinning, 1);
}""",
    "4f 3f 4f/i",
    ("ends", "widths", "paint"),
)

FILLS = Shader(
    _VERTEX + "in vec2 point; void main() { place(point); }",
    _FRAGMENT + "void main() { colour = tint; }",
    "2f 4f",
    ("point", "paint"),
)

PICTURES = Shader(
    _VERTEX
    + """
in vec4 corners;
out vec2 uv;
void main() { uv = corner(); place(mix(corners.xy, corners.zw, uv)); }""",
    _FRAGMENT
    + "uniform sampler2D image; in vec2 uv; void main() { colour = tint * texture(image, uv); }",
    "4f 4f/i",
    ("corners", "paint"),
)

GLYPHS = Shader(
    _VERTEX
    + """
in vec4 box; in vec2 source;
out vec2 texel;
void main() {
    texel = source + corner() * box.zw;
    place(box.xy + corner() * box.zw);
}""",
    _FRAGMENT
    + """
uniform sampler2D atlas;
in vec2 texel;
void main() { colour = vec4(tint.rgb, tint.a * pow(texelFetch(atlas, ivec2(texel), 0).r, 0.85)); }
""",
    "4f 2f 4f/i",
    ("box", "source", "paint"),
)
