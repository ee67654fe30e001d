import pytest

from chalklab.storage.disk import Disk


def test_two_windows_keep_each_others_choices(tmp_path):
    path = tmp_path / "new folder" / "settings.json"
    one, other = Disk(None, path), Disk(None, path)
    one.remember("view", "full")
    other.remember("theme", "light")
    later = Disk(None, path)
    assert [later.recall(name) for name in ("view", "theme", "other")] == ["full", "light", ""]


@pytest.mark.parametrize("contents", [b"", b"[1]", b'{"view": 3}', b'{"view": "fu', b"\xff\0\0"])
def test_a_damaged_file_has_no_choices_and_is_written_afresh(tmp_path, contents):
    (path := tmp_path / "settings.json").write_bytes(contents)
    assert Disk(None, path).recall("view") == ""
    Disk(None, path).remember("view", "full")
    assert Disk(None, path).recall("view") == "full"


def test_with_nowhere_to_write_a_choice_lasts_for_the_visit(tmp_path):
    (tmp_path / "file").touch()
    for disk in (Disk(None), Disk(None, tmp_path / "file" / "settings.json")):
        disk.remember("view", "full")
        assert disk.recall("view") == "full"
