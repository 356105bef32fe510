// Cases in which everything is drawn, for the combinations that nobody thought of.
#include "tests/validation/datasets/Dataset.h"

namespace validation { namespace {

void add_random_cases(Dataset &cases, List<Operator> choices)
{
    Random &random = cases.random;
    for (size_t number = 0; number < (cases.full ? 6000 : 600); ++number)
    {
        const Operator op      = random.among(choices);
        const bool     is_huge = cases.full && number % 60 == 0;
        Case           test =
            number % 10 == 0 ? random_large_shapes(op, is_huge ? 1000000 : 20000, random) : random_shapes(op, random);
        test.threaded = is_huge;
        cases.add(test);
    }
    cases.any(&Case::type, plain_types).any(&Case::picks, pick_patterns).any_indices().any_layouts(3);
}

DATASET(on_all, "properties", "random gathers equal the reference")
{
    add_random_cases(cases, {Operator::Gather, Operator::GatherElements, Operator::GatherND});
}

DATASET(on_library, "properties", "random scatters equal the reference")
{
    add_random_cases(cases, {Operator::ScatterSlices, Operator::ScatterElements, Operator::ScatterND});
    cases.any(&Case::function, functions).any_start();
}

DATASET(on_library, "properties", "random TopK equals the reference")
{
    add_random_cases(cases, {Operator::TopK});
    cases.any(&Case::values, value_patterns).any(&Case::largest, both).any(&Case::wants_values, both);
}

DATASET(on_cpu, "threads", "random cases, in pieces that run at once")
{
    for (size_t number = 0; number < (cases.full ? 2000 : 200); ++number)
        cases.add(random_large_shapes(cases.random.among(operators), 4000, cases.random));
    cases.any(&Case::type, plain_types).any(&Case::picks, pick_patterns).any_indices().any_layouts(6);
    cases.any(&Case::function, functions).any_start().with(&Case::threaded, true);
}

}} // namespace validation
