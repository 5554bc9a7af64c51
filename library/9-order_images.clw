# Images

def convolve2d(in1, in2, mode="full", boundary="fill", fillvalue=0):
    """The convolution of the last two axes with a kernel, in floating point. The mode "same" gives the image's shape, and
    "valid" the values to which all of the kernel contributes. Beyond the edges lies fillvalue, or with the boundary
    "wrap" the other side, or with "symm" the reflection.
    Stream: continuous. Time may count the images, or their rows or columns.
    Also: signal.convolve2d
    >>> x = array([1, 2, 3])
    >>> convolve2d(x[None], [[1, 1]], "valid")[0]
    [3, 5]"""
    builtin

def gaussian_filter(input, sigma, order=0, output=None, mode="reflect", cval=0, truncate=4.0, radius=None, axes=None):
    """Smooths all axes, or `axes`, with a bell of standard deviation sigma, in pixels, or with its derivative of some
    order. A sigma of 0 leaves its axis alone. The edges are as for `median_filter`. The result of integers is floating.
    Stream: continuous. As `median_filter`.
    Also: ndimage.gaussian_filter
    >>> x = array([0, 0, 1, 0, 0])
    >>> gaussian_filter(x, 0.5, axes=-1)
    [0.0002639, 0.1065, 0.7866, 0.1065, 0.0002639]"""
    builtin

def uniform_filter(input, size=3, output=None, mode="reflect", cval=0, origin=0, axes=None):
    """The mean of a window, which is placed as for `median_filter`. The result of integers is floating.
    Stream: continuous. As `median_filter`.
    Also: ndimage.uniform_filter
    >>> x = array([0, 3, 6, 0])
    >>> uniform_filter(x, 3, axes=-1)
    [1, 3, 3, 2]"""
    builtin
