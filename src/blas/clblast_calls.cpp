#include "blas/clblast_calls.hpp"

#include <clblast.h>

#include <algorithm>
#include <map>

namespace clw::blas {
namespace {

namespace cb = clblast;
using cb::StatusCode;
using Parameters = std::unordered_map<std::string, size_t>;

struct Lock : std::mutex {};

// CLBlast's cache of programs would keep the device's cl_context alive.
struct DeviceState {
    std::map<ElementType, std::string> misfits;
    ~DeviceState() {
        const std::lock_guard<std::mutex> lock(immortal<Lock>());
        cb::ClearCache();
    }
};

void check(StatusCode status) {
    const auto code = static_cast<cl_int>(status);
    if (code == CL_SUCCESS) return;
    const Error error = translate(cl::Error(code, "CLBlast"));
    if (error.status() == CLW_ERROR_OUT_OF_MEMORY) throw cl::Error(code, "CLBlast");
    fail(error.status(), "CLBlast failed with status {}; set the option blas.backend to native to do without it", code);
}

// Takes the arguments of a CLBlast function in groups, and appends the queue.
template <class Function, class... Groups>
StatusCode with_queue(Function function, cl_command_queue* queue, const Groups&... groups) {
    return std::apply(function, std::tuple_cat(groups..., std::tuple(queue, nullptr)));
}

template <class T>
class Caller {
public:
    Caller(Context& context, const ClblastCall& work)
        : context_(context), work_(work), call_(work.call), queue_(context.queue()()) {}

    StatusCode run() {
        if (call_.is_element_wise() || call_.is_reduction()) return level1();
        if (call_.is_level3()) return call_.is_update() ? update3() : multiply3();
        if (call_.is_update()) return call_.routine == Routine::r ? update1() : update2();
        return call_.kind == Kind::triangular ? triangular2() : multiply2();
    }

private:
    using Real = decltype(std::abs(T()));
    static constexpr bool complex = !std::is_same_v<T, Real>;

    template <class Function, class... Groups>
    StatusCode go(Function function, const Groups&... groups) {
        return with_queue(function, &queue_, groups...);
    }

    static std::tuple<T> number(std::complex<double> value) {
        if constexpr (complex) {
            return {T(value)};
        } else {
            return {static_cast<T>(value.real())};
        }
    }
    static std::tuple<Real> real(std::complex<double> value) { return {static_cast<Real>(value.real())}; }
    template <class... Values>
    static auto sizes(Values... values) {
        return std::tuple(static_cast<size_t>(values)...);
    }
    static auto strided(const ClblastArray& array) { return std::tuple(array.buffer, array.offset, array.step); }
    static auto bare(const ClblastArray& array) { return std::tuple(array.buffer, array.offset); }
    static auto op(int32_t code) {
        return std::tuple(code == CLW_OP_NONE        ? cb::Transpose::kNo
                          : code == CLW_OP_TRANSPOSE ? cb::Transpose::kYes
                                                     : cb::Transpose::kConjugate);
    }

    StatusCode level1() {
        switch (call_.routine) {
            case Routine::swap:
                return go(cb::Swap<T>, rows, second, result);
            case Routine::scal:
                return go(cb::Scal<T>, rows, alpha, result);
            case Routine::copy:
                return go(cb::Copy<T>, rows, first, result);
            case Routine::axpy:
                return go(cb::Axpy<T>, rows, alpha, first, result);
            case Routine::asum:
                return go(cb::Asum<T>, terms, bare(work_.result), first);
            default:
                if constexpr (complex) {
                    return go(call_.conjugate ? cb::Dotc<T> : cb::Dotu<T>, terms, bare(work_.result), first, second);
                } else {
                    return go(cb::Dot<T>, terms, bare(work_.result), first, second);
                }
        }
    }

    // CLBlast has the symmetric routines of level 2 for real types, and the Hermitian ones for complex types.
    template <class Full, class Banded, class Packed>
    StatusCode symmetric2(Full full, Banded banded, Packed packed) {
        if (call_.format == Format::full) return go(full, layout, triangle, rows, alpha, first, second, beta, result);
        if (call_.format == Format::banded)
            return go(banded, layout, triangle, rows, band, alpha, first, second, beta, result);
        return go(packed, layout, triangle, rows, alpha, bare(work_.first), second, beta, result);
    }

    StatusCode multiply2() {
        if (call_.kind == Kind::general) {
            const auto stored = call_.op_a == CLW_OP_NONE ? std::tuple_cat(rows, terms) : std::tuple_cat(terms, rows);
            if (call_.format == Format::full)
                return go(cb::Gemv<T>, layout, op_a, stored, alpha, first, second, beta, result);
            return go(cb::Gbmv<T>, layout, op_a, stored, sizes(call_.below, call_.above), alpha, first, second, beta,
                      result);
        }
        if constexpr (complex) {
            return symmetric2(cb::Hemv<T>, cb::Hbmv<T>, cb::Hpmv<T>);
        } else {
            return symmetric2(cb::Symv<T>, cb::Sbmv<T>, cb::Spmv<T>);
        }
    }

    StatusCode triangular2() {
        const auto form = std::tuple_cat(layout, triangle, op_a, diagonal, rows);
        if (call_.format == Format::banded) return go(cb::Tbmv<T>, form, band, first, result);
        if (call_.format == Format::packed) return go(cb::Tpmv<T>, form, bare(work_.first), result);
        return go(call_.is_solve() ? cb::Trsv<T> : cb::Trmv<T>, form, first, result);
    }

    template <class Full, class Packed, class Terms>
    StatusCode symmetric_update(Full full, Packed packed, const Terms& added) {
        if (call_.format == Format::full) return go(full, layout, triangle, rows, added, result);
        return go(packed, layout, triangle, rows, added, bare(work_.result));
    }

    StatusCode update1() {
        const auto outer = std::tuple_cat(layout, rows, columns, alpha, first, second, result);
        const auto added = std::tuple_cat(real(call_.alpha), first);
        if constexpr (complex) {
            if (call_.kind == Kind::general) return go(call_.conjugate ? cb::Gerc<T> : cb::Geru<T>, outer);
            return symmetric_update(cb::Her<Real>, cb::Hpr<Real>, added);
        } else {
            return call_.kind == Kind::general ? go(cb::Ger<T>, outer)
                                               : symmetric_update(cb::Syr<T>, cb::Spr<T>, added);
        }
    }

    StatusCode update2() {
        if constexpr (complex) {
            return symmetric_update(cb::Her2<T>, cb::Hpr2<T>, std::tuple_cat(alpha, first, second));
        } else {
            return symmetric_update(cb::Syr2<T>, cb::Spr2<T>, std::tuple_cat(alpha, first, second));
        }
    }

    // With working memory from the pool, so that a repeated call allocates nothing.
    StatusCode gemm() {
        const auto form = std::tuple_cat(layout, op_a, op(call_.op_b), rows, columns, terms);
        const auto place = [](const ClblastArray& array) { return sizes(array.offset, array.step); };
        size_t bytes = 0;
        check(std::apply(cb::GemmTempBufferSize<T>,
                         std::tuple_cat(form, place(work_.first), place(work_.second), place(work_.result),
                                        std::make_tuple(&queue_, std::ref(bytes)))));
        const std::shared_ptr<Storage> scratch = context_.pool().allocate(static_cast<int64_t>(bytes));
        return std::apply(cb::Gemm<T>, std::tuple_cat(form, alpha, first, second, beta, result,
                                                      std::tuple(&queue_, nullptr, scratch->buffer())));
    }

    StatusCode multiply3() {
        if (call_.kind == Kind::general) return gemm();
        if (call_.kind == Kind::triangular) {
            return go(call_.is_solve() ? cb::Trsm<T> : cb::Trmm<T>, layout, side, triangle, op_a, diagonal, rows,
                      columns, alpha, first, result);
        }
        const auto all = std::tuple_cat(layout, side, triangle, rows, columns, alpha, first, second, beta, result);
        if constexpr (complex) {
            if (call_.kind == Kind::hermitian) return go(cb::Hemm<T>, all);
        }
        return go(cb::Symm<T>, all);
    }

    StatusCode update3() {
        const auto form = std::tuple_cat(layout, triangle, op_a, rows, terms);
        const bool two_sided = call_.routine == Routine::r2k;
        if constexpr (complex) {
            if (call_.kind == Kind::hermitian) {
                if (two_sided) return go(cb::Her2k<T, Real>, form, alpha, first, second, real(call_.beta), result);
                return go(cb::Herk<Real>, form, real(call_.alpha), first, real(call_.beta), result);
            }
        }
        return two_sided ? go(cb::Syr2k<T>, form, alpha, first, second, beta, result)
                         : go(cb::Syrk<T>, form, alpha, first, beta, result);
    }

    Context& context_;
    const ClblastCall& work_;
    const Call& call_;
    cl_command_queue queue_;

    const std::tuple<cb::Layout> layout{cb::Layout::kRowMajor};
    const std::tuple<cb::Side> side{call_.side == CLW_SIDE_LEFT ? cb::Side::kLeft : cb::Side::kRight};
    const std::tuple<cb::Triangle> triangle{call_.triangle == CLW_TRIANGLE_UPPER ? cb::Triangle::kUpper
                                                                                 : cb::Triangle::kLower};
    const std::tuple<cb::Diagonal> diagonal{call_.diagonal == CLW_DIAGONAL_UNIT ? cb::Diagonal::kUnit
                                                                                : cb::Diagonal::kNonUnit};
    const std::tuple<cb::Transpose> op_a = op(call_.op_a);
    const std::tuple<size_t> rows = sizes(work_.extent.rows), columns = sizes(work_.extent.columns),
                             terms = sizes(work_.extent.terms), band{work_.band};
    const std::tuple<T> alpha = number(call_.alpha), beta = number(call_.beta);
    const std::tuple<cl_mem, size_t, size_t> first = strided(work_.first), second = strided(work_.second),
                                             result = strided(work_.result);
};

cb::Precision precision_of(ElementType type) {
    if (is_complex(type)) return is_double(type) ? cb::Precision::kComplexDouble : cb::Precision::kComplexSingle;
    return is_double(type) ? cb::Precision::kDouble : cb::Precision::kSingle;
}

Parameters parameters_of(const DeviceInfo& device, ElementType type, const char* kernel) {
    Parameters parameters;
    check(cb::RetrieveParameters(device.handle(), kernel, precision_of(type), parameters));
    return parameters;
}

// Before 1.6.3, the kernel GEMMK=1 gives wrong products with status 0 unless its tile is square, and CLBlast's own
// tuning data has such tiles. They are replaced in every version, since the one in use cannot be asked for.
void repair_gemm(const DeviceInfo& device, ElementType type) {
    Parameters gemm = parameters_of(device, type, "Xgemm");
    if (gemm["GEMMK"] != 1 || gemm["MWG"] == gemm["NWG"]) return;
    const Parameters plain = {{"GEMMK", 0}, {"KREG", 1},  {"KWG", 16},  {"KWI", 2},  {"MDIMA", 8}, {"MDIMC", 8},
                              {"MWG", 32},  {"NDIMB", 8}, {"NDIMC", 8}, {"NWG", 32}, {"SA", 1},    {"SB", 1},
                              {"STRM", 0},  {"STRN", 0},  {"VWM", 2},   {"VWN", 2}};
    check(cb::OverrideParameters(device.handle(), "Xgemm", precision_of(type), plain));
}

// CLBlast does not fit its parameters to a device that it does not know, and prints when a launch then fails.
std::string misfit_of(const DeviceInfo& device, ElementType type) {
    size_t items = 16, values = 0;
    const auto need = [&](const char* kernel, const std::function<std::pair<size_t, size_t>(Parameters&)>& demand) {
        Parameters parameters = parameters_of(device, type, kernel);
        const auto [group_size, local_values] = demand(parameters);
        items = std::max(items, group_size);
        values = std::max(values, local_values);
    };
    const auto square = [](size_t side) { return side * side; };
    need("Xaxpy", [](Parameters& p) { return std::pair(p["WGS"], 0); });
    need("Xdot", [](Parameters& p) { return std::pair(std::max(p["WGS1"], p["WGS2"]), p["WGS1"]); });
    need("Xgemv", [](Parameters& p) { return std::pair(p["WGS1"], p["WGS1"]); });
    need("XgemvFast", [](Parameters& p) { return std::pair(p["WGS2"], p["WGS2"]); });
    need("XgemvFastRot", [](Parameters& p) { return std::pair(p["WGS3"], p["WGS3"] * (p["WPT3"] + 1)); });
    need("TrsvRoutine", [&](Parameters& p) { return std::pair(p["TRSV_BLOCK_SIZE"], square(p["TRSV_BLOCK_SIZE"])); });
    need("Xger", [](Parameters& p) { return std::pair(p["WGS1"] * p["WGS2"], 0); });
    need("Copy", [](Parameters& p) { return std::pair(p["COPY_DIMX"] * p["COPY_DIMY"], 0); });
    need("Pad", [](Parameters& p) { return std::pair(p["PAD_DIMX"] * p["PAD_DIMY"], 0); });
    need("Transpose",
         [&](Parameters& p) { return std::pair(square(p["TRA_DIM"]), square(p["TRA_DIM"] * p["TRA_WPT"])); });
    need("Padtranspose", [&](Parameters& p) {
        return std::pair(square(p["PADTRA_TILE"]), square(p["PADTRA_TILE"] * p["PADTRA_WPT"]));
    });
    need("XgemmDirect", [&](Parameters& p) {
        return std::pair(p["MDIMCD"] * p["NDIMCD"], p["WGD"] * (2 * p["WGD"] + p["PADA"] + p["PADB"]));
    });
    need("Xgemm", [](Parameters& p) {
        return std::pair(p["MDIMC"] * p["NDIMC"], p["KWG"] * (p["SA"] * p["MWG"] + p["SB"] * p["NWG"]));
    });
    const int64_t bytes = static_cast<int64_t>(values) * info(type).bytes;
    if (static_cast<int64_t>(items) <= device.limits.max_group_size && bytes <= device.limits.local_memory_bytes)
        return "";
    return fmt::format("CLBlast wants work-groups of {} items with {} bytes of local memory, more than the device has",
                       items, bytes);
}

}  // namespace

void run_clblast(Context& context, const ClblastCall& call) {
    const std::lock_guard<std::mutex> lock(immortal<Lock>());
    if (call.type == ElementType::f32) check(Caller<float>(context, call).run());
    if (call.type == ElementType::f64) check(Caller<double>(context, call).run());
    if (call.type == ElementType::c64) check(Caller<std::complex<float>>(context, call).run());
    if (call.type == ElementType::c128) check(Caller<std::complex<double>>(context, call).run());
    ++context.counters().kernels_launched;
}

std::string prepare_clblast(OpenDevice& device, ElementType type) {
    auto& misfits = device.attachments.get<DeviceState>().misfits;
    const std::lock_guard<std::mutex> lock(immortal<Lock>());
    if (misfits.count(type) == 0) {
        repair_gemm(device.info, type);
        misfits.emplace(type, misfit_of(device.info, type));
    }
    return misfits[type];
}

int64_t clblast_large_order(const DeviceInfo& device, ElementType type) {
    const std::lock_guard<std::mutex> lock(immortal<Lock>());
    return static_cast<int64_t>(parameters_of(device, type, "GemmRoutine")["XGEMM_MIN_INDIRECT_SIZE"]);
}

}  // namespace clw::blas
