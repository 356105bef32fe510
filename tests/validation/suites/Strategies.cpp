// Which strategies do the work of a call on the CPU. Results cannot show it, since all give the same bits.
#include "arm_compute/runtime/NEON/INEFunction.h"
#include "arm_compute/runtime/Tensor.h"
#include "src/cpu/CpuTraits.h"
#include "tests/validation/backends/Cpu.h"
#include "tests/validation/backends/Schedulers.h"
#include "tests/validation/datasets/Models.h"
#include "tests/validation/fixtures/Operand.h"
#include "tests/validation/framework/Suite.h"

#include <cstring>

namespace validation { namespace {

/// Writes numbers in no order, each `repeats` times, in the low bytes of the elements.
void scramble(const Tensor &tensor, uint64_t limit, size_t repeats)
{
    Random       random(1);
    const size_t size = tensor.info()->element_size();
    for (uint8_t *at = tensor.buffer(), *end = at + tensor.info()->total_size(); at != end;)
    {
        const uint64_t number = random.below(limit);
        for (size_t repeat = 0; repeat < repeats; ++repeat, at += size)
            std::memcpy(at, &number, size);
    }
}

/// The same on every machine that has vectors.
std::string strategy_of(const Case &test, Backend &backend, unsigned int threads = 1)
{
    const SchedulerScope scheduler = SchedulerScope::uneven(threads, 1);
    const cpu::CpuTraits traits{tested_isas().back()};
    cpu::traits_override = &traits;

    Tensor src, indices, updates, dst;
    src.allocator()->init(tensor_info(test.src, test.type));
    indices.allocator()->init(tensor_info(test.indices, test.index_type));
    updates.allocator()->init(tensor_info(test.is_scatter() ? test.stream_shape() : Shape{1}, test.type));
    dst.allocator()->init(tensor_info(test.dst_shape(), test.type));
    const std::unique_ptr<IFunction> function = backend.make_function(test);
    backend.configure(*function, test, {&src, &indices, &updates, &dst});
    for (Tensor *tensor : {&src, &indices, &updates, &dst})
        tensor->allocator()->allocate();
    if (test.op == Operator::TopK)
        scramble(src, 0x7F000000, 1);
    else
        scramble(indices, test.src[test.addressed_dimension(0)],
                 test.picks == Picks::RepeatedRows ? test.indices.back() : 1);
    if (test.range == Range::Negative)
        std::memset(indices.buffer() + 40 * indices.info()->element_size(), 0xFF, indices.info()->element_size());
    function->run();

    cpu::traits_override = nullptr;
    return static_cast<INEFunction &>(*function).strategy();
}

/// That of a scatter of single elements. On aarch64, only NEON has the direct one.
std::string element_scatter()
{
    const bool has_neon = cpu::available_isas().back() == cpu::Isa::neon;
    return has_neon && tested_isas().back() == cpu::Isa::portable ? "general" : "direct";
}

BACKEND_TEST(on_cpu, "strategies", "each model workload keeps its strategy")
{
    for (const Model &model : models())
    {
        const std::string strategy = strategy_of(model.test, backend);
        INFO(std::string(model.name), " took ", strategy);
        CHECK((tested_isas().back() == cpu::Isa::portable ? !strategy.empty() : strategy == model.on_cpu));
    }
}

BACKEND_TEST(on_cpu, "strategies", "calls just off the usual paths keep a fast strategy")
{
    for (Case test :
         {gather({1000}, {900}, 0), gather_elements({9, 100}, {9, 100}, 0), scatter_elements({99}, {900}, 0)})
    {
        test.index_type = DataType::S32;
        test.range      = Range::Negative;
        CHECK(strategy_of(test, backend) == (test.is_scatter() ? element_scatter() : "direct"));
    }
    CHECK(strategy_of(with(gather({500, 128}, {100}, 1), DataType::S64), backend) == "direct");
}

BACKEND_TEST(on_cpu, "strategies", "each strategy that no model needs has its call")
{
    const auto add = ScatterFunction::Add, mean = ScatterFunction::Mean;
    CHECK(strategy_of(gather({1000, 64}, {1}, 0), backend) == "few_blocks");
    CHECK(strategy_of(scatter_slices({8, 100, 64}, {1}, 1), backend) == "few_blocks");
    CHECK(strategy_of(with(scatter_elements({1000}, {9000}, 0), mean), backend) == "dense_sums");
    CHECK(strategy_of(with(scatter_elements({90000}, {100}, 0), mean), backend) == "hashed_sums");
    CHECK(strategy_of(gather({1000000}, {9000}, 0), backend) == "direct+prefetch");
    CHECK(strategy_of(top_k({100, 1000}, 1, 1), backend) == "best_only");
    CHECK(strategy_of(top_k({1000, 64}, 20, 0), backend) == "transposed+shortlist");
    CHECK(strategy_of(with(top_k({64, 10, 3}, 2, 1), DataType::S32), backend) == "network");

    CHECK(strategy_of(with(scatter_elements({64}, {90000}, 0), add, DataType::S32), backend, 2) ==
          element_scatter() + "+private_tables");
    CHECK(strategy_of(with(scatter_nd({500, 64}, {9000, 1}), add), backend, 2) == "general+slab_copy+by_cells");
    CHECK(strategy_of(with(scatter_nd({4, 9000}, {90, 1}), add), backend, 2) == "general+by_columns");
    CHECK(strategy_of(top_k({200000}, 10, 0), backend, 2) == "block_maxima+shared_rows");
}

}} // namespace validation
