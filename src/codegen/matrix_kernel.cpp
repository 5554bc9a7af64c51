#include "codegen/matrix_kernel.hpp"

#include <algorithm>

#include "codegen/division.hpp"
#include "core/error.hpp"

namespace clw {
namespace {

// Small groups pass their barriers quickly, and fill a compute unit's local memory with little left over.
constexpr int64_t items_of_small_teams = 64;
constexpr int64_t least_work_of_an_item = 1 << 15;  // on a CPU
constexpr int64_t team_items_per_core = 8;
constexpr int64_t values_between_workspaces = 32;  // no two cores share a line of the cache

}  // namespace

MatrixKernel::MatrixKernel(Recipe& recipe, const Space& like, int64_t parts)
    : recipe_(recipe), writer_(recipe), type_(like.type) {
    Shape teams(like.shape.begin(), like.shape.end() - 2);
    teams.push_back(parts);
    teams_ = element_count(teams);
    batch_ = writer_.write_locate(teams, rank_of(teams) - 1);
    writer_.define("PART", batch_.back());
    batch_.pop_back();
    count("COUNT", teams_);
    writer_.define("VALUE", info(type_).cl_name);
    writer_.define("REAL", info(info(type_).part).cl_name);
    writer_.define("IS_COMPLEX", is_complex(type_) ? 1 : 0);
    writer_.define("IS_SINGLE", is_double(type_) ? 0 : 1);
}

// A CPU's kernel serves every size.
void MatrixKernel::size(const std::string& name, int64_t value) {
    if (recipe_.limits().schedule == Schedule::gpu) return writer_.define(name, value);
    writer_.define(name, "(int)" + writer_.index(value));
}

Index MatrixKernel::element() const {
    Index index = batch_;
    index.insert(index.end(), {"row", "column"});
    return index;
}

void MatrixKernel::load(const std::string& name, const LoadHook& hook) {
    writer_.function(fmt::format("VALUE load_{}(PARAMETERS, place_t at, index_t row, index_t column)", name),
                     [&] { return hook.read(writer_, element()); });
}

void MatrixKernel::store(const std::string& name, const std::optional<StoreHook>& hook) {
    if (!hook) return;
    writer_.define("STORES_" + name, 1);
    writer_.procedure(fmt::format("void store_{}(PARAMETERS, place_t at, index_t row, index_t column, {} value)", name,
                                  info(hook->type).cl_name),
                      [&] { hook->write(writer_, element(), "value"); });
}

void MatrixKernel::use_global_workspace(int64_t groups, int64_t values) {
    const int64_t space = round_up(values, values_between_workspaces) + values_between_workspaces;
    recipe_.note_extent(groups * space);
    count("SPACE", space);
    writer_.define("WORKSPACE", writer_.pointer(recipe_.temporary(type_, {groups, space}), true));
}

void MatrixKernel::launch(const std::string& file, const std::string& description, const Team& team) {
    const DeviceLimits& limits = recipe_.limits();
    if (static_cast<double>(team.work) > most_work_per_unit(limits, type_)) {
        fail(CLW_ERROR_LIMIT,
             "one {} could keep this GPU busy until the display's watchdog resets it; use smaller matrices, or "
             "another device",
             description);
    }
    size("LINES", team.lines);
    size("LENGTH", team.length);
    if (limits.schedule == Schedule::cpu) {
        const int64_t per_item = std::max(divide_up(least_work_of_an_item, team.work + 1),
                                          divide_up(teams_, team_items_per_core * limits.compute_units));
        const int64_t items = divide_up(teams_, per_item);
        writer_.define("TEAM", 1);
        count("PER_ITEM", per_item);
        use_global_workspace(items, team.lines * team.length);
        return writer_.launch(file, description, items, 1);
    }

    const int64_t members = std::min(team.members, usual_group_size(limits));
    // An odd step spreads a line over the banks of local memory.
    const auto step_for = [&](int64_t teams) { return teams * team.lines | 1; };
    const auto bytes_for = [&](int64_t teams) { return step_for(teams) * team.length * info(type_).bytes; };
    const bool is_local = bytes_for(1) <= usable_local_bytes(limits);
    int64_t teams = std::max<int64_t>(std::min(items_of_small_teams, limits.max_group_size) / members, 1);
    while (is_local && bytes_for(teams) > usable_local_bytes(limits)) --teams;
    const int64_t groups = divide_up(teams_, teams), values = step_for(teams) * team.length;
    writer_.define("TEAM", members);
    writer_.define("TEAMS", teams);
    writer_.define("STEP", step_for(teams));
    is_local ? writer_.define("SPACE", values) : use_global_workspace(groups, values);
    writer_.limit_work(type_, static_cast<double>(teams * team.work + 1));
    writer_.launch(file, description, groups, teams * members, is_local ? bytes_for(teams) : 0);
}

}  // namespace clw
