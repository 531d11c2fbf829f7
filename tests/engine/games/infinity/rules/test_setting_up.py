"""The initiative, the sides, Narrative Mode's lists, and the bundled tables."""

from random import Random

import pytest
import shapely

from opfor.engine import find_mission
from opfor.engine.core import Mode, World
from opfor.engine.core.rules import SET_UP
from opfor.engine.games.infinity.army import building
from opfor.engine.games.infinity.army.table import army_table
from opfor.engine.games.infinity.rules import core, setting_up, turns
from opfor.engine.games.infinity.rules.special import dire_foes, rooms
from opfor.maps.table import parts
from support.infinity import A, B
from support.playing import run
from support.squads import mustered, part, squads

DIRE_FOES = [
    "train-rescue",
    "fleeting-alliance",
    "dark-mist",
    "flee-or-die",
    "viral-outbreak",
    "defiant-truth",
    "candy-cloud",
]
TWO_NOMADS = "gfUGbm9tYWRzASCBLAEBAQACAIbiAQEAAIGeAQEA"


def begun(*dice):
    """Side A's Lieutenant has WIP 13, and so has Side B's, whose other trooper has more."""
    return mustered("annihilation", b=[part("b6")]).roll(*dice).next_turn()


@pytest.mark.parametrize(
    ("dice", "winner"), [((9, 8), A), ((15, 2), B), ((12, 13), B), ((2, 14), A), ((5, 5, 20, 19, 3, 2), A)]
)
def test_lieutenants_roll_face_to_face_for_the_initiative_until_one_wins(dice, winner):
    scene = begun(*dice)
    assert (scene.question.key, scene.question.side, list(scene.dice)) == ("initiative", winner, [])
    assert f"Side A rolls {dice[-2]} on WIP 13, and Side B rolls {dice[-1]} on WIP 13." in scene.told


@pytest.mark.parametrize(
    ("answers", "deploys", "plays"),
    [(["first"], A, A), (["second"], A, B), (["deploy", "first"], B, B), (["deploy", "second"], B, A)],
)
def test_the_winner_has_the_choice_of_turns_or_of_deployment_and_never_both(answers, deploys, plays):
    scene = begun(9, 8).type(*answers)
    assert (scene.question.side, scene.world.on_board(core.other(deploys))) == (deploys, [])
    assert scene.world[turns.FIRST] == plays


@pytest.mark.parametrize(
    ("mission", "words"),
    [
        ("train-rescue", "Nobody deploys inside the train"),
        ("fleeting-alliance", "Airborne Deployment is not allowed"),
        ("viral-outbreak", "Nobody deploys inside the Objective Room"),
        ("defiant-truth", "Exclusion Zone"),
    ],
)
def test_the_briefing_gives_the_bans_as_printed_and_the_old_terms_as_a_ruling(mission, words):
    lines = run("brief", mission).stdout.splitlines()
    assert next(line for line in lines if words in line).endswith("[printed]")
    (terms,) = [line for line in lines if "The sheet's terms in N5" in line]
    assert terms.endswith("[ruling]")
    assert all(f"{old}: " in terms for old in dire_foes.TERMS)


# Narrative Mode


@pytest.mark.parametrize("mission", DIRE_FOES)
@pytest.mark.parametrize("side", [A, B])
def test_in_narrative_mode_a_built_list_has_its_sides_character(mission, side):
    spec = find_mission(f"infinity/{mission}").spec
    army = building.build(
        army_table(), spec.factions[side], 300, Random(1), spec.needs._replace(character=spec.characters[side])
    )
    cast = {f"{side[-1]}{n}": {**entry.cards[0], "character": False} for n, entry in enumerate(army.entries, 1)}
    scene = squads(mission, *(f"{name} dead" for name in cast), cast=cast, settings={"narrative": True})
    (character,) = [trooper for trooper in core.force(scene.world, side) if core.is_character(scene.world, trooper)]
    assert spec.characters[side].casefold() in core.profile(scene.world, character).name.casefold()


def test_a_list_that_lacks_its_character_is_warned_of_and_a_crosier_is_not_rosie():
    scene = mustered("candy-cloud", ["crosier combi"], ["kerr-nau"], settings={"narrative": True}).moment(SET_UP)
    assert ("lacks Rosie" in scene.told, "lacks Kerr-Nau" in scene.told) == (True, False)


# In the terminal


def play(*options, typed=()):
    lists = "--set", f"army={TWO_NOMADS}", "--set", f"enemy_army={TWO_NOMADS}", "--set", "points=150"
    return run("play", "annihilation", "--dice", "real", "--seed", "1", *lists, *options, typed=typed).stdout


def test_as_side_b_the_opponent_deploys_side_a_and_keeps_its_list_and_its_lieutenant_secret():
    told = play("--side", "b", typed=["wins side-a", "", "", "", ""])
    assert "You are Side B" in told
    assert "Side A deploys" in told
    assert "Deploy Side B" in told
    assert ("Side B has: " in told, "Side A has: " in told) == (True, False)
    assert "Side A's Lieutenant" not in told


def test_with_neutrals_only_people_deploy_both_sides():
    told = play("--neutrals-only", typed=["wins side-b", "first", *[""] * 6])
    assert ("Deploy Side B" in told, "Deploy Side A" in told, "Place " in told) == (True, True, False)


def test_a_deployment_is_corrected_undone_and_restarted():
    typed = ["wins side-a", "first", "", "a1 3,30 prone", "put a1 4,30", "status", "undo", "undo", "status", "restart"]
    before, undone = play(typed=[*typed, "wins side-a"]).split("> undo", 1)
    assert "A1: at 4,30, facing N, Prone" in before
    assert "A1: at 3,30" not in undone.partition("> status")[2]
    assert "Does it play first or second?" in undone.partition("> restart")[2]


def test_the_briefing_says_where_the_terrain_goes():
    lines = run("brief", "fleeting-alliance").stdout
    assert "north crate (low): 10 to 13 inches from the west edge, 14 to 15 from the north. [stand-in]" in lines


# The bundled tables

TABLES = [(mission, 0) for mission in DIRE_FOES] + [
    (mission, n) for mission in ("domination", "supplies") for n in range(3)
]


@pytest.mark.parametrize(("mission", "number"), TABLES)
def test_a_bundled_table_is_laid_to_the_half_inch_in_three_heights_with_no_piece_on_another(mission, number):
    board = find_mission(f"infinity/{mission}").boards[number]
    scenery = [(piece, area) for piece, area in zip(board.pieces, board.polygons, strict=True) if not piece.fixed]
    assert {piece.top for piece, _ in scenery} <= {1, 2.5, 5}
    assert all(len(piece.shape) == 4 and edge % 0.5 == 0 for piece, area in scenery for edge in area.bounds)
    solid = [area for piece, area in zip(board.pieces, board.polygons, strict=True) if piece.kind != "zone"]
    assert all(area.intersection(other).area == 0 for _, area in scenery for other in solid if other is not area)


@pytest.mark.parametrize(("mission", "number"), TABLES)
def test_every_objective_is_on_clear_ground_that_either_side_can_walk_to(mission, number):
    setup = find_mission(f"infinity/{mission}").setup(Mode.SCREEN)
    board, scene = setup.boards[number], squads(mission, "a9 dead")
    scene.world = World.blank(setup).with_values({"map": number, "turn": 1})
    scene.run(setting_up.set_out_the_props)
    extra = {
        "dark-mist": ["16,24", "32,24"],
        "fleeting-alliance": rooms.CORNERS.values(),
        "viral-outbreak": rooms.CORNERS.values(),
    }
    things = [(core.point(thing), core.radius(scene.world, thing)) for thing in scene.world.on_board()]
    things += [(parts.xy(at), 0.49) for at in extra.get(mission, ())]
    scenery = shapely.union_all(
        [area for piece, area in zip(board.pieces, board.polygons, strict=True) if not piece.fixed]
    )
    routes = board.routes(0.49, frozenset())
    (width, length), is_free = board.size, routes.fits
    homes = [next(at for x in range(1, int(width)) if is_free(at := (x, y))) for y in (1, length - 1)]
    assert things
    for at, radius in things:
        assert scenery.distance(shapely.Point(at)) >= radius + 0.25, at
        assert all(routes.path(home, at) for home in homes), at
