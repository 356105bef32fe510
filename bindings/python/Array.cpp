#include "bindings/python/Array.h"

#define NPY_NO_DEPRECATED_API NPY_1_23_API_VERSION
#include <algorithm>
#include <nanobind/ndarray.h>
#include <numpy/arrayobject.h>
#include <string_view>

namespace arm_compute { inline namespace sheaf { namespace python {
namespace {
struct NumberType
{
    char     kind;
    npy_intp size;
    int      number;
    DataType type;
};

constexpr NumberType number_types[] = {
    {'f', 4, NPY_FLOAT32, DataType::F32}, {'i', 8, NPY_INT64, DataType::S64},   {'i', 4, NPY_INT32, DataType::S32},
    {'f', 2, NPY_FLOAT16, DataType::F16}, {'f', 8, NPY_FLOAT64, DataType::F64}, {'u', 1, NPY_UINT8, DataType::U8},
    {'i', 1, NPY_INT8, DataType::S8},     {'i', 2, NPY_INT16, DataType::S16},   {'u', 2, NPY_UINT16, DataType::U16},
    {'u', 4, NPY_UINT32, DataType::U32},  {'u', 8, NPY_UINT64, DataType::U64},
};

constexpr npy_intp widest_element = 8;
constexpr size_t   numpy_max_rank = 32; // NumPy 2 has more.

PyArrayObject *as_array(nb::handle array)
{
    return reinterpret_cast<PyArrayObject *>(array.ptr());
}

nb::handle as_handle(PyArray_Descr *dtype)
{
    return reinterpret_cast<PyObject *>(dtype);
}

/// Owns what a function of NumPy returned, or throws what it raised.
nb::object checked(PyObject *result)
{
    if (result == nullptr)
        throw nb::python_error();
    return nb::steal(result);
}

[[noreturn]] void refuse_dtype(const char *name, PyArray_Descr *dtype, const std::string &reason)
{
    throw_error(ErrorKind::InvalidType,
                std::string("the type of ") + name + " is " + nb::str(as_handle(dtype)).c_str() + ", " + reason);
}

DataType type_of(const char *name, PyArray_Descr *dtype, Use use)
{
    const npy_intp size = PyDataType_ELSIZE(dtype);
    if (use == Use::Index && dtype->kind != 'i' && dtype->kind != 'u')
        refuse_dtype(name, dtype, "but must be an integer type");
    if (PyDataType_ISUSERDEF(dtype))
    {
        if (std::string_view(dtype->typeobj->tp_name) == "ml_dtypes.bfloat16")
            return DataType::BFLOAT16;
    }
    else if (dtype->kind == 'b' || (dtype->kind == 'c' && size <= 2 * widest_element))
    {
        if (use != Use::Move)
            refuse_dtype(name, dtype, "which serves only as the data of a gather, or of a scatter that updates");
        return dtype->kind == 'b' ? DataType::U8 : DataType::U64;
    }
    else
    {
        for (const NumberType &row : number_types)
        {
            if (row.kind == dtype->kind && row.size == size)
                return row.type;
        }
    }
    refuse_dtype(name, dtype, "but must be an integer type, float16, bfloat16, float32 or float64");
}

nb::object dtype_of(DataType type)
{
    for (const NumberType &row : number_types)
    {
        if (row.type == type)
            return nb::steal(as_handle(PyArray_DescrFromType(row.number)));
    }
    return nb::module_::import_("sheaf._arrays").attr("bfloat16")();
}

/// NumPy's constructors steal a reference to their dtype.
PyArray_Descr *give(nb::object dtype)
{
    return reinterpret_cast<PyArray_Descr *>(dtype.release().ptr());
}

bool is_addressable(PyArrayObject *array)
{
    for (int axis = 0; axis < PyArray_NDIM(array); ++axis)
    {
        if (PyArray_STRIDE(array, axis) < 0 && PyArray_DIM(array, axis) > 1)
            return false;
    }
    return PyArray_ISNOTSWAPPED(array);
}

/// `Imported` is nanobind's array, which is writable or not.
template <typename Imported>
nb::tuple wrap(const Imported &tensor, int flags)
{
    const npy_intp size = tensor.dtype().bits / 8;
    if (tensor.dtype().lanes != 1 || tensor.dtype().bits % 8 != 0 || tensor.ndim() > numpy_max_rank)
        throw nb::type_error("it has packed elements, or too high a rank");
    npy_intp shape[numpy_max_rank];
    npy_intp strides[numpy_max_rank];
    for (size_t axis = 0; axis < tensor.ndim(); ++axis)
    {
        shape[axis]   = static_cast<npy_intp>(tensor.shape(axis));
        strides[axis] = tensor.stride(axis) * size;
    }
    void *const data  = const_cast<void *>(static_cast<const void *>(tensor.data()));
    nb::object  array = checked(PyArray_New(&PyArray_Type, static_cast<int>(tensor.ndim()), shape, NPY_VOID, strides,
                                            data, static_cast<int>(size), flags, nullptr));
    // An empty tensor may have no address. NumPy then allocates, and the array needs no owner.
    if (data != nullptr)
    {
        nb::capsule owner(new Imported(tensor), [](void *held) noexcept { delete static_cast<Imported *>(held); });
        if (PyArray_SetBaseObject(as_array(array), owner.release().ptr()) < 0)
            throw nb::python_error();
    }
    return nb::make_tuple(array, tensor.dtype().code);
}
} // namespace

void import_numpy()
{
    if (PyArray_ImportNumPyAPI() < 0)
        throw nb::python_error();
}

Array::Array(const char *name, nb::handle array, Use use) : _name(name)
{
    if (array.is_none())
        return;
    if (!PyArray_Check(array.ptr()))
        throw_error(ErrorKind::InvalidType, std::string(name) + " is not a NumPy array");
    PyArray_Descr *const dtype = PyArray_DESCR(as_array(array));
    view.type                  = type_of(name, dtype, use);
    _array                     = nb::borrow(array);
    if (!is_addressable(as_array(array)))
    {
        _original         = array;
        nb::object native = checked(as_handle(PyArray_DescrNewByteorder(dtype, NPY_NATIVE)).ptr());
        _array            = checked(PyArray_FromArray(as_array(array), give(std::move(native)),
                                                      NPY_ARRAY_C_CONTIGUOUS | NPY_ARRAY_ENSURECOPY | NPY_ARRAY_ENSUREARRAY));
    }
    describe();
}

Array Array::output(const char *name, nb::handle array, Use use)
{
    if (PyArray_Check(array.ptr()) && !PyArray_ISWRITEABLE(as_array(array)))
        throw_error(ErrorKind::InvalidMemory, std::string(name) + " is read-only, but an output must be writable");
    return {name, array, use};
}

void Array::describe()
{
    PyArrayObject *const array = as_array(_array);
    view.data                  = PyArray_DATA(array);
    view.rank                  = PyArray_NDIM(array);
    // The library refuses a higher rank.
    const int rank = std::min<int>(view.rank, MAX_DIMS);
    std::copy_n(PyArray_DIMS(array), rank, view.shape);
    std::copy_n(PyArray_STRIDES(array), rank, view.strides);
}

size_t Array::size() const
{
    return is_given() ? static_cast<size_t>(PyArray_SIZE(as_array(_array))) : 0;
}

void Array::check_dtype(const Array &model) const
{
    if (!is_given() || !model.is_given())
        return;
    PyArray_Descr *const own    = PyArray_DESCR(as_array(_array));
    PyArray_Descr *const needed = PyArray_DESCR(as_array(model._array));
    if (view.type != model.view.type || own->kind != needed->kind || parts() != model.parts())
        refuse_dtype(_name, own,
                     std::string("but must be that of ") + model._name + ", " + nb::str(as_handle(needed)).c_str());
}

void Array::allocate(const Array *model)
{
    npy_intp shape[MAX_DIMS];
    std::copy_n(view.shape, view.rank, shape);
    nb::object dtype =
        model != nullptr ? nb::borrow(as_handle(PyArray_DESCR(as_array(model->_array)))) : dtype_of(view.type);
    _array = checked(PyArray_Empty(view.rank, shape, give(std::move(dtype)), /*fortran=*/0));
    describe();
}

int Array::parts() const
{
    return is_given() && PyArray_ITEMSIZE(as_array(_array)) > widest_element ? 2 : 1;
}

op::TensorView Array::part(int number) const
{
    op::TensorView moved = view;
    moved.data           = static_cast<char *>(view.data) + number * widest_element;
    return moved;
}

nb::object Array::finish() const
{
    if (!_original.is_valid())
        return is_given() ? _array : nb::none();
    if (PyArray_CopyInto(as_array(_original), as_array(_array)) < 0)
        throw nb::python_error();
    return nb::borrow(_original);
}

DataType type_of_dtype(const char *name, nb::handle dtype)
{
    PyArray_Descr *descr = nullptr;
    if (PyArray_DescrConverter2(dtype.ptr(), &descr) == NPY_FAIL)
        throw nb::python_error();
    const nb::object held = nb::steal(as_handle(descr));
    return descr != nullptr ? type_of(name, descr, Use::Compute) : DataType::UNKNOWN;
}

nb::tuple unpack_capsule(nb::handle capsule)
{
    if (nb::ndarray<> writable; nb::try_cast(capsule, writable, /*convert=*/false))
        return wrap(writable, NPY_ARRAY_WRITEABLE);
    if (nb::ndarray<nb::ro> readable; nb::try_cast(capsule, readable, /*convert=*/false))
        return wrap(readable, 0);
    throw nb::type_error("__dlpack__() gave no unused capsule of DLPack 1.x or earlier");
}
}}} // namespace arm_compute::sheaf::python
