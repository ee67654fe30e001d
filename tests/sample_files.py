"""Files to open, as their names and contents."""

import io
import json
import random
import struct
from pathlib import Path

import numpy as np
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


#: It spans 1 by 2 by 3, and is wound anticlockwise from outside.
CORNERS = np.vstack([np.zeros(3), np.diag([1, 2, 3])]).astype("<f4")
FACES = np.array([(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)], "<u2")


def binary_stl(header=b"solid from a CAD program"):
    facets = b"".join(bytes(12) + face.tobytes() + bytes(2) for face in CORNERS[FACES])
    return header.ljust(80) + struct.pack("<I", len(FACES)) + facets


def text_stl():
    lines = ["solid a vertex of normal size"]
    for face in CORNERS[FACES]:
        corners = [f"    vertex {x:.3e} {y:.3e} {z:.3e}" for x, y, z in face]
        lines += ["facet normal 0 0 0", "  outer loop", *corners, "  endloop", "endfacet"]
    return "\n".join([*lines, "endsolid", ""])


def gltf_parts():
    """The tree and the buffer of a tetrahedron with a green image."""
    Image.new("RGB", (8, 4), GREEN).save(image := io.BytesIO(), "PNG")
    uv = np.array([(0, 0), (255, 0), (0, 51), (255, 255)], "u1")
    blocks = [CORNERS.tobytes(), FACES.tobytes(), uv.tobytes(), image.getvalue()]
    starts = np.cumsum([0, *map(len, blocks)]).tolist()
    attributes = {"POSITION": 0, "TEXCOORD_0": 2}
    tree = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": attributes, "indices": 1, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}],
        "images": [{"bufferView": 3, "mimeType": "image/png"}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4},
            {"bufferView": 1, "componentType": 5123, "type": "SCALAR", "count": 12},
            {
                "bufferView": 2,
                "componentType": 5121,
                "type": "VEC2",
                "count": 4,
                "normalized": True,
            },
        ],
        "bufferViews": [
            {"buffer": 0, "byteOffset": start, "byteLength": len(block)}
            for start, block in zip(starts, blocks, strict=False)
        ],
        "buffers": [{"byteLength": starts[-1]}],
    }
    return tree, b"".join(blocks)


def glb(**changes):
    tree, buffer = gltf_parts()
    text = json.dumps(tree | changes).encode()
    text, buffer = text + b" " * (-len(text) % 4), buffer + bytes(-len(buffer) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(buffer), b"BIN") + buffer
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def gltf(uri="my%20numbers.bin", **changes):
    """With its buffer beside it."""
    tree, buffer = gltf_parts()
    tree["buffers"][0]["uri"] = uri
    return {"model.gltf": json.dumps(tree | changes).encode(), "my numbers.bin": buffer}


def written(files, folder):
    folder.mkdir(exist_ok=True)
    for name, contents in files.items():
        (folder / name).write_bytes(contents)
    return [folder / name for name in files]
