# Shapes

def len(a):
    """The length of the first axis, or the number of a tuple's items.
    Stream: per block. Along time it is the block's length.
    >>> x = array([4, 5, 6])
    >>> len(x)
    3"""
    builtin

def size(a, axis=None):
    """The number of elements: in all, or along an axis or a tuple of them.
    Stream: per block. Along time it counts those of the block.
    >>> x = array([[1, 2, 3], [4, 5, 6]])
    >>> size(x, -1)
    3"""
    builtin

def reshape(a, shape):
    """The same elements, in row-major order, under another shape. One length may be -1, which is what the others leave.
    Stream: continuous. The axes before time must keep their number of elements. A row that a block leaves unfinished
    waits for the next.
    >>> x = array([1, 2, 3, 4])
    >>> reshape(x, (-1, 2))
    [[1, 2], [3, 4]]"""
    builtin

def transpose(a, axes=None):
    """Puts the axes in this order, or reverses them, as `a.T` does.
    Stream: pointwise.
    >>> x = array([[1, 2], [3, 4]])
    >>> transpose(x)
    [[1, 3], [2, 4]]"""
    builtin

def swapaxes(a, axis1, axis2):
    """Exchanges two axes.
    Stream: pointwise.
    >>> x = array([[1, 2], [3, 4]])
    >>> swapaxes(x, 0, -1)
    [[1, 3], [2, 4]]"""
    builtin

def concatenate(arrays, axis=0):
    """Joins arrays along an axis that they have.
    Stream: continuous. Along time it can put fixed values before the signal and after it; the flush gives the latter.
    >>> x = array([1, 2])
    >>> concatenate(([0], x))
    [0, 1, 2]"""
    builtin

def stack(arrays, axis=0):
    """Joins arrays of one shape along a new axis.
    Stream: pointwise.
    >>> x = array([1, 2])
    >>> stack((x, -x))
    [[1, 2], [-1, -2]]"""
    builtin

def take(a, indices, axis=None, mode="raise"):
    """The elements at integer indices along an axis, or of the flattened array. Negative indices count from the end,
    and one that is out of range is an error of the read. With the mode "clip", all are moved to the nearest end,
    and with "wrap" they go round.
    Stream: pointwise. That is with the signal as the indices. Indices into the signal are positions within each block.
    >>> x = array([2, 0, -1])
    >>> take([10, 20, 30], int32(x) % 3)
    [30, 10, 30]"""
    builtin

def roll(a, shift, axis=None):
    """Moves the elements onward, and brings those that leave the end to the start.
    Stream: refused. To delay a signal by n samples, write concatenate((zeros(n), x[:-n])).
    >>> x = array([1, 2, 3])
    >>> roll(x, 1, axis=-1)
    [3, 1, 2]"""
    builtin

def diff(a, n=1, axis=-1):
    """The differences between neighbours, taken n times over.
    Stream: continuous.
    >>> x = array([1, 4, 9, 16])
    >>> diff(x)
    [3, 5, 7]"""
    builtin
