// What run() throws, and that the function works again afterwards.
#include "tests/validation/datasets/Dataset.h"
#include "tests/validation/fixtures/Call.h"

namespace validation { namespace {

constexpr DataType s32 = DataType::S32;

/// All of a case's tensors have this shape and type, so any two can share memory.
Case square(Operator op)
{
    Case test       = op == Operator::TopK ? top_k({2, 2}, 2, 1) : gather_elements({2, 2}, {2, 2}, 1);
    test.op         = op;
    test.type       = s32;
    test.batch_dims = op == Operator::ScatterSlices ? 1 : 0;
    return test;
}

BACKEND_TEST(on_library, "errors", "run() before configure()")
{
    for (const Operator op : operators)
    {
        const std::string message = std::string(name_of(op)) + ": run() was called before configure()";
        Call              call(backend, square(op));
        check_message(call.run(), message.c_str());
        CHECK_FALSE(call.with(src_slot, nullptr).configure().empty());
        check_message(call.run(), message.c_str());
    }
}

BACKEND_TEST(on_library, "errors", "a tensor without memory")
{
    for (const Operator op : {Operator::GatherElements, Operator::ScatterElements, Operator::TopK})
        for (const Slot slot : {src_slot, index_slot, updates_slot, dst_slot})
        {
            Call call(backend, square(op));
            if (call.tensor(slot) == nullptr)
                continue;
            const char *const names[] = {"src", "indices", "updates", op == Operator::TopK ? "values" : "dst"};
            const std::string message = std::string(name_of(op)) + ": there is no memory for " + names[slot] +
                                        ": allocate or import it before run()";
            check_message(call.configure(), "");
            check_message(call.allocate().run(), "");
            call.storage(slot).free();
            check_message(call.run(), message.c_str());
            check_message(call.run(), message.c_str());
            check_message(call.allocate().run(), "");
        }
}

BACKEND_TEST(on_library, "errors", "an info that has changed since configure()")
{
    Call call(backend, square(Operator::GatherElements));
    check_message(call.configure(), "");
    check_message(call.allocate().run(), "");
    ITensorInfo &src = *call.tensor(src_slot)->info();
    src.set_tensor_shape(TensorShape(2, 1));
    check_message(call.run(),
                  "GatherElements: the info of src is S32 [1, 2], but was S32 [2, 2] at configure(): configure again");
    call.storage(src_slot).free();
    src.set_tensor_shape(TensorShape(2, 2)).set_data_type(DataType::U8);
    check_message(call.allocate().run(),
                  "GatherElements: the info of src is U8 [2, 2], but was S32 [2, 2] at configure(): configure again");
    call.storage(src_slot).free();
    src.set_data_type(s32);
    check_message(call.allocate().run(), "");

    static_cast<TensorInfo &>(*call.tensor(dst_slot)->info()) = strided({2, 2}, s32, {4, 4});
    check_message(call.run(), "GatherElements: the stride of dst in dimension 1 is 4 bytes, but an output needs at "
                              "least 8, so that its elements do not overlap");
}

BACKEND_TEST(on_library, "errors", "the first bad index in row-major order is named")
{
    // In memory, the bad index that is second comes first.
    Call call(backend, gather({4}, {2, 3}, 0));
    call.with(index_slot, strided({2, 3}, s32, {4, 8}));
    check_message(call.configure(), "");
    call.allocate().write(index_slot, Array({6}, s32, {0, 9, 1, 2, -5, 3}));
    check_message(call.run(), "Gather: index -5 at position [0, 2] of indices is out of range: dimension 0 of src has "
                              "extent 4, so the valid range is [-4, 3]");
    check_message(call.with(&Options::row_major, false).with(&Options::negatives, false).configure(), "");
    check_message(call.run(), "Gather: index -5 at position (2, 0) of indices is out of range: dimension 0 of src has "
                              "extent 4, so the valid range is [0, 3]");

    // The second component is out of range, although the tuple's offset lies inside the tensor.
    Call tuples(backend, scatter_nd({3, 2}, {1, 2}));
    check_message(tuples.with(updates_slot, {1}, DataType::F32).configure(), "");
    tuples.allocate().write(index_slot, Array({2}, s32, {0, 2}));
    check_message(tuples.run(), "ScatterND: index 2 at position [0, 1] of indices is out of range: dimension 1 of src "
                                "has extent 2, so the valid range is [-2, 1]");
}

BACKEND_TEST(on_library, "errors", "an output in the memory of another operand")
{
    struct Clash
    {
        Operator    op;
        Slot        output;
        Slot        other;
        const char *message;
    };
    const Clash clashes[] = {
        {Operator::GatherElements, dst_slot, src_slot, "GatherElements: the memory of dst overlaps that of src"},
        {Operator::GatherElements, dst_slot, index_slot, "GatherElements: the memory of dst overlaps that of indices"},
        {Operator::ScatterElements, dst_slot, updates_slot,
         "ScatterElements: the memory of dst overlaps that of updates"},
        {Operator::ScatterElements, dst_slot, index_slot,
         "ScatterElements: the memory of dst overlaps that of indices"},
        {Operator::TopK, dst_slot, src_slot, "TopK: the memory of values overlaps that of src"},
        {Operator::TopK, index_slot, src_slot, "TopK: the memory of indices overlaps that of src"},
        {Operator::TopK, dst_slot, index_slot, "TopK: the memory of values overlaps that of indices"}};
    for (const Clash &clash : clashes)
    {
        Call call(backend, square(clash.op));
        check_message(call.configure(), "");
        check_message(call.allocate().run(), "");
        call.storage(clash.output).share(call.storage(clash.other));
        check_message(call.run(), (std::string(clash.message) + ", but an output needs its own").c_str());
        check_message(call.allocate().run(), "");
    }
}

/// Runs with src and dst in one buffer of 64 bytes.
std::string run_in_one_buffer(Backend &backend, Operator op, const TensorInfo &src, const TensorInfo &dst)
{
    const auto buffer = backend.make_storage(tensor_info({64}, DataType::U8));
    Call       call(backend, square(op));
    check_message(call.with(src_slot, src).with(dst_slot, dst).configure(), "");
    buffer->provide(Placement::Allocated, true);
    call.allocate().storage(src_slot).share(*buffer);
    call.storage(dst_slot).share(*buffer);
    return call.run();
}

BACKEND_TEST(on_library, "errors", "ranges of bytes may touch, but not meet, unless a scatter is in place")
{
    const auto at = [](size_t offset) { return strided({2, 2}, s32, {8, 4}, offset); };
    for (const Operator op : {Operator::GatherElements, Operator::ScatterElements})
    {
        const std::string overlap =
            std::string(name_of(op)) + ": the memory of dst overlaps that of src, but an output needs its own";
        check_message(run_in_one_buffer(backend, op, at(16), at(0)), "");
        check_message(run_in_one_buffer(backend, op, at(16), at(32)), "");
        check_message(run_in_one_buffer(backend, op, at(16), at(1)), overlap.c_str());
        check_message(run_in_one_buffer(backend, op, at(16), at(31)), overlap.c_str());
        check_message(run_in_one_buffer(backend, op, at(16), strided({2, 2}, s32, {4, 8}, 16)), overlap.c_str());
        check_message(run_in_one_buffer(backend, op, at(16), at(16)),
                      op == Operator::ScatterElements ? "" : overlap.c_str());
    }
}

BACKEND_TEST(on_library, "errors", "sub-tensors of one parent may interleave, but not share an element")
{
    for (const Operator op : {Operator::GatherElements, Operator::ScatterElements})
    {
        Call parent(backend, square(op));
        parent.with(src_slot, {2, 4}, s32).with(dst_slot, nullptr).allocate();
        parent.write(src_slot, Array({2, 4}, s32, {1, 2, 3, 4, 5, 6, 7, 8}));
        const auto columns_from = [&](int first)
        { return &parent.storage(src_slot).view({2, 2}, Coordinates(first, 0)); };

        Call call(backend, square(op));
        check_message(call.with(src_slot, columns_from(0)).with(dst_slot, columns_from(2)).configure(), "");
        check_message(call.allocate().run(), "");
        const Array gathered({2, 4}, s32, {1, 2, 1, 1, 5, 6, 5, 5});
        const Array scattered({2, 4}, s32, {1, 2, 0, 2, 5, 6, 0, 6});
        CHECK(parent.holds(src_slot, op == Operator::GatherElements ? gathered : scattered));

        check_message(call.with(dst_slot, columns_from(1)).configure(), "");
        CHECK(call.run().find("the memory of dst overlaps that of src") != std::string::npos);
    }
}

BACKEND_TEST(on_library, "errors", "a scatter is in place whenever its two tensors share their memory")
{
    Call call(backend, square(Operator::ScatterElements));
    check_message(call.with(&Options::function, ScatterFunction::Add).configure(), "");
    call.allocate().write(src_slot, Array({4}, s32, {1, 2, 3, 4}));
    call.write(updates_slot, Array({4}, s32, {10, 20, 30, 40}));
    check_message(call.run(), "");
    CHECK(call.holds(dst_slot, Array({4}, s32, {31, 2, 73, 4})));

    call.storage(dst_slot).share(call.storage(src_slot));
    check_message(call.run(), "");
    check_message(call.run(), "");
    call.write(index_slot, Array({4}, s32, {0, 1, 1, 2}));
    CHECK_FALSE(call.run().empty());
    CHECK(call.holds(src_slot, Array({4}, s32, {61, 2, 143, 4})));

    call.storage(dst_slot).provide(Placement::Allocated, true);
    call.write(index_slot, Array({4}, s32, {1, 1, 1, 1}));
    check_message(call.run(), "");
    CHECK(call.holds(dst_slot, Array({4}, s32, {61, 32, 143, 74})));
}

}} // namespace validation
