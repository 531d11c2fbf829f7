"""Sharing work among this machine's cores, or the workers of a Dask cluster."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any, TypeVar

from opfor.maps.errors import InputError

T = TypeVar("T")


def run_all(
    function: Callable[..., T], calls: Sequence[tuple[Any, ...]], jobs: int, cluster: str | None = None
) -> Iterator[T]:
    """Call a function with each tuple of arguments, on `jobs` cores (-1 for all). The results come in order."""
    if cluster is None and (jobs == 1 or len(calls) == 1):
        yield from (function(*arguments) for arguments in calls)
        return
    import joblib

    with ExitStack() as stack:
        if cluster:
            stack.enter_context(_dask_client(cluster))
            stack.enter_context(joblib.parallel_config(backend="dask"))
        parallel = joblib.Parallel(n_jobs=-1 if cluster else jobs, return_as="generator")
        yield from parallel(joblib.delayed(function)(*arguments) for arguments in calls)


def _dask_client(address: str) -> Any:
    try:
        from distributed import Client

        return Client(address, timeout=5)  # type: ignore[no-untyped-call]
    except ImportError:
        raise InputError("--cluster needs Dask. Install OpFor with its 'cluster' extra.") from None
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
