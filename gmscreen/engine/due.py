"""This module gathers all that is due just now, with the most pressing first."""

from gmscreen.engine.afflictions import next_stages
from gmscreen.engine.block_reminders import BlockReminders
from gmscreen.engine.cooldowns import uncounted_cooldowns
from gmscreen.engine.engine import Engine
from gmscreen.engine.holds import loose_holds
from gmscreen.engine.lost_hits import after_lost_hits
from gmscreen.engine.riders import riders_after_hits
from gmscreen.play.fights.offers import Reminder, reminders
from gmscreen.play.fights.regained_places import regained_places


class Due:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._from_blocks = engine, BlockReminders(engine)

    def now(self) -> list[Reminder]:
        campaign = self._engine.campaign
        pressing = (*next_stages(campaign), *regained_places(campaign), *loose_holds(campaign))
        abilities = (*riders_after_hits(campaign), *uncounted_cooldowns(campaign))
        usual = (*reminders(campaign), *self._from_blocks.due())
        due = (*after_lost_hits(campaign), *pressing, *usual, *abilities)
        return sorted(due, key=lambda one: one.offer.is_early)
