"""Percentile Luck in a campaign."""

from gmscreen.campaign.entries import Roll
from gmscreen.campaign.state import House
from gmscreen.games.base import Outcome, RollKind, RuleSet
from gmscreen.rules import percentile as rules
from gmscreen.rules.fields import Field

LUCK = Field(
    "percentile.luck",
    "Luck",
    rules.LOWEST_SCORE,
    rules.HIGHEST_SCORE,
    ("luck",),
    rules.NEW_SCORE,
    resource=True,
)


class Percentile(RuleSet):
    name = "percentile"
    title = "Percentile Luck"
    game = "“Luck - Ability Score and Checks”, a D&D 5e homebrew (World Anvil, world Lidoc)"
    summary = "Luck is an ability score. Roll d100 under it; it never runs out."
    reference = (
        "Luck is a score from 1 to 30. Rolling never changes it.",
        "Likely: grant it, with no roll.",
        "Fairly probable: a regular success, d100 at or under score × 5.",
        "Improbable: a hard success, at or under half of that, rounded down.",
        "Exceedingly improbable: an extreme success, at or under the score.",
        "A higher tier than was needed is a better find; a lower one fails, with a lesser find.",
        "Group Luck: the present PC with the lowest score rolls for everyone.",
        "If a skill suits the question better, roll the skill.",
    )
    examples = (
        "NAME luck",
        "NAME luck hard @ 30 # a dagger?",
        "party luck extreme",
        "set NAME luck=12",
    )
    fields = (LUCK,)
    luck = LUCK
    rolls = (
        RollKind(
            ("luck",),
            {tier: ("tier", tier) for tier in (rules.LIKELY, *rules.TIERS)},
            defaults={"tier": "regular"},
            party="lowest",
        ),
    )

    def target(self, roll: Roll) -> int | None:
        return None if _granted(roll) else rules.threshold(roll.score, roll.ask.tier)

    def dice(self, roll: Roll) -> tuple[int, ...]:
        return () if _granted(roll) else (100,)

    def judge(self, roll: Roll, house: House) -> Outcome:
        if _granted(roll):
            return Outcome(None, True)
        outcome = super().judge(roll, house)
        return outcome._replace(reached=rules.tier_reached(roll.score, outcome.total or 0))

    def describe(self, roll: Roll) -> str:
        return f"{roll.ask.tier.title()} {'Group Luck' if roll.ask.party else 'Luck'}"

    def needs(self, roll: Roll) -> str:
        thresholds = "/".join(str(rules.threshold(roll.score, tier)) for tier in rules.TIERS)
        return f"{super().needs(roll)} ({thresholds})"

    def outcome(self, roll: Roll) -> str:
        if _granted(roll):
            return "Granted"
        if roll.reached is None:
            return super().outcome(roll)
        return (
            f"{roll.reached.title()} success" if roll.success else f"Failure, {roll.reached} only"
        )

    def remark(self, roll: Roll) -> str:
        if roll.reached in (None, roll.ask.tier):
            return ""
        if roll.success:
            return "More than was needed: a better find."
        return "A lesser find, as consolation."


def _granted(roll: Roll) -> bool:
    return roll.ask.tier == rules.LIKELY
