"""A campaign played by lines, with seeded dice and a clock that ticks."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from gmscreen.campaign.state import Settings
from gmscreen.dice.sources import Dice, TypedDice
from gmscreen.engine.engine import Engine, run_line
from gmscreen.games.registry import ADD_ONS, with_game, with_luck
from gmscreen.play import gate, replay
from gmscreen.refusal import Refusal
from gmscreen.wording import row_words

EVENING = datetime(2026, 3, 6, 19, 30, tzinfo=UTC)


def campaign_under(rules, name="The Salt Road", now=EVENING):
    """`rules` is a Luck rule or `none`, with ladder and chips; or `game:lfg`, for that alone."""
    if rules.startswith("game:"):
        return gate.new_campaign(with_game(Settings(name), rules.removeprefix("game:")), now)
    return gate.new_campaign(with_luck(Settings(name, ADD_ONS), rules), now)


class Table:
    def __init__(self, luck, *lines, seed=1):
        self.now = EVENING
        self.dice = Dice(Random(seed))
        self.campaign = campaign_under(luck)
        for line in lines:
            self(line)

    def __call__(self, *lines):
        """Runs the lines, and gives the last one's JSON keys."""
        for line in lines:
            self.now += timedelta(seconds=40)
            reply = run_line(self.campaign, line, self.dice, self.now)
        return {"text": reply.text, **reply.keys}

    def preview(self, line):
        engine = Engine(self.campaign, self.dice, lambda: self.now)
        return engine.preview(engine.read(line))

    def refusal(self, move):
        """The message that refuses a line or an action, which must have changed nothing."""
        before = self.campaign.snapshot()
        with pytest.raises(Refusal) as refused:
            self(move) if isinstance(move, str) else self.act(move)
        assert self.campaign.snapshot() == before
        return str(refused.value)

    def result(self, *lines):
        keys = self(*lines)
        return keys["success"], keys["total"], keys["reached"]

    def act(self, action, *faces):
        dice = TypedDice(map(str, faces)) if faces else self.dice
        own, before, after = replay.decide(self.campaign, action, dice, self.now)
        for entry in (*before, own, *after):
            self.campaign.commit(entry)
        return own

    def id(self, name):
        return next(w for w, c in self.campaign.state.characters.items() if c.name == name)

    def sheet(self, name, key="luck"):
        return self(f'show "{name}"')[key]

    def sentences(self):
        rows = [row for row in self.campaign.log.rows if not row.struck]
        return [row_words(self.campaign.state, row).sentence() for row in rows]
