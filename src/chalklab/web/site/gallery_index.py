"""What the worker would otherwise import every scene to learn."""

import json

from chalklab.runtime.catalogue import all_cards, all_scenes
from chalklab.storage.card_index import entry_for


def worker_files() -> dict[str, bytes]:
    """By path from the folder that holds the package. `web.worker.storage` reads it."""
    takers = {
        suffix: (scene.id, name)
        for scene in reversed(all_scenes())  # So that the first scene to take a suffix has it.
        for name, declared in scene.params.items()
        for suffix in declared.file
    }
    cards = [entry_for(card) for card in all_cards()]
    return {"chalklab/web/worker/gallery.json": json.dumps([cards, takers]).encode()}
