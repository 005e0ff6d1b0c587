import errno
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

from gmscreen.cli import main
from gmscreen.storage.backups import RECENT, Backups
from gmscreen.storage.campaign_file import encode, load, read
from gmscreen.storage.identity import id_in_file
from tests.table import EVENING, campaign_under

FIRST_RELEASE = Path(__file__).parent / "formats" / "version-1.json"


def new(path):
    path.write_bytes(encode(campaign_under("none").snapshot()))
    return path


def note(path, *texts):
    for text in texts:
        assert main(["do", str(path), f"note {text}"]) == 0


def notes(path):
    return [entry.note for session in read(path).sessions for entry in session.entries]


def kept(path):
    return [notes(backup.path) for backup in Backups(path).newest_first()]


@pytest.fixture
def game(tmp_path):
    note(new(tmp_path / "game.json"), "one")
    return tmp_path / "game.json"


def test_a_command_backs_up_what_it_found_and_what_it_left(game):
    note(game, "two")
    assert kept(game) == [["one", "two"], ["one"], []]


def test_a_moved_campaign_keeps_its_backups(game, tmp_path):
    (tmp_path / "stick").mkdir()
    assert kept(game.rename(tmp_path / "stick" / "other name.json")) == [["one"], []]


def test_a_new_campaign_at_an_old_path_gets_none_and_thins_none(game, tmp_path):
    moved = game.rename(tmp_path / "moved.json")
    assert kept(new(game)) == []
    note(game, *range(RECENT + 2))
    assert kept(moved) == [["one"], []]


def test_copies_do_not_thin_each_other_and_list_their_own_first(game, tmp_path):
    copy = Path(shutil.copy(game, tmp_path / "copy.json"))
    note(game, "only here")
    note(copy, *range(RECENT + 2))
    assert kept(game)[0] == notes(Backups(game).newest_good().path) == ["one", "only here"]
    assert kept(copy)[0] == notes(copy)


def test_one_dated_in_the_future_is_only_the_newest_until_the_next(game):
    future = Backups(game).add([game.read_bytes()], "opened", datetime(2099, 1, 1, tzinfo=UTC))
    assert Backups(game).newest_good().path == future
    note(game, "two")
    assert kept(game)[0] == ["one", "two"]


@pytest.mark.parametrize("left", [b"", b"{,", None])
def test_a_file_with_nothing_left_finds_those_of_the_last_campaign_there(game, left):
    note(new(game), "second campaign")
    game.unlink() if left is None else game.write_bytes(left)
    assert kept(game) == [["second campaign"], []]


def test_a_file_that_is_moved_and_cut_short_finds_its_backups(game, tmp_path):
    (tmp_path / "moved.json").write_bytes(game.read_bytes()[:-30])
    assert kept(tmp_path / "moved.json") == [["one"], []]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_id_is_told_without_loading(game, encoding):
    for text in (game.read_text("utf-8"), FIRST_RELEASE.read_text("utf-8")):
        game.write_text(text, encoding)
        assert id_in_file(game) == read(game).id


def test_the_first_releases_backups_are_found_and_only_by_their_campaign(tmp_path):
    old_place = Backups(tmp_path / "game.json").folder
    old_place.mkdir(parents=True)
    shutil.copy(FIRST_RELEASE, old_place / "20260306T193000.000000Z_opened.json")
    assert kept(new(tmp_path / "game.json")) == []
    (found,) = Backups(Path(shutil.copy(FIRST_RELEASE, tmp_path / "moved.json"))).newest_first()
    assert (found.reason, found.made, found.file_name()) == ("opened", EVENING, "game")
    assert found.path.read_bytes() == FIRST_RELEASE.read_bytes()


def test_an_older_file_put_back_between_evenings_is_told_and_the_play_kept(game, capsys):
    older = game.read_bytes()
    note(game, "the evening")
    game.write_bytes(older)
    note(game, *range(RECENT + 2))
    assert capsys.readouterr().err.count("lacks play") == 1
    assert ["one", "the evening"] in kept(game)


def test_a_file_that_has_only_gained_play_raises_no_alarm(game, tmp_path, monkeypatch, capsys):
    with monkeypatch.context() as other_computer:
        other_computer.setenv("GMSCREEN_HOME", str(tmp_path / "other"))
        note(game, "two")
    note(game, "three")
    assert capsys.readouterr().err == ""


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(FIRST_RELEASE, tmp_path / "old.json"))


def test_an_older_format_is_backed_up_once_as_it_was_and_for_good(old):
    for _ in range(2):
        assert main(["do", str(old), "help"]) == 0
    assert old.read_bytes() == FIRST_RELEASE.read_bytes()
    note(old, *range(RECENT + 2))
    (original,) = (b for b in Backups(old).newest_first() if b.reason == "original")
    assert original.path.read_bytes() == FIRST_RELEASE.read_bytes() != old.read_bytes()


def test_an_older_format_is_not_overwritten_without_its_backup(old, monkeypatch, capsys):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Backups, "add", full)
    assert main(["do", str(old), "note new"]) == 1
    assert "can't be backed up first: the disk is full" in capsys.readouterr().err
    assert old.read_bytes() == FIRST_RELEASE.read_bytes()


def test_a_hand_edit_is_told_once_and_saved_with_no_other_change(game, capsys):
    game.write_bytes(game.read_bytes().replace(b"The Salt Road", b"The Tin Road", 1))
    told = load(game.read_bytes(), game.name).notices
    for _ in range(2):
        assert main(["do", str(game), "help"]) == 0
    assert told and capsys.readouterr().err == "".join(f"gmscreen: {one}\n" for one in told)
    assert not load(game.read_bytes()).changed
