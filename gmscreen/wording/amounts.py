"""This module words what changed, as in `Luck 8 → 7, Red 2 → 1`."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from gmscreen.campaign.changes import number_changes
from gmscreen.campaign.entry import Change, Entry
from gmscreen.campaign.rolls import Roll, Thrown
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.play.luck.moves import dealt_in
from gmscreen.rules.fields import Field, Token
from gmscreen.rules.health import HP
from gmscreen.text import capitalised, counted, listed, signed, written

_MOST_PAYERS = 3


class Amount(NamedTuple):
    """An amount is what one row did to one number."""

    who: str
    key: str
    label: str
    net: int
    ends: tuple[int, int] | None
    """These are the values before and after, unless other rows moved it in between."""
    is_reset: bool = False
    """A count of successes has begun again, which as `2 → 0` would read as a loss."""

    def __str__(self) -> str:
        if self.is_reset:
            return f"{self.label} reset"
        if self.ends:
            return f"{self.label} {written(self.ends[0])} → {written(self.ends[1])}"
        return f"{self.label} {'up' if self.net > 0 else 'down'} {abs(self.net)}"


def field_label(state: State, key: str) -> str:
    """Return a number's label, even if its counter was removed or its game file dropped it."""
    field = rulebook(state).field(key)
    return field.label if field else state.former.get(key) or capitalised(key.partition(".")[2])


def amount_of(state: State, key: str, count: int) -> str:
    field = rulebook(state).field(key)
    return field.amount(count) if field else f"{count} {field_label(state, key)}"


def amounts(state: State, changes: Iterable[Change]) -> list[Amount]:
    """Return the net gains and losses, with tokens last."""
    book = rulebook(state)
    steps: dict[tuple[str, str], list[tuple[int, int]]] = {}
    for who, key, before, after in number_changes(changes):
        field = book.field(key)
        if field is None or field.resource or field.tallied:
            unset = field.value({}) if field else 0
            step = (unset if before is None else before, unset if after is None else after)
            earlier = steps.setdefault((who, key), [])
            if not sum(new - old for old, new in earlier):  # What was taken back is no start.
                earlier.clear()
            earlier.append(step)
    tokens = _tokens(state) if steps else {}
    ranks = {key: rank for rank, key in enumerate(tokens)}
    holders = {who: rank for rank, who in enumerate(dict.fromkeys(who for who, _ in steps))}
    found = []
    for who, key in sorted(
        steps, key=lambda number: (holders[number[0]], ranks.get(number[1], -1))
    ):
        moves = steps[who, key]
        net, ends = sum(after - before for before, after in moves), (moves[0][0], moves[-1][1])
        label = tokens[key].name if key in tokens else field_label(state, key)
        if net:
            is_whole = ends[1] - ends[0] == net and _are_possible(state, who, key, ends)
            is_good = any(tally.is_good and tally.field.key == key for tally in book.fights.tallies)
            is_reset = is_good and is_whole and not ends[1]
            found.append(Amount(who, key, label, net, ends if is_whole else None, is_reset))
    return found


def _are_possible(state: State, who: str, key: str, values: tuple[int, int]) -> bool:
    """Say whether a number could have had these values. Luck refunded after a rest may not."""
    field, numbers = rulebook(state).field(key), state.numbers(who)
    # The maximum of hit points may have been drained since.
    if field is None or key not in numbers or key == HP.key:
        return True
    return field.low <= min(values) and max(values) <= max(numbers[key], field.limits(numbers)[1])


def with_gains_and_losses(state: State, roll: Roll, cost: str) -> str:
    """Add what a net amount would hide: `Luck 45 → 43 (earned 1 Luck, spent 3)`."""
    luck = rulebook(state).luck
    moves = [m.amount for m in roll.moved if luck and (m.who, m.key) == (roll.who, luck.key)]
    earned = sum(amount for amount in moves if amount > 0)
    if not (luck and earned and earned > sum(moves)):
        return cost
    told = f"earned {luck.amount(earned)}, spent {earned - sum(moves)}"
    return f"{cost} ({told})" if cost else capitalised(told)


def payers_words(state: State, row: Row) -> str:
    """Say whose luck a party's roll cost: `−1 Luck: Arne, Brand`, or `−1 Luck: all but Wren`."""
    luck, payers = rulebook(state).luck, dict[str, list[str]]()
    for amount in amounts(state, row.costs()):
        if luck and amount.key == luck.key and amount.net < 0:
            payers.setdefault(f"−{luck.amount(-amount.net)}", []).append(amount.who)

    def named(paid: list[str]) -> str:
        others = [roll.who for roll in row.rolls if roll.who not in paid]
        if len(paid) <= max(_MOST_PAYERS, len(others)):
            return ", ".join(map(state.name, paid))
        return f"all but {listed(map(state.name, others))}" if others else "everyone"

    return "; ".join(f"{cost}: {named(paid)}" for cost, paid in payers.items())


def amounts_by_holder(state: State, changes: Iterable[Change]) -> dict[str, str]:
    parts: dict[str, list[str]] = {}
    for amount in amounts(state, changes):
        parts.setdefault(amount.who, []).append(str(amount))
    return {who: ", ".join(words) for who, words in parts.items()}


def amount_lines(state: State, changes: Iterable[Change], subject: str = GM) -> list[str]:
    """Return a line for each holder, named unless they are the row's subject or the table."""
    by_holder = amounts_by_holder(state, changes)
    own = [by_holder.pop(who) for who in (subject, GM) if who in by_holder]
    return [*own, *(f"{state.name(who)}: {words}" for who, words in by_holder.items())]


def drawn_words(state: State, thrown: Thrown) -> str:
    """Return a draw with the faces behind it: "drew White, Red and Red (rolled 1, 2, 2)"."""
    tokens = _tokens(state)
    names = (tokens[key].name if key in tokens else field_label(state, key) for key in thrown.dealt)
    faces = ", ".join(str(die.face) for die in thrown.dice)
    return f"drew {listed(names)}" + (faces and f" (rolled {faces})")


def morning_lines(state: State, entry: Entry) -> list[str]:
    """Return a line for each holder: what they drew, what expired, and what else changed."""
    draws = [thrown for thrown in entry.thrown if thrown.dealt]
    if len(draws) == len({draw.who for draw in draws}):
        drew = {draw.who: drawn_words(state, draw) for draw in draws}
    else:  # The faces of many mornings would fill a page.
        drew = _drawn_in_all(state, entry)
    rest = _besides(state, entry)
    lines = [rest.pop(GM)] if GM in rest else []
    for who in dict.fromkeys((*drew, *rest)):
        lines.append(
            f"{state.name(who)}: {', '.join(filter(None, (drew.get(who), rest.get(who))))}"
        )
    return lines


def _drawn_in_all(state: State, entry: Entry) -> dict[str, str]:
    drawn, tokens, words = dealt_in(entry), _tokens(state), {}
    for who in dict.fromkeys(who for who, _ in drawn):
        counts = (f"{drawn[who, key]} {t.name}" for key, t in tokens.items() if drawn[who, key])
        words[who] = f"drew {listed(counts)}"
    return words


def besides_the_deal(state: State, entry: Entry) -> list[str]:
    """Return a line for each holder who lost tokens, or whose other numbers changed."""
    rest = _besides(state, entry).items()
    return [words if who == GM else f"{state.name(who)}: {words}" for who, words in rest]


def _besides(state: State, entry: Entry) -> dict[str, str]:
    tokens = _tokens(state)
    expired = Counter(who for who, _ in dealt_in(entry).elements())
    for who, key, before, after in number_changes(entry.changes):
        if key in tokens:
            expired[who] -= (after or 0) - (before or 0)
    rest = amounts_by_holder(
        state, (c for c in entry.changes if not any(n.key in tokens for n in number_changes([c])))
    )
    for who, count in (+expired).items():
        lost = f"{counted(count, next(iter(tokens.values())).noun)} expired"
        rest[who] = ", ".join(filter(None, (lost, rest.get(who))))
    return rest


def cost_with_token_deeds(state: State, row: Row) -> str:
    """Return a roll's cost with what its tokens did, in place of how many are left.

    For example, "Red chip +3 turned it, Luck 9 → 8". It is empty if no token was added.
    """
    roll, tokens = row.rolls[0], _tokens(state)
    nouns = {token.name: token.noun for token in tokens.values()}
    added = [
        f"{taken.name} {nouns[taken.name]} {signed(-taken.points if roll.under else taken.points)}"
        for taken in roll.follow_ups_taken
        if taken.name in nouns
    ]
    if not added:
        return ""
    turned = " turned it" if roll.turned and len(added) == len(roll.follow_ups_taken) else ""
    others = (c for c in row.costs() if not any(n.key in tokens for n in number_changes([c])))
    return ", ".join((listed(added) + turned, *amount_lines(state, others, roll.who)))


def dealt_words(state: State, entry: Entry) -> str:
    """Return words such as `9 chips dealt`, or nothing."""
    keys = [key for thrown in entry.thrown for key in thrown.dealt]
    token = _tokens(state).get(keys[0]) if keys else None
    return f"{counted(len(keys), token.noun)} dealt" if token else ""


def _tokens(state: State) -> dict[str, Token]:
    fields: Iterable[Field] = rulebook(state).all_fields()
    return {field.key: field.token for field in fields if field.token}
