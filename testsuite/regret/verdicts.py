"""What counts as a loss, and as a gain."""

import math
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

RATIO_ALLOWED = 1.05
CYCLES_ALLOWED = 2.0
ALIGNMENTS_TO_CONFIRM = 3


@dataclass(frozen=True)
class Times:
    """Cycles a call. They are NaN if no sample was quiet."""

    plain: float
    tested: float

    @property
    def is_known(self) -> bool:
        return not math.isnan(self.plain + self.tested)

    @property
    def is_loss(self) -> bool:
        return self.tested > RATIO_ALLOWED * self.plain + CYCLES_ALLOWED

    @property
    def is_suspect(self) -> bool:
        """Near enough to a loss that another alignment might show one."""
        return not self.is_known or self.tested > (RATIO_ALLOWED - 0.02) * self.plain + 1

    @property
    def slowdown(self) -> float:
        return self.tested / self.plain


def confirmed_loss(alignments: Sequence[Times]) -> Times | None:
    """The mildest of the worst few, so that the loss is at least this at each of them."""
    losses = sorted((times for times in alignments if times.is_loss), key=lambda t: -t.slowdown)
    return losses[ALIGNMENTS_TO_CONFIRM - 1] if len(losses) >= ALIGNMENTS_TO_CONFIRM else None


def mean_gain(programs: Iterable[Sequence[Times]]) -> float | None:
    """Geometric, with the same weight for each program however many times it has."""
    known = ([1 / times.slowdown for times in program if times.is_known] for program in programs)
    gains = [statistics.geometric_mean(program) for program in known if program]
    return statistics.geometric_mean(gains) if gains else None
