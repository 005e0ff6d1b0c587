"""This package holds a fight's actions, and what their handlers share."""
