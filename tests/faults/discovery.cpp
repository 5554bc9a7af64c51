#include <CL/cl.h>

#include <iostream>

#include "jobs/jobs.hpp"
#include "jobs/process.hpp"
#include "layer/layer.hpp"
#include "support/support.hpp"

using namespace test;

// A process lists the devices once, so each fault takes a process of its own.
TEST_CASE("a device that does not answer a question is left out until it does") {
    constexpr int past_the_last_call = 77;
    if (role().empty()) {
        int faults = 0;
        std::string ending;
        while ((ending = ending_of(start_copy(std::to_string(faults)))) == "exit 0") ++faults;
        CHECK(ending == "exit " + std::to_string(past_the_last_call));
        CHECK(faults > 0);
        std::cout << faults << " faults\n";
        return;
    }
    clw_handle context = 0;
    layer::arm({"", std::stoi(role()), CL_OUT_OF_RESOURCES});
    const clw_status status = clw_open("no such device", &context);
    const std::string function = layer::disarm();
    if (function.empty()) std::exit(past_the_last_call);
    FAILS(status, CLW_ERROR_NO_DEVICE, function.rfind("clRe", 0) == 0 ? "the devices are" : function);
    CHECK(Run::of(job_named("transfers")).describe() == "right");
    CHECK(leaks_at_shutdown() == "none");
}
