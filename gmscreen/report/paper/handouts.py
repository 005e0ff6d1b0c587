"""This module lays out the party sheet and the reference card on paper: a page each, where that
stays legible.
"""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from gmscreen.campaign.history import Campaign
from gmscreen.campaign.state import State
from gmscreen.report.paper import blocks as b
from gmscreen.report.paper.blocks import BODY, QUIET, Block, Style, gap, stack, text
from gmscreen.report.paper.pages import Paper, PrintedPage, Printout, paginate
from gmscreen.report.party_sheet import Box, PrintedCard, TickBoxes, party_cards
from gmscreen.report.reference import credits_of, reference_card
from gmscreen.text import dotted

_BOX, _BOX_GAP, _LABEL = 132, 18, 540
_CARD_GAP, _RULING = 200, 220
_MOST_PAGES_SHRUNK_TO_ONE = 1.5
_RULE_TEXT = Style(94)


def party_printout(campaign: Campaign) -> Printout:
    state, cards = campaign.state, party_cards(campaign)
    how = "Cross off the highest box as it is spent. A grey box isn't held now."

    def blocks(width: float) -> Iterator[Block]:
        facts = [f"Story day {state.day}. {how if cards else 'Nobody is in the party yet.'}"]
        yield stack(b.masthead(state.settings.name, "Party sheet", facts, width), gap(150))
        across = 2 if len(cards) <= 8 else 3
        step = (width + _CARD_GAP) / across
        shown = [b.fitted(partial(_card, card), step - _CARD_GAP, width) for card in cards]
        yield from b.in_bands(shown, [n * step for n in range(across)], 130)

    return _handout(dotted(state.settings.name, "Party sheet"), blocks, ruled=True)


def reference_printout(state: State) -> Printout:
    def blocks(width: float) -> Iterator[Block]:
        card = reference_card(state)
        facts = [] if card else ["This campaign uses only free rolls."]
        yield b.masthead(state.settings.name, "Reference card", facts, width)
        for heading, lines in card:
            yield b.section_heading(heading, width)
            for line in lines:
                bullet, words = text("•", _RULE_TEXT, 110), text(line, _RULE_TEXT, width - 110)
                yield stack(b.beside([(0, bullet), (110, words)]), gap(16))
        for credit in credits_of(state):
            yield stack(gap(100), text(credit, QUIET, width))

    return _handout(dotted(state.settings.name, "Reference card"), blocks)


def _handout(
    title: str, blocks: Callable[[float], Iterator[Block]], ruled: bool = False
) -> Printout:
    def pages(paper: Paper) -> list[PrintedPage]:
        parts = list(blocks(paper.width))
        height = sum(part.height for part in parts)
        spare_lines = int((paper.height - height) // _RULING) - 2
        if ruled and spare_lines > 2:
            parts.append(b.section_heading("The evening's rolls", paper.width))
            parts += [stack(gap(_RULING - 4), b.rule(paper.width, thickness=4))] * spare_lines
        elif 1 < height / paper.height <= _MOST_PAGES_SHRUNK_TO_ONE:
            parts = [b.fitted(lambda width: stack(*blocks(width)), paper.width, paper.height)]
        return paginate(parts, paper, title)

    return Printout(title, pages)


def _card(card: PrintedCard, width: float) -> Block:
    return stack(
        text(card.name, b.HEADING, width, own_direction=True),
        b.rule(width, "ink", 7),
        gap(30),
        *(b.phrases(fact, BODY, width, " · ") for fact in card.facts),
        gap(40),
        *(_tally(tally, width) for tally in card.tallies),
    )


def _tally(tally: TickBoxes, width: float) -> Block:
    side = _BOX * (2.1 if tally.wide else 1)
    across = int((width - _LABEL + _BOX_GAP) // (side + _BOX_GAP))
    boxes = [_box(box, side, tally.wide) for box in tally.boxes]
    lines = (
        b.beside(
            (n * (side + _BOX_GAP), box) for n, box in enumerate(boxes[first : first + across])
        )
        for first in range(0, len(boxes), across)
    )
    label = stack(gap(12), text(tally.label, b.STRONG, _LABEL - 20, own_direction=True))
    return b.beside([(0, label), (_LABEL, stack(*lines))])


def _box(box: Box, width: float, bold: bool) -> Block:
    style = Style(80, bold=True) if bold else Style(70, ink="soft" if box.gone else "ink")

    def draw(painter: QPainter, x: float, y: float) -> None:
        area = QRectF(x, y, width, _BOX)
        painter.setPen(QPen(b.INKS["faint" if box.gone else "ink"], 5))
        painter.setBrush(b.INKS["wash" if box.gone else "paper"])
        painter.drawRoundedRect(area, 14, 14)
        painter.setPen(b.INKS[style.ink])
        painter.setFont(b.font_of(style))
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, box.text)

    return Block(_BOX + 28, draw)
