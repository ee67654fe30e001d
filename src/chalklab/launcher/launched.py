"""The process that `chalklab.show` starts. Its request comes on standard input."""

import json
import os
import sys
from contextlib import suppress
from dataclasses import replace

from chalklab.errors import UnavailableError
from chalklab.launcher.show import OPENED, Request
from chalklab.launcher.window import open_window, run_window
from chalklab.runtime.interrupts import signals_as_ctrl_c
from chalklab.runtime.setups import Setup


def main() -> None:
    with os.fdopen(os.dup(1), "w") as answer:
        os.dup2(2, 1)  # What a user's scene prints must not be taken for the answer.
        request, threads, passing = json.load(sys.stdin)
        try:
            start = Request(*request).start()
            if passing and isinstance(start, Setup):
                start = replace(start, source=None)
            window, presenter = open_window(start, threads)
        except Exception as error:
            kind = "" if isinstance(error, UnavailableError) else f"{type(error).__name__}: "
            print(json.dumps(f"{kind}{error}"), file=answer)
            return
        print(json.dumps(OPENED), file=answer)
    run_window(window, presenter)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt), signals_as_ctrl_c():
        main()
