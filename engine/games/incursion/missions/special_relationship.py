"""The Special Relationship: the Lucky Seventh and MI-13 go after the Pinger together."""

from opfor.engine.core import PRINTED, RULING, STAND_IN, Choose, Draft, Figure, Option, Rules, World
from opfor.engine.core.data import Fact
from opfor.engine.core.events import Corrected, Event, Killed, Noted
from opfor.engine.core.rules import SET_UP
from opfor.engine.games.incursion.rules.core import ALLIES, CHOOSE, GERMANS, is_lost
from opfor.engine.games.incursion.rules.points import PayingCp, Purse, cp_counter
from opfor.engine.games.incursion.rules.two_player.deploying import USE_ENTRY, Mustered, WipedOut, in_reserve, set_out
from opfor.engine.games.incursion.rules.two_player.mustering import cp_at, hand_at, muster_of
from opfor.engine.games.incursion.rules.two_player.turns import Tied, go_first
from opfor.engine.tactics.behaviour_cards import title_of
from opfor.maps.errors import InputError
from opfor.maps.no_board import ANYWHERE

mission = Rules()

PINGER, CONTROL_ROOM = "pinger", "control-room"
_COMMANDS = "lucky-seventh", "mi-13"
_VON_X = ("ilsa", "gretel", "hugo")
_INSIDE, _OUTSIDE = Option("yes", label="start there"), Option("no", label="enter as usual")

MI_13_CP = mission.track(
    Purse("mi-13-cp", label="MI-13 CP", side=ALLIES, types=("paddy-mayne", "commando"), apart=True)
)

mission.note(
    "The Lucky Seventh and MI-13 share one action phase, in any order. Each has its own CP, which only its own models "
    "may spend. They add them together to bid and to kill cards, and keep their CP and cards with no model left.",
    PRINTED,
)
mission.note(
    "The book seats three. Here the two Allied commands share one seat: they give one total for a bid or a kill, and "
    "then say how much of it MI-13 pays. Either's cards may be played on any model, so their hands are shown as one. "
    "A card that drains CP takes the Lucky Seventh's.",
    RULING,
)
mission.note(
    "Two people who share the Allies talk in the Germans' hearing, except for a word aside when Paddy and Slugger are "
    "adjacent as an action phase starts or ends.",
    PRINTED,
)
mission.note("The Generator Control Panel blocks movement and fire, and cannot be leapt.", PRINTED)
mission.note("The Germans win by killing every Allied model.", PRINTED)


@mission.at(SET_UP, source=PRINTED)
def add_up_the_rp(draft: Draft) -> None:
    """Each Allied command's CP and cards go by the RP of its own models, added up."""
    lines = [draft.data.under(f"type.{kind}") for kind in muster_of(draft, ALLIES).given]
    seventh, mi_13 = (sum(line["rp"] for line in lines if line["roster"] == name) for name in _COMMANDS)
    worked_out = {
        "allies_cp": cp_at(seventh),
        "mi_13_cp": cp_at(mi_13),
        "allies_hand": hand_at(seventh) + hand_at(mi_13),
    }
    for name, value in worked_out.items():
        if draft.data.source(f"rules.{name}") is STAND_IN and draft.setting(name) != value:
            draft.set_fact(f"rules.{name}", Fact(value, STAND_IN))


class Share(Choose):
    """The question of how much of a payment MI-13 make. The default leaves the two commands as level as it can."""

    def __init__(self, world: World, count: int) -> None:
        seventh, mi_13 = world[cp_counter(world, ALLIES)], world[MI_13_CP]
        self.count = min(count, seventh + mi_13)
        shares = range(max(0, self.count - seventh), min(self.count, mi_13) + 1)
        options = [
            Option("share", (str(share),), label=f"MI-13 pay {share}, and the Lucky Seventh {self.count - share}")
            for share in sorted(shares, key=lambda share: abs((mi_13 - share) - (seventh - self.count + share)))
        ]
        prompt = f"How many of the {self.count} CP do MI-13 pay? They have {mi_13}, and the Lucky Seventh {seventh}."
        super().__init__("share", ALLIES, prompt, options, default=options[0], step=CHOOSE)
        self.shares = shares

    @property
    def usage(self) -> list[tuple[str, str]]:
        return [("N", f"MI-13 pay so many; Enter for {self.options[0].args[0]}")]

    def read(self, text: str) -> Option:
        typed = Option("share", (text.lower().strip().removeprefix("share").strip(),))
        if not text.strip():
            return self.options[0]
        if typed not in self.options:
            raise InputError(f"MI-13 can pay from {self.shares[0]} to {self.shares[-1]} CP.")
        return typed


@mission.instead(PayingCp, source=PRINTED)
def _share_the_cost(draft: Draft, paying: PayingCp) -> bool:
    def question(world: World) -> Share | None:
        asked = Share(world, paying.count)
        return asked if len(asked.options) > 1 else None

    if paying.side != ALLIES or not paying.count:
        return False
    answer, payment = draft.answer_to(question), Share(draft, paying.count)
    share = int((answer.option if answer else payment.options[0]).args[0])
    draft.add(MI_13_CP, -share)
    draft.add(cp_counter(draft, ALLIES), share - payment.count)
    return True


@mission.instead(Tied, source=PRINTED)
def ties_go_to_the_allies(draft: Draft, tied: Tied) -> bool:
    """In this mission the Allies win a tied bid, with no die."""
    go_first(draft, ALLIES, "The bids are tied")
    return True


@mission.forbid(USE_ENTRY, source=STAND_IN)
def each_command_has_its_entry(world: World, figure: Figure, entry: str) -> str | None:
    """Each Allied command comes in by an entry of its own."""
    own = figure.side != ALLIES or entry == f"start-{world.base(figure, 'roster')}"
    return None if own else "that is the other command's entry"


@mission.on(Mustered, source=PRINTED, when=lambda _, mustered: mustered.side == GERMANS)
def found_in_the_control_room(draft: Draft, mustered: Mustered) -> None:
    """Ilsa, Gretel and Hugo may each start in the control room, if the Germans field them."""

    def question(world: World, name: str) -> Choose:
        prompt = f"Does {name} start in the control room?"
        return Choose(CONTROL_ROOM, GERMANS, prompt, [_INSIDE, _OUTSIDE], default=_INSIDE, step=CHOOSE)

    family = [figure for figure in in_reserve(draft, GERMANS) if figure.type in _VON_X]
    if draft.is_quick and draft.setup.info.player == GERMANS:
        if family:
            draft.emit(Noted(f"You may start these in the control room: {title_of(draft, family)}.", PRINTED))
        return
    set_out(draft, GERMANS, [f.id for f in family if draft.ask(question, f.name) == _INSIDE], CONTROL_ROOM)


# The Pinger


def _set_up_by_eye(draft: Draft) -> None:
    draft.put(draft.new_figure(PINGER, at=ANYWHERE, id=PINGER, name="Pinger"))
    draft.emit(Noted("Set up the Pinger. It has Fortitude 5 and 2 DP: report it killed once it is destroyed.", PRINTED))


@mission.at(SET_UP, source=PRINTED, quick=_set_up_by_eye)
def set_up_the_pinger(draft: Draft) -> None:
    """The Pinger has Fortitude 5 and 2 DP, and blocks movement, sight and leaps. The Allies win by destroying it."""
    draft.spawn(PINGER, at=draft.place(PINGER)[0], facing="N", id=PINGER, name="Pinger")


@mission.on(Killed, Corrected, source=PRINTED)
def _the_pinger_falls_silent(draft: Draft, event: Event) -> None:
    if is_lost(draft, PINGER):
        draft.finish(ALLIES, "The Pinger is destroyed.")


@mission.instead(WipedOut, source=RULING)
def worth_the_price(draft: Draft, wiped_out: WipedOut) -> bool:
    """A blast that destroys both the Pinger and the last Allied model wins for the Allies."""
    return is_lost(draft, PINGER)


@mission.forbid("shoot", "melee", source=RULING)
def the_germans_spare_it(world: World, figure: Figure, target: str) -> str | None:
    """The Germans cannot aim an attack at the Pinger. Their blasts hurt it as any do, and the Allies win whoever
    destroys it."""
    own = figure.side == GERMANS and target in world.figures and world.figures[target].type == PINGER
    return "the Pinger is theirs" if own else None
