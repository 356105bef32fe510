"""Times the Python package and the peers in one process, on the same ordinary arrays."""

import statistics
import sys
import time
from contextlib import suppress
from functools import cache, partial

import numpy as np
import sheaf

from .case import Array, Case, TopK, expected, inputs, options
from .command import OPERATORS, Failure, same_bits
from .peers import PEERS, Call, Peer
from .results import Costs
from .timing import is_close, median_round, median_us, one_element, wait_until_idle

COLD_CALLS = 5


def with_sheaf(case: Case, outputs: list[Array], threads: int) -> Call:
    sheaf.set_num_threads(threads)
    if isinstance(case, TopK):  # It takes no `out`, so its time includes making its outputs.
        top_k = partial(sheaf.top_k, case.data, case.k, case.axis, largest=not case.smallest)
        return lambda: outputs.__setitem__(slice(None), top_k())
    operator = getattr(sheaf, OPERATORS[type(case).__name__])
    return partial(operator, *inputs(case).values(), **options(case), out=outputs[0])


@cache
def evictor() -> Array:
    return np.ones(128 << 20, np.uint8)


def cold_us(call: Call, tiny: Call) -> float:
    """The tiny call brings Python and the code back into the caches, but none of the operands."""
    times = []
    for _ in range(COLD_CALLS):
        evictor().max()
        tiny()
        tiny()
        start = time.perf_counter_ns()
        call()
        times.append(time.perf_counter_ns() - start)
    return statistics.median(times) / 1000


def prepared(peer: Peer, case: Case, wanted: list[Array], threads: int) -> tuple[Call, Call] | None:
    """The call and its tiny twin, or None if the peer has no such call or gives a wrong result."""
    small, outputs = one_element(case), [np.zeros_like(array) for array in wanted]
    tiny, call = peer(small, expected(small), threads), peer(case, outputs, threads)
    if call is None or tiny is None:
        return None
    call()
    if all(map(same_bits, outputs, wanted)) if peer is with_sheaf else is_close(outputs, wanted):
        return call, tiny
    print(f"{peer.__name__} gave a wrong result, and is left out", file=sys.stderr)
    return None


def measure(case: Case, threads: int, rounds: int, *, cold: bool = False, budget_us: float = 40_000) -> Costs:
    wanted = expected(case)
    ours = prepared(with_sheaf, case, wanted, threads)
    if ours is None:
        raise Failure("sheaf's result differs from NumPy's")
    theirs = {}
    for name, peer in PEERS.items():
        with suppress(Exception):  # Each peer refuses some types, with an error of its own.
            if calls := prepared(peer, case, wanted, threads):
                theirs[name] = calls
    if not theirs:
        raise Failure("no peer gave the right result")

    def spent(call: Call, tiny: Call) -> float:
        if threads > 1:
            wait_until_idle()
        whole = cold_us(call, tiny) if cold else median_us(call, budget_us)
        return round(max(whole - median_us(tiny, budget_us / 20), whole / 10), 2)

    return median_round(
        [(spent(*ours), {name: spent(*calls) for name, calls in theirs.items()}) for _ in range(rounds)]
    )
