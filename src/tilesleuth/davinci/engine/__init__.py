"""Strong play at Da Vinci Code.

- `position` has the records that all the kernels share, and `encoding` makes them from a view.
- `rules` plays whole games on those records.
- `opponents` works out what the opponents' guesses say about their rows.
- `knowledge` measures how well we know their rows, and they ours.
- `candidates` lists the moves worth weighing, `features` describes each, and `policy` picks one.
- `decision` puts these together to choose a move.
- `tells` has simpler readings, in plain Python.

All but `tells` load Numba, which is slow. Import them inside the function that first needs them.
"""
