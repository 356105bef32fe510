// sheaf._core, which runs the operators on NumPy arrays. The functions of sheaf/__init__.py call it.

#include "arm_compute/op/Operators.h"
#include "arm_compute/runtime/Scheduler.h"
#include "arm_compute/runtime/SystemInfo.h"
#include "bindings/python/Array.h"
#include "bindings/python/Options.h"

#include <memory>
#include <optional>

namespace arm_compute { inline namespace sheaf { namespace python { namespace {
/// A call that handles fewer elements keeps the GIL: it takes microseconds, and getting the GIL back from a busy thread
/// takes milliseconds.
constexpr size_t many_elements = 16384;

template <typename Operator, typename... Views>
void run(size_t elements, const Operator &function, const Views &...views)
{
    std::optional<nb::gil_scoped_release> released;
    if (elements >= many_elements)
        released.emplace();
    op::Context context = op::context_of(Scheduler::get());
    function.workspace_bytes(views..., context.workers, context.workspace_bytes).throw_if_error();
    const std::unique_ptr<char[]> workspace(context.workspace_bytes != 0 ? new char[context.workspace_bytes] : nullptr);
    context.workspace = workspace.get();
    function.run(views..., context).throw_if_error();
}

template <typename Info>
nb::object gather(Object data, Object indices, Object out, Object axis, Object batch_dims, Object out_of_range,
                  Object negative_indices)
{
    const op::BasicGather<Info> function(indexing(placing<Info>(axis, batch_dims), out_of_range, negative_indices));
    const Array                 src("data", data, Use::Move);
    const Array                 picks("indices", indices, Use::Index);
    Array                       dst = Array::output("out", out, Use::Move);
    dst.check_dtype(src);
    if (!dst.is_given())
    {
        function.infer(src.view, picks.view, dst.view).throw_if_error();
        dst.allocate(&src);
    }
    for (int part = 0; part < src.parts(); ++part)
        run(dst.size() + picks.size(), function, src.part(part), picks.view, dst.part(part));
    return dst.finish();
}

template <typename Info>
nb::object scatter(Object data, Object indices, Object updates, Object out, Object axis, Object batch_dims,
                   Object out_of_range, Object negative_indices, Object reduction, Object include_self,
                   Object wide_sums)
{
    const Info info = indexing(placing<Info>(axis, batch_dims), out_of_range, negative_indices)
                          .function(function_of(reduction))
                          .include_self(flag(include_self))
                          .wide_sums(flag(wide_sums));
    const op::BasicScatter<Info> function(info);
    const Use                    use = info.function() == ScatterFunction::Update ? Use::Move : Use::Compute;
    const Array                  src("data", data, use);
    const Array                  picks("indices", indices, Use::Index);
    const Array                  stream("updates", updates, Use::Move);
    Array                        dst = Array::output("out", out, Use::Move);
    stream.check_dtype(src);
    dst.check_dtype(src);
    if (!dst.is_given())
    {
        function.infer(src.view, stream.view, picks.view, dst.view).throw_if_error();
        dst.allocate(&src);
    }
    const size_t copied = src.view.data != dst.view.data ? dst.size() : 0;
    for (int part = 0; part < src.parts(); ++part)
        run(copied + stream.size() + picks.size(), function, src.part(part), stream.part(part), picks.view,
            dst.part(part));
    return dst.finish();
}

nb::tuple top_k(Object data, Object k, Object axis, Object largest)
{
    const op::TopK function(TopKInfo(integer<int64_t>("k", k), integer<int>("axis", axis))
                                .largest(flag(largest))
                                .index_type(DataType::S64));
    const Array    src("data", data);
    Array          values  = Array::output("values", nb::none());
    Array          indices = Array::output("indices", nb::none());
    function.infer(src.view, values.view, indices.view).throw_if_error();
    values.allocate(&src);
    indices.allocate();
    run(src.size(), function, src.view, values.view, indices.view);
    return nb::make_tuple(values.finish(), indices.finish());
}

struct Table
{
    explicit Table(const nb::tuple &arrays)
        : data("data", arrays[0]), scales("scales", arrays[1]), zero_points("zero_points", arrays[2])
    {}

    op::TableView view() const { return {data.view, scales.view, zero_points.view}; }

    Array data;
    Array scales;
    Array zero_points;
};

nb::object gather_dequantize(const nb::tuple &arrays, Object indices, Object out, const nb::tuple &options)
{
    const op::GatherDequantize function(decoding(GatherDequantizeInfo(TableFormat::Plain), options));
    const Table                table(arrays);
    const Array                picks("indices", indices, Use::Index);
    Array                      dst = Array::output("out", out);
    if (!dst.is_given())
    {
        function.infer(table.view(), picks.view, dst.view).throw_if_error();
        dst.allocate();
    }
    run(dst.size() + picks.size(), function, table.view(), picks.view, dst.view);
    return dst.finish();
}

nb::tuple gather_reduce(const nb::tuple &arrays, Object indices, Object offsets, Object ids, Object count,
                        Object weights, Object out, Object reduction, Object has_winners, const nb::tuple &options)
{
    const op::GatherReduce function(
        segmenting(decoding(GatherReduceInfo(function_of(reduction)), options), offsets, ids, count));
    const Table table(arrays);
    const Array picks("indices", indices, Use::Index);
    const Array segments = ids.is_none() ? Array("offsets", offsets, Use::Index) : Array("segments", ids, Use::Index);
    const Array factors("weights", weights);
    Array       dst     = Array::output("out", out);
    Array       winners = Array::output("winners", nb::none());

    const bool     wants_winners = flag(has_winners);
    op::TensorView result        = dst.view;
    function
        .infer(table.view(), picks.view, segments.view, factors.view, result, wants_winners ? &winners.view : nullptr)
        .throw_if_error();
    if (wants_winners)
        winners.allocate();
    if (!dst.is_given())
    {
        dst.view = result;
        dst.allocate();
    }
    const size_t read = picks.is_given() ? picks.size() * static_cast<size_t>(result.shape[1]) : table.data.size();
    run(read + dst.size(), function, table.view(), picks.view, segments.view, factors.view, dst.view, winners.view);
    return nb::make_tuple(dst.finish(), winners.finish());
}

void set_num_threads(Object count)
{
    // Each thread may get a workspace, so a mistyped count would end in a lack of memory.
    constexpr int most = 4096;
    Scheduler::get().set_num_threads(integer<int>("count", count, 0, most));
}

void translate(const std::exception_ptr &thrown, void * /*payload*/)
{
    try
    {
        std::rethrow_exception(thrown);
    }
    catch (const StatusError &error)
    {
        const ErrorKind kind = error.kind();
        PyObject *const type = kind == ErrorKind::InvalidIndex  ? PyExc_IndexError
                               : kind == ErrorKind::InvalidType ? PyExc_TypeError
                               : kind == ErrorKind::Other       ? PyExc_RuntimeError
                                                                : PyExc_ValueError;
        PyErr_SetObject(type, nb::module_::import_("sheaf._messages").attr("reword")(error.what()).ptr());
    }
}

/// Lets every argument be None, which nanobind otherwise refuses in words of its own.
template <typename Result, typename... Arguments>
void define(nb::module_ &module, const char *name, Result (*function)(Arguments...))
{
    module.def(name, function, std::conditional_t<true, nb::arg, Arguments>().none()...);
}
}}}} // namespace arm_compute::sheaf::python

NB_MODULE(_core, module)
{
    using namespace arm_compute;
    using namespace arm_compute::python;
    import_numpy();
    nb::register_exception_translator(translate);
    module.attr("version") = version().c_str();
    define(module, "gather", gather<GatherInfo>);
    define(module, "gather_elements", gather<GatherElementsInfo>);
    define(module, "gather_nd", gather<GatherNDInfo>);
    define(module, "scatter_slices", scatter<ScatterSlicesInfo>);
    define(module, "scatter_elements", scatter<ScatterElementsInfo>);
    define(module, "scatter_nd", scatter<ScatterNDInfo>);
    define(module, "top_k", top_k);
    define(module, "gather_dequantize", gather_dequantize);
    define(module, "gather_reduce", gather_reduce);
    define(module, "set_num_threads", set_num_threads);
    define(module, "get_num_threads", +[] { return Scheduler::get().num_threads(); });
    define(module, "unpack_capsule", unpack_capsule);
}
