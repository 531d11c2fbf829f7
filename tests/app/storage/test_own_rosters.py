"""The owner's own figures and cards: from their file or a spreadsheet, into each game."""

import json

import pytest

from opfor.app import new_game, play_turn
from opfor.app.service import saved_games, setups
from opfor.app.service.briefing import brief
from opfor.app.service.status import glyph
from opfor.app.storage import own_entries, packs
from opfor.app.storage.numbers import remember
from opfor.app.web import prompts
from opfor.engine.content.catalogue import find_mission
from opfor.engine.content.own_entries import MOST_OWN
from opfor.engine.core import STAND_IN, YOURS, Mode, Option
from opfor.engine.games.flashpoint.rules import spawning as display
from opfor.engine.games.flashpoint.rules.actions import Strike
from opfor.engine.games.flashpoint.rules.attacks import Weapon
from opfor.engine.games.incursion.rules.deck import DECK
from opfor.engine.games.level7.rules import core as level7
from opfor.engine.games.level7.rules import dashboard, rooms
from opfor.engine.games.others.rules import summoning
from opfor.engine.tactics.naming import find_figure
from opfor.maps.errors import InputError

HOUND = '[type.tunnel-hound]\nlike = "blitzhund"\nap = 3\n'
CORRIDOR = """
mission = "zombie-country"
board.grid = "##########\\n#........#\\n##########"
figure = [
    { id = "h", type = "Tunnel Hound", at = "B2", facing = "E" },
    { id = "a", type = "ape-grunt", at = "I2", facing = "W" },
]
"""
SITS = '[[tree]]\nfor = "{}"\n[[tree.branch]]\nname = "Sit"\ndo = "hold"\nwhy = "{} sits."\n'


@pytest.fixture
def write(home):
    def put(name, text):
        (path := home / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return put


def data_of(mission, settings=()):
    return setups.prepare(find_mission(mission), settings=settings).data


def until(game, done):
    while not done(game):
        game = game.play(game.advice())
    return game


def asked(mission, key):
    return until(new_game(mission, seed=1), lambda game: game.question.key == key)


def started(game):
    return until(game, lambda later: later.world.turn).world


def test_a_chain_takes_each_value_from_the_nearest_that_has_it(write):
    write(
        "data/incursion.toml", f'[type."Адский пёс"]\nlike = "Tunnel Hound"\ndp = 5\n{HOUND}[type.blitzhund]\nrp = 7\n'
    )
    data = data_of("zombie-country", ["адский-пёс.fortitude=6"])
    line = data.under("type.адский-пёс")
    assert [line[stat] for stat in ("name", "dp", "ap", "rp", "fortitude")] == ["Адский пёс", 5, 3, 7, 6]
    assert data.source("type.tunnel-hound.fortitude") is data.source("type.blitzhund.fortitude") is STAND_IN
    glyphs = [data[f"type.{kind}.glyph"] for kind in data.entries("type")]
    assert glyphs.count(line["glyph"]) == glyphs.count(data["type.tunnel-hound.glyph"]) == 1


def test_names_that_differ_only_in_a_vowel_mark_are_two_figures(write):
    write("data/incursion.toml", '[type."कुल"]\nlike = "drohne"\nap = 1\n[type."कूल"]\nlike = "drohne"\nap = 2\n')
    data = data_of("zombie-country")
    assert (data["type.कुल.ap"], data["type.कूल.ap"]) == (1, 2)


def test_a_copy_of_one_missions_figure_is_only_in_that_mission(write):
    write("data/flashpoint.toml", '[type.old-seer]\nlike = "seer"\n')
    assert data_of("true-threat-revealed").owners("type") == ["old-seer"]
    assert data_of("crossfire").owners("type") == []


@pytest.mark.parametrize(
    ("game", "text", "says"),
    [
        ("incursion", "[type.blitzhound]\nap = 3", "Did you mean 'blitzhund'.*To add your own.*like ="),
        ("incursion", '[type.a]\nlike = "b"\n[type.b]\nlike = "a"', r"circle \(a is like b is like a\)"),
        ("incursion", '[type.a]\nlike = "blitzhound"', "type.a: like: unknown type.*'blitzhund'"),
        ("incursion", '[type.drohne]\nlike = "hans"', "drohne comes with OpFor"),
        ("incursion", '[type.a-b]\nlike = "hans"\n[type."A B"]\nlike = "hans"', "is taken"),
        ("incursion", "".join(f'type.t{n}.like = "hans"\n' for n in range(MOST_OWN + 1)), "over the limit of 200"),
        ("incursion", f'{HOUND}replaces = "grunt-1"', "unknown thing to replace 'grunt-1'"),
        ("incursion", f'{HOUND}tree = "lurker"', "unknown tree 'lurker'.*Trees are kept in"),
        ("incursion", "[deck]\nsnafu = 21", "deck.snafu: copies in the deck should be a whole number from 0 to 20"),
        ("level7", "[deck]\nvent = 1", "not a card that .deck. can hold"),
        ("others", "[deck]\ndread = 1", "its own 'copies'"),
        ("flashpoint", "deck = {all-quiet=0, footsteps=0, radio-check=0, change-of-shift=0, double-time=0}", "no card"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named(write, game, text, says):
    write(f"data/{game}.toml", text)
    missions = {"incursion": "zombie-country", "level7": "twister", "others": "apocalypse", "flashpoint": "crossfire"}
    with pytest.raises(InputError, match=f"{game}.toml.*{says}"):
        data_of(missions[game])


def test_an_own_enemy_follows_its_models_tree_with_its_own_numbers(write):
    write("data/incursion.toml", HOUND)
    assert play_turn(write("p.toml", CORRIDOR)).orders[0]["at"] == "E2"


def test_a_tree_for_the_own_type_outranks_one_for_its_model(write):
    write("data/incursion.toml", HOUND)
    trees = write("t.toml", SITS.format("blitzhund", "The model") + SITS.format("tunnel-hound", "Mine"))
    assert play_turn(write("p.toml", CORRIDOR), policy=str(trees)).orders[0]["why"] == "Mine sits."


def test_a_figures_own_tree_outranks_the_policy_and_is_kept_in_the_log(write):
    numbers = write("data/incursion.toml", f'{HOUND}tree = "Lurker"')
    tree = write("policies/lurker.toml", SITS.format("drohne", "It"))
    with pytest.raises(InputError, match="has no tree for tunnel-hound"):
        data_of("zombie-country")
    write("policies/lurker.toml", SITS.format("tunnel-hound", "The lurker"))
    assert play_turn(write("p.toml", CORRIDOR), policy="random").orders[0]["why"] == "The lurker sits."
    game = saved_games.start(setups.prepare(find_mission("zombie-country")), seed=1)
    game.close()
    tree.unlink()
    numbers.unlink()
    game = saved_games.resume(game.path)
    game.correct("add tunnel entry-1")
    while game.world.turn < 3:
        game.answer(game.question.default or game.question.options[0])
    game.close()
    assert "The lurker sits." in game.path.read_text(encoding="utf-8")


def test_corrections_know_an_own_type_and_keep_its_real_numbers(write):
    numbers = write("data/incursion.toml", '[type."Tunnel Hound"]  # mine\nlike = "blitzhund"\n')
    game = saved_games.start(setups.prepare(find_mission("zombie-country"), Mode.TABLE), seed=1)
    assert prompts.correctable(game.world, "allies")["types"]["tunnel-hound"] == "Tunnel Hound"
    for text in ("add blitzhund entry-1", "add tunnel-hound entry-1", "set tunnel-hound.dp 4"):
        game.correct(text)
    hound, model = (find_figure(game.world, name) for name in ("tunnel", "blitzhund"))
    assert (game.world.base(hound, "dp"), glyph(game.world, hound), model.stats) == (4, "t", {})
    assert numbers.read_text(encoding="utf-8").endswith('# mine\nlike = "blitzhund"\ndp = 4\n')
    game.undo()
    game.close()
    assert "dp" not in numbers.read_text(encoding="utf-8")


def test_an_owners_mission_may_use_own_figures(write):
    write("data/incursion.toml", HOUND)
    write(
        "missions/kennel.toml",
        """game = "incursion"\ntitle = "Kennel"\ngoal = "Kill it."\nlike = "zombie-country"
        force = [{ type = "ape-grunt", entry = "entry-1" }, { type = "Tunnel Hound", at = "den" }]
        victory = [{ winner = "allies", why = "It is dead.", none_left = "tunnel-hound" }]
        [board]\ngrid = "########\\n#......#\\n########"\nplaces = { entry-1 = "B2", den = "G2" }""",
    )
    game = saved_games.start(setups.prepare(find_mission("kennel")), seed=1)
    assert game.world.base(find_figure(game.world, "G2"), "ap") == 3
    game.correct("kill G2")
    game.close()
    assert game.world.result == ("allies", "It is dead.")
    with pytest.raises(InputError, match="Your mission Kennel needs Tunnel Hound"):
        own_entries.remove(find_mission("zombie-country"), "type.tunnel-hound")


def test_incursions_deck_and_fixed_force(write):
    write(
        "data/incursion.toml",
        """type.heavy = { like = "hmg-ape", replaces = "Grunt 2", dp = 7 }
        type.scout = { like = "ape-grunt", joins = 2 }
        card.cave-in.like = "booby-trap"
        mission.sisterly-love.deck = { cave-in = 3, minor-injury = 0 }""",
    )
    world = started(new_game("sisterly-love", seed=1))
    assert (world.title(heavy := world.figures["grunt-2"]), world.base(heavy, "dp")) == ("Heavy 2", 7)
    assert all(world.figures[name].at for name in ("scout-1", "scout-2"))
    assert "minor-injury" not in world[DECK.left]
    assert world[DECK.left].count("cave-in") in (2, 3)
    assert ("Cave In: copies in the deck: 3.", YOURS) in brief(world.setup)["Set-up"]
    assert "cave-in" not in data_of("zombie-country").under("deck")


@pytest.mark.parametrize("mission", ["guns-of-gibraltar", "go-down-bloody"])
def test_incursion_sells_own_models(write, mission):
    write("data/incursion.toml", 'type.grunt-boss = { like = "ape-grunt", rp = 1 }\ntype.Grunt.like = "ape-grunt"')
    game = until(new_game(mission, seed=1, side="allies"), lambda game: game.question.kind == "force")
    world = started(game.play(game.question.read("2 grunt boss, grunt, ape-grunt")))
    assert sorted(f.card for f in world.in_play("allies")) == ["ape-grunt", "grunt", "grunt-boss", "grunt-boss"]


def test_level7s_squad_stances_and_cards(write):
    write(
        "data/level7.toml",
        """type.sniper.like = "recon"
        stance.sniper-2 = { like = "recon-2", name = "Sniper, Prone", speed = 1 }
        card.swarm.like = "guard-patrol"
        card.kennel = { like = "hunting-party", replaces = "armed-response" }
        deck = { swarm = 1, hasten = 0 }""",
    )
    world = started(asked("over-the-rainbow", "squad").play(Option("squad", ("sniper", "recon", "rifleman"))))
    sniper = world.figures["sniper"]
    assert [level7.stance_card(world, sniper, n) for n in (1, 2)] == ["stance.recon-1", "stance.sniper-2"]
    assert level7.stance_title(world, level7.stance_card(world, sniper, 2)) == "Prone"
    assert {"swarm", "hasten"} & set(dashboard.pieces(world)) == {"swarm"}
    hidden = [card for _, stack in world[rooms.STACKS] for card in stack]
    assert (hidden.count("kennel"), hidden.count("armed-response")) == (3, 0)


def test_the_others_team_and_dead_monsters(write):
    write("data/others.toml", 'type.rose.like = "hero-leader"\ntype.ghoul = { like = "acolyte", figures = 2 }')
    world = started(asked("apocalypse", "team").play(Option("team", ("rose", "leader", "fixer-a"))))
    assert [world.title(world.figures[name]) for name in ("rose", "leader")] == ["Rose", "Leader"]
    assert summoning.dead(world)["ghoul"] == 2


def test_flashpoints_operatives_and_display(write):
    assert new_game("dawn-of-a-new-horror", seed=1).question.key != "team"
    write(
        "data/flashpoint.toml",
        'type.viper.like = "operative"\ntype.hunters = { like = "reaver", replaces = "ravagers" }',
    )
    world = started(asked("dawn-of-a-new-horror", "team").play(Option("team", ("viper",))))
    assert [figure.name for figure in world.in_play("operatives")][:2] == ["Viper", "Operative 2"]
    assert {"hunters", "ravagers"} & set(display.display(world)) == {"hunters"}


def test_an_own_weapon_takes_the_place_of_ours(write):
    write("data/flashpoint.toml", 'ability.axe = { like = "knife", replaces = "knife", damage = 9 }')
    world = started(new_game("dawn-of-a-new-horror", seed=1))
    assert Weapon(world, world.in_play("operatives")[0], Strike().line(world)).base("damage") == 9


def test_a_spreadsheet_adds_and_renames():
    packs.import_file(b"Name,Like,AP\nHell Pup,Tunnel Hound,\nTunnel Hound,Blitzhund,3\nDrohne,,5\n", "a.csv")
    packs.import_file(b"Model,Name,Vitality\nrecon,Ghost,\n", "b.csv")
    data = data_of("zombie-country")
    assert (data["type.hell-pup.name"], data["type.hell-pup.ap"], data["type.drohne.ap"]) == ("Hell Pup", 3, 5)
    assert data_of("twister")["type.recon.name"] == "Ghost"
    with pytest.raises(InputError, match=r"line 2: unknown type 'Mole'.*a column called Like"):
        packs.import_file(b"Name,AP\nMole,3\n", "c.csv")


def test_a_pack_carries_own_figures_and_their_trees(write):
    files = (
        write("data/incursion.toml", f'{HOUND}tree = "lurker"'),
        write("policies/lurker.toml", SITS.format("tunnel-hound", "It")),
    )
    pack = packs.export_pack()
    for path in files:
        path.unlink()
    packs.import_file(pack)
    assert "It sits." in data_of("zombie-country")["tree.lurker"]


def test_removing_takes_out_every_mention_and_can_be_undone():
    mission, other = find_mission("zombie-country"), find_mission("unstoppable")
    entry = own_entries.copy(mission, "card.booby-trap", "Pit")
    remember(other, {"deck.pit": 2, "card.pit.kill": 4})
    before = json.dumps(data_of("unstoppable").facts, sort_keys=True)
    removed = own_entries.remove(mission, entry)
    assert not any("pit" in key.split(".") for name in (mission.id, other.id) for key in data_of(name).facts)
    own_entries.restore(mission, removed)
    assert json.dumps(data_of("unstoppable").facts, sort_keys=True) == before
    assert data_of("zombie-country")["deck.pit"] == 1


def test_a_figure_that_a_card_brings_cannot_be_removed():
    mission = find_mission("twister")
    entry = own_entries.copy(mission, "type.guard", "Sentry")
    remember(mission, {"card.guard-patrol.effects": [{"do": "spawn", "type": "sentry", "count": 1}]})
    with pytest.raises(InputError, match="Guard Patrol needs Sentry"):
        own_entries.remove(mission, entry)
