"""Dice and the five rule sets: pure functions on plain values, with no Qt, files or clock."""
