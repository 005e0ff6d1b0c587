"""This module lets the GM mark a condition with one more click, or in any words."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from gmscreen.campaign.fights.entries import Marked
from gmscreen.campaign.fights.state import STOPPED, Condition, RepeatedSave
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.state import State
from gmscreen.commands.fights.conditions import read_condition
from gmscreen.commands.reader import Reader
from gmscreen.engine.abilities import Consequence
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import Action, Adjust
from gmscreen.play.fights.actions import Mark, Unmark
from gmscreen.play.fights.blocks import is_hazard
from gmscreen.play.fights.fighters import tallies_of
from gmscreen.refusal import Refusal
from gmscreen.rules.clock import HOUR, MINUTE, TURN
from gmscreen.text import counted, hyphenated
from gmscreen.ui import theme
from gmscreen.ui.fight.damage import title_label
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, ComboBox, Label, LineEdit, Popup, column, row, set_tip
from gmscreen.wording.fights.conditions import condition_words, conditions_explained
from gmscreen.wording.fights.fighters import names_of
from gmscreen.wording.time import span_words

_LENGTHS: dict[str, dict[str, Any]] = {
    "Until it is removed": {},
    "Until the start of their next turn": {"until": "turn start", "whose": ""},
    "Until the end of their next turn": {"until": "turn end", "whose": ""},
    **{f"For {counted(n, 'round')}": {"rounds": n} for n in (1, 2, 3)},
    **{f"For {span_words(n)}": {"seconds": n} for n in (MINUTE, TURN, HOUR, 8 * HOUR)},
    "Until the fight ends": {"until": "fight end"},
    "Until a rest": {"until": "rest"},
    "Until a long rest": {"until": "long rest"},
    "Until sunrise": {"until": "sunrise"},
}
_COLUMNS = 4
_NOTHING = Consequence()


def ask_condition(
    owner: QWidget,
    controller: Controller,
    *bearers: str,
    about: int | None = None,
    follows: Consequence = _NOTHING,
    save: RepeatedSave | None = None,
    secret: bool = False,
) -> None:
    """Ask which condition to mark or remove. `about` is the blow that caused it.

    After a failed `save`, the popup opens with what the ability says `follows`. With `secret`,
    the mark is secret whatever the switch says.
    """
    state, popup = controller.state, Popup(owner)
    words, _, span = follows.condition.partition(" for ")
    printed = _printed_length(controller.campaign, bearers, follows.lasts or span)
    words = words if printed else follows.condition
    field = LineEdit("Another condition", "Any words: hamstrung for 2 rounds", words)
    field.selectAll()
    first = printed or dict([next(iter(_LENGTHS.items()))])
    if save:
        name = f"{next(iter(printed))}, or until they save" if printed else "Until they save"
        until_saved = {name: next(iter(first.values())) | {"save": save}}
        first = until_saved | first if follows.is_repeated else first | until_saved
    lengths, usual = first | _lengths(state, bearers), rulebook(state).fights.conditions
    valued = rulebook(state).fights.valued
    length = ComboBox("How long", ((name, name) for name in lengths))

    def mark(words: str) -> None:
        chosen = lengths[length.currentText()]
        action = Mark(bearers, words, about=about, keeps_worse=True, secret=secret, **chosen)
        controller.attempt(action)

    def doing(action: Action) -> partial[None]:
        return partial(popup.finish, partial(controller.attempt, action))

    def mark_typed() -> None:
        reader = Reader(controller.campaign, field.text())
        typed = read_condition(reader, bearers)
        if reader.index < len(reader.tokens):
            raise reader.unexpected()
        if typed == Mark(bearers, typed.words):
            mark(typed.words)
        else:
            chosen = lengths[length.currentText()]
            controller.attempt(replace(typed, about=about, save=chosen.get("save"), secret=secret))

    def ask_amount(words: str) -> None:
        field.setText(f"{words} damage 1d6")
        field.setFocus()
        field.setSelection(len(words) + 1, len(field.text()))

    popup.on_enter = partial(popup.finish, mark_typed)
    grid = QGridLayout()
    grid.setSpacing(px(3))
    stopped = [STOPPED] if all(is_hazard(controller.campaign, who) for who in bearers) else []
    for place, words in enumerate(dict.fromkeys((*stopped, *usual, *_recent(controller.campaign)))):
        choose = partial(popup.finish, partial(mark, f"{words} 1" if words in valued else words))
        if words in rulebook(state).fights.harmful:
            choose = partial(ask_amount, words)
        grid.addWidget(
            _button(words, words, choose, usual.get(words, "")), *divmod(place, _COLUMNS)
        )
    marking = row(field, Button("Mark", popup.on_enter, role="primary"))
    cause = controller.campaign.log.row(about)
    is_secret = secret or controller.engine.secret or bool(cause and cause.secret)
    body = column(title_label(names_of(state, bearers), is_secret), length, grid, marking, gap=7)
    sheets = list(filter(None, map(state.sheet, bearers)))
    # A secret foe's blow is headed Secret, but those whom it hits know what it did to them.
    if cause and cause.is_withheld and not (is_secret or all(sheet.hidden for sheet in sheets)):
        body.insertWidget(1, Label("The players will see this condition.", "muted"))
    for words, condition in {c.words: c for sheet in sheets for c in sheet.conditions}.items():
        remove = doing(Unmark(bearers, words))
        text = ("◐ " if condition.secret else "") + condition_words(state, condition)
        label = Label(text, "pip", elide=True)
        label.setMaximumWidth(px(340))
        set_tip(label, conditions_explained(state, [condition]))
        steps = (
            _button(sign, f"Make it {step.words}", doing(step))
            for sign, step in _steps(state, bearers, condition)
        )
        body.addLayout(row(label, None, *steps, _button("Remove", f"Remove {words}", remove)))
    who, *others = bearers
    for tally, _ in () if others else tallies_of(state, who):
        name, value = tally.field.label, tally.field.value(state.numbers(who))
        steps = (
            _button(sign, f"Make it {name} {value + n}", doing(Adjust(who, tally.field.key, n)))
            for sign, n in (("−", -1), ("+", 1))
        )
        body.addLayout(row(Label(f"{name} {value}", "pip"), None, *steps))
    popup.show_body(body, field)


def _printed_length(
    campaign: Campaign, bearers: tuple[str, ...], span: str
) -> dict[str, dict[str, Any]]:
    """Return `1 minute` as a choice for the list, if a typed condition could last that long."""
    with suppress(Refusal):
        if span:
            read = read_condition(Reader(campaign, f"marked for {span}"), bearers)
            return {f"For {span}": {"rounds": read.rounds, "seconds": read.seconds}}
    return {}


def _steps(state: State, bearers: tuple[str, ...], old: Condition) -> Iterator[tuple[str, Mark]]:
    """Yield the marks that lower and raise a condition's value, if it has one."""
    name, value = rulebook(state).fights.value_in(old.words) or ("", 0)
    same = Mark(bearers, "", old.rounds, old.seconds, old.until, whose=old.whose, secret=old.secret)
    for sign, stepped in (("−", value - 1), ("+", value + 1)):
        if name and stepped:
            yield sign, replace(same, words=f"{name} {stepped}", save=old.save)


def _lengths(state: State, bearers: tuple[str, ...]) -> dict[str, dict[str, Any]]:
    """Return the lengths on offer. Most spells go by the turns of whoever has the turn now."""
    caster, lengths = state.turns.current, list(_LENGTHS.items())
    if caster and bearers != (caster,):
        lengths[3:3] = [
            (
                f"Until the {when} of {state.name(caster)}'s next turn",
                {"until": f"turn {when}", "whose": caster},
            )
            for when in ("start", "end")
        ]
    return dict(lengths)


def _button(text: str, name: str, run: partial[None], rule: str = "") -> Button:
    """Only the game's own conditions have a `rule`, and their names get more room."""
    short = theme.metrics().elidedText(text, Qt.TextElideMode.ElideRight, px(160 if rule else 100))
    return Button(short, run, rule or ("" if short == text else text), "small", name)


def _recent(campaign: Campaign) -> list[str]:
    """Return the GM's own words from this session, for one more row of buttons."""
    marks = (entry for entry in reversed(campaign.entries) if isinstance(entry, Marked))
    words = dict.fromkeys(entry.condition.words for entry in marks if not entry.condition.lowers)
    fights = rulebook(campaign.state).fights
    listed = {hyphenated(name) for name in fights.conditions}
    own = (one for one in words if hyphenated(one) not in listed and not fights.value_in(one))
    return list(own)[:_COLUMNS]
