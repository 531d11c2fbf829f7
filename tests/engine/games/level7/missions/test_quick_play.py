"""Level 7 with no board. Expected values are the Extreme Prejudice rulebook's."""

import pytest

from opfor.app.service.autoplay import AutoPlayer, seats_for
from opfor.engine import find_mission
from opfor.engine.content.mission_spec import WANTS
from opfor.engine.content.skirmish import Skirmish, mission_for, usual_form
from opfor.engine.core import Option
from opfor.engine.games.level7.rules import dashboard, enemies, rooms
from opfor.engine.games.level7.rules.core import CRISIS, ENERGY
from support.level7 import M1, M2, M3, M4, M5
from support.quick import Quick

LEVEL7 = find_mission(M1).game


class Table(Quick):
    """A squad of four. Unless a test says otherwise it gains no adrenaline, and no enemy attacks or moves."""

    def __init__(self, mission, mode="normal", **more):
        super().__init__(mission, **more)
        if self.question.key == "setting:difficulty":
            self.type(mode)
        self.my_phase()

    def open_until(self, found, kind=""):
        while not found():
            self.type(f"open {kind}")
        return self

    def count(self, kind):
        return sum(figure.type == kind for figure in self.world.on_board())

    def end(self, adrenaline=0):
        return self.type("end", str(adrenaline))

    def next_card(self):
        return self.until(lambda asked: asked.key.startswith("carry out"))

    def next_round(self):
        return self.my_phase(self.world.turn + 1)

    def offers(self, verb):
        return [option.args for option in self.question.options if option.do == verb]

    @property
    def winner(self):
        return self.world.result and self.world.result.winner


def skirmish(**form):
    return mission_for(LEVEL7, Skirmish.model_validate(form))


# Every mission


@pytest.mark.parametrize("mission", [M1, M2, M3, M4, M5])
def test_the_first_card_of_a_first_game_comes_within_seven_inputs(mission):
    game, inputs = Quick(mission, stand_ins=False), 0
    while not game.cards:
        question, inputs = game.question, inputs + 1
        room = next((option for option in question.options if option.do == "open"), None)
        first_room = None if game.world[rooms.TURNED] else room
        game.session.answer(first_room or question.default or question.read("16"))
    assert inputs <= 7


@pytest.mark.parametrize(
    ("mission", "mode", "deaths"), [(M1, "normal", 2), (M1, "hard", 1), (M2, "normal", 3), (M3, "normal", 4),
                                    (M4, "normal", 2), (M5, "normal", 4)]
)  # fmt: skip
def test_the_overseer_wins_by_so_many_deaths(mission, mode, deaths):
    game = Table(mission, mode)
    for commando in ("leader", "heavy", "rifleman", "recon")[:deaths]:
        assert not game.winner
        game.type(f"kill {commando}")
    assert game.winner == "overseer"


@pytest.mark.parametrize(("mission", "mode", "exits"), [(M1, "normal", 3), (M1, "hard", 4), (M4, "normal", 3)])
def test_the_commandos_win_by_so_many_exits(mission, mode, exits):
    game = Table(mission, mode)
    for commando in ("leader", "heavy", "rifleman", "recon")[:exits]:
        assert not game.winner
        game.type(f"exit {commando}")
    assert game.winner == "commandos"


def test_the_pool_pays_only_for_those_that_attacked_and_the_rest_may_move():
    game = Table(skirmish(forces=[{"type": "guard", "copies": 6}])).end(9).next_card()
    assert (game.world[ENERGY], game.offers("attacked")[-1]) == (9, ("4",))
    game.type("2")
    assert (game.world[ENERGY], game.cards[-1].title.split(",")[0]) == (5, "Move: 4 x Guard")
    assert "Stop once 3 have done so." in game.cards[-1].notes
    assert game.type("3").world[ENERGY] == 2


def test_a_boost_is_paid_for_only_if_somebody_attacks():
    for attackers, locked in (("0", False), ("1", True)):
        game = Table(skirmish(forces=[{"type": "guard"}])).end(9).next_card()
        assert any("Frenzy" in note for note in game.cards[-1].notes)
        assert ("frenzy" in game.type(attackers).world[dashboard.STACKED]) == locked


def test_nothing_is_spawned_or_paid_for_until_a_passage_is_revealed():
    game = Table(M2).end(12).type("no")
    assert (game.world.turn, game.world.on_board("overseer"), game.world[dashboard.STACKED]) == (2, [], ())
    assert game.end().type("yes").world.on_board("overseer")


def test_an_enemy_in_the_disruptors_aura_costs_one_more():
    game = Quick(skirmish(forces=[{"type": "guard", "copies": 6}]))
    game.type("squad team-leader heavy-support countermeasures", "yes", "end", "9", "disrupted", "1")
    assert (game.world[ENERGY], len(game.world[enemies.DONE])) == (6, 1)


def test_a_dodge_is_one_report():
    game = Table(M3).end(10).type("no")
    game.open_until(lambda: game.count("warden"))
    before = game.world[ENERGY]
    game.type("attack warden")
    assert game.story.endswith("Against this attack, Warden uses Dodge (+2 Defense).")
    assert (game.question.key, game.world[ENERGY], game.offers("attack")) == ("reports", before - 2, [])


# Mission 1


def _kill_a_guard(game, hits):
    game.open_until(lambda: game.count("guard")).type("kill guard")
    return game if game.question.key == "reports" else game.type(str(hits))


def test_a_single_hit_drops_one_passkey_a_round_and_guards_come_cheaper():
    game = Table(M1, real=("dice",))
    placed = [_kill_a_guard(game, hits).world.values.get("passkeys-placed", 0) for hits in (2, 1, 1)]
    assert placed == [0, 1, 1]
    assert dashboard.price(game.world, "guard-patrol") == game.world.data["card.guard-patrol.cost"] - 1


def test_in_easy_mode_three_passkeys_drop_at_once_and_guards_have_speed_seven():
    game = Table(M1, "easy", real=("dice",))
    for _ in range(3):
        _kill_a_guard(game, 1)
    game.open_until(lambda: game.count("guard")).end(30).next_round()
    assert "Guards have Speed 7." in next(card for card in game.cards if "Guard" in card.title).notes


def test_a_door_in_zone_three_brings_the_crisis_and_the_overseer_opens_a_room():
    game = Table(M1).type("zone-3").end()
    assert game.world[CRISIS]
    assert len(game.type("yes").world[rooms.TURNED]) == 1


# Mission 2


def _find_panels(game, count):
    return game.open_until(lambda: len(game.world.values.get("panels", ())) == count, "objective")


def test_the_first_panel_brings_two_guards_and_the_second_makes_them_cheaper():
    game = _find_panels(Table(M2), 1)
    cost = game.world.data["card.guard-patrol.cost"]
    assert "Place 2 x Guard at the entrance passage" in game.story
    assert dashboard.price(game.world, "guard-patrol") == cost
    assert dashboard.price(_find_panels(game, 2).world, "guard-patrol") == cost - 1


def test_the_first_token_brings_the_crisis_and_the_second_wins():
    game = _find_panels(Table(M2), 1).type("token").end(30).type("no").next_round()
    assert "Guards add a black die." in next(card for card in game.cards if "Guard" in card.title).notes
    assert game.type("token").winner == "commandos"


def test_in_hard_mode_a_panel_takes_one_token():
    game = _find_panels(Table(M2, "hard"), 1).type("token")
    assert game.offers("token") == []
    assert _find_panels(game, 2).type("token").winner == "commandos"


# Mission 3


@pytest.mark.parametrize(
    ("mode", "minimums"), [("normal", [12, 16, 16]), ("easy", [8, 16, 16]), ("hard", [12, 16, 16])]
)
def test_dead_ghin_raise_the_minimum_bring_the_crisis_and_win(mode, minimums):
    game = Table(M3, mode).type(*["open"] * 8)
    assert [
        dashboard.pool_minimum(game.type(f"kill {ghin}").world) for ghin in ("warden", "warden", "handler")
    ] == minimums
    assert game.world[CRISIS]
    assert ("On a double hit, remove it" in game.story) == (mode != "hard")
    assert game.type("kill handler").winner == "commandos"


@pytest.mark.parametrize(("answer", "off"), [("yes", 1), ("no", 0)])
def test_a_hybrid_costs_one_less_on_a_ghins_tile(answer, off):
    game = Table(M3)
    world = game.open_until(lambda: game.count("warden")).end(20).type(answer).world
    assert dashboard.price(world, "blaster-piece") == world.data["card.blaster-piece.cost"] - off
    assert dashboard.price(world, "guard-patrol") == world.data["card.guard-patrol.cost"]


def test_after_the_crisis_the_overseer_may_pay_five_for_a_room():
    game = Table(M3)
    game.open_until(lambda: game.count("warden") + game.count("handler") == 4)
    game.type("kill warden", "kill warden", "kill handler").end(40).until(lambda asked: asked.key == "hidden room")
    left = len(game.world[rooms.STACKS])
    assert "The overseer pays 5, and opens" in game.type("yes").story
    assert len(game.world[rooms.STACKS]) == left - 1


# Mission 4


@pytest.mark.parametrize(("mode", "die", "spaces"), [("normal", "black", 5), ("easy", "black", 6), ("hard", "red", 5)])
def test_each_revealed_lift_brings_a_guard_for_each_hit_and_the_guards_get_a_card(mode, die, spaces):
    game = Table(M4, mode, real=("dice",)).type("lift other", "lift a-lift").end().type("no")
    assert game.question.prompt == f"Roll a {die} die for the A-Lift."
    assert game.type("2", "1").count("guard") == 3
    before = game.next_card().world[ENERGY]
    assert f"You activate any within {spaces} spaces" in game.cards[-1].notes[0]
    assert game.type("done").world[ENERGY] == before


def test_the_fourth_door_brings_the_crisis():
    game = Table(M4).type("open", "door", "door")
    assert not game.world[CRISIS]
    assert "It has 1 more Speed, and adds a black die." in game.type("open").end(20).next_card().cards[-1].notes


# Mission 5


def test_cronos_comes_by_round_four_and_his_death_wins():
    game = Table(M5).my_phase(4)
    assert (game.count("cronos"), dashboard.pool_minimum(game.world)) == (0, 16)
    assert game.next_round().type("kill cronos").winner == "commandos"
    assert any(card.title == "Move: Dr. Cronos" for card in game.cards)


def test_no_stack_comes_once_every_passage_is_bombed_and_the_eighth_round_ends_it():
    game = Table(M5).type("bombed").until(lambda _: False)
    assert (game.world[rooms.TURNED], game.world.turn, game.winner) == ((), 8, "overseer")


# Skirmishes


def test_a_skirmish_has_only_the_enemies_that_it_names_and_all_of_those():
    game = Table(skirmish(forces=[{"type": "handler", "copies": 3}, {"type": "reject"}]))
    assert (game.count("handler"), game.count("reject")) == (3, 1)
    assert dashboard.pieces(game.world, dashboard.SPAWNS) == ["accelerated-response", "reject-piece"]
    assert game.type("crisis").world[CRISIS]
    game.session.answer(Option("downed"))
    assert game.winner == "overseer"


@pytest.mark.parametrize("wants", WANTS)
def test_a_skirmish_is_played_to_a_result_on_its_board(wants):
    mission = mission_for(LEVEL7, usual_form(LEVEL7).model_copy(update={"wants": wants, "turns": 3}))
    seats = seats_for(mission, {"commandos": "standard", "overseer": "cards"})
    assert AutoPlayer(seats, 1).play_game(mission.setup()).result
