"""This module works out the party's luck since the last rest, in this session, in this adventure or
in the campaign.
"""

from enum import Enum

from gmscreen.campaign.changes import character_changed
from gmscreen.campaign.entries import Rested, SessionBegan, SessionJoined
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.games.registry import rulebook
from gmscreen.play.luck.course import OPENING, Course, MilestoneKind, Moment, course_of, joined
from gmscreen.play.records import EndedSessions, session_record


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
    """The cards, History and the line `ledger` all read the party's luck from here."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._ended = EndedSessions(campaign, lambda n: course_of(session_record(campaign, n)))
        self._current: Course | None = None
        self._for_cards: tuple[Course, str] | None = None
        """Cards read only where each number started, so a roll doesn't put this out of date."""

    def heard(self, entry: Entry) -> None:
        """Forget whatever this entry, or undoing it, has put out of date."""
        self._current = None
        if entry.about is not None:  # A note may be added to a row of any session.
            self._ended.forget(self._campaign.session_of(entry.about))
        is_of_sheets = entry.is_edit and any(map(character_changed, entry.changes))
        is_correction = entry.about is not None and bool(entry.changes)
        is_new_span = entry.passes_time or isinstance(entry, SessionBegan | SessionJoined)
        if entry.changes_rulebook() or is_of_sheets or is_correction or is_new_span:
            self._for_cards = None

    def course(self, span: LuckSpan) -> Course:
        if span is LuckSpan.SESSION:
            return joined([self._of_session(self._campaign.session_number)])
        return self._since(_BEGUN_BY[span])[0]

    def before_rest(self, rest: Row) -> Course:
        """Return the stretch of play since the last rest that was at least as long as this one."""
        is_short = isinstance(rest.entry, Rested) and rest.entry.length == "short"
        kinds: tuple[MilestoneKind, ...] = ("short",) if is_short else ()
        end = (self._campaign.session_of(rest.id), rest.id)
        return self._since((*kinds, *_BEGUN_BY[LuckSpan.REST]), end)[0]

    def lately(self, who: str) -> tuple[int, str]:
        """Return how far a card's luck has moved, and since when, as in `(-2, "this session")`."""
        state = self._campaign.state
        book = rulebook(state)
        if book.luck is None or book.luck_rule is None:
            return 0, ""
        if self._for_cards is None:
            self._for_cards = self._span_of_cards("long" in book.luck_rule.events)
        course, since = self._for_cards
        steps = course.steps.get((who, book.luck.key))
        return book.luck.value(state.numbers(who)) - steps[0].value if steps else 0, since

    def _span_of_cards(self, rests_restore_luck: bool) -> tuple[Course, str]:
        if not rests_restore_luck:
            return self.course(LuckSpan.SESSION), "this session"
        course, kind = self._since(_BEGUN_BY[LuckSpan.REST])
        return course, "since long rest" if kind == "long" else "this adventure"

    def _since(
        self, kinds: tuple[MilestoneKind, ...], end: Moment | None = None
    ) -> tuple[Course, MilestoneKind | None]:
        """Return the course from the latest such milestone until `end` or now, and its kind."""
        until, courses = end or (self._campaign.session_number + 1, OPENING), []
        for number in range(end[0] if end else self._campaign.session_number, 0, -1):
            courses.append(self._of_session(number))
            for stone in reversed(courses[-1].milestones):
                if stone.at < until and stone.kind in kinds:
                    return joined(courses[::-1]).between(stone.at, until), stone.kind
        whole = joined(courses[::-1])
        return whole.between((0, OPENING), end) if end else whole, None

    def _of_session(self, number: int) -> Course:
        if number < self._campaign.session_number:
            return self._ended[number]
        self._current = self._current or course_of(session_record(self._campaign, number))
        return self._current
