"""This module builds what one player's phone shows, worked out from the players' view alone.

Chances, faces and follow-ups come from the state and the rolls that the players know. Where a
target or a number is secret, they are missing or ignore it, and so can't give it away.
"""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import compress, takewhile
from random import Random
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.campaign.fights.entries import Blows, BlowsMended, Healed, Wounded
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.dice.faces import FUDGE, TENS, die_name, faces_of
from gmscreen.dice.sources import Answer, Dice, Die, FaceNeeded, PromptedDice
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import FollowUp
from gmscreen.play.fights.actions import SoakBlow
from gmscreen.play.ways_out import ways_for
from gmscreen.players.party import person
from gmscreen.players.rolls import has_secret_target
from gmscreen.players.scene import Called, Centre, Fight, Handout, Person, Result, Seat
from gmscreen.refusal import Refusal
from gmscreen.rules import free, odds, rolling
from gmscreen.rules.draft import Draft
from gmscreen.rules.fields import Token
from gmscreen.rules.rule_set import Step
from gmscreen.text import capitalised, signed, written
from gmscreen.wording import row_words
from gmscreen.wording.amounts import morning_lines
from gmscreen.wording.rolls import roll_words

_MOST_KEYS = 20
"""A die with more faces than this has its face typed."""


class FaceKey(NamedTuple):
    value: int
    label: str
    succeeds: bool


class PhonePrompt(Struct, frozen=True):
    """A phone asks its player for one die at a time."""

    called: Called
    die: str
    keys: tuple[FaceKey, ...]
    chance: str
    takes_total: bool
    naturals: tuple[int, ...]
    """These faces are worth saying along with a total."""
    can_withdraw: bool


class PhoneChoice(Struct, frozen=True):
    """A choice is the button of one follow-up."""

    label: str
    cost: str
    result: str
    gains: bool
    is_likely: bool
    """A likely choice is shown at once, and the others wait behind More."""
    token: Token | None


class SeatView(Struct, frozen=True):
    person: Person
    card: Seat | None
    """A character who is away has none."""
    prompt: PhonePrompt | None
    centre: Centre
    open_roll: str
    """This names the roll that the choices follow up."""
    choices: tuple[PhoneChoice, ...]
    fight: Fight | None
    handout: Handout | None
    ask_gm: str = ""
    """These words stand for the follow-ups that only the GM may choose."""
    initiative: int | None = None


class AwaitedRoll(NamedTuple):
    """A phone's die is for this roll as the players know it, or for these follow-ups to it."""

    roll: Roll
    steps: tuple[Step, ...] = ()


def prompt_for(
    state: State,
    called: Called,
    awaited: AwaitedRoll | None,
    needed: FaceNeeded,
    answers: Sequence[Answer],
    can_withdraw: bool,
    count: int,
) -> PhonePrompt:
    """Return the prompt for a die of an open roll, or without `awaited` for one of `count` dice."""
    faces, roll = faces_of(needed.sides), awaited.roll if awaited else None
    winning, chance = _winning(state, awaited, needed, answers) if awaited else ((), None)
    label = {FUDGE: signed, TENS: "{:02}".format}.get(needed.sides, written)
    trial = _tried(state, awaited, answers, ask=False) if awaited else None
    dice = (trial.follow_ups_taken or [trial])[-1].dice if trial else ()
    is_lone_face = roll is not None and roll.under and len(dice) == 1
    return PhonePrompt(
        called,
        _die_words(needed, dice, len(dice) or count),
        tuple(FaceKey(n, label(n), n in winning) for n in faces if len(faces) <= _MOST_KEYS),
        odds.percent(chance),
        needed.total_of is not None and not is_lone_face,
        (1, 20) if roll and needed.sides == 20 and not roll.under else (),
        can_withdraw,
    )


def _winning(
    state: State, awaited: AwaitedRoll, needed: FaceNeeded, answers: Sequence[Answer]
) -> tuple[Sequence[int], Fraction | None]:
    """Return the faces that succeed, if this die decides, and the chance of success."""
    (roll, steps), faces = awaited, faces_of(needed.sides)
    if _is_blind(state, roll):
        return (), None
    if len(faces) <= _MOST_KEYS:
        dice = (Die(needed.sides, face, "table") for face in faces)
        trials = (_tried(state, awaited, [*answers, die], ask=True) for die in dice)
        outcomes = list(takewhile(lambda s: s is not None, (t and t.success for t in trials)))
        if len(outcomes) == len(faces):
            return list(compress(faces, outcomes)), Fraction(outcomes.count(True), len(faces))
    return (), None if answers or steps else odds.chance(rulebook(state), roll)


def _is_blind(state: State, roll: Roll) -> bool:
    """Say whether the roll's target is kept from the players, so that nothing may be foretold."""
    if has_secret_target(roll):
        return not state.settings.players_see_targets
    takes_target = "target" in rulebook(state).kind(roll.request).takes
    return takes_target and roll.target is None and roll.success is not None


def _tried(state: State, awaited: AwaitedRoll, answers: Sequence[Answer], ask: bool) -> Roll | None:
    """Throw a roll with these answers. Further dice are made up, or with `ask` give None."""
    dice = PromptedDice(list(answers), lambda who: ask, Dice(Random(0)))
    book, draft = rulebook(state), Draft(state, dice)
    try:
        if awaited.steps:
            return rolling.follow_up(book, draft, awaited.roll, awaited.steps)
        return rolling.resolve(book, draft, awaited.roll, dice)
    except (FaceNeeded, Refusal):
        return None


def _die_words(needed: FaceNeeded, dice: Sequence[Die], count: int) -> str:
    """Return `d20`, `Light d20` or `d6, die 2 of 3`."""
    place, die = len(needed.so_far), die_name(needed.sides)
    name = dice[place].name if place < len(dice) else ""
    if name and not name.isdecimal():
        return f"{name.title()} {die}"
    number, count = needed.place or (place + 1, count)
    return f"{die}, die {number} of {count}" if count > 1 and number <= count else die


def own_result(state: State, roll: Roll, party: Result) -> Result:
    """Return a player's own part of the party's roll, with how the others did."""
    words, dice = roll_words(state, roll), roll.all_dice()
    face = ("", 0) if roll.face is None or not dice else (written(roll.face), dice[0].sides)
    told = (words.title, words.marked_outcome, words.success, words.tone, words.working, "")
    verdict = None if party.success is None else (party.outcome, party.success)
    return Result(person(state, roll.who), *told, *face, party.rollers, verdict)


def own_share(state: State, row: Row, who: str) -> Result:
    """Return what a rest, a sunrise or a draw gave one player."""
    prefix = f"{state.name(who)}: "
    lines = (line for line in morning_lines(state, row.entry) if line.startswith(prefix))
    share = capitalised(next(lines, "").removeprefix(prefix))
    words = row_words(state, row)
    return Result(Person(words.who), "", words.what, None, "", share, "")


def own_wound(state: State, row: Row, who: str) -> Result | None:
    """Return their damage in this row, if they have soaked some or may, and what came off it.

    The players' row has its amounts only if they see their hit points.
    """
    if row.struck or isinstance(row.entry, Healed):
        return None
    taken, soaked, has_soaked = None, 0, False
    for entry in row.entries:
        if isinstance(entry, Blows | BlowsMended):
            amounts = [blow.rolled for blow in entry.blows if blow.target == who and blow.landed]
            is_told = amounts and None not in amounts
            before, taken = taken, sum(filter(None, amounts)) if is_told else None
            if isinstance(entry, BlowsMended) and entry.who == who:
                has_soaked = True
                soaked += 0 if before is None or taken is None else before - taken
    is_hit = any(blow.target == who and blow.landed for blow in blows_of(row))
    # An attack is on show already, with its amount.
    if not (is_hit and (has_soaked or (soaks(state, row, who) and isinstance(row.entry, Wounded)))):
        return None
    outcome = "Takes damage" if taken is None else f"Takes {taken}"
    working = "Your soak has been counted." if has_soaked else ""
    if soaked and taken is not None:
        working = f"The soak took off {soaked}."
    return Result(person(state, who), "", outcome, None, "", working, "")


def soaks(state: State, row: Row, who: str) -> dict[SoakBlow, PhoneChoice]:
    """Return a button for each token that could take something off their damage in this row."""
    blows = () if row.struck or isinstance(row.entry, Healed) else blows_of(row)
    amounts = [blow.rolled for blow in blows if blow.target == who and blow.landed]
    if all(amount == 0 for amount in amounts):
        return {}
    worst = "" if None in amounts else str(max(filter(None, amounts)))
    hit = f"the {worst or 'damage'} last taken"
    if amounts[1:]:
        hit = f"the worst of {len(amounts)} hits" + (f" ({worst})" if worst else "")
    return {
        SoakBlow(who, word, row.id): PhoneChoice(
            "Soak", f"{hit}, for 1 {token.noun}", f"{uses.soak} less damage", False, True, token
        )
        for word, uses in rulebook(state).token_uses.items()
        if uses.field.value(state.numbers(who)) and (token := uses.field.token)
    }


class Bump(NamedTuple):
    """A player declares this token on a roll that waits for its die, or with no word keeps it."""

    word: str


def bumps(state: State, roll: Roll, sides: int, may_keep: bool) -> dict[Bump, PhoneChoice]:
    """Return a button for each of their tokens that would enlarge a waiting roll's die."""
    if roll.request.choice("bump"):
        keep = PhoneChoice("Keep the chip", "and roll the usual die", "", False, True, None)
        return {Bump(""): keep} if may_keep else {}
    book, choices = rulebook(state), {}
    is_blind = _is_blind(state, roll)
    is_hopeless = not is_blind and odds.chance(book, roll) == 0
    for word, use in book.token_uses.items():
        if not (use.field.value(state.numbers(roll.who)) and (token := use.field.token)):
            continue
        with suppress(Refusal):
            bumped = rolling.retarget(book, replace(roll, request=roll.request.having(bump=word)))
            label, cost = f"Roll a {die_name(use.enlarge(sides))}", f"for 1 {token.noun}"
            if _tried(state, AwaitedRoll(bumped), (), ask=False):
                chance = None if is_blind else odds.chance(book, bumped)
                helps = is_hopeless and bool(chance)
                result = odds.percent(chance)
                choices[Bump(word)] = PhoneChoice(label, cost, result, False, helps, token)
    return choices


class SeatChoices(NamedTuple):
    buttons: dict[FollowUp, PhoneChoice]
    ask_gm: str


def follow_ups(state: State, row: Row, roll: Roll) -> SeatChoices:
    """Return the follow-ups that a roller can choose and pay for alone, each with its button."""
    book, is_blind = rulebook(state), _is_blind(state, roll)
    choices, ask_gm = {}, ""
    ways = ways_for(state, row, roll)
    # Against a secret target, a game's roll may have a better degree that they can't foresee.
    may_gain = any(way.gains for way in ways) or (is_blind and roll.request.rule != free.NAME)
    for way in (way for way in ways if may_gain or not (roll.success and way.token)):
        ask_gm = ask_gm or way.ask_gm
        if way.ask_gm or not way.action.is_all_up_to(roll.who):
            continue
        paid = book.field(way.spends)
        result, gains = ("", False) if is_blind else (way.result, way.gains)
        if is_blind and roll.tone == "fumble" and not (way.gamble or way.steadies):
            result = "still a critical failure"
        is_a_hope = way.gamble and (is_blind or way.chance != 0)
        might_help = gains or (roll.success is False and (is_a_hope or not result))
        cost = way.cost if paid is None or paid.open else ""
        choices[way.action] = PhoneChoice(way.label, cost, result, gains, might_help, way.token)
    return SeatChoices(choices, ask_gm)
