"""Runs one formula over many recordings, on the workers of a dask.distributed cluster.

    python archive.py FOLDER [ADDRESS OF THE SCHEDULER]

The folder has .npy files of shape (channels, samples), and every worker must see it. Without an address, two workers
start on this machine. Each worker needs clwire and an OpenCL driver, and takes its own best device.
"""

import sys
from pathlib import Path

import numpy as np
from distributed import Client

import clwire

TEXT = """
power = spectrum(x, 1024, 512)[..., 0, :]
hertz = argmax(power, axis=-1) * rate / 1024
level = sqrt(mean(x * x, axis=-1))
"""


def analyse(path: Path, formula: clwire.Formula) -> str:
    hertz, level = formula(x=np.load(path))
    return f"{path.name}: " + "; ".join(f"{f:.0f} Hz, RMS {rms:.3f}" for f, rms in zip(hertz, level))


def main(folder: str, scheduler: str = "") -> None:
    formula = clwire.Formula(TEXT, results=("hertz", "level"), rate=51200)
    local = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with Client(scheduler) if scheduler else Client(**local) as client:
        # Each worker unpickles it once, and so plans once.
        on_workers = client.scatter(formula, broadcast=True, hash=False)
        paths = sorted(Path(folder).resolve().glob("*.npy"))
        print(*client.gather(client.map(analyse, paths, formula=on_workers)), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
