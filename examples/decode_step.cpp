// The three indexing calls of a language model's decode step, with a batch that shrinks as sequences end.
#include "arm_compute/op/Operators.h"

#include <iostream>
#include <vector>

using namespace arm_compute;
using op::view;

constexpr int vocabulary = 1000, heads = 2, head_size = 4, width = heads * head_size, capacity = 16, k = 3;

/// Stands in for the model: it scores each token by how closely it follows the one that `hidden` encodes.
static void score(const float *hidden, float *logits)
{
    for (int token = 0; token < vocabulary; ++token)
        logits[token] = static_cast<float>(-((token + vocabulary - 1 - static_cast<int>(hidden[0])) % vocabulary));
}

int main()
{
    std::vector<int32_t> tokens = {10, 500, 998}, positions = {0, 4, 9}, best(tokens.size() * k);
    std::vector<float>   table, hidden(tokens.size() * width), logits(tokens.size() * vocabulary);
    std::vector<float>   keys(tokens.size() * heads * capacity * head_size);
    for (int token = 0; token < vocabulary; ++token)
        table.insert(table.end(), width, static_cast<float>(token));

    for (size_t batch = tokens.size(); batch > 0; --batch)
    {
        const auto embeddings = view(table.data(), {vocabulary, width});
        op::Gather(/*axis=*/0)
            .run(embeddings, view(tokens.data(), {batch}), view(hidden.data(), {batch, width}))
            .throw_if_error();

        // cache[b, :, positions[b]] = new_keys[b], in place.
        const auto cache    = view(keys.data(), {batch, heads, capacity, head_size});
        const auto new_keys = view(hidden.data(), {batch, heads, head_size});
        op::ScatterSlices(ScatterSlicesInfo(/*axis=*/2).batch_dims(1))
            .run(cache, new_keys, view(positions.data(), {batch}), cache)
            .throw_if_error();

        for (size_t sequence = 0; sequence < batch; ++sequence)
            score(&hidden[sequence * width], &logits[sequence * vocabulary]);
        op::TopK(k, /*axis=*/-1)
            .run(view(logits.data(), {batch, vocabulary}), /*values=*/{}, view(best.data(), {batch, k}))
            .throw_if_error();

        for (size_t sequence = 0; sequence < batch; ++sequence)
        {
            tokens[sequence] = best[sequence * k];
            ++positions[sequence];
        }
    }
    std::cout << "last tokens: " << tokens[0] << ' ' << tokens[1] << ' ' << tokens[2] << '\n';
    const float third_key_of_second_head = keys[size_t{capacity + 2} * head_size];
    return tokens == std::vector<int32_t>{13, 502, 999} && third_key_of_second_head == 12 ? 0 : 1;
}
