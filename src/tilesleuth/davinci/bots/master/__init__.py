"""The strongest Da Vinci Code bot. Only ``bot`` can be imported without loading Numba."""
