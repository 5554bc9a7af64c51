# Spectra

def _is_named(window):
    "Whether a window is given by its name, and not by its values."
    return _kind(window) == "number" or _kind(window[0] if _kind(window) == "tuple" else window) == "word"

def _taper(window, n):
    "The n values of a window as SciPy takes it: a name, a name with its parameter, or the values themselves."
    if _is_named(window):
        return _scipy_window(window, n)
    values = array(window)
    assert values.ndim == 1 and len(values) == n, f"the window is {values}, and a frame has {n} samples"
    return values

def _labview_taper(window, n):
    "The same, where a number is the code of one of LabVIEW's windows."
    return window(window, n) if _kind(window) == "number" else _taper(window, n)

def _framing(length, window, nperseg, noverlap, nfft):
    "SciPy's defaults for a signal of this length. A frame is cut down to a signal that is shorter."
    if _is_named(window):
        nperseg = minimum(256 if nperseg is None else nperseg, length)
    elif nperseg is None:
        nperseg = len(window)
    assert nperseg >= 1, f"a frame would have {nperseg} samples; nperseg and the signal must have at least 1"
    assert nperseg <= length, f"the window has {nperseg} values, and is longer than the signal"
    noverlap = nperseg // 2 if noverlap is None else noverlap
    assert noverlap < nperseg, f"noverlap is {noverlap}, and must be less than a frame's {nperseg} samples"
    nfft = nperseg if nfft is None else nfft
    assert nfft >= nperseg, f"nfft is {nfft}, and must be at least a frame's {nperseg} samples"
    return _taper(window, nperseg), nperseg - noverlap, nfft

def _frame_spectra(x, taper, hop, nfft, trend, is_one_sided):
    "The transform of each windowed frame, as [..., frames, bins]."
    is_known = not trend or trend == "constant" or trend == "linear"
    assert is_known, f"detrend is {trend}; use 'constant', 'linear' or False"
    pieces = frames(x, len(taper), hop)
    if trend:
        pieces = detrend(pieces, -1, trend)
    return rfft(pieces * taper, nfft) if is_one_sided else fft(pieces * taper, nfft)

def _bin_frequencies(nfft, fs, is_one_sided):
    assert fs > 0, f"fs is {fs}; use the sample rate, which is positive"
    return rfftfreq(nfft, 1 / fs) if is_one_sided else fftfreq(nfft, 1 / fs)

def _sides(n):
    "For each bin of `rfft`, how many of those of `fft` it stands for."
    k = arange(n // 2 + 1)
    return where((k == 0) | (2 * k == n), 1.0, 2.0)

def _zeros_around(x, before, after):
    "The last axis, with so many zeros before it and after it."
    silence = astype(zeros(x.shape[:-1], int8)[..., None], x.dtype)
    if before > 0:
        x = concatenate((repeat(silence, before, -1), x), -1)
    return _running_on(concatenate((x, repeat(silence, after, -1)), -1)) if after > 0 else x

def _unbiased_median(products):
    "Over the frames. The median of noise's powers lies below their mean, by a factor that tends to log(2)."
    count = products.shape[-2]
    k = linspace(1, count, count)
    bias = 1 + sum(where(2 * k < count - 0.5, 1 / (2 * k + 1) - 1 / (2 * k), 0))
    middle = median(real(products), -2)
    return (middle + 1j * median(imag(products), -2) if iscomplexobj(products) else middle) / bias

def _averaged(x, y, fs, window, nperseg, noverlap, nfft, trend, onesided, scaling, axis, average):
    "Welch's method, for the spectrum of x with y, or with itself if y is None."
    assert scaling == "density" or scaling == "spectrum", f"scaling is {scaling}; use 'density' or 'spectrum'"
    assert average == "mean" or average == "median", f"average is {average}; use 'mean' or 'median'"
    back = axis if axis < 0 else axis - array(x).ndim
    x = moveaxis(x, axis, -1)
    is_one_sided = onesided and not iscomplexobj(x)
    if y is not None:
        y = moveaxis(y, axis, -1)
        is_one_sided = is_one_sided and not iscomplexobj(y)
        if _whole_length(x) != _whole_length(y):
            surplus = _whole_length(x) - _whole_length(y)
            assert abs(surplus) < inf, "only one of x and y goes on from block to block; give both as channels"
            x, y = _zeros_around(x, 0, -surplus), _zeros_around(y, 0, surplus)
    taper, hop, nfft = _framing(_whole_length(x), window, nperseg, noverlap, nfft)
    X = _frame_spectra(x, taper, hop, nfft, trend, is_one_sided)
    products = abs2(X) if y is None else conj(X) * _frame_spectra(y, taper, hop, nfft, trend, is_one_sided)
    # A bin's width, times the window's noise bandwidth in bins, turns a power into a density.
    scale = 1 / (fs * sum(taper**2) if scaling == "density" else sum(taper) ** 2)
    level = (mean(products, -2) if average == "mean" else _unbiased_median(products)) * (scale * _sides(nfft) if is_one_sided else scale)
    return _bin_frequencies(nfft, fs, is_one_sided), moveaxis(level, -1, back)

def welch(x, fs=1.0, window="hann", nperseg=None, noverlap=None, nfft=None, detrend="constant", return_onesided=True,
          scaling="density", axis=-1, average="mean"):
    """The frequencies f, and the power spectral density Pxx there, as the mean over windowed frames of nperseg samples.
    By default those are 256, and overlap by half. With scaling="spectrum" it is the power, in which a tone reads its
    RMS squared. The window is as for `firwin`, or else its values. The average "median" ignores rare bursts.
    Stream: per block. It is the mean of the frames that the block completes.
    Also: signal.welch
    >>> welch(array([1, 0, -1, 0, 1, 0, -1, 0]), window="boxcar", nperseg=4, scaling="spectrum").Pxx
    [0, 0.5, 0]"""
    f, Pxx = _averaged(x, None, fs, window, nperseg, noverlap, nfft, detrend, return_onesided, scaling, axis, average)
    return f, Pxx

def csd(x, y, fs=1.0, window="hann", nperseg=None, noverlap=None, nfft=None, detrend="constant", return_onesided=True,
        scaling="density", axis=-1, average="mean"):
    """The frequencies f, and the cross spectral density Pxy: as `welch`, of conj(X) * Y. Its angle is the phase by
    which y leads x.
    Stream: per block. As `welch`.
    Also: signal.csd
    >>> csd(array([1, 0, -1, 0]), array([0, -1, 0, 1]), window="boxcar", scaling="spectrum").Pxy
    [0, 0.5j, 0]"""
    f, Pxy = _averaged(x, y, fs, window, nperseg, noverlap, nfft, detrend, return_onesided, scaling, axis, average)
    return f, Pxy

def coherence(x, y, fs=1.0, window="hann", nperseg=None, noverlap=None, nfft=None, detrend="constant", axis=-1):
    """The frequencies f, and the coherence Cxy: the share of y's power there that follows linearly from x, from 0 to 1.
    It takes many frames, as that of one is always 1.
    Stream: per block. As `welch`.
    Also: signal.coherence
    >>> coherence(array([1, -1, 1, -1]), array([2, -2, 0, 0]), window="boxcar", nperseg=2, noverlap=0).Cxy[1]
    0.5"""
    onesided = not iscomplexobj(x) and not iscomplexobj(y)
    f, Pxy = csd(x, y, fs, window, nperseg, noverlap, nfft, detrend, onesided, axis=axis)
    Pxx = welch(x, fs, window, nperseg, noverlap, nfft, detrend, onesided, axis=axis).Pxx
    Pyy = welch(y, fs, window, nperseg, noverlap, nfft, detrend, onesided, axis=axis).Pxx
    Cxy = abs(Pxy) / Pxx * (abs(Pxy) / Pyy)
    return f, Cxy

def frequency_response(x, y, frame=1024, hop=None, window=hanning):
    """The complex gain from a stimulus x to its response y, at the bins of a frame's transform. Noise on y does not
    bias the estimate h1, nor noise on x h2, and `coherence` is h1 / h2. By default the frames overlap by half.
    Stream: per block. It is that of the frames that the block completes.
    >>> frequency_response(array([3, 1, 4, 1, 5, 9]), array([6, 2, 8, 2, 10, 18]), 4).h1
    [2, 2, 2]"""
    assert frame >= 2, f"frame is {frame}; use 2 or more"
    assert frame <= _whole_length(x), f"frame is {frame}, and x is only {x}; give more samples or a shorter frame"
    is_alike = _whole_length(x) == _whole_length(y)
    assert is_alike, f"x is {x} and y {y}; they must have the same number of samples"
    taper, hop = _labview_taper(window, frame), frame // 2 if hop is None else hop
    is_real = not iscomplexobj(x) and not iscomplexobj(y)
    X, Y = _frame_spectra(x, taper, hop, frame, False, is_real), _frame_spectra(y, taper, hop, frame, False, is_real)
    Gxx, Gyy, Gxy = mean(abs2(X), -2), mean(abs2(Y), -2), mean(conj(X) * Y, -2)
    h1 = Gxy / Gxx
    h2 = Gyy / conj(Gxy)
    coherence = abs(h1) * (abs(Gxy) / Gyy)
    return h1, h2, coherence

def _stft_scale(taper, fs, scaling):
    assert scaling == "spectrum" or scaling == "psd", f"scaling is {scaling}; use 'spectrum' or 'psd'"
    return sum(taper) if scaling == "spectrum" else sqrt(fs * sum(taper**2))

def _extended(x, n, boundary):
    "The last axis, with n more samples at each end."
    if boundary == "zeros":
        return _zeros_around(x, n, n)
    is_known = boundary == "even" or boundary == "odd" or boundary == "constant"
    assert is_known, f"boundary is {boundary}; use 'zeros', 'even', 'odd', 'constant' or None"
    assert _whole_length(x) < inf, f"the boundary {boundary} needs the whole signal; use 'zeros' or None"
    places = arange(-n, x.shape[-1] + n)
    nearest = clip(places, 0, x.shape[-1] - 1)
    held, mirrored = take(x, nearest, -1, "clip"), take(x, 2 * nearest - places, -1, "clip")
    return _spaced(held if boundary == "constant" else mirrored if boundary == "even" else 2.0 * held - mirrored, x)

def stft(x, fs=1.0, window="hann", nperseg=256, noverlap=None, nfft=None, detrend=False, return_onesided=True,
         boundary="zeros", padded=True, axis=-1, scaling="spectrum"):
    """The short-time Fourier transform Zxx, with its frequencies f where x has its axis, and its times t along a new
    last axis. The boundary extends the signal by half a frame at each end, and `padded` fills the last frame.
    Stream: continuous. The boundary must be "zeros" or None.
    Also: signal.stft
    >>> x = array([1, 1, 1, -1])
    >>> stft(x, window="boxcar", nperseg=2, noverlap=0, boundary=None).Zxx
    [[1, 0], [0, 1]]"""
    back = axis if axis < 0 else axis - array(x).ndim
    x = moveaxis(x, axis, -1)
    taper, hop, nfft = _framing(_whole_length(x), window, nperseg, noverlap, nfft)
    if boundary is not None:
        x = _extended(x, len(taper) // 2, boundary)
    if padded:
        x = _zeros_around(x, 0, hop - 1)
    is_one_sided = return_onesided and not iscomplexobj(x)
    spectra = _frame_spectra(x, taper / _stft_scale(taper, fs, scaling), hop, nfft, detrend, is_one_sided)
    f = _bin_frequencies(nfft, fs, is_one_sided)
    t = (arange(spectra.shape[-2]) * hop + (len(taper) / 2 if boundary is None else 0)) / fs
    Zxx = moveaxis(spectra, -1, back - 1)
    return f, t, Zxx

def overlap_add(x, hop):
    """The opposite of `frames`: lays the rows of the last two axes `hop` apart on one axis, and adds where they
    overlap.
    Stream: continuous. A sample comes when no later frame can reach it, and the flush gives the rest.
    >>> x = array([1, 2, 3, 4])
    >>> overlap_add(frames(x, 2, 1), 1)
    [1, 4, 6, 4]"""
    x = array(x)
    assert x.ndim >= 2, f"it takes frames and their samples as the last two axes, not {x}"
    n = x.shape[-1]
    assert hop >= 1 and hop <= n, f"hop is {hop}; use 1 to a frame's {n} samples"
    # Each stretch of `hop` samples is the sum of one piece from each of the frames that reach it.
    reach = (n + hop - 1) // hop
    width = reach * hop
    whole = _joined(x.shape[:-2], (-1,))
    row = _zeros_around(reshape(_zeros_around(x, 0, width - n), whole), (reach - 1) * width, (reach - 1) * width)
    pieces = (reach - 1) * width - arange(reach) * (width - hop) + arange(hop)[:, None]
    y = reshape(sum(take(frames(row, reach * width, width), int32(pieces), -1, "clip"), -1), whole)
    return _spaced(y[..., : n - width] if width > n else y, swapaxes(x, -1, -2), 1 / hop)

def istft(Zxx, fs=1.0, window="hann", nperseg=None, noverlap=None, nfft=None, input_onesided=True, boundary=True,
          time_axis=-1, freq_axis=-2, scaling="spectrum"):
    """The times t and the signal x whose `stft` is nearest to Zxx. Give it the same settings.
    Stream: continuous.
    Also: signal.istft
    >>> x = array([3, 1, 4, 1])
    >>> istft(stft(x, nperseg=4).Zxx).x
    [3, 1, 4, 1]"""
    rank = array(Zxx).ndim
    assert rank >= 2, f"Zxx needs an axis of frequencies and one of times, and is {Zxx}"
    spectra = moveaxis(Zxx, (time_axis, freq_axis), (-2, -1))
    usual = 2 * (spectra.shape[-1] - 1) if input_onesided else spectra.shape[-1]
    nperseg = usual if nperseg is None else nperseg
    if nfft is None:
        nfft = nperseg if input_onesided and nperseg == usual + 1 else usual
    taper, hop, nfft = _framing(inf, window, nperseg, noverlap, nfft)
    pieces = (irfft(spectra, nfft) if input_onesided else ifft(spectra, nfft))[..., :nperseg]
    # The least-squares signal: each frame counts by its window, and the windows' squares are divided out.
    weights = overlap_add(ones(spectra.shape[-2])[:, None] * taper**2, hop)
    x = overlap_add(pieces * (taper * _stft_scale(taper, fs, scaling)), hop) / where(weights > 1e-10, weights, 1)
    if boundary and nperseg > 1:
        x = x[..., nperseg // 2 : -(nperseg // 2)]
    t = arange(x.shape[-1]) / fs
    x = moveaxis(x, -1, time_axis % rank - (freq_axis % rank < time_axis % rank))
    return t, x

def zoom_fft(x, fn, m=None, fs=2, endpoint=False, axis=-1):
    """The Fourier transform at m frequencies in even steps from fn[0] to fn[1], or from 0 to fn, in the unit of fs. By
    default they are as many as the samples, and leave out the last.
    Stream: per block.
    Also: signal.zoom_fft
    >>> x = array([1, 2, 3, 4])
    >>> zoom_fft(x, [1, 3], 2, fs=4)
    [-2 + 2j, -2]"""
    is_pair = _kind(fn) == "tuple" and len(fn) == 2
    assert is_pair or _kind(fn) == "number", f"fn is {fn}; use one frequency, or [low, high]"
    assert fs > 0, f"fs is {fs}; use the sample rate, which is positive"
    low, high = fn if is_pair else (0, fn)
    x = moveaxis(x, axis, -1)
    n = x.shape[-1]
    m = n if m is None else m
    assert m >= 1, f"m is {m}; use 1 or more"
    step = (high - low) / fs / maximum(m - 1 if endpoint else m, 1)
    # Bluestein's way: as 2 j k = j**2 + k**2 - (k - j)**2, the sum over j is a convolution with a chirp.
    j, k, lags = linspace(0, n - 1, n), linspace(0, m - 1, m), linspace(1 - n, m - 1, n + m - 1)
    chirped = x * exp(-1j * pi * (2 * low / fs * j + step * j**2))
    length = int(2 ** ceil(log2(n + m)))
    bins = fft(chirped, length) * fft(_as_precise_as(exp(1j * pi * step * lags**2) / length, chirped), length)
    # A stream would take the result of ifft for a signal in time, so the way back is a forward transform too.
    y = conj(fft(conj(bins)))[..., n - 1 : n - 1 + m] * exp(-1j * pi * step * k**2)
    return moveaxis(_spaced(y, x, step, reciprocal=True), -1, axis)

def envelope_spectrum(x, rate, low, high, frame=None, window=hanning):
    """The spectrum of the envelope of the band from low to high, in which the knocks of a damaged bearing or gear stand
    out at their rate. It gives the `frequencies`, and the `rms` of the envelope's line at each; the envelope's mean is
    left out. Lines count fully up to about a third of the band's width. With a `frame` it is the mean over frames that
    overlap by half.
    Stream: per block. The filters run on, and a `frame` counts across blocks.
    >>> envelope_spectrum((2 + cos(pi / 200 * arange(4000))) * cos(pi / 2 * arange(4000)), 4000, 800, 1200).rms[10]
    0.7071"""
    assert not iscomplexobj(x), f"it takes real values, not {x}"
    is_band = (low > 0) & (low < high) & (high < rate / 2)
    assert is_band, f"the band is {low} to {high}; it must rise, and lie between 0 and half the rate of {rate}"
    band = sosfilt(butter(4, [low, high], "bandpass", fs=rate, output="sos"), x)
    # The nearer the band comes to 0 or to Nyquist, the more taps its analytic signal takes.
    envelope = abs(hilbert(band, taps=2 * ceil(2 * rate / minimum(low, rate / 2 - high)) + 1))
    assert frame is None or frame <= _whole_length(x), f"frame is {frame}, and x is only {x}"
    pieces = envelope[..., None, :] if frame is None else frames(envelope, frame, frame // 2)
    frequencies = rfftfreq(pieces.shape[-1], 1 / rate)
    rms = sqrt(mean(spectrum(detrend(pieces, -1, "constant"), window=window), (-3, -2)))
    return frequencies, rms

def order_spectrum(x, rpm, rate, window=hanning):
    """The spectrum of x against the angle of a shaft, whose speed at each sample is `rpm`. It gives the `orders`, in
    cycles a revolution, and the `rms` of the line at each, which stays sharp while the speed changes. Levels are
    within 0.1 dB below an eighth of the rate. Where the shaft is at under half its mean speed, x must be free of
    what would lie beyond twice the last order. If the shaft stands or reverses, the results are NaN.
    Stream: per block.
    >>> order_spectrum(cos(2 * pi * 12 * arange(257) / 256), 240, 256).rms[12]
    0.7071"""
    assert not iscomplexobj(x), f"it takes real values, not {x}"
    assert rate > 0, f"rate is {rate}; use the sample rate, which is positive"
    n = x.shape[-1]
    assert n >= 2, f"it needs at least two samples, not {x}"
    speed = _wide(rpm) / (60 * rate) + linspace(0, 0, n)
    # The trapezoidal rule, from the block's first sample.
    turns = cumsum(speed, -1) - speed / 2
    turns = turns - turns[..., :1]
    total = where(all(speed >= 0, -1, True) & (turns[..., -1:] > 0), turns[..., -1:], nan)
    share = turns / total
    # For each of at least twice as many even steps of the angle as there are samples: the samples before it, and so its
    # time.
    count = int(2 ** ceil(log2(maximum(2 * n, 2))))
    counts = histogram(share, count, 0, 1)
    before = clip(cumsum(counts, -1) - counts - 1, 0, n - 2)
    start, end = take_along_axis(share, before), take_along_axis(share, before + 1)
    times = before + where(end > start, (linspace(0, 1, count, False) - start) / (end - start), 0)
    lines = spectrum(resample(x, times, cubic=True), window=window, scale=amplitude_rms)[..., 0, : n // 2 + 1]
    orders = linspace(0, n // 2, n // 2 + 1) / total
    rms = where(isnan(total), nan, lines)
    return orders, rms
