"""A plot opened large in Chromium, under a mouse and under a finger."""

import pytest
from PIL import Image
from playwright.sync_api import expect
from visiting import visit


@pytest.mark.parametrize("screen", ["laptop", "phone"])
def test_a_plot_opens_large_and_is_read_selected_fitted_and_exported(screen, browser, site_url):
    with visit(browser, site_url, screen) as tab:
        page = tab.page
        tab.go("projectile?preset=vacuum&angle=90&until=2.5")
        page.set_default_timeout(30_000)
        tab["plot 0"].locator(".u-over").click()
        tab["graph shape"].select_option("parabola")
        tab["residuals"].wait_for()
        area = tab["large plot"].locator(".u-over").bounding_box()
        start, middle, end = (
            (area["x"] + share * area["width"], area["y"] + area["height"] / 2)
            for share in (0.25, 0.4, 0.6)
        )
        if screen == "phone":
            tab.touch([start], [middle], [end])
        else:
            page.mouse.move(*start)
            page.mouse.down()
            page.mouse.move(*end, steps=4)
            page.mouse.up()
        expect(tab["graph summary"]).to_contain_text("From 0.59")
        expect(tab["graph cursor"]).to_contain_text("At 1.5")
        expect(tab["graph fit"]).to_contain_text("a = −4.905 m/s²")
        tab["export graph"].click()
        with page.expect_download() as download:
            tab["file done"].click()
        assert Image.open(download.value.path()).convert("L").getextrema()[0] < 100
        expect(tab["graph fit"]).to_be_visible()
        assert not tab.errors
