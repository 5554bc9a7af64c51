#pragma once

#include <optional>
#include <tuple>

#include "codegen/recipe.hpp"
#include "runtime/context.hpp"

namespace clw {

// A compiled kernel takes smaller work-groups than its device does, as Intel's do when they use many registers.
struct GroupTooLarge : Error {
    GroupTooLarge(const Step& step, int64_t most_items);
    int64_t most;
};

// A recipe made ready in one context: kernels compiled, tables uploaded, fixed arguments set.
class Plan {
public:
    Plan(Context& context, const Recipe& recipe);

    // One binding for each bound slot, in order. Temporaries come from the pool before the first launch.
    // At a pause, `goes_on` gets the bindings of all slots, and may change those in `bound`. False if it ends the run.
    using Pause = std::function<bool(const std::vector<Binding>&)>;
    bool run(Context& context, const std::vector<Binding>& bound, const Pause& goes_on = nullptr);
    int64_t table_bytes() const { return table_bytes_; }

private:
    // A number's signs tell -0 from 0.
    using Setting = std::tuple<cl_mem, int64_t, std::complex<double>, bool, bool>;
    struct RunArgument : Argument {
        cl_uint position;
        std::optional<Setting> latest;
    };
    struct ReadyStep {
        cl::Kernel kernel;
        std::vector<RunArgument> per_run;
        int64_t groups = 0, group_size = 0, groups_per_launch = 0;
        cl_uint last_argument = 0;
        Runner runner;
        bool is_pause = false;
        int condition = -1;
    };

    void share_temporaries(const Recipe& recipe);
    void load_tables(Context& context, const Recipe& recipe);
    ReadyStep prepare(Context& context, const Step& step) const;
    void set(cl::Kernel& kernel, RunArgument& argument, const Binding& binding, int64_t allocations) const;
    void launch(Context& context, ReadyStep& step) const;
    void set_index(cl::Kernel& kernel, cl_uint position, int64_t value) const;

    bool wide_;
    std::string route_;
    std::vector<ReadyStep> steps_;
    std::vector<std::shared_ptr<Storage>> tables_;  // by slot
    std::vector<bool> is_bound_;
    std::vector<int> scratch_of_slot_;  // -1 for a slot that is no temporary
    std::vector<int64_t> scratch_bytes_;
    int64_t table_bytes_ = 0;
};

// The context's plan for `key`, made on first use. The cache is bounded in count and in bytes of tables.
Plan& cached_plan(Context& context, const std::string& key, const std::function<Plan()>& make);

}  // namespace clw
