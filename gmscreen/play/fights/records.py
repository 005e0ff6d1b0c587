"""This module finds the fights of a session, as its record has them."""

from typing import NamedTuple

from gmscreen.campaign.fights import entries as f
from gmscreen.campaign.fights.rows import arrivals_of, blows_of, deaths_in, marks_in
from gmscreen.campaign.fights.state import DEAD, is_called
from gmscreen.campaign.rows import Row
from gmscreen.play.fights.fighters import kind_of
from gmscreen.play.records import Record


class FightRecord(NamedTuple):
    rows: list[Row]
    """Every row from its start to its end, apart from those that are struck out."""
    kinds: dict[str, str]
    """The kind of each of its foes, by id."""
    parts: set[str]
    """These among them are only parts of a hazard."""

    @property
    def whole_kinds(self) -> list[str]:
        return [kind for who, kind in self.kinds.items() if who not in self.parts]

    @property
    def is_resumed(self) -> bool:
        """Say whether the fight began in an earlier session."""
        return not isinstance(self.rows[0].entry, f.FightBegan)

    @property
    def is_over(self) -> bool:
        return isinstance(self.rows[-1].entry, f.FightEnded)

    def rounds(self) -> int:
        if isinstance(end := self.rows[-1].entry, f.FightEnded):
            return end.rounds
        entries = (row.entry for row in reversed(self.rows))
        return next((e.round for e in entries if isinstance(e, f.TurnPassed)), 0)

    def blows(self) -> list[f.Blow]:
        """Return its attacks and damage, without the healing."""
        rows = (row for row in self.rows if not isinstance(row.entry, f.Healed))
        return [blow for row in rows for blow in blows_of(row)]

    def fallen(self) -> list[str]:
        """Return those who fell, in that order, apart from foes who were healed afterwards."""
        fallen: list[str] = []
        for row in self.rows:
            if isinstance(row.entry, f.Healed):
                risen = {blow.target for blow in blows_of(row)} & self.kinds.keys()
                fallen = [who for who in fallen if who not in risen]
            fallen += [blow.target for blow in blows_of(row) if blow.fell]
            for mark, bearers in marks_in(row):
                if is_called(mark.condition.words, DEAD):
                    fallen += [who for who in bearers if who in self.kinds]
            if isinstance(row.entry, f.Unmarked) and is_called(row.entry.words, DEAD):
                risen = {*row.entry.bearers} & self.kinds.keys()
                fallen = [who for who in fallen if who not in risen]
            elif isinstance(row.entry, f.Soaked) and row.entry.fell:
                fallen.append(row.entry.who)
            elif isinstance(row.entry, f.FightEnded):
                # A PC who is still down may have fallen in the earlier session.
                fallen += [w for w in row.entry.down if w in self.kinds or not self.is_resumed]
        return list(dict.fromkeys(fallen))


def deaths_by_row(record: Record) -> dict[str, int]:
    """Return the row that killed each PC who died in this session, and is dead at its end."""
    deaths = ((who, row.id) for row in record.rows if not row.struck for who in deaths_in(row))
    return {who: row_id for who, row_id in deaths if record.closing.is_dead(who)}


def fights_in(record: Record) -> list[FightRecord]:
    foes = record.opening.foes
    running = {who: kind_of(foes[who]) for who in record.opening.turns.order if who in foes}
    parts = {who for who in running if foes[who].part_of}
    fights = [FightRecord([], running, parts)] if record.opening.turns.order else []
    first_rolls: list[Row] = []
    for row in (row for row in record.rows if not row.struck):
        if isinstance(row.entry, f.FightBegan):
            fights.append(FightRecord([], {}, set()))
        if not fights or (fights[-1].rows and fights[-1].is_over):
            continue
        if fights[-1].rows or isinstance(row.entry, f.FightBegan) or is_blow_by_blow(row):
            # A resumed fight may open with rolls, unless it was only left running by mistake.
            if not (fights[-1].rows or isinstance(row.entry, f.FightBegan | f.FightEnded)):
                fights[-1].rows.extend(first_rolls)
            fights[-1].rows.append(row)
            fights[-1].kinds.update(arrivals_of(row))
            joinings = (entry for entry in row.entries if isinstance(entry, f.FoesJoined))
            fights[-1].parts.update(who for entry in joinings for who in entry.parts)
            if isinstance(row.entry, f.FoesUnmasked):
                fights[-1].kinds.update((who, kind) for who, _, kind in row.entry.masks)
        elif row.entry.passes_time:
            first_rolls.clear()
        elif row.rolls or first_rolls:
            first_rolls.append(row)
    return [fight for fight in fights if fight.rows]


def is_blow_by_blow(row: Row) -> bool:
    """Say whether a fight's summary can stand for this row. A soak spends, so it can't."""
    return isinstance(row.entry, f.FightEntry) and not isinstance(
        row.entry, f.FightBegan | f.Soaked
    )
