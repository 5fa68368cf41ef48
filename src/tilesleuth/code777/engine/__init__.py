"""Strong play at Code 777.

- `cards` has the question cards and the racks as arrays, and `encoding` turns a view's events into records.
- `rules` plays whole games in compiled code.
- `opponents` works out what the opponents' calls and passes say about our rack.
- `race` estimates the chances of winning after a call, now or later.
- `decision` puts these together to choose between calling and passing.

They all load Numba, which is slow. Import them inside the function that first needs them.
"""
