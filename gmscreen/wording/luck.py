"""This module words where the party's luck went, and what lies ahead."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from typing import NamedTuple

from gmscreen.campaign.entries import Adjusted, Passed, Spent
from gmscreen.campaign.entry import Ended, Entry
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.fighters import can_rest
from gmscreen.play.fights.waking import sleepers
from gmscreen.play.luck.course import Balance, Course, LuckStep
from gmscreen.play.luck.moves import dealt_in
from gmscreen.rules.fields import Field
from gmscreen.text import counted, listed, signed
from gmscreen.wording.amounts import amounts, amounts_by_holder, dealt_words
from gmscreen.wording.rows import row_words

_MOST_PURPOSES = 4


class LuckAccount(NamedTuple):
    who: str
    name: str
    field: Field
    balance: Balance
    spent_on: str

    def sentence(self) -> str:
        start, gained, spent, now = self.balance
        moves = (f"gained {gained}" if gained else "", f"spent {spent}" if spent else "")
        ends = str(now) if start == now else f"{start} → {now}"
        parts = [f"{self.name}: {self.field.label} {ends}", *filter(None, moves)]
        return ", ".join(parts) + (f" on {self.spent_on}" if self.spent_on else "")


def luck_accounts(state: State, course: Course, npcs: Container[str] = ()) -> list[LuckAccount]:
    """Return each PC's luck, and after it any reroll, chip or pool of theirs that has moved.

    One who has retired is listed only for what moved.
    """
    book, accounts = rulebook(state), []
    fields = sorted(book.fields, key=lambda field: field is not book.luck)
    for who in (who for who in state.order if who in npcs or not state.characters[who].npc):
        always = None if state.characters[who].status == "retired" else book.luck
        for field in (field for field in fields if (who, field.key) in course.steps):
            balance = course.balance(who, field.key)
            if field is always or balance.gained or balance.spent or balance.other:
                spent_on = _purposes(state, who, field, course.steps[who, field.key])
                accounts.append(LuckAccount(who, state.name(who), field, balance, spent_on))
    return accounts


def _purposes(state: State, who: str, field: Field, steps: Iterable[LuckStep]) -> str:
    """Return, for example, `Luck save (3); Nudge (2)`, with the dearest first."""
    totals: Counter[str] = Counter()
    for step in steps:
        if step.spent and step.row:
            totals[_purpose(state, who, field, step.row)] += step.spent
    named = totals.most_common(_MOST_PURPOSES)
    others = totals.total() - sum(amount for _, amount in named)
    parts = (*named, *([("other things", others)] if others else []))
    return "; ".join(f"{purpose} ({amount})" for purpose, amount in parts)


def _purpose(state: State, who: str, field: Field, row: Row) -> str:
    """Return what a row's spending bought: a follow-up such as a nudge, or else its roll."""
    if roll := row.roll_of(who) or next(iter(row.rolls), None):
        book = rulebook(state)
        tokens = {held.token.name for held in book.tokens if held.token}
        bought = [taken.name for taken in roll.follow_ups_taken if taken.name not in tokens]
        paid = (m for m in roll.moved if (m.who, m.key) == (who, field.key) and m.amount < 0)
        is_for_follow_up = field is book.luck and not all(move.by_result for move in paid)
        return bought[-1] if bought and is_for_follow_up else roll.title
    match row.entry:
        case Spent():
            return row.note or "a roll at the table"
        case Adjusted():
            return row.note or "what the GM took off"
        case Passed(taker=taker):
            return (row.note or "what the GM took off") if taker == GM else "a gift"
    return row_words(state, row).what


def rests_words(rests: tuple[int | None, int | None]) -> str:
    """Say how many long rests would refill someone's luck, from the fewest and the most."""
    fewest, most = rests
    if not fewest:
        return "Rests don't refill it" if fewest is None else "Full"
    if most is None:
        return f"{counted(fewest, 'long rest')} or more"
    return counted(most, "long rest") if most == fewest else f"{fewest} to {most} long rests"


def rest_accounts(state: State, rest: Row, stretch: Course) -> list[tuple[str, str, str]]:
    """Return each one's name, what the rest gave them, and what they had spent before it."""
    gave, spent = amounts_by_holder(state, rest.changes()), defaultdict(list)
    for account in luck_accounts(state, stretch, npcs=gave):
        if account.balance.spent:
            spent[account.who].append(account.field.amount(account.balance.spent))
    holders = (who for who in (*state.order, GM) if who in gave or who in spent)
    return [(state.name(who), gave.get(who, ""), ", ".join(spent[who])) for who in holders]


def left_out_of_rest(state: State) -> list[str]:
    waking = {who for who, _, _ in sleepers(state)}
    names = [state.name(w) for w in state.party() if not (can_rest(state, w) or w in waking)]
    return [f"A rest does nothing for {listed(names)}, at 0 hit points"] if names else []


def rest_forecast(state: State, least: Entry, most: Entry) -> list[str]:
    """Say what a rest would restore, from its entry with the worst dice and with the best."""
    low = {(amount.who, amount.key): amount.net for amount in amounts(state, least.changes)}
    gains: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
    is_dealt = {key for _, key in dealt_in(most)}
    for amount in (a for a in amounts(state, most.changes) if a.key not in is_dealt):
        ends = sorted({low.get((amount.who, amount.key), 0), amount.net})
        how_much = " to ".join(map(signed, ends))
        gains[amount.label].setdefault(how_much, []).append(state.name(amount.who))
    lines = [
        f"{label} " + "; ".join(f"{much} for {listed(names)}" for much, names in shares.items())
        for label, shares in gains.items()
    ]
    lines += [_ending(state, ended) for ended in most.ended if ended.bearer]
    return lines + [dealt_words(state, most)] * bool(is_dealt) + left_out_of_rest(state)


def _ending(state: State, ended: Ended) -> str:
    if ended.woke:
        return f"{state.name(ended.bearer or '')} wakes"
    change = f"falls to {ended.left}" if ended.left else "ends"
    return f"{ended.name} {change} for {state.name(ended.bearer or '')}"
