from gmscreen.engine.game_examples import trial_campaign
from tests.table import Table


def playing(text, *lines):
    """A table under a game file's text, which goes by the name `mine`."""
    table = Table("game:dice")
    table.campaign = trial_campaign("mine", text)
    for line in lines:
        table(line)
    return table
