// One layer of a graph convolutional network, straight from an edge list: relu(A (X W)), where A is the adjacency
// matrix with self-loops, normalised by the degrees at both ends. No tensor has a row for each edge.
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "examples/Support.h"

#include <cmath>

using namespace arm_compute;

namespace {
using Floats = std::vector<float>;

struct Edges
{
    std::vector<int32_t> sources;
    std::vector<int32_t> targets;
};

/// Both directions of each link, and a loop at each node.
Edges edges_of(const std::vector<std::pair<int32_t, int32_t>> &links, int32_t nodes)
{
    Edges edges;
    for (const auto &[a, b] : links)
    {
        edges.sources.insert(edges.sources.end(), {a, b});
        edges.targets.insert(edges.targets.end(), {b, a});
    }
    for (int32_t node = 0; node < nodes; ++node)
    {
        edges.sources.push_back(node);
        edges.targets.push_back(node);
    }
    return edges;
}

/// 1 / sqrt(degree of the source * degree of the target), for each edge.
Floats normalisation_of(const Edges &edges, size_t nodes)
{
    Floats degrees(nodes), factors;
    for (const int32_t target : edges.targets)
        ++degrees[target];
    for (size_t edge = 0; edge < edges.sources.size(); ++edge)
        factors.push_back(1 / std::sqrt(degrees[edges.sources[edge]] * degrees[edges.targets[edge]]));
    return factors;
}

Floats product(const Floats &left, const Floats &right, size_t rows, size_t inner, size_t columns)
{
    Floats result(rows * columns);
    for (size_t cell = 0; cell < result.size(); ++cell)
        for (size_t i = 0; i < inner; ++i)
            result[cell] += left[cell / columns * inner + i] * right[i * columns + cell % columns];
    return result;
}

Tensor graph_layer(const Edges &edges, const Floats &features, const Floats &layer, size_t nodes, size_t outputs)
{
    const size_t count    = edges.sources.size();
    Tensor       messages = floats({nodes, outputs}, product(features, layer, nodes, features.size() / nodes, outputs));
    Tensor       sources  = ints({count}, edges.sources);
    Tensor       targets  = ints({count}, edges.targets);
    Tensor       factors  = floats({count}, normalisation_of(edges, nodes));
    Tensor       hidden;

    // hidden[targets[e]] += factors[e] * messages[sources[e]], for edges in any order.
    NEGatherReduce aggregate;
    aggregate.configure(&messages, &sources, &targets, &factors, &hidden, GatherReduceInfo().by_ids(nodes));
    hidden.allocator()->allocate();
    aggregate.run();

    auto *const first = reinterpret_cast<float *>(hidden.buffer());
    std::replace_if(first, first + nodes * outputs, [](float value) { return value < 0; }, 0.0F);
    return hidden;
}
} // namespace

int main()
{
    // A prism: two triangles, joined at their corners. Every node has degree 4 with its loop, so every factor is 1/4.
    const Edges  edges    = edges_of({{0, 1}, {3, 4}, {1, 2}, {4, 5}, {2, 0}, {5, 3}, {0, 3}, {1, 4}, {2, 5}}, 6);
    const Floats features = {4, 0, 1, 8, 0, 1, 4, 4, 1, 0, 8, 1, 0, 4, 1, 0, 12, 1};
    const Floats layer    = {1, -1, -1, 1, 0, 1};
    expect("hidden", graph_layer(edges, features, layer, 6, 2), {6, 2}, {1, 0, 2, 0, 0, 1, 0, 6, 0, 5, 0, 7});
}
