"""This module asks for damage or healing, and for the numbers that they need."""

import re
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from gmscreen.campaign.fights.entries import Scale
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.fights.actions import Damage
from gmscreen.play.fights.damage_types import (
    ONE_TYPE_EACH,
    has_type,
    refuse_unknown_type,
    typed_amount,
)
from gmscreen.play.fights.defences import other_weaknesses
from gmscreen.play.fights.fighters import is_pc
from gmscreen.play.fights.traits import setting_numbers
from gmscreen.refusal import Refusal
from gmscreen.rules.fields import Field
from gmscreen.rules.health import AC, HP, MAX_HP, TEMP, hit_points
from gmscreen.text import as_number
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, Label, LineEdit, Popup, QuietButton, column, row
from gmscreen.ui.widgets.layouts import Item
from gmscreen.ui.widgets.painted import Segments
from gmscreen.wording.fights.fighters import defences_of, names_of

_EXAMPLES = "7, 2d6 fire, or +4 to heal"
_CRITICAL = r"(?i) crit(?:ical)?(?: hit)?$"
_SAVED_TAKE: dict[str, Scale] = {"Half": "half", "None": "none", "All": "whole"}


def typed_damage(targets: Sequence[str], text: str, heals: bool = False) -> Damage:
    """`7` and `-7` hurt, and `+7` heals. Dice do too, and a type may follow each amount."""
    text, criticals = re.subn(_CRITICAL, "", text.strip())
    text, areas = re.subn(r"(?i) area(?: damage)?$", "", text)
    if not (amount := text.lstrip("+-−")):
        raise Refusal("Type the damage, as a number or dice; + before it heals.")
    is_typed = has_type(amount)
    word = re.fullmatch(r"(.*[0-9]) ([^\W\d]{3,})(?: damage)?", amount)
    if word and not is_typed:
        hint = f"Type {word[1]} alone, or +{word[1]} to heal."
        raise Refusal(f"“{word[2]}” isn't a type of damage. {hint}")
    if is_typed:
        refuse_unknown_type(amount)
    whole, kind, extra = typed_amount(amount)
    if is_typed and not kind:
        raise Refusal(ONE_TYPE_EACH)
    heals = heals or text[0] == "+"
    action = Damage(tuple(targets), whole, heals, damage_type=kind, extra=extra, is_area=areas > 0)
    return replace(action, critical=criticals > 0 and not heals)


def damage_to(state: State, targets: Sequence[str], text: str, heals: bool = False) -> Damage:
    """One amount may end with a weakness that they all have, as `17 bludgeoning water` does."""
    for name in other_weaknesses(state, targets[0]) if targets else ():
        rest, count = re.subn(rf"(?i) {name}(?: damage)?$", "", text.strip())
        if count and all(name in other_weaknesses(state, who) for who in targets):
            if has_type(rest) and rest[-1].isdigit() and not name.startswith("area"):
                hint = f"It follows a single amount, as in 17 bludgeoning {name}."
                raise Refusal(f"“{name}” isn't a type of damage. {hint}")
            action = typed_damage(targets, rest, heals)
            if not (action.extra or name.startswith("area")):
                return replace(action, weakness=name)
    return typed_damage(targets, text, heals)


def typed_number(field: LineEdit) -> int | None:
    """Return the field's whole number, or None if it is empty."""
    text = field.text().strip()
    if text and as_number(text) is None:
        raise Refusal(f"{field.accessibleName()} is a whole number, not “{text}”.")
    return as_number(text)


def title_label(text: str, secret: bool = False) -> Label:
    label = Label(f"◐ Secret · {text}" if secret else text, bold=True, elide=True)
    label.setMaximumWidth(px(320))
    return label


def ask_damage(
    owner: QWidget,
    controller: Controller,
    *targets: str,
    save: Row | None = None,
    heals: bool = False,
    amount: str = "",
    saved: Scale = "half",
    secret: bool = False,
    hit: int | None = None,
) -> None:
    """Ask for an amount, or for the hit points of one who has none yet.

    Those who made `save` may take less. With `heals`, Enter heals and nothing hurts.
    """
    state = controller.state
    if not targets[1:] and HP.key not in state.numbers(targets[0]):
        ask_numbers(owner, controller, targets[0])
        return
    popup = Popup(owner)
    field = LineEdit("Healing", "7, or 2d8+4") if heals else LineEdit("Damage", _EXAMPLES)
    field.setMinimumWidth(px(190))
    field.setText(amount)
    field.selectAll()
    field.widen_for_text()
    is_by_degree = bool(rulebook(state).fights.save_shares)
    labels = {name: name for name in _SAVED_TAKE} | ({"Half": "Basic save"} if is_by_degree else {})
    share = Segments(labels, field.setFocus) if save else None
    if share and saved == "none":
        share.choose("None")
    counts_wounds = rulebook(state).fights.tallies and any(is_pc(state, who) for who in targets)
    critical = QCheckBox("From a critical hit") if counts_wounds and not (heals or save) else None

    def deal(heals: bool) -> None:
        action = damage_to(controller.state, targets, field.text(), heals)
        action = replace(action, secret=secret, hit=hit)
        if save and share and not action.heals:
            action = replace(action, saved=_SAVED_TAKE[share.value()], save=save.id)
        is_ticked = bool(critical and critical.isChecked())
        controller.attempt(replace(action, critical=action.critical or is_ticked))

    def edit() -> None:
        popup.close()
        ask_numbers(owner, controller, targets[0])

    popup.on_enter = partial(popup.finish, partial(deal, heals))
    top: list[Item] = [
        title_label(names_of(state, targets), secret or controller.engine.secret),
        None,
    ]
    if not targets[1:] and (points := hit_points(state.sheet(targets[0]))):
        top.insert(1, Label(f"{points[0]}/{points[1]}", "muted"))
        top.append(QuietButton("Set…", edit, "Hit points, temporary ones and AC"))
    if heals:
        buttons = [Button("Heal", popup.on_enter, role="primary", name="Heal them")]
    else:
        buttons = [Button("Damage", popup.on_enter, role="primary", name="Deal the damage")]
        buttons += [] if save else [Button("Heal", partial(popup.finish, partial(deal, True)))]
    body = column(row(*top), row(field, *buttons), *([critical] if critical else []))
    if share:
        body.addLayout(row(Label("For those who made it", "muted"), share))
    if defences := defences_of(state, targets):
        body.addWidget(Label(defences, "muted", 0.88, wrap=True))
    popup.show_body(body, field)


def ask_numbers(owner: QWidget, controller: Controller, who: str, first: Field = HP) -> None:
    numbers, popup, form = controller.state.numbers(who), Popup(owner), QFormLayout()
    fields: dict[str, LineEdit] = {}
    for field in (HP, MAX_HP, TEMP, AC):
        fields[field.key] = LineEdit(field.label, text=str(numbers.get(field.key, "")))
        fields[field.key].setMaximumWidth(px(70))
        form.addRow(Label(field.label), fields[field.key])

    def keep() -> None:
        typed = {field.key: typed_number(fields[field.key]) for field in (MAX_HP, HP, TEMP, AC)}
        changed = {key: value for key, value in typed.items() if value != numbers.get(key)}
        controller.attempt(setting_numbers(controller.state, who, changed))

    popup.on_enter = partial(popup.finish, keep)
    done = Button("Set", popup.on_enter, role="primary")
    title = title_label(controller.state.name(who))
    popup.show_body(column(title, form, row(None, done)), fields[first.key])
