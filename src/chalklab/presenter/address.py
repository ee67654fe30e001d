"""The link that leads back to what is on show, for an address bar and for Share."""

from dataclasses import replace

from chalklab.errors import InputError
from chalklab.presenter.host import Link, Storage
from chalklab.presenter.lesson_view import LessonView
from chalklab.presenter.scene_view import SceneView
from chalklab.presenter.screen import Address
from chalklab.runtime.frames import Frame


def link_to(storage: Storage, frame: Frame, lesson: LessonView | None) -> Link:
    """It has the values as they are now, in a lesson's step too."""
    setup = replace(frame.setup, scene=frame.scene, commands=(), duration=None, stopped_by=None)
    if not lesson:
        return storage.link_to(setup)
    steps = list(lesson.lesson.steps)
    steps[lesson.index] = steps[lesson.index]._replace(setup=setup)
    return storage.link_to(lesson.lesson._replace(steps=steps), lesson.index)


class AddressBar:
    """A link that was followed is left as it was typed, until something is changed."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._page: object = None
        self._shown: tuple[object, ...] = (None, None, None)
        self._link, self._followed = "", True

    def followed(self) -> None:
        self._followed = True

    def news(self, view: SceneView | None, lesson: LessonView | None) -> Address | None:
        page, frame = lesson or view, view and view.player.frame
        if view and (not frame or view.in_gesture):
            return None
        last_step = lesson and lesson.lesson.steps[-1]  # A lesson may be added to.
        shown = (frame.setup, frame.scene, last_step) if frame else (None, None, None)
        same = all(new is old for new, old in zip(shown, self._shown, strict=True))
        if page is self._page and same and not self._followed:
            return None
        new_page, followed, before = page is not self._page, self._followed, self._link
        self._page, self._shown, self._followed = page, shown, False
        try:
            self._link = link_to(self._storage, frame, lesson).text if frame else ""
        except InputError:  # Share says why.
            return None
        if followed or (self._link == before and frame):
            return None
        return Address(self._link, new_page)
