"""This package implements the command line.

Each command imports what it needs, and only the window and export need Qt.
"""

import argparse
import builtins
import gc
import io
import json
import os
import re
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from gmscreen import __version__
from gmscreen.campaign.history import Campaign
from gmscreen.disk.atomic import cause
from gmscreen.games.registry import LUCK_RULES, NO_LUCK
from gmscreen.play.gate import local_time, new_campaign
from gmscreen.refusal import Refusal
from gmscreen.storage import campaign_file
from gmscreen.storage.backups import Backups
from gmscreen.text import MAX_NAME
from gmscreen.ui.no_console import failure_shown

COMMANDS = ("new", "do", "import", "export", "bind", "games", "check")
MAX_LINE = 1_000_000
INTERRUPTED = 130
_PHONES = "switch phones on at this address of this computer, and print the joining link"
_PLAIN_IMPORT = builtins.__import__


@failure_shown
def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    options = _parse(list(sys.argv[1:] if arguments is None else arguments))
    try:
        return int(options.run(options) or 0)
    except campaign_file.Damaged as damage:
        backup = Backups(options.file).newest_good()
        advice = f"Its newest good backup is {backup.path}" if backup else "It has no backup."
        return _refuse(f"{damage} It is left as it is. {advice}")
    except Refusal as refusal:
        return _refuse(str(refusal))
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        from gmscreen.disk.error_log import record

        return _refuse(f"Something unexpected went wrong. {record(error)}")


def _refuse(message: str) -> int:
    print("gmscreen:", " ".join(message.splitlines()), file=sys.stderr)
    return 1


def _parse(arguments: list[str]) -> argparse.Namespace:
    if len(arguments) == 2 and arguments[0] == "-session":  # How a desktop restarts it at login.
        arguments = []
    first = arguments[0] if arguments else ""
    if first == "do":
        # A line may start with a minus sign, and --json may stand among the lines.
        end = arguments.index("--") if "--" in arguments else len(arguments)
        flags = [word for word in arguments[:end] if re.fullmatch(r"-h|--[a-z]\S*", word)]
        words = [word for word in arguments[1:end] if word not in flags] + arguments[end + 1 :]
        arguments = ["do", *flags, "--", *words] if words else arguments
    elif first not in COMMANDS and (not first.startswith("-") or first.startswith("--phones")):
        if arguments[1:] and not any(word.startswith("-") for word in arguments):
            _parser().error(f"{first!r} is no command (choose from {', '.join(COMMANDS)})")
        parser = argparse.ArgumentParser(prog="gmscreen", allow_abbrev=False)
        parser.add_argument("file", metavar="FILE", nargs="?", type=Path)
        parser.add_argument("--phones", metavar="ADDRESS[:PORT]", type=_address, help=_PHONES)
        parser.set_defaults(run=_window)
        return parser.parse_args(arguments)
    return _parser().parse_args(arguments)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gmscreen",
        usage="gmscreen [FILE] [--phones ADDRESS[:PORT]]\n       gmscreen COMMAND FILE ...",
        description="Rolls, luck and a session log for the game master. With no command, opens "
        f"the window on FILE or the last campaign. With --phones, it will {_PHONES}.",
    )
    parser.add_argument("--version", action="version", version=f"gmscreen {__version__}")
    commands = parser.add_subparsers(
        title="commands", metavar="COMMAND", prog="gmscreen", required=True
    )

    def command(name: str, run: object, summary: str) -> argparse.ArgumentParser:
        own = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        own.add_argument("file", metavar="FILE", type=Path, help="the campaign file")
        own.set_defaults(run=run)
        return own

    new = command("new", _new, "make an empty campaign; never overwrites")
    rules = (*LUCK_RULES, NO_LUCK)
    new.add_argument("--game", metavar="NAME|PATH", help="one that 'games' lists, or a game file")
    new.add_argument("--luck", type=str.lower, choices=rules, help="the Luck rule")
    new.set_defaults(usage_error=new.error)
    do = command("do", _do, "run lines of the command bar, and save")
    do.add_argument("--json", action="store_true", help="print one JSON object for each line")
    lines = "read from standard input if none is given; the line 'help' lists them"
    do.add_argument("lines", metavar="LINE", nargs="*", default=[], help=lines)
    party = command("import", _import, "add the characters of a party file")
    party.add_argument("party", metavar="PARTY", type=Path, help="a spreadsheet or CSV file")
    bind = command("bind", _bind, "copy files, or a folder's files, into the binder as pages")
    kinds = "PDF, Word, Markdown, HTML, spreadsheets, Foundry's packs, pictures, or a folder"
    bind.add_argument("paths", metavar="PATH", type=Path, nargs="+", help=kinds)
    bind.add_argument("--link", action="store_true", help="read a folder where it is")
    export = command("export", _export, "write the log as .pdf, .html, .md or .csv")
    export.add_argument("out", metavar="OUT", type=Path, help="replaced; its ending is its format")
    sessions = "by default, the latest session that has entries"
    export.add_argument("--session", metavar="N|all", type=_session, help=sessions)
    export.add_argument("--players", action="store_true", help="leave out what is secret")
    games = commands.add_parser("games", help="list the games, or print one's file to start from")
    games.add_argument("name", metavar="NAME", nargs="?")
    games.set_defaults(run=_games)
    check = commands.add_parser("check", help="check a game file, and run its examples")
    check.add_argument("game", metavar="GAME.toml", type=Path)
    check.set_defaults(run=_check)
    return parser


def _session(text: str) -> int | str:
    if text.lower() == "all":
        return "all"
    if not re.fullmatch(r"-?[0-9]{1,9}", text):
        raise argparse.ArgumentTypeError(f"give a session's number or 'all', not {text!r}")
    return int(text)


def _address(text: str) -> tuple[str, int | None]:
    from gmscreen.phones.addresses import read_address

    try:
        return read_address(text)
    except Refusal as refusal:
        raise argparse.ArgumentTypeError(str(refusal)) from None


def _window(options: argparse.Namespace) -> int:
    if options.file and not os.path.lexists(options.file):
        raise Refusal(f"There is no file {options.file}. For the commands, see gmscreen --help.")
    gc.disable()  # The start makes no garbage, and then the window collects on its own timer.
    try:
        import PySide6  # noqa: F401

        # PySide hooks all later imports for its `__feature__`, which we don't use. The hook reads
        # every module's source, and that would be a tenth of the start.
        builtins.__import__ = _PLAIN_IMPORT
        from gmscreen.ui.app import run
    except ImportError as error:
        raise Refusal(f"The window can't open, as Qt can't be loaded: {error}") from error
    else:
        return run(options.file, options.phones)


def _games(options: argparse.Namespace) -> None:
    from gmscreen.cli import games

    _say(games.games(options.name))


def _check(options: argparse.Namespace) -> None:
    from gmscreen.cli import games

    _say(games.check(options.game))


def _new(options: argparse.Namespace) -> None:
    from gmscreen.cli import games
    from gmscreen.storage.store import Store

    if options.game is None and options.luck is None:
        options.usage_error("one of --game and --luck is required")
    name = "".join(filter(str.isprintable, options.file.stem)).strip()[:MAX_NAME]
    settings = games.first_settings(name or "Campaign", options.game, options.luck)
    campaign = new_campaign(settings, local_time())
    with Store(options.file) as store:
        store.create(campaign.snapshot())


def _do(options: argparse.Namespace) -> None:
    from gmscreen.cli.script import Script
    from gmscreen.engine.engine import Engine
    from gmscreen.importing.binder.folders import Folders
    from gmscreen.importing.binder.shared_monsters import SharedMonsters
    from gmscreen.report.binder_pages import MadePages

    warn = partial(print, "gmscreen:", file=sys.stderr)
    folders = Folders(warn)
    with Script.on(options.file) as script:
        campaign = script.campaign
        campaign.shelf.read_folder = folders.pages
        campaign.shelf.shared_monsters = SharedMonsters(warn).pages
        campaign.shelf.made_pages = MadePages(campaign, local_time)
        engine = Engine(campaign, clock=local_time)
        for number, line in enumerate(options.lines or _input_lines(), 1):
            if not line.strip():
                continue
            with script.step():
                try:
                    reply = engine.run_line(line.strip())
                except Refusal as refusal:
                    if len(options.lines) == 1:
                        raise
                    raise Refusal(f"Line {number}: {refusal}") from refusal
            keys = {"text": reply.text, **reply.keys}
            _say(json.dumps(keys, ensure_ascii=False) if options.json else reply.text)


def _input_lines() -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)
    while sys.stdin and (line := sys.stdin.readline(MAX_LINE + 1)):
        if len(line) > MAX_LINE:
            raise Refusal(f"A line of input is over {MAX_LINE:,} characters long.")
        yield line


def _say(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        # Or Python would complain again, as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise Refusal(f"Stopped, as the output can't be written: {cause(error)}.") from error


def _import(options: argparse.Namespace) -> None:
    from gmscreen.cli.script import Script
    from gmscreen.importing.party import import_party

    with Script.on(options.file) as script, script.step() as campaign:
        lines = import_party(campaign, options.party, local_time())
    for line in lines:
        _say(line)


def _bind(options: argparse.Namespace) -> None:
    from gmscreen.cli.script import Script
    from gmscreen.importing.binder.binding import bind

    with Script.on(options.file) as script, script.step() as campaign:
        report = bind(campaign, options.file, options.paths, options.link, local_time())
    for line in report.done:
        _say(line)
    for line in report.left_out:
        print("gmscreen:", line, file=sys.stderr)


def _export(options: argparse.Namespace) -> None:
    from gmscreen.report.export import export

    campaign = Campaign(campaign_file.read(options.file))
    if os.path.exists(options.out) and options.out.samefile(options.file):  # noqa: PTH110
        raise Refusal(f"{options.out} is the campaign itself: give the export another name.")
    sessions: Sequence[int] | None = None
    if options.session == "all":
        sessions = range(1, campaign.session_number + 1)
    elif options.session is not None:
        campaign.session(options.session)
        sessions = [options.session]
    export(campaign, options.out, sessions, options.players)
