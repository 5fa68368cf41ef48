"""Players: one identity on several devices, with its games, ratings and puzzles. docs/players.md describes them."""
