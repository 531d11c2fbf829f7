"""What the modules of routes share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import Depends, Request
from pydantic import BaseModel, ConfigDict

from opfor.engine.content.armies import MAX_TEXT
from opfor.engine.content.catalogue import find_mission
from opfor.engine.content.mission import Mission
from opfor.maps.errors import InputError


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", str_max_length=MAX_TEXT)


class FieldError(InputError):
    """A mistake in one field of a form, which the page shows beside it."""

    def __init__(self, message: str, field: str) -> None:
        super().__init__(message)
        self.field = field


def _mission(game: str, name: str) -> Mission:
    return find_mission(f"{game}/{name}")


async def _raw_body(request: Request) -> bytes:
    return await request.body()


NamedMission = Annotated[Mission, Depends(_mission)]
"""The mission that a route's path names."""
Upload = Annotated[bytes, Depends(_raw_body)]
"""The file that a request sends."""


@contextmanager
def noting_errors(problems: list[str]) -> Iterator[None]:
    """Add any `InputError` to `problems`, so that one bad file does not stop a whole page."""
    try:
        yield
    except InputError as error:
        problems.append(str(error))
