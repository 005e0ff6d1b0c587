"""This package lets the GM write a game file beside its live card."""
