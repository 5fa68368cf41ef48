"""Code 777 for the learning environments."""
