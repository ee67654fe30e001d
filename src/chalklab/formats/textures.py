"""Images for a model's surface."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from io import BytesIO
from pathlib import Path

import numpy as np

from chalklab.drawing.meshes import Array
from chalklab.errors import InputError
from chalklab.formats.files import check_readable
from chalklab.text.messages import tr

LONGEST_SIDE = 2048
#: Pillow refuses an image with more.
MOST_PIXELS = 178_956_970
_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP", "DDS", "PPM", "PSD", "SGI", "TGA")
#: Takes the contents of an image, and what a message should call it.
Decoder = Callable[[bytes, str], Array]
_decoder: ContextVar[Decoder | None] = ContextVar("decoder", default=None)


def read_texture(path: Path) -> Array:
    check_readable(path)
    return decode_texture(path.read_bytes(), path.name)


def decode_texture(contents: bytes, name: str) -> Array:
    """Read-only (rows, columns, 3) bytes, shrunk if a side is past `LONGEST_SIDE`."""
    pixels = (_decoder.get() or _with_pillow)(contents, name)
    pixels.flags.writeable = False
    return pixels


@contextmanager
def decoded_by(decoder: Decoder) -> Iterator[None]:
    """For a browser, which has decoders of its own and no Pillow."""
    token = _decoder.set(decoder)
    try:
        yield
    finally:
        _decoder.reset(token)


def too_large(name: str) -> InputError:
    return InputError(tr("{name} has too many pixels to open.", name=name))


def damaged(name: str) -> InputError:
    problem = tr("{name} is damaged, or is not an image such as PNG or JPEG.", name=name)
    return InputError(problem)


def _with_pillow(contents: bytes, name: str) -> Array:
    from PIL import Image

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(BytesIO(contents), formats=_FORMATS) as file,
        ):
            file.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            image: Image.Image = file
            if image.mode[0] in "IF":
                # Pillow would clip 16-bit and floating-point greys, where they need scaling.
                levels = np.nan_to_num(np.asarray(image, np.float32))
                levels *= 255 if image.mode == "F" else 1 / 257
                image = Image.fromarray(levels.round().clip(0, 255).astype(np.uint8))
            if image.mode not in ("L", "RGB"):
                image = image.convert("RGB")
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            return np.array(image.convert("RGB"))
    except Image.DecompressionBombError:
        raise too_large(name) from None
    except Exception:  # Each of Pillow's decoders fails in its own way.
        raise damaged(name) from None


def is_normal_map(pixels: Array) -> bool:
    """Whether its colours are unit vectors that point, on the whole, straight out."""
    rows, columns, _ = pixels.shape
    tilts = pixels[:: rows // 64 + 1, :: columns // 64 + 1].reshape(-1, 3) / 127.5 - 1
    x, y, z = tilts.mean(axis=0)
    stretch = np.median(np.abs(np.linalg.norm(tilts, axis=1) - 1))
    return bool(z > 0.5 and max(abs(x), abs(y)) < 0.4 and stretch < 0.25)


def heights(pixels: Array) -> Array:
    """A bump map from an image's brightness: the luma of ITU-R BT.601, in 65,536ths."""
    weighted = pixels @ np.array([19595, 38470, 7471], np.uint32)
    grey = ((weighted + (1 << 15)) >> 16).astype(np.uint8)
    grey.flags.writeable = False
    return grey
