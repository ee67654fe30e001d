"""What the page's painter takes from the desktop's: its shaders, and the numbers they share."""

import re

from chalklab.drawing import lettering, orbit
from chalklab.render import shaders, solid_shaders


def painting() -> list[object]:
    """Lists alone, for the first screen to carry. `page/painter/shared.ts` names them."""
    flat = [
        (name, (_body(each.vertex), _body(each.fragment), *each[2:]))
        for name, each in vars(shaders).items()
        if isinstance(each, shaders.Shader)
    ]
    stages = ("VERTEX", "FRAGMENT")
    solid = [
        (name, [_body(getattr(solid_shaders, f"{name}_{stage}")) for stage in stages])
        for name in ("SHADOW", "SURFACE", "PENUMBRA", "FLOOR")
    ]
    # JavaScript's \w knows no Greek.
    subscript = lettering.SUBSCRIPT.pattern.replace(r"\w", r"[\p{L}\p{N}_]")
    return [
        flat,
        solid,
        list(solid_shaders.UNITS.items()),
        solid_shaders.SUN.tolist(),
        (orbit.HALF_VIEW, orbit.NEAR, orbit.FAR),
        (subscript, lettering.SUBSCRIPT_SIZE, lettering.SUBSCRIPT_DROP, lettering.BASELINE),
    ]


def _body(source: str) -> str:
    """Without its version, its comments or `flat`.

    What is flat is the same at every corner, and browsers on Metal and Direct3D have to imitate it.
    """
    return re.sub(r"#version.*|//.*|\bflat ", "", source)
