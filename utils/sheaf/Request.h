#pragma once

// The command line's view of the program. It includes nothing of the library, so that main.cpp, which is slow to
// compile, is seldom rebuilt.

#include <cstdint>
#include <string>
#include <vector>

namespace command {

enum class Operator
{
    Gather,
    GatherElements,
    GatherND,
    ScatterSlices,
    ScatterElements,
    ScatterND,
    TopK,
    GatherDequantize,
    GatherReduce
};
enum class Reduction
{
    Update,
    Add,
    Sub,
    Mul,
    Max,
    Min,
    Mean
};
enum class Policy
{
    Error,
    Ignore,
    Clamp,
    Wrap
};
enum class OutputType
{
    F16,
    F32,
    Default
};
enum class Target
{
    Cpu,
    OpenCL
};

/// One `sheaf run`. The paths that its operator does not take are empty.
struct Request
{
    Operator    op = Operator::Gather;
    std::string data;
    std::string indices;
    std::string updates;
    std::string scales;
    std::string zero_points;
    std::string offsets;
    std::string segments;
    std::string weights;
    std::string output;
    std::string output_indices;
    bool        bfloat16 = false; ///< What raw elements of two bytes are.

    int       axis         = 0;
    int       batch_dims   = 0;
    int64_t   k            = 0;
    bool      smallest     = false;
    Reduction reduction    = Reduction::Update;
    bool      exclude_self = false;
    bool      wide_sums    = false;
    Policy    out_of_range = Policy::Error;
    bool      no_negative  = false;

    int        format        = 0; ///< A TableFormat.
    int64_t    block_size    = 0;
    int64_t    zero_point    = 0;
    int64_t    segment_count = 0;
    OutputType output_type   = OutputType::Default;

    Target target         = Target::Cpu;
    int    threads        = 0; ///< 0 leaves the scheduler's default.
    int    repeat         = 0; ///< The number of timed runs.
    bool   print_strategy = false;
};

/// These throw, having written no output, if anything is refused.
void run_on_cpu(const Request &request);
void run_on_opencl(const Request &request);

/// In the order of TableFormat.
std::vector<std::string> table_formats();

void print_cpu_info();
void print_micro_kernels();
void print_opencl_info();

} // namespace command
