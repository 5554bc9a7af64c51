// Writes a kernel of cl/matrix, in which a team of work-items takes each matrix of a batch.
#pragma once

#include "codegen/hooks.hpp"

namespace clw {

class MatrixKernel {
public:
    // Of hooks with the batch of `like`, and two more axes. Each matrix may have several parts, with a team each.
    MatrixKernel(Recipe& recipe, const Space& like, int64_t parts = 1);

    // A length that shapes the workspace.
    void size(const std::string& name, int64_t value);
    // A length that does not.
    void count(const std::string& name, int64_t value) { writer_.define(name, writer_.index(value)); }
    // These write load_NAME and store_NAME. The latter defines STORES_NAME, if there is a hook.
    void load(const std::string& name, const LoadHook& hook);
    void store(const std::string& name, const std::optional<StoreHook>& hook);

    struct Team {
        int64_t members;        // that can be kept busy
        int64_t lines, length;  // of the workspace
        int64_t work;           // in multiply-adds
    };
    void launch(const std::string& file, const std::string& description, const Team& team);

private:
    Index element() const;
    void use_global_workspace(int64_t groups, int64_t values);

    Recipe& recipe_;
    KernelWriter writer_;
    ElementType type_;
    Index batch_;
    int64_t teams_ = 0;
};

}  // namespace clw
