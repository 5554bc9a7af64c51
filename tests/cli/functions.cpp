#include "command.hpp"

using namespace test;

TEST_CASE("functions lists the catalogue and describes one, also with no device") {
    const Desk desk;
    const std::string no_driver = "OCL_ICD_VENDORS=/nonexistent ";
    const Run all = desk.run({"functions"}, no_driver);
    CHECK(all.status == 0);
    CONTAINS(all.out, "Reductions\n    sum mean var");
    const Run one = desk.run({"functions", "diff"}, no_driver);
    CONTAINS(one.out, "diff(a, n=1, axis=-1)\n\n    The differences");
    CONTAINS(one.out, "In a stream: continuous.");
    CONTAINS(one.out, "    diff(x)  # [3, 5, 7]\n");
    REFUSED(desk.run({"functions", "dif"}), 1, "did you mean `diff`?");
}
