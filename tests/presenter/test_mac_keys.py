import pytest


@pytest.mark.parametrize(
    ("mac", "save", "delete"), [(True, "Cmd S", "Delete"), (False, "Ctrl S", "Backspace")]
)
def test_a_question_mark_opens_help_which_names_this_keyboards_keys(drive, mac, save, delete):
    with drive("circuit", host={"mac": mac}) as hand:
        hand.key("?")
        keys = {does: key for key, does in hand.find("help keys").entries}
        assert (keys["Save"], keys["Delete"]) == (save, delete)
        assert any("Ctrl" in key for key in keys.values()) != mac


def test_the_only_delete_key_of_a_mac_deletes(drive):
    def count(bench):
        return len(bench.rays) + len(bench.mirrors) + len(bench.glass)

    with drive("optics-bench") as hand:
        before = hand.app.view.player.frame.scene
        hand.key("Backspace")
        assert count(hand.app.view.player.frame.scene) == count(before) - 1
