// Semantic search with static word vectors: the table is kept in 8 bits, a sentence's vector is the mean of its words',
// and the best match has the greatest cosine. No word's vector is ever written out.
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "examples/Support.h"

#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <sstream>

using namespace arm_compute;

namespace {
constexpr size_t width = 4;

/// Made up for the example: how much a word is about the sea, food, music and the weather.
const std::map<std::string, std::array<float, width>> vocabulary = {
    {"bakes", {0, 0.9F, 0, 0.1F}}, {"boat", {1.1F, 0, 0, 0.1F}},     {"bread", {0, 1.2F, 0, 0}},
    {"choir", {0, 0, 1.0F, 0}},    {"ferry", {0.9F, 0.1F, 0, 0.1F}}, {"harbour", {0.8F, 0.1F, 0, 0}},
    {"sails", {0.7F, 0, 0, 0.3F}}, {"sings", {-0.1F, 0, 0.9F, 0}},   {"soup", {0.1F, 1.0F, 0, 0}},
    {"storm", {0.4F, 0, 0, 1.2F}}, {"violin", {0, -0.1F, 1.3F, 0}}};

struct QuantizedTable
{
    Tensor codes;
    Tensor scales;
};

/// Symmetric 8-bit codes, with one scale for each row.
QuantizedTable quantize()
{
    std::vector<int8_t> codes;
    std::vector<float>  scales;
    for (const auto &[word, values] : vocabulary)
    {
        const auto [least, greatest] = std::minmax_element(values.begin(), values.end());
        scales.push_back(std::max(-*least, *greatest) / 127);
        for (const float value : values)
            codes.push_back(static_cast<int8_t>(std::lround(value / scales.back())));
    }
    return {make_tensor(DataType::S8, {scales.size(), width}, codes), floats({scales.size(), 1}, scales)};
}

Tensor embed(const QuantizedTable &table, const std::vector<std::string> &sentences)
{
    std::vector<int32_t> words, ends = {0};
    for (const std::string &sentence : sentences)
    {
        std::istringstream stream(sentence);
        for (std::string word; stream >> word;) // An unknown word gets the number after the last.
            words.push_back(static_cast<int32_t>(std::distance(vocabulary.begin(), vocabulary.find(word))));
        ends.push_back(static_cast<int32_t>(words.size()));
    }
    Tensor tokens  = ints({words.size()}, words);
    Tensor offsets = ints({ends.size()}, ends);
    Tensor vectors;

    // Ignore skips the unknown words, which then do not count in the mean.
    GatherReduceInfo info(ScatterFunction::Mean);
    info.format(TableFormat::S8).by_offsets().out_of_range(OutOfRange::Ignore);

    NEGatherReduce pool;
    pool.configure({&table.codes, &table.scales}, &tokens, &offsets, /*weights=*/nullptr, &vectors, info);
    vectors.allocator()->allocate();
    pool.run();
    return vectors;
}

float cosine(const float *a, const float *b)
{
    const auto dot = [](const float *x, const float *y) { return std::inner_product(x, x + width, y, 0.0F); };
    return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b));
}
} // namespace

int main()
{
    const std::vector<std::string> texts   = {"she bakes bread and makes soup", "the ferry leaves the harbour",
                                              "the choir sings tonight"};
    const std::vector<std::string> queries = {"a boat sails into a storm", "who plays the violin", "is there any soup"};

    const QuantizedTable table         = quantize();
    const Tensor         text_vectors  = embed(table, texts);
    const Tensor         query_vectors = embed(table, queries);
    const auto           row           = [](const Tensor &vectors, size_t number)
    { return reinterpret_cast<const float *>(vectors.buffer()) + number * width; };

    std::vector<size_t> matches(queries.size());
    for (size_t query = 0; query < queries.size(); ++query)
    {
        const auto score = [&](size_t text) { return cosine(row(query_vectors, query), row(text_vectors, text)); };
        for (size_t text = 1; text < texts.size(); ++text)
            matches[query] = score(text) > score(matches[query]) ? text : matches[query];
        std::cout << queries[query] << " -> " << texts[matches[query]] << " (" << score(matches[query]) << ")\n";
    }
    return matches == std::vector<size_t>{1, 2, 0} ? EXIT_SUCCESS : EXIT_FAILURE;
}
