// Shapes through a detector's last step, for a graph compiler that does not know the batch size yet.
#include "arm_compute/core/ShapeInference.h"

#include <iostream>

using namespace arm_compute;

int main()
{
    constexpr int64_t unknown = PartialShape::unknown;
    const PartialInfo scores{PartialShape::from_row_major({unknown, 8400}), DataType::F32};
    const PartialInfo features{PartialShape::from_row_major({unknown, 8400, 84}), DataType::F16};

    PartialInfo values, best, kept;
    infer_top_k(scores, values, best, TopKInfo(300, /*axis=*/1).row_major()).throw_if_error();
    infer_gather(features, best, kept, GatherInfo(/*axis=*/1).batch_dims(1).row_major()).throw_if_error();
    const bool is_right =
        kept.shape == PartialShape::from_row_major({unknown, 300, 84}) && kept.data_type == DataType::F16;

    std::cout << "kept:";
    for (const int64_t extent : kept.shape.to_row_major())
        std::cout << ' ' << (extent == unknown ? "?" : std::to_string(extent));

    // No batch size could make this call valid.
    const Status refusal = infer_top_k(scores, values, best, TopKInfo(9000, /*axis=*/1).row_major());
    std::cout << '\n' << refusal.error_description() << '\n';
    return is_right && !refusal ? 0 : 1;
}
