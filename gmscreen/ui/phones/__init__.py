"""This package switches the players' phones on, and shows the dialog with their code and seats."""
