"""Makes the trained numbers that the bots ship with."""
