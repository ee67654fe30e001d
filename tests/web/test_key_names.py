"""The page's names for keys, on the layouts that `tests/desktop/test_real_window.py` tries."""

import json

from chalklab.web.site import supply

#: What a browser says was typed, and where, and what it must be taken for.
PRESSES = [
    ("+", "BracketRight", "="), ("-", "Slash", "-"), ("?", "Minus", "?"), ("z", "KeyY", "Z"),
    (".", "Comma", "."), (",", "KeyM", ","), ("?", "KeyM", "?"), ("a", "KeyQ", "A"),
    ("&", "Digit1", "1"), ("-", "Digit6", "-"), ("6", "Digit6", "6"), ("?", "Digit7", "?"),
    ("к", "KeyR", "R"), ("ы", "KeyS", "S"), ("-", "NumpadSubtract", "-"), ("3", "Numpad3", "3"),
]  # fmt: skip


def test_a_key_is_named_for_what_it_means_in_the_layout(web_tools, tmp_path):
    (tmp_path / "names.ts").write_text(
        f"import {{ nameOf }} from {json.dumps(str(supply.PAGE / 'key_names'))};"
        f"for (const [key, code] of {json.dumps(PRESSES)}) console.log(nameOf({{ key, code }}));"
    )
    esbuild = supply.npm_folder() / "node_modules" / "esbuild" / "bin" / "esbuild"
    bundled = supply.run([supply.node(), esbuild, "--bundle", tmp_path / "names.ts"])
    named = supply.run([supply.node(), "-e", bundled.stdout])
    assert named.stdout.split() == [name for *_, name in PRESSES], bundled.stderr + named.stderr
