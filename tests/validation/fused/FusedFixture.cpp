#include "tests/validation/fused/FusedFixture.h"

#include "tests/unit/Process.h"
#include "tests/validation/fixtures/Fixture.h"
#include "tests/validation/framework/Crash.h"
#include "tests/validation/framework/Suite.h"

#include <sstream>

namespace validation {
namespace {

std::string description_of(const FusedCase &test)
{
    std::ostringstream text;
    text << (test.reduces ? "GatherReduce " : "GatherDequantize ") << string_from_table_format(test.format) << " block "
         << test.block_size << " to " << string_from_data_type(test.output_type) << text_of(test.result_shape());
    if (test.reduces)
    {
        text << " function " << static_cast<int>(test.function) << " grouping " << static_cast<int>(test.grouping)
             << (test.has_indices ? "" : " unindexed") << (test.has_weights ? " weighted" : "")
             << (test.has_winners ? " winners" : "");
    }
    return text.str() + ", of " + text_of(test) + ", with --seed=" + std::to_string(settings.seed);
}

/// Arithmetic may give any NaN.
std::string first_difference(const char *name, const Array &got, const Array &expected)
{
    const Format &format = expected.format();
    for (size_t ordinal = got == expected ? expected.count() : 0; ordinal < expected.count(); ++ordinal)
    {
        if (got[ordinal] == expected[ordinal] || (format.is_nan(got[ordinal]) && format.is_nan(expected[ordinal])))
            continue;
        std::ostringstream text;
        text << name << text_of(expected.shape().position_of(ordinal)) << std::hex << " is 0x" << got[ordinal]
             << ", but the reference has 0x" << expected[ordinal];
        return text.str();
    }
    return {};
}

std::string fault_in(const Variant &variant, const FusedCase &test, const FusedData &data, Backend &backend,
                     Random &random)
try
{
    FusedFixture fixture(test, data, backend, variant.placement, random);
    std::string  fault = fixture.run_and_compare();
    if (!fault.empty() || !variant.runs_twice || data.first_bad != nowhere)
        return fault;
    if (unit::allocations_during([&] { fixture.function().run(); }) != 0)
        return "the second run() allocates";
    return fixture.run_and_compare();
}
catch (const std::runtime_error &error)
{
    return error.what();
}

} // namespace

FusedFixture::FusedFixture(const FusedCase &test, const FusedData &data, Backend &backend, Placement placement,
                           Random &random)
    : _data(data), _backend(backend)
{
    using Role          = Operand::Role;
    const Role   output = random.one_in(2) ? Role::InferredOutput : Role::Output;
    FusedTensors tensors{};
    const auto   add = [&](FusedSlot slot, bool is_given, DataType type, Layout layout)
    {
        if (!is_given)
            return;
        const bool is_output = slot >= the_dst;
        _operands[slot] =
            std::make_unique<Operand>(backend, is_output ? test.result_shape() : data.arrays[slot].shape(), type,
                                      layout, is_output ? output : Role::Input, random);
        tensors[slot] = &_operands[slot]->tensor();
    };
    const Layout other = test.updates_layout;
    add(the_table, true, test.format == TableFormat::Plain ? test.type : DataType::U8, test.src_layout);
    add(the_scales, test.has_scales(), test.type, other);
    add(the_zero_points, test.has_zero_points, DataType::U8, other);
    add(the_indices, test.has_indices, test.index_type, test.index_layout);
    add(the_segments, test.grouping != SegmentForm::Rows, test.segment_type,
        other < Layout::SameInRow ? other : Layout::Dense);
    add(the_weights, test.has_weights, DataType::F32, other);
    add(the_dst, true, test.output_type, test.dst_layout);
    add(the_winners, test.has_winners, DataType::S64, test.dst_layout);

    fused_functions_of(backend).validate(test, tensors).throw_if_error();
    _function = fused_functions_of(backend).configure(test, tensors);
    for (size_t slot = 0; slot < fused_slots; ++slot)
    {
        if (_operands[slot] == nullptr)
            continue;
        _operands[slot]->provide(placement);
        slot < the_dst ? _operands[slot]->write(data.arrays[slot]) : _operands[slot]->clear();
    }
}

std::string FusedFixture::run_and_compare()
{
    const std::string error = error_of_run(_backend, *_function);
    if (_data.first_bad != nowhere)
    {
        const std::string place =
            "at position " + text_of(_data.arrays[the_indices].shape().position_of(_data.first_bad)) + " of indices";
        _operands[the_dst]->take();
        return error.find(place) != std::string::npos
                   ? ""
                   : "run() must name the index " + place + ", but threw \"" + error + '"';
    }
    if (!error.empty())
        return "run() threw: " + error;
    std::string difference = first_difference("dst", _operands[the_dst]->take(), _data.arrays[the_dst]);
    if (difference.empty() && _operands[the_winners] != nullptr)
        difference = first_difference("winners", _operands[the_winners]->take(), _data.arrays[the_winners]);
    return difference;
}

void check_fused_case(const FusedCase &test, Backend &backend, Random &random)
{
    const std::string text = description_of(test);
    const CrashNote   note(text);
    const uint64_t    seed = random.bits();
    Random            own(seed);
    const FusedData   data(test, own);
    for (size_t number = 0; const std::unique_ptr<Variant> variant = backend.variant(test, number, seed); ++number)
    {
        const CrashNote   variant_note(variant->name);
        const std::string fault = fault_in(*variant, test, data, backend, own);
        REQUIRE_MESSAGE(fault.empty(), fault, " (", variant->name, ")\n          ", text);
    }
}

} // namespace validation
