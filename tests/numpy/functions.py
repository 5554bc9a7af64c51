"""The manual's element-wise functions, generators, changes of shape and reductions, by NumPy."""

import numpy as np
import scipy.special
from values import (
    GENERATED,
    I64,
    LIBRARY_ULPS,
    OPERATORS,
    SAMPLES,
    WIDE,
    Value,
    common_type,
    comparable_type,
    elementwise,
    floating_type,
    generated,
    is_integer,
    is_small,
    joint_span,
    made_of,
    real_type,
    spread,
    truth,
    value,
    widening,
)

SMOOTH = "exp log log2 log10 sqrt sin cos tan sinh cosh tanh"
SMOOTH_REAL = "arcsin arccos arctan arcsinh arccosh arctanh exp2 expm1 log1p sinc deg2rad rad2deg arctan2 hypot"
CASTS = "int8 int16 int32 int64 uint8 uint16 uint32 uint64 float32 float64 complex64 complex128"

FUNCTIONS = {}


def define(name):
    return lambda function: FUNCTIONS.setdefault(name, function)


def define_like_numpy(names, make):
    FUNCTIONS.update({name: make(getattr(np, name)) for name in names.split()})


def cast(scalar_type):
    dtype = np.dtype(scalar_type)

    def saturated(a):
        limits = np.iinfo(dtype)
        return np.clip(np.trunc(np.nan_to_num(a.astype(np.longdouble))), limits.min, limits.max).astype(dtype)

    def apply(x):
        x = value(x)
        if not is_integer(dtype):
            return x.converted(dtype)
        exact, bound = (x.exact, x.bound) if is_integer(x.dtype) else spread(saturated, [x])
        return Value(exact, dtype, bound, SAMPLES if is_small(dtype) else x.weak or WIDE)

    return apply


define_like_numpy(f"{SMOOTH} {SMOOTH_REAL}", lambda f: elementwise(f, floating_type, LIBRARY_ULPS))
define_like_numpy("conj sign floor ceil trunc minimum maximum", elementwise)
define_like_numpy("isnan isinf isfinite", lambda f: elementwise(f, result=truth))
define_like_numpy("logical_and logical_or logical_xor logical_not", lambda f: elementwise(f, comparable_type, 0, truth))
define_like_numpy(CASTS, cast)
FUNCTIONS.update(
    abs=widening(abs, 4, result=real_type),
    abs2=widening(lambda a: (a * a.conjugate()).real, 2, I64, real_type),
    angle=elementwise(np.angle, floating_type, LIBRARY_ULPS, real_type),
    erf=elementwise(scipy.special.erf, floating_type, LIBRARY_ULPS),
    rint=elementwise(np.rint),
    square=widening(lambda a: a * a, 2, I64),
    power=lambda x1, x2: OPERATORS["pow"](x1, x2),
    clip=lambda a, a_min, a_max: elementwise(np.clip)(a, a_min, a_max),
    real=lambda x: value(x).real,
    imag=lambda x: value(x).imag,
    len=len,
    size=lambda a, axis=None: np.size(a.exact, axis),
    iscomplexobj=lambda x: int(value(x).is_complex),
    per_block=lambda x: x,
    full=lambda shape, fill_value: generated(np.full(shape, fill_value), 0),
    array=lambda object: value(object),
    arange=lambda *given, **named: generated(np.arange(*given, **named)),
    linspace=lambda *given, **named: generated(np.linspace(*given, **named)),
    zeros=lambda shape: generated(np.zeros(shape), 0),
    ones=lambda shape: generated(np.ones(shape), 0),
    fftfreq=lambda n, d=1: generated(np.fft.fftfreq(n, d)),
    rfftfreq=lambda n, d=1: generated(np.fft.rfftfreq(n, d)),
)


@define("round")
def round_(a, decimals=0):
    return elementwise(lambda x: np.round(x, decimals), ulps=LIBRARY_ULPS if decimals else 0)(a)


@define("where")
def where(condition, x, y):
    condition, x, y = value(condition), value(x), value(y)
    dtype, weak = common_type(x, y), made_of(x, y)
    span = joint_span(x, y)
    x, y = x.converted(dtype, weak), y.converted(dtype, weak)
    chosen = condition.exact != 0
    unsure = (condition.bound > 0) & (condition.bound >= np.abs(condition.exact))
    bound = np.where(unsure, np.inf, np.where(chosen, x.bound, y.bound))
    return Value(np.where(chosen, x.exact, y.exact), dtype, bound, weak, span)


def mover(function):
    return lambda a, *given, **named: value(a).moved(lambda x: function(x, *given, **named))


def joiner(function):
    def join(arrays, axis=0):
        parts = [value(a) for a in arrays]
        dtype, weak = common_type(*parts), made_of(*parts)
        span = joint_span(*parts)
        parts = [x.converted(dtype, weak) for x in parts]
        return Value(
            function([x.exact for x in parts], axis), dtype, function([x.bound for x in parts], axis), weak, span
        )

    return join


define_like_numpy("reshape transpose swapaxes roll", mover)
define_like_numpy("concatenate stack", joiner)
FUNCTIONS.update(fftshift=mover(np.fft.fftshift), ifftshift=mover(np.fft.ifftshift))


@define("take")
def take(a, indices, axis=None, mode="raise"):
    return value(a).moved(lambda x: np.take(x, value(indices).exact.astype(I64), axis, mode=mode))


@define("diff")
def diff(a, n=1, axis=-1):
    before = (slice(None),) * (axis % a.ndim)
    for _ in range(n):
        a = a[(*before, slice(1, None))] - a[(*before, slice(-1))]
    return a


def summed(function, a, ulps):
    a = value(a)
    if is_integer(a.dtype):
        dtype = I64 if is_small(a.dtype) else a.exact.sum().dtype
        span = tuple(end * a.size for end in a.span)
        return Value(function(a.exact.astype(dtype)), dtype, function(a.bound), a.weak, span)
    # Long double keeps the reference's own sums as good as compensated ones.
    exact = function(a.exact.astype(np.clongdouble if a.is_complex else np.longdouble))
    return Value(exact, a.dtype, function(a.bound + ulps * a.eps * np.abs(a.exact)), a.weak)


# A compensated sum is within 2 eps of the sum of magnitudes. The rest is for merging partial sums.
SUM_ULPS = 6


@define("sum")
def sum_(a, axis=None, keepdims=False):
    return summed(lambda x: np.sum(x, axis, keepdims=keepdims), a, SUM_ULPS)


@define("cumsum")
def cumsum(a, axis=None):
    return summed(lambda x: np.cumsum(x, axis), a, SUM_ULPS)


@define("mean")
def mean(a, axis=None, keepdims=False):
    return summed(lambda x: np.mean(x, axis, keepdims=keepdims), value(a).floating(), SUM_ULPS + 3)


@define("var")
def var(a, axis=None, ddof=0, keepdims=False):
    squares = sum_(FUNCTIONS["abs2"](a - mean(a, axis, keepdims=True)), axis, keepdims)
    return squares / (a.size // max(squares.size, 1) - ddof)


@define("std")
def std(a, axis=None, ddof=0, keepdims=False):
    variance = var(a, axis, ddof, keepdims)
    root = np.sqrt(variance.exact)
    bound = np.fmin(np.sqrt(variance.bound), variance.bound / root)
    return Value(root, variance.dtype, bound, variance.weak).rounded(3)


def extreme(function):
    def apply(a, axis=None, keepdims=False):
        bound = np.max(a.bound, axis, keepdims=keepdims)
        return Value(function(a.exact, axis, keepdims=keepdims), a.dtype, bound, a.weak, a.span)

    return apply


def place_of_extreme(function):
    def apply(a, axis=None, keepdims=False):
        best = (np.max if function is np.argmax else np.min)(a.exact, axis, keepdims=True)
        reach = np.max(a.bound, axis, keepdims=True)
        rivals = np.sum((np.abs(a.exact * 1.0 - best) <= 2 * reach) & (reach > 0), axis, keepdims=keepdims)
        return Value(function(a.exact, axis, keepdims=keepdims), I64, np.where(rivals > 1, np.inf, 0), GENERATED)

    return apply


define_like_numpy("min max", extreme)
define_like_numpy("argmin argmax", place_of_extreme)


def matmul(a, b):
    a, b = value(a), value(b)
    dtype, weak = floating_type(a, b), made_of(a, b)
    a, b = a.converted(dtype, weak), b.converted(dtype, weak)
    size_a, size_b = np.abs(a.exact) + a.bound, np.abs(b.exact) + b.bound
    return Value(a.exact @ b.exact, dtype, a.bound @ size_b + size_a @ b.bound + 16 * a.eps * (size_a @ size_b), weak)


Value.__matmul__ = matmul
Value.__rmatmul__ = lambda b, a: matmul(a, b)
