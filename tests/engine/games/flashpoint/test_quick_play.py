"""Flashpoint with no board. What each test expects is in the World Killer book."""

import pytest

from opfor.engine.content.catalogue import games, missions
from opfor.engine.content.skirmish import mission_for, usual_form
from opfor.engine.core.dice import rolled
from opfor.engine.tactics.reports import Reports
from support.effort import FULL
from support.quick import Quick

EVERY_MISSION = [mission.id for mission in missions() if mission.game.id == "flashpoint"]


class Table(Quick):
    """A game by the player's own box, dice and cards, stopped in its first Operative Phase."""

    def __init__(self, mission, shows="", **options):
        super().__init__(mission, **{"stand_ins": False, "real": ("dice",), **options})
        if shows:
            self.to("map").type(f"map {shows}")
        self.my_phase()

    def to(self, key):
        self.until(lambda question: question.key.startswith(key))
        assert self.question, f"the game ended before {key}"
        return self

    def say(self, *lines):
        """Type some lines, and confirm any sheet that comes up."""
        for line in lines:
            self.type(line).until(lambda question: question.kind != "sheet")
        return self

    def roll(self, face):
        self.session.answer(rolled((face,)))
        return self.until(lambda question: question.kind != "sheet")

    def round(self, number):
        """Play on to an Operative Phase, with every die a 1, and no Stealth icon on a Threat Event."""
        while (asked := self.question) and not (asked.key == "reports" and self.world.turn >= number):
            usual = asked.read("other") if asked.key == "event" else asked.default or asked.options[0]
            self.session.answer(rolled((1,)) if asked.kind == "dice" else usual)
        return self

    @property
    def offered(self):
        return {report.do for report in self.question.reports}

    @property
    def winner(self):
        return self.world.result and self.world.result.winner

    def count(self, kind):
        return sum(figure.type == kind for figure in self.world.in_play())

    def value(self, name):
        return self.world.values.get(name)

    def lines(self, title):
        return [line for card in self.cards if title in card.title for line, _, _ in card.lines]


# The core


@pytest.mark.parametrize("mission", EVERY_MISSION if FULL else ["15a", "17", "19"])
def test_a_first_game_deals_a_card_within_seven_inputs_and_asks_for_no_stat_line(mission):
    game, asked = Quick(mission, stand_ins=False, real=("dice",)), []
    while not game.cards:
        asked.append(question := game.question)
        game.session.answer(question.default or question.options[0])
    assert len(asked) <= 7
    keys = [key for question in asked if question.kind == "sheet" for key in question.values]
    assert all(key.startswith("rules.") or key.endswith(".reserves") for key in keys)


def test_a_spawned_patrol_takes_the_card_of_its_initiative_and_its_blip_comes_back():
    game = Table("13", "patrols").say("spawn patrol", "2")
    assert (game.count("reaver"), game.count("patrol"), game.value("pool")) == (1, 0, ("patrol",))
    assert game.round(2).count("patrol") == 1


def test_guard_blips_and_the_unit_in_the_tower_are_never_told_to_move():
    game = Table("13", "2 guards").round(2)
    assert [card.title for card in game.cards] == ["Activation: Vormacht Fireteam (in a tower)"]
    game.say("disturb guard").round(3)
    assert "Movement: Patrol blip" in [card.title for card in game.cards]


def test_a_kill_tells_the_unit_in_the_tower_from_another_of_its_type():
    game = Table("13", "guards").say("spawn guard", "3", "kill vormacht fireteam")
    assert [figure.name for figure in game.world.in_play("xethan")] == ["Vormacht Fireteam (in a tower)"]


def test_cards_follow_the_core_rules_that_the_owner_confirms():
    game = Table("13", "patrols").type("end", "target_zone=on-point patrols_walk=no").round(2)
    assert game.lines("Patrol blip") == [
        "If it is aware, move toward the On-Point Operative.",
        "Move toward the nearest Investigate token if it is unaware, or else as your core book moves a Patrol.",
    ]


def test_an_unconfirmed_card_picks_its_own_target():
    assert "its own card picks" in Table("13", "guards").say("spawn guard", "2").round(2).lines("Activation")[-1]


def test_the_escalation_step_asks_only_while_a_token_can_be_out():
    game = Table("13").round(2).to("escalation").say("6")
    assert game.value("alarm")
    assert (game.count("guard"), game.count("technician")) == (0, 0)
    game.round(3).to("escalation").say("0").round(4).say("end")
    assert game.until(lambda question: question.key in ("escalation", "reports")).question.key == "reports"


def test_the_mission_is_lost_when_every_operative_is_down():
    game = Table("13").say("down 1", "revive 1", "down 2", "down 3", "down 4")
    assert not game.winner
    assert game.say("down 1").winner == "xethan"


# Each mission


def test_13_the_token_wakes_a_berserker_at_each_x():
    game = Table("13", "2 tubes").say("take", "1")
    assert (game.value("alarm"), game.count("berserker"), game.story.count("Berserker takes 1 damage")) == (True, 2, 2)
    assert game.say("out").winner == "operatives"


def test_13_the_door_locks_again_if_it_is_not_opened():
    game = Table("13").say("unlock").to("breached").say("no").round(2)
    assert "locked for good" in game.story
    assert "unlock" not in game.offered


def test_14a_needs_every_x_and_the_truck():
    game = Table("14a", "2 targets")
    assert not {"deliver", "ram"} & game.offered
    game.say("hot-wire", "gate", "deliver", "destroy")
    assert not game.value("achieved")
    assert game.say("destroy", "out").winner == "operatives"


@pytest.mark.parametrize(("face", "winner"), [(4, None), (5, "xethan")])
def test_14a_ramming_the_gate_fails_on_five(face, winner):
    assert Table("14a").say("hot-wire", "ram").roll(face).winner == winner


def test_14a_the_sentry_walks_south_and_then_north_and_spawns_as_an_elite():
    game = Table("14a").round(3)
    south, north = (line for line in game.lines("gate sentry") if "unaware" in line)
    assert ("south" in south, "north" in north) == (True, True)
    assert "Elite Spawn deck" in game.say("spawn sentry").question.prompt


def test_14b_the_prisoners_are_let_out_only_once_driver_and_checkpoint_are_dead():
    game = Table("14b", "guards").round(2).say("kill driver", "kill checkpoint")
    assert "The Heavy gets out" in game.story
    assert not {"unload", "exit"} & game.offered
    game.say("kill checkpoint", "unload").round(3)
    assert game.count("elite-patrol") == 2
    assert "Move the prisoners one zone" in game.story
    assert game.say("escape", "out").winner == "operatives"


def test_14b_is_lost_as_the_round_ends_in_which_the_truck_is_on_ex_4():
    game = Table("14b").to("depot").say("yes")
    assert (game.world.turn, game.winner) == (2, None)
    assert (game.round(3).winner, game.world.turn) == ("xethan", 2)


def test_14b_a_wreck_kills_the_prisoners_only_while_the_driver_is_in_the_truck():
    assert Table("14b").round(2).say("wreck").winner is None
    assert Table("14b").round(3).say("wreck").winner == "xethan"


def test_14b_the_truck_triggers_the_alarm_if_the_checkpoint_is_dead():
    assert Table("14b").say("kill 2 checkpoint").round(2).value("alarm")


def test_15a_the_bomb_goes_off_as_the_phase_ends():
    game = Table("15a", "technicians")
    assert "park" not in game.offered
    game.round(2)
    assert (game.count("patrol"), "Stealth check (TN 7)" in game.story) == (1, True)
    game.say("park", "no", "prime", "end", 'kill technician at the "x"', "done")
    assert (game.value("alarm"), game.count("elite-patrol")) == (True, 2)
    assert game.round(3).say("out").winner == "operatives"


def test_15a_failing_the_second_check_ends_the_phase_and_brings_the_response_teams():
    game = Table("15a", "technicians").round(2).say("park", "yes")
    assert (game.value("phase"), game.count("elite-patrol")) == ("xethan", 3)


def test_15b_needs_the_data_and_the_prisoners():
    game = Table("15b", "2 captives").say("free")
    assert (game.value("alarm"), "escape" in game.offered) == (True, False)
    assert game.say("free", "escape", "data", "2", "out").winner == "operatives"


def test_15b_the_experiments_turn_a_captive_on_seven_while_a_technician_lives():
    game = Table("15b", "2 captives laboratory").to("the experiments").roll(6).roll(1)
    assert (game.count("berserker"), len(game.value("captives"))) == (1, 1)
    assert 'Remove the first unfreed "X" from your left' in game.story
    assert game.round(2).say("kill technician").round(3).story.count("The experiments") == 1
    assert game.say("free", "hurt").winner == "xethan"


@pytest.mark.parametrize(("destroyed", "winner"), [(3, "xethan"), (4, "operatives")])
def test_16a_is_won_after_round_ten_with_all_four_tokens_destroyed(destroyed, winner):
    game = Table("16a").say(*["destroy"] * destroyed).round(11)
    assert (game.winner, game.world.turn) == (winner, 10)
    assert ("Move toward the nearest Operative.", "printed") in {(t, s) for c in game.cards for t, _, s in c.lines}


def test_16b_is_won_by_an_upload_in_every_round_but_the_first():
    game = Table("16b", "turrets").say("disable")
    assert (game.count("turret"), "upload" in game.offered) == (0, False)
    for number in range(2, 11):
        game.round(number).say("upload")
    assert game.round(11).winner == "operatives"


def test_16b_is_lost_to_a_missed_upload_or_an_enemy_in_the_centre():
    assert Table("16b").to("upload").say("no").winner == "xethan"
    assert Table("16b").to("centre").say("yes").winner == "xethan"


def test_16b_the_stealth_icon_turns_an_x_into_a_berserker():
    game = Table("16b", "tubes").to("event").say("stealth")
    assert (game.count("berserker"), game.value("tubes")) == (1, ())


def test_17_takes_three_rounds_of_interrogation_at_two_tokens_each():
    game = Table("17").say("subdue", "interrogate")
    assert (game.value("escalation"), "interrogate" in game.offered) == (2, False)
    assert game.round(2).say("interrogate").round(3).say("interrogate", "out").winner == "operatives"


def test_17_the_enemy_goes_for_the_assault_team_until_an_alarm_which_loses_the_engineer():
    game = Table("17", "patrols").to("real-card")
    assert "bottom half" in game.question.prompt
    assert "top half" in game.round(2).to("real-card").question.prompt
    assert game.lines("Patrol blip") == ["Move toward the nearest Operative who is on the Assault team."]
    assert game.round(3).say("alarm").winner == "xethan"


def test_18_the_devastator_triggers_the_alarm_and_ends_the_phase():
    game = Table("18").say("down 1")
    assert "place" not in game.offered
    game.say("recover", "2", "place", "trigger")
    assert (game.value("alarm"), game.value("phase")) == (True, "xethan")
    assert game.round(2).say("out").winner == "operatives"


def test_19_the_world_killer_queues_rises_and_then_draws_two_cards_and_one_for_each_technician():
    game = Table("19", "3 technicians").round(2)
    assert "Draw and discard 3 Threat cards" in game.story
    game.say("wake", "kill technician").round(4)
    queued, later = game.lines("World Killer")
    assert ("each Focus token" in queued, later.startswith("Draw 4 Threat cards")) == (True, True)
    assert game.story.count("has the Defense ability") == 3
    assert game.say("take", "1", "kill world killer").winner == "operatives"
    assert game.value("recovered")


def test_19_with_our_cards_it_makes_each_queued_attack():
    game = Table("19", "2 technicians", stand_ins=True, real=()).round(2).say("wake").round(3)
    assert game.story.count("World Killer uses") == 2


def test_19_is_lost_if_nobody_can_get_into_the_sealed_hangar():
    assert Table("19").say("alarm").to("all-inside").say("no", "no").winner == "xethan"


def test_20_each_overlord_takes_a_card_and_the_survivor_takes_both():
    game = Table("20", "guards").say("unlock", "enter", "gravity-maw").round(2)
    assert [card.title for card in game.cards[:2]] == ["Overlord: Seer", "Overlord: Gravity Maw"]
    assert "Event Horizon" in game.cards[1].notes[0]
    assert game.say("kill seer").round(3).lines("Gravity Maw")[-1].startswith("Draw 2 Threat cards")
    assert game.say("kill maw").winner == "operatives"


def test_26_the_juggernaut_gains_a_card_for_each_technician_until_it_is_disrupted():
    game = Table("op26", "2 technicians").round(2)
    assert "After its own attack, the Juggernaut makes that of Ravagers, then Vormacht Heavy." in game.cards[-1].notes
    assert game.say("disrupt").value("assimilated") == ()
    assert not {"disrupt", "fail"} & game.offered
    assert game.say("kill juggernaut").winner == "operatives"


def test_27_only_loot_that_is_in_the_extraction_point_after_wave_ten_counts():
    game = Table("op27", "3 access-points").say("take", "1", "take", "2", "grab", "1", "x").to("event").say("stealth")
    assert game.count("patrol") == 3
    game.to("home").say("no", "yes", "no", "no", "no")
    assert (game.winner, game.world.turn) == ("operatives", 5)
    assert (game.value("data-home"), game.value("canisters-home")) == (1, 1)


def test_28_the_line_starts_after_two_rounds_and_the_devastator_stops_it():
    game = Table("op28", "guards")
    assert (game.round(2).count("patrol"), game.round(3).count("patrol")) == (0, 1)
    game.say("hack", "1", "place").to("casualties").round(4)
    assert (game.value("alarm"), game.value("running")) == (True, False)
    assert game.say("out").winner == "operatives"


def test_29_a_captive_dies_on_a_total_of_three_and_the_flayer_ends_it():
    game = Table("op29", "2 technicians").say("unhook", "1").roll(2).round(2)
    assert (game.value("civilians-killed"), game.count("patrol")) == (1, 2)
    assert "Pain Projection from the last captive" in game.story
    assert game.say("spawn flayer", "kill flayer").winner == "operatives"
    assert "Low Morale" in game.story


def test_30_the_wreck_spills_four_elites_who_must_all_die():
    game = Table("op30", "towers").round(2)
    assert "spawn" not in game.offered
    assert game.say("attack").value("alarm")
    game.say("wreck", "kill driver", "kill tower")
    for _ in range(4):
        assert not game.winner
        game.say("spawn elite", "5", "kill headhunter")
    assert game.winner == "operatives"


def test_30_is_lost_if_the_truck_leaves_the_map():
    assert Table("op30").to("escaped").say("yes").winner == "xethan"


# Skirmishes


def skirmish(**form):
    game = games()["flashpoint"]
    return mission_for(game, usual_form(game).model_copy(update=form))


def test_a_skirmish_spawns_from_the_display_that_the_player_gives():
    game = Quick(skirmish(wants="reach"), stand_ins=False).until(lambda question: question.key == "display")
    game.type("display gun-drone stalkers").my_phase().type("spawn patrol", "4")
    game.until(lambda question: isinstance(question, Reports))
    assert "swap it for Gun Drone" in game.story


def test_a_skirmish_starts_with_the_alarm_on_only_if_the_enemy_hunts():
    assert [bool(Table(skirmish(wants=wants)).value("alarm")) for wants in ("hunt", "guard")] == [True, False]
