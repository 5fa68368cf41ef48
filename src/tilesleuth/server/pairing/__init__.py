"""Finding a game among strangers: quick pairing, and the lists of public tables."""
