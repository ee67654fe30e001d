"""The shape under the cloth: one of ours, or a user's file."""

from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from chalklab.authoring import Scene
from chalklab.formats.meshes import Mesh, read_mesh
from chalklab.physics.cloth.obstacle import NOTHING, Obstacle, stand
from chalklab.physics.vectors import Array
from chalklab.scenes.playgrounds.cloth.statues import STATUES


@lru_cache(maxsize=4)
def _placed(source: Mesh | str, size: float, up: str) -> tuple[Obstacle, Array]:
    if source == "none":
        return NOTHING, np.eye(4)
    shape = STATUES[source]() if isinstance(source, str) else source
    return stand(shape.vertices, shape.triangles, size, up)


class WithMesh(Scene):
    mesh: str
    mesh_size: float
    up_axis: str

    @property
    def has_mesh(self) -> bool:
        return self.mesh != "none"

    @cached_property
    def file(self) -> Mesh | None:
        return read_mesh(self.mesh) if self.params["mesh"].is_file(self.mesh) else None

    @property
    def placed_mesh(self) -> tuple[Obstacle, Array]:
        """The mesh as the cloth meets it, and the matrix that puts it there."""
        up = self.up_axis if self.up_axis != "auto" else self.file.up if self.file else "z"
        return _placed(self.file or self.mesh, self.mesh_size, up)

    @property
    def obstacle(self) -> Obstacle:
        return self.placed_mesh[0]

    @property
    def remarks(self) -> list[str]:
        return self.file.notes if self.file else []

    def _referenced_files(self, name: str) -> list[Path]:
        return self.file.files if self.file else []
