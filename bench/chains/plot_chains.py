"""Plots the times that compare.py kept with --csv, as multiples of the floor. Needs matplotlib.

Usage: plot_chains.py TITLE INPUT.csv OUTPUT.svg
"""

import csv
import sys
from pathlib import Path

from matplotlib import pyplot, ticker


def main(title: str, table: str, output: str) -> None:
    with Path(table).open(newline="") as file:
        heading, *rows = csv.reader(file)
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "clwire"})
    figure, panel = pyplot.subplots(figsize=(8, 0.26 * len(rows) + 1), layout="constrained")
    names = [row[0] for row in rows]
    for column in reversed(range(2, len(heading) - 1)):
        marker = {"clwire": "o", "JAX": "+"}.get(heading[column], "x")
        panel.plot([float(row[column]) / float(row[1]) for row in rows], names, marker, label=heading[column])
    panel.set(title=title, xlabel="time over that of moving the inputs and results once", xscale="log")
    panel.xaxis.set_major_formatter(ticker.ScalarFormatter())
    panel.invert_yaxis()
    panel.grid(alpha=0.3)
    panel.legend()
    figure.savefig(output, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main(*sys.argv[1:])
