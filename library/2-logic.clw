# Choosing and testing

def where(condition, x=None, y=None):
    """x where the condition is not 0, and y elsewhere. Without those two it is `nonzero`.
    Stream: pointwise.
    Also: np.where
    >>> x = array([-1, 2])
    >>> where(x > 0, x, 9)
    [9, 2]"""
    builtin

def minimum(x1, x2):
    """The lesser of two values. A NaN wins.
    Stream: pointwise.
    Also: np.minimum
    >>> x = array([-1, 2])
    >>> minimum(x, 0)
    [-1, 0]"""
    builtin

def maximum(x1, x2):
    """The greater of two values. A NaN wins.
    Stream: pointwise.
    Also: np.maximum
    >>> x = array([-1, 2])
    >>> maximum(x, 0)
    [0, 2]"""
    builtin

def clip(a, a_min=None, a_max=None):
    """Limits values to a range. A bound of None limits nothing.
    Stream: pointwise.
    Also: np.clip .clip
    >>> x = array([-3, 0.5, 3])
    >>> clip(x, -1, 1)
    [-1, 0.5, 1]"""
    builtin

def logical_and(x1, x2):
    """Whether both are other than 0.
    Stream: pointwise.
    Also: np.logical_and
    >>> x = array([0, 1, 3])
    >>> logical_and(x, x < 2)
    [0, 1, 0]"""
    return (x1 != 0) & (x2 != 0)

def logical_or(x1, x2):
    """Whether either is other than 0.
    Stream: pointwise.
    Also: np.logical_or
    >>> x = array([-2, 0, 3])
    >>> logical_or(x < -1, x > 1)
    [1, 0, 1]"""
    return (x1 != 0) | (x2 != 0)

def logical_xor(x1, x2):
    """Whether just one is other than 0.
    Stream: pointwise.
    Also: np.logical_xor
    >>> x = array([0, 1, 3])
    >>> logical_xor(x, x < 2)
    [1, 0, 1]"""
    return (x1 != 0) != (x2 != 0)

def logical_not(x):
    """Whether a value is 0.
    Stream: pointwise.
    Also: np.logical_not
    >>> x = array([0, 3])
    >>> logical_not(x)
    [1, 0]"""
    return x == 0

def isnan(x):
    """Whether a value is NaN.
    Stream: pointwise.
    Also: np.isnan
    >>> x = array([1, nan, inf])
    >>> isnan(x)
    [0, 1, 0]"""
    builtin

def isinf(x):
    """Whether a value is infinite.
    Stream: pointwise.
    Also: np.isinf
    >>> x = array([1, nan, inf])
    >>> isinf(x)
    [0, 0, 1]"""
    builtin

def isfinite(x):
    """Whether a value is neither NaN nor infinite.
    Stream: pointwise.
    Also: np.isfinite
    >>> x = array([1, nan, inf])
    >>> isfinite(x)
    [1, 0, 0]"""
    builtin

def iscomplexobj(x):
    """Whether the type of x is complex. The answer is one setting, so `if` can choose by it.
    Stream: constant.
    Also: np.iscomplexobj
    >>> x = array([1, 2j])
    >>> iscomplexobj(x)
    1"""
    builtin
