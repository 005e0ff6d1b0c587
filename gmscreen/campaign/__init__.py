"""This package defines a campaign as it is saved: its state, its entries and its history.

It knows no rules.
"""
