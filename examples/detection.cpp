// A detector's last step: from scores [N, C] and features [N, C, L], keep the K best rows of each batch item.
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "examples/Support.h"

using namespace arm_compute;

namespace {
constexpr size_t C = 5; // Candidates
constexpr size_t K = 2; // Rows to keep
constexpr size_t L = 4; // Features of a candidate: here, a box

void detect(const Tensor &scores, const Tensor &features, const std::vector<float> &wanted)
{
    const size_t N = scores.info()->tensor_shape().to_row_major()[0];
    Tensor       best, kept;

    NETopK   top_k;
    NEGather gather;
    top_k.configure(&scores, /*values=*/nullptr, &best, TopKInfo(K, /*axis=*/1).row_major());
    gather.configure(&features, &best, &kept, GatherInfo(/*axis=*/1).batch_dims(1).row_major());
    best.allocator()->allocate();
    kept.allocator()->allocate();

    top_k.run();
    gather.run();
    expect("TopK, then Gather", kept, {N, K, L}, wanted);

    // PyTorch exports the same step as GatherElements, with the indices expanded to [N, K, L].
    const Strides &strides = best.info()->strides_in_bytes();
    TensorInfo     view;
    view.init(TensorShape::from_row_major({N, K, L}), 1, DataType::S32, Strides(0, strides[0], strides[1]));
    Tensor expanded, kept_too;
    expanded.allocator()->init(view);
    expanded.allocator()->import_memory(best.buffer()).throw_if_error();

    NEGatherElements gather_elements;
    gather_elements.configure(&features, &expanded, &kept_too, GatherElementsInfo(/*axis=*/1).row_major());
    kept_too.allocator()->allocate();
    gather_elements.run();
    expect("TopK, then GatherElements", kept_too, {N, K, L}, wanted);
}

/// Feature l of candidate c in batch item n is the number with the digits n + 1, c, l.
Tensor numbered_features(size_t batch)
{
    std::vector<float> values;
    for (size_t row = 0; row < batch * C; ++row)
    {
        const size_t number = 100 * (row / C + 1) + 10 * (row % C);
        for (size_t l = 0; l < L; ++l)
            values.push_back(static_cast<float>(number + l));
    }
    return floats({batch, C, L}, values);
}
} // namespace

int main()
{
    std::cout << "A batch of two\n";
    detect(floats({2, C}, {0.1F, 0.7F, 0.2F, 0.9F, 0.3F, 0.8F, 0.1F, 0.5F, 0.2F, 0.5F}), numbered_features(2),
           {130, 131, 132, 133, 110, 111, 112, 113, 200, 201, 202, 203, 220, 221, 222, 223});

    std::cout << "A batch of one\n";
    detect(floats({1, C}, {0.1F, 0.7F, 0.2F, 0.9F, 0.3F}), numbered_features(1),
           {130, 131, 132, 133, 110, 111, 112, 113});
}
