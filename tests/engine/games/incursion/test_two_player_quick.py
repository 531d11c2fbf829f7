"""The two-player missions and the skirmish in quick play. The expected values are the SNAFU book's."""

import pytest

from opfor.ai.loading import seat_for
from opfor.ai.trees.tree import TreePolicy
from opfor.app.simulation.simulator import OPPONENT_WIN, UNFINISHED, play_game
from opfor.engine import find_mission
from opfor.engine.content.catalogue import games
from opfor.engine.content.mission_spec import WANTS
from opfor.engine.content.skirmish import mission_for, usual_form
from opfor.engine.core import Mode
from opfor.engine.games.incursion.rules.core import ENEMY_CP
from opfor.maps.errors import InputError
from support.effort import FULL
from support.quick import Quick


def my_phase(game, turn=1):
    return game.until(lambda asked: asked.prompt.startswith("Play your action") and game.world.turn >= turn)


def their_card(game, turn=1, title=""):
    def is_it(asked):
        is_a_card = asked.key.startswith("carry out") and not game.world.values.get("infiltrating")
        return is_a_card and game.world.turn >= turn and title in asked.card.title

    return game.until(is_it)


def offered(game, verb):
    return [option.args[0] if option.args else verb for option in game.question.reports if option.do == verb]


def lines(game):
    return " ".join(line for line, _, _ in game.question.card.lines)


def winner(game):
    return game.world.result and game.world.result.winner


def kill_all(game, side):
    for model in game.world.in_play(side):
        if game.question:
            game.type(f"kill {model.id if model.id in offered(game, 'kill') else model.type}")
    return game


@pytest.mark.parametrize("name", ["shell-game", "go-down-bloody", "things-that-go-boom-in-the-night", "hit-the-button"])
def test_the_germans_win_by_killing_every_allied_model(name):
    assert winner(kill_all(my_phase(Quick(name)), "allies")) == "germans"


def test_a_first_game_with_ones_own_box_deals_a_card_within_seven_inputs():
    game, inputs = Quick("hive", stand_ins=False), 0
    while not game.cards:
        game.session.answer(game.question.default or game.question.options[0])
        inputs += 1
    assert inputs <= 7


def test_the_cp_that_a_card_took_come_off_the_opponents_pool():
    game = their_card(Quick("blitz"))
    assert game.world[ENEMY_CP] == 7
    assert game.type("3").world[ENEMY_CP] == 4


def test_each_allied_command_spends_only_its_own_cp():
    game = their_card(Quick("special-relationship", side="germans"), title="Commando")
    seventh, mi_13 = game.world[ENEMY_CP], game.world.values["mi-13-cp"]
    game.type("2")
    assert (game.world[ENEMY_CP], game.world.values["mi-13-cp"]) == (seventh, mi_13 - 2)


def test_bait_draws_zombies_as_the_germans_next_phase_starts():
    game = my_phase(Quick("hive")).type("bait commando-1")
    assert "commando-1" not in offered(game, "bait")
    assert "more than 3 squares from your models" in their_card(game, 2).story


def test_shell_game_hides_hans_under_one_marker_of_three_and_his_death_wins():
    game = their_card(Quick("shell-game"), title="Marker")
    assert game.question.card.title.startswith("Marker A, Marker B, Marker C")
    my_phase(game, 2).type("reveal a", "reveal b", "reveal c")
    assert (game.story.count("is Hans."), game.story.count("is a Bomberzombie.")) == (1, 2)
    assert winner(game.type(f"kill {next(m.id for m in game.world.in_play() if m.type == 'hans')}")) == "allies"


def test_go_down_bloody_asks_about_the_room_from_turn_seven():
    game = Quick("go-down-bloody").until(lambda asked: "objective room?" in asked.prompt)
    assert "Forewarning: the Allies go first" in game.story
    assert (game.world.turn, winner(game.type("yes"))) == (7, "allies")


def test_five_destroyed_entries_win():
    game = my_phase(Quick("things-that-go-boom-in-the-night", stand_ins=False)).type(*["destroy"] * 4)
    assert not winner(game)
    assert winner(game.type("destroy")) == "allies"


def test_only_the_opponents_secret_carrier_can_press_the_button():
    game = their_card(Quick("hit-the-button", side="germans"))
    (carrier,) = game.world.values["carrier"]
    assert offered(game, "press") == [model.id for model in game.world.in_play("allies")]
    for other in set(offered(game, "press")) - {carrier}:
        assert not winner(game.type(f"press {other}"))
    assert winner(game.type(f"press {carrier}")) == "allies"


def test_a_zombie_that_picks_up_the_pinger_is_told_apart_and_can_carry_it_off():
    game = my_phase(Quick("hit-the-button"))
    game.type(f"kill {game.world.values['carrier'][0]}")
    assert "Pick up the loose Pinger" in lines(their_card(game, title="Sturmzombie"))
    assert offered(game, "exit") == []
    game.type("pickup sturmzombie", "kill sturmzombie")
    assert winner(game.type("exit sturmzombie-carrier")) == "germans"


def test_the_blitz_is_won_in_the_armory_or_lost_with_the_fourth_bomberzombie():
    assert winner(their_card(Quick("blitz")).type("armory")) == "germans"
    game = my_phase(Quick("blitz")).type("kill 3 bomberzombies")
    assert (winner(game), offered(game, "armory")) == (None, [])
    assert winner(game.type("kill bomberzombie")) == "allies"


def test_exfiltration_opens_its_late_entry_on_turn_five_and_asks_about_the_lift():
    game = my_phase(Quick("exfiltration"), 4)
    assert "in the picket zone" in game.story
    assert "late entry is open" not in game.story
    assert "late entry is open" in my_phase(game, 5).story
    assert winner(game.until(lambda asked: "lift room?" in asked.prompt).type("yes")) == "allies"


def mecha_with_gracie():
    game = my_phase(Quick("let-the-mecha-in", real=("dice", "cards")))
    game.type("switch gcp-1", "2")
    assert offered(game, "silence")
    game.type("switch gcp-2")
    assert not offered(game, "door")
    return my_phase(game, 2)


def test_gracie_comes_the_turn_after_her_lift_is_called_and_hits_the_door_on_a_two():
    game = mecha_with_gracie()
    assert game.story.count("The Germans field") == 2
    assert not winner(game.type("door", "1"))
    assert winner(game.type("door", "2")) == "allies"


def test_destroying_gracie_wins_for_the_germans():
    assert winner(mecha_with_gracie().type("kill gracie")) == "germans"


@pytest.mark.parametrize(("name", "prize"), [("special-relationship", "pinger"), ("no-guts-no-glory", "panzeraffe")])
def test_the_opponent_shoots_first_at_what_wins_for_it(name, prize):
    game = their_card(Quick(name, side="germans"), title="Commando")
    assert prize in game.question.card.lines[0][0].lower()
    assert winner(game.type(f"kill {prize}")) == "allies"


def test_the_darkness_is_on_every_card():
    assert "sees only 4 squares" in " ".join(their_card(Quick("no-guts-no-glory")).question.card.notes)


def test_each_gcp_scores_a_point_a_turn_for_the_side_that_switched_it():
    game = my_phase(Quick("make-it-glow")).type("switch 1")
    their_card(game, 2, "Blitzhund").type("switch 1", "switch 2", "switch 3")
    assert offered(game, "switch") == []
    game.until(lambda _: False)
    assert (game.world.turn, game.world.result) == (5, ("germans", "They have 12 power points to 1."))


def test_gold_is_found_dropped_picked_up_and_carried_off():
    game = my_phase(Quick("all-that-glitters", real=("cards",)))
    game.type("search grunt-1", "4", "search grunt-1", "5")
    assert "roll 1 damage die against Grunt 1" in game.story
    assert sum(model.type == "sturmzombie" for model in game.world.in_play()) == 2
    game.type("search grunt-1", "1", "kill grunt-1", "pickup grunt-2", "exit grunt-2")
    assert (game.world.values["gold-lucky-seventh"], winner(game)) == (1, None)
    assert winner(game.type("search grunt-3", "2", "exit grunt-3")) == "lucky-seventh"


def test_hold_the_line_scores_those_that_leave_and_ends_with_turn_seven():
    game = their_card(Quick("hold-the-line"), 2).type(*["exit sturmzombie"] * 4)
    assert ("exits 1 and 2" in lines(game), winner(game)) == (True, None)
    assert winner(game.type("exit sturmzombie")) == "germans"
    game = my_phase(Quick("hold-the-line")).type("kill panzeraffe")
    assert "panzeraffe" not in offered(my_phase(game, 3), "kill")
    assert "panzeraffe" in offered(my_phase(game, 4), "kill")
    assert (game.until(lambda _: False).world.turn, winner(game)) == (7, "allies")


def test_three_charges_win_after_three_turns_unless_one_is_defused():
    game = my_phase(Quick("hive")).type("plant 1", "plant 2", "plant 3")
    assert (game.until(lambda _: False).world.turn, winner(game)) == (3, "allies")
    game = my_phase(Quick("hive")).type("plant 1", "plant 2", "plant 3")
    with pytest.raises(InputError):
        game.type("defuse 1")
    their_card(game, 2, "Gretel").type("defuse 1")
    assert (offered(my_phase(game, 4), "plant"), winner(game)) == (["target-1", "target-4"], None)
    assert winner(kill_all(game, "allies")) == "germans"


# On a board


class Alone(TreePolicy):
    """A backstop that fails the test if the cards leave any question to it."""

    def __init__(self):
        pass

    def choose(self, view, question):
        raise AssertionError(f"the cards did not answer: {question.prompt}")


TWO_PLAYER = [("blitz", "allies"), ("hit-the-button", "germans")] + [
    ("hive", "germans"),
    ("shell-game", "allies"),
] * FULL


@pytest.mark.parametrize(("name", "side"), TWO_PLAYER)
def test_the_cards_answer_every_question_on_a_board(name, side):
    mission = find_mission(name).played_as(side)
    opponent = mission.info.opponent
    seats = {side: seat_for("random", mission, side), opponent: seat_for("cards", mission, opponent)}
    seats[opponent] = seats[opponent]._replace(standard=Alone())
    assert play_game(mission.setup(Mode.SCREEN), seats, 1).outcome == OPPONENT_WIN


@pytest.mark.parametrize("wants", WANTS if FULL else ["guard"])
def test_a_skirmish_plays_to_a_result_on_its_board(wants):
    game = games()["incursion"]
    mission = mission_for(game, usual_form(game).model_copy(update={"wants": wants, "turns": 4}))
    seats = {side: seat_for("standard", mission, side) for side in ("allies", "germans")}
    assert play_game(mission.setup(Mode.SCREEN), seats, 1).outcome != UNFINISHED
