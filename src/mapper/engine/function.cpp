#include "mapper/engine/function.hpp"

#include <fmt/core.h>

namespace waybill::mapper {
namespace {

bool may_be_left_out(const Parameter& parameter) { return parameter.optional || parameter.from_context; }

/// For each argument and each parameter: whether the arguments from there on fit the parameters from there
/// on.
class Fit {
 public:
  Fit(const Signature& parameters, std::span<const Value> arguments, Machine& machine)
      : parameters_{parameters}, arguments_{arguments}, rows_{machine, arguments.size() + 1} {
    machine.spend(arguments.size());
    for (std::size_t argument = arguments.size() + 1; argument-- > 0;) {
      rows_[argument] = argument == arguments.size() ? std::uint64_t{1} << parameters.size() : 0;
      for (std::size_t parameter = parameters.size(); parameter-- > 0;) {
        if (takes(parameter, argument) ||
            (may_be_left_out(parameters[parameter]) && holds(parameter + 1, argument))) {
          rows_[argument] |= std::uint64_t{1} << parameter;
        }
      }
    }
  }

  [[nodiscard]] bool holds(std::size_t parameter, std::size_t argument) const {
    return (rows_.span()[argument] >> parameter & 1) != 0;
  }

  /// Whether the parameter can take the argument, and the rest still fit.
  [[nodiscard]] bool takes(std::size_t parameter, std::size_t argument) const {
    return argument < arguments_.size() && parameters_[parameter].kinds.has(arguments_[argument].kind()) &&
           (holds(parameter + 1, argument + 1) ||
            (parameters_[parameter].repeats && holds(parameter, argument + 1)));
  }

 private:
  const Signature& parameters_;
  std::span<const Value> arguments_;
  Scratch<std::uint64_t> rows_;
};

}  // namespace

ArgumentCheck::ArgumentCheck(Signature signature, std::string name)
    : parameters_{std::move(signature)}, name_{std::move(name)} {
  for (std::size_t at = 0; at < parameters_.size(); ++at) {
    if (!parameters_[at].optional) required_count_ = at + 1;
    has_array_ |= parameters_[at].is_array;
  }
}

bool ArgumentCheck::may_read_context(std::size_t count) const {
  return count < parameters_.size() && std::ranges::any_of(parameters_, &Parameter::from_context);
}

void ArgumentCheck::match(Call& call) const {
  const Fit fit{parameters_, call.arguments, call.machine};
  if (!fit.holds(0, 0)) fail_to_match(call.arguments);
  List<Value> admitted{call.machine, call.arguments.size() + 1};
  std::size_t next = 0;
  for (std::size_t at = 0; at < parameters_.size(); ++at) {
    const Parameter& parameter = parameters_[at];
    const std::size_t first = next;
    for (; (next == first || parameter.repeats) && fit.takes(at, next); ++next) {
      admitted.add(admit_array(parameter, call.arguments[next], next, call.machine));
    }
    if (next > first || !parameter.from_context) continue;
    const Value context = context_value(call.context);
    if (!parameter.kinds.has(context.kind())) {
      fail("T0411",
           fmt::format(
               "{} was not given argument {}, and the context cannot stand in for it: that is {}, not {}",
               name_, at + 1, describe(context), parameter.kinds.describe()));
    }
    admitted.add(admit_array(parameter, context, at, call.machine));
  }
  call.arguments = admitted.span();
}

void ArgumentCheck::admit_arrays(Call& call) const {
  for (std::size_t at = 0; at < call.arguments.size(); ++at) {
    call.arguments[at] = admit_array(parameters_[at], call.arguments[at], at, call.machine);
  }
}

Value ArgumentCheck::admit_array(const Parameter& parameter, Value argument, std::size_t index,
                                 Machine& machine) const {
  if (!parameter.is_array || !argument.exists()) return argument;
  if (!parameter.item_kinds.empty()) {
    machine.spend(items_of(argument).size());
    for (const Value item : items_of(argument)) {
      if (parameter.item_kinds.has(item.kind())) continue;
      fail("T0412", fmt::format("each item of argument {} of {} must be {}, not {}", index + 1, name_,
                                parameter.item_kinds.describe(), describe(item)));
    }
  }
  return argument.is(Kind::array) ? argument : wrapped(argument, machine);
}

void ArgumentCheck::fail_to_match(std::span<const Value> arguments) const {
  for (std::size_t at = 0; at < std::min(arguments.size(), parameters_.size()); ++at) {
    if (parameters_[at].kinds.has(arguments[at].kind())) continue;
    fail("T0410", fmt::format("argument {} of {} must be {}, not {}", at + 1, name_,
                              parameters_[at].kinds.describe(), describe(arguments[at])));
  }
  fail("T0410", fmt::format("{} was given too {} arguments", name_,
                            arguments.size() < required_count_ ? "few" : "many"));
}

}  // namespace waybill::mapper
