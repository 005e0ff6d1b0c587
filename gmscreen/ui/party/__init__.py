"""This package holds the party panel: cards and a tray, made from what the campaign's
rule sets declare.
"""
