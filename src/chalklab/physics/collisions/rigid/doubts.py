"""Notice when a run of rigid bodies has gone wrong, so that whoever watches it can be told.

Contacts and joints can only take energy away. The ledger cannot show it if they do otherwise,
since their work is entered as heat whatever its sign. So gains are watched for here.
"""

import math
import warnings

from chalklab.physics.model import State
from chalklab.text.messages import tr, tr_later

#: The share of the motion's energy that may come from nowhere before it is reported.
MOST_GAIN = 0.05
#: Springy contacts may give back what they took within about this many of the longest substeps.
MEMORY = 1000

#: The state's "doubt" is one of these, or else zero.
GAINED, CRUSHED = 1, 2
_WORDS = {
    GAINED: tr_later("Energy has come from nowhere. Try more substeps, and remove any overlaps."),
    CRUSHED: tr_later("This heap is too soft for its load, and may sink. Try more substeps."),
}


def doubt(state: State) -> str | None:
    """Why the run is not to be trusted, if it is not."""
    reason = int(state["doubt"])
    return tr(_WORDS[reason]) if reason else None


def report(state: State, reason: int) -> None:
    """Once in a run."""
    if not state["doubt"]:
        state["doubt"][...] = reason
        warnings.warn(tr(_WORDS[reason]), stacklevel=2)


def note_energy(state: State, rise: float, at_stake: float, substeps: float) -> None:
    """Take in a tick's `rise` in energy that no hand gave, and the energy that its motion had."""
    gain = float(state["gain"])
    gain = state["gain"][...] = max(gain, gain * math.exp(-substeps / MEMORY)) + rise
    most = state["most_at_stake"][...] = max(float(state["most_at_stake"]), at_stake)
    if gain > MOST_GAIN * most:
        report(state, GAINED)
