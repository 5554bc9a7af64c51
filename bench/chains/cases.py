"""The chain set: ordinary jobs, each as a formula and as a user of NumPy, CuPy or JAX would write it."""

import importlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

M = 1 << 20


class Sizes:
    """The usual shapes, shrunk by a factor; or with a seed, others of about that size, in single or in double."""

    def __init__(self, shrink: int = 1, seed: int | None = None) -> None:
        self.is_drawn, self.random = seed is not None, np.random.default_rng(seed or 0)
        self.is_double = self.is_drawn and bool(self.random.integers(2))
        self.shrink = shrink * (2 if self.is_double else 1)
        self.real, self.complex = ("f8", "c16") if self.is_double else ("f4", "c8")
        self.raw = "f8" if self.is_double else "i2"

    def near(self, usual: int) -> int:
        return max(round(usual * 2 ** self.random.uniform(-2, 2)), 2) if self.is_drawn else usual

    def frame(self, usual: int) -> int:
        """A length that people choose for a transform."""
        if not self.is_drawn:
            return usual
        return (
            int(usual * self.random.choice([1, 1, 3 / 4, 125 / 128]) * 2.0 ** self.random.integers(-2, 2)) // 2 * 2
            if usual > 256
            else int(self.random.choice([64, 100, 128, 384, 500]))
        )

    def rest(self, values: int, *others: int) -> int:
        return max(values // self.shrink // int(np.prod(others)), 1)

    def noise(self, dtype: str, *shape: int) -> NDArray[Any]:
        """It repeats after a prime count of values, which saves drawing so many."""
        count = min(int(np.prod(shape)), 1000003)
        values = self.random.normal(size=2 * count).view("c16")
        return np.resize(
            (values if dtype[0] == "c" else values.real * (3000 if dtype[0] == "i" else 1)).astype(dtype), shape
        )

    def channels(self, dtype: str, usual: int, values: int) -> NDArray[Any]:
        count = self.near(usual)
        return self.noise(dtype, count, self.rest(values, count))

    def records(self, dtype: str, length: int, values: int) -> NDArray[Any]:
        return self.noise(dtype, self.rest(values, length), length)

    def window(self, length: int) -> NDArray[Any]:
        return np.hanning(length).astype(self.real)


@dataclass
class Case:
    text: str
    # Takes a library of peers.py, and the arrays.
    peer: Callable[..., Any]
    arrays: dict[str, NDArray[Any]]
    results: str | None = None
    numbers: dict[str, float] = field(default_factory=dict)


CHAINS: dict[str, Callable[[Sizes], Case]] = {}


def chain(make: Callable[[Sizes], Case]) -> Callable[[Sizes], Case]:
    CHAINS[make.__name__] = make
    return make


def abs2(z: Any) -> Any:
    return z.real**2 + z.imag**2


@chain
def matched_filter(s: Sizes) -> Case:
    n = s.frame(4096)
    arrays = {"x": s.records(s.complex, n, 64 * M), "h": s.noise(s.complex, n)}
    return Case("ifft(fft(x) * h)", lambda p, x, h: p.fft.ifft(p.fft.fft(x) * h), arrays)


@chain
def range_doppler(s: Sizes) -> Case:
    pulses, n = s.frame(256), s.frame(4096)
    x = s.noise(s.complex, s.rest(64 * M, pulses, n), pulses, n)
    return Case(
        "abs2(fft(ifft(fft(x) * h) * w[:, None], axis=1))",
        lambda p, x, h, w: abs2(p.fft.fft(p.fft.ifft(p.fft.fft(x) * h) * w[:, None], axis=1)),
        {"x": x, "h": s.noise(s.complex, n), "w": s.window(pulses)},
    )


@chain
def envelope(s: Sizes) -> Case:
    return Case("abs(hilbert(x))", lambda p, x: abs(p.hilbert(x)), {"x": s.records(s.real, s.frame(4096), 128 * M)})


@chain
def spectrogram(s: Sizes) -> Case:
    n = s.frame(1024)
    return Case(
        f"10 * log10(abs2(rfft(frames(x, {n}, {n // 4}) * w)) + 1)",
        lambda p, x, w: 10 * p.np.log10(abs2(p.fft.rfft(p.frames(x, n, n // 4) * w)) + 1),
        {"x": s.channels(s.raw, 16, 64 * M), "w": s.window(n)},
    )


@chain
def interleaved_welch(s: Sizes) -> Case:
    n = s.frame(4096)
    return Case(
        f"mean(abs2(rfft(frames(x.T, {n}, {n // 2}) * w)), -2)",
        lambda p, x, w: abs2(p.fft.rfft(p.frames(x.T, n, n // 2) * w)).mean(-2),
        {"x": s.records(s.raw, s.near(16), 128 * M), "w": s.window(n)},
    )


@chain
def long_welch(s: Sizes) -> Case:
    n = s.frame(M // (8 if s.shrink > 2 else 1))
    return Case(
        f"mean(abs2(rfft(frames(x, {n}, {n // 4}) * w)), -2)",
        lambda p, x, w: abs2(p.fft.rfft(p.frames(x, n, n // 4) * w)).mean(-2),
        {"x": s.channels(s.raw, 4, 128 * M), "w": s.window(n)},
    )


@chain
def max_hold(s: Sizes) -> Case:
    n = s.frame(1024)
    return Case(
        f"max(abs2(fft(frames(x, {n}, {n // 4}) * w)), 0)",
        lambda p, x, w: abs2(p.fft.fft(p.frames(x, n, n // 4) * w)).max(0),
        {"x": s.noise(s.complex, s.rest(32 * M)), "w": s.window(n)},
    )


@chain
def transfer_function(s: Sizes) -> Case:
    n, y = s.frame(1024), s.channels(s.raw, 32, 128 * M)
    text = f"""X = rfft(frames(x, {n}, {n // 2}) * w); Y = rfft(frames(y, {n}, {n // 2}) * w)
        Gxx = sum(abs2(X), -2); Gyy = sum(abs2(Y), -2); Gxy = sum(conj(X) * Y, -2)
        H = Gxy / Gxx; coherence = abs2(Gxy) / Gxx / Gyy"""

    def peer(p: Any, x: Any, y: Any, w: Any) -> Any:
        a, b = (p.fft.rfft(p.frames(each, n, n // 2) * w) for each in (x, y))
        aa, bb, ab = abs2(a).sum(-2), abs2(b).sum(-2), (a.conj() * b).sum(-2)
        return ab / aa, abs2(ab) / aa / bb

    return Case(text, peer, {"x": y[0] // 2 + y[1] // 2, "y": y, "w": s.window(n)}, "H, coherence")


def fir_of(taps: int) -> Callable[[Sizes], Case]:
    def make(s: Sizes) -> Case:
        arrays = {"x": s.channels(s.real, 64, 128 * M), "h": s.noise(s.real, s.near(taps))}
        return Case("fir(x, h)", lambda p, x, h: p.fir(x, h, 1), arrays)

    return make


CHAINS.update({f"fir_{taps}": fir_of(taps) for taps in (31, 255, 4095)})


@chain
def down_conversion(s: Sizes) -> Case:
    step, f = s.near(64), 0.1234

    def peer(p: Any, x: Any, h: Any) -> Any:
        return p.fir(x * p.oscillator(f, len(x)).astype(s.complex), h, step)

    arrays = {"x": s.noise(s.raw, s.rest(128 * M)), "h": s.window(16 * step)}
    return Case(f"fir(x * oscillator(f, len(x)), h, {step})", peer, arrays, numbers={"f": f})


@chain
def channelizer(s: Sizes) -> Case:
    n, depth = s.frame(1024), min(s.near(8), 16)
    return Case(
        f"fft(sum(reshape(frames(x, {depth * n}, {n}) * h, (-1, {depth}, {n})), 1))",
        lambda p, x, h: p.fft.fft((p.frames(x, depth * n, n) * h).reshape(-1, depth, n).sum(1)),
        {"x": s.noise(s.complex, s.rest(64 * M)), "h": s.window(depth * n)},
    )


@chain
def statistics(s: Sizes) -> Case:
    text = """rms = sqrt(mean(x * x, -1)); low = min(x, -1); high = max(x, -1); v = var(x, -1)
        kurtosis = mean((x - mean(x, -1, keepdims=True)) ** 4, -1) / v ** 2"""

    def peer(p: Any, x: Any) -> Any:
        y = x.astype(s.real)
        squares = (y - y.mean(-1, keepdims=True)) ** 2
        v = squares.mean(-1)
        return p.np.sqrt((y * y).mean(-1)), x.min(-1), x.max(-1), v, (squares * squares).mean(-1) / v**2

    return Case(text, peer, {"x": s.channels(s.raw, 64, 256 * M)}, "rms, low, high, v, kurtosis")


@chain
def normalise_rows(s: Sizes) -> Case:
    return Case(
        "(x - mean(x, -1, keepdims=True)) / std(x, -1, keepdims=True)",
        lambda p, x: (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True),
        {"x": s.records(s.real, s.near(2048), 128 * M)},
    )


@chain
def deinterleave(s: Sizes) -> Case:
    arrays = {"x": s.records(s.raw, s.near(16), 128 * M)}
    return Case("x.T * 0.5", lambda p, x: p.contiguous(x.T, s.real) * 0.5, arrays)


@chain
def record_average(s: Sizes) -> Case:
    return Case("mean(x, 0)", lambda p, x: x.mean(0, dtype=s.real), {"x": s.records(s.raw, s.near(4096), 256 * M)})


@chain
def running_sum(s: Sizes) -> Case:
    return Case("cumsum(x, -1)", lambda p, x: x.cumsum(-1), {"x": s.channels(s.real, 16, 128 * M)})


@chain
def histogram(s: Sizes) -> Case:
    bins, end = s.near(4096), 8 if s.is_double else 32768
    return Case(
        f"histogram(x, {bins}, {-end}, {end})",
        lambda p, x: p.histogram(x, bins, (-end, end)),
        {"x": s.noise(s.raw, s.rest(256 * M))},
    )


@chain
def beamform(s: Sizes) -> Case:
    elements, n = s.near(128), 4096
    points = s.rest(128 * M, elements)

    def peer(p: Any, x: Any, tx: Any, rx: Any) -> Any:
        places = tx + rx
        whole = places.astype("i4")
        first, second = (p.np.take_along_axis(x, whole + i, -1) for i in (0, 1))
        return (first + (places - whole.astype(s.real)) * (second - first)).sum(0)

    tx, rx = np.linspace(0, 3000, points, dtype=s.real), np.linspace(0, 1000, elements, dtype=s.real)[:, None]
    return Case("sum(resample(x, tx + rx), 0)", peer, {"x": s.noise(s.complex, elements, n), "tx": tx, "rx": rx})


@chain
def registration(s: Sizes) -> Case:
    rows, columns = s.frame(1024), s.frame(1024)

    def peer(p: Any, a: Any, b: Any) -> Any:
        r = p.fft.rfft2(a.astype(s.real)) * b
        return p.fft.irfft2(r / (abs(r) + 1))

    a = s.noise(s.raw, s.rest(64 * M, rows, columns), rows, columns)
    # The spectrum of a real image: libraries differ in their real inverse of any other.
    b = np.fft.rfft2(s.noise(s.real, rows, columns), norm="ortho").astype(s.complex)
    return Case("r = rfft2(a) * b; irfft2(r / (abs(r) + 1))", peer, {"a": a, "b": b})


@chain
def covariance(s: Sizes) -> Case:
    sensors, n = s.near(64), s.near(4096)
    x = s.noise(s.complex, s.rest(64 * M, sensors, n), sensors, n)
    return Case("x @ swapaxes(conj(x), -1, -2)", lambda p, x: x @ x.conj().swapaxes(-1, -2), {"x": x})


def iir_of(channels: int, values: int) -> Callable[[Sizes], Case]:
    def make(s: Sizes) -> Case:
        sos = importlib.import_module("scipy.signal").butter(s.near(8), 0.1, output="sos").astype(s.real)
        x = s.channels(s.real, channels, values) if channels > 1 else s.noise(s.real, s.rest(values))
        return Case("sosfilt(sos, x)", lambda p, sos, x: p.function("sosfilt")(sos, x), {"sos": sos, "x": x})

    return make


CHAINS.update(iir_64_channels=iir_of(64, 64 * M), iir_1_channel=iir_of(1, 16 * M))


@chain
def resample_poly(s: Sizes) -> Case:
    up, down = s.near(147), s.near(160)
    return Case(
        f"resample_poly(x, {up}, {down}, axis=-1)",
        lambda p, x: p.function("resample_poly")(x, up, down, axis=-1),
        {"x": s.channels(s.real, 64, 64 * M)},
    )


@chain
def unwrap(s: Sizes) -> Case:
    x = s.channels(s.real, 64, 64 * M)
    ramp = (0.7 * np.arange(x.shape[-1]) % (2 * np.pi) - np.pi).astype(s.real)
    return Case("unwrap(x)", lambda p, x: p.np.unwrap(x), {"x": 0.1 * x + ramp})


@chain
def median_rows(s: Sizes) -> Case:
    return Case("median(x, -1)", lambda p, x: p.np.median(x, -1), {"x": s.records(s.real, s.near(2048), 64 * M)})


@chain
def sort(s: Sizes) -> Case:
    return Case("sort(x)", lambda p, x: p.np.sort(x), {"x": s.noise(s.real, s.rest(64 * M))})


def images(s: Sizes, dtype: str) -> NDArray[Any]:
    rows, columns = s.near(1024), s.near(1024)
    return s.noise(dtype, s.rest(64 * M, rows, columns), rows, columns)


@chain
def median_3x3(s: Sizes) -> Case:
    def peer(p: Any, x: Any) -> Any:
        return p.function("median_filter", "ndimage")(x, size=(1, 3, 3))

    return Case("median_filter(x, size=(1, 3, 3))", peer, {"x": images(s, s.raw)})


@chain
def gaussian_blur(s: Sizes) -> Case:
    sigmas = (0, *[s.near(2)] * 2)

    def peer(p: Any, x: Any) -> Any:
        return p.function("gaussian_filter", "ndimage")(x, sigmas)

    return Case(f"gaussian_filter(x, {sigmas})", peer, {"x": images(s, s.real)})


@chain
def peaks(s: Sizes) -> Case:
    def peer(p: Any, x: Any) -> Any:
        return p.function("find_peaks")(x, height=3)[0]

    return Case("find_peaks(x, height=3).peaks", peer, {"x": s.noise(s.real, s.rest(128 * M))})


@chain
def solve_16(s: Sizes) -> Case:
    n = min(s.near(16), 64)
    count = s.rest(4 * M, n, n)
    a, b = s.noise(s.complex, count, n, n), s.noise(s.complex, count, n, 1)
    # A shuffled diagonal keeps each matrix far from singular, so that answers in single can be compared.
    a += 3 * n**0.5 * np.eye(n, dtype=s.real)[s.random.permutation(n)]
    return Case("solve(a, b)", lambda p, a, b: p.np.linalg.solve(a, b), {"a": a, "b": b})


@chain
def eigh_16(s: Sizes) -> Case:
    n = min(s.near(16), 64)
    a = s.noise(s.complex, s.rest(M, n, n), n, n)
    return Case("eigvalsh(a)", lambda p, a: p.np.linalg.eigvalsh(a), {"a": a + a.conj().swapaxes(-1, -2)})
