"""The strongest Code 777 bot. Only ``bot`` can be imported without loading Numba."""
