"""Animated GIF and MP4."""

import io
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from PIL import Image

from chalklab.errors import UnavailableError
from chalklab.formats.files import replacing, write_bytes
from chalklab.text.messages import tr

#: A GIF counts time in hundredths of a second, so it can keep this rate exactly.
FRAME_RATE = 25


def check_video() -> None:
    if find_spec("av") is None:
        problem = tr(
            "MP4 needs the extra 'video'. "
            'In chalklab\'s folder, run: pip install ".[video]"  (or: uv sync --extra video)'
        )
        raise UnavailableError(problem)


def write_gif(path: Path, frames: Iterable[Image.Image], sample: Image.Image) -> None:
    """One palette, taken from `sample`, serves every frame: it is faster, and does not flicker."""
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE)
    mapped = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    with replacing(path) as scratch:
        next(mapped).save(
            scratch, "GIF", save_all=True, append_images=mapped, duration=1000 // FRAME_RATE, loop=0
        )


def write_mp4(path: Path, frames: Iterable[Image.Image], size: tuple[int, int]) -> None:
    check_video()
    import av

    # In memory, since av turns a failure to write into tracebacks of its own.
    with av.open(encoded := io.BytesIO(), "w", "mp4") as movie:
        stream = movie.add_stream("h264", FRAME_RATE, {"crf": "20", "preset": "veryfast"})
        stream.width, stream.height = size
        stream.pix_fmt = "yuv420p"
        for frame in frames:
            movie.mux(stream.encode(av.VideoFrame.from_image(frame)))
        movie.mux(stream.encode())
    write_bytes(path, encoded.getvalue())
