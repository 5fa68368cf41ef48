"""Trains the networks of Da Vinci Code's engine, and a policy that exploits them."""
