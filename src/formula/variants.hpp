// The plans for one key, where each takes something for granted about a run's numbers.
#pragma once

#include "formula/program.hpp"

namespace clw::formula {

// A run that has its plan.
struct Launch {
    std::shared_ptr<Program> program;
    Actuals actuals;
    std::vector<Number> numbers;
    std::vector<Array> outputs = {};  // the results come first

    bool has_news() const { return numbers[program->compiled().has_news] != 0.0; }
};

class Variants {
public:
    explicit Variants(int64_t most_table_bytes) : most_table_bytes_(most_table_bytes), programs_(most_table_bytes) {}

    bool has(const std::string& key) { return programs_.find(key) != nullptr; }
    // With the latest plan that `fits`, and serves the numbers that are known.
    std::optional<Launch> find(const std::string& key, const graph::Cuts& cuts, const Actuals& actuals,
                               const std::function<bool(const Compiled&)>& fits = nullptr);
    void add(const std::string& key, const std::shared_ptr<Program>& program);

private:
    using Programs = std::vector<std::shared_ptr<Program>>;

    int64_t most_table_bytes_;
    LruCache<Programs> programs_;
};

}  // namespace clw::formula
