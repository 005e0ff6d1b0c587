"""This module tells a whole fight in a few lines, for the printout and for Last time."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.fights.entries import Arrivals, FightersLeft, FoesUnmasked
from gmscreen.campaign.fights.rows import marks_in, moves_in
from gmscreen.campaign.fights.state import DEAD, LOWERED, is_called
from gmscreen.campaign.state import State
from gmscreen.play.fights.records import FightRecord, deaths_by_row, fights_in
from gmscreen.play.fights.turned_saves import given_needlessly
from gmscreen.play.records import Record
from gmscreen.text import capitalised, counted, dotted, listed, unnumbered
from gmscreen.wording.fights.entries import fight_title
from gmscreen.wording.fights.fighters import foes_label
from gmscreen.wording.recap import SECRET_MARK
from gmscreen.wording.rows import knowing_foes

RESUMED = -1
"""This stands for the first row of a fight that began in an earlier session."""


class FightSummary(NamedTuple):
    heading: str
    """`Fight: Skorn ×6, Ogre`."""
    length: str
    """`3 rounds`, or that it isn't over."""
    lines: list[str]
    """Who fell or left, the party's wounds, and the conditions."""


def fight_summary(record: Record, fight: FightRecord) -> FightSummary:
    state = _naming(record, fight)
    resumed = "The rest of the fight" if fight.is_over else "The fight goes on"
    title = fight_title(fight.whole_kinds, resumed if fight.is_resumed else "Fight")
    # A round can also begin without a row, as the fighter whose turn it is leaves.
    number = max(fight.rounds(), 0 if fight.is_over else record.closing.turns.round)
    rounds = counted(number, "round") if number else ""
    length = (
        rounds if fight.is_over else " ".join(filter(None, (rounds, "so far" if rounds else "")))
    )
    lines = (
        _aliases(state, fight),
        _fallen(record, fight),
        _wounds(state, fight),
        _conditions(state, fight),
    )
    heading = dotted(title, "" if fight.is_resumed else fight.rows[0].note)
    return FightSummary(heading, length, [line for line in lines if line])


def fight_recaps(record: Record, like: Record | None = None) -> dict[int, str]:
    """Return one line on each fight, by the row that began it, with its foes in `like`'s order."""
    recaps = {}
    met = [who for fight in (fights_in(like) if like else ()) for who in fight.kinds]
    for fight in fights_in(record):
        first = {who: fight.kinds[who] for who in met if who in fight.kinds}
        fight = fight._replace(kinds=first | fight.kinds)
        summary, fallen = fight_summary(record, fight), _fallen(record, fight)
        start = RESUMED if fight.is_resumed else fight.rows[0].id
        recaps[start] = f"{dotted(summary.heading, summary.length)}. {fallen}".strip()
    return recaps


def _naming(record: Record, fight: FightRecord) -> State:
    """Call each foe by the name that it arrived with, as the heading does."""
    entries = [entry for row in fight.rows for entry in row.entries]
    names = {who: foe.name for who, foe in record.opening.foes.items()}
    names |= dict(foe for entry in entries if isinstance(entry, Arrivals) for foe in entry.foes)
    state = knowing_foes(record.closing, entries)
    return replace(state, foes={}, former=state.former | names)


def _aliases(state: State, fight: FightRecord) -> str:
    """The GM's notes may use the names that the players knew. Their own record has none of this."""
    known = dict(pair for row in reversed(fight.rows) for pair in row.entry.known_as)
    alike: dict[tuple[str, str], list[str]] = {}
    for who in fight.kinds:
        name = known.get(who, state.name(who))
        alike.setdefault((unnumbered(state.name(who)), unnumbered(name)), []).append(name)
    sharing = Counter(alias for _, alias in alike)
    each = []
    for (kind, alias), names in alike.items():
        if kind != alias:
            # The numbers go unsaid only for a group that has the alias to itself.
            called = alias if len(names) > 1 and sharing[alias] == 1 else listed(names)
            each.append(f"{foes_label([kind] * len(names))} as {called}")
    return f"The players knew {listed(each)}." if each else ""


def _fallen(record: Record, fight: FightRecord) -> str:
    state, rows = _naming(record, fight), {row.id for row in fight.rows}
    dead = [who for who, row_id in deaths_by_row(record).items() if row_id in rows]
    fallen = [who for who in fight.fallen() if who not in dead]
    down = [fight.kinds[who] for who in fallen if who in fight.kinds.keys() - fight.parts]
    destroyed = foes_label(fight.kinds[who] for who in fallen if who in fight.parts)
    foes = foes_label(down, out_of=fight.kinds.values())
    own = [state.name(who) for who in fallen if who not in fight.kinds]
    parts = (
        *_unmaskings(fight),
        foes and f"Foes down: {foes}.",
        destroyed and f"Destroyed: {destroyed}.",
        _departures(state, fight),
        f"{listed(own)} went down." if own else "",
        f"{listed(map(state.name, dead))} died." if dead else "",
    )
    return " ".join(filter(None, parts))


def _unmaskings(fight: FightRecord) -> Iterator[str]:
    entries = (row.entry for row in fight.rows if isinstance(row.entry, FoesUnmasked))
    for _, alias, kind in (mask for entry in entries for mask in entry.masks):
        yield f"{alias} was unmasked as {capitalised(kind)}."


def _departures(state: State, fight: FightRecord) -> str:
    entries = (row.entry for row in fight.rows if isinstance(row.entry, FightersLeft))
    gone = dict.fromkeys(who for entry in entries for who in entry.fighters)
    foes = foes_label((fight.kinds[w] for w in gone if w in fight.kinds), fight.kinds.values())
    names = ", ".join(filter(None, (*(state.name(w) for w in gone if w not in fight.kinds), foes)))
    return names and f"Left the fight: {names}."


def _wounds(state: State, fight: FightRecord) -> str:
    taken: Counter[str] = Counter()
    for blow in fight.blows():
        if blow.target not in fight.kinds and blow.taken:
            taken[blow.target] += blow.taken
    each = ", ".join(f"{state.name(who)} {amount}" for who, amount in taken.most_common())
    return each and f"Damage taken: {each}."


def _conditions(state: State, fight: FightRecord) -> str:
    """Each bearer has the name that the condition's own row gives them."""
    bearers: dict[str, dict[str, str]] = {}
    needless = given_needlessly(fight.rows)
    for row in fight.rows:
        then = knowing_foes(state, row.entries)
        for mark, kept in marks_in(row):
            is_secret = row.secret or (mark is not row.entry and mark.secret)
            words = f"{SECRET_MARK} " * is_secret + mark.condition.true_words
            for who in (who for who in kept if (row.id, who) not in needless):
                if who in fight.kinds and is_called(mark.condition.words, DEAD):
                    continue  # It is among the foes who are down.
                bearers.setdefault(words, {})[who] = then.name(who)
        for move in moves_in(row):
            if move.condition and move.condition.words.startswith(LOWERED):
                words = f"{SECRET_MARK} " * move.condition.secret + "Max HP lowered"
                bearers.setdefault(words, {})[move.who] = then.name(move.who)
    each = ", ".join(f"{words} ({listed(names.values())})" for words, names in bearers.items())
    return each and f"Conditions along the way: {each}."
