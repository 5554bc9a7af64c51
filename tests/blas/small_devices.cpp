// These also run with work-groups of 16, and the second on Oclgrind's simulated GPU.
#include <cmath>

#include "blas/scenario.hpp"

using namespace test;

TEST_CASE("GEMM of 400 by 600 and 600 by 800, whatever the size of work-groups") {
    std::mt19937 random(1);
    const Values a = random_values(random, CLW_F32, 400 * 600), b = random_values(random, CLW_F32, 600 * 800);
    Values expected(400 * 800);
    for (int i = 0; i < 400 * 600; ++i) {
        for (int j = 0; j < 800; ++j) expected[i / 600 * 800 + j] += a[i].real() * b[i % 600 * 800 + j].real();
    }
    for (const char* backend : {"native", "clblast"}) {
        const Context context({{"blas.backend", backend}, {"schedule", "gpu"}});
        clw_handle c = 0;
        OK(clw_gemm(CLW_OP_NONE, CLW_OP_NONE, 1, 0, create(context, CLW_F32, {400, 600}, a),
                    create(context, CLW_F32, {600, 800}, b), 0, 0, &c));
        INFO(text(context, "route"));
        CHECK_LT(relative_error(read(c), expected), std::sqrt(600) * epsilon_of(CLW_F32));
    }
}

TEST_CASE("the native kernels stay within their buffers and have no races") {
    std::mt19937 random(2);
    for (const char* schedule : {"gpu", "cpu"}) {
        CAPTURE(schedule);
        const Context context({{"blas.backend", "native"}, {"schedule", schedule}});
        for (const Scenario& scenario : {Scenario{"gemm", CLW_F32, 65, 49, 43},
                                         {"gemm", CLW_F32, 9, 10, 300},
                                         {"gemv", CLW_F32, 3, 1, 17000},
                                         {"tpsv", CLW_F32, 21},
                                         {"gbmv", CLW_F32}}) {
            verify(context, random, scenario);
        }
    }
}
