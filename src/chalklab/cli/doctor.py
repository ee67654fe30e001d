"""What this machine has, and what it lacks."""

import platform
import sys
from collections.abc import Iterator
from importlib.metadata import version

from chalklab.errors import UnavailableError
from chalklab.text.messages import tr, tr_later

_SCRIPTS = {
    tr_later("Chinese"): "\u4e2d",
    tr_later("Japanese"): "\u3042",
    tr_later("Korean"): "\ud55c",
    tr_later("Hindi"): "\u0915",
    tr_later("Thai"): "\u0e01",
}
_FONT_ADVICE = (
    tr_later("On Debian or Ubuntu: sudo apt install fonts-noto-cjk fonts-noto-core")
    if sys.platform == "linux"
    else tr_later("Add the language in the system's settings.")
)


def examine() -> Iterator[tuple[str, str]]:
    yield "chalklab", version("chalklab")
    system = f"{platform.system()} {platform.machine()}"
    yield "Python", tr("{version} on {system}", version=platform.python_version(), system=system)
    for subject, probe in (
        ("OpenGL", _opengl),
        (tr("Window"), _window),
        (tr("Threads"), _threads),
        (tr("Fonts"), _fonts),
        (tr("Video"), _video),
    ):
        try:
            yield subject, probe()
        except (UnavailableError, ImportError, OSError) as error:
            yield subject, tr("not available. {error}", error=error)


def _opengl() -> str:
    from chalklab.render.context import is_software, offscreen_context
    from chalklab.render.smoothing import usual_samples

    with offscreen_context() as context:
        kind = (
            tr("software: it works, and large scenes draw slowly")
            if is_software(context)
            else tr("hardware")
        )
        words = f"{context.info['GL_VERSION']}, {context.info['GL_RENDERER']} ({kind})."
        if samples := usual_samples(context):
            words += " " + tr("3D edges are smoothed, with {count} samples.", count=samples)
            tessellates = context.version_code >= 400
            words += " " + (
                tr("Tessellation is on.") if tessellates else tr("Tessellation needs OpenGL 4.")
            )
        return words


def _window() -> str:
    from chalklab.render.libraries import require_window

    require_window()
    from chalklab.desktop.window import display_problem

    if problem := display_problem():
        return tr("not available: {problem}. `chalklab run` needs none.", problem=problem)
    return tr("a display is there")


def _threads() -> str:
    from chalklab.physics import compiled
    from chalklab.physics.kernel_cache import cache_folder

    layer, count = compiled.threading_layer(), compiled.most_threads()
    words = tr(
        "{count}, by Numba {version} ({layer}).", count=count, version=version("numba"), layer=layer
    )
    if layer == "workqueue":
        cure = {"linux": "sudo apt install libgomp1", "darwin": "brew install libomp"}
        words += " " + tr(
            "That layer is too slow to share work, so one is used. To use them all: {command}.",
            command=cure.get(sys.platform, "pip install tbb"),
        )
    folder = cache_folder().parent
    return words + " " + tr("Compiled engines are kept in {folder}", folder=folder)


def _fonts() -> str:
    from chalklab.render.system_fonts import font_for

    if missing := [tr(script) for script, letter in _SCRIPTS.items() if not font_for(letter)]:
        words = tr("this system has none for {scripts}.", scripts=", ".join(missing))
        return f"{words} {tr(_FONT_ADVICE)}"
    return tr("this system has them for {scripts}", scripts=", ".join(map(tr, _SCRIPTS)))


def _video() -> str:
    from chalklab.formats.movies import check_video

    check_video()
    return tr("MP4 by av {version}", version=version("av"))
