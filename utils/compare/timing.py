"""Times Sheaf and its peers on one workload, in turns."""

import dataclasses
import statistics
import sys
import time
from typing import Any

import numpy as np

from .case import Array, Case, GatherND, ScatterND, TopK, expected, inputs
from .command import Failure, Setup, field, staged
from .peers import PEERS, Call, Peer
from .results import Costs

BUDGET_US = 120_000
LEAST_CALLS = 5


def median_us(call: Call, budget_us: float) -> float:
    call()
    times: list[int] = []
    deadline = time.perf_counter_ns() + budget_us * 1000
    while len(times) < LEAST_CALLS or time.perf_counter_ns() < deadline:
        start = time.perf_counter_ns()
        call()
        times.append(time.perf_counter_ns() - start)
    return statistics.median(times) / 1000


def wait_until_idle() -> None:
    """A peer's threads spin for a while after its last call, and would take a core from whatever is timed next."""
    for _ in range(100):
        before = time.process_time()
        time.sleep(0.01)
        if time.process_time() - before < 0.001:
            return
    raise Failure("a peer's threads keep spinning; unset OMP_WAIT_POLICY and KMP_BLOCKTIME")


def one_element(case: Case) -> Case:
    """The same call with nothing to do, whose time is that of Python and the peer's dispatch."""
    changes: dict[str, Any] = {name: np.zeros((1,) * array.ndim, array.dtype) for name, array in inputs(case).items()}
    if isinstance(case, GatherND | ScatterND):
        changes["indices"] = changes["indices"].repeat(case.indices.shape[-1], -1)
    if isinstance(case, TopK):
        changes["k"] = 1
    return dataclasses.replace(case, **changes)


def is_close(outputs: list[Array], wanted: list[Array]) -> bool:
    """Peers may add in another order or width, and break TopK's ties in another way."""
    tolerance = 0.05 if wanted[0].dtype == np.float16 else 1e-3
    return np.allclose(outputs[0], wanted[0], rtol=tolerance, atol=2 * tolerance)


def peer_us(peer: Peer, case: Case, wanted: list[Array], threads: int, budget_us: float) -> float | None:
    """None if the peer has no such call. Raises Failure if its result is wrong."""
    outputs = [np.zeros(array.shape, array.dtype) for array in wanted]
    call = peer(case, outputs, threads)
    if call is None:
        return None
    spent = median_us(call, budget_us)
    if not is_close(outputs, wanted):
        raise Failure("its result is wrong")
    return spent


def peers_us(case: Case, wanted: list[Array], threads: int, left_out: set[str]) -> dict[str, float]:
    """Each peer's time, less that of a call on one element. A peer with a wrong result joins `left_out`."""
    times = {}
    tiny = one_element(case)
    for name, peer in PEERS.items():
        try:
            spent = None if name in left_out else peer_us(peer, case, wanted, threads, BUDGET_US)
        except Failure as failure:
            print(f"{name} is left out: {failure}", file=sys.stderr)
            left_out.add(name)
            continue
        if spent is not None:
            times[name] = round(spent - (peer_us(peer, tiny, expected(tiny), 1, BUDGET_US / 10) or 0), 2)
            wait_until_idle()
    if not times:
        raise Failure("no peer gave the right result")
    return times


def median_round(rounds: list[Costs]) -> Costs:
    """The round with the median ratio, or the worse of the two in the middle."""
    return sorted(rounds, key=lambda costs: min(costs[1].values()) / costs[0])[(len(rounds) - 1) // 2]


def measure(setups: list[Setup], case: Case, rounds: int) -> list[Costs]:
    """The times for each setup. In a round, setups with the same number of threads share the peers' times."""
    wanted = expected(case)
    measured: list[list[Costs]] = [[] for _ in setups]
    with staged(case, wanted) as job:
        for threads in dict.fromkeys(setup.threads for setup in setups):
            left_out: set[str] = set()
            for _ in range(rounds):
                theirs = peers_us(case, wanted, threads, left_out)
                repeat = int(np.clip(2 * BUDGET_US / min(theirs.values()), LEAST_CALLS, 2000))
                for setup, costs in zip(setups, measured, strict=True):
                    if setup.threads == threads:
                        costs.append((float(field(job.run(setup, repeat), "median_us")), theirs))
    return [median_round(costs) for costs in measured]
