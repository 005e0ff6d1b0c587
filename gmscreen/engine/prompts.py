"""This module words the prompt for table dice."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from gmscreen.campaign.entries import DeedDone, Rested, TableRolled
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import Attacked, BlowsMended
from gmscreen.dice import notation
from gmscreen.dice.faces import die_name, faces_of
from gmscreen.dice.notation import Expression
from gmscreen.dice.sources import Answer, Die, FaceNeeded, SaidTotal
from gmscreen.engine.calls import Call, GroupCall, is_dealing
from gmscreen.engine.engine import Engine
from gmscreen.engine.needs import Need, Throw, is_unfinished, need, need_of_totals, throws_of, tried
from gmscreen.engine.typed_faces import is_called_out, offers_total
from gmscreen.play.actions import Action, FollowUp
from gmscreen.play.fights.actions import Damage, Mark, RollInitiative
from gmscreen.play.fights.waking import sleepers
from gmscreen.rules.odds import percent
from gmscreen.text import capitalised, dotted, listed, plus, signed, written
from gmscreen.wording.rolls import said_total_words

_RARE, _UNKNOWN_BONUS = Fraction(1, 1000), 5


class TotalsAsked(NamedTuple):
    likely: range
    """These are offered for a click. Any other can be typed."""
    of: str
    """The app knows these to be in the total, as in `d20 + 5`."""
    is_d20: bool
    """The least of the totals is then offered as the natural 1 that it is."""
    need: Need = Need()

    def said(self, total: int) -> SaidTotal:
        return SaidTotal(total, 1 if self.is_d20 and total == self.likely.start else None)


class DicePrompt(NamedTuple):
    name: str
    what: str
    sides: int
    die: str
    """This is the die's own name, such as Light or Shadow, or its place among several."""
    need: Need
    chance: str
    can_say: bool
    total: str
    """This is `Total` or `Total with +5`.

    It is empty if faces are needed, or `totals` is set.
    """
    so_far: str
    secret: bool
    others_follow: bool
    can_ask_total: bool = False
    """It is a roll whose total a player calls out, so the GM can be asked for that or the die."""
    totals: TotalsAsked | None = None
    """Set while the total is what is asked for."""
    answering: str = ""
    """This says who has answered a sunrise or a call for initiative, and who has yet to."""


def dice_prompt(engine: Engine, who: str | None = None) -> DicePrompt | None:
    """Return the prompt for the roll in hand. `who` picks a member of a group."""
    desk = engine.desk
    call, needed = desk.in_hand, desk.needed(who)
    if call is None or needed is None:
        return None
    has_row = isinstance(call, GroupCall) and call.row_id is not None
    action = call.action if has_row else engine.as_secret_says(call.action)
    answers, attempt = call.answers_of(needed.who), desk.attempt(call, needed.who)
    trial = tried(attempt, answers)
    throws = throws_of(trial, engine.state)
    place = next((n for n, throw in enumerate(throws) if is_unfinished(throw)), None)
    throw = None if place is None else throws[place]

    def after(answer: Answer) -> Throw | None:
        later = throws_of(tried(attempt, [*answers, answer]), engine.state)
        return later[place] if later and place is not None else None

    # Trying every face is too slow for each refresh, and the same trial means the same need.
    key = (throw, trial.all_rolls() if trial else (), *answers)
    if key not in call.needs:
        call.needs[key] = need(needed, throw, after) if throw else Need()
    wanted = call.needs[key]
    chance = _chance(wanted, throw.chance if throw and not answers else None)
    can_ask_total, totals = is_called_out(needed, throw) and not desk.is_correcting_faces(), None
    if can_ask_total and desk.asks_for_totals and throw and needed.total_of:
        totals = _totals_asked(needed.total_of, needed.sides, throw)
        if (totals, key) not in call.needs:
            offered = [totals.said(total) for total in totals.likely]
            call.needs[totals, key] = need_of_totals(offered, throw, wanted, after)
        totals = totals._replace(need=call.needs[totals, key])
        wanted = wanted._replace(words=totals.need.words)
    title = throw.title if throw else _title(trial, action)
    if not throw and _is_for_waking(engine, trial, action, needed):
        title = "Hours until 1 HP"
    if isinstance(action, RollInitiative) and needed.total_of and needed.total_of.added:
        title = f"{title} {signed(needed.total_of.added)}"
    if isinstance(action, Damage) and action.hit and needed.total_of:
        title = f"{title} {needed.total_of.text}"
    return DicePrompt(
        engine.state.name(needed.who),
        dotted(_purpose(engine, action), title, action.note),
        needed.sides,
        _which_die(needed, throw.dice if throw else _loose_dice(trial)),
        wanted,
        chance,
        needed.can_say,
        "" if totals else _total_words(needed, throw),
        ", ".join(written(die.face) for die in needed.so_far[-12:]),
        action.secret,
        _has_several_rollers(trial),
        can_ask_total,
        totals,
        _answering(engine, call) if isinstance(call, Call) else "",
    )


def _answering(engine: Engine, call: Call) -> str:
    state = engine.state
    if not (isinstance(call.action, RollInitiative) or is_dealing(state, call.action)):
        return ""
    due = [who for who in state.order if engine.desk.needed_from(call, who)]
    begun = call.by_phone.union(who for who, _ in call.given)
    done = [who for who in state.order if who in begun and who not in due]
    parts = (("Waiting for", due), ("Answered:", done)) if (due + done)[1:] else ()
    return dotted(*(f"{lead} {listed(map(state.name, ids))}" for lead, ids in parts if ids))


def _totals_asked(dice: Expression, sides: int, throw: Throw) -> TotalsAsked:
    """Offer whole rows of ten, with room above for bonuses that the app doesn't know of."""
    chances = notation.distribution(dice) or {}
    usual = [total + throw.bonus for total, chance in chances.items() if chance >= _RARE] or [1]
    start = min(usual)
    likely = range(start, start + 10 * ceil((max(usual) + _UNKNOWN_BONUS - start + 1) / 10))
    is_one_die = sorted(chances) == list(faces_of(sides))  # It is so with advantage too.
    named = die_name(sides) if is_one_die else dice.text
    is_d20 = sides == len(chances) == 20 and start == min(chances) + throw.bonus
    return TotalsAsked(likely, named + (plus(throw.bonus) if throw.bonus else ""), is_d20)


def _total_words(needed: FaceNeeded, throw: Throw | None) -> str:
    if not offers_total(needed, throw):
        return ""
    return f"Total with {signed(throw.bonus)}" if throw and throw.bonus else "Total"


def _chance(wanted: Need, before_any_die: str | None) -> str:
    if wanted.decides:
        return percent(Fraction(sum(wins for _, wins, _ in wanted.faces), len(wanted.faces)))
    return percent(before_any_die)


def _purpose(engine: Engine, action: Action) -> str:
    if isinstance(action, FollowUp):
        return capitalised(action.steps[0].kind.replace("-", " "))
    old = engine.desk.corrected_roll()
    if old is None or not old.answers():
        return ""
    if old.said_total:
        return f"The right result, in place of {said_total_words(old.said_total)}"
    was = ", ".join(written(die.face) for die in old.dice[:6])
    if not was:
        return "The right result, in place of what was said"
    return f"The right face, in place of {was}"


def _is_for_waking(engine: Engine, trial: Entry | None, action: Action, die: FaceNeeded) -> bool:
    """Say whether the die gives a stable character's hours, which a rest may ask for too."""
    if isinstance(action, Mark):
        return bool(action.hours)
    untimed = (hours for w, c, hours in sleepers(engine.state) if w == die.who and not c.seconds)
    return isinstance(trial, Rested) and any(die.total_of == notation.parse(d) for d in untimed)


def _title(trial: Entry | None, action: Action) -> str:
    match trial:
        case None:
            return ""
        case TableRolled(table=name) | DeedDone(name=name):
            return name
        case Rested(length=length):
            return f"{length.title()} rest"
        case BlowsMended(how=how):
            return capitalised(how)
    return "Initiative" if isinstance(action, RollInitiative) else capitalised(trial.noun)


def _has_several_rollers(trial: Entry | None) -> bool:
    if isinstance(trial, Attacked):
        return len(trial.blows) > 1
    return trial is not None and len({thrown.who for thrown in trial.thrown}) > 1


def _loose_dice(trial: Entry | None) -> tuple[Die, ...]:
    """Return the throw that the awaited die belongs to, where that is no roll, as in a rest."""
    throws = (thrown.dice for thrown in (trial.thrown if trial else ()))
    return next((dice for dice in throws if any(die.source == "app" for die in dice)), ())


def _which_die(needed: FaceNeeded, dice: tuple[Die, ...]) -> str:
    """Name the awaited die among a trial's `dice`, of which the answered ones are the table's."""
    place = sum(die.source == "table" for die in dice)
    name = dice[place].name if dice else ""
    if name and not name.isdecimal():
        return name.title()
    number, count = needed.place or (place + 1, len(dice))
    return f"die {number} of {count}" if count > 1 else ""
