"""Paints the lit part of a 3D picture: surfaces, their shadows and the floor."""

from collections.abc import Callable, Sequence
from typing import Any

import moderngl
import numpy as np

from chalklab.drawing.colours import Theme
from chalklab.drawing.layout import grid_step
from chalklab.drawing.meshes import Surface
from chalklab.drawing.orbit import OrbitCamera
from chalklab.drawing.shapes import Array, Solid
from chalklab.drawing.space import Space
from chalklab.render import solid_shaders as glsl
from chalklab.render.context import Context, is_software
from chalklab.render.solid_shaders import SUN, UNITS

_VERTEX_FIELDS = {"vertex": 3, "normal": 3, "uv": 2, "tint": 3}


class _Uploads:
    """What is on the graphics card, by the object that it came from, while that is still drawn."""

    def __init__(self, patience: int) -> None:
        self._patience, self._pictures = patience, 0
        self._held: dict[tuple[int, str], tuple[object, Sequence[Any], int]] = {}

    def get(self, source: object, use: str, upload: Callable[[], Sequence[Any]]) -> Sequence[Any]:
        key = (id(source), use)
        made = self._held[key][1] if key in self._held else upload()
        self._held[key] = (source, made, self._pictures)
        return made

    def sweep(self) -> None:
        self._pictures += 1
        for key, (_, made, used) in list(self._held.items()):
            if self._pictures - used > self._patience:
                del self._held[key]
                for resource in made:
                    resource.release()


class Solids:
    def __init__(self, context: Context) -> None:
        self._gl, self._software = context, is_software(context)
        self.can_tessellate: bool = context.version_code >= 400
        self._programs: dict[tuple[str, ...], Any] = {}
        self._surfaces, self._images = _Uploads(patience=3), _Uploads(patience=60)
        self._instances = context.buffer(reserve=48, dynamic=True)
        self._shadows = context.depth_texture((640, 640) if self._software else (2048, 2048))
        self._shadows.compare_func = "<="
        self._shadows.filter = (moderngl.LINEAR, moderngl.LINEAR)
        self._shadows.repeat_x = self._shadows.repeat_y = False
        self._shadow_target = context.framebuffer(depth_attachment=self._shadows)
        self._shadow_program = context.program(glsl.SHADOW_VERTEX, glsl.SHADOW_FRAGMENT)
        corners = context.buffer(np.array([-1, -1, 1, -1, -1, 1, 1, 1], np.float32))
        program = context.program(glsl.FLOOR_VERTEX, glsl.FLOOR_FRAGMENT)
        self._floor = context.vertex_array(program, [(corners, "2f", "corner")])
        self._penumbra = context.texture((256, 256), 1)
        self._penumbra.repeat_x = self._penumbra.repeat_y = False
        self._penumbra_target = context.framebuffer([self._penumbra])
        program = context.program(glsl.PENUMBRA_VERTEX, glsl.PENUMBRA_FRAGMENT)
        self._blur = context.vertex_array(program, [(corners, "2f", "corner")])

    def paint(self, framebuffer: Any, space: Space, camera: OrbitCamera, theme: Theme) -> None:
        """Into the framebuffer's viewport, which has been cleared."""
        solids, level = space.solids, space.floor
        # Single precision serves at any scale, once places are relative to the camera.
        shift = np.column_stack([np.eye(3), np.negative(camera.focus)]) / camera.distance
        # What a scene draws last tends to lie on top, and then hides the rest before it is shaded.
        placed = [(solid, shift @ solid.placements) for solid in reversed(solids)]
        sunlight, radius = _sunlight(placed)
        self._gl.enable_only(moderngl.DEPTH_TEST)
        self._shadow_target.use()
        self._shadow_target.clear(depth=1.0)
        _set(self._shadow_program, sunlight=sunlight)
        for solid, rows in placed:
            self._draw(self._shadow_program, solid.surface, rows, moderngl.TRIANGLES)
        self._shadows.use(UNITS["shadows"])
        if level is not None:
            self._soften(sunlight, (level - camera.focus[2]) / camera.distance)

        framebuffer.use()
        shared = {
            "camera": camera.matrix(),
            "sunlight": sunlight,
            "eye": camera.axes[2],
            "sun": SUN,
        }
        for solid, rows in placed:
            wanted = not self._software if solid.refine is None else solid.refine
            refined = wanted and self.can_tessellate and solid.surface.normals is not None
            program = self._dress(solid, theme, refined, float(np.linalg.norm(rows[0, :, 0])))
            _set(program, **shared, shadow_texel=2 * radius / self._shadows.width)
            _set(program, pieces_per_unit=camera.focal_length / 4)
            self._draw(
                program, solid.surface, rows, moderngl.PATCHES if refined else moderngl.TRIANGLES
            )
        self._paint_floor(framebuffer, space, camera, theme, shared)
        self._surfaces.sweep()
        self._images.sweep()

    def _soften(self, sunlight: Array, level: float) -> None:
        """Blur the shadows that fall on a floor at this level."""
        # The floor's plane, in the shadow map's coordinates, which run from 0 to 1.
        x, y, z, offset = np.linalg.inv(sunlight)[2]
        depth = np.array([-x, -y, (level - offset + x + y + z) / 2]) / z
        self._penumbra_target.use()
        _set(self._blur.program, floor_depth=depth)
        self._blur.render(moderngl.TRIANGLE_STRIP)
        self._penumbra.use(UNITS["penumbra"])

    def _paint_floor(
        self,
        framebuffer: Any,
        space: Space,
        camera: OrbitCamera,
        theme: Theme,
        shared: dict[str, Any],
    ) -> None:
        level = space.floor
        solid = level is not None and camera.eye[2] > level  # From below, it is seen through.
        if not (solid or space.grid):
            return
        step = grid_step(camera.scale)
        crossing = -np.mod(camera.focus[:2], step)
        _set(
            self._floor.program,
            **shared,
            # A shade low, so that what lies on it is not cut.
            level=((level or 0.0) - camera.focus[2]) / camera.distance - 2e-4,
            reach=0.8,
            ruling=np.append(crossing, step) / camera.distance,
            paint=theme.colour("floor", float(solid)),
            ink=theme.colour("solid", 0.4 * space.grid),
        )
        self._gl.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
        framebuffer.depth_mask = False
        self._floor.render(moderngl.TRIANGLE_STRIP)
        framebuffer.depth_mask = True

    def _dress(self, solid: Solid, theme: Theme, refined: bool, scale: float) -> Any:
        """The program for a material, with its colours and images in place."""
        material, has_uv = solid.material, solid.surface.uv is not None
        features = []
        if has_uv and material.texture is not None:
            features.append("TEXTURED")
            self._use_image("picture", material.texture)
        if has_uv and material.normal_map is not None:
            features.append("MAPPED")
            self._use_image("normal_map", material.normal_map)
        elif has_uv and material.bump_map is not None:
            features.append("MAPPED")
            self._use_image("normal_map", material.bump_map, _slopes)
        lifts = refined and has_uv and material.bump_map is not None
        if lifts and material.bump_map is not None:
            self._use_image("bump_map", material.bump_map)

        key = ("400" if refined else "330", *features)
        if key not in self._programs:
            head = f"#version {key[0]}\n" + "".join(f"#define {name}\n" for name in features)
            self._programs[key] = self._gl.program(
                head + glsl.SURFACE_VERTEX,
                head + glsl.SURFACE_FRAGMENT,
                tess_control_shader=glsl.TESSELLATION_CONTROL if refined else None,
                tess_evaluation_shader=glsl.TESSELLATION_EVALUATION if refined else None,
            )
        _set(
            self._programs[key],
            paint=material.colour or theme.colour(material.role)[:3],
            gloss=material.gloss,
            sheen=material.sheen,
            relief=material.bump_strength,
            displacement=material.displacement * scale * lifts,
        )
        return self._programs[key]

    def _use_image(
        self, sampler: str, image: Array, prepare: Callable[[Array], Array] = np.asarray
    ) -> None:
        def upload() -> list[Any]:
            pixels = np.ascontiguousarray(np.atleast_3d(prepare(image)), np.uint8)
            texture = self._gl.texture(pixels.shape[1::-1], pixels.shape[2], pixels)
            texture.build_mipmaps()
            if self._software:
                texture.filter = (moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR)
            return [texture]

        self._images.get(image, sampler, upload)[0].use(UNITS[sampler])

    def _draw(self, program: Any, surface: Surface, rows: Array, mode: int) -> None:
        def upload() -> list[Any]:
            table = np.zeros((len(surface.vertices), 11), np.float32)
            table[:, :3], table[:, 8:] = (
                surface.vertices,
                1 if surface.colours is None else surface.colours,
            )
            table[:, 3:6] = 0 if surface.normals is None else surface.normals
            table[:, 6:8] = 0 if surface.uv is None else surface.uv
            return [
                self._gl.buffer(table),
                self._gl.buffer(np.ascontiguousarray(surface.triangles, np.uint32)),
            ]

        vertices, triangles = self._surfaces.get(surface, "", upload)
        self._instances.orphan(48 * len(rows))
        self._instances.write(np.ascontiguousarray(rows, np.float32))
        # The compiler drops what a program does not use, and those columns are stepped over.
        used = [name for name in _VERTEX_FIELDS if program.get(name, None) is not None]
        layout = " ".join(
            f"{n}f" if name in used else f"{n}x4" for name, n in _VERTEX_FIELDS.items()
        )
        content = [
            (vertices, layout, *used),
            (self._instances, "4f 4f 4f/i", "row_x", "row_y", "row_z"),
        ]
        array = self._gl.vertex_array(program, content, triangles)
        (self._gl.enable if surface.closed else self._gl.disable)(moderngl.CULL_FACE)
        array.render(mode, instances=len(rows))
        self._gl.disable(moderngl.CULL_FACE)
        array.release()


def _set(program: Any, **values: Any) -> None:
    for name, value in (UNITS | values).items():
        if (uniform := program.get(name, None)) is not None:
            uniform.value = (
                tuple(np.ravel(np.transpose(value)).tolist()) if np.ndim(value) else value
            )


def _sunlight(placed: Sequence[tuple[Solid, Array]]) -> tuple[Array, float]:
    """The sun's view of everything that casts a shadow, and how wide that is."""
    low, high = np.full(3, np.inf), np.full(3, -np.inf)
    side = np.cross(SUN, (0, 0, 1)) / np.hypot(*SUN[:2])
    axes = np.array([side, np.cross(SUN, side), -SUN])
    for solid, rows in placed:
        centre, radius = solid.surface.bounds
        centres = rows @ np.append(centre, 1) @ axes.T
        reach = radius * np.linalg.norm(rows[:, :, :3], axis=1).max(axis=1, keepdims=True)
        low, high = (
            np.minimum(low, (centres - reach).min(axis=0)),
            np.maximum(high, (centres + reach).max(axis=0)),
        )
    # What is far from the focus goes without, so that the shadows near it stay sharp.
    low, high = np.clip(low, -1, 0), np.clip(high, 1e-6, 1)
    half, matrix = 0.52 * (high - low).max(), np.eye(4)
    matrix[:3] = np.column_stack([axes, -(low + high) / 2]) / half
    return matrix, float(half)


def _slopes(bump_map: Array) -> Array:
    """The normal map of a bump map, whose full height is taken as 1/64 of its width."""
    height = bump_map * np.float32(bump_map.shape[1] / 64 / 255 / 2)
    right, down = (np.roll(height, -1, axis) - np.roll(height, 1, axis) for axis in (1, 0))
    normal = np.stack([-right, down, np.ones_like(height)], axis=-1)
    return (normal / np.linalg.norm(normal, axis=-1, keepdims=True) * 127.5 + 127.5).round()
