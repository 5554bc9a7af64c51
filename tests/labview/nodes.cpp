// Nodes that work on device arrays, and their flat twins for the wizard.
#include <cmath>

#include "diagram.hpp"

TEST_CASE_FIXTURE(Diagram, "lists of integers arrive, and an empty one is the default") {
    const clw_handle context = vi.open();
    clw_handle array = 0;
    clw_handle view = 0;
    clw_handle bins = 0;
    RUNS(vi("array_create", context, CLW_F64, integers({2, 8}), &array), vi("array_fill", array, 3.0, 0.0),
         vi("array_reshape", array, integers({-1}), &view),
         vi("fft", view, CLW_FFT_FORWARD, Array<int32_t>(), 0, &bins));
    std::vector<Cdb> expected(16);
    expected[0] = 48;
    CHECK(read<Cdb>(bins) == expected);
    REFUSES(vi("fft", view, CLW_FFT_FORWARD, integers({5}), 0, &bins), CLW_ERROR_ARGUMENT, "5");
}

TEST_CASE_FIXTURE(Diagram, "BLAS, with integers, doubles and handles mixed") {
    const clw_handle context = vi.open();
    const clw_handle a = write(context, {2, 2}, Floats{1, 2, 3, 4});
    clw_handle c = write(context, {2, 2}, Floats{1, 1, 1, 1});
    RUNS(vi("gemm", CLW_OP_TRANSPOSE, CLW_OP_NONE, 2.0, 0.0, a, a, 100.0, 0.0, &c));
    CHECK(read<float>(c) == Floats{120, 128, 128, 140});
}

TEST_CASE_FIXTURE(Diagram, "a user's kernel") {
    const char* source =
        "kernel void affine(global long* x, long offset, int2 factors) {\r\n"
        "    x[get_global_id(0)] = x[get_global_id(0)] * factors.x * factors.y + offset;\r\n"
        "}\r\n";
    const clw_handle context = vi.open();
    const clw_handle x = write(context, {3}, std::vector<int64_t>{1, 2, 3});
    const int64_t offset = (int64_t{1} << 55) + 1;
    clw_handle kernel = 0;
    RUNS(vi("kernel_create", context, source, "", "", &kernel), vi("set_array", kernel, "x", x),
         vi("kernel_set_integer", kernel, "offset", offset),
         vi("kernel_set_values_i32_1d", kernel, "factors", integers({2, 5})),
         vi("kernel_run", kernel, integers({1}), Array<int32_t>()),
         vi("kernel_run_offset", kernel, integers({2}), integers({1}), integers({1})));
    CHECK(read<int64_t>(x) == std::vector<int64_t>{offset + 10, 2, offset + 30});
    REFUSES(vi("kernel_run", kernel, integers({3, 1}), integers({1})), CLW_ERROR_SHAPE, "local has 1 sizes");
    REFUSES(vi("kernel_create", context, "kernel void f() { misspelt(); }", "", "", &kernel), CLW_ERROR_BUILD,
            "misspelt");
}

TEST_CASE_FIXTURE(Diagram, "a formula's results stay in their shift registers, from pass to pass and from run to run") {
    clw_handle one = 0;
    Array<clw_handle> both;
    for (int run = 0; run < 2; ++run) {
        const clw_handle context = vi.open();
        clw_handle formula = 0;
        RUNS(vi("formula_create", context, "up = x + k\r\ndown = x - k", &formula),
             vi("set_array", formula, "x", write(context, {2}, Floats{10, 20})));
        for (const float k : {1.0F, 2.0F}) {
            RUNS(vi("set_number", formula, "k", double{k}), vi("formula_run", formula, "", &one),
                 vi("formula_run_many", formula, "down, up", both.out()));
            CHECK(read<float>(one) == Floats{10 - k, 20 - k});
            CHECK(read<float>(both.values().at(0)) == Floats{10 - k, 20 - k});
            CHECK(read<float>(both.values().at(1)) == Floats{10 + k, 20 + k});
            CHECK(vi.number(context, "live_handles") == 5);
        }
        REFUSES(vi("formula_run_many", formula, "up", both.out()), CLW_ERROR_SHAPE, "2 handles for 1 names");
        vi.stop();
    }
}

TEST_CASE_FIXTURE(Diagram, "a list in a shift register has each pass's own length") {
    const clw_handle context = vi.open();
    clw_handle formula = 0, list = 0;
    RUNS(vi("formula_create", context, "x[x > k]", &formula),
         vi("set_array", formula, "x", write(context, {2}, Floats{10, 20})));
    for (const auto& [k, values] : {std::pair(15.0, Floats{20}), {25.0, {}}, {5.0, {10, 20}}}) {
        RUNS(vi("set_number", formula, "k", double{k}), vi("formula_run", formula, "", &list));
        CHECK(read<float>(list) == values);
    }
}

TEST_CASE_FIXTURE(Diagram, "the wizard's functions move arrays, and their contexts end with the VI") {
    clw_handle context = 0;
    clw_handle array = 0;
    REQUIRE(vi.run([&] { return call_export("clw_flat_open", "", 0, &context); }) == 0);
    const Floats pairs = {1, 2, 3, 4};
    REQUIRE(call_export("clw_flat_array_write_csg_1d", context, pairs.data(), 4, &array) == 0);
    CHECK(read<Csg>(array) == std::vector<Csg>{{1, 2}, {3, 4}});
    CHECK(call_export("clw_flat_array_write_csg_1d", context, pairs.data(), 3, &array) == CLW_ERROR_SHAPE);
    CHECK(call_export("clw_flat_array_write_csg_1d", context, nullptr, 4, &array) == CLW_ERROR_ARGUMENT);

    Floats back(5, 9);
    int32_t length = 0;
    CHECK(call_export("clw_flat_array_read_csg_1d", array, back.data(), 3, &length) == CLW_ERROR_SHAPE);
    CHECK(back == Floats(5, 9));
    char message[200];
    CHECK(call_export("clw_flat_error_message", CLW_ERROR_SHAPE, message, 200) == 0);
    CHECK(std::string(message).find("data_count is 3, but the result has 4") != std::string::npos);
    CHECK(call_export("clw_flat_error_message", CLW_ERROR_SHAPE, message, 9) == 0);
    CHECK(std::string(message) == "clw_flat");
    CHECK(call_export("clw_flat_array_read_csg_1d", array, back.data(), 5, &length) == 0);
    CHECK(length == 4);
    CHECK(back == Floats{1, 2, 3, 4, 9});
    vi.stop();
    CHECK(!is_live(context));
}

TEST_CASE_FIXTURE(Diagram, "the wizard's one-node spectrum") {
    const Floats samples(1024, 3);
    Floats bins(1024);
    int32_t length = 0;
    double df = 0;
    const auto spectrum = [&] {
        return call_export("clw_flat_spectrum_sgl_1d", none, samples.data(), 1024, 2048.0, 0, 0, CLW_WINDOW_HANNING,
                           double{NAN}, CLW_SCALE_POWER, bins.data(), 1024, &length, &df);
    };
    CHECK(vi.run(spectrum) == 0);
    CHECK(length == 513);
    CHECK(df == 2);
    CHECK(std::abs(bins[0] - 9) < 1e-4);
    CHECK(manager_cleanups(&vi) == 1);
}
