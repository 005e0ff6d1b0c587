"""This package holds Qt item models, and the one controller that the panels talk to."""
