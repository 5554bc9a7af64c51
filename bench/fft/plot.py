"""Plots time against length from a table that bench_fft printed with one peer. Needs matplotlib.

Usage: plot.py TITLE OUTPUT.svg < table.md
"""

import sys

from matplotlib import pyplot, ticker

KINDS = {"c2c": "complex", "r2c": "real"}


def main(title: str, output: str) -> None:
    header, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in sys.stdin if line.startswith("|"))
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "clwire"})
    figure, panels = pyplot.subplots(1, len(KINDS), sharey=True, figsize=(9, 3.6), layout="constrained")
    for panel, (kind, name) in zip(panels, KINDS.items()):
        jobs = [row for row in rows if row[0].startswith(kind)]
        lengths = [int(row[0].split()[-1]) for row in jobs]
        for column, marker in ((1, "o"), (2, "x")):
            panel.plot(lengths, [float(row[column]) for row in jobs], marker, label=header[column].split()[0])
        panel.set(title=name, xlabel="length", xscale="log")
        panel.xaxis.set_major_formatter(ticker.ScalarFormatter())
        panel.grid(alpha=0.3)
    panels[0].set(ylabel="ms", ylim=(0, None))
    panels[0].legend()
    figure.suptitle(title)
    figure.savefig(output, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main(*sys.argv[1:])
