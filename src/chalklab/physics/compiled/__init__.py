"""How kernels are declared. Importing this is slow, so models do it when first stepped.

Numba compiles them on first use. A browser has no compiler, so it is sent them ready made: a kernel
that Python calls must have its argument types in `chalklab.web.engines.signatures`.
"""

import sys

if sys.platform == "emscripten":
    from chalklab.physics.compiled.webassembly import (
        Threaded,
        gather,
        inline,
        kernel,
        lane_sum,
        load,
        most_threads,
        one_at_a_time,
        prange,
        scatter,
        store,
        threading_layer,
        unfused,
        use_threads,
        use_widest_vectors,
    )
else:
    from chalklab.physics.compiled.lanes import gather, load, scatter, store
    from chalklab.physics.compiled.native import (
        Threaded,
        inline,
        kernel,
        lane_sum,
        most_threads,
        one_at_a_time,
        prange,
        threading_layer,
        unfused,
        use_threads,
        use_widest_vectors,
    )

if sys.platform == "darwin":
    from chalklab.physics.compiled.openmp import load_openmp

    load_openmp()

#: Whether kernels are for a browser. `chalklab.web.engines` sets it before it imports them.
FOR_BROWSER = sys.platform == "emscripten"

__all__ = [
    "FOR_BROWSER",
    "Threaded",
    "gather",
    "inline",
    "kernel",
    "lane_sum",
    "load",
    "most_threads",
    "one_at_a_time",
    "prange",
    "scatter",
    "store",
    "threading_layer",
    "unfused",
    "use_threads",
    "use_widest_vectors",
]
