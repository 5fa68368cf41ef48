"""The styles of play that the engine allows for when it reads a player. Nobody is taken to keep to one for certain."""

import numpy as np

MASTER, COUNTER, CREDULOUS, READER, CASUAL, ERRATIC = range(6)
"""
- `MASTER` plays by the engine's own policy.
- `COUNTER` makes the likeliest guess by the neutral odds, never stops, and reveals the drawn tile.
- `CREDULOUS` does the same, but supposes that players seldom hold a tile that they have named. It reveals the tile that
  the neutral odds most nearly give away.
- `READER` reads the others and makes one of the likeliest guesses. It seldom bluffs or stops, and reveals a tile that
  the others nearly know.
- `CASUAL` makes any guess that could hit, with a liking for the likelier ones, and often stops.
- `ERRATIC` makes moves that do not depend on its tiles. They may look like `MASTER`'s, so this also covers a liar.
"""
STYLES = 6

PRIOR = np.array([0.43, 0.12, 0.1, 0.16, 0.07, 0.12])
"""The chance of each style, for a player who has not moved yet."""
STRAY_RATE = np.array([0.02, 0.01, 0.02, 0.05, 0.1, 1.0])
"""How often a player of each style picks any of the options instead."""
BLUFF_CREDIT = 0.1
"""A `CREDULOUS` player takes a hand to be this many times as likely for each of its tiles that its holder has named."""
MIMIC_RATE = 0.7
"""How often an `ERRATIC` player makes a move that `MASTER` would make with some hand of the range."""
FEINT_RATE = np.array([0.3, 0.0, 0.0, 0.1, 0.1, 0.0], np.float32)
"""How often a player of each style is suspected of a *feint*: a move that suits another hand than its own.

No style really feints. But without this doubt, a player who knows how it is read could make its hand look impossible.
"""
CHANGE_RATE = 0.01
"""The chance that after a move a player takes a new style, drawn from `PRIOR`."""
