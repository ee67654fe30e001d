"""Running a session to a time or an event, a little at a time, to end just where `run` would."""

from collections.abc import Callable

from chalklab.errors import InputError
from chalklab.runtime.batch import Ending
from chalklab.runtime.session import Session
from chalklab.text.messages import tr
from chalklab.text.numbers import quantity


def approach(session: Session, end: Ending, has_time: Callable[[], bool]) -> bool:
    """Step while there is time to. Returns whether it is over."""
    runner, dt = session.runner, session.setup.dt
    slack = max(1e-9 * min(dt, end.time), 1e-15 * end.time)
    while runner.time < end.time and not runner.failure and not (end.event and runner.finished):
        if (goal := (session.tick + 1) * dt) > end.time + slack:
            session.look_ahead(end.time, end.event)
            break
        session.step(end.time if goal >= end.time - slack else None)
        if end.event in runner.totals.tallies:
            session.seek(session.tick - 1)
            session.look_ahead(goal, end.event)
            break
        if not has_time():
            return False
    if end.event and end.event not in runner.totals.tallies and not runner.failure:
        time = quantity(runner.time, "s", trim=True)
        raise InputError(
            tr("The event '{event}' had not come by t = {time}.", event=end.event, time=time)
        )
    return True
