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
    Also: np.size
    >>> x = array([[1, 2, 3], [4, 5, 6]])
    >>> size(x, -1)
    3"""
    builtin

def reshape(a, shape):
    """The same elements, in row-major order, under another shape. One length may be -1, which is what the others leave.
    Stream: continuous. The axes before time must keep their number of elements. A row that a block leaves unfinished
    waits for the next.
    Also: np.reshape .reshape
    >>> x = array([1, 2, 3, 4])
    >>> reshape(x, (-1, 2))
    [[1, 2], [3, 4]]"""
    builtin

def transpose(a, axes=None):
    """Puts the axes in this order, or reverses them, as `a.T` does.
    Stream: pointwise.
    Also: np.transpose .transpose
    >>> x = array([[1, 2], [3, 4]])
    >>> transpose(x)
    [[1, 3], [2, 4]]"""
    builtin

def swapaxes(a, axis1, axis2):
    """Exchanges two axes.
    Stream: pointwise.
    Also: np.swapaxes .swapaxes
    >>> x = array([[1, 2], [3, 4]])
    >>> swapaxes(x, 0, -1)
    [[1, 3], [2, 4]]"""
    builtin

def concatenate(arrays, axis=0):
    """Joins arrays along an axis that they have.
    Stream: continuous. Along time it can put fixed values before the signal and after it; the flush gives the latter.
    Also: np.concatenate
    >>> x = array([1, 2])
    >>> concatenate(([0], x))
    [0, 1, 2]"""
    builtin

def stack(arrays, axis=0):
    """Joins arrays of one shape along a new axis.
    Stream: pointwise.
    Also: np.stack
    >>> x = array([1, 2])
    >>> stack((x, -x))
    [[1, 2], [-1, -2]]"""
    builtin

def take(a, indices, axis=None, mode="raise"):
    """The elements at integer indices along an axis, or of the flattened array. Negative indices count from the end,
    and one that is out of range is an error of the read. With the mode "clip", all are moved to the nearest end,
    and with "wrap" they go round.
    Stream: pointwise. That is with the signal as the indices. Indices into the signal are positions within each block.
    Also: np.take .take
    >>> x = array([2, 0, -1])
    >>> take([10, 20, 30], int32(x) % 3)
    [30, 10, 30]"""
    builtin

def roll(a, shift, axis=None):
    """Moves the elements onward, and brings those that leave the end to the start.
    Stream: refused. To delay a signal by n samples, write concatenate((zeros(n), x[:-n])).
    Also: np.roll
    >>> x = array([1, 2, 3])
    >>> roll(x, 1, axis=-1)
    [3, 1, 2]"""
    builtin

def diff(a, n=1, axis=-1):
    """The differences between neighbours, taken n times over.
    Stream: continuous.
    Also: np.diff
    >>> x = array([1, 4, 9, 16])
    >>> diff(x)
    [3, 5, 7]"""
    builtin

def ravel(a):
    """The elements in row-major order, along one axis.
    Stream: continuous. Time must be the first axis that is longer than 1.
    Also: np.ravel .flatten .ravel
    >>> x = array([[1, 2], [3, 4]])
    >>> ravel(x)
    [1, 2, 3, 4]"""
    return reshape(a, -1)

def squeeze(a, axis=None):
    """Drops axes of length 1: those named, or all.
    Stream: pointwise.
    Also: np.squeeze .squeeze
    >>> x = array([1, 2])
    >>> squeeze(x[None])
    [1, 2]"""
    builtin

def expand_dims(a, axis):
    """Adds axes of length 1, at these places of the result.
    Stream: pointwise.
    Also: np.expand_dims
    >>> x = array([1, 2])
    >>> expand_dims(x, 0)
    [[1, 2]]"""
    builtin

def moveaxis(a, source, destination):
    """Moves axes, and keeps the order of the others.
    Stream: pointwise.
    Also: np.moveaxis
    >>> x = array([[1, 2], [3, 4]])
    >>> moveaxis(x, 0, -1)
    [[1, 3], [2, 4]]"""
    builtin

def flip(m, axis=None):
    """Reverses the elements along these axes, or along all.
    Stream: refused. A stream cannot start with its end, but frames can be reversed.
    Also: np.flip
    >>> x = array([1, 2, 3])
    >>> flip(x, axis=-1)
    [3, 2, 1]"""
    builtin

def tile(A, reps):
    """Repeats the whole array along each axis. A tuple of counts is for the last axes.
    Stream: refused. Along an axis of channels it streams.
    Also: np.tile
    >>> x = array([1, 2])
    >>> tile(x, 2)
    [1, 2, 1, 2]"""
    builtin

def repeat(a, repeats, axis=None):
    """Repeats each element so many times, along an axis or in the flattened array.
    Stream: continuous.
    Also: np.repeat .repeat
    >>> x = array([1, 2])
    >>> repeat(x, 2, axis=-1)
    [1, 1, 2, 2]"""
    builtin

def pad(array, pad_width, mode="constant", constant_values=0):
    """Adds elements before and after each axis: one width for all, (before, after), or such a pair for each axis. The
    other modes are "edge", "reflect", "symmetric" and "wrap".
    Stream: continuous. The mode "wrap" is refused along time.
    Also: np.pad
    >>> x = array([1, 2])
    >>> pad(x, (2, 1))
    [0, 0, 1, 2, 0]"""
    builtin

def take_along_axis(arr, indices, axis=-1):
    """From each row along the axis, the elements at that row of the indices, as `argmax` with `keepdims` gives them.
    Stream: per block. The indices are positions within the block.
    Also: np.take_along_axis
    >>> x = array([[1, 7], [9, 4]])
    >>> take_along_axis(x, argmax(x, -1, keepdims=True), -1)
    [[7], [9]]"""
    builtin
