"""Which machines are given the window's libraries, and what works on those that are not."""

import os
import subprocess
import sys
import tomllib
from importlib import metadata
from itertools import chain
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version
from PIL import Image

from chalklab.render.fonts import TEXT_FONT

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
WINDOW = {"moderngl", "imgui-bundle", "glfw"}


def needed(system, machine, release):
    here = {"sys_platform": system, "platform_machine": machine, "platform_release": release}
    listed = map(Requirement, PROJECT["dependencies"])
    return [each for each in listed if not each.marker or each.marker.evaluate(here)]


@pytest.mark.parametrize(
    ("system", "machine", "release", "given"),
    [
        ("linux", "x86_64", "6.1.0-13-amd64", WINDOW),
        ("linux", "aarch64", "6.6.51+rpt-rpi-v8", set()),
        ("win32", "AMD64", "2022Server", WINDOW),
        ("win32", "ARM64", "11", set()),
        ("darwin", "arm64", "23.0.0", WINDOW),
        ("darwin", "arm64", "25.1.0", WINDOW),
        ("darwin", "arm64", "22.6.0", {"moderngl"}),
        ("darwin", "arm64", "21.1.0", {"moderngl"}),
        ("darwin", "x86_64", "24.3.0", set()),
    ],
)
def test_each_machine_is_asked_only_for_what_has_wheels_for_it(system, machine, release, given):
    libraries = needed(system, machine, release)
    assert {each.name for each in libraries} & WINDOW == given
    newest = all("0.63" in each.specifier for each in libraries if each.name == "numba")
    assert newest != ((system, machine) == ("darwin", "x86_64"))


def test_the_extra_asks_for_the_same_versions():
    usual = {each.partition(";")[0] for each in PROJECT["dependencies"]}
    extra = set(PROJECT["optional-dependencies"]["window"])
    assert extra <= usual and {Requirement(each).name for each in extra} == WINDOW


only_at_the_lowest = pytest.mark.skipif(
    not os.environ.get("CHALKLAB_LOWEST"), reason="it is for the environment of .ci/lowest"
)


@only_at_the_lowest
def test_each_library_is_at_its_lower_bound():
    """Else a bound names a version that cannot be installed with the rest, and so is not tried."""
    listed = chain(PROJECT["dependencies"], *PROJECT["optional-dependencies"].values())
    bounds = {
        each.name: next(Version(end.version) for end in each.specifier if end.operator == ">=")
        for each in map(Requirement, listed)
        if not each.marker or each.marker.evaluate()
    }
    assert {name: Version(metadata.version(name)) for name in bounds} == bounds


@only_at_the_lowest
def test_the_wheel_has_the_fonts_and_their_licence():
    files = {file.locate().resolve(): file for file in metadata.files("chalklab")}
    for name in ("Roboto-Regular.ttf", "Roboto-Bold.ttf", "LICENSE.txt"):
        assert TEXT_FONT.with_name(name).resolve() in files
    licences = [file.read_text("utf-8") for file in files.values() if "licenses" in file.parts]
    assert any("Apache License" in text for text in licences)


@only_at_the_lowest
def test_an_engine_compiles_for_a_browser():
    """The smallest stands for the site, which takes minutes to build."""
    from chalklab.web.engines.build import _compile

    assert _compile("chalklab.physics.mechanics.gravity").startswith(b"\0asm")


WITHOUT = """
import sys
sys.modules.update(dict.fromkeys(["moderngl", "glcontext", "imgui_bundle", "glfw"]))
import chalklab.web.site.build
from chalklab.cli.main import main
from chalklab.web.site import first_screen, fonts, painting
assert fonts.font_licences()["Roboto"]
sys.stderr = sys.stdout
for line in sys.argv[1:]:
    sys.argv = ["chalklab", *line.split()]
    try:
        main()
    except SystemExit as stop:
        print("exit", stop.code, end="\\f")
"""


def test_all_but_the_window_works_without_its_libraries(tmp_path):
    lines = ["run projectile --until 0.1 -o a.png -o a.pdf", "doctor", "", "open pendulum"]
    lines.append("run gyroscope --until 0.01 -o top.png")
    done = subprocess.run(
        [sys.executable, "-c", WITHOUT, *lines], cwd=tmp_path, capture_output=True, text=True
    )
    run, doctor, *refused, _ = (" ".join(each.split()) for each in done.stdout.split("\f"))
    assert run.endswith("exit 0") and doctor.endswith("exit 0") and len(refused) == 3
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.size == (1280, 720) and len(picture.getcolors(1 << 20)) > 100
    for words in (doctor, *refused):
        assert "`chalklab web`" in words and "Traceback" not in words
    assert not any(words.endswith("exit 0") for words in refused)
