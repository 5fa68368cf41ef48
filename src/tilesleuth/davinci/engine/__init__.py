"""Strong play at Da Vinci Code: the compiled rules, the model of the opponents, and the choice of a move.

The compiled modules load Numba, which is slow. Import them inside the function that first needs them.
"""
