"""Fights, blows and conditions are put into words here."""
