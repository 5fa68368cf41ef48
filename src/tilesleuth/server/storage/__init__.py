"""Keeping tables in a database, which several processes may share."""
