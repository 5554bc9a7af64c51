// The compiler's passes, with no device.
#include <doctest/doctest.h>

#include "formula/compile.hpp"
#include "formula/graph/primitive.hpp"

using namespace clw;

namespace {

// x is F32 [4, 4096], or such blocks.
std::unique_ptr<formula::Translation> translation_of(const char* text, const std::vector<std::string>& results = {""},
                                                     bool streams = false) {
    const formula::Script script(text);
    formula::Request request{{}, results};
    for (const std::string& name : script.inputs)
        request.inputs.push_back(name == "x" ? graph::Type{ElementType::f32, {4, 4096}} : formula::Input());
    if (streams) request.blocks = {0, 1, {4096, 4096, false, true, {}, 4096, false, {}, {}}};
    return formula::translate(script, request);
}

// Each kernel's anchors, in the order of their work.
std::vector<std::string> anchors_of(const formula::Translation& translation) {
    std::vector<std::string> anchors;
    for (const graph::Kernel& kernel : translation.kernels) {
        std::vector<const graph::Node*> nodes(kernel.feeders.rbegin(), kernel.feeders.rend());
        if (kernel.anchor) nodes.push_back(kernel.anchor);
        for (const graph::Values& stage : kernel.stages) {
            for (const graph::Value total : stage) {
                if (nodes.empty() || nodes.back() != total.node) nodes.push_back(total.node);
            }
        }
        std::string text;
        for (const graph::Node* node : nodes) text += (text.empty() ? "" : ", ") + node->primitive->text();
        anchors.push_back(text.empty() ? "map" : text);
    }
    return anchors;
}

using Anchors = std::vector<std::string>;

}  // namespace

TEST_CASE("equal work is one node, however it was written") {
    const auto same = translation_of("def f(v): return abs(rfft(v * 2))\na = f(x); b = abs(rfft(x * 2)); c = f(x + 1)",
                                     {"a", "b", "c"});
    CHECK((same->roots[0] == same->roots[1]));
    CHECK((same->roots[0] != same->roots[2]));
}

TEST_CASE("folds of one input share a kernel, and so does work on a row that fits") {
    CHECK(anchors_of(*translation_of("(x - mean(x, -1, keepdims=True)) / std(x, -1, keepdims=True)")) ==
          Anchors{"sum along 1, sum along 1"});
    CHECK(anchors_of(*translation_of("a = min(x, -1); b = max(x, -1) - a; c = sum(x, -1)", {"a", "b", "c"})).size() ==
          1);
    CHECK(anchors_of(*translation_of("a = x + 1; b = x * a", {"a", "b"})) == Anchors{"map"});
    CHECK(anchors_of(*translation_of("y = tile(x, 8); y - max(y, -1, keepdims=True)")) ==
          Anchors{"max along 1", "map"});
    CHECK(anchors_of(*translation_of("x - max(x, -1, keepdims=True)[::-1]")) == Anchors{"max along 1", "map"});
    CHECK(anchors_of(*translation_of("y = x[:, :4]; y - max(y, -1)")) == Anchors{"max along 1", "map"});
}

TEST_CASE("a transform hands its results to the one kernel that reads them") {
    CHECK(anchors_of(*translation_of("argmax(irfft(rfft(x) * 2j), -1)")) ==
          Anchors{"rfft along 1, irfft along 1, max along 1"});
    CHECK(anchors_of(*translation_of("p = abs2(fft(x)); max(p, 0) - mean(p, 0)")).size() == 1);
    CHECK(anchors_of(*translation_of("fft(sum(frames(x, 512), -2))")) == Anchors{"fft along 1"});
    CHECK(anchors_of(*translation_of("s = fft(x); ifft(s * s[:, ::-1])")).size() == 2);
    CHECK(anchors_of(*translation_of("s = fft(x); ifft(s * 2) + s")).size() == 2);
}

TEST_CASE("an extreme and its position are two results of one kernel") {
    const auto both = translation_of("top = max(x, -1); at = argmax(x, -1)", {"top", "at"});
    CHECK(anchors_of(*both) == Anchors{"max along 1"});
    CHECK(both->kernels[0].stores.size() == 2);
}

TEST_CASE("a spectrum is one kernel, and in a stream one more keeps the samples that wait") {
    constexpr const char* text = "10 * log10(mean(abs2(rfft(frames(x, 256, 128) * window(hanning, 256))), -2))";
    CHECK(anchors_of(*translation_of(text)) == Anchors{"rfft along 2, sum along 1"});
    const auto streamed = translation_of(text, {""}, true);
    CHECK(anchors_of(*streamed) == Anchors{"map", "rfft along 2, sum along 1"});
    REQUIRE(streamed->streamed.carries.size() == 1);
    CHECK(streamed->streamed.carries[0]->next.shape() == Shape{4, 255});
}

TEST_CASE("a stream's kernels are left out of the blocks that do not need them") {
    const auto needed = [](const char* text) {
        int count = 0;
        const auto translation = translation_of(text, {""}, true);
        for (const graph::Kernel& kernel : translation->kernels) count += kernel.is_needed.whole();
        return count;
    };
    CHECK(needed("rfft(frames(x, 1024))") == 1);
    CHECK(needed("rfft(frames(x, 1000))") == 2);
    CHECK(needed("rfft(frames(x, 8192))") == 1);
}
