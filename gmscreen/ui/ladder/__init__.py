"""The task ladder."""
