"""The words that this game's logic trees may use, besides the common ones."""

from opfor.app.authoring import COMMON, Cannot, Plan, Situation, Target, Vocabulary

WORDS = Vocabulary(COMMON)


@WORDS.action("approach")
def approach(situation: Situation, target: Target) -> list[Plan]:
    """Take the step that leaves the shortest way to the target."""

    def way_from(square: str) -> float:
        routes = (situation.world.board.route(square, goal) for goal in target.footprint)
        return min((route.cost for route in routes if route), default=float("inf"))

    step = min(situation.options("go"), key=lambda option: way_from(option.args[1]), default=None)
    if step is None or way_from(step.args[1]) >= way_from(situation.location):
        raise Cannot("it can get no nearer")
    return [Plan(step)]


@WORDS.action("strike")
def strike(situation: Situation, target: Target) -> list[Plan]:
    """Strike the target, if it is beside this figure."""
    blows = [blow for blow in situation.options("strike") if target.figure and blow.args[1] == target.figure.id]
    if not blows:
        raise Cannot("it is out of reach")
    return [Plan(blows[0])]
