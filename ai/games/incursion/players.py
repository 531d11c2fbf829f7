"""The policy for the player's side of each cinematic mission."""

from itertools import cycle, islice

from opfor.ai.games.incursion.pursuit import prey
from opfor.ai.games.incursion.squad import Job, Squad
from opfor.ai.playbook import for_the_player
from opfor.ai.policy import Choice
from opfor.ai.view import View
from opfor.engine.content.mission_spec import OBJECTIVE, MissionSpec
from opfor.engine.core import Figure, Option, Question, World
from opfor.engine.core.figures import EXITED
from opfor.engine.core.world import MAP
from opfor.engine.games.incursion.missions import guns_of_gibraltar, killing_jar, sisterly_love, zombie_country
from opfor.engine.games.incursion.missions.unstoppable import hound_in_the_room
from opfor.engine.games.incursion.rules import movement
from opfor.engine.games.incursion.rules.actions import door_ahead, exit_squares
from opfor.engine.games.incursion.rules.core import ALLIES, CP, grid
from opfor.engine.games.incursion.rules.force_questions import Deployment
from opfor.engine.games.incursion.rules.movement import RoutePlanner, goals_on, melee_goals, square_of, steps_to_squares
from opfor.engine.games.incursion.rules.points import ap_left
from opfor.engine.games.incursion.rules.sight import sees
from opfor.engine.tactics.actions import why_not
from opfor.engine.tactics.orders import order
from opfor.maps.grid.poses import Goal
from opfor.maps.grid.squares import turned


def leave(world: World, why: str) -> Job:
    goals = movement.exit_goals(grid(world), exit_squares(world, world.setup.info.player))
    return Job(why, goals, [("exit", "")], reserve=1, urgent=True)


class Explorers(Squad):
    """Zombie Country: open rooms until the score is in hand, then get out."""

    def job(self, world: World, figure: Figure) -> Job:
        out = sum(other.gone == EXITED for other in world.figures.values()) if world[MAP] else 0
        to_come = 0 if world[MAP] else 2
        enough = world[zombie_country.ROOMS] + to_come + out + 1 >= zombie_country.POINTS_TO_WIN
        mover = RoutePlanner(world, figure)
        unexplored = world[zombie_country.UNEXPLORED]
        rooms = [(far, room) for room in unexplored if (far := mover.distance(movement.door_goals(world, room)))]
        if enough or not rooms:
            return leave(world, "It makes for the exit.")
        distance, room = min(rooms)
        door = door_ahead(world, figure) if distance == (0, 0) else None
        why = f"It goes to open {world.setup.info.place_label(room)}."
        return Job(why, movement.door_goals(world, room), [("open", door)] if door else (), reserve=3)


def attack_nearest(world: World, figure: Figure, enemies: list[Figure], why: str) -> Job | None:
    mover = RoutePlanner(world, figure)
    goals = [melee_goals(world, square_of(world, enemy)) for enemy in enemies]
    reachable = [(distance, goal) for goal in goals if (distance := mover.distance(goal))]
    return Job(why, min(reachable, key=lambda pair: pair[0])[1]) if reachable else None


class Trappers(Squad):
    """Unstoppable: draw the hound into the generator room, and wreck the GCP whoever is inside."""

    def job(self, world: World, figure: Figure) -> Job:
        board = grid(world)
        gcp, room = world.place("generator")[0], world.place("generator-room")
        doorways = {side for door in board.doors_of("generator-room") for side in board.doors[door].between}
        lanes = {square for square in room if any(0 in board.offset(square, doorway) for doorway in doorways)}
        # Off the line of the doors, so that reaction fire does not stop the hound short of the room.
        stands = [square for square in room if square != gcp and square not in lanes] or list(room)
        goals = tuple(goal for goal in goals_on(board, stands) if board.in_arc(goal.square, goal.facing, gcp))
        return Job("It goes to wait beside the GCP, as bait.", goals)

    def fight(self, world: World, figure: Figure, points: int, margin: int) -> Choice | None:
        if points and hound_in_the_room(world) and not why_not(world, figure, "wreck"):
            return Choice(order(figure, [("wreck", "")]), "The Mark V is in the room.")
        return super().fight(world, figure, points, margin)


class Rescuers(Squad):
    """Sisterly Love: Ilsa lures the Sarge off, zombies rush the guards, and Gretel runs when she can or must."""

    crowd = 12
    """With this many of its models on the board, no more enter."""

    def choose(self, view: View, question: Question) -> Choice | None:
        if isinstance(question, Deployment):
            steps = steps_to_squares(view.world, view.world.place("bomb-room"))
            entries = sorted(question.entries, key=lambda entry: steps[view.world.place(entry)[0]])
            if not any(friend.type == "ilsa" for friend in view.world.figures.values()):
                return Choice(Option("deploy", (entries[-1],)), "Ilsa draws the Sarge to the furthest entry.")
            return Choice(Option("deploy", tuple(islice(cycle(entries[:2]), question.count))), "The nearest entries.")
        return super().choose(view, question)

    def rank(self, world: World, figure: Figure) -> tuple[int, int]:
        running = self._time_to_run(world)
        turn = {"ilsa": 2 if running else 1, "gretel": 1 if running else 2}.get(figure.type, 0)
        return turn, super().rank(world, figure)[1]

    def job(self, world: World, figure: Figure) -> Job | None:
        enemies = world.enemies(figure.side)
        gretel_is_away = not any(friend.type == "gretel" for friend in world.in_play(figure.side))
        if figure.type == "gretel" and not self._time_to_run(world):
            room = world.place("bomb-room")
            hidden = [at for at in world.place("lair") if not any(world.board.sees(at, o, frozenset()) for o in room)]
            nearest = sorted(hidden, key=steps_to_squares(world, room).__getitem__)[:1]
            return Job("She waits, out of line of the door.", goals_on(grid(world), nearest))
        if figure.type == "ilsa" and not figure.at and not gretel_is_away:
            at_the_door = [e for e in enemies if steps_to_squares(world, [square_of(world, figure)])[e.location] <= 4]
            return attack_nearest(world, figure, at_the_door, "She springs on the trooper who has come for her.")
        if figure.type in sisterly_love.SISTERS:
            return leave(world, "She runs for an entry.")
        if not figure.at and (self._time_to_run(world) or len(world.on_board(figure.side)) >= self.crowd):
            return None  # it would only block the way out
        guards = enemies if figure.at is None else [enemy for enemy in enemies if self._in_the_way(world, enemy)]
        return attack_nearest(world, figure, guards, "It goes for the nearest trooper.") or self._stand_aside(world)

    def _way_out(self, world: World) -> set[str]:
        """Return the squares of Gretel's shortest route to an entry."""
        gretel = next((figure for figure in world.on_board() if figure.type == "gretel"), None)
        paths = RoutePlanner(world, gretel).paths(leave(world, "").goals, through_models=True) if gretel else []
        return {leg.square for path in paths[:1] for leg in path.legs}

    def _in_the_way(self, world: World, enemy: Figure) -> bool:
        return world[sisterly_love.ESCAPED] or steps_to_squares(world, self._way_out(world))[enemy.location] <= 4

    def _stand_aside(self, world: World) -> Job:
        steps = steps_to_squares(world, [*self._way_out(world), *exit_squares(world, world.setup.info.player)])
        return Job("It gets out of the sisters' way.", goals_on(grid(world), (s for s in steps if steps[s] >= 4)))

    def share_of_cp(self, world: World, figure: Figure) -> int:
        return world[CP] if figure.type in sisterly_love.SISTERS else 0

    def cp_to_fight(self, world: World, figure: Figure) -> int:
        return self.share_of_cp(world, figure)

    def _time_to_run(self, world: World) -> bool:
        near = steps_to_squares(world, world.place("lair"))
        guarded = any(near[enemy.location] <= 8 for enemy in world.on_board(ALLIES))
        last_call = world[sisterly_love.BANGALORE] >= sisterly_love.TURNS_OF_WORK - 1
        return world[sisterly_love.ESCAPED] or not guarded or last_call


class Sealers(Squad):
    """The Killing Jar: run for the pump room, start the generator, and weld the doors once two are in."""

    threat_margin = 0

    def job(self, world: World, figure: Figure) -> Job:
        board, room = grid(world), world.place("pump-room")
        inside = [friend for friend in world.in_play(figure.side) if friend.at in room]
        if figure.at in room and not world[killing_jar.GENERATOR_ON]:
            goals = movement.goals_facing(world, world.place("generator")[0])
            return Job("It starts the generator.", goals, [("work", "")], reserve=1, urgent=True)
        jobs, time_to_weld = [], figure.at in room and len(inside) >= killing_jar.NEEDED
        for outer in movement.door_goals(world, "pump-room") if time_to_weld else ():
            goal = Goal(board.ahead(outer.square, outer.facing) or "", turned(outer.facing, 2))
            door = board.door_between(goal.square, outer.square) or ""
            if door not in world[killing_jar.WELDED] and world.occupied.get(goal.square, figure).id == figure.id:
                acts = [("close", door)] * (door not in world.closed) + [("weld", door)]
                jobs.append(Job(f"It seals the door {door}.", (goal,), acts, reserve=len(acts), urgent=True))
        if jobs:
            return min(jobs, key=lambda job: RoutePlanner(world, figure).distance(job.goals) or (0, 0))
        doorways = {side for door in board.doors_of("pump-room") for side in board.doors[door].between}
        return Job("It makes for the pump room.", goals_on(board, (s for s in room if s not in doorways)))


class Stalkers(Squad):
    """No More Noise: strike a zombie only with points to spare for the blows, and otherwise close in together."""

    silent = True

    def job(self, world: World, figure: Figure) -> Job | None:
        if not (enemies := world.enemies(figure.side)):
            return None
        mover, points = RoutePlanner(world, figure), ap_left(world, figure) + self.share_of_cp(world, figure)
        goals = tuple(goal for enemy in enemies for goal in melee_goals(world, enemy.location))
        paths = mover.paths(goals)
        if paths and paths[0].cost + 2 <= points:
            return Job("It can reach a zombie with points in hand.", goals)
        steps = steps_to_squares(world, (enemy.location for enemy in enemies))
        stand_off = max(world.base(enemy, "ap") for enemy in enemies) + 1
        if figure.at and steps[figure.at] <= stand_off:
            return None
        squares = (square for square in steps if steps[square] == stand_off)
        return Job("It closes in, short of their reach.", goals_on(mover.board, squares))


class TankHunters(Squad):
    """The Guns of Gibraltar: the Sarge's half of the force takes one Drohne and the rest the other."""

    threat_margin = 0

    def job(self, world: World, figure: Figure) -> Job | None:
        board, drohnes = grid(world), guns_of_gibraltar.drohnes(world)
        if not drohnes:
            return None
        squad = [other.id for other in world.figures.values() if other.side == figure.side]
        target = square_of(world, drohnes[min(squad.index(figure.id), len(drohnes) - 1)])
        squares = (square for square in board.xy if square != target and board.sees(square, target, frozenset()))
        goals = tuple(goal for goal in goals_on(board, squares) if board.in_arc(goal.square, goal.facing, target))
        if figure.at and RoutePlanner(world, figure).distance(goals) == (0, 0) and not sees(world, figure, target):
            goals = melee_goals(world, target)
        return Job("It goes for a shot at a Drohne.", goals)


class Improvisers(Squad):
    """An owner's mission: make for a skirmish's objective, or else for any exit, or else for the enemy."""

    def job(self, world: World, figure: Figure) -> Job | None:
        if MissionSpec.of(world).wants not in (None, "", "hunt"):
            return Job("It makes for the objective.", goals_on(grid(world), world.place(OBJECTIVE)))
        if exit_squares(world, figure.side):
            return leave(world, "It makes for the exit.")
        return attack_nearest(world, figure, prey(world, figure.side), "It goes for the nearest enemy.")


_PLAYERS: dict[str, type[Squad]] = {
    "zombie-country": Explorers,
    "unstoppable": Trappers,
    "sisterly-love": Rescuers,
    "killing-jar": Sealers,
    "no-more-noise": Stalkers,
    "guns-of-gibraltar": TankHunters,
}
player_for = for_the_player(lambda mission: _PLAYERS.get(mission.name, Improvisers)())
