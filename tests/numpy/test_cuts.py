"""Seeded random formulas from the whole catalogue, in random cuts: each equals the whole signal, or is refused first.

CLWIRE_SEEDS=100-199 runs those seeds in place of the usual ones.
"""

import os
import re

import numpy as np
from streaming import REFUSAL, StreamCase, random_cuts, whole
from test_manual import listed

from clwire import Context, Error
from clwire._catalogue import catalogue

FUNCTIONS = catalogue()
# A length that every step and frame below divides, so that branches of one rate can match on the whole signal.
SAMPLES = 720


def templates(*behaviours):
    """The last line of each example, with X for the signal."""
    lines = (function["example"].splitlines() for function in FUNCTIONS.values() if function["stream"] in behaviours)
    return [re.sub(r"\bx\b", "X", each[-1]) for each in lines]


POINTWISE = templates("pointwise")
CONTINUOUS = templates("continuous")
OTHERS = templates("per block", "refused", "constant")
# a, b and c stand for small whole numbers.
ALONG_TIME = listed("""
    X[..., a::b]; X[..., :-a]; X[..., a:-b:c]; diff(X, a); cumsum(X, -1); X[0]; X[1:]; X[-1] * X
    fir(X, taps[:a * b], c); fir(X, taps); convolve(X, taps[:a * b], "full")
    convolve(taps[:a + b], X, "same"); correlate(X, taps[:a + b], "valid"); correlate(X, taps[:a + b], "same")
    X * oscillator(0.0123 * a, X.shape[-1]); X + cos(0.01 * arange(b, X.shape[-1] + b)); X + normal(size=X.shape)
    X[..., a:] * X[..., :-a]; X[..., ::2] - X[..., 1::2]; fir(X, taps[:a], b) - mean(frames(X, b), -1)
    X - convolve(X, taps[:a + b], "same"); X[..., a + b:] + fir(diff(X, a), taps[:c])[..., :-b]
    stack((X, convolve(X, taps[:c + 2], "same"))); reshape(frames(X, a + b, c), -1); frames(X, a + b, c)
    spectrum(where(isfinite(X), X, 0), 8, 2 * a, b * c); mean(frames(X, a * b) ** 2, -1)
    frames(X, a + 1) @ taps[:a + 1]
""")
BY_BLOCK = listed("""
    X[..., ::-1]; X * window(hanning, X.shape[-1]); X / X.shape[-1]; irfft(rfft(real(X))); X - X[..., :1]
    X * linspace(0, 1, X.shape[-1]); concatenate((X[..., :a] * 0, X), -1); concatenate((X, X[..., :a]), -1)
""")
BOUNDED = listed("X[..., a:20 * b]; X[..., -a:]; take(X, [1, 0, 2], -1); X[..., :40] - X[..., a:40 + a]")
# Of one channel, in steps so coarse that rounding makes no event and ends none.
EVENTS = listed("""
    X[X > 0]; diff(flatnonzero(X > 0)); crossings(X, 0.5, a - 1, "both"); records(X, crossings(X, 0.5), a * b, c)
    find_peaks(X, distance=a * b).peaks; X[find_peaks(X, plateau_size=(1, a)).peaks + 1]
    find_peaks(X, prominence=1, width=1, wlen=a + 2 * b).properties.left_ips
""")


class Chain:
    """Statements t0, t1, ..., each of which runs in time along its last axis, and has a result on the whole signal."""

    def __init__(self, random, context, is_bold):
        """Only a bold chain has steps that may depend on the cuts."""
        self.random, self.context, self.is_bold = random, context, is_bold
        channels = self.pick([(), (), (3,), (2, 2)])
        self.axis = self.pick([-1, -1, 0]) if channels else -1
        shape = (SAMPLES, *channels) if self.axis == 0 else (*channels, SAMPLES)
        dtype = self.pick(["f8", "f8", "i2", "c16"])
        self.signal = (random.normal(size=shape) * (30 if dtype == "i2" else 1)).astype(dtype)
        self.inputs = {"taps": random.normal(size=70) / 4}
        self.lines = ["t0 = x.T" if self.axis == 0 else "t0 = x"]
        self.may_be_refused = False
        kinds = [POINTWISE, CONTINUOUS, ALONG_TIME, OTHERS, BY_BLOCK, BOUNDED]
        for _ in range(random.integers(3, 7)):
            self.grow(kinds[random.choice(len(kinds), p=[0.2, 0.1, 0.35, 0.15, 0.1, 0.1])])
        if not is_bold and random.random() < 0.4:
            self.end_in_events()

    text = property(lambda self: "\n".join(self.lines))

    def pick(self, choices):
        return choices[self.random.integers(len(choices))]

    def shape_of(self, expression, repeats=1):
        """A failed assertion tells the shape, and compiles nothing."""
        signal = np.concatenate([self.signal] * repeats, self.axis)
        try:
            whole(
                self.context,
                f'{self.text}\nt = array({expression})\nassert False, "{{t}}"',
                {"x": signal, **self.inputs},
            )
        except Error as error:
            found = re.search(r"column \d+: an array CLW_\w+ \[(.*)\]$", error.message)
        return found and [int(length) for length in re.findall(r"\d+", found[1])]

    def in_time(self, expression):
        """With its one axis that follows the signal's length last; None if it has no result, or no such axis."""
        shape, longer = self.shape_of(expression), self.shape_of(expression, 2)
        if not shape or not longer or len(shape) > 4 or not 8 < np.prod(shape) < 30000:
            return None
        axes = [axis for axis, length in enumerate(shape) if length != longer[axis]]
        if len(axes) != 1 or shape[axes[0]] < 8:
            return None
        return expression if axes == [len(shape) - 1] else f"swapaxes({expression}, {axes[0]}, -1)"

    def drawn(self, choices):
        form, numbers = self.pick(choices), {letter: self.random.integers(1, 5) for letter in "abc"}
        return re.sub(r"\b[abc]\b", lambda letter: str(numbers[letter[0]]), form)

    def end_in_events(self):
        last = f"t{len(self.lines) - 1}"
        self.lines.append(f"level = floor(3 * tanh(real({last}{'[0]' * (len(self.shape_of(last)) - 1)})) + 0.1234)")
        self.lines.append(f"t{len(self.lines)} = " + self.drawn(EVENTS).replace("X", "level"))

    def grow(self, choices):
        """What gives one value a block is applied within frames, or else added to the signal."""
        last = f"t{len(self.lines) - 1}"
        for _ in range(10):
            form = self.drawn(choices)
            is_safe = choices is not BY_BLOCK and choices is not BOUNDED and not re.search(r"reshape|ravel|X\[-1", form)
            if choices is OTHERS:
                is_safe = not re.search(r"fft[2n]|len", form) and self.random.random() < 0.8
                form = form.replace("X", "frames(X, 4, 3)") if is_safe else f"X + sum(abs({form}))"
            if not is_safe and not self.is_bold:
                continue
            plain = re.sub(r"\bX\b", last, form)
            if expression := plain if choices is BOUNDED and self.shape_of(plain) else self.in_time(plain):
                self.lines.append(f"t{len(self.lines)} = {expression}")
                self.may_be_refused = self.may_be_refused or not is_safe
                return


class Seeds(StreamCase):
    def check_seeds(self, usual):
        first, last = map(int, os.environ.get("CLWIRE_SEEDS", usual).split("-"))
        streamed = 0
        for seed in range(first, last + 1):
            with self.subTest(seed=seed), Context(schedule=("cpu", "gpu")[seed % 2]) as self.context:
                random = np.random.default_rng(seed)
                chain = Chain(random, self.context, seed % 3 == 0)
                longest = chain.pick([1, 7, 64, 100, 300])
                cuts = [random_cuts(random, SAMPLES, longest) for _ in range(2)]
                try:
                    self.check_joined(chain.text, chain.signal, longest, cuts, chain.inputs, chain.axis)
                    streamed += 1
                except Error as error:
                    self.assertTrue(chain.may_be_refused, f"{error}\n{chain.text}")
                    self.assertRegex(str(error), "^clw_stream_prepare: " + REFUSAL, chain.text)
        self.assertGreater(streamed, (last - first) // 2, "too many were refused for this to say much")


class Everyday(Seeds):
    def test_seeds(self):
        self.check_seeds("0-5")


class Full(Seeds):
    def test_seeds(self):
        self.check_seeds("6-79")
