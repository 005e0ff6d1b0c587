"""This module finds the passages of a PDF that are set apart to be read aloud."""

from collections import Counter
from collections.abc import Container, Iterable
from itertools import chain, groupby

from gmscreen.importing.binder.pdf.lines import TypeStyle
from gmscreen.importing.binder.pdf.passages import SENTENCE_END, PrintedPassage

_Passages = list[PrintedPassage]


def read_aloud(parts: _Passages, headings: Container[PrintedPassage]) -> set[PrintedPassage]:
    """Return the sentences that are set apart with no title, label or list among them."""
    prose = {
        part
        for part in parts
        if not (part.rows or part.marker or part in headings or part.lines[0].words[0].style.bold)
    }
    return {
        part
        for group in (*_in_boxes(parts), *_ruled_off(parts, prose))
        if prose.issuperset(group) and SENTENCE_END.search(group[-1].lines[-1].text)
        for part in group
    }


def _in_boxes(parts: _Passages) -> list[_Passages]:
    boxes = groupby(parts, lambda part: all(line.is_shaded for line in part.lines))
    return [list(box) for is_boxed, box in boxes if is_boxed]


def _ruled_off(parts: _Passages, prose: set[PrintedPassage]) -> list[_Passages]:
    """Return what stands between two rules or beside one, in a type that the book keeps for that.

    Rules alone prove nothing, as they also part sections, and nor does type, as a caption has one.
    """
    runs = (list(run) for _, run in groupby(parts, lambda part: _usual_type([part])))
    ruled = [run for run in runs if _has_rules(run)]
    within, everywhere = _types(chain(*ruled)), _types(prose)
    own = {style for style, count in within.items() if count * 2 > everywhere[style]}
    own.discard(_usual_type(parts))
    return [run for run in ruled if _usual_type(run) in own]


def _has_rules(run: _Passages) -> bool:
    lines = [line for part in run for line in part.lines]
    is_between = "above" in lines[0].ruled and "below" in lines[-1].ruled
    return is_between or all("left" in line.ruled for line in lines)


def _types(parts: Iterable[PrintedPassage]) -> Counter[TypeStyle]:
    return Counter(word.style for part in parts for line in part.lines for word in line.words)


def _usual_type(parts: _Passages) -> TypeStyle:
    return _types(parts).most_common(1)[0][0]
