"""Times the chain set beside CuPy, JAX and a copy on a GPU, or beside NumPy and SciPy on a CPU, and checks each result.

The data stays on the device. A time is the median of bursts that end in a wait. The floor is the time in which the
device's own copy moves the inputs and the results once.
"""

import argparse
import csv
import os
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from cases import CHAINS, Case, Sizes
from peers import CuPy, Jax, Peer

import clwire

BURST_SECONDS = 0.01
BURSTS = 7
CPU_SHRINK = 16
TOLERANCE = 1e-3  # of the error's RMS. The peers' own sums are not compensated


def milliseconds(run: Callable[[], Any], wait: Callable[[Any], None]) -> float:
    def burst(calls: int) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            result = run()
        wait(result)
        return (time.perf_counter() - start) / calls

    burst(2)
    calls = max(round(BURST_SECONDS / burst(1)), 1)
    return 1e3 * statistics.median(burst(calls) for _ in range(BURSTS if calls > 1 else 3))


def listed(result: Any) -> list[Any]:
    return list(result) if isinstance(result, tuple) else [result]


def own_time(context: clwire.Context, case: Case) -> tuple[float, list[clwire.Array]]:
    formula = clwire.Formula(case.text, results=case.results, device=context)
    inputs = {name: clwire.to_device(array, context) for name, array in case.arrays.items()} | case.numbers
    return milliseconds(lambda: formula(**inputs), lambda _: context.finish()), listed(formula(**inputs))


def peer_time(peer: Peer, case: Case, own: list[Any]) -> float:
    """NaN if it has no such function. Fails if its result is not ours."""
    arrays, run = {name: peer.np.asarray(array) for name, array in case.arrays.items()}, peer.prepared(case.peer)
    try:
        results = listed(run(**arrays))
    except NotImplementedError:
        return np.nan
    for ours, theirs in zip(own, results, strict=True):
        assert ours.shape == theirs.shape, f"{peer.name} gives the shape {theirs.shape}, and we {ours.shape}"
        step = ours.size // 100000 | 1
        expected = peer.to_host(theirs.ravel()[::step]).astype("c16")
        error = np.linalg.norm(ours.ravel()[::step] - expected) / np.linalg.norm(expected)
        assert error < TOLERANCE, f"the result differs from that of {peer.name} by {error:.1e}"
    return milliseconds(lambda: run(**arrays), peer.wait)


def bytes_per_millisecond(peer: Peer, count: int) -> float:
    source, target = (peer.np.ones(count, "u1") for _ in range(2))
    return 2 * count / milliseconds(lambda: peer.np.copyto(target, source), peer.wait)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chains", nargs="*", help="by default all: " + ", ".join(CHAINS))
    parser.add_argument("--device", default="")
    parser.add_argument("--seed", type=int, help="draws other shapes, and single or double")
    parser.add_argument(
        "--shrink", type=int, help=f"divides the sizes; by default 1 on a GPU, and {CPU_SHRINK} on a CPU"
    )
    parser.add_argument("--csv", type=Path, help="keeps the figures, for plot_chains.py")
    options = parser.parse_args()
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    context = clwire.Context(options.device)
    device = clwire.devices()[int(context.get_property("device"))]
    on_gpu = device["type"] == "gpu"
    shrink = options.shrink or (1 if on_gpu else CPU_SHRINK)
    peers = [CuPy(), Jax()] if on_gpu else [Peer()]
    rate = bytes_per_millisecond(peers[0], (512 << 20) // shrink)

    rows: list[list[Any]] = []
    heading = ["chain", "floor", *(peer.name for peer in peers), "clwire", "speed-up"]
    print(device["name"], "\n" + f"{'ms':18}", *(f"{name:>9}" for name in heading[1:]))
    for name in options.chains or CHAINS:
        seed = None if options.seed is None else 1000 * options.seed + list(CHAINS).index(name)
        case = CHAINS[name](Sizes(shrink, seed))
        own, results = own_time(context, case)
        on_host = [result.get() for result in results]
        times = [peer_time(peer, case, on_host) for peer in peers]
        floor = sum(array.nbytes for array in [*case.arrays.values(), *on_host]) / rate
        rows.append([name, floor, *times, own, np.nanmin(times) / own])
        shapes = ", ".join(f"{array.dtype} {list(array.shape)}" for array in case.arrays.values())
        print(f"{name:18}", *(f"{value:9.3g}" for value in rows[-1][1:]), "", shapes, flush=True)
        peers[0].release_memory()
    print(f"{statistics.geometric_mean(row[-1] for row in rows):.2f} times the best peer, in the geometric mean")
    if options.csv:
        with options.csv.open("w", newline="") as file:
            csv.writer(file).writerows([heading, *rows])


if __name__ == "__main__":
    main()
