"""This package implements the players' phones: a small web server and its page.

It is loaded only once switched on.
"""
