"""A table game by the player's own box, as they meet it in the terminal."""

from random import Random

import pytest

from opfor.app.service import positions, saved_games, setups
from opfor.app.storage.saves import latest_save
from opfor.engine import find_mission
from opfor.engine.content.positions import read_position
from opfor.engine.core import Mode, Option
from opfor.engine.core.events import Wounded
from opfor.engine.games.incursion.rules import cards
from opfor.engine.tactics.commands import Commands
from opfor.engine.tactics.sheets import Confirmation
from opfor.maps import InputError
from support import own_box
from support.playing import run
from support.stage import BEND, Stage

FIRST_MISSIONS = "zombie-country", "rainbow", "dawn-of-a-new-horror", "apocalypse"
SOLO = "operatives=1", "strategy=espionage"


def begin(mission, *settings, real=(), seed=1):
    return saved_games.start(setups.prepare(find_mission(mission), Mode.TABLE, (), settings, real), seed=seed)


def type_in(game, *lines, until=lambda question: isinstance(question, Commands)):
    """Gives each line once the game is ready for it, and takes the default for all between."""
    for line in (*lines, None):
        while game.question and not until(game.question):
            game.answer(game.question.default)
        if line:
            game.correct(line[1:]) if line.startswith("!") else game.answer(game.question.read(line))
    return game


def sheets_in_round_one(mission):
    """The keys on each sheet of a game's first round. Its answers go to the owner's numbers."""
    game, sheets = begin(mission, real=("dice",)), []
    rng = Random(0)
    while game.question and game.world.turn <= 1:
        sheets += [set(game.question.values)] if isinstance(game.question, Confirmation) else []
        game.answer(option) if (option := own_box.next_answer(game.session, rng)) else game.leave_to_chance()
    game.close()
    return sheets


@pytest.mark.parametrize("mission", FIRST_MISSIONS)
def test_a_first_round_has_at_most_eight_sheets_and_a_second_game_repeats_none(mission):
    first = sheets_in_round_one(mission)
    assert 0 < len(first) <= 8
    assert not set().union(*first) & set().union(*sheets_in_round_one(mission))


def test_the_box_is_remembered_for_each_game():
    def asks(mission, *options):
        return "check our stand-ins" in run("play", mission, "--seed", 1, *options, typed=["", "", "end"]).stdout

    assert [asks("rainbow", "--box", "stand-ins"), asks("rainbow"), asks("apocalypse")] == [False, False, True]
    assert asks("rainbow", "--box", "mine")


@pytest.mark.parametrize(
    ("typed", "error"),
    [("99=1", "numbered from 1 to"), ("1=many", "whole number"), ("4", "N=VALUE"), ("colour=3", "unknown value")],
)
def test_a_slip_on_a_sheet_changes_nothing(typed, error):
    game = type_in(begin("rainbow"), until=lambda question: question.kind == "sheet")
    version = game.version
    with pytest.raises(InputError, match=error):
        game.answer(game.question.read(typed))
    assert (game.version, game.question.kind) == (version, "sheet")


def test_keep_holds_for_one_game_and_confirm_for_all():
    def first_sheet():
        return type_in(begin("rainbow"), until=lambda question: isinstance(question, Confirmation | Commands))

    game = first_sheet()
    game.answer((asked := game.question).read("keep"))
    again = first_sheet()
    assert again.question.key == asked.key
    again.answer(asked.read("attack_cost=3"))
    later = first_sheet()
    assert later.question.key != asked.key
    assert later.world.data["rules.attack_cost"] == 3


@pytest.mark.parametrize("seed", [1, 10])
def test_no_threat_card_of_ours_harms_an_operative(seed):
    game = type_in(begin("16a", *SOLO, "operative.health=8", real=("dice",), seed=seed), "!wound o1 7")
    news = game.answer(game.question.read("end"))
    assert "Draw a Threat" in type_in(game, until=lambda question: question.kind != "sheet").question.prompt
    assert not any(isinstance(event, Wounded) for event in news.events)


def test_the_world_killers_defense_is_the_players_to_resolve_or_to_enter():
    game = begin("19", *SOLO, "after=16a", "mission_18_rounds=2", real=("dice", "cards"))
    type_in(game, "!wound world-killer 5").correct("put o1 F3")
    type_in(game, until=lambda question: question.kind == "cards").answer(Option("drew", ("3",)))
    assert "Defense ability in the third row" in game.question.prompt
    game.answer(game.question.read("resolved"))
    assert game.world.figures["world-killer"].wounds == 5
    game.undo()
    game.answer(game.question.read("enter"))
    game.answer(game.question.read("heal 1"))
    assert type_in(game).world.figures["world-killer"].wounds == 4


def test_an_alternate_stat_card_is_asked_for_whatever_the_usual_one_says():
    game = type_in(begin("rainbow", "rogue-clone.black=7"))
    game.correct("add rogue-clone C15")
    asked = set()
    while game.world.turn == 1:
        asked |= {*getattr(game.question, "values", ())}
        game.answer(game.question.default or game.question.read("end"))
    assert "type.rogue-clone-alternate.black" in asked


def test_a_real_sin_card_is_named_once_and_undo_forgets_it(home):
    game = type_in(begin("apocalypse"), until=lambda question: question.kind == "naming")
    game.answer(game.question.read("Dark Surge"))
    assert "Dark Surge" in [option.label for option in game.question.options]
    assert "Dark Surge" in (home / "data" / "others.toml").read_text(encoding="utf-8")
    game.undo()
    assert "Dark Surge" not in (home / "data" / "others.toml").read_text(encoding="utf-8")
    game.redo()
    game.close()
    assert run("replay", latest_save(), "--verify").exit_code == 0
    later = type_in(begin("apocalypse"), until=lambda question: question.kind == "naming")
    assert "Dark Surge" in [option.label for option in later.question.options]


def test_a_restart_goes_back_to_the_players_own_box():
    (game := type_in(begin("rainbow"))).correct("all")
    assert type_in(saved_games.restart(game)).world.setup.stand_ins is False


def test_fire_is_left_to_a_player_whose_rules_differ():
    game = type_in(begin("apocalypse", "tokens_roll=no", "sin_cards=no", "city=1"), "!put leader C3")
    told = [getattr(event, "text", "") for event in game.answer(game.question.read("leader D3")).events]
    assert "by your rules" in " ".join(told)
    assert type_in(game).world.figures["leader"].wounds == 0


def test_a_sin_cards_name_may_begin_with_a_command():
    typed = ["", "", "", "", "", "", "Set Ablaze"]
    assert "drew set-ablaze" in run("play", "apocalypse", "--seed", 1, typed=typed).stdout


def test_a_hero_from_the_reserve_comes_where_the_players_rules_say():
    game = type_in(begin("apocalypse", "reserve_at_start=no", "sin_cards=no"))
    type_in(game, "!kill leader", until=lambda question: question.key == "arrival" or isinstance(question, Commands))
    space = game.question.options[0].args[0]
    game.answer(game.question.read(space))
    assert [hero.at for hero in game.world.on_board("heroes")][-1] == space != game.world.place("start")[0]


def test_the_enemy_plays_a_card_only_on_what_the_real_card_allows():
    figures, hand = ["g ape-grunt B2 E", "z sturmzombie B4 E"], {"hand-germans": ("booby-trap",)}
    stage = Stage("exfiltration", BEND, figures, mode=Mode.TABLE, values=hand)
    stage.by_the_box({"card.booby-trap.aim": "own"}).run(cards.use, "germans", Option("play", ("booby-trap", "g")))
    assert (stage.world.values["hand-germans"], stage.question) == (("booby-trap",), None)


def test_what_a_position_leaves_out_goes_by_the_players_own_numbers(tmp_path):
    heroes = "leader", "bruiser-a", "fixer-a"
    figures = "".join(f'[[figure]]\nid = "{hero}"\ntype = "hero-{hero}"\nat = "A1"\n' for hero in heroes)
    (file := tmp_path / "city.toml").write_text(f'mission = "apocalypse"\n{figures}')
    position = read_position(file, None)
    game = saved_games.start(positions.prepare(position, Mode.TABLE), seed=1, position=position)
    game.answer(game.question.read("reactions_each=2"))
    assert game.world.values["reactions"] == 6
