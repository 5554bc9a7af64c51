// Faults that run.sh must report.
#include "kernel/kernels.hpp"

using namespace test;

namespace {

void run_planted(const std::string& index) {
    const Context context;
    const clw_handle kernel =
        make_kernel(context, "kernel void planted(global int* x) { x[" + index + "] = get_global_id(0); }");
    bind_new(kernel, "x", CLW_I32, {64});
    OK(run(kernel, {64}));
    OK(clw_finish(context));
}

}  // namespace

TEST_CASE("a planted overrun") { run_planted("get_global_id(0) + 1"); }
TEST_CASE("a planted race") { run_planted("0"); }
