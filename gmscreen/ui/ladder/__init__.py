"""This package holds the task ladder."""
