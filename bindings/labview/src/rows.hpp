// A formula's results as the rows of one 2D array of DBL.
#pragma once

#include "call.hpp"

namespace clw::labview {

// An array on the device that a formula has just given.
struct FormulaResult {
    FormulaResult(clw_handle formula, int32_t index, clw_handle handle, double dt);

    clw_handle array;
    int32_t type = 0;
    Shape shape;
    double step = 0;
    int32_t time_axis = -1, is_regular = 0;
};
using FormulaResults = std::vector<FormulaResult>;

// A result's last axis runs along a row, and its other axes make more rows. A complex one counts as two results.
// Between the blocks of a signal, this keeps what the caller has not been given yet.
class Rows {
public:
    // The results of one run. They go on from those that have not been given.
    void add(const Call& call, const FormulaResults& results);
    // Within a signal, results of one rate are given with one length, and the rest of the longer ones waits. Other rows
    // are filled up with NaN. If there is no room in the output, all waits.
    void give(const Output& output, bool is_within_signal);
    // For the usual case, without a copy: one real result, and nothing waits. False if it has done nothing.
    bool give_at_once(const Call& call, const FormulaResults& results, const Output& output) const;
    void clear();

private:
    struct Part {
        Shape shape;
        std::vector<double> values;
        double step;
        int32_t time_axis;
        bool is_regular;

        bool runs_along_rows() const { return is_regular && time_axis + 1 == static_cast<int32_t>(shape.size()); }
    };

    void add(size_t index, Part part);
    int32_t length_to_give(const Part& part, bool is_within_signal) const;

    std::vector<Part> parts_;
    std::vector<Part> further_;  // second values of results that have one a block
};

}  // namespace clw::labview
