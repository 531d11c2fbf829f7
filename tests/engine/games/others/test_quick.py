"""The Others with no board. The track, the Demons and Dominate are checked against the Apocalypse rulebook."""

import pytest

from opfor.app.service.autoplay import AutoPlayer, seats_for
from opfor.engine.content.catalogue import find_game
from opfor.engine.content.mission_spec import WANTS
from opfor.engine.content.skirmish import mission_for, usual_form
from opfor.engine.core import Mode
from opfor.engine.games.others.rules import core, sin_cards, summoning
from support.quick import Quick

GAME = find_game("others")


def story(missions="ours", **how):
    game = Quick("others/apocalypse", **how).until(lambda asked: asked.key == "setting:story")
    return game.type(missions).my_phase()


def skirmish(wants):
    return mission_for(GAME, usual_form(GAME).model_copy(update={"wants": wants}))


def offered(game):
    return [option.name for option in game.question.options]


def on_the_board(game, side=core.SINS):
    return [figure.type for figure in game.world.on_board(side)]


def quiet_turn(game, hero=""):
    """End a hero's turn, after which no line of any card applies."""
    game.type(hero)
    while game.question.key != "reports":
        game.session.answer(game.question.finishes[-1])
    return game


def quiet_round(game):
    while "end" not in offered(game):
        quiet_turn(game)
    return game.type("end")


def test_with_the_players_own_box_the_first_card_comes_after_six_inputs():
    game = Quick("others/apocalypse", real=("dice", "cards"), stand_ins=False).type(*[""] * 6)
    assert [card.title for card in game.cards] == ["Reaction to Leader"]


def test_a_token_is_spent_only_if_a_line_applies():
    game = quiet_turn(story())
    assert game.world[core.REACTIONS] == 3
    assert game.type("bruiser-a").cards[-1].title == "Reaction to Bruiser A"
    assert game.type("moved", "cannot").world[core.REACTIONS] == 2


def test_apocalypse_dominates_twice_a_round_and_sits_those_reactions_out():
    game = story().type("leader", "none", "dominated")
    assert "neither moves nor rolls" in " ".join(game.cards[-1].notes)
    game.type("moved", "bruiser-a", "moved", "dominated")
    assert game.world[core.REACTIONS] == 1
    assert game.type("shooter-a").cards[-1].title == "Reaction to Shooter A"
    assert game.type("moved").question.key == "reports"


def test_heal_summons_a_dead_monster_and_extra_turn_gives_a_token():
    game = story().type("leader", "moved", "heal", "token", "dominated")
    assert ("controller" in on_the_board(game), game.world[core.REACTIONS]) == (True, 3)
    assert "Place Controller at the unblocked Nest" in game.story


def test_the_track_brings_three_demons_and_strengthens_apocalypse_and_the_dead_stay_dead():
    game, seen = story("mine").type("kill abomination"), []
    for _ in range(7):
        world = quiet_round(game).world
        demons = sum(kind in core.DEMONS for kind in on_the_board(game))
        seen.append((demons, world.stat(world.figures["apocalypse"], "defense")))
    assert seen == [(1, 3), (1, 5), (2, 5), (2, 7), (3, 7), (3, 7), (3, 10)]
    assert on_the_board(game).count("abomination") == 1
    assert "any District with Corruption" in " ".join(game.cards[-1].notes)


POWERS = {
    "war": ("Space with no monster", "other monster in War's Space rolls one more die"),
    "pestilence": ("Space with a monster", "Corruption token in Pestilence's Space rolls one more die"),
    "famine": ("Space with a monster", "cannot use the City Actions of Famine's District"),
    "death": ("Space with a monster", "enters or leaves Death's Space takes 1 more wound"),
}


def test_each_demon_comes_where_its_card_says_and_its_power_is_told():
    told = set()
    for seed in range(6):
        game = story("mine", seed=seed).type(*["complete", "no"] * 5)
        for demon in POWERS.keys() & on_the_board(game):
            where, power = POWERS[demon]
            assert f"Place {demon.title()} at the {where}" in game.story
            assert power in game.story
            told.add(demon)
    assert told == POWERS.keys()


def test_apocalypse_moves_at_once_when_defeated_and_a_demon_as_the_round_ends():
    game = quiet_round(story("mine"))
    (demon,) = POWERS.keys() & on_the_board(game)
    game.type("kill apocalypse", f"kill {demon}")
    assert "Apocalypse is defeated: place him at the Space with no monster, other than his own" in game.story
    assert ("apocalypse" in on_the_board(game), demon in on_the_board(game)) == (True, False)
    assert demon not in summoning.dead(game.world)
    assert f"{demon.title()} returns: place him at the Space with no monster" in quiet_round(game).story


def test_the_heroes_win_our_chain():
    game = story().type(*["cleared"] * 3, "kill 3 acolyte", "kill abomination", "cleared")
    assert not game.world.result
    assert game.type("cleared").world.result.winner == core.HEROES


def test_the_heroes_win_the_owners_story_and_each_mission_advances_the_track():
    game = story("mine").type("complete", "no")
    assert game.world[core.LEVEL] == 1
    assert game.type("complete", "yes").world.result.winner == core.HEROES


def test_the_sins_win_at_the_first_death_with_nobody_in_reserve():
    game = story()
    for _ in range(4):
        game.type(f"kill {game.world.on_board(core.HEROES)[0].id}", "")
    assert not game.world.result
    assert game.type("kill fixer-b").world.result.winner == core.SINS


def test_a_hero_who_dies_in_its_own_turn_has_used_a_token_and_cannot_be_fought():
    game = story().type("kill leader", "fixer-a")
    assert {"fixer-a", "leader"} <= set(offered(game))
    game.type("leader")
    assert "fight" not in offered(game)
    assert core.turns_left(game.world, game.world.figures["fixer-a"]) == 1


def test_an_extra_turn_can_be_gained_and_taken_after_the_last_turn():
    game = story()
    for _ in range(6):
        quiet_turn(game)
    assert "leader" not in offered(game)
    assert "leader" in offered(game.type("extra leader"))
    assert "leader" not in offered(quiet_turn(game, "leader"))


@pytest.mark.parametrize(("answer", "held"), [("played", 4), ("kept", 5)])
def test_a_real_sin_card_stays_face_down_until_it_is_tried_once_in_a_turn(answer, held):
    game = story(real=("cards",)).type("fight leader")
    assert game.question.prompt.startswith("Turn over")
    game.type(answer)
    assert (game.world[sin_cards.HELD], "fight leader" in offered(game)) == (held, False)
    assert on_the_board(game).count("acolyte") == 4  # their power has brought one


def test_a_skirmish_has_no_apocalypse_and_its_killed_monsters_return_between_rounds():
    game = Quick(skirmish("hunt")).my_phase()
    assert not summoning.dead(game.world)
    quiet_round(game.type("kill 2 abomination", "kill acolyte"))
    assert sorted(on_the_board(game)) == [*["abomination"] * 3, *["acolyte"] * 2, "controller"]
    assert not [card for card in game.cards if "Apocalypse" in str(card)]
    offers = [kind for kind in GAME.data.entries("type") if GAME.may_skirmish(GAME.data, kind)]
    assert offers == ["acolyte", "abomination", "controller", "avatar"]


@pytest.mark.parametrize("wants", WANTS)
def test_a_skirmish_plays_to_a_result_on_a_board(wants):
    mission = mission_for(GAME, usual_form(GAME).model_copy(update={"wants": wants, "turns": 2}))
    player = AutoPlayer(seats_for(mission, {core.SINS: "standard", core.HEROES: "standard"}), 1)
    world = player.play_game(mission.setup(Mode.SCREEN))
    assert world.result
    assert not {core.APOCALYPSE, *core.DEMONS} & {figure.type for figure in world.figures.values()}


@pytest.mark.parametrize("answer", ["dominated", "cannot"])
def test_a_users_tree_may_dominate_first_and_react_afterwards_for_one_token(answer, tmp_path):
    branches = (f'[[tree.branch]]\nname = "{do}"\ndo = "{do}"\n' for do in ("dominate-first", "follow-the-card"))
    (path := tmp_path / "early.toml").write_text(f'[[tree]]\nfor = "sins"\nduring = "react"\n{"".join(branches)}')
    game = story(policy=str(path)).type("leader", answer, "moved")
    assert [card.title for card in game.cards[:2]] == ["Dominate: Apocalypse", "Reaction to Leader"]
    assert game.world[core.REACTIONS] == 2
