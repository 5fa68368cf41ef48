"""One file for each version of the database. A released one never changes."""
