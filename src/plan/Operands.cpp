#include "src/plan/Operands.h"

#include "src/plan/TensorRules.h"

#include <utility>

namespace arm_compute { inline namespace sheaf { namespace plan {
void refuse_unconfigured(const char *operator_name)
{
    Reporter{operator_name, false}.refuse({"run() was called before configure()"}, ErrorKind::Other);
}

Operands::Operands(const Reporter &report, std::initializer_list<Operand> operands) : _report(report)
{
    for (const Operand &operand : operands)
        add(operand);
}

void Operands::add(const Operand &operand)
{
    const ITensorInfo *info = info_of(operand.tensor);
    _seen.push_back({operand.tensor, info == nullptr ? 0 : info->revision(), {}});
    _parameters.push_back({operand.name, operand.role});
    _starts.emplace_back();
    const TensorDesc &desc = _descs.emplace_back(info);
    // An output that was filled in has taken strides that no rule has seen.
    if (operand.role == Role::Output && info != nullptr && Output::was_filled_in(*info))
    {
        check_span(_report, operand.name, desc);
        check_writable(_report, operand.name, desc);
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
