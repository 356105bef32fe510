#pragma once

#include "src/cpu/Run.h"
#include "src/cpu/scatter/Partitions.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// What one step does of one partition.
struct Share
{
    CellRange cells;
    size_t    first_chunk;
    size_t    end_chunk;
    size_t    first_byte; ///< Of each block.
    size_t    bytes;
};

/// How each partition is cut into parts, for when there are too few to go round, or they are too large for the cache.
class Split
{
public:
    enum class By : uint8_t
    {
        nothing,
        cells,   ///< Each part reads all indices, and applies those that fall in its range of the table.
        columns, ///< Each part applies its bytes of every block.
        chunks   ///< Each part applies its chunks to a table of its own. The tables are combined at the end.
    };

    /// `private_bytes` is the size of a dense table whose updates may come in any order, or else 0.
    Split(const Partitions &partitions, const plan::LoopNest &nest, size_t private_bytes, const Resources &resources);

    Share share(size_t part) const;

    By     by    = By::nothing;
    size_t parts = 1;

private:
    void cut(By how, size_t units, size_t unit, size_t wanted_parts);

    Share  _whole;
    size_t _units = 1;
    size_t _unit  = 0;
};

/// How many parts each partition needs, for every worker that is worth waking to have one.
size_t parts_for_workers(const Partitions &partitions, const Resources &resources);

/// Whether applying a block costs so much more than reading an index that parts by cells gain.
bool cell_ranges_pay(size_t block, size_t table_bytes, const CpuTraits &traits);
}}} // namespace arm_compute::sheaf::cpu
