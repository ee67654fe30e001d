import pytest

from chalklab.runtime import catalogue
from chalklab.storage import card_index


@pytest.fixture
def kept(tmp_path, monkeypatch):
    monkeypatch.setattr(card_index, "KEPT", tmp_path / "cache" / "gallery.json")
    return card_index.KEPT


def test_kept_cards_need_no_scene_until_one_changes(kept, monkeypatch):
    first = card_index.entries()
    assert [entry.name for entry in first] == [card.name for card in catalogue.all_cards()]
    monkeypatch.setattr(catalogue, "all_cards", list)
    assert card_index.entries() == first
    monkeypatch.setattr(card_index, "_stamp", lambda: ["edited"])
    assert card_index.entries() == []


@pytest.mark.parametrize("damage", [b"", b"[1", b"7", b"[1, 2, 3]", b"\xff\xfe\x00"])
def test_a_damaged_index_is_made_again(kept, damage):
    first = card_index.entries()
    kept.write_bytes(damage)
    assert card_index.entries() == first


def test_it_needs_nowhere_to_keep_them(kept):
    kept.parent.write_text("A file is in the way.")
    assert len(card_index.entries()) == len(catalogue.all_cards())


def test_every_card_is_found_by_its_title_and_every_chapter_by_its_number(kept):
    entries = card_index.entries()
    for entry in entries:
        assert entry.matches(entry.title), entry.name
    for chapter in catalogue.CHAPTERS:
        found = {entry.name for entry in entries if entry.matches(f"Chapter {chapter}")}
        assert found and found >= {entry.name for entry in entries if entry.chapter == chapter}
        assert len(found) < len(entries) / 4


def test_damage_that_still_reads_is_noticed(kept):
    first = card_index.entries()
    kept.write_bytes(kept.read_bytes().replace(b'"projectile"', b'"projectild"'))
    assert card_index.entries() == first
