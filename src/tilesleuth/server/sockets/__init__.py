"""The WebSockets, on which tables are played."""
