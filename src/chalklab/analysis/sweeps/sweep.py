"""A sweep: many runs of one scene, over a grid of values or repeated seeds."""

import warnings
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack
from typing import Any

from chalklab.analysis.sweeps import task as sweep_task
from chalklab.analysis.sweeps.executors import checked_executor, cluster_at
from chalklab.analysis.sweeps.plan import Plan
from chalklab.analysis.sweeps.table import Sweep, tabulate
from chalklab.analysis.sweeps.work import Work
from chalklab.errors import InputError
from chalklab.runtime import batch
from chalklab.runtime.progress import Progress
from chalklab.runtime.setups import Target, Time, thread_count, whole
from chalklab.text.messages import tr, tr_count

MOST_WORKERS = 256


def sweep(
    scene: Target,
    /,
    over: Mapping[str, Iterable[Any]] | None = None,
    *,
    seeds: int | Iterable[int] | None = None,
    preset: str | None = None,
    method: str | None = None,
    dt: Time = None,
    until: Time = None,
    seed: int | None = None,
    threads: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    cluster: str | None = None,
    **params: Any,
) -> Sweep:
    """Run a scene for each combination of the values in `over`, each with so many `seeds`.

    Returns a table of the last readouts. A run that fails, or that Ctrl-C forestalls, leaves a row
    of NaN and a warning. The runs go to local processes when that pays; or to so many `workers`,
    an `executor`, or the Dask scheduler at the address `cluster`.

    >>> table = sweep("projectile", {"angle": [15, 45]}, height=0, air_density=0, until="landing")
    >>> table["x"].round(1)
    array([20.4, 40.8])
    """
    settings = {"preset": preset, "method": method, "dt": dt, "seed": seed}
    fixed = params | {name: value for name, value in settings.items() if value is not None}
    plan = Plan(scene, over, seeds, fixed, until)
    ours = {"seeds": seeds, "workers": workers, "executor": executor, "cluster": cluster}
    for name, value in ours.items():
        if value is not None and name in plan.kind.params:
            problem = tr(
                "{name} is both a keyword of sweep and a parameter of this scene. "
                'Give the parameter in over, as {{"{name}": [value]}}, or rename it.',
                name=name,
            )
            raise InputError(problem)
    table = carry_out(plan, threads, workers, executor, cluster)
    if trouble := table._trouble():
        warnings.warn(trouble, stacklevel=2)
    return table


def carry_out(
    plan: Plan, threads: object, workers: object, executor: object, cluster: object
) -> Sweep:
    if sum(place is not None for place in (workers, executor, cluster)) > 1:
        raise InputError(tr("Give only one of workers, executor and cluster."))
    count = None if workers is None else whole("workers", workers, 1)
    if count and count > MOST_WORKERS:
        raise InputError(
            tr("workers is {count:,}, and the limit is {limit}.", count=count, limit=MOST_WORKERS)
        )
    threads = thread_count(threads)
    pool = None if executor is None else checked_executor(executor)
    with ExitStack() as stack:
        if cluster is not None:
            pool = stack.enter_context(cluster_at(cluster))
        title = tr_count(
            "{scene}, {count} run", "{scene}, {count:,} runs", plan.rows, scene=plan.kind.id
        )
        progress = stack.enter_context(Progress(title, always=True))
        work = Work(plan, threads, stack.enter_context(batch.between_ticks(progress)))
        stack.enter_context(sweep_task.steady_algebra())
        try:
            if pool:
                work.on_executor(pool)
            elif count and count > 1:
                work.on_processes(count)
            else:
                work.here(may_share=count is None)
        except KeyboardInterrupt:
            sweep_task.abandoned.add(plan.token)
    return tabulate(plan, work.outcomes)
