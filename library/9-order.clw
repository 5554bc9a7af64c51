# Order

def sort(a, axis=-1, kind=None):
    """The values in ascending order along an axis, by default the last, or with None those of the flattened array. NaN
    comes last.
    Stream: refused. Frames can be sorted, and medfilt runs on.
    Also: np.sort
    >>> x = array([3, 1, 2])
    >>> sort(x)
    [1, 2, 3]"""
    builtin

def argsort(a, axis=-1, kind=None):
    """The positions that `sort` takes its values from. Equal values keep their order, whatever the kind.
    Stream: refused. Frames can be sorted.
    Also: np.argsort .argsort
    >>> x = array([3, 1, 3, 2])
    >>> argsort(x)
    [1, 3, 0, 2]"""
    builtin

def top_k(x, k):
    """The k greatest values of the last axis, from the greatest down, and their positions. Of equals the earlier comes
    first, and NaN counts as the greatest.
    Stream: refused. It takes frames, such as spectra.
    Results: values indices
    >>> x = array([3, 9, 1, 7])
    >>> top_k(x, 2).indices
    [1, 3]"""
    builtin

def median(a, axis=None, keepdims=False):
    """The middle value, or the mean of the middle two, over axes as for `sum`. It is NaN if a value is.
    Stream: per block.
    Also: np.median
    >>> x = array([3, 1, 8, 5])
    >>> median(x, axis=-1)
    4"""
    builtin

def quantile(a, q, axis=None, method="linear", keepdims=False):
    """The value that the fraction q of the values lies below, over axes as for `sum`. The axes of q come first. Between
    two values, the other methods are "lower", "higher", "midpoint" and "nearest".
    Stream: per block.
    Also: np.quantile
    >>> x = array([10, 30, 20])
    >>> quantile(x, 0.25, axis=-1)
    15"""
    builtin

def percentile(a, q, axis=None, method="linear", keepdims=False):
    """As `quantile`, with q from 0 to 100.
    Stream: per block.
    Also: np.percentile
    >>> x = array([10, 30, 20])
    >>> percentile(x, 75, axis=-1)
    25"""
    builtin

def searchsorted(a, v, side="left"):
    """For each of v, how many of the ascending values a are less, or with the side "right" not greater.
    Stream: pointwise. That is with the signal as v.
    Also: np.searchsorted .searchsorted
    >>> x = array([5, 20, 25])
    >>> searchsorted([10, 20, 30], x)
    [0, 1, 2]"""
    builtin

def interp(x, xp, fp, left=None, right=None, period=None):
    """The values at x of the straight lines through the points (xp, fp), where xp ascends. Beyond the ends they are
    `left` and `right`, by default the end values.
    Stream: pointwise. That is with the signal as x.
    Also: np.interp
    >>> x = array([0, 1.5, 9])
    >>> interp(x, [1, 2, 4], [10, 20, 0])
    [10, 15, 0]"""
    assert period is None, "period is not built; give x % period, with a point at either end"
    assert not iscomplexobj(x) and not iscomplexobj(xp), "x and xp must be real"
    xp, fp = array(xp), 1.0 * array(fp)
    assert xp.ndim == 1 and fp.ndim == 1, f"xp is {xp} and fp is {fp}, but each must have one axis"
    assert len(xp) == len(fp) and len(xp) > 0, f"xp is {xp} and fp is {fp}, but they need one length, of 1 or more"
    above = searchsorted(xp, x, "right")
    x0, x1 = take(xp, above - 1, mode="clip"), take(xp, above, mode="clip")
    f0, f1 = take(fp, above - 1, mode="clip"), take(fp, above, mode="clip")
    y = where((x == x0) | (x0 == x1) | (f0 == f1), f0, f0 + (f1 - f0) * ((x - x0) / (x1 - x0)))
    if left is not None:
        y = where(above == 0, left, y)
    if right is not None:
        y = where((above == len(xp)) & (x != x0), right, y)
    return where(isnan(x), nan, y)

def medfilt(volume, kernel_size=3):
    """The running median of an odd number of values, with zeros beyond the ends. It is along the last axis, unless there
    is a size for each axis; `signal.medfilt` is along all, as in SciPy. NaN counts as the greatest value.
    Stream: continuous. A median comes when its last sample has, and the flush gives the rest.
    Also: signal.medfilt
    >>> x = array([1, 9, 2, 3, 4])
    >>> medfilt(x, 3)
    [1, 2, 3, 3, 3]"""
    builtin

def median_filter(input, size=None, footprint=None, output=None, mode="reflect", cval=0, origin=0, axes=None):
    """The median of a window over all axes, or over `axes`. Of an even number it is the greater of the middle two. Beyond
    the ends of a b c d lie: b a with the mode "reflect", c b with "mirror", a a with "nearest", c d with "wrap", and
    cval with "constant". A positive origin moves the window back.
    Stream: continuous. As `medfilt`. The mode "wrap" is refused along time.
    Also: ndimage.median_filter
    >>> x = array([1, 9, 2, 3, 4])
    >>> median_filter(x, 3, axes=-1)
    [1, 2, 3, 3, 4]"""
    builtin

def maximum_filter1d(input, size, axis=-1, output=None, mode="reflect", cval=0, origin=0):
    """The running maximum along an axis, with windows and ends as for `median_filter`. It is NaN if a value is.
    Stream: continuous. As `median_filter`.
    Also: ndimage.maximum_filter1d
    >>> x = array([1, 9, 2, 3, 4])
    >>> maximum_filter1d(x, 3)
    [9, 9, 9, 4, 4]"""
    builtin

def minimum_filter1d(input, size, axis=-1, output=None, mode="reflect", cval=0, origin=0):
    """The running minimum, as `maximum_filter1d`.
    Stream: continuous. As `median_filter`.
    Also: ndimage.minimum_filter1d
    >>> x = array([1, 9, 2, 3, 4])
    >>> minimum_filter1d(x, 3)
    [1, 1, 2, 2, 3]"""
    builtin
