"""Playing on from a position: what is asked, and what a position keeps of a round."""

from opfor.engine.core import RULING, Choose, Draft, Option
from opfor.engine.games.infinity.rules import attacks, civilians, core, pools, roster, scoring, turns
from opfor.engine.games.infinity.rules.core import SIDES, rules
from opfor.engine.tactics.positions import CATCH_UP, GOES_FIRST, a_figure, a_word, keep, list_of, row_of

keep(rules, civilians.LINKS, list_of(row_of(a_figure, a_figure)))
keep(rules, pools.LEADERLESS)
keep(rules, attacks.USED, list_of(row_of(a_figure, a_word)))
for _faction in roster.FACTIONS.values():
    keep(rules, _faction, a_word)
keep(rules, pools.LIEUTENANTS_ORDERS)


@rules.at(CATCH_UP, source=RULING)
def _ask_for_the_order_and_lieutenants(draft: Draft) -> None:
    player = draft.setup.info.player
    if not draft[GOES_FIRST]:
        options = [Option(side, label=core.side_name(draft, side)) for side in (player, core.other(player))]
        question = Choose("first-player", player, "Who plays first in each round?", options, default=options[0])
        draft.set(GOES_FIRST, draft.ask(question).do)
    draft.set(turns.FIRST, draft[GOES_FIRST])
    for side in SIDES:
        draft.then(pools.name_a_lieutenant, side)
    draft.then(scoring.update_scores)
