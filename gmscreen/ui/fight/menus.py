"""This module holds a fighter's menu, and the menu that adds to a fight."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from gmscreen.campaign.rolls import RollRequest
from gmscreen.commands.fights.foes import foe_roll
from gmscreen.commands.fights.lines import saving
from gmscreen.commands.reader import Reader
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import Action, MakeRoll
from gmscreen.play.fights import actions as a
from gmscreen.play.fights.fighters import (
    initiative_bonus,
    like_foes,
    order_is_chosen,
    pack_of,
    stealth_for_initiative,
)
from gmscreen.play.fights.naming import unmasking
from gmscreen.rules.health import MAX_BONUS
from gmscreen.rules.rule_set import DIFFICULTY
from gmscreen.text import MAX_NAME, capitalised, required_line, signed
from gmscreen.ui.fight.damage import ask_numbers
from gmscreen.ui.fight.foe_dialog import FoeDialog
from gmscreen.ui.monsters import add_foes
from gmscreen.ui.widgets import Button, Label, Popup, SpinBox, add_item, escaped, row
from gmscreen.ui.widgets.questions import ask
from gmscreen.wording.fights.fighters import names_of


def fill_fighter_menu(menu: QMenu, owner: QWidget, controller: Controller, who: str) -> None:
    def add(text: str, action: Action) -> None:
        add_item(menu, text, partial(controller.do, action))

    state = controller.state
    order, kin = state.turns.order, like_foes(state, who)
    if foe := state.foes.get(who):
        add_item(menu, "Edit…", lambda: FoeDialog(owner, controller, who).open())
        _add_rolls(menu, owner, controller, who)
        words = "Show to the players" if foe.hidden else "Keep secret from the players"
        hiding = a.Traits(hidden=not foe.hidden)
        add(words, a.EditFighters((who,), hiding))
        if kin[1:]:
            words = f"Show all {len(kin)}" if foe.hidden else f"Keep all {len(kin)} secret"
            add(words, a.EditFighters(kin, hiding))
        if foe.is_disguised:
            add("Unmask", unmasking(state, who))
        else:
            add_item(menu, "Disguise…", partial(_ask_alias, owner, controller, who))
        if kin[1:] and any(state.foes[other].is_disguised for other in kin):
            add(f"Unmask all {len(kin)}", a.EditFighters(kin, a.Traits(details=(("alias", None),))))
    add_item(menu, "Hit points and AC…", partial(ask_numbers, owner, controller, who))
    if not order_is_chosen(state):
        add_item(menu, "Initiative bonus…", partial(_ask_bonus, owner, controller, who))
        stealth = stealth_for_initiative(state, who) if foe else None
        if stealth is not None and stealth != initiative_bonus(state, who):
            hidden = tuple(one for one in pack_of(state, who) if state.foes[one].hidden)
            sneaking = a.EditFighters(hidden, a.Traits(bonus=stealth))
            add(f"Stealth {signed(stealth)} for initiative", sneaking)
    menu.addSeparator()
    for text, to in (("Move up", order.index(who) - 1), ("Move down", order.index(who) + 1)):
        if 0 <= to < len(order):
            add(text, a.EditFighters((who,), position=to))
    add("Take out of the fight", a.LeaveFight((who,)))
    if kin[1:]:
        add(f"Take out all {len(kin)}", a.LeaveFight(kin))


def _ask_alias(owner: QWidget, controller: Controller, who: str) -> None:
    def disguise(amount: int, typed: str) -> None:
        alias = required_line(typed, "A disguise's name", MAX_NAME)
        controller.attempt(a.EditFighters((who,), a.Traits(details=(("alias", alias),))))

    title = f"Disguise {controller.state.name(who)}"
    ask(owner, title, "Disguise", disguise, note="Known to the players as")


def _add_rolls(menu: QMenu, owner: QWidget, controller: Controller, who: str) -> None:
    def roll(amount: int, typed: str) -> None:
        reader = Reader(controller.campaign, typed)
        action = foe_roll(reader, who)
        if reader.index < len(reader.tokens):
            raise reader.unexpected()
        controller.attempt(replace(action, note=reader.roll.label if reader.roll else ""))

    title = f"{controller.state.name(who)} rolls"
    add_item(menu, "Roll dice…", partial(ask, owner, title, "Roll", roll, note="d20+4 vs 15"))
    for rule in rulebook(controller.state).games:
        for kind in (kind for kind in rule.spoken_rolls() if kind.alone == "anyone"):
            if difficulty := kind.choice(DIFFICULTY):
                rungs = menu.addMenu(escaped(capitalised(kind.name)))
                for value in difficulty.values():
                    rolling = MakeRoll(
                        RollRequest(rule.name, kind.name).having(difficulty=value), who
                    )
                    add_item(rungs, difficulty.label(value), partial(controller.do, rolling))


def fill_add_menu(menu: QMenu, owner: QWidget, controller: Controller) -> None:
    def add(text: str, action: Action) -> None:
        add_item(menu, text, partial(controller.do, action))

    def save(amount: int, title: str) -> None:
        controller.attempt(saving(controller.campaign, title))

    state = controller.state
    add_item(menu, "Foes…", partial(add_foes, owner, controller))
    if missing := tuple(who for who in state.party() if who not in state.turns.places):
        add("The party", a.JoinFight(missing))
    for who in (who for who in state.in_play() if who not in state.turns.places):
        add(state.name(who), a.JoinFight((who,)))
    menu.addSeparator()
    if state.turns.round and order_is_chosen(state):
        add("A new round", a.StepTurn(whole_round=True))
    slots = () if order_is_chosen(state) else state.turns.places.values()
    if slots and all(slot.initiative is not None for slot in slots):
        add("Roll initiative again", a.RollInitiative())
    if state.foes:
        title, page = "Save these foes, to fight another day", "A page's title, new or old"
        add_item(menu, "Save to a page…", partial(ask, owner, title, "Save", save, note=page))


def _ask_bonus(owner: QWidget, controller: Controller, who: str) -> None:
    bonus, popup = initiative_bonus(controller.state, who), Popup(owner)
    box = SpinBox("Initiative bonus", -MAX_BONUS, MAX_BONUS, bonus, signed=True)
    pack = pack_of(controller.state, who)

    def keep() -> None:
        controller.attempt(a.EditFighters(pack, a.Traits(bonus=box.typed_value())))

    popup.on_enter = partial(popup.finish, keep)
    done = Button("Set", popup.on_enter, role="primary")
    title = Label(f"Initiative bonus of {names_of(controller.state, pack)}")
    popup.show_body(row(title, box, done), box)
