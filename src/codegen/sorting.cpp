#include "codegen/sorting.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "codegen/division.hpp"
#include "codegen/histogram.hpp"
#include "codegen/map.hpp"
#include "codegen/rearrange.hpp"
#include "codegen/scan.hpp"

namespace clw {
namespace {

constexpr int64_t digits = 256, digit_bits = 8;
constexpr int64_t longest_counted_row = 48;
constexpr int64_t longest_cpu_row = 4096, longest_selected_row = 8192;
constexpr int64_t least_group = 32, most_keys_an_item = 16;
constexpr int64_t most_selected_ranks = 8;

int64_t bits_of(const LoadHook& keys) { return 8 * info(keys.type).bytes; }
int64_t bytes_in_kernel(const LoadHook& keys) { return std::max<int64_t>(info(keys.type).bytes, 4); }
std::string last_key(const LoadHook& keys) { return fmt::format("(({0})~({0})0)", info(keys.type).cl_name); }

// What the kernels of cl/sort and cl/select share. Each row has `chunks` tasks.
Index write_keys(KernelWriter& w, const LoadHook& keys, int64_t chunks) {
    const int axis = rank_of(keys.shape) - 1;
    w.define("KEY", bytes_in_kernel(keys) == 8 ? "ulong" : "uint");
    w.define("TERMS", w.index(keys.shape[axis]));
    Index at = locate_chunks(w, keys, axis, chunks);
    w.function("KEY key_at(PARAMETERS, place_t at, index_t term)",
               [&] { return keys.read(w, with(at, axis, "term")); });
    return at;
}

class Sorter {
public:
    Sorter(Recipe& recipe, const LoadHook& keys, bool has_places)
        : recipe_(recipe),
          limits_(recipe.limits()),
          keys_(keys),
          axis_(rank_of(keys.shape) - 1),
          terms_(keys.shape.back()),
          rows_(element_count(keys.shape) / terms_),
          has_places_(has_places),
          size_(usual_group_size(limits_)) {
        while (each_ > 1 && local_bytes() > usable_local_bytes(limits_)) (each_ > 4 || size_ == 1 ? each_ : size_) /= 2;
        if (limits_.spares_registers()) each_ = std::min<int64_t>(each_, limits_.maker == Maker::amd ? 8 : 4);
    }

    struct Sorted {
        std::optional<StoreHook> keys, places;
    };

    void add(const Sorted& result) {
        if (on_gpu() && terms_ <= longest_counted_row) return count_ranks(result);
        if (terms_ > tile()) return add_passes(result);
        while (size_ > least_group && tile() / 2 >= terms_ && on_gpu()) size_ /= 2;
        while (each_ > 1 && tile() / 2 >= terms_ && on_gpu()) each_ /= 2;
        KernelWriter w(recipe_);
        w.define("SHIFT", 0);
        w.define("BITS", bits_of(keys_));
        write_hooks(w, write_keys(w, keys_, 1), std::nullopt, result);
        launch(w, fmt::format("sort of {}", terms_), rows_, terms_);
    }

private:
    bool on_gpu() const { return limits_.schedule == Schedule::gpu; }
    int64_t tile() const { return on_gpu() ? size_ * each_ : longest_cpu_row; }
    int64_t local_bytes() const {
        return (size_ * each_ * (bytes_in_kernel(keys_) + (has_places_ ? 4 : 0)) + 36 * size_) * 33 / 32 + 12 * digits +
               128;
    }

    void write_hooks(KernelWriter& w, const Index& at, const std::optional<LoadHook>& places, const Sorted& to) const {
        const Index term = with(at, axis_, "term");
        w.define("PLACES", has_places_);
        w.function("int place_at(PARAMETERS, place_t at, index_t term)",
                   [&] { return places ? places->read(w, term) : "term"; });
        w.procedure("void store(PARAMETERS, place_t at, index_t term, KEY key, int place)", [&] {
            if (to.keys) to.keys->write(w, term, w.let(keys_.type, "key"));
            if (to.places) to.places->write(w, term, w.let(to.places->type, "place"));
        });
    }

    void launch(KernelWriter& w, const std::string& description, int64_t tasks, int64_t values) const {
        w.define(on_gpu() ? "EACH" : "TILE", on_gpu() ? each_ : tile());
        on_gpu() ? w.launch("sort/gpu", description, tasks, size_, local_bytes())
                 : launch_tasks(w, "sort/cpu", description, tasks, 8 * values);
    }

    void count_ranks(const Sorted& result) const {
        const LoadHook keys = keys_.plain ? keys_ : load_from(materialise(recipe_, keys_));
        KernelWriter w(recipe_);
        write_hooks(w, write_keys(w, keys, terms_), std::nullopt, result);
        const int64_t size = usual_group_size(limits_);
        w.launch("sort/short", fmt::format("sort of {}", terms_), divide_up(rows_ * terms_, size), size);
    }

    // For each row, digit by digit and then chunk by chunk: the keys up to there.
    LoadHook ends_of_digits(const LoadHook& keys, int64_t shift, int64_t chunks, int64_t span) const {
        const LoadHook digit_of{
            {ElementType::i32, with(keys.shape, axis_, chunks * span), keys.steps, {}},
            [&, last = index_parameter(terms_ - 1), by = index_parameter(shift)](KernelWriter& w, const Index& at) {
                const std::string term = w.let("index_t", fmt::format("min({}, {})", at[axis_], w.argument(last)));
                return w.let("int", fmt::format("{} == {} ? (int)({} >> {}) & 255 : -1", term, at[axis_],
                                                keys.read(w, with(at, axis_, term)), w.argument(by)));
            }};
        const Shape by_digit = inserted(with(keys.shape, axis_, chunks), axis_, digits),
                    flat = with(keys.shape, axis_, digits * chunks);
        const Operand counts = recipe_.temporary(ElementType::i32, by_digit),
                      ends = recipe_.temporary(ElementType::i32, flat);
        const Binning::BinOf itself = [](KernelWriter&, const std::string& x) { return x; };
        add_histogram(recipe_, split_axis(digit_of, axis_, chunks, span, span), {itself, itself},
                      apply_before(move_axis(store_to(counts), axis_, axis_ + 1), ElementType::i64,
                                   {ElementType::i32, "(int)$0"}));
        add_scan(recipe_,
                 {summation(limits_, ElementType::i32), axis_, reshaped(load_from(counts), flat), store_to(ends)});
        return load_from(ends);
    }

    // From the lowest digit up.
    void add_passes(const Sorted& result) const {
        const int64_t wanted = divide_up(limits_.compute_units * (on_gpu() ? 16 : 2), rows_);
        const int64_t span = round_up(divide_up(terms_, wanted), tile()), chunks = divide_up(terms_, span);
        recipe_.note_extent(chunks * span);
        LoadHook keys = keys_;
        std::optional<LoadHook> places;
        for (int64_t shift = 0; shift < bits_of(keys_); shift += digit_bits) {
            const LoadHook ends = ends_of_digits(keys, shift, chunks, span);
            const Operand next_keys = recipe_.temporary(keys.type, keys.shape),
                          next_places = recipe_.temporary(ElementType::i32, keys.shape);
            KernelWriter w(recipe_);
            w.define("SHIFT", w.index(shift));
            w.define("BITS", digit_bits);
            w.define("SPAN", w.index(span));
            const Index at = write_keys(w, keys, chunks);
            w.function("int start_of(PARAMETERS, place_t at, int digit)", [&] {
                const std::string own = w.let("index_t", fmt::format("digit * {} + {}", w.index(chunks), at[axis_]));
                const std::string before = w.let("index_t", fmt::format("max({} - 1, (index_t)0)", own));
                return fmt::format("{} > 0 ? {} : 0", own, ends.read(w, with(at, axis_, before)));
            });
            const Sorted between{store_to(next_keys),
                                 has_places_ ? std::optional(store_to(next_places)) : std::nullopt};
            write_hooks(w, at, places, shift + digit_bits == bits_of(keys_) ? result : between);
            launch(w, fmt::format("sort of {}, by the bits from {}", terms_, shift), rows_ * chunks, span);
            keys = load_from(next_keys);
            if (has_places_) places = load_from(next_places);
        }
    }

    Recipe& recipe_;
    const DeviceLimits& limits_;
    const LoadHook& keys_;
    int axis_;
    int64_t terms_, rows_;
    bool has_places_;
    int64_t size_, each_ = most_keys_an_item;
};

void select_by_sorting(Recipe& recipe, const LoadHook& keys, const LoadHook& ranks,
                       const std::optional<StoreHook>& found, const std::optional<StoreHook>& next) {
    const Operand sorted = recipe.temporary(keys.type, keys.shape);
    add_sort(recipe, keys, store_to(sorted), std::nullopt);
    const int axis = rank_of(keys.shape) - 1;
    std::vector<Assignment> assignments;
    if (found) assignments.push_back({gathered(load_from(sorted), axis, ranks), *found});
    if (next) {
        const LoadHook later = apply({ElementType::i64, "$0 + 1"}, {ranks});
        assignments.push_back(
            {apply({keys.type, "$1 < $2 ? $0 : " + last_key(keys)},
                   {gathered(load_from(sorted), axis, later), later, constant(ElementType::i64, keys.shape[axis])}),
             *next});
    }
    add_map(recipe, assignments);
}

}  // namespace

void add_sort(Recipe& recipe, const LoadHook& keys, const std::optional<StoreHook>& sorted,
              const std::optional<StoreHook>& places) {
    Sorter(recipe, keys, places.has_value()).add({sorted, places});
}

void add_selection(Recipe& recipe, const LoadHook& keys, const LoadHook& given, const std::optional<StoreHook>& found,
                   const std::optional<StoreHook>& next) {
    const DeviceLimits& limits = recipe.limits();
    const int axis = rank_of(keys.shape) - 1;
    const int64_t terms = keys.shape[axis], rows = element_count(keys.shape) / terms;
    const LoadHook ranks =
        apply({ElementType::i64, "clamp($0, 0L, $1)"}, {given, constant(ElementType::i64, terms - 1)});
    const int64_t size = power_of_two(std::max(terms / most_keys_an_item, least_group), usual_group_size(limits));
    const bool on_gpu = limits.schedule == Schedule::gpu;
    const int64_t most_held =
        !on_gpu ? longest_selected_row : size * (bytes_in_kernel(keys) == 8 || limits.spares_registers() ? 16 : 32);
    if (terms <= (on_gpu ? longest_counted_row : 24) || terms > most_held || ranks.shape[0] > most_selected_ranks)
        return select_by_sorting(recipe, keys, ranks, found, next);

    KernelWriter w(recipe);
    w.define("BITS", bits_of(keys));
    w.define("LAST_KEY", "((KEY)" + last_key(keys) + ")");
    w.define("RANKS", w.index(ranks.shape[0]));
    const Index at = with(write_keys(w, keys, 1), axis, "which");
    w.function("int rank_at(PARAMETERS, int which)", [&] { return ranks.read(w, {"which"}); });
    w.procedure("void store(PARAMETERS, place_t at, int which, KEY found, KEY next)", [&] {
        if (found) found->write(w, at, w.let(keys.type, "found"));
        if (next) next->write(w, at, w.let(keys.type, "next"));
    });
    const std::string description = fmt::format("selection among {}", terms);
    w.define(on_gpu ? "EACH" : "TILE", on_gpu ? divide_up(terms, size) : most_held);
    on_gpu ? w.launch("select/gpu", description, rows, size, 4 * (digits + 16) + size * bytes_in_kernel(keys))
           : launch_tasks(w, "select/cpu", description, rows, 4 * terms);
}

}  // namespace clw
