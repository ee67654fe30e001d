"""The desktop's fonts, cut down for the page, and the table by which the worker measures them."""


def font_files() -> dict[str, bytes]:
    return {}


def worker_files() -> dict[str, bytes]:
    import json

    from chalklab.render.fonts import advance

    table = [(advance(chr(code)), chr(code)) for code in range(32, 0x400)]
    return {"chalklab/web/worker/advances.json": json.dumps(table).encode()}


def font_licences() -> dict[str, str]:
    """The text of each, by the font's name."""
    return {}
