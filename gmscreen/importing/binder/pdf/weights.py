"""This module tells which of a page's nameless fonts are bold, by the thickness of their strokes.

PDFium gives neither the name nor the weight of a Type 3 font, which browsers often print with.
"""

import ctypes
import re
from collections import defaultdict
from statistics import median
from typing import Any

from pypdfium2 import raw as pdfium

_THINNEST_BOLD = 0.115
"""In font sizes. An upright stroke is about 0.08 wide in regular type, and 0.14 in bold."""
_PIXELS_PER_SIZE = 60
_MOST_RUNS, _ENOUGH_STROKES = 30, 1_000
_LARGEST_RUN = 200
"""In square font sizes. A larger run of letters is too costly to draw."""
_INK = re.compile(rb"[\x80-\xff]+")


def font_of(run: Any) -> bytes:
    """Return what tells a run's font from the page's other fonts."""
    return bytes(pdfium.FPDFTextObj_GetFont(run))


def nameless_bold_fonts(page: Any) -> set[bytes]:
    runs = defaultdict(list)
    for run in page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT]):
        if pdfium.FPDFFont_GetBaseFontName(pdfium.FPDFTextObj_GetFont(run.raw), None, 0) <= 1:
            runs[font_of(run.raw)].append(run)
    return {font for font, its_runs in runs.items() if _is_bold(page, its_runs)}


def _is_bold(page: Any, runs: list[Any]) -> bool:
    widths: list[int] = []
    for run in runs[:_MOST_RUNS]:
        if len(widths) < _ENOUGH_STROKES:
            widths += _stroke_widths(page, run)
    return bool(widths) and median(widths) > _THINNEST_BOLD * _PIXELS_PER_SIZE


def _stroke_widths(page: Any, run: Any) -> list[int]:
    """Draw the run, and return the length in pixels of each stretch of ink in each row."""
    stated = ctypes.c_float()
    pdfium.FPDFTextObj_GetFontSize(run.raw, stated)
    size = abs(stated.value * run.get_matrix().d)
    left, bottom, right, top = run.get_bounds()
    if not 0 < (right - left) * (top - bottom) < _LARGEST_RUN * size * size:
        return []
    scale = _PIXELS_PER_SIZE / size
    bitmap = pdfium.FPDFTextObj_GetRenderedBitmap(page.pdf.raw, page.raw, run.raw, scale)
    if not bitmap:
        return []
    stride, height = pdfium.FPDFBitmap_GetStride(bitmap), pdfium.FPDFBitmap_GetHeight(bitmap)
    pixels = ctypes.string_at(pdfium.FPDFBitmap_GetBuffer(bitmap), stride * height)
    pdfium.FPDFBitmap_Destroy(bitmap)
    opacities = (pixels[start + 3 : start + stride : 4] for start in range(0, len(pixels), stride))
    return [len(stroke) for row in opacities for stroke in _INK.findall(row)]
