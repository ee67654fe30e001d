"""What this machine has, and what it lacks."""

import platform
import sys
from collections.abc import Iterator
from importlib.metadata import version

from chalklab.errors import UnavailableError
from chalklab.text.messages import tr


def examine() -> Iterator[tuple[str, str]]:
    yield "chalklab", version("chalklab")
    system = f"{platform.system()} {platform.machine()}"
    yield "Python", tr("{version} on {system}", version=platform.python_version(), system=system)
    for subject, probe in (
        ("OpenGL", _opengl),
        (tr("Window"), _window),
        (tr("Threads"), _threads),
        (tr("Video"), _video),
    ):
        try:
            yield subject, probe()
        except (UnavailableError, ImportError, OSError) as error:
            yield subject, tr("not available. {error}", error=error)


def _opengl() -> str:
    from chalklab.render.context import is_software, offscreen_context

    with offscreen_context() as context:
        kind = (
            tr("software: it works, and large scenes draw slowly")
            if is_software(context)
            else tr("hardware")
        )
        return f"{context.info['GL_VERSION']}, {context.info['GL_RENDERER']} ({kind})"


def _window() -> str:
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


def _video() -> str:
    from chalklab.formats.movies import check_video

    check_video()
    return tr("MP4 by av {version}", version=version("av"))
