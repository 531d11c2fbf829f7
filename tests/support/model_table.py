"""A model of the real table. It knows nothing but the words that the page has shown."""

import re
from dataclasses import dataclass

from opfor.app.web import instructions, scenes


@dataclass
class Miniature:
    title: str
    at: str
    wounds: int = 0


class ModelTable:
    """Carries out each screen's put-back list to the letter, and then its orders and notes.

    An order needs a miniature at the start of its route. Any other change is made only if the screen names it.
    """

    def __init__(self):
        self.miniatures, self.closed, self.tokens, self.screen = {}, None, {}, ""

    def follow(self, game, after_an_answer=False):
        """With an answer the player may have moved their own miniatures, of which they need not be told."""
        news, scene = instructions.news(game), scenes.scene(game.world)
        self.screen = "\n".join([*news["putBack"], *map(words, news["new"])])
        for line in news["putBack"]:
            self._put_back(line, game.world.board.shared)
        for passage in news["new"]:
            self._walk(passage)
        own = {one["title"] for one in scene["figures"] if one["mine"] and after_an_answer}
        if scene["result"]:  # nothing more need be moved
            self.miniatures, self.closed = {}, None
        self._match(scene, own, "\n".join(map(words, news["new"])))

    def _named(self, who):
        title, at = _title_and_place(who)
        found = [key for key, one in self.miniatures.items() if one.title == title and at in ("", one.at)]
        assert found, f"no {who} is on the table:\n{self.screen}"
        return found[0]

    def _put_back(self, line, shared):
        if found := re.fullmatch(r"Take (.+) off the board\.", line):
            del self.miniatures[self._named(found[1])]
        elif found := re.fullmatch(r"(Move|Put) (.+) (?:to|at) ([^ ]+?)(?:[,:] .+)?\.", line):
            verb, who, at = found.groups()
            moved = self.miniatures.pop(self._named(who)) if verb == "Move" else Miniature(who, at)
            assert shared or all(one.at != at for one in self.miniatures.values()), f"{at} is taken:\n{self.screen}"
            self.miniatures[object()] = Miniature(moved.title, at, moved.wounds)

    def _walk(self, passage):
        route, who = passage["route"], passage["who"]
        if " waiting at " in who or (len(route) < 2 and " at " not in who):
            return
        title, at = _title_and_place(passage["who"])
        here = [one for one in self.miniatures.values() if one.title == title and one.at == (at or route[0])]
        if here and route:
            here[0].at = route[-1]
        elif not here:  # it must have been put there on this screen
            earlier = self.screen.partition(words(passage))[0]
            assert not at or at in earlier or not route or at != route[0], f"no {passage['who']}:\n{self.screen}"

    def _match(self, scene, own, text):
        """Make the remaining changes, each of which the screen has to name."""
        wanted = [Miniature(one["title"], one["at"], one["wounds"]) for one in scene["figures"] if one["at"]]
        spare, missing = list(self.miniatures.values()), []
        for one in wanted:
            there = [other for other in spare if (other.title, other.at) == (one.title, one.at)]
            if not there:
                missing.append(one)
                continue
            spare.remove(had := min(there, key=lambda other: other.wounds != one.wounds))
            assert had.wounds == one.wounds or one.title in self.screen, f"{had} became {one} untold:\n{self.screen}"
        if " drives " in text:  # those who ride in a truck go with it
            spare, missing = [], []
        for one in missing:
            named = one.title if "," in one.at else one.at  # a point on a table is given by landmarks
            assert named in text or one.title in own or self.closed is None, f"{one} got there untold:\n{self.screen}"
        for one in spare:
            assert one.title.lower() in text.lower() or one.at in text or one.title in own, (
                f"{one} left untold:\n{self.screen}"
            )
        for door in set(scene["closed"]) ^ (set(scene["closed"]) if self.closed is None else self.closed):
            assert "door" in text.lower() or door in self.screen or "off the table" in text, f"{door}:\n{self.screen}"
        tokens = {pile["label"]: sorted(pile["at"]) for pile in scene["tokens"]}
        for label in {*tokens, *self.tokens}:
            is_told = self.closed is None or any(word[:5] in self.screen.lower() for word in label.lower().split())
            assert tokens.get(label) == self.tokens.get(label) or is_told or own, f"{label} untold:\n{self.screen}"
        self.tokens = tokens
        self.miniatures, self.closed = dict(enumerate(wanted)), set(scene["closed"])


def _title_and_place(who):
    title, _, at = who.partition(" at ")
    return re.sub(r" \((\d+ damage|unhurt)\)", "", title), at


def words(passage):
    return " ".join([passage["who"], passage["text"], *(result["text"] for result in passage["results"])])
