"""Painted pages, for the printer, the preview and PDF. Needs QtGui, and no widgets."""
