"""A frame of each default scene in Chromium's worker, beside the same frame in native Python.

    python benchmarks/web_frames.py [--full] [SCENE[?preset=NAME] ...]

A frame is all that the worker does: it steps 1/60 s, draws, lays out, builds the panel and the
plots, and packs the screen. A run that ends starts again. It needs Linux, as `first_visit` does.
"""

import shutil
import statistics
import sys
import threading
import time
from collections.abc import Callable

from first_visit import worker_seconds
from measuring import conclude
from playwright.sync_api import sync_playwright

from chalklab.presenter import wire
from chalklab.presenter.intents import Follow, Intent, Press, Resize, Set
from chalklab.render.fonts import text_width
from chalklab.runtime.catalogue import find_scene, scene_ids
from chalklab.web.site.build import build_site
from chalklab.web.site.server import SiteServer
from chalklab.web.worker import bridge
from chalklab.web.worker.messages import Start, Turn

#: The stage of a 1366×768 page.
STAGE = (990, 484)
WARM_UP, FRAMES = 60, 120

#: Takes the worker from the page at its next turn, so that nothing is painted meanwhile.
TAKE_THE_WORKER = """() => new Promise((taken) => {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function () {
    const ask = (bytes) => new Promise((answered) => {
      this.onmessage = ({ data }) => answered(data.answer);
      post.call(this, { message: Uint8Array.from(bytes) });
    });
    window.play = async ([usual, again, count]) => {
      for (let ended = false; count--; ) {
        const answer = await ask(ended ? again : usual);
        const size = new DataView(answer.buffer).getUint32(0, true);
        const screen = JSON.parse(new TextDecoder().decode(answer.subarray(4, 4 + size)));
        const status = (screen.screen ?? screen).status;
        ended = status?.state === "paused" && status.time > 0;
      }
    };
    taken();
  };
})"""

#: Gives one turn so many times, or another after each in which the run ended.
Play = Callable[[bytes, bytes, int], None]


def turn(elapsed: float, *intents: Intent) -> bytes:
    return wire.to_bytes(Turn(intents, elapsed))


def milliseconds_a_frame(scene: str, view: str, play: Play, clock: Callable[[], float]) -> float:
    usual, again = turn(1 / 60), turn(1 / 60, Press("play"))
    for first in (turn(0, Resize(STAGE), Follow(scene)), turn(0, Set("view", view))):
        play(first, first, 1)
    play(turn(0), turn(0), 100)  # A slow chart is no part of a frame.
    if find_scene(scene.partition("?")[0])._waits_to_start:
        play(again, again, 1)
    play(usual, again, WARM_UP)
    began = clock()
    play(usual, again, FRAMES)
    return 1000 * (clock() - began) / FRAMES


def play_here(usual: bytes, again: bytes, count: int) -> None:
    ended = False
    for _ in range(count):
        bridge.answer(again if ended else usual)
        frame = bridge._conversation.presenter.view.player.frame
        ended = frame.finished and frame.ticks[1] > 0


def main(scenes: list[str], view: str) -> None:
    bridge.text_width = text_width  # The worker's own table is made only for its packs.
    bridge.answer(wire.to_bytes(Start()))
    times, ratios = [], []
    with SiteServer(build_site()) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        page = browser.new_page(service_workers="block")
        page.goto(f"{server.url}#units")
        page.wait_for_selector("[data-state=paused]", timeout=300_000)
        page.evaluate(TAKE_THE_WORKER)

        def play_there(usual: bytes, again: bytes, count: int) -> None:
            page.evaluate("given => play(given)", [list(usual), list(again), count])

        for scene in scenes:
            there = milliseconds_a_frame(scene, view, play_there, lambda: worker_seconds(browser))
            here = milliseconds_a_frame(scene, view, play_here, time.thread_time)
            times, ratios = [*times, there], [*ratios, there / here]
            print(f"{scene:<16} {there:5.1f} ms, {there / here:.1f}× the native {here:4.1f} ms")
    slow = sum(each >= 16.7 for each in times)
    print(f"Median: {statistics.median(times):.1f} ms, {statistics.median(ratios):.1f}× native.")
    print(f"{len(times) - slow} of {len(times)} are under 16.7 ms.")
    conclude({"all but five under 16.7 ms": slow <= 5, "all under 33 ms": max(times) < 33})


if __name__ == "__main__":
    named = [word for word in sys.argv[1:] if word != "--full"]
    main(named or scene_ids(), "full" if "--full" in sys.argv else "simple")
