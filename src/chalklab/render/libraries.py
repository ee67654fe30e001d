"""Whether the libraries of OpenGL and the window are here. Some machines have no wheels of them."""

from importlib.util import find_spec

from chalklab.errors import UnavailableError
from chalklab.text.messages import tr


def require(*modules: str) -> None:
    if missing := [name.replace("_", "-") for name in modules if find_spec(name) is None]:
        raise UnavailableError(
            tr(
                "This needs {libraries}, which chalklab installs only where they come ready-made. "
                "The site has the same scenes: `chalklab web` opens it in a browser, or use a "
                "link to one that is published. Commands such as `chalklab run` work as usual. "
                "To try to install them all the same, run this in chalklab's folder: {command}",
                libraries=", ".join(missing),
                command='pip install ".[window]"',
            )
        )


def require_window() -> None:
    require("imgui_bundle", "glfw", "moderngl")
