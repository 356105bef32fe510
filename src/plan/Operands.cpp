#include "src/plan/Operands.h"

#include "src/plan/TensorRules.h"

#include <utility>

namespace arm_compute { inline namespace sheaf { namespace plan {
void refuse_unconfigured(const char *operator_name)
{
    Reporter{operator_name, false}.refuse({"run() was called before configure()"}, ErrorKind::Other);
}

void Operands::add(const ITensor *tensor)
{
    const ITensorInfo *info = info_of(tensor);
    _seen.push_back({tensor, info == nullptr ? 0 : info->revision(), {}});
    _starts.emplace_back();
    _descs.emplace_back(info);
}

void Operands::assign(const Reporter &report, const Parameter *parameters)
{
    _report = report;
    for (size_t number = 0; number < _seen.size(); ++number)
    {
        const auto [name, role] = _parameters.emplace_back(parameters[number]);
        TensorDesc &desc        = _descs[number];
        if (role == Role::Input || desc.info == nullptr)
            continue;
        if (std::exchange(_seen[number].revision, desc.info->revision()) != desc.info->revision())
            desc = desc.info;
        // An output that was filled in has taken strides that no rule has seen.
        if (role == Role::Output && Output::was_filled_in(*desc.info))
        {
            check_span(report, name, desc);
            check_writable(report, name, desc);
        }
    }
}

void Operands::check()
{
    for (size_t number = 0; number < _seen.size(); ++number)
    {
        const Seen &seen = _seen[number];
        _starts[number]  = seen.buffer;
        if (seen.tensor == nullptr)
            continue;
        const ITensorInfo &info = *seen.tensor->info();
        if (info.revision() != seen.revision)
            read_layout(number, info);
        if (!(seen.buffer == Place()))
            _starts[number].address += info.offset_first_element_in_bytes();
    }
    const bool in_place = check_memory(_report, _parameters.begin(), descs(), _starts.begin(), _seen.size());
    _layout_changed     = std::exchange(_in_place, in_place) != in_place || _layout_changed;
}

void Operands::read_layout(size_t number, const ITensorInfo &info)
{
    const auto [name, role] = _parameters[number];
    TensorDesc &desc        = _descs[number];
    if (role != Role::Unread)
    {
        TensorDesc now(info);
        if (!now.shape.has_extents_of(desc.shape) || now.data_type != desc.data_type || info.num_channels() != 1)
        {
            _report.refuse({"the info of ", name, " is ", now.data_type, " ", _report.list(now.shape), ", but was ",
                            desc.data_type, " ", _report.list(desc.shape), " at configure(): configure again"});
        }
        check_span(_report, name, now);
        if (role == Role::Output)
            check_writable(_report, name, now);
        now.shape       = desc.shape; // The plan counts on its rank.
        desc            = now;
        _layout_changed = true;
    }
    _seen[number].revision = info.revision();
}
}}} // namespace arm_compute::sheaf::plan
