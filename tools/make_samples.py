"""This script makes the sample campaigns in resources/samples from the scripts in tools/samples.

Each script is named after its game, and so is the folder of its pages. Its first line is
the campaign's name, the evening's title and its date. Lines without a time
prepare the party, and leave no rows in the log; the rest are the evening. Every face is written
out, so the files change only when a script, a rule or the file format does.
"""

import re
from datetime import datetime
from pathlib import Path

from gmscreen.campaign.history import Campaign, Session, Snapshot
from gmscreen.campaign.pages import NOTES
from gmscreen.campaign.state import Settings
from gmscreen.dice.sources import TypedDice
from gmscreen.engine.engine import run_line
from gmscreen.games.registry import with_game
from gmscreen.play import gate
from gmscreen.play.actions import AddPages
from gmscreen.storage.campaign_file import encode

SCRIPTS = Path(__file__).parent / "samples"
SAMPLES = Path(__file__).parent.parent / "resources" / "samples"
SHARED_PAGES = {"luck": "lfg"}
TIMED = re.compile(r"(\d\d:\d\d) +(.*)")


def pages_of(game: str) -> tuple[tuple[str, str], ...]:
    game = SHARED_PAGES.get(game, game)
    folder = SCRIPTS / game if (SCRIPTS / game).is_dir() else SCRIPTS / "any"
    files = sorted(folder.glob("*.md"), reverse=True)
    titled = [(file.stem, file) for file in files]
    titled += [("Monsters", file) for file in (SCRIPTS / "monsters").glob(f"{game}.md")]
    return tuple((title, file.read_text(encoding="utf-8")) for title, file in titled)


def played(script: Path) -> Campaign:
    heading, *lines = filter(None, script.read_text(encoding="utf-8").splitlines())
    name, title, date = heading.split(" | ")
    preparation = [line for line in lines if not TIMED.match(line)]
    evening = [
        (datetime.fromisoformat(f"{date}T{found[1]}Z"), found[2])
        for found in map(TIMED.match, lines)
        if found
    ]
    start = evening[0][0]
    prepared = gate.new_campaign(with_game(Settings(name), script.stem), start)
    gate.perform(prepared, AddPages(pages_of(script.stem)), TypedDice(()), start)
    for line in preparation:
        run_line(prepared, line, TypedDice(()), start)
    state, pages = prepared.state, sorted(prepared.pages, key=lambda page: page.id == NOTES)
    campaign = Campaign(
        Snapshot(script.stem, state, tuple(pages), (Session(title, start, state),), ())
    )
    for time, line in evening:
        run_line(campaign, line, TypedDice(()), time)
    return campaign


def samples() -> dict[Path, bytes]:
    scripts = sorted(SCRIPTS.glob("*.txt"))
    return {
        SAMPLES / f"{script.stem}.json": encode(played(script).snapshot()) for script in scripts
    }


if __name__ == "__main__":
    for path, content in samples().items():
        path.write_bytes(content)
