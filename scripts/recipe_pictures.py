#!/usr/bin/env python3
"""Runs the built recipes and draws their results into docs/images. Needs NumPy and Matplotlib."""

import io
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from PIL import Image

ROOT = Path(__file__).resolve().parents[1]

Load = Callable[[str], NDArray[np.float64]]


def tomography(figure: Figure, load: Load) -> None:
    image = load("image")
    section, line = figure.subplots(1, 2, sharey=True, width_ratios=[3, 1])
    section.imshow(image.T, cmap="gray", vmin=0, vmax=255, aspect="auto")
    section.set(title="image, the upper 256 depths", xlabel="Line", ylabel="Depth (pixels)", ylim=(256, 0))
    line.plot(image[256], np.arange(image.shape[1]), linewidth=1)
    line.set(title="Line 256", xlabel="Grey level", xlim=(0, 255))


def spectrum_analyser(figure: Figure, load: Load) -> None:
    waterfall = np.vstack([load(f"waterfall_{block}") for block in range(4)])
    left, right = figure.subplots(1, 2)
    shown = left.imshow(waterfall, vmin=-70, vmax=-10, aspect="auto", extent=(-0.5, 0.5, len(waterfall), 0))
    figure.colorbar(shown, label="dB re full scale")
    left.set(title="waterfall", xlabel="Frequency (cycles/sample)", ylabel="Frame")
    counts = np.ma.masked_equal(load("persistence").T, 0)
    shown = right.imshow(counts, norm="log", cmap="plasma", origin="lower", aspect="auto", extent=(-0.5, 0.5, -100, 0))
    figure.colorbar(shown, label="Frames")
    held = load("held")
    right.plot(np.fft.fftshift(np.fft.fftfreq(len(held))), held, color="tab:green", linewidth=0.8, label="held")
    right.legend()
    right.set(title="persistence", xlabel="Frequency (cycles/sample)", ylabel="dB re full scale")


def transfer_function(figure: Figure, load: Load) -> None:
    for axes, name in zip(figure.subplots(1, 3), ("gain_db", "degrees", "coherence"), strict=True):
        axes.plot(np.fft.rfftfreq(1024), load(name).T, linewidth=0.7)
        axes.set(title=name, xlabel="Frequency (cycles/sample)", xlim=(0, 0.5))


def bearing_envelope(figure: Figure, load: Load) -> None:
    hertz = np.fft.rfftfreq(16384, 1 / 25600)
    titles = {"plain": "plain: the shaft and the gear", "lines": "lines: the fault at 107.3 Hz"}
    for axes, (name, title) in zip(figure.subplots(1, 2, sharey=True), titles.items(), strict=True):
        axes.semilogy(hertz, load(name).ravel(), linewidth=1)
        axes.set(title=title, xlabel="Frequency (Hz)", ylabel="Amplitude (rms)", xlim=(0, 600), ylim=(1e-5, 1))
        axes.label_outer()


def pulse_heights(figure: Figure, load: Load) -> None:
    axes = figure.subplots()
    axes.stairs(load("counts"), np.linspace(0, 2048, 257), fill=True)
    axes.set(title="counts", xlabel="Height (converter's steps)", ylabel="Pulses", xlim=(0, 2048))


def range_doppler(figure: Figure, load: Load) -> None:
    axes, cells = figure.subplots(), load("cells")
    shown = axes.imshow(10 * np.log10(cells / np.median(cells)), vmin=0, vmax=30, origin="lower", aspect="auto")
    figure.colorbar(shown, label="dB over the median")
    axes.scatter(load("ranges"), load("speeds"), 200, facecolors="none", edgecolors="white")
    axes.set(title="cells", xlabel="Range (cell)", ylabel="Speed (cell)")


def down_conversion(figure: Figure, load: Load) -> None:
    before, after, audio = figure.subplots(1, 3)
    before.plot(np.fft.rfftfreq(16384, 1 / 100), load("before"), linewidth=1)
    before.set(title="x", xlabel="Frequency (MHz)", ylabel="dB re 1 count rms", xlim=(20, 24), ylim=(-70, 90))
    after.plot(np.fft.fftshift(np.fft.fftfreq(1024, 64 / 100)), np.fft.fftshift(load("after")), linewidth=1)
    after.set(title="baseband", xlabel="Frequency (MHz)", ylim=(-70, 90))
    settled = np.arange(16, 4700)
    audio.plot(settled * 64 / 100e3, load("hertz")[settled] / 1e3, linewidth=1)
    audio.set(title="hertz", xlabel="Time (ms)", ylabel="Deviation (kHz)")


def music(figure: Figure, load: Load) -> None:
    level, directions = load("level"), load("directions")
    left, right = figure.subplots(1, 2)
    shown = left.imshow(level, aspect="auto", extent=(-60.05, 60.05, len(level) - 0.5, -0.5), vmin=-5, vmax=35)
    figure.colorbar(shown, label="dB")
    left.set(title="level", xlabel="Direction (degrees)", ylabel="Frame")
    right.plot(np.linspace(-60, 60, level.shape[1]), level[-1], linewidth=1, label="level")
    right.plot(directions[-1], np.full(2, level[-1].max() + 3), "v", label="directions")
    right.legend()
    right.set(title="The last frame", xlabel="Direction (degrees)", ylabel="dB", xlim=(-20, 40))


def draw(recipe: Callable[[Figure, Load], None]) -> None:
    figure = Figure(figsize=(9, 3), dpi=100, layout="constrained")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([ROOT / "build/release/examples" / recipe.__name__, folder], check=True)
        recipe(figure, lambda name: np.loadtxt(Path(folder, name + ".csv"), delimiter=","))
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    # A palette makes the file a third of the size.
    small = Image.open(picture).convert("RGB").quantize(128, Image.Quantize.FASTOCTREE)
    small.save(ROOT / "docs/images" / (recipe.__name__ + ".png"), optimize=True)


if __name__ == "__main__":
    for each in (
        tomography,
        spectrum_analyser,
        transfer_function,
        bearing_envelope,
        pulse_heights,
        range_doppler,
        down_conversion,
        music,
    ):
        draw(each)
