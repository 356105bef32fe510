/// \file
/// A call's table and results as the micro-kernels see them, and the choice of the kernels that read and write them.
#pragma once

#include "src/cpu/KernelTable.h"
#include "src/cpu/Run.h"
#include "src/cpu/fused/Lists.h"
#include "src/plan/SegmentPlan.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
using At = plan::LookupPlan::Operand;

/// The stride of a dimension of one element is arbitrary, so such rows count as adjacent.
template <typename Byte>
Matrix<Byte> matrix_of(const Run &run, At number)
{
    const plan::TensorDesc &desc = run.tensors[number];
    return {run.data(number), desc.strides[1], desc.shape.extent(0) == 1 ? desc.element_size : desc.strides[0]};
}

inline List list_at(const Run &run, At number)
{
    return {run.data(number), run.tensors[number]};
}

inline TableRows table_of(const plan::LookupPlan &plan, const Run &run)
{
    return {matrix_of<const uint8_t>(run, At::table_at),
            matrix_of<const uint8_t>(run, At::scales_at),
            matrix_of<const uint8_t>(run, At::zero_points_at),
            plan.table.format,
            plan.width(),
            static_cast<size_t>(plan.table.block_size),
            plan.table.zero_point,
            run.tensors[At::scales_at].data_type == DataType::F16};
}

inline bool has_adjacent_codes(const TableRows &table)
{
    return table.codes.step == (is_plain(table.format) ? block_bytes(table.format) : 1);
}

/// The bytes of a row that hold so many values, in whole blocks.
inline size_t bytes_of(const TableRows &table, size_t values)
{
    return (values >> __builtin_ctz(block_values(table.format))) * block_bytes(table.format);
}

/// For `count` columns. There is always one that gives F32.
inline Kernel<DecodeRows> find_decoder(const Run &run, const TableRows &table, size_t count, bool to_half = false)
{
    const bool has_vectors = has_adjacent_codes(table) && count >= decoded_together &&
                             (table.block_size == table.width || table.block_size % decoded_together == 0);
    const auto decoder =
        has_vectors ? find_kernel<DecodeRows>(run.traits.isa, {table.format, to_half}) : Kernel<DecodeRows>();
    if (decoder || to_half)
        return decoder;
    run.note(Strategy::general);
    return find_kernel<DecodeRows>(run.traits.isa, {DecodeRows::any_format, false});
}

/// What a kernel does with each term. A Mean is an Add until it is divided.
inline uint8_t function_of(const plan::SegmentPlan &plan)
{
    return static_cast<uint8_t>(plan.function == ScatterFunction::Mean ? ScatterFunction::Add : plan.function);
}

inline Kernel<StoreRows> find_store(Isa isa, DataType type)
{
    using Key = StoreRows::Key;
    return find_kernel<StoreRows>(isa, type == DataType::F32   ? Key::f32
                                       : type == DataType::F16 ? Key::f16
                                       : type == DataType::S64 ? Key::s64
                                                               : Key::bf16);
}

/// How many picks ahead to prefetch, so that about as many bytes are on their way for rows of any length.
inline size_t picks_ahead(const TableRows &table, size_t columns)
{
    constexpr size_t bytes_in_flight = 4096;
    return std::clamp<size_t>(bytes_in_flight / (bytes_of(table, columns) + 1), 1, farthest_ahead);
}
}}} // namespace arm_compute::sheaf::cpu
