"""Seeded random formulas. Each statement is evaluated as it is written, so the next knows its operand."""

import ast

import numpy as np
from reference import evaluate, noise, tightness, used_by
from values import BOOL, is_integer

from clwire._array import TYPES

LENGTHS = [4, 7, 8, 12, 15, 16, 17, 30, 32, 37, 64, 100, 128, 256, 1024]
MOST_ELEMENTS = 20000

# X is the operand, and Y anything that broadcasts against it. Each keeps clear of poles and of overflow.
ANY = ["X + Y", "Y - X", "X * Y", "X / (1 + abs(Y))", "-X", "abs(X)", "abs2(X)", "X ** 2", "sqrt(1 + abs(X))"]
ANY += ["10 * log10(1 + abs2(X))", "where(abs(X) > 1.3, X, Y)", "X * exp(1j * real(Y))", "X * Y + X"]
COMPLEX = ["conj(X)", "X.real", "imag(X)", "angle(X + 0.7j)", "X * conj(Y)", "abs2(X)"]
REAL = ["sin(X)", "tanh(X)", "erf(X / 3)", "maximum(X, real(Y))", "clip(X, -0.7, 30.3)", "arctan2(X, 3 + abs(Y))"]
REAL += [
    "floor(X * 0.37 + 0.013)",
    "X > real(Y) + 0.013",
    "int16(X * 7.3)",
    "uint8(X * 41.3)",
    "X + 1j * Y",
    "X % 1.37",
]
WHOLE = ["X >> 1", "X & 0x3C", "X // 3", "X % 5", "X ^ 21", "X - 50", "X * 3"]


class Chain:
    """Statements t0, t1, ..., each made from the one before."""

    def __init__(self, random, dtype, options):
        self.random, self.options = random, options
        channels = self.pick([(), (3,), (9,), (16,), (2, 5), (1, 4), (70,), (2, 3, 2)])
        length = self.pick([n for n in LENGTHS if n * np.prod(channels) <= MOST_ELEMENTS / 4])
        self.inputs = {"x": noise(random, dtype, (*channels, length)), "gain": float(random.uniform(0.5, 2))}
        self.lines = []
        self.names = self.evaluated("t0 = x")
        self.lines.append("t0 = x")

    text = property(lambda self: "\n".join(self.lines))
    last = property(lambda self: f"t{len(self.lines) - 1}")
    operand = property(lambda self: self.names[self.last])

    def pick(self, choices):
        return choices[self.random.integers(len(choices))]

    def between(self, least, most):
        return int(self.random.integers(least, most + 1))

    def axis(self):
        return self.between(-self.operand.ndim, self.operand.ndim - 1)

    def new_input(self, shape, types=None):
        name = f"in{len(self.inputs)}"
        # Double is left to x, so that most formulas stay in one precision.
        self.inputs[name] = noise(
            self.random, self.pick(types or ["f4", "i2", "u1", "c8", self.inputs["x"].dtype]), shape
        )
        return name

    def evaluated(self, line):
        text = "\n".join([*self.lines, line])
        return evaluate(text, used_by(text, self.inputs), self.options)

    def add(self, make):
        """Appends what `make` writes, trying again until the result is worth checking."""
        name = f"t{len(self.lines)}"
        for _ in range(20):
            expression = make()
            if expression is None:
                continue
            # Python leaves only the brackets that its precedence needs.
            line = ast.unparse(ast.parse(f"{name} = {expression.replace('X', self.last)}"))
            names = self.evaluated(line)
            result = names[name]
            magnitudes = np.abs(result.exact * 1.0)
            lively = result.ndim > 0 and 1 < result.size <= MOST_ELEMENTS and np.ptp(magnitudes) > 0
            if lively and magnitudes.max() < 1e8 and tightness(result) > 0.9 and result.ndim <= 5:
                self.lines.append(line)
                self.names = names
                return

    def partner(self):
        shape, n = self.operand.shape, self.operand.shape[-1]
        kind = self.between(0, 5)
        if kind == 0:
            return self.pick(["gain", "0.75", "3", "-2.5", "(gain + 1) / 2"])
        if kind == 1:
            return self.pick([f"window(hamming, {n})", f"linspace(-1, 2, {n})", f"oscillator(0.11, {n})"])
        if kind == 2:
            earlier = [f"t{i}" for i in range(len(self.lines)) if self.names[f"t{i}"].shape == shape]
            return self.pick(earlier) + self.pick(["", "[..., ::-1]", "[..., :1]"])
        broadcast = [self.pick([length, length, 1]) for length in shape][self.between(0, len(shape)) :]
        return self.pick(["{}", "{}", "cos(real({}))"]).format(self.new_input(broadcast))

    def element_wise(self):
        dtype = self.operand.dtype
        if dtype == BOOL:
            return f"where(X, {self.partner()}, 0.5)"
        forms = ANY + (COMPLEX if dtype.kind == "c" else REAL) + (WHOLE if is_integer(dtype) else [])
        return self.pick(forms).replace("Y", f"({self.partner()})")

    def change_of_index(self):
        x, axis = self.operand, self.axis()
        n, last, before = x.shape[axis], x.shape[-1], ":, " * (axis % x.ndim)
        start = self.between(0, n // 3)
        parts = self.pick([d for d in range(1, x.size + 1) if x.size % d == 0])
        length = self.between(1, last)
        positions = f"linspace(-0.7, {last}, {self.pick(LENGTHS[:9])})"
        return self.pick(
            [
                f"X[{before}{start}:{self.between(n // 2 + 1, n)}]",
                f"X[{before}{self.pick(['::2', '::-1', '1::3', '-2::-2', start, 'None'])}]",
                f"X[..., :{(last + 1) // 2}]",
                f"transpose(X, {tuple(map(int, self.random.permutation(x.ndim)))})",
                f"swapaxes(X, {axis}, -1)",
                f"reshape(X, ({parts}, -1))",
                f"roll(X, {self.between(-n, n)}, {axis})",
                f"{self.pick(['fftshift', 'ifftshift'])}(X, axes={axis})",
                f"frames(X, {length}, {self.between(max(1, length // 3), length + 1)})",
                f"take(X, {self.random.integers(-n, n, self.between(2, 9)).tolist()}, axis={axis})",
                f"concatenate((X, X[{before}:{start + 1}] * 2), {axis})",
                f"stack((X, -X), axis={axis})",
                f"diff(X, axis={axis})",
                f"resample(X, {positions}, cubic={self.pick([True, False])})" if last > 1 else None,
            ]
        )

    def can_transform(self, *lengths):
        """Forced, clFFT refuses a length with a prime factor over 13."""
        return self.options.get("fft.backend") != "clfft" or all(
            (2 * 3 * 5 * 7 * 11 * 13) ** n % n == 0 for n in lengths
        )

    def transform(self):
        x, axis = self.operand, self.pick([-1, self.axis()])
        n, real = x.shape[axis], not x.is_complex
        if n < 2:
            return None
        name = self.pick(["fft", "ifft"] + (["rfft", "rfft"] if real else ["fft", "irfft"]))
        frame = self.pick([length for length in [2, *LENGTHS] if length <= max(2, x.shape[-1] // 2)])
        average = f"{self.pick(['mean', 'sum'])}(abs2({name}(frames(X, {frame}, {frame // 2}))), -2)"
        scale = self.pick(["power", "density", "amplitude_rms", "power_db"])
        other = self.pick([n - 1, n + 3, 2 * n])
        # A real inverse gives 2 * (bins - 1) samples.
        lengths = [n, other, frame, *x.shape[-2:]] + [n - 1, frame - 1, x.shape[-1] - 1] * (name == "irfft")
        if not self.can_transform(*(max(length, 1) for length in lengths)):
            return self.pick([f"{name}(X, {length}, {axis})" for length in (8, 30)])
        return self.pick(
            [
                f"{name}(X, axis={axis})",
                f"{name}(X, axis={axis})",
                f"{name}(X, {other}, {axis})",
                f"{name}2(X)" if x.ndim > 1 and min(x.shape[-2:]) > 1 else None,
                average if x.shape[-1] >= frame else None,
                f"spectrum(X, {frame}, average={self.between(0, 2)}, scale={scale})" if x.shape[-1] >= frame else None,
                "hilbert(X)" if real else None,
            ]
        )

    def reduction(self):
        x, axis = self.operand, self.axis()
        name = self.pick(["sum", "mean", "var", "std"] + ([] if x.is_complex else ["min", "max", "argmin", "argmax"]))
        taps = self.new_input((self.pick([1, 3, 8, 21, 150]),), ["f4", "c8"])
        columns = self.new_input((x.shape[-1], self.between(1, 5)), ["f4"])
        low, high = (float(np.round(end, 2)) for end in np.quantile(x.exact.real * 1.0, [0.1, 0.9]))
        return self.pick(
            [
                f"{name}(X, {axis})",
                f"{name}(X, axis={axis}, keepdims=True)",
                f"X - {name}(X, {self.pick([axis, None])}, keepdims=True)",
                f"{name}(X, axis=(0, -1))" if x.ndim > 2 and not name.startswith("arg") else None,
                f"cumsum(X, {axis})",
                None
                if x.is_complex
                else f"histogram(X, {self.between(2, 40)}, {low - 0.0013:.4f}, {high + 0.0017:.4f})",
                f"fir(X, {taps}, {self.between(1, 4)})",
                f'{self.pick(["convolve", "correlate"])}(X, {taps}, "{self.pick(["full", "same", "valid"])}")',
                f"X @ {columns}",
            ]
        )

    def add_light_steps(self, most):
        for _ in range(self.between(1, most)):
            self.add(self.pick([self.element_wise, self.change_of_index]))

    def other_inputs(self):
        return {
            name: noise(self.random, x.dtype, x.shape) if isinstance(x, np.ndarray) else x * 1.1
            for name, x in self.inputs.items()
        }


def random_chain(seed, options):
    """Light steps around one or two that start a kernel. The type of x goes round with the seed."""
    types = list(TYPES.values())
    chain = Chain(np.random.default_rng(seed), types[seed % len(types)], options)
    chain.add_light_steps(3)
    heavy = [chain.transform, chain.reduction]
    # The option fft.backend says nothing about a formula without a transform.
    chain.add(chain.transform if "fft.backend" in options else chain.pick(heavy))
    chain.add_light_steps(3)
    if chain.between(0, 1):
        chain.add(chain.pick(heavy))
        chain.add_light_steps(2)
    return chain
