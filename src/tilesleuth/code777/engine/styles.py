"""The styles in which an opponent may play, and how each would call and stake, given the odds that it has.

We can work out only an opponent's neutral odds. One who also reads the others knows more, and so seems to follow
those odds loosely.
"""

from typing import NamedTuple

import numpy as np


class Style(NamedTuple):
    share: float
    """How likely a player is to be of this style, before it has done anything."""
    threshold: float
    """It calls as often as not when its best call has this chance."""
    softness: float
    """Over how wide a range of chances it goes from passing to calling."""
    least: float
    """How often it calls with no chance."""
    most: float
    """How often it calls when it is certain."""
    sharpness: int
    """It picks a call in proportion to this power of its chance. One of `POWERS`."""
    stake_care: float
    """How often it stakes for the most information, to within rounding."""
    stake_sense: float
    """How often it merely leans that way. The rest of its stakes are random."""


POWERS = 0, 1, 2, 4, 16
_TYPES = {
    "waits for certainty": Style(0.2, 0.995, 0.001, 0.002, 0.98, 16, 0.0, 0.1),
    "calls at a fixed risk": Style(0.11, 0.45, 0.012, 0.004, 0.98, 16, 0.96, 0.03),
    "master": Style(0.22, 0.5, 0.1, 0.002, 0.998, 4, 0.0, 0.7),
    "bold": Style(0.04, 0.33, 0.04, 0.005, 0.97, 16, 0.2, 0.6),
    "careful": Style(0.05, 0.65, 0.06, 0.003, 0.97, 16, 0.2, 0.6),
    "bold reader": Style(0.19, 0.42, 0.085, 0.005, 0.96, 4, 0.1, 0.6),
    "careful reader": Style(0.13, 0.53, 0.11, 0.003, 0.94, 2, 0.1, 0.6),
    "seldom calls": Style(0.03, 0.5, 0.2, 0.02, 0.05, 1, 0.0, 0.1),
    "calls at random": Style(0.03, 0.5, 0.2, 0.45, 0.6, 0, 0.0, 0.0),
}
STYLES = len(_TYPES)
EXACT, ERRATIC = 2, STYLES - 2
"""The styles before the first follow their odds exactly, and those from the second on hardly at all."""
MASTER = list(_TYPES).index("master")
"""This style has no threshold of its own: when it calls depends on the position, by a curve that is learned."""
CURVE_TERMS = 3
"""The terms of that curve, which `opponents.curve_terms` gives."""

_columns = Style(*np.array(list(_TYPES.values())).T.copy())
SHARES = np.array(_columns.share, np.float32)
SHARPNESS = np.array([POWERS.index(each.sharpness) for each in _TYPES.values()])
STAKE_CARE, STAKE_SENSE = np.array(_columns.stake_care), np.array(_columns.stake_sense)

STEPS = 200
"""Chances are rounded down to a multiple of one part in this many."""
_chances = np.minimum(1, (np.arange(STEPS + 1)[:, None] + 0.5) / STEPS)
_rising = (1 + np.tanh((_chances - _columns.threshold) / _columns.softness / 2)) / 2
CALL_RATES = (_columns.least + (_columns.most - _columns.least) * _rising).astype(np.float32)
"""``CALL_RATES[int(STEPS * chance), style]`` is how often a player calls when its best call has that chance."""

ALIKE = 0.5
"""The chance that all the opponents are of one style, as bots of one level are. Otherwise each has its own."""
DRIFT = 0.002
"""The chance that a player changes its style between two choices, as when a stand-in takes over."""
SLIP = 0.001
"""Added to the chance of picking any one call, so that nothing that a player does is impossible."""
