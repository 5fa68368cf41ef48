"""The study tools over HTTP: the coach, the review, the companion and the puzzles."""
