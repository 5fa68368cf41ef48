"""The analysis board: a position as one seat knows it, the chances of its moves, and playing on against bots."""
