"""Da Vinci Code for the learning environments."""
