"""This package holds files that become pages of the binder, folders that are linked to it, and its
pictures.
"""
