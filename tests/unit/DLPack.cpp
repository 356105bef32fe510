#include "arm_compute/runtime/DLPack.h"
#include "arm_compute/runtime/NEON/functions/NEGather.h"
#include "arm_compute/runtime/SubTensor.h"
#include "tests/unit/Support.h"

#include <numeric>

namespace unit {
namespace {

/// A [2, 3] view of 24 floats, each equal to its position.
struct Producer
{
    Producer() { std::iota(memory.begin(), memory.end(), 0.F); }

    std::string refusal()
    {
        const Status status = import_dlpack(source, tensor);
        CHECK(tensor.buffer() == nullptr);
        return status.error_description();
    }

    std::array<float, 24>  memory{};
    std::array<int64_t, 2> shape{2, 3};
    std::array<int64_t, 2> strides{3, 1};
    DLTensor               source{memory.data(), {kDLCPU, 0}, 2, {kDLFloat, 32, 1}, shape.data(), strides.data(), 0};
    Tensor                 tensor;
};

} // namespace

TEST_SUITE_BEGIN("unit/dlpack");

TEST_CASE_FIXTURE(Producer, "one configured gather reads dense, transposed, offset and broadcast imports")
{
    Tensor index;
    Tensor row;
    index.allocator()->init(TensorInfo(TensorShape::scalar(), 1, DataType::U8));
    index.allocator()->allocate();
    *index.buffer() = 1;
    import_dlpack(source, tensor).throw_if_error();
    NEGather gather;
    gather.configure(&tensor, &index, &row, GatherInfo(0).row_major());
    row.allocator()->allocate();

    const auto second_row = [&]
    {
        import_dlpack(source, tensor).throw_if_error();
        gather.run();
        const auto *values = reinterpret_cast<const float *>(row.buffer());
        return Sizes(values, values + 3);
    };
    strides            = {1, 4};
    source.byte_offset = 8;
    CHECK(second_row() == Sizes{3, 7, 11});
    strides = {5, 0};
    CHECK(second_row() == Sizes{7, 7, 7});
    source.strides = nullptr;
    CHECK(second_row() == Sizes{5, 6, 7});
    CHECK(reinterpret_cast<float *>(tensor.buffer()) == &memory[2]);
}

TEST_CASE_FIXTURE(Producer, "scalars, booleans, empty tensors and unused strides import")
{
    shape   = {1, 3};
    strides = {-7, 1};
    REQUIRE(bool(import_dlpack(source, tensor)));
    CHECK(tensor.info()->tensor_shape().to_row_major() == Sizes{1, 3});

    source = {memory.data(), {kDLCPU, 0}, 0, {6, 8, 1}, nullptr, nullptr, 0};
    REQUIRE(bool(import_dlpack(source, tensor)));
    CHECK(tensor.info()->tensor_shape() == TensorShape::scalar());
    CHECK(tensor.info()->data_type() == DataType::U8);

    shape  = {4, 0};
    source = {nullptr, {kDLCPU, 0}, 2, {kDLInt, 64, 1}, shape.data(), strides.data(), 0};
    REQUIRE(bool(import_dlpack(source, tensor)));
    CHECK(tensor.buffer() != nullptr);
}

TEST_CASE("an import that we cannot hold is refused with its reason")
{
    using Spoil                                  = void (*)(Producer &);
    const std::pair<Spoil, const char *> cases[] = {
        {[](Producer &p) { p.source.device.device_type = kDLCUDA; }, "device type 2"},
        {[](Producer &p) { p.source.dtype.code = kDLComplex; }, "no data type has code 5"},
        {[](Producer &p) { p.source.dtype.lanes = 4; }, "4 lanes"},
        {[](Producer &p) { p.source.ndim = 9; }, "rank is 9"},
        {[](Producer &p) { p.source.shape = nullptr; }, "shape is null"},
        {[](Producer &p) { p.source.data = nullptr; }, "pointer is null"},
        {[](Producer &p) { p.source.byte_offset = 2; }, "not aligned"},
        {[](Producer &p) { p.source.byte_offset = UINT64_MAX - 3; }, "overflows"},
        {[](Producer &p) { p.shape[1] = -3; }, "axis 1 has the negative extent -3"},
        {[](Producer &p) { p.shape[0] = INT64_MAX; }, "overflows"},
        {[](Producer &p) { p.strides[0] = -3; }, "axis 0 has the stride -3"},
        {[](Producer &p) { p.strides[0] = INT64_MAX; }, "negative or overflows"},
    };
    for (const auto &bad : cases)
    {
        Producer producer;
        bad.first(producer);
        CHECK(doctest::String(producer.refusal().c_str()) == Contains(bad.second));
    }
}

TEST_CASE("an export describes a view in elements, and holds its owner")
{
    auto parent = std::make_shared<Tensor>();
    parent->allocator()->init(TensorInfo(TensorShape(5, 4), 1, DataType::BFLOAT16));
    parent->allocator()->allocate();
    DLPackPtr       exported = export_dlpack(SubTensor(parent.get(), TensorShape(2, 3), Coordinates(1, 1)), parent);
    const DLTensor &view     = exported->dl_tensor;
    CHECK(Sizes(view.shape, view.shape + view.ndim) == Sizes{3, 2});
    CHECK(Sizes(view.strides, view.strides + view.ndim) == Sizes{5, 1});
    CHECK(view.data == parent->buffer() + 12);
    CHECK(Sizes{view.dtype.code, view.dtype.bits, view.dtype.lanes} == Sizes{kDLBfloat, 16, 1});
    CHECK(parent.use_count() == 2);
    exported.reset();
    CHECK(parent.use_count() == 1);
}

TEST_CASE_FIXTURE(Producer, "pinned host memory is CPU memory")
{
    for (const DLDeviceType pinned : {kDLCUDAHost, kDLROCMHost})
    {
        source.device.device_type = pinned;
        CHECK(bool(import_dlpack(source, tensor)));
    }
}

TEST_CASE_FIXTURE(Producer, "a versioned import heeds the version and the read-only flag")
{
    DLPackVersioned managed{{2, 0}, nullptr, nullptr, /*flags=*/1, source};
    const auto      import = [&](DLPackAccess access)
    { return doctest::String(import_dlpack_versioned(managed, tensor, access).error_description().c_str()); };
    CHECK(import(DLPackAccess::ReadOnly) == Contains("major version is 2"));
    managed.version = {1, 9};
    CHECK(import(DLPackAccess::ReadWrite) == Contains("read-only"));
    CHECK(tensor.buffer() == nullptr);
    CHECK(import(DLPackAccess::ReadOnly) == "");
    CHECK(reinterpret_cast<float *>(tensor.buffer()) == memory.data());
    managed.flags = 2; // A copy, which may be written.
    CHECK(import(DLPackAccess::ReadWrite) == "");
}

TEST_CASE("a versioned export is writable unless it says otherwise, and holds its owner")
{
    auto tensor = std::make_shared<Tensor>();
    tensor->allocator()->init(TensorInfo(TensorShape(5, 4), 1, DataType::F32));
    tensor->allocator()->allocate();
    CHECK(export_dlpack_versioned(*tensor, tensor, DLPackAccess::ReadOnly)->flags == 1);
    DLPackVersionedPtr exported = export_dlpack_versioned(*tensor, tensor);
    CHECK(Sizes{exported->version.major, exported->flags} == Sizes{1, 0});
    CHECK(exported->dl_tensor.data == tensor->buffer());
    CHECK(tensor.use_count() == 2);
    exported.reset();
    CHECK(tensor.use_count() == 1);
}

TEST_CASE("an export that DLPack cannot describe is refused with its reason")
{
    Tensor tensor;
    tensor.allocator()->init(TensorInfo(TensorShape(4), 1, DataType::QASYMM8));
    CHECK_THROWS_WITH(export_dlpack(tensor), Contains("no type for QASYMM8"));
    tensor.allocator()->info().init(TensorShape(4), 1, DataType::F32, Strides(6));
    CHECK_THROWS_WITH(export_dlpack(tensor), Contains("no memory"));
    tensor.allocator()->allocate();
    CHECK_THROWS_WITH(export_dlpack(tensor), Contains("stride of 6 bytes"));
}

TEST_SUITE_END();
} // namespace unit
