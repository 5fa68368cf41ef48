"""The database, which several processes may share. Each feature brings its own SQL tables and queries."""
