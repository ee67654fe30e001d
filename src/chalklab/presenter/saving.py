"""Saving, exporting and copying what a scene's page shows."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from chalklab.authoring.hooks import has_sound
from chalklab.drawing.layout import Panes
from chalklab.drawing.saved_pictures import for_saving
from chalklab.presenter.pictures import shown_canvases
from chalklab.runtime.session import Session
from chalklab.text.messages import tr, tr_later

if TYPE_CHECKING:
    from chalklab.presenter.scene_view import SceneView

SAVES = {
    ".toml": tr_later("Set-up: the values, to start from"),
    ".chalk": tr_later("Run: with its input and data"),
}
_PICTURES = {".png": tr_later("Picture"), ".svg": "SVG", ".pdf": "PDF"}
_FILMS = {".gif": "GIF", ".mp4": tr_later("Video")}
EXPORTS = {".csv": tr_later("Table (CSV)"), **_PICTURES, **_FILMS}


def ask_to_save(view: "SceneView") -> None:
    _ask(view, tr("Save"), SAVES)


def ask_to_export(view: "SceneView") -> None:
    sounds = {".wav": tr_later("Sound")} if has_sound(view.opened) else {}
    _ask(view, tr("Export"), {**EXPORTS, **sounds, **view.opened.exports})


def _ask(view: "SceneView", verb: str, kinds: Mapping[str, str]) -> None:
    kinds = {end: kinds[end] for end in kinds if view.shell.host.storage.can_write(end)}
    view.shell.ask_for_file(verb, kinds, partial(save, view), view.opened.id + next(iter(kinds)))


def save(view: "SceneView", path: Path) -> None:
    shell, suffix = view.shell, path.suffix.lower()
    if suffix in view.opened.exports:
        view.player.with_session(partial(_write, view, path))
    elif suffix in _PICTURES:
        shell.host.storage.save_picture(path, _framed(view), shell.theme)
        shell.say(tr("Saved {file}.", file=path.name))
    else:
        view.player.with_session(partial(_film if suffix in _FILMS else _write, view, path))


def _write(view: "SceneView", path: Path, session: Session) -> None:
    shell = view.shell
    shell.host.storage.save(path, session)
    if path.suffix.lower() in SAVES:
        view.drafts.saved(session.setup.afresh(scene=session.runner.scene))
    if session.first and path.suffix.lower() in (".chalk", ".csv"):
        words = tr_later(
            "Saved {file}. Its rows start at t = {time:g} s, the earliest that is remembered."
        )
        shell.say(tr(words, file=path.name, time=session.first * session.setup.dt))
    else:
        shell.say(tr("Saved {file}.", file=path.name))


def _film(view: "SceneView", path: Path, session: Session) -> None:
    shell = view.shell

    def done(failure: str | None) -> None:
        if failure is None:
            shell.say(tr("Saved {file}.", file=path.name))
        else:
            shell.say(tr("Could not make {file}. {why}", file=path.name, why=failure), "warning")

    shell.say(tr("Making {file}. You can carry on meanwhile.", file=path.name))
    shell.host.storage.film(path, session, done)


def _framed(view: "SceneView") -> Panes:
    """The scene as it is framed now, with its ink and no handles."""
    frame, viewport = view.player.frame, view.viewport
    assert frame and viewport.camera
    panes = zip(viewport.panes, shown_canvases(frame, view.hidden), strict=True)
    shown = [(pane, canvas, viewport.camera) for pane, canvas in panes]
    inked = bool(len(view.pen.pieces))  # Centring could push ink off the edge.
    saved = for_saving(shown, centred=viewport.following and not inked)
    for (_, canvas, _), ink in zip(saved, view.pen.ink(frame, viewport.camera), strict=False):
        canvas.shapes += ink
    return saved


def copy_as_python(view: "SceneView") -> None:
    if frame := view.player.frame:
        script = view.shell.host.storage.as_python(frame.setup.afresh(scene=frame.scene))
        view.shell.copy(script, tr("Copied. Paste it into a script or a notebook."))
