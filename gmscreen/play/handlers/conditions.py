"""This module handles marking and removing conditions, and counting down those that
last some rounds.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

import msgspec
from msgspec.structs import replace

from gmscreen.campaign.changes import number_changes
from gmscreen.campaign.entries import Adjusted
from gmscreen.campaign.entry import Change, Entry
from gmscreen.campaign.fights.entries import Blows, Marked, Unmarked
from gmscreen.campaign.fights.rows import marks_in, moves_in
from gmscreen.campaign.fights.state import DEAD, STOPPED, Condition, is_called, stage_in, value_of
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.fights.actions import Mark, Unmark
from gmscreen.play.fights.blocks import is_hazard
from gmscreen.play.fights.fighters import is_passed_over
from gmscreen.play.fights.maximums import die_of_draining, lowering_words, typed_lowering
from gmscreen.play.fights.strengths import is_stronger, rivals_of
from gmscreen.play.handlers.draining import lose_hit_points, sized_for
from gmscreen.play.handlers.events import change_conditions, lasts_turns, note_endings
from gmscreen.refusal import Refusal
from gmscreen.rules.clock import HOUR
from gmscreen.rules.health import HP, is_down
from gmscreen.text import MAX_NAME, capitalised, folded, hyphenated, listed, required_line

_Borne = dict[str, Condition]
"""By their words, folded."""


def mark(draft: CampaignDraft, action: Mark) -> Entry:
    words = capitalised(_name_first(draft, required_line(action.words, "A condition", MAX_NAME)))
    words = draft.book.fights.older_names.get(hyphenated(words), words)
    if lowers := typed_lowering(words):
        words = lowering_words(draft.state, action.bearers, lowers)
    cause = draft.campaign.log.row(action.about)
    secret = action.secret or bool(cause and cause.secret)
    if counted := _set_tally(draft, action.bearers, words):
        return replace(counted, secret=secret)
    if action.about is not None and (
        not cause or cause.struck or not isinstance(cause.entry, Blows)
    ):
        raise Refusal("A condition can be added only to this session's attacks and damage.")
    rounds = action.rounds
    rounds = max(1, draft.roll(GM, rounds)) if isinstance(rounds, str) else rounds
    seconds = (
        draft.roll(only(action.bearers), action.hours) * HOUR if action.hours else action.seconds
    )
    condition = Condition(
        words, rounds, False, seconds, action.until, secret, action.whose, action.save
    )
    condition = replace(condition, affliction=action.affliction, lowers=lowers)
    if _stops_hazards(draft, action.bearers, words):
        words, condition = DEAD, replace(condition, words=DEAD, is_stopped=True)
    if action.whose and action.whose not in draft.state.turns.places:
        raise Refusal(f"{draft.state.name(action.whose)} isn't in the turn order.")
    if secret:
        _refuse_if_open(draft, action.bearers, words)
    bearers = _not_worse_off(draft, action, condition)
    for who in bearers:
        borne = _borne(draft, who)
        replaced = rivals_of(draft.book.fights, condition, borne.values())
        kept = {key: old for key, old in borne.items() if old not in replaced}
        kept[folded(words)] = sized_for(draft, who, _carried_on(condition, replaced))
        _bear(draft, who, kept)
        draft.secret = secret
        lose_hit_points(draft, who, [*borne.values()], [*kept.values()])
        if lowers:
            die_of_draining(draft, who)
        draft.book.fights.on_mark(draft, who)
        note_endings(draft, who, kept.values())
    who, whose = only(bearers), action.whose
    foes = ((whose, draft.state.name(whose)),) if whose and whose in draft.state.foes else ()
    entry = Marked(*draft.stamp, who, action.about, foes=foes, bearers=bearers, condition=condition)
    both = action.by_degree
    return replace(entry, by_degree=both and (capitalised(both[0]), capitalised(both[1])))


def _stops_hazards(draft: CampaignDraft, bearers: Iterable[str], words: str) -> bool:
    is_named = folded(words) in (folded(DEAD), folded(STOPPED))
    return is_named and all(is_hazard(draft.campaign, who) for who in bearers)


def reword(draft: CampaignDraft, mark: Marked, who: str, words: str) -> None:
    """Give other words to the condition, unless it has ended. The worst of its kind still holds."""
    fights, borne = draft.book.fights, _borne(draft, who)
    displaced = [old for _, _, old, new in _altered(draft, mark.changes) if old and not new]
    rivals = rivals_of(fights, mark.condition, borne.values())
    own = borne.get(folded(mark.condition.words))
    if own or any(old in displaced for old in rivals):
        new = replace(own or mark.condition, words=words)
        worst = next((old for old in displaced if is_stronger(fights, old, new)), new)
        kept = (old for old in borne.values() if old != own and old not in rivals)
        _bear(draft, who, _by_words((*kept, worst)))


def _carried_on(new: Condition, replaced: Sequence[Condition]) -> Condition:
    """A new stage keeps the old one's save and text, and its time unless it is given another."""
    if not replaced or not stage_in(new.words):
        return new
    old = replaced[0]
    length = (new.rounds, new.seconds, new.until)
    is_same = not any(length) or length == (old.rounds, old.seconds, old.until)
    save, text = new.save or old.save, new.affliction or old.affliction
    return replace(old if is_same else new, words=new.words, save=save, affliction=text)


def _not_worse_off(draft: CampaignDraft, action: Mark, new: Condition) -> tuple[str, ...]:
    """Return the bearers, without those who keep a stronger condition of the same kind."""
    fights = draft.book.fights
    if stage_in(new.words) or (fights.value_in(new.words) and not action.keeps_worse):
        return action.bearers
    stronger = {
        who: old.words
        for who in action.bearers
        for old in rivals_of(fights, new, _borne(draft, who).values())
        if is_stronger(fights, old, new)
    }
    if stronger and set(stronger) == set(action.bearers):
        who = action.bearers[0]
        raise Refusal(f"{draft.state.name(who)} keeps {stronger[who]}, which is worse.")
    return tuple(who for who in action.bearers if who not in stronger)


def _name_first(draft: CampaignDraft, words: str) -> str:
    """Turn a book's `1d6 persistent bleed` round, so that the game knows it by its first word."""
    amount, _, rest = words.partition(" ")
    is_harm = any(is_called(rest, name) for name in draft.book.fights.harmful)
    return f"{rest} {amount}" if is_harm and amount[0].isdigit() else words


def _set_tally(draft: CampaignDraft, bearers: Sequence[str], words: str) -> Entry | None:
    """Set a character's number if the words name it, since `Wounded 1` as text counts nowhere."""
    who = only(bearers)
    for field, *_ in draft.book.fights.tallies if who in draft.state.characters else ():
        if (value := value_of(words, field.label)) is not None:
            if not (amount := draft.shift(who, field, value - draft.value(who, field))):
                raise Refusal(f"{draft.state.name(who)} is {words} already.")
            return Adjusted(*draft.stamp, who, key=field.key, amount=amount)
    return None


def unmark(draft: CampaignDraft, action: Unmark) -> Entry:
    if action.secret:
        _refuse_if_open(draft, action.bearers, action.words)
    lost = {}
    for who in action.bearers:
        borne = _borne(draft, who)
        if condition := borne.pop(folded(action.words), None):
            lost[who] = condition
            _bear(draft, who, borne)
    if not lost:
        names = listed(map(draft.state.name, action.bearers), "or")
        raise Refusal(f"“{action.words}” is no condition of {names}.")
    words, secret = next(iter(lost.values())).words, any(c.secret for c in lost.values())
    return Unmarked(*draft.stamp, only(lost), secret=secret, bearers=tuple(lost), words=words)


def _refuse_if_open(draft: CampaignDraft, bearers: Iterable[str], words: str) -> None:
    """A secret must never change what the players see."""
    for who in bearers:
        known, sheet = _borne(draft, who).get(folded(words)), draft.state.sheet(who)
        if known and not known.secret and sheet and not sheet.hidden:
            raise Refusal(
                f"The players see that {sheet.name} is {known.words}, so it can't change in secret."
            )


def only(ids: Iterable[str]) -> str:
    """Return whom a row is about, if that is just one, and otherwise the GM."""
    first, *others = set(ids) or {GM}
    return GM if others else first


def turn_begins(draft: CampaignDraft, who: str) -> None:
    def begin(condition: Condition) -> Condition | None:
        return None if condition.until == "turn start" else replace(condition, counting=True)

    _change_those_timed_by(draft, who, begin)
    if not is_passed_over(draft.state, who):
        had = _borne(draft, who).values()
        draft.book.fights.on_turn(draft, who)
        note_endings(draft, who, had)


def turn_ends(draft: CampaignDraft, who: str) -> None:
    def count_down(condition: Condition) -> Condition | None:
        if not condition.counting:
            return condition
        left = (condition.rounds or 1) - 1
        return replace(condition, rounds=left, counting=False) if left else None

    def fade(condition: Condition) -> Condition | None:
        name, value = draft.book.fights.value_in(condition.words) or ("", 0)
        if name not in draft.book.fights.fading or lasts_turns(condition) or condition.seconds:
            return condition
        return replace(condition, words=f"{name} {value - 1}") if value > 1 else None

    _change_those_timed_by(draft, who, count_down)
    if draft.state.sheet(who):
        change_conditions(draft, fade, who)


def _change_those_timed_by(
    draft: CampaignDraft, who: str, change: Callable[[Condition], Condition | None]
) -> None:
    """Change the conditions that count this fighter's turns, whoever bears them."""

    def if_timed(bearer: str, condition: Condition) -> Condition | None:
        is_timed = lasts_turns(condition) and (condition.whose or bearer) == who
        return change(condition) if is_timed else condition

    for bearer in (*draft.state.order, *draft.state.foes):
        change_conditions(draft, partial(if_timed, bearer), bearer)


def fighter_leaves(draft: CampaignDraft, who: str) -> None:
    """End what waits for a turn that will now never come."""
    change_conditions(draft, lambda c: None if c.whose == who else c)


def fight_ends(draft: CampaignDraft) -> None:
    change_conditions(draft, lambda c: None if c.until == "fight end" or c.whose is not None else c)


def count_back(draft: CampaignDraft, changes: Sequence[Change]) -> None:
    """Reverse what a step of the turn did to conditions and numbers. The clock never goes back."""
    for who, words, before, after in _altered(draft, changes):
        borne = _borne(draft, who)
        is_by_clock = before and (before.seconds or before.until == "sunrise")
        if not is_by_clock and borne.pop(words, None) == after:
            _bear(draft, who, borne | ({words: before} if before else {}))
    for who, key, was, now in number_changes(changes):
        if (field := draft.book.field(key)) and (who == GM or draft.state.sheet(who)):
            before_it, after_it = (field.value({} if n is None else {key: n}) for n in (was, now))
            draft.shift(who, field, before_it - after_it)


def undo(draft: CampaignDraft, changes: Iterable[Change]) -> None:
    """What these changes marked is gone, however far it has counted; what they removed returns."""
    ends: dict[tuple[str, str], tuple[Condition | None, Condition | None]] = {}
    for who, words, before, after in _altered(draft, changes):
        ends[who, words] = ends.get((who, words), (before, after))[0], after
    for (who, words), (before, after) in ends.items():
        borne = _borne(draft, who)
        if before != after and (words in borne) == (after is not None):
            borne.pop(words, None)
            _bear(draft, who, borne | ({words: before} if before else {}))


def notice_risen(draft: CampaignDraft, before: State) -> None:
    """Tell the game of each who had 0 hit points then, and has some now."""
    for who in (*before.characters, *before.foes):
        if is_down(before.numbers(who)) and draft.state.numbers(who).get(HP.key):
            draft.book.fights.on_healing(draft, who, True)


def notice_tallies(draft: CampaignDraft, before: State) -> None:
    """Tell the game of a tally that the GM has raised, since Dying 4 is a condition too."""
    fields = [tally.field for tally in draft.book.fights.tallies]
    for who in (who for who in before.characters if who in draft.state.characters):
        if any(draft.value(who, field) > field.value(before.numbers(who)) for field in fields):
            draft.book.fights.on_mark(draft, who)


def notice_stepped_out(draft: CampaignDraft, entry: Adjusted) -> None:
    """Add what a tally leaves behind when it is stepped down to 0."""
    for field, _, _, leaves in draft.book.fights.tallies:
        if leaves and field.key == entry.key and not draft.value(entry.who, field):
            draft.shift(entry.who, leaves, 1)


def conceal(draft: CampaignDraft, row: Row, secret: bool) -> None:
    """A condition is as secret as the row that marked it."""
    marked = [(who, mark.condition) for mark, bearers in marks_in(row) for who in bearers]
    marked += [(m.who, m.condition) for m in moves_in(row) if m.condition and m.amount > 0]
    for who, condition in marked:
        words, borne = folded(condition.words), _borne(draft, who) if draft.state.sheet(who) else {}
        if words in borne:
            _bear(draft, who, borne | {words: replace(borne[words], secret=secret)})


def _altered(
    draft: CampaignDraft, changes: Iterable[Change]
) -> Iterator[tuple[str, str, Condition | None, Condition | None]]:
    for change in changes:
        match change.path.split("/"):
            case ["characters" | "foes", who, "conditions"] if draft.state.sheet(who):
                before, after = (
                    _by_words(msgspec.convert(plain, tuple[Condition, ...]))
                    for plain in (change.before, change.after)
                )
                for words in before | after:
                    if before.get(words) != after.get(words):
                        yield who, words, before.get(words), after.get(words)


def _by_words(conditions: Iterable[Condition]) -> _Borne:
    return {folded(condition.words): condition for condition in conditions}


def _borne(draft: CampaignDraft, who: str) -> _Borne:
    return _by_words((draft.state.foes.get(who) or draft.character(who)).conditions)


def _bear(draft: CampaignDraft, who: str, borne: _Borne) -> None:
    draft.edit(who, conditions=tuple(borne.values()))
