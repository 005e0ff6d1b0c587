"""This package paints pages for the printer, the preview and PDF.

It needs QtGui, and no widgets.
"""
