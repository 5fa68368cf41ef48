"""Da Vinci Code in the terminal. These modules load Rich."""
