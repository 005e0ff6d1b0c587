"""This module works out what the players see of an entry: its public fields, without
anyone who was hidden.
"""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from gmscreen.campaign import entries as e
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights import entries as f
from gmscreen.campaign.fights.state import Foe
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.play.secrecy import mentions
from gmscreen.players.filter import PlayerFilter, public_condition
from gmscreen.players.rolls import public_roll
from gmscreen.privacy import public_part
from gmscreen.rules.health import HP


def public_entry(sight: PlayerFilter, state: State, entry: Entry) -> Entry | None:
    """Filter the fields that are particular to its kind, or return None to leave it out.

    `PlayersView` filters the fields that all kinds have. `state` is from after the entry.
    """
    hidden, seen = sight.hidden, public_part(entry)
    subject = GM if entry.who in hidden else entry.who
    stamp = (entry.id, entry.time, subject, entry.about)
    match entry:
        case e.Rolled():
            rolls = (public_roll(sight, state, r) for r in entry.rolls if r.who not in hidden)
            return replace(seen, who=subject, rolls=tuple(rolls))
        # To the players, a roll that passes to or from someone hidden is struck out, or is new.
        case e.Fixed() if entry.roll.who in hidden:
            return None if entry.who in hidden else e.Struck(*stamp)
        case e.Fixed() if entry.who in hidden:
            return e.Rolled(*stamp, rolls=(public_roll(sight, state, entry.roll),))
        case e.Fixed() | e.FollowedUp():
            return replace(seen, roll=public_roll(sight, state, entry.roll))
        case e.Spent() | e.Adjusted():
            return seen if sight.shows(state, entry.who, entry.key) else None
        case e.Passed():
            ends = (entry.giver, entry.taker)
            giver, taker = (who if sight.shows(state, who, entry.key) else GM for who in ends)
            passed = replace(seen, who=giver or taker, giver=giver, taker=taker)
            return None if giver == taker else passed
        case e.TableRolled():
            return replace(seen, result=entry.parts[0].story if entry.parts else entry.result)
        case e.AsideWritten() | e.Hidden() | e.Revealed() | f.SpellCast():
            return None
        case f.Arrivals():
            kinds = tuple((w, _known_kind(sight, w, k)) for w, k in entry.kinds)
            kinds = tuple((who, kind) for who, kind in kinds if who not in hidden)
            sheets = filter(None, map(state.sheet, state.turns.order))
            has_begun = isinstance(entry, f.FightBegan) and not all(s.hidden for s in sheets)
            return replace(seen, who=GM, kinds=kinds) if kinds or has_begun else None
        case f.FightersLeft():
            fighters = tuple(who for who in entry.fighters if who not in hidden)
            return replace(seen, who=subject, fighters=fighters) if fighters else None
        case f.FoesUnmasked():
            masks = tuple(mask for mask in entry.masks if mask[0] not in hidden)
            return replace(seen, who=subject, masks=masks) if masks else None
        case f.TurnPassed():
            return replace(seen, who=GM)
        case f.Blows() | f.BlowsMended():
            told = (b for b in entry.blows if not _is_unnoticed_healing(sight, entry, b))
            blows = tuple(filter(None, (_public_blow(sight, state, b) for b in told)))
            if not blows:
                return e.Struck(*stamp, whole_row=True) if entry.about else None
            if isinstance(entry, f.Attacked) and not any(blow.swing for blow in blows):
                return f.Wounded(*stamp, blows=blows)
            # They aren't told how blows were mended, so only a soak may have anyone's name on it.
            is_reroll = isinstance(entry, f.BlowsMended) and entry.how == "reroll"
            return replace(seen, who=GM if is_reroll else subject, blows=blows)
        case f.Marked() | f.Unmarked():
            if isinstance(seen, f.Marked):
                seen = replace(seen, condition=public_condition(seen.condition))
            bearers = tuple(who for who in entry.bearers if who not in hidden)
            return replace(seen, who=subject, bearers=bearers) if bearers else None
    return seen


def with_newcomers(seen: Entry, foes: Mapping[str, Foe | None]) -> Entry | None:
    """Give these foes their present names in a public entry, and leave out those given as None."""
    shown = {who: foe for who, foe in foes.items() if foe}
    gone = foes.keys() - shown.keys()
    names = ((w, shown[w].known_as if w in shown else n) for w, n in seen.foes if w not in gone)
    seen = replace(seen, foes=tuple(names), who=GM if seen.who in gone else seen.who)
    if isinstance(seen, f.Arrivals):
        left = [(who, kind) for who, kind in seen.kinds if who not in gone]
        kinds = tuple((w, shown[w].known_kind if w in shown else kind) for w, kind in left)
        return replace(seen, kinds=kinds) if kinds or isinstance(seen, f.FightBegan) else None
    if isinstance(seen, f.Marked):
        bearers = tuple(who for who in seen.bearers if who not in gone)
        return replace(seen, bearers=bearers) if bearers else None
    return None if gone & mentions(seen) else seen


def _known_kind(sight: PlayerFilter, who: str, kind: str) -> str:
    """A disguised foe's kind would give it away, so its alias stands for that too."""
    name = sight.names.get(who, kind)
    return kind if name == sight.foes.get(who, name) else re.sub(r" \d+$", "", name)


def _known_attack(swing: f.Swing) -> str:
    """A name's brackets, as in `Bite (Hybrid Form Only)`, could give a disguise away."""
    return swing.weapon or ("Spell" if swing.cast else swing.name.partition(" (")[0])


def _is_unnoticed_healing(sight: PlayerFilter, entry: Entry, blow: f.Blow) -> bool:
    """They learn that a foe has healed only if it gets up, since that could give away its kind."""
    was_standing = blow.had is None or blow.had[0] > 0
    return isinstance(entry, f.Healed) and blow.target in sight.foes and was_standing


def _public_blow(sight: PlayerFilter, state: State, blow: f.Blow) -> f.Blow | None:
    """Return a blow as they see it, with its amount only if they see the target's hit points."""
    swing = blow.swing
    is_unseen = swing is not None and swing.attacker in sight.hidden
    if blow.target in sight.hidden or (is_unseen and not blow.landed):
        return None
    if swing and not is_unseen:
        kind = _known_kind(sight, swing.attacker, swing.kind)
        swing = replace(public_part(swing), kind=kind, name=_known_attack(swing))
    # Anyone at the table can tell that a blow did nothing, though not why.
    is_spared = not blow.taken and (blow.has_amount or blow.scale == "none")
    is_shown = blow.has_amount and sight.shows(state, blow.target, HP.key)
    is_told = blow.landed and (is_spared or is_shown)
    taken = blow.taken if is_told else None
    return replace(public_part(blow), rolled=taken, swing=None if is_unseen else swing)
