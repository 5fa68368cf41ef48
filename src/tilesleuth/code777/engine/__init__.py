"""Strong play at Code 777, and winning chances.

- `cards` and `rack_sets` have the question cards and the racks as arrays.
- `table` plays games with any options in compiled code, and `encoding` turns a view into its steps. `rules` plays
  only the standard game, for the learning environments, and is faster.
- A `belief` is what one seat has worked out. `observation` feeds it each step; `own_rack` keeps the odds of its rack,
  and `opponents` reads the others' choices, as those of the `styles`.
- `features` sums up a belief for the `networks`. With them `policy` picks moves, and `value` judges positions.
- `decision` is ``master``'s choice in a view.
- `search` makes `playouts` in sampled `worlds`, and `analysis` is its public face.

All but `analysis` load Numba, which is slow. Import them inside the function that first needs them.
"""
