#include "command.hpp"

using namespace test;

TEST_CASE("tune shows its progress, stores the winner, and forgets it on request") {
    const Desk desk;
    const ScopedVariable folder("CLWIRE_TUNING_DIR", desk.path("tuned").string());
    const Run run = desk.run({"tune", "--only", "dot f32", "--seconds", "3600"});
    CHECK(run.status == 0);
    CONTAINS(run.err, " 25% dot f32: ");
    CONTAINS(run.err, "100% dot f32: ");
    CONTAINS(run.out, "dot f32: ");
    const std::filesystem::path file = std::filesystem::directory_iterator(desk.path("tuned"))->path();
    CONTAINS(run.out, file.string());
    CONTAINS(read_file(file), "\"dot f32\"");

    REFUSED(desk.run({"tune", "--reset", "--only", "dot"}), 2, "takes no --only");
    CHECK(std::filesystem::exists(file));
    CHECK(desk.run({"tune", "--reset"}).status == 0);
    CHECK(!std::filesystem::exists(file));
    REFUSED(desk.run({"tune", "--only", "nothing"}), 1, "names none of: ");
    REFUSED(desk.run({"tune", "--seconds", "0"}), 2, "--seconds");
}
