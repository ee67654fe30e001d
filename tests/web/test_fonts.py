import io
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont

import chalklab
from chalklab.render import fonts
from chalklab.web.site.fonts import font_files, font_licences, worker_files
from chalklab.web.worker import measure

SOURCE = "".join(
    p.read_text(encoding="utf-8") for p in Path(chalklab.__file__).parent.rglob("*.py")
)


@pytest.mark.parametrize("text", ["", "v_x = −3 m/s²", "ω_max → ∞, snake_case", "Скорость ½ ħ ①"])
def test_the_worker_measures_text_as_the_desktop_does(text, tmp_path, monkeypatch):
    (table,) = worker_files().values()
    (tmp_path / measure.TABLE).write_bytes(table)
    monkeypatch.setattr(measure, "files", lambda _: tmp_path)
    assert measure.text_width(text, 13.5) == fonts.text_width(text, 13.5)


def test_the_fonts_are_small_and_have_every_character_of_the_source_that_the_desktop_has():
    files = font_files()
    assert sum(map(len, files.values())) < 120_000
    for name, whole in (("regular", fonts.TEXT_FONT), ("signs", fonts.SYMBOL_FONT)):
        cut = TTFont(io.BytesIO(files[f"fonts/{name}.woff"])).getBestCmap()
        wanted = {ord(letter) for letter in set(SOURCE) if fonts.font_file(letter) == whole}
        assert wanted & set(TTFont(whole).getBestCmap()) <= set(cut)


def test_each_font_has_its_licence():
    licences = font_licences()
    assert "Apache License" in licences["Roboto"] and "Bitstream" in licences["DejaVu Sans"]
