"""Links as the presenter follows and makes them: the address bar, `until`, and Share."""

import html
import re

import numpy as np
import pytest
import segno

import chalklab
from chalklab.presenter.intents import Follow, Open, Slide

SITE = "https://school.example/physics/"


class Browser:
    """A hand that notes the addresses and the status that it is given."""

    def __init__(self, hand):
        self.addresses, self.status, frame = [], None, hand.frame

        def noted(*given):
            screen = frame(*given)
            self.addresses += filter(None, [screen.address])
            self.status = screen.status or self.status
            return screen

        hand.frame = noted


@pytest.fixture
def page(drive):
    with drive(host={"has_address": True, "site": SITE}) as hand:
        hand.browser = Browser(hand)
        yield hand


@pytest.mark.parametrize(
    ("scene", "until"),
    [
        ("pendulum", "0"),
        ("pendulum", "0.7"),
        ("pendulum", "1.2345"),
        ("pendulum", "40"),
        ("projectile", "landing"),
        ("projectile", "x=25m"),
        ("projectile", "y=0"),
        ("pendulum", "kinetic_energy=0"),
        ("projectile", "apex"),
        ("projectile", "9"),
        ("lenses", "3"),
    ],
)
def test_until_ends_just_where_run_does(page, scene, until):
    page.send(Follow(f"{scene}?until={until}"))
    page.wait(0.5)
    final = chalklab.run(scene, until=until).final
    assert page.browser.status[:2] == ("paused", final["time"])
    np.testing.assert_equal(dict(page.readouts), dict(final))


def test_playing_on_from_between_two_ticks_gives_the_usual_run(page):
    page.send(Follow("pendulum?method=euler&until=0.1234"))
    page.click("play")
    page.wait(0.5)
    final = chalklab.run("pendulum", method="euler", until=page.readouts["time"]).final
    assert page.readouts["time"] > 0.5 and page.readouts["energy"] == final["energy"]


def test_an_event_that_never_comes_is_said_not_to(page):
    page.send(Follow("projectile?angle=0&until=apex"))
    assert "'apex' had not come" in page.message and page.browser.status.state == "paused"


@pytest.mark.parametrize(
    ("link", "words"),
    [("pendlum", "pendulum"), ("pendulum?length=-1", "length"), ("pendulum?until=soon", "soon")],
)
def test_a_bad_link_is_explained_over_the_gallery(page, link, words):
    page.send(Follow(link))
    assert page.browser.status.state == "failed" and words in page.widget("bad link words").words
    assert not page.browser.addresses
    page.click("projectile")
    assert page.browser.status.state == "playing" and not page.find("bad link")


def test_the_address_keeps_up_with_the_work_and_leads_back_to_it(page):
    page.send(Follow("pendulum?length=200cm"))
    page.send(Slide("param gravity slider", 0.2, held=True))
    assert not page.browser.addresses
    page.send(Slide("param gravity slider"))
    values = page.scene.values()
    page.click("gallery")
    (work, is_new), gallery = page.browser.addresses
    assert not is_new and gallery == ("", True)
    page.send(Follow(work))
    assert page.scene.values() == values and values["length"] == 2


def test_a_lessons_address_has_its_step_and_what_was_changed_there(page, tmp_path):
    steps = '[[step]]\nscene = "pendulum"\n[[step]]\nscene = "spring"\ntitle = "Second"'
    (lesson := tmp_path / "lesson.toml").write_text(f"format = 1\n{steps}")
    page.send(Open(str(lesson)))
    page.click("next step")
    page.type("mass", "3")
    assert [new for _, new in page.browser.addresses] == [True, False, False]
    page.send(Follow(""), Follow(page.browser.addresses[-1].link))
    assert page.widget("lesson").title == "Second" and page.scene.mass == 3


@pytest.mark.parametrize("touch", [False, True])
def test_a_lessons_large_type_is_not_for_a_phone(drive, tmp_path, touch):
    (lesson := tmp_path / "a.toml").write_text(
        'format=1\nlarge_type=true\n[[step]]\nscene="spring"'
    )
    with drive(host={"touch": touch}) as hand:
        hand.send(Open(str(lesson)))
        assert hand.find("lesson") and hand.mirror.look.large_type != touch


def test_share_gives_a_link_its_code_and_a_frame(page):
    page.send(Follow("pendulum?length=2&amplitude=10"))
    page.click("share")
    page.click("copy link")
    link = page.clipboard
    assert link == f"{SITE}#pendulum?length=2&amplitude=10"
    squares = [[int(dark) for dark in row] for row in page.widget("share code").rows]
    assert squares == [list(row) for row in segno.make_qr(link, error="L").matrix_iter()]
    page.click("copy frame")
    source = re.fullmatch(r'<iframe src="([^"<>]*)" .*</iframe>', page.clipboard)[1]
    assert html.unescape(source) == link.replace("#", "?embed#") != source


def test_with_no_site_of_its_own_share_asks_for_one(drive):
    with drive("pendulum") as hand:
        hand.click("share")
        assert hand.widget("share link").words == "#pendulum" and not hand.find("share code")
        hand.type("share site", 'javascript:alert("x")')
        assert "https://" in hand.message
        hand.type("share site", f"{SITE}#spring")
        hand.click("close share")
        hand.click("share")
        assert hand.widget("share link").words == f"{SITE}#pendulum" and hand.find("share code")


def test_an_embedded_scene_cannot_be_left(drive):
    with drive(host={"embedded": True}) as hand:
        hand.send(Follow("pendulum"))
        hand.key("Escape")
        assert hand.find("stage") and not any(map(hand.find, ("gallery", "share", "open")))
