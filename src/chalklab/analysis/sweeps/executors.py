"""Where a sweep's runs are done: our own processes, the user's executor, or a Dask cluster."""

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

from chalklab.analysis.sweeps.task import Outcome, Task, perform
from chalklab.errors import InputError, UnavailableError, quoted
from chalklab.text.messages import tr

#: How long a cluster has to answer, in seconds.
PATIENCE = 10.0


def cores() -> int:
    from joblib import cpu_count

    return int(cpu_count())


class Processes:
    """Each worker is a pool of its own, since a death breaks a pool and fails all that it holds.

    Loky, unlike `multiprocessing`, starts a worker without running the user's script again.
    """

    def __init__(self, count: int) -> None:
        self.count = count
        self._pools: list[tuple[Any, Future[Outcome]]] = []

    def submit(self, task: Task) -> Future[Outcome]:
        """No more than `count` may be unfinished at once."""
        from joblib.externals.loky import ProcessPoolExecutor

        pool = None
        if idle := next((entry for entry in self._pools if entry[1].done()), None):
            self._pools.remove(idle)
            pool = idle[0]
            if idle[1].exception():
                pool = pool.shutdown()
        if pool:
            future: Future[Outcome] = pool.submit(perform, task)
        else:
            with _past_hang_up():
                pool = ProcessPoolExecutor(
                    1, initializer=_serve, initargs=(os.getpid(),), env=_ONE_THREAD
                )
                with _deaf():
                    future = pool.submit(perform, task)
        self._pools.append((pool, future))
        return future

    def close(self) -> None:
        for pool, future in self._pools:
            pool.shutdown(kill_workers=not future.done())


_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


def _serve(parent: int) -> None:
    """Ready a worker. It ends with the sweep's process, even if that is killed outright."""

    def follow() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    _ignore_ctrl_c()
    if os.name == "posix":  # Windows does not give an orphan a new parent.
        threading.Thread(target=follow, daemon=True).start()


def _ignore_ctrl_c() -> None:
    """A terminal sends it to the workers too, and only the sweep should answer."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def _deaf() -> Iterator[None]:
    """A process started meanwhile ignores Ctrl-C from birth, and so prints no traceback."""
    usual = signal.getsignal(signal.SIGINT)
    if usual is None or threading.current_thread() is not threading.main_thread():
        yield
        return
    _ignore_ctrl_c()
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


@contextmanager
def _past_hang_up() -> Iterator[None]:
    """A process started meanwhile outlasts the terminal, until the sweep has ended it in order."""
    if sys.platform == "win32":
        yield
        return
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def checked_executor(executor: Any) -> Executor:
    if hasattr(executor, "get_executor"):  # A Dask client, whose own futures are of another kind.
        return executor.get_executor(pure=False)
    if isinstance(executor, type) or not hasattr(executor, "submit"):
        problem = tr(
            "executor must be a concurrent.futures executor, such as ThreadPoolExecutor(4), "
            "not {value}.",
            value=quoted(executor),
        )
        raise InputError(problem)
    return executor


@contextmanager
def cluster_at(address: object) -> Iterator[Executor]:
    # Given no address, Dask would start a cluster, or take one from its settings.
    if not isinstance(address, str) or not address.strip().rpartition(":")[2].isdecimal():
        problem = tr(
            "cluster must be a Dask scheduler's address, tcp://HOST:PORT, not {address}.",
            address=quoted(address),
        )
        raise InputError(problem)
    if find_spec("distributed") is None:
        problem = tr(
            "A cluster needs the extra 'cluster'. In chalklab's folder, run: pip install "
            '".[cluster]"  (or: uv sync --extra cluster)'
        )
        raise UnavailableError(problem)
    import asyncio

    from distributed import Client

    try:
        with ThreadPoolExecutor(1) as thread:  # In a notebook, ours has an event loop already.
            thread.submit(asyncio.run, _greet(address.strip())).result()
        client = Client(address.strip(), timeout=PATIENCE, set_as_default=False)
    except (ValueError, OverflowError) as error:
        raise InputError(
            tr("Cannot use the cluster {address}: {error}", address=quoted(address), error=error)
        ) from None
    except Exception:  # Another kind of server can upset Dask in any way.
        problem = tr(
            "No Dask scheduler answered at {address} within {seconds:g} s. "
            "Check the address, and that `dask scheduler` is running there.",
            address=address,
            seconds=PATIENCE,
        )
        raise UnavailableError(problem) from None
    try:
        if not client.nthreads():
            note = tr("{address} has no workers yet. Waiting for one to join.", address=address)
            print(note, file=sys.stderr)
        yield checked_executor(client)
    finally:
        client.close()


async def _greet(address: str) -> None:
    """A client would wait for ever on a port that takes the call and then says nothing."""
    import asyncio

    from distributed import Security, connect

    calling = connect(address, PATIENCE, **Security().get_connection_args("client"))
    await (await asyncio.wait_for(calling, PATIENCE)).close()
