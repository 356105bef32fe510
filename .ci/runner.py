"""Runs stages side by side, each after those that it needs, and counts their tests."""

import argparse
import os
import re
import subprocess
import sys
import time
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

from stages import EXTENDED, STAGES, USUAL

LOGS = Path("build/logs")
SECONDS_PER_STAGE = 3600
# The closing lines of doctest and of pytest.
SUMMARY = re.compile(r"^\[doctest\] test cases:.*|^(?:\d+ \w+(?:, )?)+ in [\d.]+s.*", re.MULTILINE)


@dataclass(frozen=True)
class Result:
    passed: int
    failed: int


def count(log: str, succeeded: bool) -> Result:
    """A stage with no test runner counts as one test. So does a failure that no runner reported."""
    summaries = "\n".join(SUMMARY.findall(log))
    passed, failed = (sum(map(int, re.findall(rf"(\d+) {word}", summaries))) for word in ("passed", "(?:failed|error)"))
    if not summaries:
        return Result(int(succeeded), int(not succeeded))
    # A filter that matches no test makes doctest succeed.
    ran_nothing = re.search(r"test cases: +0 ", summaries) is not None
    return Result(passed, max(failed, int(ran_nothing or not succeeded)))


def run(name: str) -> Result:
    path = LOGS / f"{name}.log"
    started = time.monotonic()
    with path.open("w") as output:
        # Without --foreground, the stage would leave our process group, and Ctrl-C would not reach it.
        limit = ["timeout", "--foreground", "-v", str(SECONDS_PER_STAGE)]
        words = [*limit, "bash", "-euxo", "pipefail", "-c", STAGES[name].script]
        process = subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.STDOUT)
        _, status, usage = os.wait4(process.pid, 0)
    log = path.read_text(errors="replace")
    result = count(log, status == 0)
    times = f"{time.monotonic() - started:.0f} s, {usage.ru_utime + usage.ru_stime:.0f} s of CPU"
    if result.failed:
        print(f"{log[-20_000:]}\nFAILED  {name} ({times}); the whole log is {path}", flush=True)
    else:
        print(f"ok      {name} ({result.passed} checked, {times})", flush=True)
    return result


def with_needs(names: list[str]) -> list[str]:
    """The stages and all that they need, in the order of the table."""
    wanted = set(names)
    for name in reversed(STAGES):
        if name in wanted:
            wanted.update(STAGES[name].needs)
    return [name for name in STAGES if name in wanted]


def run_all(waiting: list[str], slots: int) -> list[Result]:
    results: dict[str, Result] = {}
    running: dict[Future[Result], str] = {}
    with ThreadPoolExecutor(slots) as pool:
        while waiting or running:
            for name in list(waiting):
                needed = [results[need] for need in STAGES[name].needs if need in results]
                if any(result.failed for result in needed):
                    print(f"FAILED  {name} (not run: it needs a stage that failed)", flush=True)
                    results[name] = Result(0, 1)
                    waiting.remove(name)
                elif len(needed) == len(STAGES[name].needs) and len(running) < slots:
                    running[pool.submit(run, name)] = name
                    waiting.remove(name)
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                results[running.pop(future)] = future.result()
    return list(results.values())


def main() -> int:
    groups = {"usual": list(USUAL), "extended": list(EXTENDED)}
    listing = "\n".join(
        f"{group} stages:\n" + "".join(f"  {name:16}{STAGES[name].purpose}\n" for name in names)
        for group, names in groups.items()
    )
    parser = argparse.ArgumentParser(".ci/run", epilog=listing, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("stages", nargs="*", default=["usual"], help="stages or groups; the default is usual")
    names = [name for word in parser.parse_args().stages for name in groups.get(word, [word])]
    if unknown := [name for name in names if name not in STAGES]:
        parser.error(f"there is no stage {unknown[0]}; --help lists them")

    LOGS.mkdir(parents=True, exist_ok=True)
    results = run_all(with_needs(names), len(os.sched_getaffinity(0)))
    failed = sum(result.failed for result in results)
    print(f"{sum(result.passed for result in results)} passed, {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
