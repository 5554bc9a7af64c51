# Lists

def nonzero(a):
    """For each axis, the positions at which a is not 0, in row-major order. They index as they are: `x[nonzero(x > 0)]`
    is `x[x > 0]`.
    Stream: continuous. Positions count from the signal's start. Time must be the first axis that is longer than 1.
    Also: np.nonzero .nonzero
    Results: ...
    >>> x = array([0, 4, 0, 7])
    >>> nonzero(ravel(x) > 1)[0]
    [1, 3]"""
    builtin

def flatnonzero(a):
    """The positions in the flattened array at which it is not 0.
    Stream: continuous. As `nonzero`.
    Also: np.flatnonzero
    >>> x = array([0, 4, 0, 7])
    >>> flatnonzero(x > 1)
    [1, 3]"""
    return nonzero(ravel(a))[0]

def bincount(x, weights=None, minlength=0):
    """How often each integer from 0 to the greatest occurs, which may be up to 2^24 - 1. There are at least `minlength`.
    Stream: per block.
    Also: np.bincount
    >>> x = array([3, 1, 3])
    >>> bincount(int32(abs(ravel(x))))
    [0, 1, 0, 2]"""
    builtin

def find_peaks(x, height=None, threshold=None, distance=None, prominence=None, width=None, wlen=None, rel_height=0.5,
               plateau_size=None):
    """The positions of the local maxima along the last axis, and the properties that SciPy gives for the conditions, such
    as `properties.peak_heights`, with each peak's `channel`. A condition is the least value, or (least, most), and may
    be an array that broadcasts to x. Of equal peaks within `distance`, the first stays.
    Stream: continuous. A peak comes once it is certain. Prominence and width need wlen.
    Also: signal.find_peaks
    Results: ...
    >>> x = array([0, 5, 1, 2, 0, 7, 7, 7, 3])
    >>> find_peaks(x, height=3).peaks
    [1, 6]"""
    builtin

def crossings(x, level, hysteresis=0, slope="rising"):
    """The fractional positions at which the straight lines between the samples of the last axis reach a level: "rising",
    "falling" or "both". Each crossing needs the signal to have been over `hysteresis` away, on the side that it comes
    from, since the last. With channels there is an index for each axis, as from `nonzero`, and the positions come last.
    Stream: continuous. Positions count from the signal's start.
    Results: ...
    >>> x = array([0, 4, 1.5, 3, 0, 8])
    >>> crossings(ravel(x), 2, hysteresis=1)
    [0.5, 4.25]"""
    builtin

def records(x, at, length, before=0):
    """A record of the last axis for each position, which is rounded up: `before` samples, and then the rest from the
    position on. Beyond the signal's ends there are zeros. Every channel gives one, unless `at` is a tuple with an index
    for each axis.
    Stream: continuous. That is with the positions of events. A record comes when its last sample has.
    >>> x = array([1, 2, 9, 4, 5, 8, 7])
    >>> records(x, flatnonzero(ravel(x) > 7), 3, before=1)
    [[2, 9, 4], [5, 8, 7]]"""
    builtin
