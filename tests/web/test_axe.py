"""axe-core finds nothing against WCAG 2.2 AA on any kind of page, in either theme."""

from pathlib import Path

import pytest
from labbing import hand_out
from visiting import visit

from chalklab.storage.disk import Disk
from chalklab.web.site.supply import PAGE

LESSON = Path(__file__).parents[2] / "examples" / "projectile-lesson.toml"
_RUN = """async () => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}"""


@pytest.fixture(scope="module")
def axe(missing):
    script = PAGE / "node_modules" / "axe-core" / "axe.min.js"
    return script.read_text("utf-8") if script.exists() else missing(f"Run `npm ci` in {PAGE}.")


def pages(tab, folder):
    """Goes from one to the next, and names each."""
    disk = Disk(print)

    def use(id, then):
        if tab["unfold"].is_visible() and not tab[id].is_visible():
            tab["unfold"].click()
        tab[id].click()
        tab[then].wait_for()

    tab.go("pendlum")
    yield "the gallery, and a bad link"
    tab.go("projectile?until=1")
    use("section more", "equation 0")
    yield "Simple, and More"
    for opener, box in (
        ("share", "share box"),
        ("help", "help box"),
        ("plot 0 table", "plot table box"),
    ):
        use(opener, box)
        yield box
        tab.page.keyboard.press("Escape")
        tab[box].wait_for(state="detached")
    use("tools", "tools: measurements")
    use("tools: measurements", "pasted")
    tab["pasted"].fill("t,x,y\n0.1,1.2,4.4\n0.2,2.5,5.9")
    tab["free speed"].wait_for()
    yield "measurements"
    tab["close measurements"].click()
    tab["measurements"].wait_for(state="detached")
    use("files", "files: save")
    use("files: save", "file name")
    yield "saving"
    tab.page.keyboard.press("Escape")
    tab.go(disk.link_to(disk.open(hand_out(folder)[0][0], None)).text)
    tab["playback speed"].press("End")
    tab.until("document.querySelector('[data-readout=period]').dataset.value !== 'null'")
    use("record", "trials")
    tab["play"].click()
    yield "a lab"
    tab.go(disk.link_to(disk.open(LESSON, None)).text)
    yield "a lesson"
    tab.go("circuit?until=0")
    for tool in ("pad", "stopwatch"):
        use("tools", f"tools: {tool}")
        use(f"tools: {tool}", tool)
    use("view: full", "method")
    use("tools", "tools: pad")
    yield "Full, with the tools and their menu"


@pytest.mark.parametrize(("screen", "theme"), [("laptop", "light"), ("phone", "dark")])
def test_no_page_has_a_fault(browser, site_url, axe, tmp_path, screen, theme):
    with visit(browser, site_url, screen, color_scheme=theme) as tab:
        tab.page.add_init_script(axe)
        found = {name: tab.page.evaluate(_RUN) for name in pages(tab, tmp_path)}
    assert found == {name: [] for name in found}
