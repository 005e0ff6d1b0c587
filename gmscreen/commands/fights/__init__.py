"""The lines that run a fight."""
