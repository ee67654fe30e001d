"""The pen and the sound, in Chromium."""

import numpy as np
import pytest
from hearing import has_a_click, peaks, read_wav
from PIL import Image
from visiting import visit

#: All that the page plays is also played into a context that keeps it.
RECORDER = """
const { start } = AudioBufferSourceNode.prototype, Real = AudioContext;
window.devices = 0;
window.played = [];
window.AudioContext = class extends Real {
  constructor(options) { super(options); devices++; }
};
AudioBufferSourceNode.prototype.start = function (when) {
  played.push([this.buffer, when]);
  start.call(this, when);
};
window.recording = async () => {
  const first = played[0][1], seconds = played.at(-1)[1] - first + 0.3;
  const tape = new OfflineAudioContext(1, Math.ceil(44100 * seconds), 44100);
  for (const [buffer, when] of played) {
    const source = new AudioBufferSourceNode(tape, { buffer });
    source.connect(tape.destination);
    start.call(source, when - first);
  }
  return [...(await tape.startRendering()).getChannelData(0)];
};
"""


def export(visitor, path):
    visitor["files"].click()
    visitor["files: export"].click()
    visitor["file name"].fill(path.name)
    with visitor.page.expect_download() as coming:
        visitor["file done"].click()
    coming.value.save_as(path)
    return path


def test_sound_waits_for_a_click_and_ink_is_saved(browser, site_url, tmp_path):
    with visit(browser, site_url) as visitor:
        page = visitor.page
        page.add_init_script(RECORDER)
        visitor.go("beats?frequency_1=440&frequency_2=550")
        visitor.comes_to("playing")
        assert page.evaluate("devices") == 0
        visitor["sound"].click()
        visitor.until("played.reduce((sum, [buffer]) => sum + buffer.duration, 0) > 1.5")
        visitor["play"].click()
        visitor.comes_to("paused")
        count, samples = page.evaluate("played.length"), np.array(page.evaluate("recording()"))
        assert not has_a_click(samples, 550)
        # On a busy machine there are gaps, which put lesser peaks beside each tone.
        frequencies, heights = peaks(samples)
        for tone in (440, 550):
            assert heights[np.abs(frequencies - tone) < 8].max() > 0.5
        saved = read_wav(export(visitor, tmp_path / "a.wav"))
        assert peaks(saved)[0] == pytest.approx([440, 550], abs=0.1)
        assert page.evaluate("played.length") == count

        visitor["tools"].click()
        visitor["tools: pen"].click()
        visitor["pen down"].wait_for()
        page.mouse.move(*visitor.on_stage((100, 100)))
        page.mouse.down()
        for corner in ((300, 100), (300, 300)):
            page.mouse.move(*visitor.on_stage(corner), steps=10)
        page.mouse.up()
        page.keyboard.press("Escape")
        visitor["pen down"].wait_for(state="detached")
        picture = Image.open(export(visitor, tmp_path / "a.png")).convert("RGB")
        zoom = picture.width / visitor.stage_size[0]
        for x, y in ((200, 100), (300, 200)):
            assert picture.getpixel((zoom * x, zoom * y)) == pytest.approx((255, 122, 138), abs=3)
        assert not visitor.errors
