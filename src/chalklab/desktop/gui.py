"""Dear ImGui's context, and a renderer for it that works in a window or off screen."""

import ctypes
from typing import Any

import moderngl
from imgui_bundle import imgui, implot
from PIL import Image

from chalklab.desktop import focus, fonts, style
from chalklab.drawing.colours import Theme
from chalklab.render.context import Context, Target
from chalklab.render.painter import BLEND_OVER

_VERTEX = """#version 330
uniform vec2 display;
in vec2 point; in vec2 uv; in vec4 paint;
out vec2 texel; out vec4 tint;
void main() {
    gl_Position = vec4(point.x / display.x * 2 - 1, 1 - point.y / display.y * 2, 0, 1);
    texel = uv;
    tint = paint;
}"""
_FRAGMENT = """#version 330
uniform sampler2D image;
in vec2 texel; in vec4 tint;
out vec4 colour;
void main() { colour = tint * texture(image, texel); }"""


class Gui:
    def __init__(self, context: Context, window_address: int | None = None) -> None:
        """With no window, the caller sets the display's size and injects the input."""
        self._gl, self._windowed = context, window_address is not None
        self._contexts = imgui.create_context(), implot.create_context()
        io = imgui.get_io()
        io.set_ini_filename("")
        io.backend_flags |= imgui.BackendFlags_.renderer_has_textures
        fonts.load()
        focus.reset()
        if window_address is not None:
            imgui.backends.glfw_init_for_opengl(window_address, True)
        self._textures: dict[int, Any] = {}
        self._vertices, self._indices = context.buffer(reserve=64), context.buffer(reserve=64)
        self._array = context.vertex_array(
            context.program(_VERTEX, _FRAGMENT),
            [(self._vertices, "2f 2f 4f1", "point", "uv", "paint")],
            self._indices,
            imgui.INDEX_SIZE,
        )

    def close(self) -> None:
        if self._windowed:
            imgui.backends.glfw_shutdown()
        implot.destroy_context(self._contexts[1])
        imgui.destroy_context(self._contexts[0])

    def begin(self, size: tuple[int, int], elapsed: float, theme: Theme, scale: float) -> None:
        if self._windowed:
            imgui.backends.glfw_new_frame()
        else:
            imgui.get_io().display_size = imgui.ImVec2(*size)
            imgui.get_io().delta_time = max(elapsed, 1e-6)
        fonts.add_needed()
        style.apply(theme, scale)
        imgui.new_frame()
        focus.new_frame()

    def texture(self, picture: Image.Image) -> int:
        """Upload a picture, and return the number by which widgets can show it."""
        texture = self._gl.texture(picture.size, 4, picture.convert("RGBA").tobytes())
        texture.repeat_x = texture.repeat_y = False
        self._textures[texture.glo] = texture
        return texture.glo

    def forget(self, texture: int) -> None:
        self._textures.pop(texture).release()

    def end(self, target: Target) -> None:
        imgui.render()
        self._update_fonts()
        data, (width, height) = imgui.get_draw_data(), target.size
        if data.display_size.x <= 0 or data.display_size.y <= 0:
            return
        zoom = width / data.display_size.x
        target.framebuffer.use()
        target.framebuffer.viewport = (0, 0, width, height)
        self._gl.enable_only(moderngl.BLEND)
        self._gl.blend_func = BLEND_OVER
        self._array.program["display"] = (data.display_size.x, data.display_size.y)
        for commands in data.cmd_lists:
            _upload(self._vertices, commands.vtx_buffer, imgui.VERTEX_SIZE)
            _upload(self._indices, commands.idx_buffer, imgui.INDEX_SIZE)
            for command in commands.cmd_buffer:
                clip = command.clip_rect
                left, top, right, bottom = (int(v * zoom) for v in (clip.x, clip.y, clip.z, clip.w))
                if command.elem_count and right > left and bottom > top:
                    target.framebuffer.scissor = (left, height - bottom, right - left, bottom - top)
                    self._textures[command.get_tex_id()].use(0)
                    self._array.render(vertices=command.elem_count, first=command.idx_offset)
        target.framebuffer.scissor = (0, 0, width, height)

    def _update_fonts(self) -> None:
        status = imgui.ImTextureStatus
        for atlas in imgui.get_platform_io().textures:
            if atlas.status == status.want_create:
                size = (atlas.width, atlas.height)
                atlas.set_tex_id(
                    self.texture(Image.frombytes("RGBA", size, atlas.get_pixels_array()))
                )
                atlas.set_status(status.ok)
            elif atlas.status == status.want_updates:
                self._textures[atlas.get_tex_id()].write(atlas.get_pixels_array())
                atlas.set_status(status.ok)
            elif atlas.status == status.want_destroy and atlas.unused_frames > 0:
                self.forget(atlas.get_tex_id())
                atlas.set_tex_id(0)
                atlas.set_status(status.destroyed)


def _upload(buffer: Any, vector: Any, item_size: int) -> None:
    if size := vector.size() * item_size:
        buffer.orphan(size)
        buffer.write((ctypes.c_char * size).from_address(vector.data_address()))
