"""Chips in a campaign: holding them, and their bonus to any roll."""

from collections import Counter

from gmscreen.campaign.entries import Entry, Help, Roll
from gmscreen.campaign.state import Event, Numbers, State
from gmscreen.games.base import FollowUpKind, Offer, RuleSet
from gmscreen.play.actions import Step
from gmscreen.refusal import Refusal
from gmscreen.rules import chips as rules
from gmscreen.rules.draft import Draft
from gmscreen.rules.fields import Field, HouseRule

HELD = {
    colour: Field(
        f"chips.{colour}",
        f"{colour.title()} chip",
        0,
        1_000_000,
        (colour,),
        optional=True,
        resource=True,
        spendable=True,
        unit=f"{colour.title()} chip",
    )
    for colour in rules.CHIPS
}
COLOUR_OF_KEY = {field.key: colour for colour, field in HELD.items()}
GENEROUS = HouseRule(
    "chips.generous",
    "Extraordinary Luck draws Blue on a 2",
    "As the game has it, Very Lucky draws more Blues than Extraordinary Luck.",
    False,
)
ODD_DICE = HouseRule(
    "chips.odd-dice", "Bumps step through d5 and d7", "For tables that own those dice.", False
)
EXPIRE = HouseRule(
    "chips.expire",
    "White, Red and Blue expire at sunrise",
    "When off, unspent chips are kept.",
    False,
)


def held(numbers: Numbers) -> dict[str, int]:
    """The colours that are held, smallest first, with their counts."""
    return {colour: count for colour, field in HELD.items() if (count := field.value(numbers))}


def drawn_in(entry: Entry) -> Counter[tuple[str, str]]:
    """How many chips it dealt, by holder and key."""
    return Counter((dice.who, HELD[colour].key) for dice in entry.thrown for colour in dice.chips)


def _bonus(draft: Draft, roll: Roll, step: Step) -> Help:
    if not step.choice:
        raise Refusal("Name the chip's colour.")
    if roll.total is None:
        raise Refusal("That roll has no die to add to: spend the chip on its own.")
    draft.pay(roll.who, HELD[step.choice], 1)
    return Help("chip", step.choice, rules.CHIPS[step.choice].bonus)


def _card_line(colour: str, chip: rules.Chip) -> str:
    parts = [f"soaks {len(chip.soak)}d{chip.soak[0]}", f"bonus +{chip.bonus}"]
    if chip.steps:
        parts.append(f"small die +{chip.steps}, to d{chip.largest_small_die} at most")
    if chip.d20_to > 20:
        parts.append(f"d20 to d{chip.d20_to}, d24 to d{chip.d24_to}")
    return f"{colour.title()}: {'; '.join(parts)}."


class Chips(RuleSet):
    name = "chips"
    title = "Chips"
    summary = "Drawn at each sunrise, and spent on a bonus, a larger die or a soak."
    reference = (
        "Every PC draws chips at sunrise. A chip is spent once, on one thing.",
        "A bonus comes after the die, always in the roller's favour. A bump is declared before it.",
        *(_card_line(colour, chip) for colour, chip in rules.CHIPS.items()),
        "Green and higher also stop a critical failure, or buy advancement.",
    )
    examples = (
        "sunrise",
        "NAME draw",
        "NAME chip red",
        "NAME spend red",
        "NAME soak 9 red",
        "NAME roll d20 vs 15 bump green",
        "NAME advance green # a new skill",
        "give NAME gold",
        "take NAME 2 red",
        "move NAME red to NAME",
    )
    fields = tuple(HELD.values())
    house_rules = (GENEROUS, ODD_DICE, EXPIRE)
    follow_ups = (
        FollowUpKind(
            ("chip", "chips"),
            _bonus,
            lambda taken: f"{taken.choice.title()} +{taken.points}",
            {colour: colour for colour in rules.CHIPS},
            any_rule=True,
        ),
    )

    def offers(self, state: State, roll: Roll) -> list[Offer]:
        return [
            Offer(Step("chip", colour), rules.CHIPS[colour].bonus, count)
            for colour, count in held(state.numbers(roll.who)).items()
        ]

    def on_event(self, draft: Draft, who: str, event: Event) -> None:
        if event == "sunrise" and draft.house[EXPIRE.key]:
            for colour in rules.EXPIRING:
                draft.shift(who, HELD[colour], -HELD[colour].high)
