"""The games that come as files: worked cases, and their odds against icepool."""

from fractions import Fraction
from pathlib import Path

import icepool
import pytest
from icepool import d6, d12, d20, d100

from gmscreen.campaign.history import Campaign
from gmscreen.cli import games, main
from gmscreen.engine.game_examples import checked_game
from gmscreen.games.registry import FILES, GAMES, rulebook, shipped_text
from gmscreen.importing.party import import_party, write_party
from gmscreen.play.ways_out import open_question, ways_out
from gmscreen.refusal import Refusal
from gmscreen.storage.campaign_file import decode, encode
from tests.table import Table


def game(name, *lines):
    return Table(f"game:{name}", *lines)


def numbers(table, name=""):
    return table(f"show {name}")["numbers"]


def ways(table, name):
    found = ways_out(table.campaign, table.campaign.log.rows[-1], table.id(name))
    return [(way.label, way.result) for way in found]


@pytest.mark.parametrize("name", FILES)
def test_a_file_passes_its_examples_and_is_listed_as_it_describes_itself(name):
    file = checked_game(name, shipped_text(name))
    assert file.examples
    if name in GAMES:
        assert (GAMES[name].title, GAMES[name].summary) == (file.title, file.summary)
        assert file.notice


def pathfinder(face, bonus, dc):
    step = (face + bonus >= dc + 10) + (face + bonus >= dc) + (face + bonus > dc - 10)
    return max(0, min(3, step + (face == 20) - (face == 1)))


def light(light, shadow, extra, target):
    return light == shadow or light + shadow + extra + 1 >= target


@pytest.mark.parametrize("n", [2, 7, 12, 16, 26, 31])
def test_odds_agree_with_icepool(n):
    cases = {
        ("5e", f"check +5 vs {n}"): d20 + 5 >= n,
        ("5e", f"save +2 vs {n} dis"): d20.lowest(2) + 2 >= n,
        ("5e", f"attack +5 vs {n} adv"): d20.highest(2).map(
            lambda face: face == 20 or (face > 1 and face + 5 >= n)
        ),
        ("pf2e", f"check +7 vs {n}"): d20.map(lambda face: pathfinder(face, 7, n) >= 2),
        ("fate", f"action +3 vs {n % 8}"): 4 @ icepool.Die([-1, 0, 1]) + 3 >= n % 8,
        ("troika", f"luck {n - 9:+}"): (2 @ d6).map(lambda face: face <= n and face < 12),
        ("light-and-shadow", f"action +1 vs {n}"): icepool.map(light, d12, d12, 0, n),
        ("light-and-shadow", f"action +1 vs {n} adv"): icepool.map(light, d12, d12, d6, n),
        ("spend-to-succeed", f"test {n}"): d100 <= n,
    }
    for (name, line), die in cases.items():
        chance = game(name, "add Ada")(f"odds Ada {line}")["chance"]
        assert Fraction(chance) == die.probability(True), (name, line)


def test_every_face_gives_pathfinders_degree():
    table, names = (
        game("pf2e", "add Kyra"),
        ["critical failure", "failure", "success", "critical success"],
    )
    for bonus in (-11, -10, -1, 0, 9, 10, 18, 19, 28, 29):
        for face in (1, 2, 10, 11, 19, 20):
            step = pathfinder(face, bonus, 20)
            result = table.result(f"Kyra check {bonus:+} vs 20 @ {face}")
            assert result == (step >= 2, face + bonus, names[step])


def test_hero_points_are_set_by_each_session():
    table = game("pf2e", "add Kyra hero=3", "add Ezren hero=0", "session Two")
    assert [numbers(table, name)["hero"] for name in ("Kyra", "Ezren")] == [1, 1]


def test_fifth_edition_rolls():
    table = game("5e", "add Mira dex=+3")
    assert table.result("Mira save dex vs 14 adv @ 4 11") == (True, 14, None)
    assert table.result("Mira check +5 @ 9") == (None, 14, None)
    assert table.result("Mira check vs 25 @ 20") == (False, 20, None)
    assert table.result("Mira attack +20 vs 5 @ 1") == (False, 21, None)
    assert table.result("attack +5 vs 15 @ 10") == (True, 15, None)
    assert "from -5 to 10" in table.refusal("set Mira dex=11")


def test_inspiration_is_spent_passed_on_and_offered():
    table = game("5e", "add Mira inspiration=1", "add Arne", "move Mira inspiration to Arne")
    table("Mira check vs 15 @ 3")
    assert "has no Inspiration" in table.refusal("Mira reroll @ 20")
    table("Arne check vs 15 dis @ 3 18")
    assert ways(table, "Arne") == [("Reroll", "30%")]
    assert table.result("Arne reroll @ 20") == (True, 18, None)


def test_inspiration_before_the_roll_by_house_rule():
    table = game("5e", "add Mira inspiration=1")
    table.refusal("Mira check vs 15 inspired @ 3 18")
    table("rules early-inspiration=on", "Mira check vs 15 @ 3")
    assert "before the roll" in table.refusal("Mira reroll @ 20")
    assert table("odds Mira check vs 11 inspired dis")["chance"] == "1/2"
    assert table.result("Mira check vs 15 inspired @ 3 18") == (True, 18, None)
    assert numbers(table, "Mira")["inspiration"] == 0


def test_a_halfling_rerolls_a_one_once():
    table = game(
        "5e", "add Pip halfling=1", "add Mira", "Mira check vs 9 @ 1", "Pip check vs 9 @ 2"
    )
    assert all("halfling" in table.refusal(f"{name} lucky @ 9") for name in ("Mira", "Pip"))
    table("Pip check vs 9 @ 1", "Pip lucky @ 1")
    assert "has had its lucky" in table.refusal("Pip lucky @ 9")


def test_percentile_luck_combines_with_fifth_edition_and_clashes_are_refused():
    table = game("5e", "rules luck=percentile", "add Mira luck=12 dex=2")
    assert rulebook(table.campaign.state).luck.key == "percentile.luck"
    assert table.result("Mira save dex vs 10 @ 8")[0] is True
    assert "both use the word" in table.refusal("rules pf2e=on")


def test_a_fifth_edition_party_comes_in_by_its_scores_and_goes_out_again(tmp_path):
    path, table, again = tmp_path / "party.csv", game("5e"), game("5e")
    path.write_text("Name,Str,Dex,Wis,HP\nMira,8,20,13,26")
    import_party(table.campaign, path, table.now)
    found = numbers(table, "Mira")
    assert [found[word] for word in ("str", "dex", "wis")] == [-1, 5, 1]
    assert table.sheet("Mira", "hp") == 26
    write_party(table.campaign.state, path)
    import_party(again.campaign, path, again.now)
    assert numbers(again, "Mira") == found


def test_fate():
    table = game("fate", "add Zird", "Zird action vs 3 @ 0 0 0 0")
    assert ways(table, "Zird")[0] == ("2 × Invoke +2", "makes 4: Success")
    assert table.result("Zird invoke", "Zird reroll @ 1 0 0 0") == (True, 3, "tie")
    assert table.result("Zird compel", "Zird invoke", "Zird invoke") == (True, 7, "style")
    table("add Cyn fate=5", "session Two")
    assert [numbers(table, name)["fate"] for name in ("Zird", "Cyn")] == [3, 5]


def test_troika():
    table = game("troika", "add Ash luck=1", "add Bo luck=12", "Ash luck @ 1 1", "Ash luck @ 1 1")
    assert table.result("Bo luck @ 6 6")[0] is False
    table("Bo luck @ pass", "Bo lose luck 6")
    assert [table.sheet(name) for name in ("Ash", "Bo")] == [0, 4]
    table("rest long @ 6 6 1 2")
    assert [table.sheet(name) for name in ("Ash", "Bo")] == [1, 7]
    assert [thrown.total for thrown in table.campaign.entries[-1].thrown] == [12, 3]


def test_light_and_shadow_gives_either_way_and_asks_after_made_it():
    table = game("light-and-shadow", "add Ada")
    assert table("Ada action vs 20 @ 3 9")["text"].count("Failure with Shadow") == 1
    table("Ada fix @ 9 3")
    assert (numbers(table, "Ada")["light"], numbers(table)["shadow"]) == (1, 0)
    table("Ada action vs 10 @ pass")
    question = open_question(table.campaign, table.campaign.log.rows[-1], table.id("Ada"))
    table.act(dict(question.answers)["Shadow"])
    assert numbers(table)["shadow"] == 1


def test_spend_to_succeed():
    table = game("spend-to-succeed", "add Ada", "Ada test 50 @ 100")
    assert ways(table, "Ada") == []
    table("Ada test 50 @ 57")
    assert ways(table, "Ada")[:2] == [("Luck 7", "makes 50: Regular"), ("Push", "50%")]
    table("Ada luck 1")
    assert "spent Luck" in table.refusal("Ada push @ 1")
    assert [table.result(f"Ada test 50 @ {n}")[2] for n in (10, 11, 26)] == [
        "extreme",
        "hard",
        "regular",
    ]
    assert table.result("Ada test 50 @ fail", "Ada push @ 9")[0] is True
    table("session @ 49")
    assert table.sheet("Ada") == 49


def test_starting_from_the_command_line(tmp_path):
    path = tmp_path / "Our Toll.toml"
    path.write_text(games.games("fate"), encoding="utf-8-sig", newline="\r\n")
    assert games.check(path) == "Fate: no mistakes, and 3 examples passed."
    assert games.first_settings("A", str(path), "toll").rules == ("toll", "our-toll")
    assert games.first_settings("A", "5E", "percentile").rules == ("percentile", "5e")
    assert all(f"\n{name} " in "\n" + games.games(None) for name in (*GAMES, *FILES))
    for name, luck, cause in [
        ("lfg", "toll", "as well"),
        ("nope", None, "A game is"),
        ("x.toml", None, "can't be read"),
    ]:
        with pytest.raises(Refusal, match=cause):
            games.first_settings("A", name, luck)


def test_the_manual_teaches_with_the_game_that_the_editor_starts_from():
    text = shipped_text("starter")
    assert text in (Path(__file__).parents[2] / "docs" / "games.md").read_text("utf-8")
    assert checked_game("nerve", text).examples


def test_the_commands_for_games(tmp_path, capsys):
    path, campaign = tmp_path / "mine.toml", str(tmp_path / "camp.json")
    assert main(["games", "troika"]) == 0
    path.write_text(capsys.readouterr().out, "utf-8")
    assert main(["check", str(path)]) == main(["new", campaign, "--game", str(path)]) == 0
    path.write_text('title = "Broken"\n[rolls.go]\ndice = "2d"')
    assert main(["do", campaign, "add Ash luck=9", "Ash luck @ 4 5"]) == 0
    assert main(["check", str(path)]) == 1
    said = capsys.readouterr()
    assert "Luck 9 → 8" in said.out
    assert "mine.toml: Line 3: Say how many sides" in said.err


def test_a_result_that_its_total_belies_says_why():
    table = Table("game:troika", "add Cy luck=12")
    assert "A rule of the game" in table("Cy luck @ 6 6")["text"]
    assert "A rule of the game" not in table("Cy luck @ 1 1")["text"]


def test_faces_and_totals_may_follow_each_other_in_rerolls():
    table = Table("game:fate", "add Zird", "Zird action +1 vs 3 @ total -2")
    assert table.result("Zird reroll @ total 2") == (True, 3, "tie")
    assert table.result("Zird reroll @ + 0 0 0") == (False, 2, "failure")
    assert table.result("Zird reroll @ total 3") == (True, 4, "success")
    table.campaign = Campaign(decode(encode(table.campaign.snapshot())))
    assert table.result("Zird fix +2") == (False, 0, "failure")


def test_the_ladder_combines_with_fifth_edition_and_each_keeps_its_own_wisdom():
    table = Table("game:5e", "rules ladder=on", "add Ana wis=-1 attribute.wisdom=3")
    assert table("Ana check wis @ 10")["total"] == 9
    table("Ana task difficult wisdom @ 7")
    assert table("Ana effort")["total"] == 10
