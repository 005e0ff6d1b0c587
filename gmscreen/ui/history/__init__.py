"""This package holds History: the party's luck over a span of play, what lies ahead, and how the
dice have fallen.
"""
