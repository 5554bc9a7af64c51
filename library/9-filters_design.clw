# Filter design

def butter(N, Wn, btype="lowpass", analog=False, output="ba", fs=None):
    """A Butterworth filter of order N, which is 3 dB down at Wn. That is in the unit of fs, or else a fraction of half
    the rate; a "bandpass" or "bandstop" takes [low, high], and axes before the last make a bank. The output "sos" is
    for `sosfilt`, "ba" gives the polynomials b and a, and "zpk" the zeros, poles and gain.
    Stream: constant. Wn and fs may change while it runs.
    Also: signal.butter
    >>> butter(1, 250, fs=1000, output="sos")
    [[0.5, 0.5, 0, 1, 0, 0]]"""
    builtin

def cheby1(N, rp, Wn, btype="lowpass", analog=False, output="ba", fs=None):
    """As `butter`, with a ripple of rp dB in the pass band, which ends at Wn.
    Stream: constant.
    Also: signal.cheby1
    >>> cheby1(2, 1, 0.5).a
    [1, 0.06406, 0.314]"""
    builtin

def cheby2(N, rs, Wn, btype="lowpass", analog=False, output="ba", fs=None):
    """As `butter`, with an attenuation of at least rs dB in the stop band, which starts at Wn.
    Stream: constant.
    Also: signal.cheby2
    >>> cheby2(2, 20, 0.5).a
    [1, -0.8889, 0.3333]"""
    builtin

def ellip(N, rp, rs, Wn, btype="lowpass", analog=False, output="ba", fs=None):
    """An elliptic filter: as `cheby1`, and with an attenuation of at least rs dB in the stop band.
    Stream: constant.
    Also: signal.ellip
    >>> ellip(2, 1, 20, 0.5).a
    [1, 0.0962, 0.353]"""
    builtin

def bessel(N, Wn, btype="lowpass", analog=False, output="ba", norm="phase", fs=None):
    """As `butter`, with the flattest delay. With the norm "mag" it is 3 dB down at Wn, with "phase" it has
    Butterworth's asymptote, and with "delay" a delay of 1 / Wn.
    Stream: constant.
    Also: signal.bessel
    >>> bessel(2, 0.5).a
    [1, 0, 0.0718]"""
    builtin

def iirnotch(w0, Q, fs=None):
    """b and a of a second-order notch at w0, which is w0 / Q wide at -3 dB.
    Stream: constant.
    Also: signal.iirnotch
    >>> iirnotch(0.5, 1).b
    [0.5, 0, 0.5]"""
    builtin

def tf2sos(b, a):
    """The second-order sections of the polynomials b and a.
    Stream: constant.
    Also: signal.tf2sos
    >>> tf2sos([2, 2], [2, -1])
    [[1, 1, 0, 1, -0.5, 0]]"""
    builtin

def firwin(numtaps, cutoff, width=None, window="hamming", pass_zero=True, scale=True, fs=None):
    """FIR taps by the window method. Pass and stop bands take turns at the cut-offs, where the gain is 1/2. `pass_zero`
    says whether the first passes, or names the type as for `butter`. The window is a name or ("kaiser", beta); a
    `width` of the transition chooses Kaiser's.
    Stream: constant. The cut-offs and fs may change while it runs.
    Also: signal.firwin
    >>> firwin(3, 0.5)
    [0.04622, 0.9076, 0.04622]"""
    builtin

def kaiser_beta(a):
    """The beta of the Kaiser window that gives an attenuation of a dB.
    Stream: constant.
    Also: signal.kaiser_beta
    >>> kaiser_beta(60)
    5.653"""
    builtin

def kaiserord(ripple, width):
    """The taps and the beta that `firwin` needs for errors `ripple` dB down, and a transition whose width is this
    fraction of half the rate.
    Stream: constant.
    Also: signal.kaiserord
    >>> kaiserord(60, 0.1).numtaps
    74"""
    assert abs(ripple) >= 8, f"ripple is {ripple}, and Kaiser's rule holds from 8 dB on"
    assert width > 0, f"width is {width}; use a positive fraction of half the rate"
    numtaps = int(ceil((abs(ripple) - 7.95) / 2.285 / (pi * width) + 1))
    beta = kaiser_beta(abs(ripple))
    return numtaps, beta

def _gains(b, a, worN, whole, fs, include_nyquist=False):
    "The frequencies, and the gain there of each pair of polynomials along the last axis."
    b, a = array(b) * ones(1), array(a) * ones(1)
    if array(worN).ndim == 0 and array(worN).dtype.kind != "f":
        w = linspace(0, fs if whole else fs / 2, worN, include_nyquist and not whole)
    else:
        w = array(worN) * ones(1)
    turns = -2j * pi / fs * w[..., None]
    above = sum(b[..., None, :] * exp(turns * arange(b.shape[-1])), -1)
    h = above / sum(a[..., None, :] * exp(turns * arange(a.shape[-1])), -1)
    return w, h

def freqz(b, a=1, worN=512, whole=False, plot=None, fs=2 * pi, include_nyquist=False):
    """The frequencies w, in the unit of fs, and the complex gain h of the polynomials b and a there. worN is those
    frequencies, or their count from 0 to half the rate, or with `whole` to the rate.
    Stream: constant.
    Also: signal.freqz
    >>> freqz([0.5, 0.5], worN=2).h
    [1, 0.5-0.5j]"""
    assert plot is None, "plot is not built"
    is_bank = array(b).ndim > 1 or array(a).ndim > 1
    assert not (is_bank and _has_prefix()), "for several filters, leave out the prefix and give each a row"
    w, h = _gains(b, a, worN, whole, fs, include_nyquist)
    return w, h

def sosfreqz(sos, worN=512, whole=False, fs=2 * pi):
    """As `freqz`, of second-order sections.
    Stream: constant.
    Also: signal.sosfreqz signal.freqz_sos
    >>> sosfreqz(butter(4, 100, fs=1000, output="sos"), [0, 100], fs=1000).h
    [1, -0.7071]"""
    sos = array(sos) if array(sos).ndim > 1 else array(sos)[None]
    assert sos.shape[-1] == 6, f"sos is {sos}; it needs a row of 6 for each section"
    w, each = _gains(sos[..., :3], sos[..., 3:], worN, whole, fs)
    h = prod(each, -2)
    return w, h
