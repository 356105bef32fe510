#pragma once

#include "tests/validation/framework/Random.h"
#include "tests/validation/framework/Suite.h"

#include <vector>

namespace validation {

template <typename T>
using List = std::initializer_list<T>;

// clang-format off
inline constexpr List<DataType> index_types = {
    DataType::U8, DataType::S8, DataType::U16, DataType::S16, DataType::U32, DataType::S32, DataType::U64, DataType::S64};
inline constexpr List<DataType> plain_types = {
    DataType::U8, DataType::S8, DataType::U16, DataType::S16, DataType::U32, DataType::S32, DataType::U64, DataType::S64,
    DataType::BFLOAT16, DataType::F16, DataType::F32, DataType::F64};
inline constexpr List<DataType> quantized_types = {
    DataType::QSYMM8, DataType::QASYMM8, DataType::QASYMM8_SIGNED, DataType::QSYMM16, DataType::QASYMM16};
inline constexpr List<DataType> one_type_per_size = {DataType::U8, DataType::F16, DataType::F32, DataType::S64};
inline constexpr List<DataType> wide_index_types  = {DataType::S32, DataType::S64};

inline constexpr List<OutOfRange> policies = {
    OutOfRange::Error, OutOfRange::Ignore, OutOfRange::Clamp, OutOfRange::Wrap};
inline constexpr List<ScatterFunction> functions = {
    ScatterFunction::Update, ScatterFunction::Add, ScatterFunction::Sub, ScatterFunction::Max, ScatterFunction::Min,
    ScatterFunction::Mul, ScatterFunction::Mean};
inline constexpr List<Start> starts = {
    Start::Copy, Start::InPlace, Start::Zeros, Start::ZerosInPlace, Start::ZerosWithoutSrc};

/// All but Spread and Vast, which cost too much for every case.
inline constexpr List<Layout> layouts = {
    Layout::Dense, Layout::Padded, Layout::Strided, Layout::Transposed, Layout::Unaligned, Layout::SubTensor,
    Layout::SameInRow, Layout::SameRows, Layout::SameBatches};
inline constexpr List<Picks> pick_patterns = {
    Picks::Uniform, Picks::Ends, Picks::Same, Picks::Few, Picks::Sorted, Picks::Runs, Picks::Distinct,
    Picks::RepeatedRows, Picks::AlmostRepeatedRows};
inline constexpr List<Range>  ranges = {Range::Valid, Range::Negative, Range::OneBad, Range::Wild};
inline constexpr List<Values> value_patterns = {
    Values::Bits, Values::Moderate, Values::Special, Values::Outliers, Values::Tiny, Values::Ties, Values::Close,
    Values::Ascending, Values::Descending, Values::Equal, Values::MostlyLowest, Values::MostlyZero, Values::Periodic};
inline constexpr List<Operator> operators = {
    Operator::Gather, Operator::GatherElements, Operator::GatherND, Operator::ScatterSlices, Operator::ScatterElements,
    Operator::ScatterND, Operator::TopK};
inline constexpr List<bool> both = {true, false};
// clang-format on

/// Cases, built by combination: add shapes, then vary their options. An option applies to the shapes that were added
/// since the last option, so one dataset can hold several groups.
///
///     cases.add(gather({5, 3}, {4}, 0)).each(&Case::type, plain_types).any(&Case::policy, policies);
class Dataset
{
    template <typename T>
    struct Same
    {
        using Type = T;
    };

public:
    Dataset(Random seeded, bool is_full);
    ~Dataset();

    Dataset &add(const Case &test);
    Dataset &add(List<Case> tests);

    /// Every case with every choice.
    template <typename T, typename Owner>
    Dataset &each(T Owner::*option, List<typename Same<T>::Type> choices)
    {
        const size_t count = repeat_group(choices.size());
        for (size_t number = 0; number < count * choices.size(); ++number)
            _cases[_group + number].*option = choices.begin()[number / count];
        return *this;
    }

    /// Every case with one choice, drawn from the seed.
    template <typename T, typename Owner>
    Dataset &any(T Owner::*option, List<typename Same<T>::Type> choices)
    {
        for (Case &test : group())
            test.*option = random.among(choices);
        return *this;
    }

    template <typename T, typename Owner>
    Dataset &with(T Owner::*option, typename Same<T>::Type value)
    {
        return any(option, {value});
    }

    /// Every case several times, for later any() calls to tell apart.
    Dataset &times(size_t count);

    /// Draws an index type, a policy and a range. Most of the runs succeed.
    Dataset &any_indices();

    /// Draws a layout for each operand, other than dense for one in `rarity`.
    Dataset &any_layouts(size_t rarity = 1);

    /// Draws what a scatter starts from, include_self, and values that suit arithmetic.
    Dataset &any_start();

    /// 1 to `last`. Quick mode has all up to `dense`, then those next to a multiple of 16 and a seeded few.
    std::vector<size_t> lengths(size_t dense, size_t last);

    const std::vector<Case> &all() const { return _cases; }

    Random     random;
    const bool full;

private:
    struct Group
    {
        Case *begin() const { return first; }
        Case *end() const { return last; }
        Case *first;
        Case *last;
    };

    /// The cases that options apply to. The next add() starts a new group.
    Group group();

    /// Returns the group's earlier size.
    size_t repeat_group(size_t count);

    std::vector<Case> _cases;
    size_t            _group           = 0;
    bool              _group_is_closed = false;
};

/// A case of any rank and small extents, some of them 0 or 1. Its options are the defaults.
Case random_shapes(Operator op, Random &random);

/// The same with a low rank, extents of up to thousands, and no tensor above `most_elements`.
Case random_large_shapes(Operator op, size_t most_elements, Random &random);

/// A call that a few small changes may have made wrong.
struct Mutant
{
    Case     test;
    Shape    updates;
    DataType updates_type;
};

Mutant random_mutant(Operator op, Random &random);

} // namespace validation
