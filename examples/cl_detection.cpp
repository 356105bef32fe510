// A detector's last step on the device: TopK's indices go straight to Gather, and the host waits once.
#include "arm_compute/runtime/CL/CLFunctions.h"
#include "arm_compute/runtime/CL/CLTensor.h"
#include "examples/Support.h"

using namespace arm_compute;

namespace {
constexpr size_t N = 2; // Batch items
constexpr size_t C = 4; // Candidates
constexpr size_t K = 2; // Rows to keep
constexpr size_t L = 2; // Features of a candidate

void upload(CLTensor &tensor, const std::vector<float> &values)
{
    tensor.map();
    std::copy(values.begin(), values.end(), reinterpret_cast<float *>(tensor.buffer()));
    tensor.unmap();
}

void detect()
{
    CLScheduler::get().default_init();
    CLTensor scores, features, best, kept;
    scores.allocator()->init(TensorInfo(TensorShape::from_row_major({N, C}), 1, DataType::F32));
    features.allocator()->init(TensorInfo(TensorShape::from_row_major({N, C, L}), 1, DataType::F32));

    CLTopK   top_k;
    CLGather gather;
    top_k.configure(&scores, /*values=*/nullptr, &best, TopKInfo(K, /*axis=*/1).row_major());
    gather.configure(&features, &best, &kept, GatherInfo(/*axis=*/1).batch_dims(1).row_major());
    for (CLTensor *tensor : {&scores, &features, &best, &kept})
        tensor->allocator()->allocate();

    upload(scores, {0.1F, 0.7F, 0.2F, 0.9F, 0.8F, 0.1F, 0.5F, 0.5F});
    upload(features, {100, 101, 110, 111, 120, 121, 130, 131, 200, 201, 210, 211, 220, 221, 230, 231});

    top_k.run();
    gather.run();
    kept.map(); // Waits, and throws if an index was bad.
    expect("TopK, then Gather", kept, {N, K, L}, {130, 131, 110, 111, 200, 201, 220, 221});
    kept.unmap();
}
} // namespace

int main()
{
    try
    {
        detect();
    }
    catch (const std::runtime_error &error)
    {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
