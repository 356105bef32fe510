#include "arm_compute/runtime/SystemInfo.h"
#include "utils/sheaf/OutputFile.h"
#include "utils/sheaf/Request.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <charconv>
#include <csignal>
#include <iostream>
#include <limits>
#include <system_error>
#include <vector>

namespace command { namespace {

/// The arguments of `sheaf run`, and which operators take them.
class RunArguments
{
public:
    explicit RunArguments(CLI::App &app) : _app(app)
    {
        using Op                  = Operator;
        const Operators scatter   = {Op::ScatterSlices, Op::ScatterElements, Op::ScatterND};
        const Operators indexed   = {Op::Gather,          Op::GatherElements, Op::GatherND,        Op::ScatterSlices,
                                     Op::ScatterElements, Op::ScatterND,      Op::GatherDequantize};
        const Operators fused     = {Op::GatherDequantize, Op::GatherReduce};
        const auto      or_reduce = [](Operators operators)
        {
            operators.push_back(Op::GatherReduce);
            return operators;
        };

        _operator = choice("operator", _request.op, "The operator",
                           {"gather", "gather_elements", "gather_nd", "scatter_slices", "scatter_elements",
                            "scatter_nd", "top_k", "gather_dequantize", "gather_reduce"})
                        ->required();
        file("--data", _request.data, "The tensor to gather from, scatter into or search")->required();
        only_for(or_reduce(indexed), file("--indices", _request.indices, "The indices, of any integer type"),
                 /*needers=*/indexed);
        needed_by(scatter, file("--updates", _request.updates, "The values to scatter"));
        file("--output", _request.output, "Where to write the result; a file named - is standard input or output")
            ->required();
        only_for({Op::TopK, Op::GatherReduce},
                 file("--output-indices", _request.output_indices,
                      "Where to write top_k's indices or gather_reduce's winners, as int64"));

        only_for({Op::Gather, Op::GatherElements, Op::ScatterSlices, Op::ScatterElements, Op::TopK},
                 number("--axis", _request.axis, "Row-major axis; 0 by default, and -1 for top_k"));
        only_for({Op::Gather, Op::GatherND, Op::ScatterSlices},
                 number("--batch-dims", _request.batch_dims, "Outer dimensions that data and indices share"));
        needed_by({Op::TopK}, number("--k", _request.k, "How many elements top_k selects", int64_t{0}));
        only_for({Op::TopK}, app.add_flag("--smallest", _request.smallest, "Select the smallest elements"));
        only_for(or_reduce(scatter),
                 choice("--reduction", _request.reduction,
                        "How an update meets its cell; update by default, and add for gather_reduce",
                        {"update", "add", "sub", "mul", "max", "min", "mean"}));
        only_for(scatter, app.add_flag("--exclude-self", _request.exclude_self,
                                       "Leave a cell's old value out of its reduction"));
        only_for(scatter,
                 app.add_flag("--wide-sums", _request.wide_sums, "Add 16-bit floats in float32, and round once"));
        only_for(or_reduce(indexed),
                 choice("--out-of-range", _request.out_of_range, "What a bad index does; error by default",
                        {"error", "ignore", "clamp", "wrap"}));
        only_for(or_reduce(indexed),
                 app.add_flag("--no-negative", _request.no_negative, "Do not count negative indices from the end"));

        only_for(fused, choice("--format", _request.format, "How the rows of the data are packed", table_formats()),
                 /*needers=*/{Op::GatherDequantize});
        only_for(fused, file("--scales", _request.scales, "The scales of formats u8, s8, u4 and s4"));
        only_for(fused, file("--zero-points", _request.zero_points, "A zero for each scale, packed like the codes"));
        only_for(fused, number("--zero-point", _request.zero_point, "One zero for all scales; 0 by default"));
        only_for(fused, number("--block-size", _request.block_size, "The values that share a scale; a row by default",
                               int64_t{1}));
        only_for(fused, choice("--output-type", _request.output_type,
                               "The result's type; that of plain data by default, or f32", {"f16", "f32"}));

        CLI::Option *const offsets =
            file("--offsets", _request.offsets, "Where each segment starts, and the last ends");
        CLI::Option *const ids = file("--segments", _request.segments, "The segment of each pick")->excludes(offsets);
        CLI::Option *const count =
            number("--segment-count", _request.segment_count, "How many segments there are", int64_t{0});
        for (const CLI::Option *option : {offsets, ids->needs(count), count->needs(ids),
                                          file("--weights", _request.weights, "A float32 factor for each pick")})
            only_for({Op::GatherReduce}, option);

        app.add_flag("--bfloat16", _request.bfloat16, "Read raw elements of two bytes (<V2) as bfloat16");
        choice("--target", _request.target, "The back end; cpu by default", {"cpu", "cl"});
        number("--threads", _request.threads, "CPU threads; one per core by default", 0, 1024);
        number("--repeat", _request.repeat, "Time this many runs and print their median", 1, 100'000'000);
        app.add_flag("--print-strategy", _request.print_strategy, "Print the strategies that did the work");
    }

    /// What was parsed. An option that the operator would ignore is a mistake, and is refused.
    Request request() const
    {
        const std::string name     = _operator->results().front();
        const auto        is_among = [this](const Operators &operators)
        { return std::count(operators.begin(), operators.end(), _request.op) > 0; };
        for (const auto &[option, takers, needers] : _rules)
        {
            if (!is_among(takers) && option->count() > 0)
                throw std::runtime_error(name + " does not take " + option->get_name());
            if (is_among(needers) && option->count() == 0)
                throw std::runtime_error(name + " needs " + option->get_name());
        }
        Request request = _request;
        if (request.op == Operator::TopK && _app.count("--axis") == 0)
            request.axis = -1;
        if (request.op == Operator::GatherReduce && _app.count("--reduction") == 0)
            request.reduction = Reduction::Add;
        return request;
    }

private:
    using Operators = std::vector<Operator>;

    struct Rule
    {
        const CLI::Option *option;
        Operators          takers;
        Operators          needers;
    };

    void only_for(const Operators &operators, const CLI::Option *option, const Operators &needers = {})
    {
        _rules.push_back({option, operators, needers});
    }
    void needed_by(const Operators &operators, const CLI::Option *option) { only_for(operators, option, operators); }

    static std::string refuse_empty(const std::string &value) { return value.empty() ? "the value is empty" : ""; }

    CLI::Option *file(const char *name, std::string &path, const char *help)
    {
        return _app.add_option(name, path, help)->type_name("FILE")->check(refuse_empty);
    }

    template <typename T>
    CLI::Option *number(const char *name, T &value, const char *help, T min = std::numeric_limits<T>::min(),
                        T max = std::numeric_limits<T>::max())
    {
        // CLI11 would read 010 as octal.
        const auto store = [=, &value](const std::string &given)
        {
            const char *end  = given.data() + given.size();
            const auto  read = std::from_chars(given.data() + (given[0] == '+' ? 1 : 0), end, value);
            if (read.ec != std::errc() || read.ptr != end || value < min || value > max)
                throw std::runtime_error(name + (" is '" + given + "', but must be a whole number from ") +
                                         std::to_string(min) + " to " + std::to_string(max));
        };
        return _app.add_option_function<std::string>(name, store, help)->type_name("N");
    }

    /// `names` are in the order of the enumerators.
    template <typename Enum>
    CLI::Option *choice(const char *name, Enum &value, const char *help, const std::vector<std::string> &names)
    {
        const auto store = [&value, names](const std::string &given)
        { value = static_cast<Enum>(std::find(names.begin(), names.end(), given) - names.begin()); };
        return _app.add_option_function<std::string>(name, store, help)->type_name("")->check(CLI::IsMember(names));
    }

    CLI::App          &_app;
    const CLI::Option *_operator = nullptr;
    std::vector<Rule>  _rules;
    Request            _request;
};

void run(const Request &request)
{
    return request.target == Target::Cpu ? run_on_cpu(request) : run_on_opencl(request);
}

void print_info()
{
    std::cout << "version: " << arm_compute::version() << "\n";
    print_cpu_info();
    print_opencl_info();
    print_micro_kernels();
}

void dispatch(int argc, char **argv)
{
    CLI::App app("Runs Sheaf's gather, scatter and top-k operators on .npy files.", "sheaf");
    app.set_version_flag("--version", "sheaf " + arm_compute::version());
    app.require_subcommand(0, 1);
    RunArguments arguments(*app.add_subcommand("run", "Run one operator. Axes and shapes are row-major, as in NumPy."));
    app.add_subcommand("info", "Print the version, CPU features, OpenCL devices and kernels in use.");
    try
    {
        app.parse(argc, argv);
    }
    catch (const CLI::Success &help_or_version)
    {
        app.exit(help_or_version);
        return;
    }

    if (app.got_subcommand("run"))
        run(arguments.request());
    else if (app.got_subcommand("info"))
        print_info();
    else
        throw std::runtime_error("a command is needed: run or info. `sheaf --help` describes them");
}

}} // namespace command

int main(int argc, char **argv)
{
    // A failed write then returns an error, instead of ending the process with its temporary files in place.
    std::signal(SIGXFSZ, SIG_IGN);
    std::signal(SIGPIPE, SIG_IGN);
    try
    {
        command::dispatch(argc, argv);
        command::flush_standard_output();
        return 0;
    }
    catch (const std::bad_alloc &)
    {
        std::cerr << "sheaf: there is not enough memory\n";
    }
    catch (const std::exception &error)
    {
        std::cerr << "sheaf: " << error.what() << '\n';
    }
    return 1;
}
