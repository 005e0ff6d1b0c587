"""A row's menu offers to note, pin, correct, strike out or hide it."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from gmscreen.campaign.fights.entries import Blows
from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import Fix, SetSecret, Strike
from gmscreen.play.secrecy import can_be_revealed
from gmscreen.rules.attributes import EDGE
from gmscreen.rules.rolling import MAX_MODIFIER
from gmscreen.rules.rule_set import DIFFICULTY, RollKind
from gmscreen.ui import widgets
from gmscreen.ui.fight.blow_strip import fill_blow_fixes
from gmscreen.ui.log.notes import PIN, edit_note, toggle_pin
from gmscreen.ui.widgets import Button, Label, Popup, SpinBox, add_item, column, escaped

_MAX_TARGET = 999_999


def can_strike(controller: Controller, row: Row) -> bool:
    this_session = controller.campaign.log.row(row.id) is not None
    return this_session and not row.struck and row.entry.mendable


def fill_row_menu(
    menu: QMenu, owner: QWidget, controller: Controller, row: Row, who: str | None = None
) -> None:
    """Add the items that apply to this row. `who` picks one roller of a group."""
    note = "Edit the note…" if row.note or row.aside else "Add a note…"
    add_item(menu, note, lambda: edit_note(owner, controller, row))
    if (pinned := row.id in controller.state.pins) or not row.struck:
        add_item(menu, "Unpin" if pinned else PIN, partial(toggle_pin, controller, row))
    menu.addSeparator()
    fill_corrections(menu, owner, controller, row, who)


def fill_corrections(
    menu: QMenu, owner: QWidget, controller: Controller, row: Row, who: str | None = None
) -> None:
    """Add the items that change a row, strike it out, or change who sees it."""
    if can_strike(controller, row):
        if controller.engine.outdated(row):
            add_item(menu, "Update the results", controller.update_results)
        own = None if who is None else row.roll_of(who)
        if isinstance(row.entry, Blows):
            fill_blow_fixes(menu, owner, controller, row, ())
        elif len(row.rolls) == 1:
            _add_fixes(menu, owner, controller, row, row.rolls[0])
        elif own:
            _add_member(menu, owner, controller, row, own)
        else:
            for roll in row.rolls:
                theirs = menu.addMenu(escaped(controller.state.name(roll.who)))
                _add_member(theirs, owner, controller, row, roll)
        strike = "Strike out the whole row" if row.rolls[1:] else "Strike out"
        add_item(menu, strike, partial(controller.do, Strike(about=row.id)))
    if row.entry.mendable and not row.struck:
        menu.addSeparator()
        if can_be_revealed(controller.state, row):
            add_item(menu, "Reveal", partial(controller.do, SetSecret(row.id, False)))
        if not row.is_withheld:
            add_item(menu, "Make secret", partial(controller.do, SetSecret(row.id, True)))


def _add_member(menu: QMenu, owner: QWidget, controller: Controller, row: Row, roll: Roll) -> None:
    _add_fixes(menu, owner, controller, row, roll)
    strike = partial(controller.do, Strike(roll.who, row.id))
    add_item(menu, f"Strike out {controller.state.name(roll.who)}'s roll", strike)


def _add_fixes(menu: QMenu, owner: QWidget, controller: Controller, row: Row, roll: Roll) -> None:
    state, kind = controller.state, rulebook(controller.state).find_kind(roll.request)
    if kind is None or (roll.who != GM and state.sheet(roll.who) is None):
        return
    if roll.answers():
        faces = "Change what the dice showed" if roll.dice[1:] else "Change what the die showed"
        add_item(menu, faces, partial(controller.do, Fix(roll.who, row.id, new_faces=True)))
    if numbers := [name for name in ("modifier", "target") if name in kind.takes]:
        fix = partial(_fix_numbers, owner, controller, row, roll, kind)
        add_item(menu, f"Change the {' or '.join(numbers)}…", fix)
    if choice := kind.choice(DIFFICULTY):
        harder = menu.addMenu("Change the difficulty")
        for tier in choice.values():
            if tier != roll.request.choice(DIFFICULTY) or roll.request.number("raised"):
                fix_tier = Fix(roll.who, row.id, new_faces=not roll.answers(), difficulty=tier)
                add_item(harder, choice.label(tier), partial(controller.do, fix_tier))
    for name, labels in _other_options(state, roll, kind).items():
        options = menu.addMenu(f"Change the {'advantage' if name == EDGE.name else name}")
        for value, label in labels.items():
            if value != roll.request.choice(name):
                fix_option = Fix(roll.who, row.id, options=((name, value),))
                add_item(options, label, partial(controller.do, fix_option))
    if takers := _other_rollers(state, row, roll, kind):
        give = menu.addMenu("Change who rolled")
        for taker in takers:
            hand_over = partial(controller.do, Fix(roll.who, row.id, roller=taker))
            add_item(give, state.name(taker), hand_over)


def _other_options(state: State, roll: Roll, kind: RollKind) -> dict[str, dict[str, str]]:
    """Return the attributes, skills and edges that the roll could have had, with their labels."""
    options, character = {}, state.characters.get(roll.who)
    if character and rulebook(state).uses(roll.request.rule):
        if choice := kind.choice("attribute"):
            none = {} if choice.required else {"": "None"}
            options[choice.name] = {value: choice.label(value) for value in choice.values()} | none
        if "skill" in kind.takes and character.skills:
            options["skill"] = {skill.name: skill.name for skill in character.skills} | {"": "None"}
        if choice := kind.choice(EDGE.name):
            options[choice.name] = {edge: edge.title() for edge in choice.values()} | {"": "Normal"}
    return options


def _other_rollers(state: State, row: Row, roll: Roll, kind: RollKind) -> list[str]:
    if not rulebook(state).uses(roll.request.rule):
        return []
    rollers = state.in_play() + ([GM] if kind.alone == "anyone" else [])
    return [who for who in rollers if not row.roll_of(who)]


def _fix_numbers(
    owner: QWidget, controller: Controller, row: Row, roll: Roll, kind: RollKind
) -> None:
    popup, request, options = Popup(owner), roll.request, kind.takes
    boxes: dict[str, SpinBox] = {}
    if "modifier" in options:
        boxes["modifier"] = SpinBox("Modifier", -MAX_MODIFIER, MAX_MODIFIER, request.modifier, True)
    if "target" in options and request.target is None:
        boxes["target"] = SpinBox("Target", 0, _MAX_TARGET)
        boxes["target"].setSpecialValueText("none")
    elif "target" in options:
        boxes["target"] = SpinBox("Target", -_MAX_TARGET, _MAX_TARGET, request.target or 0)
    before = {name: box.value() for name, box in boxes.items()}

    def save() -> None:
        new = {name: b.value() for name, b in boxes.items() if b.typed_value() != before[name]}
        if new:
            fix = Fix(roll.who, row.id, modifier=new.get("modifier"), target=new.get("target"))
            controller.attempt(fix)

    popup.on_enter = lambda: popup.finish(save)
    fields = [widgets.row(Label(name.title()), None, box) for name, box in boxes.items()]
    hint = Label("The dice stay as they fell.", "muted")
    done = Button("Change", popup.on_enter, role="primary")
    popup.show_body(column(*fields, widgets.row(hint, None, done)), next(iter(boxes.values())))
