"""Code 777 in the terminal. These modules load Rich."""
