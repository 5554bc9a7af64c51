/* clwire: GPU computing on any OpenCL device. This header brings in the whole API; base.h states its conventions. */
#ifndef CLWIRE_CLWIRE_H
#define CLWIRE_CLWIRE_H

#include "array.h"
#include "base.h"
#include "blas.h"
#include "context.h"
#include "device.h"
#include "fft.h"
#include "formula.h"
#include "kernel.h"
#include "plugin.h"
#include "spectrum.h"
#include "stream.h"
#include "timer.h"
#include "tune.h"

#endif
