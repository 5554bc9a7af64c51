"""The reference's values: NumPy's result in double, the type that the manual promises, and a bound on the error.

Every operation adds its own rounding to what it makes of its operands' bounds, so each element of a result has the
tolerance that its arithmetic has earned. Integers are exact, unless they come from a float too near a threshold.
"""

import itertools
import operator
from dataclasses import dataclass

import numpy as np

SINGLE, DOUBLE = np.dtype("f4"), np.dtype("f8")
BOOL, I32, I64 = np.dtype(bool), np.dtype("i4"), np.dtype("i8")
# OpenCL allows its least exact built-in functions 16 units in the last place.
LIBRARY_ULPS = 16
# What a value is made of. All but samples take the precision of the floating samples that they meet.
SAMPLES, GENERATED, WIDE, WIDEST = range(4)


@dataclass
class Precision:
    """Of the formula being evaluated."""

    default: np.dtype = SINGLE  # where no floating array says which
    coarsest: np.dtype = SINGLE  # what a generated array may come to meet
    longest: np.dtype = DOUBLE  # of what 64-bit integer inputs give


precision = Precision()


def is_integer(dtype):
    return dtype.kind in "biu"


def is_small(dtype):
    return is_integer(dtype) and dtype.itemsize <= 2


def range_of(dtype):
    return (0, 1) if dtype == BOOL else (np.iinfo(dtype).min, np.iinfo(dtype).max) if is_integer(dtype) else None


def real_type(dtype):
    return np.finfo(dtype).dtype if dtype.kind == "c" else dtype


def complex_type(dtype):
    return np.promote_types(dtype, "c8")


class Value:
    """`weak` is what it is made of, and `span` the least and the greatest that an integer can be."""

    __array_ufunc__ = None

    def __init__(self, exact, dtype, bound=0.0, weak=SAMPLES, span=None):
        self.dtype, self.weak = np.dtype(dtype), weak
        self.span = span or range_of(self.dtype)
        self.exact = np.asarray(exact).astype({"f": "f8", "c": "c16"}.get(self.dtype.kind, self.dtype))
        self.bound = np.broadcast_to(np.where(np.isnan(bound), np.inf, bound), self.exact.shape)

    shape = property(lambda self: self.exact.shape)
    size = property(lambda self: self.exact.size)
    ndim = property(lambda self: self.exact.ndim)
    T = property(lambda self: self.moved(np.transpose))
    real = property(lambda self: Value(self.exact.real, real_type(self.dtype), self.bound, self.weak))
    imag = property(lambda self: Value(self.exact.imag, real_type(self.dtype), self.bound, self.weak))
    is_complex = property(lambda self: self.dtype.kind == "c")
    is_literal = property(lambda self: self.weak == GENERATED and self.ndim == 0)

    @property
    def eps(self):
        return 0.0 if is_integer(self.dtype) else float(np.finfo(precision.coarsest if self.weak else self.dtype).eps)

    def __len__(self):
        return len(self.exact)

    def __getitem__(self, index):
        return self.moved(lambda a: a[index])

    def moved(self, move):
        return Value(move(self.exact), self.dtype, move(self.bound), self.weak, self.span)

    def rounded(self, ulps):
        """With an error of its own, which may include a flush to zero."""
        if ulps == 0 or is_integer(self.dtype):
            return self
        own = ulps * self.eps * (np.abs(self.exact) + self.bound) + np.finfo(real_type(self.dtype)).tiny
        return Value(self.exact, self.dtype, self.bound + own, self.weak)

    def converted(self, dtype, weak=SAMPLES):
        result = Value(self.exact, dtype, self.bound, weak)
        if is_integer(result.dtype):
            return result
        held = result.exact.astype(complex_type(precision.coarsest if weak else result.dtype))
        fits = (held == result.exact) & (np.abs(result.exact) < 2.0**53)
        widened = not self.weak and not is_integer(self.dtype) and self.eps >= result.eps
        return Value(result.exact, dtype, np.where(fits | widened, self.bound, result.rounded(1).bound), weak)

    def floating(self):
        return self.converted(floating_type(self), self.weak)


def value(thing):
    if isinstance(thing, Value):
        return thing
    exact = np.asarray(thing)
    return generated(exact, ulps=0) if exact.ndim else Value(exact, exact.dtype, 0, GENERATED, (thing, thing))


def generated(exact, ulps=4):
    """Its error is relative to its largest element."""
    if is_integer(exact.dtype):
        return Value(exact, I64, 0, GENERATED, (int(exact.min(initial=0)), int(exact.max(initial=0))))
    result = Value(exact, exact.dtype, weak=GENERATED).floating()
    return Value(exact, result.dtype, result.bound + ulps * result.eps * np.abs(exact).max(initial=0), weak=GENERATED)


def made_of(*operands):
    if any(not x.weak and not is_integer(x.dtype) for x in operands):
        return SAMPLES
    most = max(x.weak for x in operands)
    return SAMPLES if most == GENERATED and not all(x.weak for x in operands) else most


def floating_type(*operands):
    strong = [real_type(x.dtype) for x in operands if not x.weak and not is_integer(x.dtype)]
    usual = precision.longest if made_of(*operands) == WIDEST else precision.default
    real = np.result_type(*strong) if strong else usual
    return complex_type(real) if any(x.is_complex for x in operands) else real


def common_type(*operands):
    if not all(is_integer(x.dtype) for x in operands):
        return floating_type(*operands)
    arrays = [x.dtype for x in operands if not x.is_literal]
    dtype = np.result_type(*arrays) if arrays else I64
    if dtype == BOOL and len(arrays) < len(operands):
        return np.dtype("u1")
    return dtype if is_integer(dtype) else floating_type(*operands)


def joint_span(*operands):
    spans = [x.span for x in operands if is_integer(x.dtype)]
    return (min(low for low, _ in spans), max(high for _, high in spans)) if len(spans) == len(operands) else None


def holding(least, span):
    """The first type that is as wide as `least`, and holds the span."""
    for dtype in map(np.dtype, (least, "i2", "i4", "i8", "u8")):
        low, high = range_of(dtype)
        if dtype == np.dtype("u8") and least == I64 and span[1] == 2**63:
            break  # the magnitude of I64, which keeps its sign for what follows
        if dtype.itemsize >= least.itemsize and low <= span[0] and span[1] <= high:
            return dtype
    return least if least == np.dtype("u8") and span[0] >= 0 else I64


def widening(function, ulps=0, narrow=None, result=lambda dtype: dtype):
    """Integers get a type for all that the function can give, and 8- and 16-bit ones at least `narrow`."""

    def apply(*things):
        operands = [value(thing) for thing in things]
        dtype = common_type(*operands)
        if not is_integer(dtype) or not any(isinstance(thing, Value) for thing in things):
            return elementwise(function, ulps=ulps, result=result)(*things)
        if narrow and all(is_small(x.dtype) or x.is_literal for x in operands):
            dtype = narrow
        ends = [{low, high} | {n for n in (-1, 0, 1) if low < n < high} for low, high in (x.span for x in operands)]
        reached = [function(*corner) for corner in itertools.product(*ends)]
        span = min(reached), max(reached)
        dtype = holding(dtype, span)
        exact = elementwise(function, lambda *_: dtype)(*operands)
        return Value(exact.exact, dtype, exact.bound, exact.weak, span)

    return apply


def corners(x, slack):
    reach = x.bound + slack * x.eps * np.abs(x.exact) if slack else x.bound
    if not reach.any():
        return [x.exact]
    return [x.exact + reach * d for d in ([1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j] if x.is_complex else [1, -1])]


def spread(function, operands, slack=0):
    """The function's value, and how far it moves while the operands move within their bounds."""
    exact = np.asarray(function(*(x.exact for x in operands)))
    unknown = sum((x.bound > 0) if is_integer(x.dtype) else np.isinf(x.bound) for x in operands) > 0
    bound = np.zeros(exact.shape)
    if not all(is_integer(x.dtype) for x in operands):
        for corner in itertools.product(*(corners(x, slack) for x in operands)):
            moved = np.asarray(function(*corner))
            bound = np.maximum(bound, np.where(moved == exact, 0, np.abs(moved * 1.0 - exact)))
    return exact, np.where(unknown, np.inf, bound)


def elementwise(function, rule=common_type, ulps=0, result=lambda dtype: dtype):
    """`rule` gives the type that the operands are converted to, and `result` the result's from that."""

    def apply(*things):
        if all(isinstance(thing, (int, float, complex)) for thing in things):
            return np.asarray(function(*map(np.asarray, things))).item()
        operands = [value(thing) for thing in things]
        dtype, weak = rule(*operands), made_of(*operands)
        # A function of several steps also rounds its argument.
        slack = 2 if ulps == LIBRARY_ULPS else 0
        exact, bound = spread(function, [x.converted(dtype, weak) for x in operands], slack)
        return Value(exact, result(dtype), bound, weak).rounded(ulps)

    return apply


def power(a, b):
    """Of Python's own integers, a power far past every type serves as well as the true one."""
    return a ** min(max(b, 0), 65) if isinstance(b, int) and isinstance(a, int) else a**b


def floor_divide(a, b):
    return a // b if not isinstance(b, int) or b != 0 else 0


def truth(_):
    return BOOL


def comparable_type(*operands):
    """A literal is compared by its value, also where the array's type cannot hold it."""
    dtype = common_type(*operands)
    return I64 if is_integer(dtype) and dtype.itemsize < 8 else dtype


def shifted_type(a, b):
    return b.dtype if a.is_literal else a.dtype


def narrowing(apply, span_of):
    """For a shift or a mask by a number that is not negative."""

    def narrowed(a, b):
        result = apply(a, b)
        if isinstance(result, Value) and isinstance(b, int) and b >= 0:
            result.span = span_of(a.span, (b, b))
        return result

    return narrowed


OPERATORS = {
    "add": widening(operator.add, 1, I32),
    "sub": widening(operator.sub, 1, I32),
    "mul": widening(operator.mul, 2, I64),
    "truediv": elementwise(np.divide, floating_type, 6),
    "floordiv": widening(floor_divide),
    "mod": elementwise(np.mod, ulps=1),
    "pow": widening(power, LIBRARY_ULPS, I64),
    "lshift": elementwise(np.left_shift, shifted_type),
    "rshift": narrowing(elementwise(np.right_shift, shifted_type), lambda a, b: (a[0] >> b[0], a[1] >> b[0])),
    "and": narrowing(elementwise(np.bitwise_and), lambda _, b: (0, b[1])),
    "or": elementwise(np.bitwise_or),
    "xor": elementwise(np.bitwise_xor),
}
COMPARISONS = {
    "lt": np.less,
    "le": np.less_equal,
    "gt": np.greater,
    "ge": np.greater_equal,
    "eq": np.equal,
    "ne": np.not_equal,
}

for _name, _apply in OPERATORS.items():
    setattr(Value, f"__{_name}__", _apply)
    setattr(Value, f"__r{_name}__", lambda b, a, apply=_apply: apply(a, b))
for _name, _function in COMPARISONS.items():
    setattr(Value, f"__{_name}__", elementwise(_function, comparable_type, result=truth))
Value.__neg__ = widening(operator.neg, narrow=I32)
Value.__invert__ = elementwise(np.invert)
