"""Getting better at the games."""
