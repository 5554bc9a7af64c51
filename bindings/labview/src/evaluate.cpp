// Any formula in one node, which keeps its formula, its memory and its signal's state from call to call.
#include <algorithm>
#include <deque>

#include "bodies.hpp"
#include "formula_inputs.hpp"
#include "rows.hpp"

namespace clw::labview {
namespace {

enum Mode : int32_t { whole_signal, next_block, last_block, first_block, record };

// The ids of nodes count up from 1, and never come near these.
NodeId id_of_state(int32_t number) { return NodeId{1} << 63 | static_cast<uint32_t>(number); }

// The formula's messages advise the users of the C API.
Failure in_terms_of_the_node(const Failure& failure) {
    const std::pair<std::string, const char*> advice[] = {
        {"bind it with clw_set_array or clw_set_number", "put it into names, and its value into numbers"},
        {"set the stream's blocks to \"records\"", "use the mode 0 or 4, in which each array stands alone"},
        {"until clw_formula_reset", "until the mode is 0 or 3"},
    };
    std::string message = failure.what();
    for (const auto& [theirs, ours] : advice) {
        if (const size_t place = message.find(theirs); place != std::string::npos)
            message.replace(place, theirs.size(), ours);
    }
    return {failure.status, message};
}

clw_handle create_formula(clw_handle context, const std::string& text, Owned& formula) {
    check(clw_formula_create(context, text.c_str(), &formula.handle));
    return formula.handle;
}

}  // namespace

class Evaluation {
public:
    Evaluation(clw_handle context, const std::string& text, const std::string& names)
        : text_(text),
          names_(names),
          inputs_(context, create_formula(context, text, formula_), names),
          parts_(text_of(formula_.handle, "parts")),
          count_(std::max(static_cast<int32_t>(words_of(parts_).size()), 1)) {}

    bool is_of(const std::string& text, const std::string& names) const { return text == text_ && names == names_; }

    // Gives the result's step.
    double run(Call& call, const Input& x, const Input& numbers, Mode mode, double dt, const Output& y) {
        inputs_.bind_numbers(call, numbers, x.type);
        dt = inputs_.bind_time(dt, numbers);
        dt_ = dt > 0 ? dt : 1;
        if (mode == whole_signal || mode == first_block || (mode == record && block_shape_)) {
            check(clw_formula_reset(formula_.handle));
            block_shape_.reset();
        }
        if (mode != next_block && mode != last_block) rows_.clear();
        mode == whole_signal || mode == record ? run_alone(call, x, y) : run_block(call, x, mode == last_block, y);
        return step_;
    }

private:
    // The results of one call of the C API, which are released with it.
    struct Run {
        std::deque<Owned> arrays;
        FormulaResults results;
    };

    // Their shapes are asked for each time: those of lists follow from the samples.
    Run results_of(const std::function<clw_status(clw_handle*)>& work) {
        std::vector<clw_handle> handles(count_);
        check(work(handles.data()));
        Run run;
        for (const clw_handle handle : handles) run.arrays.emplace_back().handle = handle;
        for (int32_t i = 0; i < count_ && handles[i] != 0; ++i)
            run.results.emplace_back(formula_.handle, i, handles[i], dt_);
        return run;
    }

    void note_step(const FormulaResults& results) {
        const auto has_step = [](const FormulaResult& result) { return result.step != 0; };
        const auto first = std::find_if(results.begin(), results.end(), has_step);
        step_ = first != results.end() ? first->step : 0;
    }

    void run_alone(Call& call, const Input& x, const Output& y) {
        inputs_.bind_samples(call, x);
        const Run run = results_of(
            [&](clw_handle* results) { return clw_formula_run(formula_.handle, parts_.c_str(), results, count_); });
        note_step(run.results);
        if (rows_.give_at_once(call, run.results, y)) return;
        Rows rows;
        rows.add(call, run.results);
        rows.give(y, false);
    }

    void run_block(Call& call, Input x, bool is_last, const Output& y) {
        // LabVIEW's empty 2D array need not have the signal's rows. Before the first samples it starts nothing.
        if (x.bytes() == 0 && block_shape_) x.shape = *block_shape_;
        if (x.bytes() == 0 && !block_shape_) return give_kept(y, false);
        inputs_.bind_samples(call, x);
        const Run block = results_of([&](clw_handle* results) {
            return clw_formula_run_block(formula_.handle, "x", parts_.c_str(), results, count_);
        });
        note_step(block.results);
        block_shape_ = x.shape;
        block_shape_->back() = 0;
        if (!is_last) {
            if (rows_.give_at_once(call, block.results, y)) return;
            rows_.add(call, block.results);
            return give_kept(y, true);
        }
        const Run tail =
            results_of([&](clw_handle* results) { return clw_formula_flush(formula_.handle, results, count_); });
        block_shape_.reset();
        try {
            rows_.add(call, block.results);
            rows_.add(call, tail.results);
        } catch (const Failure&) {
            rows_.clear();  // or the next signal would begin with the rest of this one
            throw;
        }
        give_kept(y, false);
    }

    void give_kept(const Output& y, bool is_within_signal) {
        try {
            rows_.give(y, is_within_signal);
        } catch (const Failure& failure) {
            fail(failure.status,
                 "{}. The block has been taken, and its results are kept: get them with an empty x in the mode 1",
                 failure.what());
        }
    }

    const std::string text_, names_;
    Owned formula_;
    FormulaInputs inputs_;
    const std::string parts_;
    const int32_t count_;

    Rows rows_;
    std::optional<Shape> block_shape_;  // of an empty block of the signal; none between signals
    double dt_ = 1, step_ = 0;
};

void evaluate(Call& call, const std::string& text, const Input& x, const std::string& names, const Input& numbers,
              int32_t mode, double* dt, const Output& y, std::optional<int32_t> state) {
    const NodeId owner = state ? id_of_state(*state) : call.node();
    try {
        if (mode < whole_signal || mode > record) {
            fail(CLW_ERROR_ARGUMENT,
                 "mode is {}; use 0 (a whole signal), 1 (the next block), 2 (the last block), 3 (the first block) or 4 "
                 "(a record)",
                 mode);
        }
        if (owner == 0 && mode != whole_signal)
            fail(CLW_ERROR_ARGUMENT, "the mode {} keeps a state, and needs the node's Instance Data Pointer", mode);
        const std::shared_ptr<Automatic> own = automatic_context(owner);
        call.set_subject(own->handle);
        const std::lock_guard turn(own->turn);
        if (!own->evaluation || !own->evaluation->is_of(text, names))
            own->evaluation = std::make_shared<Evaluation>(own->handle, text, names);
        *dt = own->evaluation->run(call, x, numbers, static_cast<Mode>(mode), *dt, y);
    } catch (const Failure& failure) {
        if (failure.status == CLW_ERROR_DEVICE_LOST) drop_automatic_context(owner);
        y.resize({0, 0});  // or the previous result would pass for this one
        throw in_terms_of_the_node(failure);
    } catch (const std::bad_alloc&) {
        y.resize({0, 0});
        throw;
    }
}

}  // namespace clw::labview
