"""The LabVIEW binding: every node, and every error code. All else about it is generated from this.

A node with no `body` calls the C function of its name, so it lists that function's parameters in their order. Users'
VIs hold the names and parameters of nodes: add to them, and never change one.
"""

import math

from model import (
    CDB,
    CONSTANTS,
    CSG,
    DBL,
    ELEMENTS,
    I16,
    I32,
    I64,
    SGL,
    U16,
    U32,
    Element,
    Node,
    array,
    array_out,
    created,
    handle,
    integer,
    named,
    node,
    number,
    number_in_and_out,
    pointer_out,
    refnum,
    result,
    results,
    rows,
    rows_out,
    scalar_out,
    text,
    text_out,
    wide_integer,
)

# C functions that have no node, each with the reason.
UNBOUND = {
    "clw_host_allocate": "LabVIEW's arrays cannot live in it; a driver fills blocks from clw_lv_stream_borrow.",
    "clw_known_answer": "`clwire selftest` runs them all.",
}

TYPES = {element.suffix.upper(): CONSTANTS[element.constant] for element in ELEMENTS} | {"IQ16": CONSTANTS["CLW_IQ16"]}

CONTEXT = handle("context")
OBJECT = handle("object", "A handle of any kind.")
NAME = text("name", 'The name "properties" lists the names.')
DEVICE = integer("device", "Counted from 0.")
PROPERTY = text("property", '"name", "vendor", "type", "memory_bytes", ...; "properties" lists them all.')

# fmt: off
LIBRARY = [
    node("version", "Gives the library's version.", *(scalar_out(I32, part) for part in ("major", "minor", "patch"))),
    node("device_count", "Counts the OpenCL devices; 0 where no driver is installed.", scalar_out(I32, "count")),
    node("device_text", "Reads a property of a device as text.", DEVICE, PROPERTY, text_out("text"),
         body="device_text", covers="clw_device_text clw_device_text_length"),
    node("device_number", "Reads a property of a device as a number.", DEVICE, PROPERTY, scalar_out(DBL, "value")),
    node("open", "Opens a context: a queue of work on one device, which owns all that is made in it.",
         text("device", 'Empty for the best device, "gpu", "cpu", an index, or part of a name.'),
         integer("lifetime", choices={"until the VI stops": 0, "until released": 1}), created("context"),
         body="open_context"),
    node("finish", "Waits until the context's queued work has ended.", CONTEXT),
    node("cancel", "Ends the waits now in progress in the context with an error. Queued work goes on.", CONTEXT),
    node("release", "Releases a handle of any kind; a context takes with it all that was made in it.",
         handle("handle", "0 does nothing."), body="release", runs_on_error=True),
    node("shutdown", "Releases every handle of every VI.", body="shut_down", runs_on_error=True),
    node("set_text", "Sets an option.", OBJECT, NAME, text("value")),
    node("set_number", "Sets an option, or binds a number to an input or an argument.", OBJECT, NAME, number("value")),
    node("set_array", "Binds an array to a kernel, formula or stream.", OBJECT, text("name"), handle("array")),
    node("get_text", "Reads an option, a property or a counter as text.", OBJECT, NAME, text_out("text"),
         body="get_text", covers="clw_get_text clw_get_text_length"),
    node("get_number", "Reads an option, a property or a counter as a number.", OBJECT, NAME, scalar_out(DBL, "value")),
    node("error_message", "Gives the message of the newest error with this code.", integer("status"), text_out("text"),
         body="error_message", covers="clw_error_message clw_error_message_length"),
    node("timer_start", "Starts a timer on the device's clock, after the work queued so far.",
         CONTEXT, created("timer")),
    node("timer_read", "Waits for the work queued so far, and gives the time since the timer's start.",
         handle("timer"), scalar_out(DBL, "seconds")),
]

ARRAY = handle("array")
VIEW = created("view", "A new handle that shares the array's elements.")
AXIS = integer("axis", "A negative axis counts from the end.", -1)

ARRAYS = [
    node("array_create", "Makes an array of zeros.",
         CONTEXT, integer("type", default=TYPES["SGL"], choices=TYPES), array(I32, 1, "shape"), created("array")),
    node("array_info", "Gives an array's element type and shape.",
         ARRAY, scalar_out(I32, "type"), array_out(I32, 1, "shape"), body="array_info"),
    node("array_fill", "Sets every element.", ARRAY, number("re"), number("im")),
    node("array_copy", "Copies an array, and converts it to another type.", handle("source"),
         integer("type", choices={"that of the result, else of the source": 0} | TYPES), result("result")),
    node("array_slice", "Makes a view of a part of one axis.",
         ARRAY, AXIS, integer("start"), integer("count"), integer("step", "May be negative.", 1), VIEW),
    node("array_transpose", "Makes a view with two axes exchanged.",
         ARRAY, integer("axis_a", default=-2), integer("axis_b", default=-1), VIEW),
    node("array_reshape", "Makes a view of another shape.",
         ARRAY, array(I32, 1, "shape", "One size may be -1: whatever is left."), VIEW),
    node("array_as_complex", "Makes a view of pairs of SGL, DBL or I16 as CSG, CDB or IQ16.", ARRAY, VIEW),
    node("array_as_pairs", "Makes a view of CSG, CDB or IQ16 as pairs of SGL, DBL or I16.", ARRAY, VIEW),
    node("array_read_scalar", "Reads an array of one element, of any type.",
         ARRAY, scalar_out(DBL, "re"), scalar_out(DBL, "im"), body="array_read_scalar", covers=""),
]

WRITING = [
    node(f"array_write_{element.suffix}_{rank}d", "Copies a LabVIEW array to the device.",
         handle("context", "May be 0 where array is given."),
         array(element, rank, "data", "Fills an array of any shape, row after row." if rank == 1 else ""),
         result("array"), body="array_write", covers="clw_array_write")
    for element in ELEMENTS for rank in (1, 2, 3)
]

READING = [
    node(f"array_read_{element.suffix}_{rank}d", "Waits for an array on the device, and copies it to LabVIEW.", ARRAY,
         array_out(element, rank, "data", "Any shape, row after row." if rank == 1 else "Axes of length 1 may go."),
         body="array_read", covers="clw_array_read")
    for element in ELEMENTS for rank in (1, 2, 3)
]

LENGTH = integer("length", "The transform's length, which pads or cuts; 0 for the input's own.")
FRAMES = (integer("frame", "Samples in a frame; 0 for all."), integer("hop", "From frame to frame; 0 for frame."))
WINDOW = (integer("window", default=1, choices=named("CLW_WINDOW_")),
          number("window_parameter", "Kaiser needs beta. For Dolph-Chebyshev and Gaussian NaN is usual.", math.nan))
SCALE = integer("scale", choices=named("CLW_SCALE_"))
SAMPLE_RATE = number("sample_rate", "Samples per second: a waveform's 1/dt.", 1)

SIGNALS = [
    node("fft", "Transforms along one to three axes; all other axes are channels.", handle("input"),
         integer("kind", choices=named("CLW_FFT_")), array(I32, 1, "axes", "Empty for the last axis."), LENGTH,
         result("output")),
    node("spectrum", "Gives windowed, averaged spectra: the input's other axes, then spectra, then bins.",
         handle("samples"), AXIS, *FRAMES, integer("average", "Frames in a spectrum; 0 for all."), *WINDOW, SCALE,
         SAMPLE_RATE, result("output")),
    node("window", "Makes an unscaled window.", CONTEXT, *WINDOW, integer("length"),
         integer("type", default=TYPES["SGL"], choices={name: TYPES[name] for name in ("SGL", "DBL")}),
         result("output")),
]

OWN_CONTEXT = handle("context", "0 for the node's own context on the default device.")
COMPLEX = {I16: CSG, U16: CSG, I32: CSG, SGL: CSG, DBL: CDB, CSG: CSG, CDB: CDB}
REAL = {element: SGL if result_type is CSG else DBL for element, result_type in COMPLEX.items()}


def fft_jobs(name: str, help: str, kind: str, inputs: tuple[Element, ...], to: dict[Element, Element]) -> list[Node]:
    return [
        node(f"{name}_{element.suffix}_{rank}d", help if rank == 1 else f"{help} Each row is a channel.", OWN_CONTEXT,
             array(element, rank, "input"), LENGTH, array_out(to[element], rank, "output"),
             body=f"fft_job<{kind}>", covers="")
        for element in inputs for rank in (1, 2)
    ]


MODES = {"a whole signal": 0, "the next block": 1, "the last block": 2, "the first block": 3, "a record": 4}

EVALUATE = [
    node(f"evaluate_{element.suffix}_{rank}d", "Runs a formula on an array, or on block after block of a signal.",
         text("text", "A formula, such as distortion(x, rate).thd"),
         array(element, 1, "x", "The samples.") if rank == 1 else rows(element, "x", "Each row is a channel."),
         text("names", "Of the numbers, with commas between. A last one that ends in [] takes the rest as an array."),
         array(DBL, 1, "numbers"), integer("mode", "What x is:", choices=MODES),
         number_in_and_out("dt", "In: that of x, which gives the formula dt and rate; 0 for none. Out: the dt or df "
                           "along the rows of y; 0 if they have none."),
         rows_out(DBL, "y", "The results, one below the other. A complex one is its real and its imaginary part."),
         body="evaluate", covers="clw_formula_run_block clw_formula_flush clw_formula_result_info", keeps_state=True)
    for element in COMPLEX for rank in (1, 2)
]

JOBS = [
    *(node(f"spectrum_{element.suffix}_{rank}d",
           "Gives the spectrum averaged over all frames." + ("" if rank == 1 else " Each row is a channel."),
           OWN_CONTEXT, array(element, rank, "samples"), SAMPLE_RATE, *FRAMES, *WINDOW, SCALE,
           array_out(REAL[element], rank, "spectrum", "From DC on. Fewer samples than a frame are an error."),
           scalar_out(DBL, "df", "From bin to bin, in Hz."), body="spectrum_job", covers="")
      for element in COMPLEX for rank in (1, 2)),
    *fft_jobs("fft", "Gives the two-sided FFT, DC first.", "CLW_FFT_FORWARD", tuple(COMPLEX), COMPLEX),
    *fft_jobs("inverse_fft", "Gives the inverse FFT, scaled by 1/N.", "CLW_FFT_INVERSE", (CSG, CDB), COMPLEX),
    *fft_jobs("real_fft", "Gives the N/2+1 bins from DC to Nyquist.", "CLW_FFT_REAL_FORWARD",
              (I16, U16, I32, SGL, DBL), COMPLEX),
    *fft_jobs("inverse_real_fft", "Gives the real signal of the bins from DC to Nyquist.", "CLW_FFT_REAL_INVERSE",
              (CSG, CDB), REAL),
    *(node(f"matrix_product_{element.suffix}_2d", "Gives the matrix product A B.", OWN_CONTEXT, array(element, 2, "a"),
           array(element, 2, "b"), array_out(element, 2, "product"), body="matrix_product_job", covers="")
      for element in (SGL, DBL, CSG, CDB)),
]

A, B, X, Y = handle("a"), handle("b"), handle("x"), handle("y")
ALPHA = (number("alpha_re", default=1), number("alpha_im"))
BETA = (number("beta_re"), number("beta_im"))
REAL_ALPHA = number("alpha", default=1)
OP, OP_A, OP_B = (integer(name, choices=named("CLW_OP_")) for name in ("op", "op_a", "op_b"))
SIDE = integer("side", "Of A.", choices=named("CLW_SIDE_"))
TRIANGLE = integer("triangle", "The half of the matrix that is used.", choices=named("CLW_TRIANGLE_"))
TRIANGULAR = (TRIANGLE, OP_A, integer("diagonal", choices=named("CLW_DIAGONAL_")))

BLAS = [
    node("swap", "Exchanges the contents of two arrays of one shape.", X, Y),
    node("scal", "y = alpha x", *ALPHA, X, result("y")),
    node("copy", "y = x", X, result("y")),
    node("axpy", "y += alpha x", *ALPHA, X, result("y")),
    node("rot", "x_rotated = c x + s y, y_rotated = c y - s x",
         number("c", default=1), number("s"), X, Y, result("x_rotated"), result("y_rotated")),
    node("dot", "The sum of x y", X, Y, result("result")),
    node("dotc", "The sum of conj(x) y", X, Y, result("result")),
    node("nrm2", "The Euclidean norm", X, result("result")),
    node("asum", "The sum of |re| + |im|", X, result("result")),
    node("iamax", "The first index of the largest |re| + |im|, counted from 0", X, result("result")),
    node("gemv", "y = alpha op(A) x + beta y", OP_A, *ALPHA, A, X, *BETA, result("y")),
    node("gbmv", "y = alpha op(A) x + beta y, for a banded A", OP_A, integer("columns"),
         integer("below", "Diagonals below the main one."), integer("above", "Diagonals above the main one."),
         *ALPHA, A, X, *BETA, result("y")),
    *(node(name, f"y = alpha A x + beta y, for a {kind} A", TRIANGLE, *ALPHA, A, X, *BETA, result("y"))
      for name, kind in {"symv": "symmetric", "sbmv": "banded symmetric", "spmv": "packed symmetric",
                         "hemv": "Hermitian", "hbmv": "banded Hermitian", "hpmv": "packed Hermitian"}.items()),
    *(node(name, f"y = op(A) x, for a {kind} triangular A", *TRIANGULAR, A, X, result("y"))
      for name, kind in {"trmv": "full", "tbmv": "banded", "tpmv": "packed"}.items()),
    *(node(name, f"Solves op(A) x = b, for a {kind} triangular A", *TRIANGULAR, A, B, result("x"))
      for name, kind in {"trsv": "full", "tbsv": "banded", "tpsv": "packed"}.items()),
    node("ger", "A += alpha x y^T", *ALPHA, X, Y, result("a")),
    node("gerc", "A += alpha x y^H", *ALPHA, X, Y, result("a")),
    node("syr", "A += alpha x x^T", TRIANGLE, *ALPHA, X, result("a")),
    node("spr", "A += alpha x x^T, packed", TRIANGLE, *ALPHA, X, result("a")),
    node("her", "A += alpha x x^H", TRIANGLE, REAL_ALPHA, X, result("a")),
    node("hpr", "A += alpha x x^H, packed", TRIANGLE, REAL_ALPHA, X, result("a")),
    node("syr2", "A += alpha x y^T + alpha y x^T", TRIANGLE, *ALPHA, X, Y, result("a")),
    node("spr2", "A += alpha x y^T + alpha y x^T, packed", TRIANGLE, *ALPHA, X, Y, result("a")),
    node("her2", "A += alpha x y^H + conj(alpha) y x^H", TRIANGLE, *ALPHA, X, Y, result("a")),
    node("hpr2", "A += alpha x y^H + conj(alpha) y x^H, packed", TRIANGLE, *ALPHA, X, Y, result("a")),
    node("gemm", "C = alpha op(A) op(B) + beta C", OP_A, OP_B, *ALPHA, A, B, *BETA, result("c")),
    *(node(name, f"C = alpha A B + beta C, or alpha B A + beta C, for a {kind} A",
           SIDE, TRIANGLE, *ALPHA, A, B, *BETA, result("c"))
      for name, kind in {"symm": "symmetric", "hemm": "Hermitian"}.items()),
    node("syrk", "C = alpha op(A) op(A)^T + beta C", TRIANGLE, OP, *ALPHA, A, *BETA, result("c")),
    node("herk", "C = alpha op(A) op(A)^H + beta C", TRIANGLE, OP, REAL_ALPHA, A, number("beta"), result("c")),
    node("syr2k", "C = alpha op(A) op(B)^T + alpha op(B) op(A)^T + beta C",
         TRIANGLE, OP, *ALPHA, A, B, *BETA, result("c")),
    node("her2k", "C = alpha op(A) op(B)^H + conj(alpha) op(B) op(A)^H + beta C",
         TRIANGLE, OP, *ALPHA, A, B, number("beta"), result("c")),
    node("trmm", "C = alpha op(A) B, or alpha B op(A), for a triangular A",
         SIDE, *TRIANGULAR, *ALPHA, A, B, result("c")),
    node("trsm", "Solves op(A) X = alpha B, or X op(A) = alpha B, for a triangular A",
         SIDE, *TRIANGULAR, *ALPHA, A, B, result("x")),
]

TUNING = [
    node("tuner_create", "Makes a tuner for the context's device.", CONTEXT,
         text("problems", 'Empty for all, or words of their names, as in "gemm f64, dot".'),
         number("budget_seconds", default=60), created("tuner")),
    node("tuner_step", "Times one candidate, and stores a winner.",
         handle("tuner"), scalar_out(I32, "done", "Call again until this is 1.")),
    node("tuning_reset", "Removes the tuning file of the context's device.", CONTEXT),
]

FORMULA = handle("formula")

FORMULAS = [
    node("formula_create", "Parses a formula. Bind its inputs with clw_lv_set_array and clw_lv_set_number.",
         CONTEXT, text("text"), created("formula")),
    node("formula_run", "Runs a formula for one result.", FORMULA,
         text("name", "An assigned name; empty for the last statement's value."), result("result"), body="formula_run"),
    node("formula_run_many", "Runs a formula once for several results.", FORMULA,
         text("names", "Assigned names, with commas between."),
         results("results", "Empty at first, then a handle for each name. One from an earlier run counts as 0."),
         body="formula_run_many", covers="clw_formula_run"),
    node("formula_reset", "Gives every state of a formula its first value again.", FORMULA),
    node("function_text", "Reads the catalogue of the formulas' functions.",
         text("function", 'Its name; empty for the property "names", which lists them.'),
         text("property", '"signature", "help", "example" and so on; "properties" lists them.'), text_out("text"),
         body="function_text", covers="clw_function_text clw_function_text_length"),
]

STREAM = handle("stream")
TIMEOUT = number("timeout_ms", "-1 waits without end.", -1)
RESULT_NAME = text("name", "One of the stream's names; empty for the first.")
POPPED = (scalar_out(DBL, "block", "Its number, counted from 0; -1 if there is none."),
          scalar_out(I32, "ended", "1 where a flush has ended the signal, in the place of a result."),
          scalar_out(I32, "timed_out", "1 if nothing was ready in time, which is no error."))

STREAMS = [
    node("stream_create", "Makes a stream, which runs a formula on block after block of a signal.",
         array(U32, 1, "contexts", "One or more. The stream belongs to the first."), text("text", "A formula."),
         text("input", "The block's name in the formula; empty for x."),
         integer("type", default=TYPES["SGL"], choices=TYPES), array(I32, 1, "shape", "Of the longest block."),
         integer("axis", "The one along which the signal runs. A negative axis counts from the end.", -1),
         text("names", "The results, with commas between; empty for the last statement's value."),
         integer("depth", "Blocks that the stream holds; 0 for 4 a context."), created("stream"), body="stream_create"),
    node("stream_info", "Gives the type, shape and axis of a stream's longest block.", STREAM,
         scalar_out(I32, "type"), array_out(I32, 1, "shape"), scalar_out(I32, "axis"), body="stream_info"),
    node("stream_prepare", "Compiles now what the first blocks would wait for. Bind the other inputs first.", STREAM),
    *(node(f"stream_push_{element.suffix}_{rank}d", "Waits for room, and copies a block in. A timeout is an error.",
           STREAM, array(element, rank, "data", "I and Q in turn for a stream of IQ16." if element is I16 else ""),
           TIMEOUT, body="stream_push", covers="clw_stream_push")
      for element in ELEMENTS for rank in (1, 2, 3)),
    node("stream_borrow", "Waits for room, and lends the memory of a block for a driver to fill.", STREAM, TIMEOUT,
         pointer_out("data", "Valid until the loan is committed or released, through an Abort too."),
         created("loan", "Commit it, or release it to give the block back unused.")),
    node("stream_commit", "Makes a borrowed block the stream's next, and releases the loan.",
         handle("loan"), wide_integer("bytes", "How much of it was filled.")),
    node("stream_flush", "Ends the signal. The next block starts a new one.", STREAM),
    *(node(f"stream_pop_{element.suffix}_{rank}d", "Waits for a stream's next result, and takes it.",
           STREAM, RESULT_NAME, TIMEOUT, array_out(element, rank, "data", "Empty if there is no result."), *POPPED,
           body="stream_pop", covers="clw_stream_pop")
      for element in ELEMENTS for rank in (1, 2, 3)),
    node("stream_peek", "Waits for a stream's next result, and describes it. It stays in the stream.", STREAM,
         RESULT_NAME, TIMEOUT, scalar_out(I32, "type"), array_out(I32, 1, "shape"), *POPPED, body="stream_peek"),
    node("stream_notify", "From now on, fires a user event whenever a result, an end or an error can be popped.",
         STREAM, refnum("event", "A user event of one DBL, through Type Cast to U32; 0 for none. The DBL counts the "
                        "blocks and ends so far."), body="stream_notify", covers="clw_stream_wait"),
]

KERNEL = handle("kernel")
ARGUMENT = text("name", "The argument's.")
BUILD = (text("name", "The kernel function; empty where there is only one."),
         text("options", "Such as -D NAME=VALUE and -I FOLDER."), created("kernel"))
WORK_SIZES = (array(I32, 1, "global", "Work-items in one to three dimensions."),
              array(I32, 1, "local", "The work-group's sizes; empty lets the driver choose."))
LOAN = created("loan", "Release it to give back what was borrowed.")

KERNELS = [
    node("kernel_create", "Compiles a kernel of OpenCL C.", CONTEXT, text("source"), *BUILD),
    node("kernel_create_from_file", "Compiles a kernel from a file.", CONTEXT, text("path", "As a string."), *BUILD),
    node("kernel_set_integer", "Binds a whole number exactly.", KERNEL, ARGUMENT, wide_integer("value")),
    node("kernel_set_local", "Gives a local pointer its memory.", KERNEL, ARGUMENT, wide_integer("bytes")),
    *(node(f"kernel_set_values_{element.suffix}_1d", "Binds the components of a vector, or as U8 a struct's bytes.",
           KERNEL, ARGUMENT, array(element, 1, "values"), body="kernel_set_values", covers="clw_kernel_set_values")
      for element in ELEMENTS),
    node("kernel_run", "Queues a kernel.", KERNEL, *WORK_SIZES, body="kernel_run"),
    node("kernel_run_offset", "Queues a kernel whose work-items are counted from an offset.",
         KERNEL, array(I32, 1, "offset"), *WORK_SIZES, body="kernel_run_offset"),
    node("borrow_context", "Lends a context's OpenCL objects to a library of your own.", CONTEXT,
         pointer_out("opencl_context", "A cl_context."), pointer_out("opencl_device", "A cl_device_id."),
         pointer_out("opencl_queue", "A cl_command_queue."), LOAN, body="borrow_context"),
    node("borrow_array", "Lends a dense array's OpenCL buffer to a library of your own.", ARRAY,
         pointer_out("opencl_buffer", "A cl_mem."), scalar_out(I64, "offset_bytes"), LOAN, body="borrow_array"),
]
# fmt: on

AREAS = {
    "Any formula in one node": EVALUATE,
    "One-node jobs": JOBS,
    "Devices, contexts and options": LIBRARY,
    "Arrays": ARRAYS,
    "From LabVIEW to the device": WRITING,
    "From the device to LabVIEW": READING,
    "FFT and spectra": SIGNALS,
    "Formulas": FORMULAS,
    "Streams": STREAMS,
    "BLAS": BLAS,
    "Tuning": TUNING,
    "Kernels and plug-ins": KERNELS,
}
NODES = [entry for area in AREAS.values() for entry in area]

ERRORS = {
    "CLW_ERROR_ARGUMENT": "An input has a value that the function does not accept.",
    "CLW_ERROR_HANDLE": "A handle is released, or of the wrong kind. Handles end when the VI that opened them stops.",
    "CLW_ERROR_TYPE": "An array's element type does not fit the operation.",
    "CLW_ERROR_SHAPE": "An array's size does not fit the operation.",
    "CLW_ERROR_NO_DEVICE": "No matching OpenCL device was found. Install a graphics driver or a CPU runtime.",
    "CLW_ERROR_UNSUPPORTED": "The device or the chosen back end cannot do this.",
    "CLW_ERROR_OUT_OF_MEMORY": "There is not enough memory. Release arrays, or work in smaller blocks.",
    "CLW_ERROR_BUILD": "A kernel does not compile.",
    "CLW_ERROR_FORMULA": "A formula has a mistake.",
    "CLW_ERROR_TIMEOUT": "A wait timed out. The queued work goes on.",
    "CLW_ERROR_CANCELLED": "A wait was cancelled, or a VI that uses the same context was aborted.",
    "CLW_ERROR_DEVICE_LOST": "The device was lost. Release the context and open a new one.",
    "CLW_ERROR_DRIVER": "The OpenCL driver reported an error.",
    "CLW_ERROR_FILE": "A file cannot be read or written.",
    "CLW_ERROR_LIMIT": "A stated limit of clwire was passed.",
    "CLW_ERROR_INTERNAL": "An internal error of clwire.",
}
