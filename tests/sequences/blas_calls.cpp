#include <functional>
#include <tuple>

#include "sequences/caller.hpp"

namespace test {
namespace {

// In BLAS a parameter's type says enough. Two numbers in a row are mostly a complex one, which has to be real.
template <class Parameter>
Parameter draw(Caller& caller, int& numbers_in_a_row) {
    numbers_in_a_row = std::is_same_v<Parameter, double> ? numbers_in_a_row + 1 : 0;
    if constexpr (std::is_same_v<Parameter, clw_handle>) {
        return caller.handle(Kind::array);
    } else if constexpr (std::is_same_v<Parameter, clw_handle*>) {
        return caller.result();
    } else if constexpr (std::is_same_v<Parameter, double>) {
        return numbers_in_a_row == 2 && !caller.one_in(10) ? 0 : caller.number();
    } else {
        return caller.integer(0, {0, 1, 1, 2, 4});
    }
}

template <class... Parameters>
std::function<void(Caller&)> routine(const char* name, clw_status (*function)(Parameters...)) {
    return [=](Caller& caller) {
        int numbers_in_a_row = 0;
        const std::tuple<Parameters...> arguments{draw<Parameters>(caller, numbers_in_a_row)...};
        caller.judge(name, std::apply(function, arguments));
    };
}

#define R(name) routine("clw_" #name, clw_##name)

const std::function<void(Caller&)> few[] = {R(gemm), R(dot), R(nrm2)};
const std::function<void(Caller&)> all[] = {
    R(swap), R(scal), R(copy), R(axpy), R(rot),  R(dot),  R(dotc),  R(nrm2),  R(asum), R(iamax), R(gemv),
    R(gbmv), R(symv), R(sbmv), R(spmv), R(hemv), R(hbmv), R(hpmv),  R(trmv),  R(tbmv), R(tpmv),  R(trsv),
    R(tbsv), R(tpsv), R(ger),  R(gerc), R(syr),  R(spr),  R(her),   R(hpr),   R(syr2), R(spr2),  R(her2),
    R(hpr2), R(gemm), R(symm), R(hemm), R(syrk), R(herk), R(syr2k), R(her2k), R(trmm), R(trsm)};

}  // namespace

void call_blas(Caller& caller) {
    (caller.wide ? all[caller.below(std::size(all))] : few[caller.below(std::size(few))])(caller);
}

}  // namespace test
