"""The kinds of entry that the players may see, each with the fields that they see of it."""

from msgspec.structs import replace

from gmscreen.campaign import entries as e
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.rolls import Roll, RollRequest
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.play.open_fights import open_fight_entry, open_foe_roll
from gmscreen.play.open_state import PlayerFilter


def public_entry(screen: PlayerFilter, state: State, entry: Entry) -> Entry | None:
    """Its kind's own fields; `PlayersView` adds those that all kinds have. None leaves it out."""
    stamp, hidden = (entry.id, entry.time), screen.hidden

    def opened(roll: Roll) -> Roll:
        return _open_roll(screen, state, roll)

    match entry:
        case e.Rolled():
            rolls = tuple(opened(roll) for roll in entry.rolls if roll.who not in hidden)
            return e.Rolled(*stamp, rolls=rolls, group=entry.group, verdict=entry.verdict)
        case e.FollowedUp() if entry.who not in hidden:
            return e.FollowedUp(*stamp, roll=opened(entry.roll))
        # To the players, a roll that passes to or from someone hidden is struck out, or is new.
        case e.Fixed() if entry.roll.who in hidden:
            return None if entry.who in hidden else e.Struck(*stamp)
        case e.Fixed() if entry.who in hidden:
            return e.Rolled(*stamp, rolls=(opened(entry.roll),))
        case e.Fixed():
            return e.Fixed(*stamp, roll=opened(entry.roll), reread=entry.reread)
        case e.Struck() if entry.who not in hidden:
            return e.Struck(*stamp, whole_row=entry.whole_row)
        case e.Spent() | e.Adjusted() if screen.shows(state, entry.who, entry.key):
            return type(entry)(*stamp, key=entry.key, amount=entry.amount)
        case e.Passed():
            ends = (entry.giver, entry.taker)
            giver, taker = (who if screen.shows(state, who, entry.key) else GM for who in ends)
            passed = e.Passed(*stamp, key=entry.key, amount=entry.amount, giver=giver, taker=taker)
            return None if giver == taker else passed
        case e.DeedDone() if entry.who not in hidden:
            return e.DeedDone(
                *stamp, rule=entry.rule, deed=entry.deed, name=entry.name, title=entry.title
            )
        # Of a table they get what was drawn, and nothing of its page.
        case e.TableRolled():
            return e.TableRolled(
                *stamp,
                table=entry.table,
                page="",
                notation=entry.notation,
                total=entry.total,
                result=entry.parts[0].story if entry.parts else entry.result,
            )
        case e.Rested():
            return e.Rested(*stamp, length=entry.length)
        case e.SunRose():
            return e.SunRose(*stamp, day=entry.day)
        case e.DaysPassed():
            return e.DaysPassed(
                *stamp, days=entry.days, long_rests=entry.long_rests, seconds=entry.seconds
            )
        case e.ClockMoved():
            return e.ClockMoved(*stamp, seconds=entry.seconds, sunrises=entry.sunrises)
        case e.SessionBegan() | e.SessionJoined():
            return type(entry)(*stamp, number=entry.number, title=entry.title)
        case (
            e.Noted() | e.AdventureBegan() | e.SheetsEdited() | e.EditedByHand() | e.RulesChanged()
        ):
            return type(entry)(*stamp)
    return open_fight_entry(screen, state, entry)


def _open_roll(screen: PlayerFilter, state: State, roll: Roll) -> Roll:
    """An open roll is made in front of them, so only the numbers behind it can be held back."""
    if roll.who in screen.foes:
        return open_foe_roll(roll)
    moved = tuple(move for move in roll.moved if screen.shows(state, move.who, move.key))
    if screen.hides_a_part_of(state, roll):
        return replace(open_foe_roll(roll), title=roll.title, moved=moved)
    shares = tuple(share for share in roll.request.shares if share[0] not in screen.hidden)
    return Roll(
        RollRequest(
            roll.request.rule,
            roll.request.kind,
            roll.request.options,
            target=roll.request.target,
            shares=shares,
        ),
        roll.who,
        had=tuple((key, n) for key, n in roll.had if screen.shows(state, roll.who, key)),
        title=roll.title,
        target=roll.target,
        under=roll.under,
        basis=roll.basis,
        terms=roll.terms,
        chance=roll.chance,
        said=roll.said,
        said_total=roll.said_total,
        dice=roll.dice,
        values=roll.values,
        follow_ups_taken=roll.follow_ups_taken,
        dropped=roll.dropped,
        face=roll.face,
        total=roll.total,
        success=roll.success,
        reached=roll.reached,
        side=roll.side,
        outcome=roll.outcome,
        tone=roll.tone,
        remark=roll.remark,
        turned=roll.turned,
        moved=moved,
    )
