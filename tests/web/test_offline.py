"""The service worker, on small sites whose versions can be told apart."""

import time

import pytest

SCRIPT = """
document.title = "%s";
const assets = JSON.parse(document.getElementById("assets").textContent);
window.read = async (name) => (await fetch(assets[name][0])).text();
navigator.serviceWorker.register(document.documentElement.dataset.serviceWorker);
"""
UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing ?? registration.waiting;
  while (worker?.state === "installing") await new Promise((go) => (worker.onstatechange = go));
  return worker?.state ?? "redundant";
}"""


@pytest.fixture
def version(web_tools):
    from chalklab.web.site.build import lay_out_site
    from chalklab.web.site.index_html import Parts

    def files(name, under="a/"):
        assets = {"data": name.encode(), "gallery/x-dark.webp": b"dark"}
        assets["gallery/x-light.webp"] = b"light"
        site = lay_out_site(Parts((SCRIPT % name).encode(), b"", b"[]", assets))
        return {under + path: data for path, data in site.items()}

    return files


@pytest.fixture
def context(browser):
    with browser.new_context() as made:
        yield made


def visit(context, url):
    page = context.new_page()
    page.goto(url)
    page.evaluate("""async () => {
      const workers = navigator.serviceWorker;
      while (!workers.controller) await new Promise((go) => (workers.oncontrollerchange = go));
    }""")
    return page


def shown(page):
    return page.title(), page.evaluate("read('data')")


def test_an_update_is_whole_and_an_open_tab_keeps_its_version(version, serving, context):
    with serving(version("one")) as server:
        old = visit(context, server.url + "a/")
        server.files = version("two")
        new = visit(context, server.url + "a/index.html?embed#pendulum")
        assert shown(new) == ("two", "two")
        assert new.evaluate(UPDATE) == "installed"
    assert shown(old) == ("one", "one")
    new.reload()
    assert shown(new) == ("two", "two")

    old.close()
    new.close()
    deadline = time.monotonic() + 30
    while True:
        time.sleep(0.3)
        with visit(context, server.url + "a/") as page:
            assert shown(page) == ("two", "two")
            if len(page.evaluate("caches.keys()")) == 1:
                break
        assert time.monotonic() < deadline, "The old version was never cleared."


@pytest.mark.parametrize("fault", ["missing", "altered", "old page"])
def test_an_update_that_is_not_whole_is_not_kept(version, serving, context, fault):
    one, two = version("one"), version("two")
    data = next(path for path in two if "/data." in path)
    if fault == "missing":
        del two[data]
    else:
        two |= {data: b"owt"} if fault == "altered" else {"a/index.html": one["a/index.html"]}
    with serving(one) as server:
        page = visit(context, server.url + "a/")
        server.files = two
        assert page.evaluate(UPDATE) == "redundant"
    page.reload()
    assert shown(page) == ("one", "one")
    assert len(page.evaluate("caches.keys()")) == 1


def test_sites_of_one_origin_keep_their_own_caches(version, serving, context):
    places = {"outer": "a/", "inner": "a/b/", "beside": "ab/"}
    files = {k: v for name, under in places.items() for k, v in version(name, under).items()}
    with serving(files) as server:
        for under in reversed(places.values()):
            visit(context, server.url + under).close()
    for name, under in places.items():
        assert shown(visit(context, server.url + under)) == (name, name)


def test_a_picture_that_was_never_seen_is_shown_in_the_other_theme(version, serving, context):
    with serving(version("one")) as server:
        page = visit(context, server.url + "a/")
        files, server.files = server.files, {}
        assert page.evaluate("read('gallery/x-light.webp')") == "dark"
        server.files = files
        assert page.evaluate("read('gallery/x-light.webp')") == "light"
