"""This package holds the actions, and the gate that turns them into entries."""
