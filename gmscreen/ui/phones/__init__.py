"""Switching the players' phones on, and the dialog with their code and seats."""
