"""This package says what each action does to a draft of the state.

Only the gate runs the handlers.
"""
