"""This module implements chips: who draws which at sunrise, and what each is worth."""

from functools import partial
from typing import NamedTuple

from gmscreen.campaign.rolls import AppliedFollowUp, Roll, Thrown
from gmscreen.campaign.saved import GM, Numbers
from gmscreen.campaign.state import House, State
from gmscreen.dice.faces import die_name
from gmscreen.refusal import Refusal
from gmscreen.rules.draft import Draft
from gmscreen.rules.fields import Field, HouseRule, Level, Token
from gmscreen.rules.rule_set import (
    About,
    Deed,
    Doing,
    FollowUpKind,
    Offer,
    RuleSet,
    Step,
    TokenUses,
)
from gmscreen.text import counted, listed

NAME = "chips"


class Chip(NamedTuple):
    letter: str
    soak: str
    bonus: int
    steps: int = 0
    largest_small_die: int = 0
    d20_to: int = 20
    d24_to: int = 24
    high: bool = False
    """A Green or higher chip stops a critical failure, and can buy advancement."""


class Quality(NamedTuple):
    label: str
    endeavour: int
    dice: tuple[int, ...]
    colours: tuple[str, ...]


CHIPS = {
    "white": Chip("W", "1d3", 1),
    "red": Chip("R", "1d6", 3, 1, 12),
    "blue": Chip("B", "1d8", 5, 2, 14, 24, 30),
    "green": Chip("G", "2d6", 10, 3, 16, 30, 50, high=True),
    "bronze": Chip("Bz", "2d10", 15, 4, 16, 50, 60, high=True),
    "silver": Chip("Sv", "2d12", 20, 5, 16, 60, 100, high=True),
    "gold": Chip("Gd", "2d20", 30, 6, 16, 100, 120, high=True),
}
EXPIRING = ("white", "red", "blue")
QUALITIES = {
    "extraordinary": Quality(
        "Extraordinary Luck", 50, (3, 3, 3, 4), ("red", "red", "blue", "green")
    ),
    "very-lucky": Quality("Very Lucky", 30, (3, 3, 3), ("red", "blue", "blue")),
    "lucky": Quality("Lucky", 15, (3, 3, 3), ("red", "red", "blue")),
    "none": Quality("None", 0, (3, 3, 3), ("white", "red", "blue")),
    "bad": Quality("Bad Luck", -15, (3, 3), ("white", "red", "blue")),
    "very-bad": Quality("Very Bad Luck", -30, (3,), ("white", "red", "blue")),
    "tragic": Quality("Tragic Bad Luck", -50, (3,), ("white", "red", "red")),
}
_SMALL_DICE = (2, 3, 4, 6, 8, 10, 12, 14, 16)
_SMALL_DICE_WITH_ODD = (2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16)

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
        open=True,
        unit=f"{colour.title()} chip",
        token=Token(colour.title(), chip.letter, f"+{chip.bonus}", colour, "chip"),
    )
    for colour, chip in CHIPS.items()
}
QUALITY = Field(
    "chips.quality",
    "Luck quality",
    -50,
    50,
    ("quality",),
    longer_word="luck-quality",
    optional=True,
    open=True,
    levels=tuple(Level(q.endeavour, word, q.label) for word, q in QUALITIES.items()),
)
DRAWS = Field(
    "chips.draws",
    "Draws chips as an NPC",
    0,
    1,
    ("draws",),
    longer_word="draws-chips",
    optional=True,
    open=True,
    levels=(Level(0, "no-draws", "draws no chips"), Level(1, "draws", "draws chips")),
    flag=True,
    for_npcs=True,
)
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


def drawn(quality: str, face: int, generous_extraordinary: bool = False) -> str:
    if generous_extraordinary and quality == "extraordinary" and face == 2:
        return "blue"
    return QUALITIES[quality].colours[face - 1]


def bumped(sides: int, colour: str, odd_dice: bool = False) -> int:
    """Return the die that this chip turns a die into, or refuse if it is no larger."""
    chip = CHIPS[colour]
    steps = _SMALL_DICE_WITH_ODD if odd_dice else _SMALL_DICE
    larger = {20: chip.d20_to, 24: chip.d24_to}.get(sides, sides)
    if sides in steps:
        stepped = steps[min(steps.index(sides) + chip.steps, len(steps) - 1)]
        larger = min(stepped, chip.largest_small_die)
    if larger <= sides:
        raise Refusal(f"A {colour.title()} chip doesn't enlarge a {die_name(sides)}.")
    return larger


def held(numbers: Numbers) -> dict[str, int]:
    """Return the colours that are held, smallest first, with their counts."""
    return {colour: count for colour, field in HELD.items() if (count := field.value(numbers))}


def _bonus(draft: Draft, roll: Roll, step: Step) -> AppliedFollowUp:
    if not step.choice:
        raise Refusal("Name the chip's colour.")
    if roll.total is None:
        raise Refusal("That roll has no die to add to: spend the chip on its own.")
    draft.pay(roll.who, HELD[step.choice], 1)
    chip = CHIPS[step.choice]
    return AppliedFollowUp("chip", step.choice.title(), step.choice, chip.bonus, chip.high)


def _bonuses(state: State, roll: Roll) -> list[Offer]:
    counts = held(state.numbers(roll.who)).items()
    return [Offer(Step("chip", colour), CHIPS[colour].bonus, count) for colour, count in counts]


def _drawers(state: State) -> list[str]:
    sheets = state.characters
    living = (who for who in state.in_play() if not state.is_dead(who))
    return [who for who in living if DRAWS.value(sheets[who].numbers) or not sheets[who].npc]


def _deal(house: House, draft: Draft, drawers: list[str]) -> None:
    for who in drawers:
        endeavour = draft.value(who, QUALITY)
        quality = next(level.word for level in QUALITY.levels if level.value == endeavour)
        dice = draft.throw(who, QUALITIES[quality].dice)
        fields = [HELD[drawn(quality, die.face, GENEROUS.of(house))] for die in dice]
        for field in fields:
            draft.shift(who, field, 1)
        draft.thrown.append(Thrown(who, dice, dealt=tuple(field.key for field in fields)))


def _draw(house: House, draft: Draft, doing: Doing) -> str:
    """Deal a morning's chips without a sunrise, for the first day or a latecomer."""
    if doing.who != GM and draft.character(doing.who).status == "retired":
        raise Refusal(f"{draft.state.name(doing.who)} has retired, and draws no more.")
    drawers = _drawers(draft.state) if doing.who == GM else [doing.who]
    if not drawers:
        raise Refusal("Nobody draws chips: add a PC first.")
    _deal(house, draft, drawers)
    return draw_title(doing.who)


def draw_title(who: str) -> str:
    return "Everyone draws" if who == GM else "Draws chips"


def _advance(draft: Draft, doing: Doing) -> str:
    if not CHIPS[doing.choice].high:
        raise Refusal("Only Green and higher chips buy advancement.")
    draft.pay(doing.who, HELD[doing.choice], 1)
    if not doing.note.strip():
        raise Refusal("Advancement needs a note of what was bought.")
    return f"Advancement, {HELD[doing.choice].label}"


def _deal_to_all(house: House, draft: Draft) -> None:
    _deal(house, draft, _drawers(draft.state))


def _expire(house: House, draft: Draft) -> None:
    if EXPIRE.of(house):
        for who in draft.state.in_play():
            for colour in EXPIRING:
                draft.shift(who, HELD[colour], -HELD[colour].high)


def uses_in_words(colour: str) -> str:
    """Return what one chip buys: "+3 to a roll, 1d6 less damage, or a die 1 size larger"."""
    chip = CHIPS[colour]
    uses = [f"+{chip.bonus} to a roll", f"{chip.soak} less damage"]
    uses += [f"a die {counted(chip.steps, 'size')} larger"] if chip.steps else []
    return listed([*uses, *(["advancement"] if chip.high else [])], "or")


def _card_line(colour: str, chip: Chip) -> str:
    parts = [f"soaks {chip.soak}", f"bonus +{chip.bonus}"]
    if chip.steps:
        parts.append(f"small die +{chip.steps}, to d{chip.largest_small_die} at most")
    if chip.d20_to > 20:
        parts.append(f"d20 to d{chip.d20_to}, d24 to d{chip.d24_to}")
    return f"{colour.title()}: {'; '.join(parts)}."


_ABOUT = About(
    summary="Drawn at each sunrise, and spent on a bonus, a larger die or a soak.",
    reference=(
        "Every PC draws chips at sunrise. A chip is spent once, on one thing.",
        "A bonus comes after the die, always in the roller's favour. A bump is declared before it.",
        *(_card_line(colour, chip) for colour, chip in CHIPS.items()),
        "Green and higher also stop a critical failure, or buy advancement.",
    ),
    examples=(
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
        "set NAME quality=lucky",
    ),
)


def rule_set(house: House) -> RuleSet:
    colours = {colour: colour for colour in CHIPS}
    enlarge = partial(bumped, odd_dice=ODD_DICE.of(house))
    return RuleSet(
        NAME,
        "Chips",
        _ABOUT,
        fields=(*HELD.values(), QUALITY, DRAWS),
        house_rules=(GENEROUS, ODD_DICE, EXPIRE),
        follow_ups=(
            FollowUpKind(("chip", "chips"), _bonus, _bonuses, choices=colours, any_rule=True),
        ),
        deeds=(
            Deed(("draw",), "Draw", partial(_draw, house), alone="anyone"),
            Deed(("advance",), "Advancement", _advance, tuple(CHIPS)),
        ),
        token_uses={
            colour: TokenUses(HELD[colour], partial(enlarge, colour=colour), chip.high, chip.soak)
            for colour, chip in CHIPS.items()
        },
        natural_one_fails=True,
        events={"sunrise": partial(_expire, house), "dealing": partial(_deal_to_all, house)},
    )
