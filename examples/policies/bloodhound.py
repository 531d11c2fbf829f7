"""Blitzhunds go for the trooper that they are likeliest to kill. Everything else follows the book."""

from opfor.ai import Choice, Policy


class Bloodhound(Policy):
    plays = ("blitzhund", "blitzhund-mk5")

    def choose(self, view, question):
        hound = view.figure
        if not view.enemies:
            return None

        def ease(trooper):
            wounds_a_bite = sum(wounds * chance for wounds, chance in enumerate(view.odds(hound, trooper, "melee")))
            return wounds_a_bite / (view.stat(trooper, "dp") - trooper.wounds)

        prey = max(view.enemies, key=ease)
        for option in question.options:
            if option.do == "melee" and option.args[1] == prey.id:
                return Choice(option, why="It bites the trooper who is easiest to kill.")
        route = view.route(hound, prey)
        return route and Choice(route, why=f"It hunts {view.world.who(prey)}, who is easiest to kill.")
