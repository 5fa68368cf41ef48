"""The built-in bots, one level a file."""
