"""What each open follow-up would cost and do, found by trying it on a draft."""

from collections import Counter
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.campaign.entries import Die, Help, Move, Roll
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import GM
from gmscreen.dice.faces import faces_of
from gmscreen.dice.sources import Dice, FaceNeeded, KeptDice, PromptedDice
from gmscreen.games import FIELDS, RULES, follow_up_kind, rules_in_use
from gmscreen.games.base import FollowUpKind, Offer
from gmscreen.games.chips import COLOUR_OF_KEY
from gmscreen.play.actions import FollowUp, Step
from gmscreen.refusal import Refusal
from gmscreen.rules import rolling
from gmscreen.rules.draft import Draft
from gmscreen.rules.odds import percent

_MOST_POINTS = 100
_MOST_TOGETHER = 8


class WayOut(Struct, frozen=True):
    action: FollowUp
    label: str
    """`Red +3`, `Nudge 3`, `Red +3 and White +1`."""
    cost: str
    """`last one`, `1 of 2 Clarity`."""
    result: str
    """`makes 11: success`, `45%`."""
    gains: bool
    """It turns a failure into a success, or reaches a higher rung or tier."""
    chance: Fraction | None = None
    """For one that takes a new die."""
    spends: str = ""
    """The key of the number that pays for it, unless it is several together."""

    @property
    def colour(self) -> str:
        return COLOUR_OF_KEY.get(self.spends, "")


def ways_out(campaign: Campaign, row: Row, who: str) -> list[WayOut]:
    """Those that gain something first, the smallest first; then gambles; then the rest."""
    roll = row.roll_of(who)
    if roll is None or who == GM or who not in campaign.state.characters:
        return []
    return _Trial(campaign, row, roll).all() if campaign.log.is_open(row, who) else []


class _Trial:
    def __init__(self, campaign: Campaign, row: Row, roll: Roll) -> None:
        self.campaign, self.row, self.roll = campaign, row, roll

    def all(self) -> list[WayOut]:
        state = self.campaign.state
        offers = [
            offer
            for rule in rules_in_use(state.settings)
            if rule.name == self.roll.ask.rule or any(kind.any_rule for kind in rule.follow_ups)
            for offer in rule.offers(state, self.roll)
        ]
        ways = {offer: way for offer in offers if (way := self._way((offer.step,)))}
        found = []
        for offer, way in ways.items():
            found.append(way)
            if self._kind(offer.step.kind).takes_amount and not way.gains:
                found += self._least_that_gains(offer)
        small = [offer for offer, way in ways.items() if offer.points and not way.gains]
        if any(way.gains for way in found):
            # Two small chips may be a better bargain than the large one, or than Luck.
            small = [offer for offer in small if self._kind(offer.step.kind).any_rule]
        found += self._together(small)
        gamble_rank = 3 if self.roll.success else 1
        return sorted(found, key=lambda w: 0 if w.gains else 2 if w.chance is None else gamble_rank)

    def _kind(self, name: str) -> FollowUpKind:
        return follow_up_kind(self.roll.ask, name)

    def _try(self, steps: tuple[Step, ...], dice: Dice) -> Roll:
        return rolling.follow_up(Draft(self.campaign, dice), self.roll, steps)

    def _gains(self, after: Roll) -> bool:
        if self.roll.success:
            return after.reached != self.roll.reached
        return bool(after.success)

    def _way(self, steps: tuple[Step, ...]) -> WayOut | None:
        chance = None
        try:
            after = self._try(steps, PromptedDice([], lambda _: True, Dice()))
        except Refusal:
            return None
        except FaceNeeded as needed:
            dice = [Die(needed.sides, face, "app") for face in faces_of(needed.sides)]
            tries = [self._try(steps, KeptDice([die])) for die in dice]
            chance = Fraction(sum(bool(roll.success) for roll in tries), len(tries))
            after = min(tries, key=lambda roll: bool(roll.success))
        taken = after.helps[len(self.roll.helps) :]
        labels = Counter(map(self._label, taken))
        gains = chance is None and self._gains(after)
        paid = None if steps[1:] else self._payment(after)
        return WayOut(
            FollowUp(self.roll.who, steps, self.row.id),
            " and ".join(label if n == 1 else f"{n} × {label}" for label, n in labels.items()),
            self._joint_cost(after) if steps[1:] else self._cost(paid) if paid else "free",
            percent(chance) or self._result(after, gains),
            gains,
            chance,
            paid.key if paid else "",
        )

    def _label(self, taken: Help) -> str:
        label = self._kind(taken.kind).label(taken)
        return label.replace("+", "−") if RULES[self.roll.ask.rule].rolls_under else label

    def _payment(self, after: Roll) -> Move | None:
        """The follow-up is paid for before its result is settled, so this is the first new move."""
        first = next(iter(Counter(after.moved) - Counter(self.roll.moved)), None)
        return first if first and first.who == self.roll.who and first.amount < 0 else None

    def _joint_cost(self, after: Roll) -> str:
        """The label counts the chips; this names what the others cost."""
        taken = after.helps[len(self.roll.helps) :]
        alone = (
            self._payment(self._try((Step(h.kind, h.choice, h.points),), Dice()))
            for h in taken
            if not self._kind(h.kind).any_rule
        )
        return ", ".join(self._cost(paid) for paid in alone if paid) or f"{len(taken)} together"

    def _cost(self, paid: Move) -> str:
        field = FIELDS[paid.key]
        held = field.value(self.campaign.state.numbers(self.roll.who))
        if field.key in COLOUR_OF_KEY:
            return "last one" if held == 1 else f"1 of {held}"
        return f"{-paid.amount} of {field.amount(held)}"

    def _result(self, after: Roll, gains: bool) -> str:
        if not gains:
            missed = ": still fails" if after.fumble else ": not enough"
            return f"makes {after.total}{missed if after.success is False else ''}"
        rule = RULES[after.ask.rule]
        exceeds = after.reached and (self.roll.success or rule.outcome(after) != "Success")
        return f"makes {after.total}: {(after.reached or '').title() if exceeds else 'success'}"

    def _least_that_gains(self, offer: Offer) -> list[WayOut]:
        if self.roll.success and self.roll.reached is None:
            return []
        gap = abs((self.roll.total or 0) - (self.roll.target or 0))
        way = self._way((Step(offer.step.kind, offer.step.choice, gap),)) if gap > 1 else None
        return [way] if way and way.gains else []

    def _together(self, offers: list[Offer]) -> list[WayOut]:
        """The smallest set of these that gains what none of them does alone."""
        roll = self.roll
        if roll.total is None or roll.target is None or (roll.success and not roll.reached):
            return []
        # One that can be taken only once, such as an effort, counts with its best choice.
        best = {
            (o.step.kind, o.step.choice if self._kind(o.step.kind).any_rule else ""): o
            for o in sorted(offers, key=lambda offer: offer.points)
        }
        sets: dict[int, tuple[Step, ...]] = {0: ()}
        for offer in reversed(best.values()):
            multiples = _multiples(offer, self._kind(offer.step.kind).takes_amount)
            for points, steps in list(sets.items()):
                for count, more in enumerate(multiples, 1):
                    reach, joined = points + count * offer.points, (*steps, *more)
                    if reach - offer.points >= _MOST_POINTS or len(joined) > _MOST_TOGETHER:
                        break
                    if reach not in sets or len(joined) < len(sets[reach]):
                        sets[reach] = joined
        for points, steps in sorted(sets.items()):
            if len(steps) > 1 and self._would_gain(steps, points) and (way := self._way(steps)):
                return [way]
        return []

    def _would_gain(self, steps: tuple[Step, ...], points: int) -> bool:
        """Judged without paying, which is much quicker than trying it."""
        helps = (*(Help(step.kind, step.choice) for step in steps), Help("", points=points))
        helped = replace(self.roll, helps=(*self.roll.helps, *helps))
        return self._gains(rolling.judged(helped, self.campaign.state.settings.house))


def _multiples(offer: Offer, takes_amount: bool) -> list[tuple[Step, ...]]:
    """The steps for taking it once, twice, and so on."""
    step = offer.step
    if takes_amount:
        return [(Step(step.kind, step.choice, n),) for n in range(1, offer.stock + 1)]
    return [(step,) * n for n in range(1, min(offer.stock, _MOST_TOGETHER) + 1)]
