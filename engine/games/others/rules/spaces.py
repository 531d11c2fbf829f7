"""Spaces as a player types them: by their names on our board, or by a District's."""

import re
from collections.abc import Sequence

from opfor.engine.core import Choose, Option, World
from opfor.engine.games.others.rules import core
from opfor.maps.errors import InputError


def replace_district_names(world: World, text: str, reserved: Sequence[str] = ()) -> str:
    """Replace each District's name in a typed line by its Space, unless the name is `reserved`."""
    districts = [(zone.tile, space) for space, zone in core.city(world).zones.items() if core.is_district(world, space)]
    names = [name.lower() for name, _ in districts if name]
    for name, space in sorted(districts, key=lambda district: -len(district[0] or "")):
        if name and names.count(name.lower()) == 1 and name.lower() not in reserved:
            words = r"[\s-]+".join(map(re.escape, name.split()))
            text = re.sub(rf"(?i)(?<![\w-])(?:the\s+)?{words}(?![\w-])", space.replace("\\", r"\\"), text)
    return text


class WhichSpace(Choose):
    """A choice of `verb SPACE`, or `none`. If `several` may be given, one answer can hold them all."""

    def __init__(
        self, world: World, key: str, prompt: str, verb: str, spaces: Sequence[str], none: Option, several: bool = False
    ) -> None:
        options = [Option(verb, (space,), label=core.space_name(world, space)) for space in spaces]
        super().__init__(key, core.HEROES, prompt, [*options, none], default=none)
        self._world, self._verb, self._spaces, self._none, self._several = world, verb, spaces, none, several

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        form = ("SPACE...", "one or more, or a District's name") if self._several else ("SPACE", self._listed)
        return [form, (self._none.name, self._none.label)]

    @property
    def _listed(self) -> str:
        return ", ".join(sorted(self._spaces))

    def check(self, option: Option, *, reported: bool = False) -> None:
        if option.do != self._verb or option.then or not option.args:
            super().check(option)
        elif len(option.args) > 1 and not self._several:
            raise InputError("give one Space.")
        elif strange := [space for space in option.args if space not in self._spaces]:
            raise InputError(f"{strange[0]} is not one of: {self._listed}.")

    def read(self, text: str) -> Option:
        words = replace_district_names(self._world, text).replace(",", " ").split()
        if not words or words[0].lower() in (self._none.do, "none"):
            return self._none
        spaces = (self._world.board.locate(word) for word in words if word.lower() not in (self._verb, "and"))
        self.check(option := Option(self._verb, tuple(dict.fromkeys(spaces))))
        return option
