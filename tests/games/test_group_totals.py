"""A group's roll with no DC has totals, and nobody who made it or failed."""

from gmscreen.wording.rows import row_words
from tests.table import Table


def test_a_check_with_no_dc_lists_its_totals_while_someone_has_yet_to_roll():
    table = Table("game:pf2e", "add Kyra hp=20", "add Ezren hp=20", "party check @ 12 7")
    state, row = table.campaign.state, table.campaign.log.rows[-1]
    assert row_words(state, row).outcome == "12, 7"
    assert row_words(state, row, ["Sable"]).outcome == "12, 7 so far"
