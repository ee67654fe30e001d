"""A first visit to a scene in Chromium: what is downloaded, and the worker's CPU to a first frame.

    python benchmarks/first_visit.py [SCENE ...]

The peer is this machine's own Python, from its start to the same frame. It needs Linux, which
tells the CPU time of one thread.
"""

import gzip
import resource
import shutil
import subprocess
import sys
import threading
from pathlib import Path

from measuring import conclude
from playwright.sync_api import Browser, sync_playwright

from chalklab.web.site.build import build_site
from chalklab.web.site.server import SiteServer

#: Holds back every turn after the one that paints, so that the worker's clock stops there.
STOP_AT_FIRST_FRAME = """
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (...given) {
  const state = document.querySelector("main").dataset.state;
  if (state !== "playing" && state !== "paused") post.apply(this, given);
};
"""
NATIVE = """
import sys
from chalklab.presenter.host import Host
from chalklab.presenter.intents import Follow, Resize
from chalklab.presenter.presenter import Presenter
from chalklab.render.fonts import text_width
from chalklab.runtime.slow_work import without_threads
from chalklab.storage.disk import Disk

presenter = Presenter(Host(without_threads(), text_width, Disk(print)))
intents = [Resize((900, 600)), Follow(sys.argv[1])]
while not presenter.update(intents, 0.0).panes:
    intents = []
"""


class Counted(dict[str, bytes]):
    """Files that keep a list of those that have been served."""

    sent: list[bytes] = []

    def get(self, name):
        self.sent.append(super().get(name, b""))
        return super().get(name)


def worker_seconds(browser: Browser) -> float:
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return sum(
        int((thread / "schedstat").read_text().split()[0]) / 1e9
        for process in processes
        if process["type"] == "renderer"
        for thread in Path(f"/proc/{process['id']}/task").iterdir()
        if (thread / "comm").read_text().startswith("DedicatedWorker")
    )


def visit(url: str) -> float:
    with sync_playwright() as playwright:
        flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        page = browser.new_page()
        page.add_init_script(STOP_AT_FIRST_FRAME)
        page.goto(url, timeout=0)
        page.wait_for_selector("[data-state=playing], [data-state=paused]", timeout=300_000)
        seconds = worker_seconds(browser)
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        return seconds


def native_seconds(scene: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-c", NATIVE, scene], check=True, timeout=600)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    files, sizes, times = Counted(build_site()), [], []
    with SiteServer(files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for scene in sys.argv[1:] or ["projectile", "pendulum", "circuit", "gas", "cloth"]:
            files.sent = []
            times.append(visit(f"{server.url}#{scene}"))
            sizes.append(sum(min(len(data), len(gzip.compress(data, 6))) for data in files.sent))
            ratio = times[-1] / native_seconds(scene)
            print(f"{scene:<12} {sizes[-1] / 1e6:.2f} MB  {times[-1]:.2f} s  {ratio:.1f}× native")
    conclude({"at most 10 MB": max(sizes) <= 10e6, "at most 3 s of CPU": max(times) <= 3})


if __name__ == "__main__":
    main()
