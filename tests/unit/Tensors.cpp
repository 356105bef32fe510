#include "arm_compute/core/Helpers.h"
#include "arm_compute/core/ITensorPack.h"
#include "arm_compute/runtime/SubTensor.h"
#include "arm_compute/runtime/Tensor.h"
#include "tests/unit/Process.h"
#include "tests/unit/Support.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

namespace unit {
TEST_SUITE_BEGIN("unit/tensors");

TEST_CASE("a shape keeps its rank, while num_dimensions() and == drop outer ones")
{
    TensorShape shape(3, 10, 1);
    CHECK(shape.rank() == 3);
    CHECK(shape.num_dimensions() == 2);
    CHECK(shape == TensorShape(3, 10));
    CHECK(shape[7] == 1);
    CHECK(shape.set(1, 1).rank() == 3);
    CHECK(shape.num_dimensions() == 1);
    CHECK(shape.set(4, 1, false).num_dimensions() == 5);
    CHECK(shape.set(1, 0).to_row_major() == Sizes{1, 1, 1, 0, 3});
    CHECK(shape.total_size() == 0);
    CHECK_THROWS_WITH(shape.set(8, 2), "A tensor has at most 8 dimensions");
}

TEST_CASE("set_num_dimensions() adds extents of 1, or drops outer extents")
{
    TensorShape shape;
    shape.set_num_dimensions(0);
    CHECK(!shape.is_set());
    shape.set_num_dimensions(3);
    CHECK(shape.to_row_major() == Sizes{1, 1, 1});
    CHECK(shape.num_dimensions() == 3);
    CHECK(have_same_extents(shape, TensorShape(1)));
    shape = TensorShape(4, 5, 6);
    shape.set_num_dimensions(2);
    CHECK(shape.rank() == 2);
    CHECK(shape == TensorShape(4, 5));
    CHECK_THROWS(shape.set_num_dimensions(9));

    Coordinates position(7);
    position.set_num_dimensions(3);
    CHECK(position == Coordinates(7, 0, 0));
    CHECK_THROWS(position.set_num_dimensions(9));
}

TEST_CASE("labels follow an info into copies, tensors and sub-tensors")
{
    TensorInfo info(TensorShape(4, 4), 1, DataType::U8);
    CHECK((info.data_layout() == DataLayout::NCHW && info.are_values_constant() && !info.is_dynamic()));
    Tensor tensor;
    tensor.allocator()->init(info.set_data_layout(DataLayout::NHWC).set_are_values_constant(false));
    Tensor    moved = std::move(tensor);
    SubTensor view(&moved, TensorShape(2), Coordinates(1));
    CHECK((view.info()->clone()->data_layout() == DataLayout::NHWC && !view.info()->are_values_constant()));
    view.info()->set_data_layout(DataLayout::NDHWC).set_are_values_constant(true);
    CHECK((moved.info()->data_layout() == DataLayout::NDHWC && moved.info()->are_values_constant()));
}

TEST_CASE("describing a tensor anew and importing its memory allocates nothing")
{
    Tensor     tensor;
    float      memory[6];
    const auto wrap = [&]
    {
        tensor.allocator()->free();
        tensor.allocator()->init(TensorInfo(TensorShape(3, 2), 1, DataType::F32));
        tensor.allocator()->import_memory(memory).throw_if_error();
    };
    CHECK(allocations_during(wrap) == 0);
}

TEST_CASE("unset, scalar and empty shapes differ")
{
    CHECK(!TensorShape().is_set());
    CHECK(TensorShape().total_size() == 0);
    CHECK(TensorShape(0).is_set());
    CHECK(TensorShape::scalar().rank() == 0);
    CHECK(TensorShape::scalar().total_size() == 1);
    CHECK(TensorShape::scalar() != TensorShape());
    CHECK(TensorShape::from_row_major({}) == TensorShape::scalar());
}

TEST_CASE("row-major shapes and axes are reversed")
{
    const TensorShape shape = TensorShape::from_row_major({2, 3, 5});
    CHECK(shape == TensorShape(5, 3, 2));
    CHECK(shape.total_size_lower(2) == 15);
    CHECK(shape.total_size_upper(1) == 6);
    CHECK_THROWS(TensorShape::from_row_major(Sizes(9, 1)));
    const int rows = 3;
    CHECK(TensorShape::from_row_major({int64_t{2}, rows, shape.x()}) == shape);
    CHECK(TensorShape::from_row_major(std::vector<int64_t>{2, 3, 5}) == shape);
    CHECK_THROWS_WITH(TensorShape::from_row_major({2, -rows}),
                      "TensorShape: an extent is -3, but must not be negative");
    CHECK(axis_from_row_major(0, 3) == 2);
    CHECK(axis_from_row_major(-1, 3) == 0);
    CHECK(axis_from_row_major(-3, 3) == 2);
    CHECK(axis_from_row_major(3, 3) == 3);
    CHECK(axis_from_row_major(-4, 3) == -4);
}

TEST_CASE("data types have their names, sizes and kinds")
{
    std::string all;
    for (int value = 0; value <= static_cast<int>(DataType::F64) + 1; ++value)
    {
        const auto type = static_cast<DataType>(value);
        all += string_from_data_type(type) + ":" + std::to_string(data_size_from_type(type)) +
               (is_data_type_float(type) ? "f" : "") + (is_data_type_quantized(type) ? "q" : "") +
               (is_data_type_quantized_per_channel(type) ? "c " : " ");
    }
    CHECK(all == "UNKNOWN:0 U8:1 S8:1 QSYMM8:1q QASYMM8:1q QASYMM8_SIGNED:1q QSYMM8_PER_CHANNEL:1qc U16:2 S16:2 "
                 "QSYMM16:2q QASYMM16:2q U32:4 S32:4 U64:8 S64:8 BFLOAT16:2f F16:2f F32:4f F64:8f UNKNOWN:0 ");
}

TEST_CASE("padding widens strides, only grows, and is fixed by memory")
{
    Tensor tensor;
    tensor.allocator()->init(TensorInfo(TensorShape(5, 3, 2), 1, DataType::F32));
    ITensorInfo &info = *tensor.info();
    CHECK(info.strides_in_bytes() == Strides(4, 20, 60));
    CHECK(info.extend_padding(PaddingSize(1, 2, 3, 4)));
    CHECK(!info.extend_padding(PaddingSize(1)));
    CHECK(info.strides_in_bytes() == Strides(4, 44, 308));
    CHECK(info.offset_first_element_in_bytes() == 60);
    CHECK(info.offset_element_in_bytes(Coordinates(-1, 2, 1)) == 60 - 4 + 88 + 308);

    tensor.allocator()->allocate();
    CHECK_THROWS_WITH(info.extend_padding(PaddingSize(9)), Contains("has memory"));
    CHECK_THROWS_WITH(info.set_data_type(DataType::F64), Contains("needs 1232 bytes"));
    CHECK(info.data_type() == DataType::F32);
    CHECK(info.total_size() == 616);
    tensor.allocator()->free();
    CHECK(info.set_num_channels(2).total_size() == 1232);
}

TEST_CASE("memory limits its own tensor's info, always to the same size, and no copy")
{
    const TensorInfo larger(TensorShape(9), 1, DataType::U8);
    Tensor           tensor;
    tensor.allocator()->init(TensorInfo(TensorShape(8), 1, DataType::U8));
    tensor.allocator()->allocate();
    TensorInfo &info = tensor.allocator()->info();
    CHECK(info.set_tensor_shape(TensorShape(2)).set_tensor_shape(TensorShape(8)).total_size() == 8);
    CHECK_THROWS_WITH(info = larger, Contains("has memory for 8"));
    CHECK_THROWS_WITH(info = TensorInfo(larger), Contains("has memory for 8"));
    CHECK(info.clone()->set_data_type(DataType::F32).total_size() == 32);
    CHECK(TensorInfo(info).set_tensor_shape(TensorShape(99)).total_size() == 99);
    tensor.allocator()->init(larger);
    CHECK(info.total_size() == 9);
}

TEST_CASE("explicit strides outlast every change that they still describe")
{
    TensorInfo info;
    info.init(TensorShape(3, 2), 1, DataType::F32, Strides(8, 4), 4);
    info.set_data_type(DataType::S32).set_num_channels(1).set_tensor_shape(TensorShape(3, 2));
    CHECK_THROWS_WITH(info.extend_padding(PaddingSize(1)), Contains("explicit strides"));
    CHECK(info.strides_in_bytes() == Strides(8, 4));
    CHECK(info.offset_first_element_in_bytes() == 4);
    CHECK(info.clone()->set_data_type(DataType::S16).strides_in_bytes() == Strides(2, 6));
    CHECK(info.reset_padding().strides_in_bytes() == Strides(4, 12));
    info.init(TensorShape(3, 2, 1), 1, DataType::F32, Strides(4, 12));
    CHECK(info.extend_padding(PaddingSize(1)));
}

TEST_CASE("the size covers explicit strides, and saturates")
{
    TensorInfo info;
    info.init(TensorShape(3, 1000), 1, DataType::S16, Strides(6, 0), 10, 1);
    CHECK(info.total_size() == 24);
    CHECK(info.clone()->strides_in_bytes() == Strides(6, 0));
    info.init(TensorShape(3), 1, DataType::S16, Strides(SIZE_MAX / 2));
    CHECK(info.total_size() == SIZE_MAX);

    const size_t huge = size_t{1} << 32;
    CHECK(TensorShape(huge, huge).total_size() == SIZE_MAX);
    CHECK(TensorInfo(TensorShape(huge, huge / 4), 1, DataType::F32).total_size() == SIZE_MAX);
    CHECK(TensorInfo(TensorShape(huge, huge, 0), 1, DataType::F32).total_size() == 0);
}

TEST_CASE("every change raises the revision, of a sub-tensor too")
{
    const TensorInfo older(TensorShape(8, 8), 1, DataType::U8);
    TensorInfo       info = older;
    SubTensorInfo    view(&info, TensorShape(2, 2), Coordinates(1, 1));
    uint64_t         last = view.revision();
    const auto       rose = [&] { return std::exchange(last, view.revision()) < view.revision(); };
    CHECK(!rose());
    info.set_tensor_shape(TensorShape(9, 9));
    CHECK(rose());
    view.set_data_type(DataType::QASYMM8).set_num_channels(1).set_is_resizable(true);
    CHECK(rose());
    view.set_quantization_info(QuantizationInfo(0.5F, 1));
    CHECK(rose());
    CHECK(info.quantization_info().uniform().offset == 1);
    view.extend_padding(PaddingSize(1));
    CHECK(rose());
    info = older;
    CHECK(rose());
    view.set_tensor_shape(TensorShape(3));
    CHECK(rose());
}

TEST_CASE("allocate() gives aligned zeros at every size")
{
    for (const size_t size : {0, 1, 4097, 1 << 20, (2 << 20) - 1, (2 << 20) + 1})
    {
        Tensor tensor;
        tensor.allocator()->init(TensorInfo(TensorShape(size), 1, DataType::U8), size == 1 ? 4096 : 0);
        for (int round = 0; round < 3; ++round)
        {
            tensor.allocator()->allocate();
            REQUIRE(tensor.buffer() != nullptr);
            CHECK(reinterpret_cast<uintptr_t>(tensor.buffer()) % (size == 1 ? 4096 : 64) == 0);
            CHECK(std::memcmp(tensor.buffer(), std::string(size, '\0').data(), size) == 0);
            std::fill_n(tensor.buffer(), size, 0xFF);
        }
    }
}

TEST_CASE("an impossible allocation throws")
{
    Tensor tensor;
    tensor.allocator()->init(TensorInfo(TensorShape(size_t{1} << 60), 1, DataType::U8));
    CHECK_THROWS_WITH(tensor.allocator()->allocate(), "allocate: out of memory for 1152921504606846976 bytes");
    tensor.info()->set_tensor_shape(TensorShape(size_t{1} << 60, 64));
    CHECK_THROWS_WITH(tensor.allocator()->allocate(), Contains("overflows"));
    CHECK(tensor.buffer() == nullptr);
    CHECK_THROWS_WITH(tensor.allocator()->init(TensorInfo(), 48), Contains("power of two"));
}

TEST_CASE("imported memory is checked, replaced and moved")
{
    std::array<float, 3> memory{};
    Tensor               tensor;
    tensor.allocator()->init(TensorInfo(TensorShape(2), 1, DataType::F32));
    tensor.allocator()->allocate();
    CHECK(bool(tensor.allocator()->import_memory(memory.data())));
    CHECK(bool(tensor.allocator()->import_memory(&memory[1])));
    CHECK_THROWS_WITH(tensor.allocator()->import_memory(nullptr).throw_if_error(), Contains("null"));
    CHECK_THROWS_WITH(tensor.allocator()->import_memory(tensor.buffer() + 1).throw_if_error(), Contains("4 bytes"));

    const Tensor moved = std::move(tensor);
    CHECK(reinterpret_cast<float *>(moved.buffer()) == &memory[1]);
    CHECK(!moved.info()->is_resizable());
}

TEST_CASE("a tensor may import a part of its own memory, and an empty one may import null")
{
    // Large enough to be unmapped when it is freed.
    Tensor tensor;
    tensor.allocator()->init(TensorInfo(TensorShape(4 << 20), 1, DataType::U8));
    tensor.allocator()->allocate();
    tensor.buffer()[64] = 7;
    tensor.info()->set_tensor_shape(TensorShape(8));
    CHECK(bool(tensor.allocator()->import_memory(tensor.buffer() + 64)));
    CHECK(*tensor.buffer() == 7);

    tensor.info()->set_tensor_shape(TensorShape(8, 0));
    CHECK(bool(tensor.allocator()->import_memory(nullptr)));
}

TEST_CASE("nested sub-tensors follow padding that arrives later")
{
    Tensor parent;
    parent.allocator()->init(TensorInfo(TensorShape(5, 4), 1, DataType::U8));
    SubTensor outer(&parent, TensorShape(4, 3), Coordinates(1, 1));
    SubTensor inner(&outer, TensorShape(2, 2), Coordinates(1, 0));
    parent.info()->extend_padding(PaddingSize(0, 5, 0, 0));
    parent.allocator()->allocate();
    std::iota(parent.buffer(), parent.buffer() + 40, 0);

    Window window;
    window.use_tensor_dimensions(inner.info()->tensor_shape());
    Iterator iterator(&inner, window);
    Sizes    seen;
    execute_window_loop(window, [&](const Coordinates &) { seen.push_back(*iterator.ptr()); }, iterator);
    CHECK(seen == Sizes{12, 13, 22, 23});
    CHECK(inner.info()->parent() == outer.info());
    CHECK(inner.info()->clone()->set_data_type(DataType::S8).strides_in_bytes() == Strides(1, 10));
    CHECK(parent.info()->data_type() == DataType::U8);
    CHECK(inner.info()->origin() == Coordinates(1, 0));
    CHECK(TensorInfo(*inner.info()).offset_first_element_in_bytes() == 12);
}

TEST_CASE("a sub-tensor must lie inside its parent")
{
    Tensor parent;
    CHECK_THROWS_WITH(SubTensor(&parent, TensorShape(1), Coordinates()), Contains("no shape"));
    CHECK_THROWS_WITH(SubTensor(nullptr, TensorShape(1), Coordinates()), Contains("null"));
    parent.allocator()->init(TensorInfo(TensorShape(5, 4), 1, DataType::U8));
    CHECK_THROWS_WITH(SubTensor(&parent, TensorShape(2, 2), Coordinates(0, 3)),
                      "SubTensor: extent 2 from 3 in dimension 1 does not fit the parent's 4");
    CHECK_THROWS(SubTensor(&parent, TensorShape(2), Coordinates(-1)));
    CHECK_THROWS(SubTensor(&parent, TensorShape(SIZE_MAX), Coordinates(2)));
    SubTensor view(&parent, TensorShape(2), Coordinates(3));
    parent.info()->set_tensor_shape(TensorShape(4, 4));
    CHECK_THROWS(view.info()->offset_first_element_in_bytes());
    CHECK_THROWS_WITH(Iterator(&view, Window()), Contains("no memory"));
}

TEST_CASE("the pieces of a window tile it, past 32 bits and with a ragged last step")
{
    constexpr int64_t far = int64_t{1} << 40;
    Window            window;
    window.set(Window::DimY, Window::Dimension(far, far + 20, 3));
    for (const size_t total : {1, 3, 7, 10})
    {
        Sizes seen;
        for (size_t id = 0; id < total; ++id)
            execute_window_loop(window.split_window(Window::DimY, id, total),
                                [&](const Coordinates &position) { seen.push_back(position.y() - far); });
        CHECK(seen == Sizes{0, 3, 6, 9, 12, 15, 18});
    }
    CHECK_THROWS(window.split_window(Window::DimY, 0, 0));
    CHECK_THROWS(window.set(Window::DimX, Window::Dimension(0, 4, 0)));
}

TEST_CASE("a dimension of step 0 keeps an iterator still")
{
    Tensor row;
    row.allocator()->init(TensorInfo(TensorShape(2, 3), 1, DataType::U8));
    row.allocator()->allocate();
    std::iota(row.buffer(), row.buffer() + 6, 0);
    Window window;
    window.use_tensor_dimensions(row.info()->tensor_shape());
    Window still = window;
    still.set(Window::DimY, Window::Dimension(0, 0, 0));
    CHECK(still.num_iterations_total() == 0);

    Iterator iterator(&row, still);
    Sizes    seen;
    execute_window_loop(window, [&](const Coordinates &) { seen.push_back(*iterator.ptr()); }, iterator);
    CHECK(seen == Sizes{0, 1, 0, 1, 0, 1});
}

TEST_CASE("a pack hands out a constant tensor only as constant")
{
    Tensor      tensor;
    ITensorPack pack;
    pack.add_tensor(4, &tensor);
    CHECK(pack.get_tensor(4) == &tensor);
    pack.add_const_tensor(4, &tensor);
    CHECK(pack.size() == 1);
    CHECK(pack.get_tensor(4) == nullptr);
    CHECK(pack.get_const_tensor(4) == &tensor);
    CHECK(pack.get_const_tensor(5) == nullptr);
}

TEST_SUITE_END();
} // namespace unit
