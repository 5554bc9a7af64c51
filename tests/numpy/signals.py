"""The manual's transforms and its additions to NumPy, by NumPy and SciPy."""

from fractions import Fraction

import numpy as np
import scipy.interpolate
import scipy.signal
from functions import FUNCTIONS, define, mean
from values import GENERATED, I64, Value, complex_type, floating_type, generated, made_of, real_type, value

# LabVIEW's code, and SciPy's window from the length and the parameter. Others are checked against LabVIEW's own output.
WINDOWS = {
    "rectangle": (0, lambda n, _: "boxcar"),
    "hanning": (1, lambda n, _: "hann"),
    "hamming": (2, lambda n, _: "hamming"),
    "blackman_harris": (3, lambda n, _: ("general_cosine", [0.42323, 0.49755, 0.07922])),
    "blackman": (5, lambda n, _: "blackman"),
    "blackman_harris_4": (7, lambda n, _: "blackmanharris"),
    "blackman_nuttall": (11, lambda n, _: "nuttall"),
    "triangle": (30, lambda n, _: "bartlett"),
    "bohman": (32, lambda n, _: "bohman"),
    "gaussian": (62, lambda n, sigma: ("gaussian", (0.2 if np.isnan(sigma) else sigma) * (n + 1))),
}
SCALES = ["power", "density", "amplitude_rms", "power_db", "density_db"]
CONSTANTS = {name: code for name, (code, _) in WINDOWS.items()} | {name: code for code, name in enumerate(SCALES)}


def fft_ulps(points):
    """The FFT tests' bound on the relative L2 error, with Bluestein's algorithm."""
    return 4 * max(1, np.log2(max(points, 1)))


def norm(a, axes):
    return np.sqrt(np.sum(np.abs(a) ** 2, axes, keepdims=True))


def transformed(name, a, lengths, axes):
    a = value(a).floating()
    axes = tuple(range(-len(lengths) if lengths else -a.ndim, 0) if axes is None else axes)
    exact = getattr(np.fft, name + "n")(a.exact, lengths, axes)
    points = np.prod(lengths or [max(a.shape[axis], exact.shape[axis]) for axis in axes])
    # What one input can add to one output. A real inverse reads each bin twice.
    gain = {"fft": 1, "rfft": 1, "ifft": 1 / points, "irfft": 2 / points}[name]
    own = fft_ulps(points) * a.eps * np.sqrt(points) * norm(a.exact, axes)
    dtype = real_type(a.dtype) if name == "irfft" else complex_type(a.dtype)
    return Value(exact, dtype, gain * (np.sum(a.bound, axes, keepdims=True) + own))


def define_transforms(name):
    define(name)(lambda a, n=None, axis=-1: transformed(name, a, n and [n], [axis]))
    define(name + "2")(lambda a, s=None, axes=(-2, -1): transformed(name, a, s, axes))
    define(name + "n")(lambda a, s=None, axes=None: transformed(name, a, s, axes))


for _name in ("fft", "ifft", "rfft", "irfft"):
    define_transforms(_name)


@define("frames")
def frames(x, length, hop=None):
    places = np.arange(0, x.shape[-1] - length + 1, hop or length)[:, None] + np.arange(length)
    return x[..., places]


@define("window")
def window(name, n, parameter=np.nan):
    kind = next(kind for code, kind in WINDOWS.values() if code == name)
    return generated(scipy.signal.get_window(kind(n, parameter), n), 8)


@define("spectrum")
def spectrum(x, frame=0, hop=0, average=0, window=1, window_parameter=np.nan, scale=0, sample_rate=1):
    frame = frame or x.shape[-1]
    weights = FUNCTIONS["window"](window, frame, window_parameter)
    power = FUNCTIONS["abs2"](FUNCTIONS["fft" if x.is_complex else "rfft"](frames(x, frame, hop) * weights))
    average = average or power.shape[-2]
    count = power.shape[-2] // average
    groups = power[..., : count * average, :].moved(lambda a: a.reshape(*a.shape[:-2], count, average, a.shape[-1]))
    bins = np.arange(power.shape[-1])
    sides = np.where(x.is_complex | (bins == 0) | (2 * bins == frame), 1, 2)
    name = SCALES[scale]
    divisor = sample_rate * np.sum(weights.exact**2) if name.startswith("density") else np.sum(weights.exact) ** 2
    level = mean(groups, -2) * generated(sides / divisor)
    if name.endswith("_db"):
        return 10 * FUNCTIONS["log10"](level)
    return FUNCTIONS["sqrt"](level) if name == "amplitude_rms" else level


@define("hilbert")
def hilbert(x):
    x = x.floating()
    # It doubles the L2 norm at most, and takes two transforms.
    bound = 2 * (norm(x.bound, -1) + 2 * fft_ulps(x.shape[-1]) * x.eps * norm(x.exact, -1))
    return Value(scipy.signal.hilbert(x.exact), complex_type(x.dtype), bound)


def by_channel(function, *arrays):
    channels = np.broadcast_shapes(*(a.shape[:-1] for a in arrays))
    rows = [np.broadcast_to(a, (*channels, a.shape[-1])) for a in arrays]
    length = len(function(*(np.zeros(a.shape[-1]) for a in arrays)))
    return np.reshape([function(*(a[at] for a in rows)) for at in np.ndindex(channels)], (*channels, length))


def catmull_rom(samples, positions):
    slopes = np.gradient(np.pad(samples, 1, "edge"))[1:-1]
    return scipy.interpolate.CubicHermiteSpline(np.arange(len(samples)), samples, slopes)(positions)


@define("resample")
def resample(x, positions, cubic=False):
    positions = value(positions).floating()
    x = x.converted(floating_type(x, positions), made_of(x, positions))
    places = np.clip(positions.exact, 0, x.shape[-1] - 1)
    exact = by_channel(catmull_rom if cubic else lambda a, p: np.interp(p, np.arange(len(a)), a), x.exact, places)
    # The weights' magnitudes sum to 1.25 at most, and those of their derivatives to 3.
    largest = np.max(np.abs(x.exact), -1, keepdims=True)
    bound = 1.25 * np.max(x.bound, -1, keepdims=True) + largest * (3 * positions.bound + 16 * x.eps)
    return Value(exact, x.dtype, bound, x.weak)


def filtered(function, a, v):
    """By Cauchy and Schwarz no output exceeds the product of the norms. The way through FFTs takes three."""
    a, v = value(a), value(v)
    dtype = floating_type(a, v)
    a, v = a.converted(dtype), v.converted(dtype)
    size_a, size_v = norm(np.abs(a.exact) + a.bound, -1), norm(np.abs(v.exact) + v.bound, -1)
    own = 3 * fft_ulps(a.shape[-1] + v.shape[-1]) * a.eps * size_a * size_v
    bound = own + norm(a.bound, -1) * size_v + size_a * norm(v.bound, -1)
    return Value(by_channel(function, a.exact, v.exact), dtype, bound)


FUNCTIONS.update(
    fir=lambda x, taps, decimation=1: filtered(lambda a, v: scipy.signal.lfilter(v, 1, a)[::decimation], x, taps),
    convolve=lambda a, v, mode="full": filtered(lambda p, q: np.convolve(p, q, mode), a, v),
    correlate=lambda a, v, mode="valid": filtered(lambda p, q: np.correlate(p, q, mode), a, v),
)


@define("histogram")
def histogram(x, bins, low, high):
    def counts(a):
        return np.histogram(a, bins, (low, high))[0]

    # A value this near an edge may fall on either side.
    x = x.floating()
    reach = x.bound + 4 * x.eps * max(abs(low), abs(high))
    near = np.sum(np.abs(x.exact[..., None] - np.linspace(low, high, bins + 1)) <= reach[..., None], -2)
    return Value(by_channel(counts, x.exact), I64, near[..., :-1] + near[..., 1:], GENERATED)


@define("oscillator")
def oscillator(frequency, n):
    cycles = np.array([float(Fraction(frequency) * i % 1) for i in range(n)])
    # The frequency itself is held to 2**-64.
    result = generated(np.exp(2j * np.pi * cycles), 16)
    return Value(result.exact, result.dtype, result.bound + 2 * np.pi * np.arange(n) * 2.0**-64, weak=GENERATED)
