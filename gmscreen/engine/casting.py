"""This module works out what it takes a foe to cast a spell, and what has ended with anyone's
concentration.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

import msgspec
from msgspec.structs import replace

from gmscreen.campaign.fights.entries import FightBegan, Marked, SpellCast, TurnPassed, Wounded
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.fights.state import CONCENTRATING, Condition, bears, is_called
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.engine.abilities import (
    caller_of,
    consequence_of,
    damage_of_spell_hit,
    needs_concentration,
)
from gmscreen.engine.block_controls import BlockWords, Cast, Paragraph, Spell, Use
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.actions import CastSpell, MendBlows, Unmark
from gmscreen.play.fights.attacks import find_attack, is_spell, lacks_damage
from gmscreen.play.fights.blocks import block_of
from gmscreen.play.fights.damage_types import typed_amount
from gmscreen.play.fights.offers import Reminder, lately
from gmscreen.play.fights.this_turn import rows_of_the_fight
from gmscreen.rules.fights import OFFER, FightOffer
from gmscreen.rules.health import is_down
from gmscreen.text import capitalised, folded
from gmscreen.wording.fights.fighters import names_of

_LASTS_MINUTES = re.compile(r"(?i)\bduration\W+[0-9]+ (?:minute|hour)")
_UNHELD = re.compile(r"(?:without|n['’]t require|not require)(?: requiring)? concentration")
_ENDS_ON_A_SAVE = re.compile(r"on a success[^.]{0,15}, the (?:spell|effect) ends")


def cast_button(campaign: Campaign, who: str, block: Sequence[Paragraph], name: str) -> Paragraph:
    """Return Cast for a spell of this foe's block, and words for what it will do."""
    if not (cast := _casting(campaign.state, who, block, name)):
        return ()
    if _has_cast(lately(campaign)[1], who, name):
        return BlockWords("  "), Cast("Cast again", cast)
    words = _casting_words(campaign.state, cast)
    higher: list[BlockWords | Cast] = []
    for use in _higher_slots(campaign.state, block, cast):
        upcast = replace(cast, use=use.key, cost=use.cost, slot=use.level)
        higher += BlockWords(" " if higher else "; or cast at "), Cast(str(use.level), upcast)
    if cast.needs_concentration and _may_go_unheld(campaign, who, name):
        unheld = replace(cast, needs_concentration=False)
        higher += BlockWords("; or, if its trait applies, "), Cast("without concentration", unheld)
    return BlockWords("  "), Cast("Cast", cast), BlockWords(f" {words}"), *higher


def _may_go_unheld(campaign: Campaign, who: str, spell: str) -> bool:
    found = block_of(campaign, campaign.state.foes[who])
    texts = (folded(one.text) for one in found.monster.passages) if found else ()
    return any(f"casts {folded(spell)}" in text and _UNHELD.search(text) for text in texts)


def _higher_slots(state: State, block: Sequence[Paragraph], cast: CastSpell) -> list[Use]:
    """Return one unspent slot of each level above the slot that this casting would spend."""
    spent = state.foes[cast.foe].spent
    uses = _ways_to_cast(block, _spells_called(block, cast.spell))
    left = {use.level: use for use in reversed(uses) if use.key not in spent}
    return [left[each] for each in sorted(left) if cast.slot < each]


def _ways_to_cast(block: Sequence[Paragraph], listed: Sequence[Spell]) -> list[Use]:
    """Return the uses that a spell is listed under, and any higher slot that it may take."""
    own = [use for spell in listed for use in spell.uses]
    levels = [use.level for use in own if use.level and not use.is_own]
    uses = (piece for paragraph in block for piece in paragraph if isinstance(piece, Use))
    higher = (use for use in uses if levels and use.level > min(levels) and not use.is_own)
    return sorted((*own, *higher), key=lambda use: use.level)


def _casting(state: State, who: str, block: Sequence[Paragraph], name: str) -> CastSpell | None:
    """Return the cheapest way for a foe to cast a spell of its block.

    With nothing left to spend, it names a spent slot, and so is refused.
    """
    if not (listed := _spells_called(block, name)):
        return None
    has_rule = CONCENTRATING in rulebook(state).fights.conditions
    holds, name = has_rule and needs_concentration(listed[0].rules), capitalised(listed[0].text)
    if not all(spell.uses for spell in listed):
        return CastSpell(who, name, needs_concentration=holds)
    ways = _ways_to_cast(block, listed)
    use = next((use for use in ways if use.key not in state.foes[who].spent), ways[0])
    return CastSpell(who, name, use.key, use.cost, holds, use.level)


def _casting_words(state: State, cast: CastSpell) -> str:
    """Return all that a casting does, as in `spend a level 2 slot, concentrate`."""
    foe = state.foes[cast.foe]
    if cast.use in foe.spent:
        return f"no {cast.cost} left"
    parts = [f"spend a {cast.cost}"] if cast.cost else []
    if cast.needs_concentration:
        held = _concentration_in(foe.conditions)
        parts.append(f"end {held.spell or 'the earlier spell'}" if held else "concentrate")
    return ", ".join(parts)


def _has_cast(rows: Sequence[Row], who: str, spell: str) -> bool:
    casts = (row.entry for row in rows if isinstance(row.entry, SpellCast))
    return any(cast.who == who and folded(cast.spell) == folded(spell) for cast in casts)


def unrecorded_spells(
    campaign: Campaign, rows: Sequence[Row], block_for: Callable[[str], Sequence[Paragraph]]
) -> Iterator[Reminder]:
    """Offer to cast each spell whose save or attack is in these rows, if that changes anything."""
    state = campaign.state
    rolled = {caller: n for n, row in enumerate(rows) if (caller := caller_of(state, row))}
    for (who, name), place in rolled.items():
        foe = state.foes[who]
        if find_attack(foe, name) or is_down(foe.numbers) or _has_cast(rows, who, name):
            continue
        cast = _casting(state, who, block := block_for(who), name)
        if not cast or not (words := _casting_words(state, cast)):
            continue
        # A spell that is still running calls for more rolls without being cast again.
        if cast.needs_concentration:
            held = _concentration_in(foe.conditions)
            was_cast = (held and held.spell == name) or _has_let_go(state, who, name, rows[place:])
        else:
            lasts = any(map(_LASTS_MINUTES.search, _spells_called(block, name)[0].rules))
            attacks = any(blow.swing for blow in blows_of(rows[place]))
            was_cast = lasts and attacks and _has_cast(rows_of_the_fight(campaign), who, name)
        if not was_cast:
            yield Reminder(who, FightOffer(name, capitalised(words), f"cast {name}"), cast)


def undealt_spell_hits(campaign: Campaign, rows: Sequence[Row]) -> Iterator[Reminder]:
    """Offer the printed damage of each spell that has hit in these rows, until it is dealt."""
    for row in (row for row in rows if campaign.log.row(row.id)):
        for blow in blows_of(row):
            if not (blow.swing and blow.landed and lacks_damage(campaign.state, blow)):
                continue
            if campaign.state.sheet(blow.target) and (text := damage_of_spell_hit(campaign, row)):
                amount, kind, extra = typed_amount(text)
                dealing = MendBlows(row.id, more=str(amount), damage_type=kind, extra=extra)
                offer = FightOffer(text, f"Deal {text}", f"was hit by {blow.swing.name}")
                yield Reminder(blow.target, offer, dealing)


def lapsed_conditions(campaign: Campaign) -> Iterator[Reminder]:
    """Offer to remove the conditions of a spell that is over.

    A condition is a spell's if it followed the spell's save or hit, and is named in it. So is
    one that the caster was given in the turn of the casting.
    """
    state, rows, saves = campaign.state, rows_of_the_fight(campaign), dict[str, Row]()
    given: dict[tuple[str, str], tuple[Row, int]] = {}
    for place, row in enumerate(rows):
        saves |= {
            roll.who: row for roll in row.rolls if row.entry.cause and roll.success is not None
        }
        saves |= {blow.target: row for blow in blows_of(row) if is_spell(state, blow.swing)}
        for mark in (entry for entry in row.entries if isinstance(entry, Marked)):
            given |= {
                (w, mark.condition.words): (saves[w], place) for w in mark.bearers if w in saves
            }
    for (who, words), (save, place) in (*given.items(), *_own_conditions(campaign, rows)):
        sheet, caller = state.sheet(who), caller_of(state, save)
        if not (sheet and caller and any(c.words == words for c in sheet.conditions)):
            continue
        if _has_let_go(state, *caller, rows[place:]) or _is_recast(campaign, *caller, save):
            spell = consequence_of(campaign, save)
            is_named = any(is_called(words, n) for n in spell.may_give)
            if spell.needs_concentration and (
                is_named or _is_own_words(campaign, save, who, words)
            ):
                offer = FightOffer(words, f"Remove {words}", f"is no longer under {caller[1]}")
                yield Reminder(who, offer, Unmark((who,), words))


def _is_own_words(campaign: Campaign, save: Row, who: str, words: str) -> bool:
    """Say whether the GM marked words of their own, such as Outlined, straight after a failure."""
    roll, usual = save.roll_of(who), rulebook(campaign.state).fights.conditions
    if not roll or roll.success or any(is_called(words, name) for name in usual):
        return False
    later = [*takewhile(lambda entry: entry.id > save.id, campaign.newest_first())][::-1]
    under = takewhile(lambda e: e.about == save.id or isinstance(e, Marked | Wounded), later)
    marks = (entry for entry in under if isinstance(entry, Marked))
    return any(who in mark.bearers and mark.condition.words == words for mark in marks)


def shaken_off(campaign: Campaign, rows: Sequence[Row]) -> Iterator[Reminder]:
    """Offer to end a foe's concentration if a save in these rows has left its spell nobody."""
    from gmscreen.binder.monsters.spell_texts import spell_text

    state = campaign.state
    made = [row for row in rows if row.rolls and all(roll.success for roll in row.rolls)]
    for who, foe in state.foes.items() if made else ():
        if not ((held := _concentration_in(foe.conditions)) and held.spell):
            continue
        text = folded(" ".join(spell_text(campaign.binder.pages, held.spell)))
        named = [name for name in rulebook(state).fights.conditions if folded(name) in text]
        named = [name for name in named if not is_called(name, CONCENTRATING)]
        repeats = {f":{name}" for name in named}
        is_saved = any(
            caller_of(state, row) == (who, held.spell)
            or row.rolls[0].request.choice(OFFER) in repeats
            for row in made
        )
        sheets = filter(None, map(state.sheet, state.turns.order))
        is_borne = any(bears(sheet.conditions, name) for sheet in sheets for name in named)
        if is_saved and not is_borne and _ENDS_ON_A_SAVE.search(text):
            offer = FightOffer(
                held.words, "End its concentration", f"has nobody under {held.spell}"
            )
            yield Reminder(who, offer, Unmark((who,), held.words))


def left_by_characters(campaign: Campaign, rows: Sequence[Row]) -> Iterator[Reminder]:
    """Offer to remove what a character's spell may have held, if these rows ended it.

    The app doesn't know their spells, so that is whatever was marked in the turn of the casting.
    """
    state = campaign.state
    for caster, sheet in state.characters.items():
        if _concentration_in(sheet.conditions):
            continue
        if not any(map(_concentration_in, _conditions_before(rows, f"characters/{caster}"))):
            continue
        for mark in _marks_beside_concentration(campaign, caster):
            words = mark.condition.words
            still = tuple(w for w in mark.bearers if _stands_with(state, w, words))
            if still and not is_called(words, CONCENTRATING):
                label = f"Remove {words} from {names_of(state, still)}"
                offer = FightOffer(
                    words, label, "lost concentration", proviso="if the spell gave it"
                )
                yield Reminder(caster, offer, Unmark(still, words, secret=mark.secret))


def _marks_beside_concentration(campaign: Campaign, who: str) -> list[Marked]:
    """Return the marks of the turn of this fight in which they last began to concentrate."""
    marks: list[Marked] = []
    for entry in takewhile(lambda e: not isinstance(e, FightBegan), campaign.newest_first()):
        if isinstance(entry, Marked) and entry.about is None:
            marks.append(entry)
        elif isinstance(entry, TurnPassed):
            if _concentration_in([mark.condition for mark in marks if who in mark.bearers]):
                return marks
            marks = []
    return []


def _stands_with(state: State, who: str, words: str) -> bool:
    sheet = state.sheet(who)
    return bool(
        sheet and not is_down(sheet.numbers) and any(c.words == words for c in sheet.conditions)
    )


def _conditions_before(rows: Sequence[Row], path: str) -> Iterator[tuple[Condition, ...]]:
    """Yield the conditions that the sheet at this path had before each change in these rows."""
    changes = (c for row in rows for c in row.changes() if c.path == f"{path}/conditions")
    return (msgspec.convert(change.before or (), tuple[Condition, ...]) for change in changes)


def _own_conditions(
    campaign: Campaign, rows: Sequence[Row]
) -> Iterator[tuple[tuple[str, str], tuple[Row, int]]]:
    """Yield each condition that a foe last got in a turn in which it cast, with that casting."""
    casts = [(row, place) for place, row in enumerate(rows) if isinstance(row.entry, SpellCast)]
    if not casts:
        return
    entries = takewhile(lambda entry: entry.id >= rows[0].id, campaign.newest_first())
    steps = [entry.id for entry in entries if isinstance(entry, TurnPassed)]
    marks = (row.entry for row in rows if isinstance(row.entry, Marked))
    latest = {(who, mark.condition.words): mark.id for mark in marks for who in mark.bearers}
    for (who, words), marked in latest.items():
        for row, place in casts:
            first, last = sorted((marked, row.id))
            if row.entry.who == who and not any(first < step < last for step in steps):
                yield (who, words), (row, place)


def _spells_called(block: Sequence[Paragraph], name: str) -> list[Spell]:
    pieces = (piece for paragraph in block for piece in paragraph)
    return [p for p in pieces if isinstance(p, Spell) and folded(p.text) == folded(name)]


def _concentration_in(conditions: Sequence[Condition]) -> Condition | None:
    return next((one for one in conditions if is_called(one.words, CONCENTRATING)), None)


def _has_let_go(state: State, who: str, spell: str, since: Sequence[Row]) -> bool:
    """Say whether the foe is down, or has lost its concentration on the spell in these rows."""

    def holds(conditions: Sequence[Condition]) -> bool:
        held = _concentration_in(conditions)
        return held is not None and held.spell in ("", spell)

    foe, had = state.foes[who], _conditions_before(since, f"foes/{who}")
    return is_down(foe.numbers) or (not holds(foe.conditions) and any(map(holds, had)))


def _is_recast(campaign: Campaign, who: str, spell: str, save: Row) -> bool:
    """Say whether the foe has cast the spell anew in a later turn than that of this save."""
    later = list(takewhile(lambda step: step[0].id > save.id, campaign.with_rows()))
    turn = min((entry.id for entry, _ in later if isinstance(entry, TurnPassed)), default=None)
    return _has_cast([row for _, row in later if row and turn and row.id > turn], who, spell)
