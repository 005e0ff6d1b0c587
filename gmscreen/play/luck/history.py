"""This module works out the party's luck since the last rest, in this session, in this adventure or
in the campaign.
"""

from enum import Enum

from gmscreen.campaign.changes import character_changed
from gmscreen.campaign.entries import Rested, SessionBegan, SessionJoined
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.history import Campaign, Session
from gmscreen.campaign.rows import Row
from gmscreen.games.registry import rulebook
from gmscreen.play.luck.course import CLOSING, Course, MilestoneKind, Moment, course_of, joined
from gmscreen.play.records import session_record


class LuckSpan(Enum):
    REST = "Since the last rest"
    SESSION = "This session"
    ADVENTURE = "This adventure"
    CAMPAIGN = "The whole campaign"


_BEGUN_BY: dict[LuckSpan, tuple[MilestoneKind, ...]] = {
    LuckSpan.REST: ("long", "adventure"),
    LuckSpan.ADVENTURE: ("adventure",),
    LuckSpan.CAMPAIGN: (),
}


class LuckHistory:
    """This is the one source for the cards, History and the line `ledger`.

    It reads each session once.
    """

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._ended: dict[int, tuple[Session, Course]] = {}
        self._current: Course | None = None
        self._for_cards: tuple[Course, str] | None = None

    def heard(self, entry: Entry) -> None:
        """Forget whatever this entry, or undoing it, has put out of date."""
        self._current = None
        paths = (change.path for change in entry.changes)
        is_set_up = any(path.startswith(("settings", "counters")) for path in paths)
        is_of_sheets = entry.is_edit and any(map(character_changed, entry.changes))
        is_correction = entry.about is not None and bool(entry.changes)
        is_new_span = entry.passes_time or isinstance(entry, SessionBegan | SessionJoined)
        if is_set_up or is_of_sheets or is_correction or is_new_span:
            self._for_cards = None

    def course(self, span: LuckSpan) -> Course:
        latest = self._campaign.session_number
        if span is LuckSpan.SESSION:
            return joined([self._of_session(latest)])
        return self._since(_BEGUN_BY[span], (latest, CLOSING + 1))[0]

    def before_rest(self, rest: Row) -> Course:
        """Return the stretch of play since the last rest that was at least as long as this one."""
        is_short = isinstance(rest.entry, Rested) and rest.entry.length == "short"
        kinds: tuple[MilestoneKind, ...] = ("short",) if is_short else ()
        end = (self._campaign.session_of(rest.id), rest.id)
        return self._since((*kinds, *_BEGUN_BY[LuckSpan.REST]), end)[0]

    def lately(self, who: str) -> tuple[int, str]:
        """Return how far a card's luck has moved, and since when.

        That is since the last long rest or, where rests do nothing for it, in this session.
        """
        state = self._campaign.state
        book, latest = rulebook(state), self._campaign.session_number
        if book.luck is None or book.luck_rule is None:
            return 0, ""
        # Only where the numbers started is read from it, so a roll needn't put it out of date.
        if self._for_cards is None and "long" in book.luck_rule.events:
            course, kind = self._since(_BEGUN_BY[LuckSpan.REST], (latest, CLOSING))
            self._for_cards = course, "since the rest" if kind == "long" else "this adventure"
        course, since = self._for_cards = self._for_cards or (
            self._of_session(latest),
            "this session",
        )
        steps = course.steps.get((who, book.luck.key))
        return book.luck.value(state.numbers(who)) - steps[0].value if steps else 0, since

    def _since(
        self, kinds: tuple[MilestoneKind, ...], end: Moment
    ) -> tuple[Course, MilestoneKind | None]:
        """Return the course up to `end` from the latest such milestone, and that one's kind."""
        courses = []
        for number in range(end[0], 0, -1):
            courses.append(self._of_session(number))
            stones = (s for s in reversed(courses[-1].milestones) if s.at < end and s.kind in kinds)
            if stone := next(stones, None):
                return joined(courses[::-1]).between(stone.at, end), stone.kind
        whole = joined(courses[::-1])
        return whole if end[1] >= CLOSING else whole.between((0, 0), end), None

    def _of_session(self, number: int) -> Course:
        campaign = self._campaign
        if number == campaign.session_number:
            self._current = self._current or course_of(session_record(campaign, number))
            return self._current
        session = campaign.session(number)
        if number not in self._ended or self._ended[number][0] is not session:
            self._ended[number] = session, course_of(session_record(campaign, number))
        return self._ended[number][1]
