"""The whole desktop app off screen, worked by injected mouse and keys as a hand would work it."""

from contextlib import contextmanager

from hands import Onlooker, strictly
from imgui_bundle import imgui

from chalklab.desktop import focus, inputs, layout
from chalklab.desktop.front_end import FrontEnd
from chalklab.drawing.colours import DARK, LIGHT
from chalklab.launcher.window import host_for
from chalklab.opening import resolve
from chalklab.presenter.presenter import Presenter
from chalklab.render.context import Target, offscreen_context


class WindowHand(Onlooker):
    """A place is the name of a widget, or (x, y) in the scene's world."""

    def __init__(self, app, front_end, target):
        super().__init__(app, front_end.mirror)
        self.front_end, self.target = front_end, target
        #: The window's size, if that is not the target's.
        self.size = None
        self.wait(frames=3)

    def frame(self, elapsed):
        self.front_end.frame(self.app, self.target, elapsed, self.size)

    def screen(self, place):
        """Where a place in the world is in the window."""
        places = self.front_end.places
        x, y = self.app.view.viewport.camera.to_screen(place) * places.scale + places.stage[:2]
        return x, y

    def id_of(self, name):
        """The file dialog's widgets, and the entries of a menu, are the front end's own."""
        return found.id if (found := self.find(name)) else name

    def move(self, place, along=0.5):
        if isinstance(place, str):
            x, y, width, height = layout.places[self.id_of(place)]
            self.move_to(x + width * along, y + height / 2)
        else:
            self.move_to(*self.screen(place))

    def move_to(self, x, y):
        imgui.get_io().add_mouse_pos_event(x, y)
        self.wait(frames=2)

    def button(self, down, which="left"):
        imgui.get_io().add_mouse_button_event(inputs.BUTTONS.index(which), down)
        self.wait(frames=2)

    def click(self, place, which="left", along=0.5):
        self.move(place, along)
        self.button(True, which)
        self.button(False, which)
        self.wait(frames=2)  # A new dialog or table takes that long to find its size.

    def wheel(self, notches):
        imgui.get_io().add_mouse_wheel_event(0, notches)
        self.wait(frames=2)

    def key(self, name, shift=False, control=False):
        for down in (True, False):
            for held, modifier in ((shift, imgui.Key.mod_shift), (control, imgui.Key.mod_ctrl)):
                if held:
                    imgui.get_io().add_key_event(modifier, down)
            imgui.get_io().add_key_event(inputs.KEYS[name], down)
            self.wait()

    @property
    def focused(self):
        """The id of the control that the keyboard is on."""
        return (stop := focus.current()) and stop.name

    def tab_to(self, name):
        for _ in range(200):
            if self.focused == self.id_of(name):
                return
            self.key("Tab")
        raise AssertionError(f"Tab never reaches {name}.")

    def write(self, text):
        imgui.get_io().add_input_characters_utf8(text)
        self.wait(frames=2)

    def type(self, widget, text):
        """Replace what a box holds, and press Enter."""
        self.click(widget)
        self.key("A", control=True)
        self.write(text)
        self.key("Enter")
        self.wait()

    def pick(self, menu, option):
        self.click(menu)
        self.click(f"{self.id_of(menu)}: {self.option(menu, option)}")

    def picture(self):
        self.wait()
        return self.target.capture()


@contextmanager
def drive(
    scene=None, size=(1280, 720), theme="dark", preset=None, forgiving=False, simple=False, **values
):
    """Open the gallery, or a scene. Unless `forgiving`, errors that the app survives are raised."""
    with offscreen_context() as context, strictly(forgiving):
        front_end = FrontEnd(context)
        host = host_for(front_end, threads=1)
        host.unhurried = True
        app = Presenter(host, scene and resolve(scene, values, preset))
        app.shell.theme = DARK if theme == "dark" else LIGHT
        app.shell.simple = simple
        layout.places.clear()
        try:
            yield WindowHand(app, front_end, Target.offscreen(context, size))
        finally:
            front_end.close()
