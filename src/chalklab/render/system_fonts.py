"""Finds a font of the system's for a character that ours lack, such as a Chinese or a Thai one."""

import os
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from PIL import ImageFont

#: How the files of each system's plain fonts begin. Any other font is tried after these.
_PLAIN = (
    "notosanscjk notosans wqy droidsansfallback lohit loma"  # Linux
    " msyh yugothr malgun nirmala leelawui ebrima segoeui seguisym"  # Windows
    " hiraginosansgb applesdgothicneo kohinoor thonburi arialunicode"  # macOS
)
_STYLED = ("bold", "bd.", "italic", "oblique", "light", "thin", "black", "condensed", "medium")
#: Unicode promises that this will never be a character, so a font draws its empty box for it.
_NO_CHARACTER = "\U0010fffe"

#: Opening every font takes a while, so a run of 128 characters, which is about one script, is
#: given up after so many have been looked for in vain.
_MOST_MISSES = 3
_misses: Counter[int] = Counter()
_found: list[Path] = []


def folders() -> list[Path]:
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (`Path.home` raises if there is none.)
    if sys.platform == "win32":
        own = Path(os.environ.get("LOCALAPPDATA") or home) / "Microsoft" / "Windows"
        return [Path(os.environ.get("WINDIR") or "C:/Windows") / "Fonts", own / "Fonts"]
    if sys.platform == "darwin":
        return [root / "Library" / "Fonts" for root in (Path("/System"), Path("/"), home)]
    own = Path(os.environ.get("XDG_DATA_HOME") or home / ".local" / "share")
    shared = (os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    return [home / ".fonts", *(Path(each) / "fonts" for each in (str(own), *shared) if each)]


@cache
def _installed() -> list[Path]:
    files = (
        Path(parent, name)
        for folder in folders()
        for parent, _, names in os.walk(folder)
        for name in names
        # A Mac's last resort has a box for every character.
        if name.lower().endswith((".ttf", ".otf", ".ttc")) and not name.startswith("LastResort")
    )
    return sorted(files, key=_preference)


def _preference(file: Path) -> tuple[bool, int, Path]:
    name, plain = file.name.lower().replace(" ", ""), _PLAIN.split()
    rank = next((n for n, start in enumerate(plain) if name.startswith(start)), len(plain))
    return any(style in name for style in _STYLED), rank, file


@lru_cache(maxsize=16)
def _opened(file: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, 20, layout_engine=ImageFont.Layout.BASIC)


def has(file: Path, character: str) -> bool:
    """Whether a font can draw it. A damaged font cannot, nor can one of coloured pictures."""
    try:
        font = _opened(file)
        glyph, box = (font.getmask(each) for each in (character, _NO_CHARACTER))
    except (OSError, ValueError):
        return False
    return (glyph.size, bytes(glyph)) != (box.size, bytes(box))


def _having(files: list[Path], character: str) -> Iterator[Path]:
    return (file for file in files if has(file, character))


@cache
def font_for(character: str) -> Path | None:
    """One that is in use already comes first, so that a word keeps to one font."""
    if not character.isprintable():
        return None
    if file := next(_having(_found, character), None):
        return file
    run = ord(character) // 128
    if _misses[run] < _MOST_MISSES and (file := next(_having(_installed(), character), None)):
        _found.append(file)
    else:
        _misses[run] += 1
    return file
