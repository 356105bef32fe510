#include "src/cpu/topk/Problem.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "src/plan/TypeFacts.h"
#include "src/rules/Order.h"

#include <cstring>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
KeyRule rule_of(DataType type, bool largest)
{
    const uint64_t inversion = largest ? 0 : ~uint64_t{0};
    const uint64_t sign      = uint64_t{1} << (8 * data_size_from_type(type) - 1);
    return {plan::infinity_of(type),
            plan::has_sign(type) ? KEY_OF_SIGNED(inversion, sign) : KEY_OF_UNSIGNED(inversion)};
}

/// Calls `use` with an unsigned integer of `size` bytes.
template <typename Use>
auto with_element(size_t size, const Use &use)
{
    return size == 1 ? use(uint8_t{}) : size == 2 ? use(uint16_t{}) : size == 4 ? use(uint32_t{}) : use(uint64_t{});
}

template <typename Element, typename Index, size_t Step>
void write_rows(const Problem &problem, Row row, size_t rows, const size_t *positions)
{
    const plan::Loop across = problem.across;
    const size_t     k      = problem.k;

    const auto write_all = [&](const plan::Loop along, bool has_values) __attribute__((always_inline))
    {
        for (const size_t *const end = positions + rows; positions != end; ++positions, row = row.moved(across, 1))
        {
            const auto write = [&](size_t place) __attribute__((always_inline))
            {
                const size_t position = positions[place * Step];
                const auto   index    = static_cast<Index>(position);
                std::memcpy(row.indices + place * along.index, &index, sizeof(Index));
                if (has_values)
                {
                    std::memcpy(row.values + place * along.stream, row.src + position * along.table, sizeof(Element));
                }
            };
            size_t place = 0;
            for (; place + 4 <= k; place += 4)
            {
                write(place);
                write(place + 1);
                write(place + 2);
                write(place + 3);
            }
            for (; place < k; ++place)
            {
                write(place);
            }
        }
    };
    const plan::Loop &along = problem.along;
    if (along.table == sizeof(Element) && along.stream == sizeof(Element) && along.index == sizeof(Index))
    {
        write_all({k, sizeof(Element), sizeof(Index), sizeof(Element)}, true);
    }
    else
    {
        write_all(along, row.values != nullptr);
    }
}
} // namespace

Problem problem_of(const plan::TopKPlan &plan, const plan::RowNest &nest)
{
    const DataType type = plan.values.data_type;
    // The first k elements of a broadcast row win, however long it is.
    return {{data_size_from_type(type), is_data_type_float(type)}, rule_of(type, plan.largest),
            nest.along.table == 0 ? plan.k : plan.length,          plan.k,
            data_size_from_type(plan.indices.data_type),           nest.along,
            nest.rows.empty() ? plan::Loop{} : nest.rows[0]};
}

void copy_elements(uint8_t *to, size_t to_step, const uint8_t *from, size_t from_step, size_t count, size_t size)
{
    if (to_step == size && from_step == size)
    {
        std::memcpy(to, from, count * size);
        return;
    }
    with_element(size,
                 [=](auto element)
                 {
                     for (size_t number = 0; number < count; ++number)
                     {
                         std::memcpy(to + number * to_step, from + number * from_step, sizeof(element));
                     }
                 });
}

template <size_t Step>
Writer writer_for(const Problem &problem)
{
    return with_element(problem.kind.size,
                        [&](auto element) -> Writer
                        {
                            using Element = decltype(element);
                            return problem.index_size == 4 ? write_rows<Element, int32_t, Step>
                                                           : write_rows<Element, int64_t, Step>;
                        });
}

template Writer writer_for<1>(const Problem &problem);
template Writer writer_for<tile_width>(const Problem &problem);
}}} // namespace arm_compute::sheaf::cpu
