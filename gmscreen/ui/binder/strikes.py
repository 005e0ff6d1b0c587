"""This module asks whom a page's attack is aimed at, and whether its dice add to a hit."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.saved import GM
from gmscreen.engine.page_strikes import PageStrike
from gmscreen.model.controller import Controller
from gmscreen.play.fights.actions import MendBlows
from gmscreen.play.fights.fighters import is_passed_over
from gmscreen.play.fights.further_damage import damage_offers
from gmscreen.rules.health import AC
from gmscreen.ui.fight.damage import ask_numbers
from gmscreen.ui.monsters.targets import attack_items
from gmscreen.ui.widgets import add_item
from gmscreen.wording.fights.blows import attack_label


def fill_targets(
    owner: QWidget,
    controller: Controller,
    strike: PageStrike,
    roll: Callable[[], object],
    menu: QMenu,
) -> None:
    def add(menu: QMenu, who: str) -> None:
        for words, action in attack_items(controller.campaign, strike.at(who)):
            if AC.key in state.numbers(who):
                add_item(menu, words, partial(controller.do, action))
            else:
                add_item(menu, words, partial(ask_numbers, owner, controller, who, AC))

    state, party = controller.state, controller.state.party()
    if attack := strike.at(GM).spell:
        add_item(menu, f"{attack_label(attack)}, at:")
    for who in party:
        add(menu, who)
    if others := [w for w in state.turns.order if w not in party and not is_passed_over(state, w)]:
        more = menu.addMenu("Another target")
        for who in others:
            add(more, who)
    menu.addSeparator()
    add_item(menu, "Only roll it", roll)


def adding(controller: Controller, dice: str) -> MendBlows | None:
    """Return the action that adds dice to a page's hit, or to a save's damage, on the stage."""
    offers = damage_offers(controller.campaign, controller.shown_row(), GM, dice, "half")
    return next((offer for offer in offers if isinstance(offer, MendBlows)), None)


def fill_adding(
    controller: Controller, action: MendBlows, roll: Callable[[], object], menu: QMenu
) -> None:
    shown = controller.shown_row()
    dealt = max(blow.whole for blow in blows_of(shown)) if shown else 0
    words = f"Add it to the {dealt} already dealt" if dealt else "Deal it as that hit's damage"
    add_item(menu, words, partial(controller.do, action))
    add_item(menu, "Only roll it", roll)
