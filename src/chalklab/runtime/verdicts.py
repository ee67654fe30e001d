"""A readout beside what theory says that it should be."""

from typing import Any, NamedTuple

import numpy as np

from chalklab.authoring.members import Check, CheckKind
from chalklab.text.messages import tr_later

#: What agreement shows, for each kind of check.
MEANINGS: dict[CheckKind, str] = {
    "simulated": tr_later("The model reaches this value by another road than the theory's."),
    "conserved": tr_later("This law held at the start, and would hold if nothing moved."),
    "derived": tr_later("The model uses this law itself, so only the arithmetic is checked."),
}
KIND_NAMES: dict[CheckKind, str] = {
    "simulated": tr_later("simulated"),
    "conserved": tr_later("conserved"),
    "derived": tr_later("derived"),
}


class Verdict(NamedTuple):
    check: Check
    simulated: Any
    theory: Any
    #: The standard deviation that is due to chance. Four of these are no failure.
    statistical_error: float = 0.0

    @property
    def difference(self) -> float | None:
        """The largest, if the readout is an array. None unless there are both values."""
        if self.simulated is None or self.theory is None:
            return None
        gaps = np.ravel(np.subtract(self.simulated, self.theory))
        return float(gaps[np.argmax(np.abs(gaps))]) if gaps.size else 0.0

    @property
    def allowed(self) -> float:
        size = 0.0 if self.theory is None else float(np.max(np.abs(self.theory), initial=0))
        return max(self.check.tolerance * size + self.check.margin, 4 * self.statistical_error)

    @property
    def passed(self) -> bool:
        return self.difference is not None and abs(self.difference) <= self.allowed
