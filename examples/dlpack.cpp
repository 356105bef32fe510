// A function that a framework could call: it takes DLPack tensors and returns one, and copies none of them.

#include "arm_compute/runtime/DLPack.h"
#include "arm_compute/runtime/NEON/functions/NEGather.h"

#include <array>
#include <cstdio>

using namespace arm_compute;

namespace {

DLPackVersionedPtr take_rows(const DLTensor &table, const DLTensor &rows)
{
    Tensor src;
    Tensor indices;
    import_dlpack(table, src).throw_if_error();
    import_dlpack(rows, indices).throw_if_error();

    auto     dst = std::make_shared<Tensor>();
    NEGather gather;
    gather.configure(&src, &indices, dst.get(), GatherInfo(0).row_major());
    dst->allocator()->allocate();
    gather.run();
    return export_dlpack_versioned(*dst, dst); // The result keeps dst alive.
}

} // namespace

int main()
{
    // The table is the transpose of a [2, 3] array.
    std::array<float, 6>   values{0, 1, 2, 10, 11, 12};
    std::array<int64_t, 2> shape{3, 2};
    std::array<int64_t, 2> strides{1, 3};
    int64_t                last = -1;
    const DLTensor         table{values.data(), {kDLCPU, 0}, 2, {kDLFloat, 32, 1}, shape.data(), strides.data(), 0};
    const DLTensor         row{&last, {kDLCPU, 0}, 0, {kDLInt, 64, 1}, nullptr, nullptr, 0};

    const DLPackVersionedPtr result = take_rows(table, row);
    const auto              *picked = static_cast<const float *>(result->dl_tensor.data);
    std::printf("%g %g\n", picked[0], picked[1]);
    return picked[0] == 2 && picked[1] == 12 ? 0 : 1;
}
