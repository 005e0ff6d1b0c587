"""This module builds the ledger: what each character began with, gained, spent and ended with."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.campaign.changes import number_changes
from gmscreen.campaign.saved import GM, Numbers
from gmscreen.games.registry import rulebook
from gmscreen.play.cast import Member, actors, standing_rows
from gmscreen.play.luck.moves import moves_in
from gmscreen.play.records import Record
from gmscreen.rules import health
from gmscreen.rules.fields import Field
from gmscreen.text import signed
from gmscreen.wording.amounts import field_label


class LedgerLine(Struct, frozen=True):
    key: str
    label: str
    start: int
    gained: int
    spent: int
    end: int

    @property
    def other(self) -> int:
        """Return what edits, expiry and bounds did."""
        return self.end - self.start - self.gained + self.spent

    @property
    def moves(self) -> dict[str, int]:
        return {"Gained": self.gained, "Spent": -self.spent, "Other": self.other}

    @property
    def moved(self) -> bool:
        return any(self.moves.values())


class Account(Struct, frozen=True):
    who: str
    name: str
    lines: tuple[LedgerLine, ...]


class Ledger(Struct, frozen=True):
    accounts: tuple[Account, ...]
    luck: Field | None = None
    token_noun: str = ""
    columns: tuple[str, ...] = ("Gained", "Spent")
    """These columns stand between Start and End, with Other if any line has that."""

    @property
    def heading(self) -> str:
        return "Luck ledger" if self.luck and self.luck.is_called_luck else "Ledger"

    @property
    def has_other(self) -> bool:
        return any(line.other for line in self._lines())

    @property
    def headings(self) -> list[str]:
        return ["Start", *self.columns, *(["Other"] if self.has_other else []), "End"]

    @property
    def footnote(self) -> str:
        expiry = f" or a {self.token_noun} that expired" if self.token_noun else ""
        example = f"such as an edit to a sheet{expiry}"
        other = f"Other: neither gained nor spent, {example}." if self.has_other else ""
        gifts = f"A {self.token_noun} that is passed on counts as spent by the giver."
        spent = (line.label for line in self._lines() if line.spent)
        has_spent_tokens = self.token_noun and any(s.endswith(self.token_noun) for s in spent)
        return " ".join(filter(None, (other, gifts if has_spent_tokens else "")))

    def tables(self) -> list[tuple[str, list[list[str]]]]:
        """Return each holder's name, and rows of a label and the figures under `headings`."""
        between = self.headings[1:-1]
        return [
            (account.name, [[line.label, *_figures(line, between)] for line in account.lines])
            for account in self.accounts
        ]

    def compact_tables(self) -> list[tuple[str, list[list[str]]]]:
        """Return the tables, or just one with a row for each holder if there is only one number."""
        tables = self.tables()
        if len({line.key for line in self._lines()}) > 1:
            return tables
        return [(next(self._lines()).label, [[name, *rows[0][1:]] for name, rows in tables])]

    def worth_printing(self) -> "Ledger | None":
        """Keep what moved, and everyone's luck if anyone's did. Return None if nothing moved."""
        kept = {line.key for line in self._lines() if line.moved}
        if not kept:
            return None
        luck = self.luck if self.luck and self.luck.key in kept else None

        def is_told(line: LedgerLine) -> bool:
            return line.moved or (luck is not None and line.key == luck.key)

        accounts = (replace(a, lines=tuple(filter(is_told, a.lines))) for a in self.accounts)
        return replace(self, accounts=tuple(a for a in accounts if a.lines), luck=luck)

    def without_empty_columns(self) -> "Ledger":
        filled = (c for c in self.columns if any(line.moves[c] for line in self._lines()))
        return replace(self, columns=tuple(filled))

    def _lines(self) -> Iterator[LedgerLine]:
        return (line for account in self.accounts for line in account.lines)


def _figures(line: LedgerLine, between: list[str]) -> list[str]:
    moves = (line.moves[heading] for heading in between)
    return [str(line.start), *(signed(n) if n else "·" for n in moves), str(line.end)]


def ledger_of(record: Record, cast: dict[str, Member], players: bool = False) -> Ledger:
    # The players' record has hit points only if they may see them; other closed numbers, never.
    fields = {
        key: field
        for key, field in _resources(record).items()
        if field.open or field in health.FIELDS or not players
    }
    ends = {who: (member.first.numbers, member.last.numbers) for who, member in cast.items()}
    ends[GM] = (record.opening.table, record.closing.table)
    gained: Counter[tuple[str, str]] = Counter()
    spent: Counter[tuple[str, str]] = Counter()
    for row in standing_rows(record):
        for move in moves_in(row, fields):
            (gained if move.amount > 0 else spent)[move.who, move.key] += abs(move.amount)
    for number, amount in (*record.caught_up.items(), *record.opened_by.items()):
        (gained if amount > 0 else spent)[number] += abs(amount)
    labels, active, accounts = _labels(record, fields), actors(record), []
    seen = _first_and_last_seen(record)
    for who, (first, last) in ends.items():
        lines = []
        for key, field in fields.items():
            if field.for_table == (who == GM):
                start, end = _start_and_end(record, field, first, last, seen.get((who, key)))
                start -= record.opened_by.get((who, key), 0)
                line = LedgerLine(key, labels[key], start, gained[who, key], spent[who, key], end)
                if not field.optional or start or end or line.gained or line.spent:
                    lines.append(line)
        moved = any(line.moved for line in lines)
        if lines and (who == GM or moved or who in active or _is_in_party(record, who)):
            accounts.append(Account(who, record.closing.name(who), tuple(lines)))
    tokens = (fields[line.key].token for account in accounts for line in account.lines)
    noun = next((token.noun for token in tokens if token), "")
    luck = rulebook(record.closing).luck
    luck = luck if luck and luck.key in fields else None
    return Ledger(tuple(accounts), luck, noun)


def _is_in_party(record: Record, who: str) -> bool:
    sheet = record.closing.characters.get(who)
    return sheet is not None and not sheet.npc and sheet.status != "retired"


def _resources(record: Record) -> dict[str, Field]:
    """Return the resources in use at either end of the session, and any that came and
    went within it.
    """
    in_use = (*rulebook(record.closing).fields, *rulebook(record.opening).fields)
    fields: dict[str, Field] = {}
    for field in in_use:
        fields.setdefault(field.key, field)
    for row in standing_rows(record):
        for who, key, before, _ in number_changes(row.changes()):
            if key not in fields and not row.entry.is_edit:
                label, table = field_label(record.closing, key), who == GM
                gone = Field(
                    key, label, 0, 0, (), before or 0, resource=True, for_table=table, open=True
                )
                fields[key] = rulebook(record.closing).field(key) or gone
    return {key: field for key, field in fields.items() if field.resource}


def _labels(record: Record, fields: dict[str, Field]) -> dict[str, str]:
    """After a change of Luck rule two numbers are called Luck, so each takes its rule's title."""
    uses = Counter(field.label for field in fields.values())
    rules = rulebook(record.closing).known.values()
    titles = {rule.luck.key: rule.title for rule in rules if rule.luck}
    return {
        key: titles.get(key, field.label) if uses[field.label] > 1 else field.label
        for key, field in fields.items()
    }


def _first_and_last_seen(record: Record) -> dict[tuple[str, str], tuple[int | None, int | None]]:
    seen: dict[tuple[str, str], tuple[int | None, int | None]] = {}
    for entry in record.entries:
        for who, key, before, after in number_changes(entry.changes):
            seen[who, key] = (seen.get((who, key), (before,))[0], after)
    return seen


def _start_and_end(
    record: Record,
    field: Field,
    first: Numbers,
    last: Numbers,
    seen: tuple[int | None, int | None] | None,
) -> tuple[int, int]:
    at_opening = rulebook(record.opening).field(field.key)
    start = (at_opening or field).value(first)
    if rulebook(record.closing).field(field.key):
        return start, field.value(last)
    # A counter that was removed: it ends where the log last saw it.
    before, after = seen or (None, None)
    if not at_opening and before is not None:
        start = before
    return start, start if after is None else after
