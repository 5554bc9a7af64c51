#include "codegen/map.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "codegen/division.hpp"
#include "codegen/index_maps.hpp"

namespace clw {
namespace {

constexpr const char* map_description = "element-wise";
constexpr int64_t least_tiled = 2048;  // places
constexpr int64_t tile_bytes = 16384;
constexpr int64_t tile_side = 64;
constexpr int64_t cpu_strip = 1024, cpu_turning_strip = 128;

class MapKernel {
public:
    MapKernel(Recipe& recipe, const std::vector<Assignment>& assignments)
        : w_(recipe),
          assignments_(assignments),
          shape_(assignments[0].store.shape),
          load_axis_(fastest_axis(assignments[0].load)),
          store_axis_(fastest_axis(assignments[0].store)) {}

    void launch_on_gpu() {
        std::vector<Field> fields;
        for (const Assignment& each : assignments_) {
            fields.push_back({info(each.store.type).cl_name, fmt::format("f{}", fields.size())});
            bytes_ += info(each.store.type).bytes;
        }
        define_fields(w_, fields);
        const bool turns = load_axis_ != store_axis_ && assignments_[0].load.steps[load_axis_] != 0;
        turns&& element_count(shape_) >= least_tiled ? launch_tiled() : launch_straight();
    }

    // Where the load lies another way, the strips follow it, and so find their lines in the cache.
    void launch_on_cpu() {
        const int axis = strip_axis(assignments_[0].store);
        const int64_t strip = axis == load_axis_ && axis == store_axis_ ? cpu_strip : cpu_turning_strip;
        const Shape strips = with(shape_, axis, divide_up(shape_[axis], strip));
        w_.parts_apart = true;
        w_.define("TUPLES", strip);
        w_.define("AXIS", axis);
        w_.define("LENGTH", w_.index(shape_[axis]));
        w_.define("COUNT", w_.index(element_count(strips)));
        Index at = w_.write_locate(strips, axis == load_axis_ ? store_axis_ : load_axis_);
        at[axis] = "(" + at[axis] + " + l)";
        std::vector<Field> fields;
        std::vector<std::string> values;
        w_.strip_function("void load(PARAMETERS, place_t at, int count, tuples_t* values)", [&] {
            for (const Assignment& each : assignments_) values.push_back(keep(each, each.load.read(w_, at), fields));
        });
        w_.strip_function("void store(PARAMETERS, place_t at, int count, const tuples_t* values)", [&] {
            for (size_t i = 0; i < values.size(); ++i)
                assignments_[i].store.write(w_, at, w_.let(assignments_[i].store.type, values[i]));
        });
        define_fields(w_, fields);
        launch_tasks(w_, "map/cpu", map_description, element_count(strips), std::min(strip, shape_[axis]));
    }

private:
    // Puts the value into fields, a complex one by its parts. Gives the expression that has it back.
    std::string keep(const Assignment& assignment, const std::string& value, std::vector<Field>& fields) {
        const ElementType type = assignment.store.type;
        const auto field = [&](ElementType its_type, const std::string& part) {
            fields.push_back({info(its_type).cl_name, fmt::format("f{}", fields.size())});
            w_.line(fmt::format("values->{}[l] = {};", fields.back().name, part));
            return fmt::format("values->{}[l]", fields.back().name);
        };
        if (!is_complex(type)) return field(type, value);
        const std::string real = field(info(type).part, value + ".x");
        return fmt::format("({})({}, {})", info(type).cl_name, real, field(info(type).part, value + ".y"));
    }

    void write_hooks(const Index& at) {
        w_.procedure("void load(PARAMETERS, place_t at, tuple_t* values)", [&] {
            for (size_t i = 0; i < assignments_.size(); ++i)
                w_.line(fmt::format("values->f{} = {};", i, assignments_[i].load.read(w_, at)));
        });
        w_.procedure("void store(PARAMETERS, place_t at, const tuple_t* values)", [&] {
            for (size_t i = 0; i < assignments_.size(); ++i)
                assignments_[i].store.write(w_, at, w_.let(assignments_[i].store.type, fmt::format("values->f{}", i)));
        });
    }

    void launch_straight() {
        const int64_t items = 4, size = usual_group_size(w_.limits()), piece = items * size;
        const int64_t length = shape_[store_axis_], count = element_count(shape_);
        const bool by_rows = rank_of(shape_) > 1 && 7 * round_up(length, piece) <= 8 * length;
        const Shape pieces = with(shape_, store_axis_, divide_up(length, piece));
        if (by_rows) w_.define("AXIS", store_axis_);
        w_.define("COUNT", w_.index(by_rows ? length : count));
        w_.define("ITEMS", items);
        write_hooks(w_.write_locate(by_rows ? pieces : shape_, store_axis_));
        w_.launch("map/gpu", map_description, by_rows ? element_count(pieces) : divide_up(count, piece), size);
    }

    // A short axis is taken whole, and the tile is that much longer along the other.
    void launch_tiled() {
        const int64_t size = usual_group_size(w_.limits());
        const int64_t most_bytes = std::min(tile_bytes, usable_local_bytes(w_.limits()) / 2);
        const int64_t places = power_of_two(16 * size, most_bytes / bytes_);
        const int64_t side = places >= tile_side * tile_side ? tile_side : std::min(tile_side / 2, places);
        const auto beside = [&](int64_t other) { return power_of_two(places, places / other); };
        int64_t load_side = std::min(side, shape_[load_axis_]), store_side = beside(load_side);
        if (shape_[store_axis_] < std::min(store_side, side)) {
            store_side = shape_[store_axis_];
            load_side = beside(store_side);
        }
        store_side = std::min(store_side, shape_[store_axis_]);
        load_side = std::min(load_side, shape_[load_axis_]);
        if (load_side * store_side < size) return launch_straight();
        Shape tiles = with(shape_, load_axis_, divide_up(shape_[load_axis_], load_side));
        tiles[store_axis_] = divide_up(shape_[store_axis_], store_side);
        w_.define("LOAD_AXIS", load_axis_);
        w_.define("STORE_AXIS", store_axis_);
        w_.define("LOAD_SIDE", load_side);
        w_.define("STORE_SIDE", store_side);
        w_.define("LOAD_LENGTH", w_.index(shape_[load_axis_]));
        w_.define("STORE_LENGTH", w_.index(shape_[store_axis_]));
        write_hooks(w_.write_locate(tiles, store_axis_));
        w_.launch("map/tile", map_description, element_count(tiles), size, load_side * (store_side | 1) * bytes_);
    }

    KernelWriter w_;
    const std::vector<Assignment>& assignments_;
    const Shape& shape_;
    int load_axis_, store_axis_;
    int64_t bytes_ = 0;  // of a tuple
};

}  // namespace

void add_map(Recipe& recipe, const std::vector<Assignment>& assignments) {
    if (assignments[0].store.shape.empty()) {
        std::vector<Assignment> rows;
        for (const auto& [load, store] : assignments) rows.push_back({broadcast(load, {1}), with_unit_axis(store, 0)});
        return add_map(recipe, rows);
    }
    MapKernel kernel(recipe, assignments);
    recipe.limits().schedule == Schedule::gpu ? kernel.launch_on_gpu() : kernel.launch_on_cpu();
}

Operand materialise(Recipe& recipe, const LoadHook& load) {
    Operand temporary = recipe.temporary(load.type, load.shape);
    if (element_count(load.shape) > 0) add_map(recipe, load, store_to(temporary));
    return temporary;
}

}  // namespace clw
