"""This module mounts the fight's panel, its layout, its keys, and its views on the stage."""

from functools import partial
from typing import TYPE_CHECKING

from gmscreen.campaign.fights.entries import Blows
from gmscreen.campaign.rows import Row
from gmscreen.engine.afflictions import is_followed_up
from gmscreen.play.fights.actions import LeaveFight, StepTurn
from gmscreen.play.fights.further_damage import save_before
from gmscreen.play.fights.own_attacks import hit_in
from gmscreen.play.fights.saves import can_be_hurt
from gmscreen.play.fights.turned_saves import needless_condition
from gmscreen.ui.fight import BACK_KEY, NEXT_KEY
from gmscreen.ui.fight.blow_strip import BlowStrip
from gmscreen.ui.fight.own_attack import HitStrip
from gmscreen.ui.fight.reminders import ReminderStrip
from gmscreen.ui.fight.save_strip import SaveStrip, TurnedSaveLine
from gmscreen.ui.frame import Dock, DockPlace, Frame, Item, Layout, Section
from gmscreen.ui.monsters import add_foes
from gmscreen.ui.widgets import Panel

if TYPE_CHECKING:
    from gmscreen.ui.fight.blow_view import BlowView


def mount(frame: Frame) -> None:
    controller, layouts = frame.controller, frame.layouts

    def is_on() -> bool:
        return bool(controller.state.turns.order)

    def is_blow(row: Row) -> bool:
        return isinstance(row.entry, Blows)

    def takes_changes(row: Row) -> bool:
        return is_blow(row) and controller.campaign.log.row(row.id) is not None

    def takes_damage(row: Row) -> bool:
        if is_followed_up(controller.campaign, row):
            return False
        return bool(can_be_hurt(controller.state, row) or save_before(controller.campaign, row))

    def has_hit(row: Row) -> bool:
        return hit_in(controller.campaign, row) is not None

    def has_turned(row: Row) -> bool:
        return needless_condition(controller.campaign, row) is not None

    def make_panel() -> Panel:
        from gmscreen.ui.fight.panel import FightPanel

        return FightPanel(controller)

    def make_view() -> "BlowView":
        from gmscreen.ui.fight.blow_view import BlowView

        return BlowView(controller)

    places = {Layout.FIGHT: DockPlace.LEFT, Layout.PLAY: DockPlace.TAB}
    layouts.add(Dock("fight", "Fight", make_panel, places, closed_in=[Layout.PLAY]))
    layouts.bring_up(Layout.FIGHT, is_on)
    frame.centre.add_footer(ReminderStrip(controller))
    frame.centre.add_view(is_blow, make_view)
    frame.centre.add_strip(takes_changes, partial(BlowStrip, controller))
    frame.centre.add_strip(takes_damage, partial(SaveStrip, controller))
    frame.centre.add_strip(has_hit, partial(HitStrip, controller))
    frame.centre.add_strip(has_turned, partial(TurnedSaveLine, controller))
    forwards, back, onwards, end = (
        partial(controller.do, action)
        for action in (
            StepTurn(),
            StepTurn(backwards=True),
            StepTurn(whole_round=True),
            LeaveFight(),
        )
    )
    frame.menus.add(
        Section.FIGHT,
        Item("add-foes", "Add foes…", partial(add_foes, frame, controller), letter="I"),
        Item("next-turn", "Next turn", forwards, f"{NEXT_KEY}; Ctrl+Enter", letter="]"),
        Item("last-turn", "Previous turn", back, BACK_KEY, letter="["),
        Item("next-round", "Next round", onwards, shown=is_on),
        Item("end-fight", "End the fight", end, shown=is_on),
    )
