"""Files to open, as their names and contents."""

import io
import random
from pathlib import Path

from PIL import Image

SAMPLES = Path(__file__).parent / "formats/samples"
LAB = {"Ada.toml": (SAMPLES / "lab-1.toml").read_bytes()}
LESSON = {"week 1.toml": (SAMPLES / "lesson-format-1.toml").read_bytes()}
NETLIST = {"divider.cir": b"Divider\nV1 a 0 9\nR1 a b 1k\nR2 b 0 2k\n.op\n.end\n"}
GREEN = (0, 200, 0)
# A prism whose top is concave, with no normals.
_OUTLINE = [(0, 0), (0, 4), (2, 3), (4, 4), (4, 0)]
_PRISM = "".join(f"v {x} {y} {z}\n" for y in (2, 0) for x, z in _OUTLINE) + (
    "vt 0.5 0.5\nusemtl skin\nf 1/1 2/1 3/1 4/1 5/1\n"
    + "".join(f"f {n + 1}/1 {n + 6}/1 {(n + 1) % 5 + 6}/1 {(n + 1) % 5 + 1}/1\n" for n in range(5))
)


def mesh(large=False):
    """Its material file and image are named in folders, which a page is not given."""
    Image.new("RGB", (8, 4), GREEN).save(image := io.BytesIO(), "PNG")
    padding = f"# {random.Random(0).randbytes(20_000).hex()}\n" * large
    return {
        "Skin.PNG": image.getvalue(),
        "prism.mtl": b"newmtl skin\nKd 1 1 1\nmap_Kd C:\\models\\maps\\skin.png\n",
        "prism.obj": f"{padding}mtllib materials/prism.mtl\n{_PRISM}".encode(),
    }


def written(files, folder):
    folder.mkdir(exist_ok=True)
    for name, contents in files.items():
        (folder / name).write_bytes(contents)
    return [folder / name for name in files]
