# Making arrays

def array(object):
    """A list of numbers, or of arrays of one shape, as one array.
    Stream: pointwise.
    >>> x = array([1, 2])
    >>> array([x, 2 * x])
    [[1, 2], [2, 4]]"""
    builtin

def full(shape, fill_value):
    """An array that has one value everywhere.
    Stream: pointwise.
    >>> x = array([1, 2])
    >>> x + full(x.shape, 0.5)
    [1.5, 2.5]"""
    builtin

def zeros(shape):
    """An array of 0.
    Stream: pointwise.
    >>> x = array([1, 2])
    >>> x + zeros(x.shape)
    [1, 2]"""
    return full(shape, 0.0)

def ones(shape):
    """An array of 1.
    Stream: pointwise.
    >>> x = array([1, 2])
    >>> x + ones(x.shape)
    [2, 3]"""
    return full(shape, 1.0)

def arange(start=None, stop=None, step=1):
    """The values from start, in steps, that lie before stop. `arange(n)` counts from 0 to n - 1.
    Stream: continuous. It goes on from block to block where it meets the signal sample by sample, or has a length from
    `len` or `shape`.
    >>> x = array([5, 5, 5])
    >>> x * arange(x.shape[-1])
    [0, 5, 10]"""
    builtin

def linspace(start, stop, num=50, endpoint=True):
    """num values in even steps from start to stop. Without `endpoint`, stop itself is left out.
    Stream: constant. With a length from `len` or `shape`, it has that of each block.
    >>> linspace(0, 1, 5)
    [0, 0.25, 0.5, 0.75, 1]"""
    builtin

def oscillator(frequency, n):
    """`exp(2j * pi * frequency * arange(n))`, with the frequency in cycles a sample. It keeps its phase in 64-bit
    integers, and so stays clean for any number of samples.
    Stream: continuous. It goes on from block to block where it meets the signal sample by sample, or has a length from
    `len` or `shape`. It keeps its phase when the frequency changes.
    >>> x = array([2, 2, 2])
    >>> x * oscillator(0.25, x.shape[-1])
    [2, 2j, -2]"""
    builtin

def window(name, n, parameter=nan):
    """LabVIEW's window of n points, periodic and unscaled. The name is a code of `clw_window`, or one of `rectangle
    hanning hamming blackman_harris exact_blackman blackman flat_top blackman_harris_4 blackman_harris_7
    low_sidelobe blackman_nuttall triangle bartlett_hanning bohman parzen welch kaiser dolph_chebyshev gaussian`.
    Stream: constant. With a length from `len` or `shape`, it has that of each block.
    >>> window(hanning, 4)
    [0, 0.5, 1, 0.5]"""
    builtin

def uniform(low=0, high=1, size, seed=0):
    """Random values from low to high, in an array of the shape `size`. They are the same at every run, until the seed
    changes. Each call in a text has its own.
    Stream: continuous. It goes on from block to block where it meets the signal sample by sample, or has a length from
    `len` or `shape`.
    >>> x = array([1, 2, 3])
    >>> x + floor(uniform(size=x.shape))
    [1, 2, 3]"""
    builtin

def normal(loc=0, scale=1, size, seed=0):
    """Gaussian noise of the mean `loc` and the standard deviation `scale`. Otherwise as `uniform`.
    Stream: continuous. It goes on from block to block where it meets the signal sample by sample, or has a length from
    `len` or `shape`.
    >>> x = array([1, 2, 3])
    >>> round(x + normal(scale=0.1, size=x.shape))
    [1, 2, 3]"""
    builtin
