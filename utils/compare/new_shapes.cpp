// Makes small calls over and over, most with another shape each time. Without arguments it lists them.
// Usage: sheaf_new_shapes NUMBER COUNT
#include "arm_compute/op/Operators.h"
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "arm_compute/runtime/Tensor.h"

#include <chrono>
#include <iostream>
#include <string>

using namespace arm_compute;
using op::view;

namespace {
constexpr size_t width = 64, heads = 8;
float            table[heads * 128 * width], rows[heads * width];
int32_t          picks[4];

void wrap(Tensor &tensor, const TensorShape &shape, DataType type, void *memory)
{
    tensor.allocator()->free();
    tensor.allocator()->init(TensorInfo(shape, 1, type));
    tensor.allocator()->import_memory(memory).throw_if_error();
}

size_t length_at(size_t step)
{
    return 64 + step % 64;
}

void embedding(size_t steps)
{
    for (size_t step = 0; step < steps; ++step)
        op::Gather(0)
            .run(view(table, {length_at(step), width}), view(picks, {1}), view(rows, {1, width}))
            .throw_if_error();
}

void row_write(size_t steps)
{
    for (size_t step = 0; step < steps; ++step)
    {
        const auto cache = view(table, {length_at(step), width});
        op::ScatterSlices(0).run(cache, view(rows, {1, width}), view(picks, {1}), cache).throw_if_error();
    }
}

void heads_write(size_t steps)
{
    for (size_t step = 0; step < steps; ++step)
    {
        const auto cache = view(table, {1, heads, length_at(step), width});
        op::ScatterSlices(2).run(cache, view(rows, {1, heads, 1, width}), view(picks, {1}), cache).throw_if_error();
    }
}

/// Configures before each run, or only before the first.
template <size_t Picks, size_t Width, bool IsNew>
void function_object(size_t steps)
{
    Tensor     src, indices, dst;
    NEGather   gather;
    const auto configure = [&](size_t step)
    {
        wrap(src, TensorShape(Width, length_at(step)), DataType::F32, table);
        wrap(indices, TensorShape(Picks), DataType::S32, picks);
        wrap(dst, TensorShape(Width, Picks), DataType::F32, rows);
        gather.configure(&src, &indices, &dst, GatherInfo(1));
    };
    configure(0);
    for (size_t step = 0; step < steps; ++step)
    {
        if (IsNew)
            configure(step);
        gather.run();
    }
}

constexpr struct
{
    const char *name;
    void (*repeat)(size_t steps);
} calls[] = {
    {"`op::Gather` of one row of 64 floats", embedding},
    {"`op::ScatterSlices` of one such row, in place", row_write},
    {"`op::ScatterSlices` of 8 heads into a KV cache of rank 4", heads_write},
    {"`NEGather` of one row: `init`, `configure()` and `run()`", function_object<1, width, true>},
    {"`NEGather` of 4 rows of 16 floats: `run()` alone", function_object<4, 16, false>},
};
} // namespace

int main(int argc, char **argv)
try
{
    if (argc != 3)
    {
        for (const auto &call : calls)
            std::cout << call.name << '\n';
        return 0;
    }
    const size_t steps = std::stoul(argv[2]);
    const auto   start = std::chrono::steady_clock::now();
    calls[std::stoul(argv[1]) % std::size(calls)].repeat(steps);
    const std::chrono::duration<double, std::nano> spent = std::chrono::steady_clock::now() - start;
    std::cout << "ns: " << spent.count() / static_cast<double>(steps) << '\n';
}
catch (const std::exception &error)
{
    std::cerr << "sheaf_new_shapes: " << error.what() << '\n';
    return 1;
}
