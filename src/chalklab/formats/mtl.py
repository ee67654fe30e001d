"""MTL files: the colours, gloss and images of an OBJ file's materials.

A model is still of use without them, so every fault here is a note and none is a failure.
"""

import re
from dataclasses import dataclass, field
from itertools import chain
from math import isfinite
from pathlib import Path
from typing import NamedTuple

import numpy as np

from chalklab.drawing.meshes import Array, Material
from chalklab.errors import InputError, located, quoted
from chalklab.formats.files import read_text
from chalklab.formats.obj_text import number_in, statements
from chalklab.formats.referenced_files import Companions, folded
from chalklab.formats.textures import heights, is_normal_map, read_texture
from chalklab.text.messages import tr

#: Pure black would show no shape. Black paint returns about 4% of the light: this, on a screen.
_DARKEST = 0.2
_MAPS = {
    "map_kd": "texture",
    **dict.fromkeys(("bump", "map_bump"), "bump"),
    **dict.fromkeys(("norm", "map_norm", "map_kn", "map_normal"), "normal"),
}
#: The most numbers that an image's option takes. The other options take one word.
_NUMBER_OPTIONS = {"-bm": 1, "-boost": 1, "-texres": 1, "-mm": 2, "-o": 3, "-s": 3, "-t": 3}
_WORD_OPTIONS = {"-blendu", "-blendv", "-cc", "-clamp", "-imfchan", "-type", "-colorspace"}


class Finish(NamedTuple):
    """A material, and how its images lie: they are read at uv × scale + offset."""

    material: Material = Material()
    scale: tuple[float, ...] = (1, 1)
    offset: tuple[float, ...] = (0, 0)


class _Map(NamedTuple):
    name: str
    options: dict[str, list[float]]
    library: Path


@dataclass
class _Entry:
    """What follows one `newmtl`."""

    numbers: dict[str, list[float]] = field(default_factory=dict)
    maps: dict[str, _Map] = field(default_factory=dict)


class Library:
    """The materials of every MTL file that a model names. Images are read as they are needed."""

    def __init__(self, model: Path, names: list[str], companions: Companions) -> None:
        self._companions = companions
        self._entries: dict[str, _Entry] = {}
        self._images: dict[Path, Array | None] = {}
        self._bumps: dict[int, Array] = {}
        self._complete = True
        for name in names:
            # A line may hold one name with spaces in it, or several names.
            several = [name] if companions.find(name, model) else _file_names(name)
            for each in several:
                # When a model is renamed its MTL often is too, but not the line that names it.
                path = companions.find(each, model) or companions.find(f"{model.stem}.mtl", model)
                if path is None:
                    self._complete = False
                    companions.notes.append(
                        tr("The material file {name} was not found.", name=quoted(each))
                    )
                elif path not in companions.used:
                    self._read(path)
        self._by_folded = {folded(name): entry for name, entry in self._entries.items()}

    def finish(self, name: str) -> Finish:
        entry = self._entries.get(name) or self._by_folded.get(folded(name))
        entry = entry or self._by_folded.get(folded(_uncommented(name)))
        if entry is None:
            if self._complete and name not in ("", "(null)", "None", "default"):
                self._companions.notes.append(
                    tr("The material {name} is not defined.", name=quoted(name))
                )
            return Finish()
        images = {kind: self._image(source) for kind, source in entry.maps.items()}
        shown = {kind: entry.maps[kind] for kind, image in images.items() if image is not None}
        texture, normal_map, bump = (images.get(kind) for kind in ("texture", "normal", "bump"))
        if bump is not None and is_normal_map(bump):
            normal_map, bump = bump if normal_map is None else normal_map, None
        if bump is not None and id(bump) not in self._bumps:
            self._bumps[id(bump)] = heights(bump)
        colour = _colour(entry.numbers.get("kd"))
        # Some tools write black, or nothing, where a texture gives the colour.
        if "texture" in entry.maps and not any(colour or ()):
            colour = None if texture is None else (1.0, 1.0, 1.0)
        if colour and texture is None:
            colour = lifted(colour)
        relief = shown.get("normal") or shown.get("bump")
        material = Material(
            colour=colour,
            texture=texture,
            normal_map=normal_map,
            bump_map=None if bump is None else self._bumps[id(bump)],
            bump_strength=((relief and relief.options.get("-bm")) or [1.0])[0],
            gloss=_gloss(entry.numbers),
        )
        leading = shown.get("texture") or relief
        options = leading.options if leading else {}
        scale, offset = options.get("-s", []) + [1, 1], options.get("-o", []) + [0, 0]
        return Finish(material, tuple(scale[:2]), tuple(offset[:2]))

    def _read(self, path: Path) -> None:
        notes = self._companions.notes
        try:
            text = read_text(path)
        except InputError as error:
            self._complete = False
            notes.append(str(error))
            return
        entry = None
        for line, keyword, rest in chain.from_iterable(statements(text.replace("\ufeff", ""))):
            if keyword == "newmtl":
                entry = self._entries[rest.strip()] = _Entry()
                self._entries.setdefault(_uncommented(rest), entry)
            elif entry and keyword in _MAPS:
                options, name = _options(rest.strip())
                if name:
                    entry.maps[_MAPS[keyword]] = _Map(name, options, path)
            elif entry and keyword in ("kd", "ks", "ns", "pr"):
                words = _uncommented(rest).split()
                numbers = [number for number in map(_finite, words) if number is not None]
                if len(numbers) == len(words) and len(numbers) in (1, 3, 4):
                    entry.numbers[keyword] = numbers
                else:
                    problem = tr("cannot use {text}.", text=quoted(rest.strip()))
                    notes.append(located(path.name, problem, line))
        if entry:
            self._companions.used.append(path)
        else:
            self._complete = False
            notes.append(tr("{name} defines no materials.", name=path.name))

    def _image(self, source: _Map) -> Array | None:
        companions, name = self._companions, source.name
        find = companions.find
        path = find(name, source.library) or find(_uncommented(name), source.library)
        if path is None:
            companions.notes.append(tr("The image {name} was not found.", name=quoted(name)))
            return None
        if path not in self._images:
            try:
                self._images[path] = read_texture(path)
                companions.used.append(path)
            except InputError as error:
                self._images[path] = None
                companions.notes.append(str(error))
        return self._images[path]


def lifted(colour: tuple[float, float, float]) -> tuple[float, float, float]:
    """Made light enough to show a shape."""
    lift = max(_DARKEST - max(colour), 0)
    return colour[0] + lift, colour[1] + lift, colour[2] + lift


def _uncommented(text: str) -> str:
    """Names are tried whole before this, since 3ds Max writes ones such as 'Material #25'."""
    return re.split(r"\s#", text, maxsplit=1)[0].strip()


def _file_names(text: str) -> list[str]:
    names = re.split(r"""(?i)(?:(?<=\.mtl)|(?<=\.mtl["']))\s+""", _uncommented(text))
    return [name for name in names if name]


def _finite(word: str) -> float | None:
    try:
        number = number_in(word)
    except ValueError:
        return None
    return number if isfinite(number) and abs(number) < 1e30 else None


def _options(text: str) -> tuple[dict[str, list[float]], str]:
    """An image's options, which may come before or after its name, and the name."""
    words = list(re.finditer(r"\S+", text))
    options: dict[str, list[float]] = {}
    name: list[re.Match[str]] = []
    words.reverse()
    while words:
        word = words.pop()
        option = word[0].lower()
        if option in _WORD_OPTIONS:
            del words[-1:]
        elif option in _NUMBER_OPTIONS:
            numbers = options[option] = []
            while words and len(numbers) < _NUMBER_OPTIONS[option]:
                if (number := _finite(words[-1][0])) is None:
                    break
                numbers.append(number)
                words.pop()
        else:
            name.append(word)
    return options, text[name[0].start() : name[-1].end()] if name else ""


def _colour(numbers: list[float] | None) -> tuple[float, float, float] | None:
    if not numbers:
        return None
    levels = np.resize(numbers, 3)
    red, green, blue = (levels / (255 if levels.max() > 2 else 1)).clip(0, 1).tolist()
    return red, green, blue


def _gloss(numbers: dict[str, list[float]]) -> float:
    """From the roughness, or else the highlight's colour, which a small exponent dulls."""
    if "pr" in numbers:
        return float(np.clip(1 - numbers["pr"][0], 0, 1))
    if (highlight := _colour(numbers.get("ks"))) is None:
        return Material.gloss
    return max(highlight) * float(np.clip(numbers.get("ns", [32])[0] / 32, 0.1, 1))
