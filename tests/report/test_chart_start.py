"""What a new session gives is charted at its start."""

from gmscreen.play.cast import cast_of
from gmscreen.play.luck.course import course_of
from gmscreen.players.record import record_for
from gmscreen.report.chart import session_chart
from tests.table import Table


def test_a_new_sessions_hero_point_is_there_from_the_start():
    table = Table("game:pf2e", "add Kyra hp=20 hero=0")
    table("Kyra flat vs 5 @ 9", "session", "Kyra flat vs 5 @ 9", "rest long")
    record = record_for(table.campaign, 2, False)
    (track,) = session_chart(record, cast_of(record), course_of(record)).tracks
    assert [(point.step, point.value) for point in track.points] == [(0, 0), (0, 1)]
