"""Measuring bots against each other."""

from tilesleuth.arena.match import Match
from tilesleuth.arena.runner import run
from tilesleuth.arena.standings import Report, Standing

__all__ = ["Match", "Report", "Standing", "run"]
