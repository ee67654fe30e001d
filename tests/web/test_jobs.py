"""Real jobs in Chromium: by mouse, by touch, and by keyboard alone."""

import math
from urllib.parse import unquote

import pytest
from hands import drive
from labbing import hand_out
from playwright.sync_api import expect
from visiting import visit

import chalklab
from chalklab.presenter.intents import Resize
from chalklab.storage.disk import Disk

expect.set_options(timeout=60_000)


def _tab(browser, site_url, screen):
    with visit(browser, site_url, screen, permissions=["clipboard-read", "clipboard-write"]) as tab:
        yield tab
    assert not tab.errors


@pytest.fixture(scope="module")
def laptop(browser, site_url):
    yield from _tab(browser, site_url, "laptop")


@pytest.fixture(scope="module")
def phone(browser, site_url):
    yield from _tab(browser, site_url, "phone")


def places(tab, scene, where, **values):
    """Where some places in a scene are on the page, by asking the presenter that runs here."""
    with drive(scene, simple=True, **values) as hand:
        hand.player.playing = False
        hand.send(Resize(tab.stage_size))
        hand.wait(3)
        return [tab.on_stage(hand.screen(place)) for place in where(hand)]


def in_the_address(tab, changed_from):
    """The scene that the address leads to, once it is no longer this one."""
    tab.until(f"decodeURIComponent(location.hash) !== {unquote('#' + changed_from)!r}")
    return Disk(print).follow(tab.page.url.partition("#")[2]).opened.scene


def test_a_mouse_finds_a_scene_aims_types_a_unit_and_comes_back_to_it(laptop):
    page = laptop.page
    laptop.go("")
    laptop["search"].fill("cannon")
    expect(laptop["card pendulum"]).to_have_count(0)
    laptop["card projectile"].click()
    laptop.comes_to("playing")
    laptop.go("projectile?until=0")
    ring, goal = places(
        laptop, "projectile", lambda hand: [hand.scene.aim_point, (7, 3 + 7 / 3**0.5)]
    )
    page.mouse.move(*ring)
    page.mouse.down()
    page.mouse.move(*goal, steps=4)
    page.mouse.up()
    expect(laptop["param angle"]).to_have_value("30°")
    laptop["param speed"].fill("90 km/h")
    page.keyboard.press("Enter")
    expect(laptop["param speed"]).to_have_value("25 m/s")
    laptop["action fire"].click()
    laptop.comes_to("playing")
    laptop.comes_to("paused")
    landed = chalklab.run("projectile", speed=25, angle=30).final["x"]
    assert laptop.readouts["x"] == pytest.approx(landed)

    laptop["timeline"].click(position={"x": 30, "y": 15})
    laptop.until("document.querySelector('main').dataset.time < 1")
    laptop["gallery"].click()
    laptop.comes_to("gallery")
    expect(laptop["search"]).to_have_value("cannon")
    laptop["search"].fill("")
    page.go_back()
    expect(laptop["param speed"]).to_have_value("25 m/s")
    page.reload()
    expect(laptop["param angle"]).to_have_value("30°")


def test_share_copies_a_link_and_a_frame_that_opens_the_scene_alone(laptop, serving):
    laptop.go("pendulum?length=2&until=0")
    laptop["share"].click()
    expect(laptop["share code"]).to_be_visible()
    laptop["copy frame"].click()
    expect(laptop.page.get_by_role("dialog").get_by_role("status")).to_have_text("Copied.")
    frame = laptop.page.evaluate("navigator.clipboard.readText()")
    assert laptop["share link"].input_value() == f"{laptop.url}#pendulum?length=2"
    laptop.page.keyboard.press("Escape")
    expect(laptop["share"]).to_be_focused()
    with serving({"index.html": frame.encode()}) as course, laptop.page.context.new_page() as page:
        page.goto(course.url)
        inside = page.frame_locator("iframe")
        expect(inside.locator('[data-id="param length"]')).to_have_value("2 m")
        expect(inside.locator('[data-id="gallery"]')).to_have_count(0)


def test_a_lab_from_a_link_keeps_its_text_as_text_and_takes_trials(laptop, tmp_path):
    title, disk = "<img src=x onerror=alert(1)>", Disk(print)
    lab = hand_out(tmp_path, title=title)[0][0]
    laptop.go(disk.link_to(disk.open(lab, None)).text)
    expect(laptop["lab title"]).to_have_text(title)
    laptop["playback speed"].press("End")
    expect(laptop["readout period"]).to_contain_text(" s")
    laptop["record"].click()
    expect(laptop["trials"].locator("tbody tr")).to_have_count(1)
    assert not laptop.page.locator("img").count() and not laptop["param gravity"].count()


@pytest.mark.parametrize("link", ["pendlum", "pendulum?length=<b>two</b>"])
def test_a_bad_link_gets_a_plain_message(laptop, link):
    laptop.go(link)
    assert laptop.state == "failed" and not laptop.page.locator("main b").count()
    expect(laptop.page.get_by_role("alert")).to_contain_text("This link cannot be opened.")


def test_unsaved_work_is_offered_on_a_later_visit(laptop):
    laptop.go("spring")
    laptop["param mass"].fill("3.25")
    laptop.page.keyboard.press("Enter")
    assert in_the_address(laptop, "spring").mass == 3.25
    laptop.page.reload()
    laptop.comes_to("playing")
    restore = laptop.page.get_by_role("button", name="Bring it back")
    expect(restore).to_have_count(0)
    laptop.go("spring")
    restore.click()
    expect(laptop["param mass"]).to_have_value("3.25 kg")


def test_a_crashed_worker_comes_back_with_the_set_up(laptop):
    laptop.go("pendulum")
    laptop["param length"].fill("3")
    laptop.page.keyboard.press("Enter")
    assert in_the_address(laptop, "pendulum").length == 3
    (worker,) = laptop.page.workers
    with worker.expect_event("close"):
        worker.evaluate("setTimeout(() => { throw new RangeError('on purpose') })")
    laptop.comes_to("loading")
    laptop.comes_to("playing")
    expect(laptop["param length"]).to_have_value("3 m")
    laptop.errors[:] = [error for error in laptop.errors if "on purpose" not in error]


def test_keys_alone_open_a_scene_move_its_handle_and_read_its_plot(laptop):
    keys = laptop.page.keyboard
    laptop.go("")
    laptop.tab_to("search")
    keys.press("Control+A")
    keys.type("cannon")
    keys.press("Enter")
    laptop.comes_to("playing")
    expect(laptop["stage"]).to_be_focused()
    laptop.tab_to("grip lift 0")
    for _ in range(3):
        keys.press("ArrowUp")
    assert in_the_address(laptop, "projectile").height > 3
    laptop.tab_to("param angle slider")
    keys.press("ArrowLeft")
    expect(laptop["param angle slider"]).to_have_attribute("aria-valuetext", "48°")
    expect(laptop["announcement"]).to_contain_text("has landed")
    laptop.tab_to("plot 0 table")
    keys.press("Enter")
    laptop["large plot"].wait_for()
    laptop.tab_to("section numbers")
    keys.press("Enter")
    expect(laptop.page.get_by_role("columnheader")).to_have_text(["Time (s)", "Height (m)"])
    keys.press("Escape")
    expect(laptop["plot 0 table"]).to_be_focused()
    laptop.tab_to("tools")
    for key in ("Enter", "ArrowDown", "Enter"):
        keys.press(key)
    expect(laptop["ruler 1"]).to_be_attached()
    laptop.go("")
    laptop["search"].fill("")


def test_keys_alone_paint(laptop):
    laptop.go("conduction?until=0")
    laptop.tab_to("pointer")
    for key in ("Shift+Enter", "ArrowRight", "ArrowRight", "Shift+Enter"):
        laptop.page.keyboard.press(key)
    assert in_the_address(laptop, "conduction?until=0").paint


def test_a_finger_pulls_a_pendulum_and_two_zoom_without_touching_it(phone):
    phone.go("")
    phone["card pendulum"].tap()
    phone.comes_to("playing")
    phone.go("pendulum?until=0")
    angle = math.radians(20)
    wanted = lambda hand: [hand.player.frame.grips[0].at, (math.sin(angle), -math.cos(angle))]  # noqa: E731
    bob, goal = places(phone, "pendulum", wanted)
    phone.touch([bob], [((bob[0] + goal[0]) / 2, bob[1])], [goal])
    expect(phone["param amplitude"]).to_have_value("20°")
    expect(phone["fit"]).to_be_hidden()
    x, y = goal
    phone.touch([(x, y), (x - 30, y)], [(x + 20, y), (x - 50, y)], [(x + 40, y), (x - 70, y)])
    phone["fit"].tap()
    expect(phone["fit"]).to_be_hidden()
    assert phone["param amplitude"].input_value() == "20°"
    assert phone.page.evaluate("visualViewport.scale") == 1


def test_a_finger_slides_and_does_what_a_right_click_would(phone):
    phone.go("charges")
    (charge,) = places(phone, "charges", lambda hand: [hand.player.frame.grips[-1].at])
    phone["tap"].select_option("right click")
    phone.touch([charge])
    assert len(in_the_address(phone, "charges").charges) == 1

    phone.go("projectile")
    slider = phone["param speed slider"]
    slider.scroll_into_view_if_needed()
    left, top, width, height = slider.bounding_box().values()
    phone.touch(*([(left + share * width, top + height / 2)] for share in (0.36, 0.6, 0.8, 1.1)))
    expect(phone["param speed"]).to_have_value("60 m/s")
    phone.until("document.querySelector('main').dataset.time > 0.2")


_MISFITS = """() => [...document.querySelectorAll("button, select, input, a")]
    .filter(each => !each.closest(".handles") && each.type !== "checkbox")
    .map(each => [each.dataset.id ?? each.textContent, each.getBoundingClientRect()])
    .filter(([, box]) => box.width)
    .filter(([, box]) => Math.min(box.width, box.height) < 32 || box.right > innerWidth)
    .map(([name]) => name)"""


@pytest.mark.parametrize("size", [(390, 780), (780, 390), (320, 568)])
def test_on_a_phone_all_fits_and_a_finger_can_hit_it(phone, size):
    phone.page.set_viewport_size({"width": size[0], "height": size[1]})
    for link, view in (("", ""), ("pendulum?until=0", "Full"), ("circuit?until=0", "Simple")):
        phone.go(link)
        if view:
            phone["unfold"].tap()
            phone["view"].get_by_text(view).tap()
            expect(phone["view"].get_by_text(view)).to_have_attribute("aria-pressed", "true")
        assert phone.page.evaluate(_MISFITS) == []
        assert phone.page.evaluate("document.documentElement.scrollWidth") == size[0]
        if view:
            phone["unfold"].tap()
            assert math.prod(phone.stage_size) > 0.33 * math.prod(size)
    phone.page.set_viewport_size({"width": 390, "height": 780})


def test_the_gallery_shows_before_python_even_where_the_language_is_c(browser, site_url):
    with visit(browser, site_url) as tab:
        tab.page.add_init_script(
            "Object.defineProperty(Navigator.prototype, 'language', { get: () => 'C' })"
        )
        tab.page.route("**/interpreter.*", lambda _: None)  # It never comes.
        tab.page.goto(site_url)
        expect(tab["card pendulum"]).to_have_attribute("href", "#pendulum")
        expect(tab.page.get_by_role("progressbar")).to_be_visible()
        assert tab.state == "gallery" and not tab.errors


def test_a_note_of_error_does_not_squeeze_the_readouts_on_a_phone(phone):
    phone.go("spring?method=euler&dt=0.1&until=15")
    expect(phone.page.get_by_text("away from theory").first).to_be_visible()
    widths = [each.bounding_box()["width"] for each in phone.page.locator(".reading.large").all()]
    assert len(widths) == 3 and min(widths) > 100
