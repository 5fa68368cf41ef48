"""Strong play at Da Vinci Code, and winning chances. docs/bots.md and docs/analysis.md explain the methods.

The position:

- `position` has the records that all the kernels share, and `encoding` makes them from a state.
- `rules` plays whole games on those records.

What the players can tell about each other:

- `ranges` has each seat's possible hands with their weights, and `openings` makes the first ones.
- `styles` are the kinds of player that it allows for, and `reading` follows a game's events.
- `tells` has simpler readings, in plain Python.

The policy:

- `options` lists the moves with their public features. `hits` and `features` give those that depend on the hand.
- `networks` has the trained weights, `policy` scores the options, and `decision` puts these together.

The analysis:

- `worlds` draws deals, `playouts` plays on in them, and `value` judges where they stop.
- `evaluation` makes one move's estimate, `search` shares out the work, and `analysis` is the public function.

All but `tells` and `analysis` load Numba, which is slow. Import them inside the function that first needs them.
"""
