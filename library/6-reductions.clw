# Reductions

def sum(a, axis=None, keepdims=False, dtype=None):
    """The sum. Over one axis, a tuple of them, or all; `keepdims` leaves those with length 1. It is compensated, so its
    error does not grow with the number of values.
    Stream: per block.
    Also: np.sum .sum
    >>> x = array([3, 1, 5])
    >>> sum(x, axis=-1)
    9"""
    builtin

def mean(a, axis=None, keepdims=False, dtype=None):
    """The mean, over axes as for `sum`.
    Stream: per block.
    Also: np.mean .mean
    >>> x = array([3, 1, 5])
    >>> mean(x, axis=-1)
    3"""
    builtin

def var(a, axis=None, ddof=0, keepdims=False):
    """The variance: the sum of the squared deviations, over their number less `ddof`.
    Stream: per block.
    Also: np.var .var
    >>> x = array([3, 1, 5])
    >>> var(x, axis=-1, ddof=1)
    4"""
    # In two passes: the squares' mean less the mean's square would cancel.
    squares = abs2(array(a) - mean(a, axis, keepdims=True))
    return sum(squares, axis, keepdims) / maximum(size(a, axis) - ddof, 0)

def std(a, axis=None, ddof=0, keepdims=False):
    """The standard deviation, which is the root of `var`.
    Stream: per block.
    Also: np.std .std
    >>> x = array([3, 1, 5])
    >>> std(x, axis=-1, ddof=1)
    2"""
    return sqrt(var(a, axis, ddof, keepdims))

def min(a, axis=None, keepdims=False):
    """The least value, over axes as for `sum`. A NaN wins.
    Stream: per block.
    Also: np.min np.amin .min
    >>> x = array([3, 1, 5])
    >>> min(x, axis=-1)
    1"""
    builtin

def max(a, axis=None, keepdims=False):
    """The greatest value, over axes as for `sum`. A NaN wins.
    Stream: per block.
    Also: np.max np.amax .max
    >>> x = array([3, 1, 5])
    >>> max(x, axis=-1)
    5"""
    builtin

def argmin(a, axis=None, keepdims=False):
    """The position of the first least value, along an axis or in the flattened array.
    Stream: per block. The position is within the block.
    Also: np.argmin .argmin
    >>> x = array([3, 1, 5])
    >>> argmin(x, axis=-1)
    1"""
    builtin

def argmax(a, axis=None, keepdims=False):
    """The position of the first greatest value, along an axis or in the flattened array.
    Stream: per block. The position is within the block.
    Also: np.argmax .argmax
    >>> x = array([3, 1, 5])
    >>> argmax(x, axis=-1)
    2"""
    builtin

def cumsum(a, axis=None, dtype=None):
    """The running sum, along an axis or through the flattened array.
    Stream: continuous.
    Also: np.cumsum .cumsum
    >>> x = array([3, 1, 5])
    >>> cumsum(x, axis=-1)
    [3, 4, 9]"""
    builtin

def histogram(x, bins, low, high):
    """I64 counts of the last axis in equal bins, whose edges are NumPy's. The last bin includes `high`; NaN and values
    outside are left out.
    Stream: per block.
    >>> x = array([-1, 0.5, 0.7, 2])
    >>> histogram(x, 4, -2, 2)
    [0, 1, 2, 1]"""
    builtin

def prod(a, axis=None, keepdims=False, dtype=None):
    """The product, over axes as for `sum`.
    Stream: per block.
    Also: np.prod .prod
    >>> x = array([3, 1, 5])
    >>> prod(x, axis=-1)
    15"""
    builtin

def ptp(a, axis=None, keepdims=False):
    """The greatest value less the least, over axes as for `sum`.
    Stream: per block.
    Also: np.ptp
    >>> x = array([3, 1, 5])
    >>> ptp(x, axis=-1)
    4"""
    return max(a, axis, keepdims) - min(a, axis, keepdims)

def count_nonzero(a, axis=None, keepdims=False):
    """How many values are other than 0, over axes as for `sum`.
    Stream: per block.
    Also: np.count_nonzero
    >>> x = array([3, 1, 5])
    >>> count_nonzero(x > 2, axis=-1)
    2"""
    return sum(array(a) != 0, axis, keepdims)

def any(a, axis=None, keepdims=False):
    """Whether some value is other than 0, over axes as for `sum`.
    Stream: per block.
    Also: np.any .any
    >>> x = array([3, 1, 5])
    >>> any(x > 4, axis=-1)
    1"""
    return count_nonzero(a, axis, keepdims) > 0

def all(a, axis=None, keepdims=False):
    """Whether every value is other than 0, over axes as for `sum`.
    Stream: per block.
    Also: np.all .all
    >>> x = array([3, 1, 5])
    >>> all(x > 4, axis=-1)
    0"""
    return sum(array(a) == 0, axis, keepdims) == 0

def nanmean(a, axis=None, keepdims=False):
    """The mean of the values that are not NaN, over axes as for `sum`.
    Stream: per block.
    Also: np.nanmean
    >>> x = array([3, nan, 5])
    >>> nanmean(x, axis=-1)
    4"""
    return sum(where(isnan(a), 0, a), axis, keepdims) / sum(~isnan(a), axis, keepdims)

def nanmin(a, axis=None, keepdims=False):
    """The least value that is not NaN, over axes as for `sum`.
    Stream: per block.
    Also: np.nanmin
    >>> x = array([3, nan, 5])
    >>> nanmin(x, axis=-1)
    3"""
    if array(a).dtype.kind != "f":
        return min(a, axis, keepdims)
    return where(all(isnan(a), axis, keepdims), nan, min(where(isnan(a), inf, a), axis, keepdims))

def nanmax(a, axis=None, keepdims=False):
    """The greatest value that is not NaN, over axes as for `sum`.
    Stream: per block.
    Also: np.nanmax
    >>> x = array([3, nan, 5])
    >>> nanmax(x, axis=-1)
    5"""
    if array(a).dtype.kind != "f":
        return max(a, axis, keepdims)
    return where(all(isnan(a), axis, keepdims), nan, max(where(isnan(a), -inf, a), axis, keepdims))

def dot(a, b):
    """The sums of the products along the last axis of a, and the only or the first axis of b, which has at most two.
    Unlike `@`, it keeps integers exact.
    Stream: per block.
    Also: np.dot .dot
    >>> x = array([3, 1, 5])
    >>> dot(x, x)
    35"""
    a, b = array(a), array(b)
    if a.ndim == 0 or b.ndim == 0:
        return a * b
    assert b.ndim <= 2, f"b has over two axes: it is {b}; @ multiplies stacks of matrices"
    assert a.shape[-1] == b.shape[0], f"{a} and {b} clash"
    if b.ndim == 1:
        return sum(a * b, -1)
    return a @ b if a.dtype.kind == "f" or a.dtype.kind == "c" else sum(a[..., None] * b, -2)

def outer(a, b):
    """Each element of a, in a row of its own, times each element of b.
    Stream: pointwise.
    Also: np.outer
    >>> x = array([1, 2])
    >>> outer(x, [1, 10])
    [[1, 10], [2, 20]]"""
    return ravel(a)[:, None] * ravel(b)

def trace(a, offset=0, axis1=0, axis2=1):
    """The sum of a diagonal of the matrices that the two axes make.
    Stream: per block.
    Also: np.trace .trace
    >>> x = array([[1, 2], [3, 4]])
    >>> trace(x)
    5"""
    a = moveaxis(a, (axis1, axis2), (-2, -1))
    return sum(where(eye(a.shape[-2], a.shape[-1], offset), a, 0), (-2, -1))

def trapezoid(y, x=None, dx=1.0, axis=-1):
    """The integral along an axis by the trapezoidal rule, over the places x or in steps of dx.
    Stream: per block. It includes the step from the block before.
    Also: np.trapezoid scipy.integrate.trapezoid
    >>> x = array([3, 1, 5])
    >>> trapezoid(x)
    5"""
    y = moveaxis(y, axis, -1)
    steps = dx if x is None else diff(x if array(x).ndim == 1 else moveaxis(x, axis, -1))
    return sum((y[..., 1:] + y[..., :-1]) * steps / 2, -1)

def cumulative_trapezoid(y, x=None, dx=1.0, axis=-1, initial=None):
    """The running integral, as `trapezoid`. With `initial=0` it starts with 0, and so is as long as y.
    Stream: continuous.
    Also: scipy.integrate.cumulative_trapezoid
    >>> x = array([3, 1, 5])
    >>> cumulative_trapezoid(x, initial=0)
    [0, 2, 5]"""
    assert initial is None or initial == 0, f"initial is {initial}; use 0 or None"
    y = moveaxis(y, axis, -1)
    steps = dx if x is None else diff(x if array(x).ndim == 1 else moveaxis(x, axis, -1))
    areas = (y[..., 1:] + y[..., :-1]) * steps / 2
    if initial is not None:
        areas = concatenate((zeros(areas.shape[:-1])[..., None], areas), -1)
    return moveaxis(cumsum(areas, -1), -1, axis)

def gradient(f, spacing=1.0, *, axis=None):
    """The slope along an axis by central differences, and by one-sided ones at the ends. The spacing is a step, or the
    samples' places. Above rank 1 it needs `axis`.
    Stream: refused. Leave out the ends, as in (x[2:] - x[:-2]) / 2.
    Also: np.gradient
    >>> x = array([1, 4, 9, 16])
    >>> gradient(x, axis=-1)
    [3, 4, 6, 7]"""
    assert axis is not None or array(f).ndim == 1, f"name the axis of {f}, as in axis=-1"
    along = -1 if axis is None else axis
    f = moveaxis(f, along, -1)
    slopes = diff(f) / (spacing if array(spacing).ndim == 0 else diff(spacing))
    if array(spacing).ndim == 0:
        inner = (f[..., 2:] - f[..., :-2]) / (2 * spacing)
    else:
        # Each side's slope counts by the other side's step.
        steps = diff(spacing)
        inner = (slopes[..., :-1] * steps[1:] + slopes[..., 1:] * steps[:-1]) / (steps[1:] + steps[:-1])
    return moveaxis(concatenate((slopes[..., 0, None], inner, slopes[..., -1, None]), -1), -1, along)
