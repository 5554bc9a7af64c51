# Reductions

def sum(a, axis=None, keepdims=False):
    """The sum. Over one axis, a tuple of them, or all; `keepdims` leaves those with length 1. It is compensated, so its
    error does not grow with the number of values.
    Stream: per block.
    >>> x = array([3, 1, 5])
    >>> sum(x, axis=-1)
    9"""
    builtin

def mean(a, axis=None, keepdims=False):
    """The mean, over axes as for `sum`.
    Stream: per block.
    >>> x = array([3, 1, 5])
    >>> mean(x, axis=-1)
    3"""
    return sum(a, axis, keepdims) / size(a, axis)

def var(a, axis=None, ddof=0, keepdims=False):
    """The variance: the sum of the squared deviations, over their number less `ddof`.
    Stream: per block.
    >>> x = array([3, 1, 5])
    >>> var(x, axis=-1, ddof=1)
    4"""
    # In two passes: the squares' mean less the mean's square would cancel.
    squares = abs2(array(a) - mean(a, axis, keepdims=True))
    return sum(squares, axis, keepdims) / maximum(size(a, axis) - ddof, 0)

def std(a, axis=None, ddof=0, keepdims=False):
    """The standard deviation, which is the root of `var`.
    Stream: per block.
    >>> x = array([3, 1, 5])
    >>> std(x, axis=-1, ddof=1)
    2"""
    return sqrt(var(a, axis, ddof, keepdims))

def min(a, axis=None, keepdims=False):
    """The least value, over axes as for `sum`. A NaN wins.
    Stream: per block.
    >>> x = array([3, 1, 5])
    >>> min(x, axis=-1)
    1"""
    builtin

def max(a, axis=None, keepdims=False):
    """The greatest value, over axes as for `sum`. A NaN wins.
    Stream: per block.
    >>> x = array([3, 1, 5])
    >>> max(x, axis=-1)
    5"""
    builtin

def argmin(a, axis=None, keepdims=False):
    """The position of the first least value, along an axis or in the flattened array.
    Stream: per block. The position is within the block.
    >>> x = array([3, 1, 5])
    >>> argmin(x, axis=-1)
    1"""
    builtin

def argmax(a, axis=None, keepdims=False):
    """The position of the first greatest value, along an axis or in the flattened array.
    Stream: per block. The position is within the block.
    >>> x = array([3, 1, 5])
    >>> argmax(x, axis=-1)
    2"""
    builtin

def cumsum(a, axis=None):
    """The running sum, along an axis or through the flattened array.
    Stream: continuous.
    >>> x = array([3, 1, 5])
    >>> cumsum(x, axis=-1)
    [3, 4, 9]"""
    builtin

def histogram(x, bins, low, high):
    """I64 counts of the last axis in equal bins. The last bin includes `high`; NaN and values outside are left out.
    Stream: per block.
    >>> x = array([-1, 0.5, 0.7, 2])
    >>> histogram(x, 4, -2, 2)
    [0, 1, 2, 1]"""
    builtin
