"""Damage with its soak, and a fighter's other numbers."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import Action
from gmscreen.play.fight_actions import Damage, EditFighters, Soak, Traits
from gmscreen.play.fight_checks import MAX_BONUS
from gmscreen.refusal import Refusal
from gmscreen.rules.health import MOST_HIT_POINTS
from gmscreen.ui.theme import px
from gmscreen.ui.turns.fighters import Fighter
from gmscreen.ui.widgets import Button, Label, Popup, SpinBox, column, row


def soaking_chips(state: State, fighter: Fighter) -> dict[str, int]:
    numbers, soaks = state.numbers(fighter.id), rulebook(state).soaks
    return {word: n for word, soak in soaks.items() if (n := numbers.get(soak.field.key))}


def ask_damage(owner: QWidget, controller: Controller, fighter: Fighter) -> None:
    """For one who can neither lose hit points nor soak, it asks for their hit points instead."""
    state, kept = controller.state, fighter.hit_points is not None
    chips = soaking_chips(state, fighter)
    if not kept and not chips:
        ask_hit_points(owner, controller, fighter)
        return
    popup, amount = Popup(owner), SpinBox("Damage", 1, MOST_HIT_POINTS, 1)

    def do(action: Action) -> None:
        popup.finish(lambda: controller.attempt(action))

    def hurt(sign: int) -> None:
        do(Damage((fighter.id,), amount.typed_value(), sign < 0))

    def soak(colour: str) -> None:
        do(Soak(fighter.id, colour, amount.typed_value()))

    def need_a_chip() -> None:
        raise Refusal("Choose a chip to soak it with.")

    popup.on_enter = partial(hurt, 1) if kept else partial(popup.finish, need_a_chip)
    name = state.name(fighter.id)
    title = Label(f"{name}, {fighter.hit_points} hp" if kept else name, bold=True, elide=True)
    title.setMaximumWidth(px(260))
    parts: list[QWidget | QLayout] = [title]
    if kept:
        damage = Button("Damage", partial(hurt, 1), role="primary")
        parts.append(row(amount, damage, Button("Heal", partial(hurt, -1))))
    else:
        parts.append(row(Label("Damage"), amount, None))
    for colour, count in chips.items():
        dice = rulebook(state).soak(colour).dice
        text = f" Soak {dice} with {colour.title()}"
        button = Button(text + (f" ({count})" if count > 1 else ""), partial(soak, colour))
        parts.append(button)

    def set_hit_points() -> None:
        popup.close()
        ask_hit_points(owner, controller, fighter)

    parts.append(
        Button("Set hit points…" if kept else "Keep hit points…", set_hit_points, role="flat")
    )
    popup.show_body(column(*parts), amount)


def ask_hit_points(owner: QWidget, controller: Controller, fighter: Fighter) -> None:
    box = SpinBox("Hit points", 0, MOST_HIT_POINTS, fighter.hit_points or 1)
    _ask(
        owner,
        controller,
        box,
        lambda number: EditFighters((fighter.id,), Traits(hit_points=number)),
    )


def ask_bonus(owner: QWidget, controller: Controller, fighter: Fighter) -> None:
    box = SpinBox("Initiative bonus", -MAX_BONUS, MAX_BONUS, fighter.bonus, signed=True)
    _ask(owner, controller, box, lambda number: EditFighters((fighter.id,), Traits(bonus=number)))


def _ask(
    owner: QWidget, controller: Controller, box: SpinBox, action: Callable[[int], Action]
) -> None:
    popup = Popup(owner)
    popup.on_enter = lambda: popup.finish(lambda: controller.attempt(action(box.typed_value())))
    done = Button("Set", popup.on_enter, role="primary")
    popup.show_body(row(Label(box.accessibleName()), box, done), box)
