// These need no memory, so they run on any device.
#include "formula/formula_support.hpp"

using namespace test;

TEST_CASE("a small part of a formula's value lies past 2^32") {
    const Context context;
    CHECK(values_of(context,
                    "counts = arange(70000)[:, None] * 70000 + arange(70000)\n"
                    "reshape(counts, (-1, 1000))[-1, -2:]") == Values{4899999998, 4899999999});
    CHECK(values_of(context, "u = uniform(size=(65537, 65536)); sum(u[0] == u[-1]) < 10") == Values{1});
}
