"""The error for a failure whose cause is unknown."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from opfor.engine.record.reading import MALFORMED
from opfor.maps.errors import InputError


@contextmanager
def explaining_failure(done: str = "shown") -> Iterator[None]:
    """Turn a crash into an `InputError`. An edited log and a bug raise the same errors, so it blames neither."""
    try:
        yield
    except InputError:
        raise
    except MALFORMED as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        raise InputError(
            f"the game could not be {done}: {error!r:.200} in {Path(frame.filename).name}, line {frame.lineno}. "
            "That may be a fault in OpFor, in the game's rules or in a policy, or the log may have been changed."
        ) from error
