"""Every scene, opened by its link. A new scene is picked up here with no further work."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from visiting import visit

import chalklab
from chalklab.runtime.catalogue import all_scenes
from chalklab.runtime.setups import make

TICKS = 6


@pytest.fixture(scope="module")
def tab(browser, site_url):
    with visit(browser, site_url) as opened:
        opened.go("units")
        opened["view"].get_by_text("Full").click()
        yield opened


@pytest.mark.parametrize("kind", all_scenes(), ids=lambda kind: kind.id)
def test_it_opens_with_no_error_and_shows_the_librarys_numbers(kind, tab):
    setup = make(kind, {})
    tab.errors.clear()
    tab.go(f"{kind.id}?until={TICKS * setup.dt!r}")
    run, shown = chalklab.run(kind.id, until=TICKS * setup.dt, threads=1), tab.readouts
    assert (tab.state, tab.time) == ("paused", run.final["time"])
    assert shown and not tab.errors
    assert "fault" not in tab.page.locator(".toast").inner_text()
    # The engines fuse and regroup their sums otherwise, and some are in single precision.
    share = 1e-3 if setup.model.compiled else 1e-7
    for name, value in shown.items():
        expected = run.final[name]
        if expected is None or isinstance(expected, str | bool):
            assert value == expected, name
        else:
            # What should be zero is only rounding, of the readouts that share its unit.
            alike = [v for n, v in run.final.items() if run.units[n] == run.units[name]]
            sizes = [np.abs(v).max(initial=0) for v in alike if not isinstance(v, str | None)]
            margin = 1e-4 * share * np.nanmax([*sizes, 0])
            np.testing.assert_allclose(
                np.array(value, float), expected, share, margin, err_msg=name
            )
    picture = tab.page.get_by_role("img").first
    assert len(picture.get_attribute("aria-label")) > 20
    pixels = Image.open(BytesIO(tab.page.screenshot(clip=picture.bounding_box())))
    assert pixels.getcolors(40) is None, "The stage is blank."
    assert not tab.page.locator(".temml-error").count()
