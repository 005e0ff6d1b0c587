"""This package turns files into pages of the binder, links folders to it, and keeps
its pictures.
"""
