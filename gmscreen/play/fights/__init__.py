"""A fight's actions, and what their handlers share."""
