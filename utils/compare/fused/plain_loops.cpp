// The model workloads as a programmer would write them without a library, for a compiler at -O3 to vectorise.
// plain_loops KIND WIDTH RUNS FOLDER reads raw arrays from the folder, and writes its result there.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#ifdef __aarch64__
using Half = __fp16;
#else
using Half = _Float16;
#endif

namespace {
std::filesystem::path folder;

/// Empty if there is no such file.
template <typename T>
std::vector<T> array(const char *name)
{
    std::vector<T> elements(exists(folder / name) ? file_size(folder / name) / sizeof(T) : 0);
    std::ifstream(folder / name).read(reinterpret_cast<char *>(elements.data()), elements.size() * sizeof(T));
    return elements;
}

template <typename T>
float number_at(const uint8_t *bytes)
{
    T number;
    std::memcpy(&number, bytes, sizeof number);
    return number;
}

void q4_0(const uint8_t *__restrict block, float *__restrict out)
{
    const float scale = number_at<Half>(block);
    for (int i = 0; i < 16; ++i)
    {
        out[i]      = scale * ((block[2 + i] & 15) - 8);
        out[i + 16] = scale * ((block[2 + i] >> 4) - 8);
    }
}

void q8_0(const uint8_t *__restrict block, float *__restrict out)
{
    const float scale = number_at<Half>(block);
    for (int i = 0; i < 32; ++i)
        out[i] = scale * static_cast<int8_t>(block[2 + i]);
}

void q4_k(const uint8_t *__restrict block, float *__restrict out)
{
    const uint8_t *six = block + 4;
    for (int j = 0; j < 8; ++j)
    {
        const float scale = number_at<Half>(block) * (j < 4 ? six[j] & 63 : (six[j + 4] & 15) | six[j - 4] >> 6 << 4);
        const float least = number_at<Half>(block + 2) * (j < 4 ? six[j + 4] & 63 : six[j + 4] >> 4 | six[j] >> 6 << 4);
        for (int i = 0; i < 32; ++i)
            out[32 * j + i] = scale * (block[16 + j / 2 * 32 + i] >> j % 2 * 4 & 15) - least;
    }
}

void q6_k(const uint8_t *__restrict block, float *__restrict out)
{
    for (int j = 0; j < 16; ++j)
    {
        const float    scale = number_at<Half>(block + 208) * static_cast<int8_t>(block[192 + j]);
        const uint8_t *low = block + j / 8 * 64 + j % 4 * 16, *high = block + 128 + j / 8 * 32 + j % 2 * 16;
        for (int i = 0; i < 16; ++i)
            out[16 * j + i] = scale * (((low[i] >> j % 8 / 4 * 4 & 15) | (high[i] >> j % 8 / 2 * 2 & 3) << 4) - 32);
    }
}

void u4(const uint8_t *__restrict codes, float scale, int zero, float *__restrict out)
{
    for (int i = 0; i < 16; ++i)
    {
        out[2 * i]     = ((codes[i] & 15) - zero) * scale;
        out[2 * i + 1] = ((codes[i] >> 4) - zero) * scale;
    }
}

template <typename T>
void add(const uint8_t *__restrict row, size_t width, float *__restrict sums)
{
    for (size_t i = 0; i < width; ++i)
        sums[i] += reinterpret_cast<const T *>(row)[i];
}

void add_weighted(const float *__restrict row, float weight, size_t width, float *__restrict sums)
{
    for (size_t i = 0; i < width; ++i)
        sums[i] += row[i] * weight;
}

void add_rowwise8(const uint8_t *__restrict row, size_t width, float *__restrict sums)
{
    const float scale = number_at<float>(row + width), bias = number_at<float>(row + width + 4);
    for (size_t i = 0; i < width; ++i)
        sums[i] += row[i] * scale + bias;
}

void add_rowwise4(const uint8_t *__restrict row, size_t width, float *__restrict sums)
{
    const float scale = number_at<Half>(row + width / 2), bias = number_at<Half>(row + width / 2 + 2);
    for (size_t i = 0; i < width / 2; ++i)
    {
        sums[2 * i] += (row[i] & 15) * scale + bias;
        sums[2 * i + 1] += (row[i] >> 4) * scale + bias;
    }
}

/// It does not look for NaN or for the sign of zero.
void keep_maxima(const float *__restrict row, int64_t pick, size_t width, float *__restrict best,
                 int64_t *__restrict winners)
{
    for (size_t i = 0; i < width; ++i)
    {
        winners[i] = row[i] > best[i] ? pick : winners[i];
        best[i]    = row[i] > best[i] ? row[i] : best[i];
    }
}

struct Call
{
    size_t                     width, runs;
    const std::vector<uint8_t> data = array<uint8_t>("data"), zero_points = array<uint8_t>("zero-points");
    const std::vector<float>   scales = array<float>("scales"), weights = array<float>("weights");
    const std::vector<int64_t> indices = array<int64_t>("indices"), offsets = array<int64_t>("offsets");
    std::vector<float>   out     = std::vector<float>((offsets.empty() ? indices.size() : offsets.size() - 1) * width);
    std::vector<int64_t> winners = std::vector<int64_t>(out.size());
    std::vector<Half>    halves  = std::vector<Half>(out.size());

    /// Calls `decode(row, block, to)` for each block of each pick.
    template <typename Decode>
    void dequantize(size_t block_values, const Decode &decode)
    {
        for (size_t run = 0; run < runs; ++run)
            for (size_t pick = 0; pick < indices.size(); ++pick)
                for (size_t block = 0; block < width / block_values; ++block)
                    decode(indices[pick], block, &out[pick * width + block * block_values]);
    }

    template <void (*Decode)(const uint8_t *, float *)>
    void gguf(size_t values, size_t bytes)
    {
        dequantize(values, [&](size_t row, size_t block, float *to)
                   { Decode(&data[(row * (width / values) + block) * bytes], to); });
    }

    /// Calls `take(row, pick, results)` for each pick, and then `finish(results, count)` for its segment.
    template <typename Take, typename Finish>
    void reduce(size_t row_bytes, float start, const Take &take, const Finish &finish)
    {
        for (size_t run = 0; run < runs; ++run)
        {
            for (size_t segment = 0; segment + 1 < offsets.size(); ++segment)
            {
                float *const results = &out[segment * width];
                std::fill_n(results, width, start);
                for (int64_t pick = offsets[segment], end = offsets[segment + 1]; pick < end; ++pick)
                    take(&data[indices[pick] * row_bytes], pick, results);
                finish(results, offsets[segment + 1] - offsets[segment]);
            }
        }
    }

    template <void (*Add)(const uint8_t *, size_t, float *), typename Finish>
    void sum(size_t row_bytes, const Finish &finish)
    {
        reduce(row_bytes, 0, [&](const uint8_t *row, int64_t, float *sums) { Add(row, width, sums); }, finish);
    }
};

void run(const std::string &kind, Call &call)
{
    const size_t width   = call.width;
    const auto   floats  = [](const uint8_t *row) { return reinterpret_cast<const float *>(row); };
    const auto   nothing = [](float *, int64_t) {};
    if (kind == "q4_0")
        call.gguf<q4_0>(32, 18);
    else if (kind == "q8_0")
        call.gguf<q8_0>(32, 34);
    else if (kind == "q4_k")
        call.gguf<q4_k>(256, 144);
    else if (kind == "q6_k")
        call.gguf<q6_k>(256, 210);
    else if (kind == "u4")
        call.dequantize(32,
                        [&](size_t row, size_t block, float *to)
                        {
                            const size_t number = row * (width / 32) + block;
                            u4(&call.data[16 * number], call.scales[number],
                               call.zero_points[number / 2] >> number % 2 * 4 & 15, to);
                        });
    else if (kind == "rowwise8")
        call.sum<add_rowwise8>(width + 8, nothing);
    else if (kind == "rowwise4")
        call.sum<add_rowwise4>(width / 2 + 4, nothing);
    else if (kind == "float16")
        call.sum<add<Half>>(2 * width, [&](float *sums, int64_t)
                            { std::copy_n(sums, width, &call.halves[sums - call.out.data()]); });
    else if (kind == "mean")
        call.sum<add<float>>(4 * width,
                             [&](float *sums, int64_t count)
                             {
                                 for (size_t i = 0; i < width; ++i)
                                     sums[i] /= static_cast<float>(count);
                             });
    else if (kind == "max")
        call.reduce(
            4 * width, -__builtin_inff(), [&](const uint8_t *row, int64_t pick, float *best)
            { keep_maxima(floats(row), pick, width, best, &call.winners[best - call.out.data()]); }, nothing);
    else if (!call.weights.empty())
        call.reduce(
            4 * width, 0, [&](const uint8_t *row, int64_t pick, float *sums)
            { add_weighted(floats(row), call.weights[pick], width, sums); }, nothing);
    else
        call.sum<add<float>>(4 * width, nothing);
}
} // namespace

int main(int /*argc*/, char **argv)
{
    folder = argv[4];
    Call call{std::stoul(argv[2]), std::stoul(argv[3])};
    run(argv[1], call);
    std::ofstream(folder / "result")
        .write(reinterpret_cast<const char *>(call.out.data()), call.out.size() * sizeof(float));
}
