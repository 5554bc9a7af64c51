#include <regex>

#include "command.hpp"

using namespace test;

namespace {

// A row of the table: its label, then two cells, of which "#" is a positive number.
bool has_row(const Run& run, const std::string& label, const std::string& cells) {
    const std::string numbers = std::regex_replace(cells, std::regex("#"), "[0-9.]*[1-9][0-9.]*");
    return std::regex_search(run.out, std::regex("\n  " + label + " +" + numbers + "\n"));
}

}  // namespace

TEST_CASE("bench gives the size from which the device beats the host") {
    const Desk desk;
    const Words payoff{"bench", "--mib", "1", "--only", "Payoff", "--host-us"};
    const Run slow_host = desk.run(payoff + Words{"10M"});
    CHECK(has_row(slow_host, "64 FFTs", "# +640000000"));
    CONTAINS(slow_host.out, "pays off from 1 FFT a call");
    CONTAINS(desk.run(payoff + Words{"0.001"}).out, "does not pay off");
    CHECK(has_row(desk.run({"bench", "--mib", "1", "--only", "transfer"}), "ordinary memory", "# +#"));
    REFUSED(desk.run(payoff + Words{"0"}), 2, "--host-us");
    REFUSED(desk.run({"bench", "--mib", "0"}), 2, "--mib");
    REFUSED(desk.run({"bench", "--only", "all"}), 2, "spectrum");
}

TEST_CASE("bench times every route, and names those that refuse" * full_only()) {
    const Run run = Desk().run({"bench", "--mib", "1"});
    CHECK(run.status == 0);
    INFO(run.out);
    CHECK(has_row(run, "complex 1024", "# +#"));
    CHECK(has_row(run, "complex 1009", "# +refused"));
    CHECK(has_row(run, "I16, means of 16 frames of 4096", "# +#"));
    CHECK(has_row(run, "single 256 x 256", "# +#"));
}
