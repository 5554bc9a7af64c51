#include "array/pending_checks.hpp"

#include <algorithm>

namespace clw {

struct PendingParts {
    struct Part {
        ElementType type;
        Layout layout;
        PendingChecks pending;

        Array in(const Array& other) const { return {other.storage, type, layout}; }
    };
    std::vector<Part> parts;
};

namespace {

bool covers(const Array& array, const Array& part) {
    const auto [first, last] = span_of(part.layout);
    const int64_t bytes = info(part.type).bytes;
    return same_elements(array, part) || (is_dense(array.layout) && array.first_byte() <= first * bytes &&
                                          (last + 1) * bytes <= array.first_byte() + array.bytes());
}

}  // namespace

PendingChecks pending_checks_of(const Array& array) {
    PendingChecks pending;
    if (!array.storage->pending_parts) return pending;
    for (const PendingParts::Part& part : array.storage->pending_parts->parts) {
        if (may_overlap(array, part.in(array)) || (array.count() == 0 && part.layout.shape.empty()))
            add_pending_checks(pending, part.pending);
    }
    return pending;
}

void set_pending_checks(const Array& array, PendingChecks pending) {
    array.storage->version.note_write();
    std::shared_ptr<PendingParts>& pending_parts = array.storage->pending_parts;
    if ((!pending_parts && pending.empty()) || array.count() == 0) return;
    if (!pending_parts) pending_parts = std::make_shared<PendingParts>();
    std::vector<PendingParts::Part>& parts = pending_parts->parts;
    const auto is_replaced = [&](const PendingParts::Part& part) { return covers(array, part.in(array)); };
    parts.erase(std::remove_if(parts.begin(), parts.end(), is_replaced), parts.end());
    if (!pending.empty()) parts.push_back({array.type, array.layout, std::move(pending)});
    if (parts.empty()) pending_parts.reset();
}

}  // namespace clw
