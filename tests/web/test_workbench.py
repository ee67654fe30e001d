"""Building on the workbench in Chromium, with a mouse and with a finger.

CHALKLAB_BUILD_ALL=1 builds every preset on both screens.
"""

import os

import building
import pytest
from hands import drive
from visiting import visit

from chalklab.authoring.params import plain_data
from chalklab.presenter.intents import Resize
from chalklab.storage.disk import Disk

BUILDS = [("laptop", "cart-and-pulley"), ("phone", "block-and-tackle")]
if os.environ.get("CHALKLAB_BUILD_ALL"):
    BUILDS = [(screen, preset) for screen in ("laptop", "phone") for preset in building.RECIPES]


class PageHand:
    """It works the page, and a `twin` that runs here and knows where things are on the stage."""

    def __init__(self, tab, twin, finger):
        self._tab, self._twin, self._finger = tab, twin, finger

    def __getattr__(self, name):
        return getattr(self._twin, name)

    def wait(self, seconds):
        self._twin.wait(seconds)
        self._tab.page.wait_for_timeout(1000 * seconds)

    def _catch_up(self):
        """Until the page has the same rows as the twin."""
        wanted = self._twin.find("row selected")
        if wanted:
            self._tab["row selected"].filter(has_text=wanted.shown).wait_for(state="attached")
        self._tab.page.wait_for_timeout(250)

    def drag(self, *places):
        tab, twin = self._tab, self._twin
        tab.page.locator(".stage canvas").scroll_into_view_if_needed()
        if twin.app.view.viewport.size != tab.stage_size:
            twin.send(Resize(tab.stage_size))
            self.wait(1)
            twin.wait(2)
        points = [tab.on_stage(twin.screen(place)) for place in places]
        if self._finger:
            tab.touch(*([point] for point in points))
        else:
            tab.page.mouse.move(*points[0])
            tab.page.mouse.down()
            for point in points[1:]:
                tab.page.mouse.move(*point, steps=3)
            tab.page.mouse.up()
        twin.drag(*places)
        self._catch_up()

    def click(self, place):
        if not isinstance(place, str):
            return self.drag(place)
        self._tab[place].click()
        self._twin.click(place)
        return self._catch_up()

    def type(self, name, text):
        self._tab[name].fill(text)
        self._tab.page.keyboard.press("Enter")
        self._twin.type(name, text)
        self._catch_up()

    def pick(self, menu, option):
        self._tab[menu].select_option(label=option)
        self._twin.pick(menu, option)
        self._catch_up()


@pytest.mark.parametrize(("screen", "preset"), BUILDS)
def test_a_preset_can_be_built_from_an_empty_board(screen, preset, browser, site_url):
    with (
        visit(browser, site_url, screen) as tab,
        drive("workbench", preset="empty", simple=True) as twin,
    ):
        tab.go("workbench?preset=empty")
        tab.page.set_default_timeout(20_000)
        same = building.RECIPES[preset](building.Builder(PageHand(tab, twin, screen == "phone")))
        tab.page.wait_for_timeout(1200)  # The address follows the build, a moment later.
        if folder := os.environ.get("CHALKLAB_PICTURES"):
            tab.page.screenshot(path=f"{folder}/{screen}-{preset}.png")
        built = Disk(print).follow(tab.page.url.partition("#")[2]).opened.scene
        building.assert_runs_as_preset(plain_data(built), preset, same)
        tab["play"].click()
        tab.until("document.querySelector('main').dataset.time > 0.3")
        assert not tab.errors
