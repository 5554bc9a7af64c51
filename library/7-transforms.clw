# Transforms

def fft(a, n=None, axis=-1):
    """The Fourier transform along an axis, unscaled and with DC first. With n, the axis is first cut or padded with
    zeros to that length.
    Stream: per block. The inverse of such a value is a signal again, and is refused as a result; `fir` filters a
    stream.
    Also: np.fft.fft
    >>> x = array([1, 2, 3, 4])
    >>> fft(x)
    [10, -2 + 2j, -2, -2 - 2j]"""
    builtin

def ifft(a, n=None, axis=-1):
    """The inverse of `fft`, which divides by the length.
    Stream: per block. See `fft`.
    Also: np.fft.ifft
    >>> x = array([4, 0, 0, 0])
    >>> ifft(x)
    [1, 1, 1, 1]"""
    builtin

def rfft(a, n=None, axis=-1):
    """The bins 0 to n // 2 of the transform of real values.
    Stream: per block. See `fft`.
    Also: np.fft.rfft
    >>> x = array([1, 2, 3, 4])
    >>> rfft(x)
    [10, -2 + 2j, -2]"""
    builtin

def irfft(a, n=None, axis=-1):
    """The inverse of `rfft`: n real values, by default twice the bins less one.
    Stream: per block. See `fft`.
    Also: np.fft.irfft
    >>> x = array([4, 0, 0])
    >>> irfft(x, 4)
    [1, 1, 1, 1]"""
    builtin

def fft2(a, s=None, axes=(-2, -1)):
    """`fft` along two axes, with their lengths in s.
    Stream: per block. See `fft`.
    Also: np.fft.fft2
    >>> x = array([[1, 2], [3, 4]])
    >>> fft2(x)
    [[10, -2], [-4, 0]]"""
    builtin

def ifft2(a, s=None, axes=(-2, -1)):
    """`ifft` along two axes, with their lengths in s.
    Stream: per block. See `fft`.
    Also: np.fft.ifft2
    >>> x = array([[4, 0], [0, 0]])
    >>> ifft2(x)
    [[1, 1], [1, 1]]"""
    builtin

def rfft2(a, s=None, axes=(-2, -1)):
    """`rfft` along two axes, with their lengths in s. The last of them is the real one.
    Stream: per block. See `fft`.
    Also: np.fft.rfft2
    >>> x = array([[1, 2], [3, 4]])
    >>> rfft2(x)
    [[10, -2], [-4, 0]]"""
    builtin

def irfft2(a, s=None, axes=(-2, -1)):
    """`irfft` along two axes, with their lengths in s. The last of them is the real one.
    Stream: per block. See `fft`.
    Also: np.fft.irfft2
    >>> x = array([[4, 0], [0, 0]])
    >>> irfft2(x, s=(2, 2))
    [[1, 1], [1, 1]]"""
    builtin

def fftn(a, s=None, axes=None):
    """`fft` along several axes, by default all, with their lengths in s.
    Stream: per block. See `fft`.
    Also: np.fft.fftn
    >>> x = array([[1, 2], [3, 4]])
    >>> fftn(x)
    [[10, -2], [-4, 0]]"""
    builtin

def ifftn(a, s=None, axes=None):
    """`ifft` along several axes, by default all, with their lengths in s.
    Stream: per block. See `fft`.
    Also: np.fft.ifftn
    >>> x = array([[4, 0], [0, 0]])
    >>> ifftn(x)
    [[1, 1], [1, 1]]"""
    builtin

def rfftn(a, s=None, axes=None):
    """`rfft` along several axes, by default all, with their lengths in s. The last of them is the real one.
    Stream: per block. See `fft`.
    Also: np.fft.rfftn
    >>> x = array([[1, 2], [3, 4]])
    >>> rfftn(x)
    [[10, -2], [-4, 0]]"""
    builtin

def irfftn(a, s=None, axes=None):
    """`irfft` along several axes, by default all, with their lengths in s. The last of them is the real one.
    Stream: per block. See `fft`.
    Also: np.fft.irfftn
    >>> x = array([[4, 0], [0, 0]])
    >>> irfftn(x, s=(2, 2))
    [[1, 1], [1, 1]]"""
    builtin

def fftshift(x, axes=None):
    """Moves DC to the middle. Above rank 1 it needs `axes`, so that channels are not shifted by mistake.
    Stream: refused. It is for the bins of a transform, where it streams as they do.
    Also: np.fft.fftshift
    >>> x = array([0, 1, 2, -2, -1])
    >>> fftshift(x, axes=-1)
    [-2, -1, 0, 1, 2]"""
    builtin

def ifftshift(x, axes=None):
    """The inverse of `fftshift`.
    Stream: refused. It is for the bins of a transform, where it streams as they do.
    Also: np.fft.ifftshift
    >>> x = array([-2, -1, 0, 1, 2])
    >>> ifftshift(x, axes=-1)
    [0, 1, 2, -2, -1]"""
    builtin

def fftfreq(n, d=1):
    """The frequency of each bin of `fft`, for n samples that are d apart.
    Stream: constant. With a length from `len` or `shape`, it has that of each block.
    Also: np.fft.fftfreq
    >>> fftfreq(4, 0.1)
    [0, 2.5, -5, -2.5]"""
    builtin

def rfftfreq(n, d=1):
    """The frequency of each bin of `rfft`, for n samples that are d apart.
    Stream: constant. With a length from `len` or `shape`, it has that of each block.
    Also: np.fft.rfftfreq
    >>> rfftfreq(4, 0.1)
    [0, 2.5, 5]"""
    builtin
