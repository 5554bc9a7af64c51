#include "array/doubts.hpp"

#include <algorithm>

namespace clw {

struct DoubtedParts {
    struct Part {
        ElementType type;
        Layout layout;
        Doubts doubts;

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

Doubts doubts_of(const Array& array) {
    Doubts doubts;
    if (!array.storage->doubted) return doubts;
    for (const DoubtedParts::Part& part : array.storage->doubted->parts) {
        if (may_overlap(array, part.in(array)) || (array.count() == 0 && part.layout.shape.empty()))
            add_doubts(doubts, part.doubts);
    }
    return doubts;
}

void set_doubts(const Array& array, Doubts doubts) {
    array.storage->version.note_write();
    std::shared_ptr<DoubtedParts>& doubted = array.storage->doubted;
    if ((!doubted && doubts.empty()) || array.count() == 0) return;
    if (!doubted) doubted = std::make_shared<DoubtedParts>();
    std::vector<DoubtedParts::Part>& parts = doubted->parts;
    const auto is_replaced = [&](const DoubtedParts::Part& part) { return covers(array, part.in(array)); };
    parts.erase(std::remove_if(parts.begin(), parts.end(), is_replaced), parts.end());
    if (!doubts.empty()) parts.push_back({array.type, array.layout, std::move(doubts)});
    if (parts.empty()) doubted.reset();
}

}  // namespace clw
