"""This package reads the lines that run a fight."""
