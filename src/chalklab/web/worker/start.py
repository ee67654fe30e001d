"""Starts the worker's Python. `page/worker/main.ts` calls this once."""

import gc
from collections.abc import Callable
from typing import Any


def start() -> Callable[[Any], bytes]:
    """What answers a message, which comes as JavaScript's Uint8Array."""
    # Importing makes many objects and no garbage, so a search for garbage only delays it.
    gc.disable()
    from chalklab.web.worker import bridge

    gc.freeze()
    gc.enable()
    return lambda message: bridge.answer(message.to_bytes())
