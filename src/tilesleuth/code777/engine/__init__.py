"""Strong play at Code 777: the compiled rules, the model of the opponents, and the choice of a move.

The compiled modules load Numba, which is slow. Import them inside the function that first needs them.
"""
