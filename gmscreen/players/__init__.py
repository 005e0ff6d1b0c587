"""This package holds all that the players may see: the filter, their log, their recap
and their scene.
"""
