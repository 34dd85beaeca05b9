// Functions as values, and the checking of their arguments.
#pragma once

#include "mapper/engine/scope.hpp"
#include "mapper/language/signature.hpp"

namespace waybill::mapper {

struct Call {
  Machine& machine;
  std::span<Value> arguments;  // The callee may change them.
  Value context;
  Frame* frame = nullptr;  // For `$eval`.

  /// Absent past the last argument.
  Value operator[](std::size_t index) const { return index < arguments.size() ? arguments[index] : Value{}; }
};

/// What a Value of Kind::function points to. Those made during a run live in the arena.
class Function {
 public:
  /// A sequence that it gives has not yet collapsed.
  virtual Value call(Call& call) const = 0;
  /// How many arguments `$map` and its like should offer.
  [[nodiscard]] virtual std::size_t arity() const { return 1; }

  [[nodiscard]] Value value() const { return Value::function(this); }

 protected:
  ~Function() = default;
};

inline const Function& function_of(Value value) { return *static_cast<const Function*>(value.as_function()); }

/// Calls `function`, which is one, with no context.
inline Value apply(Value function, std::span<Value> arguments, Machine& machine) {
  machine.descend();
  Call call{machine, arguments};
  return collapsed(function_of(function).call(call));
}

/// Offers `function` as many of the arguments as it takes, and always the first.
template <class... Values>
Value offer(Value function, Machine& machine, Values... offered) {
  std::array<Value, sizeof...(Values)> arguments{offered...};
  const std::size_t count = std::clamp<std::size_t>(function_of(function).arity(), 1, arguments.size());
  return apply(function, std::span{arguments}.first(count), machine);
}

/// Holds calls to a signature.
class ArgumentCheck {
 public:
  /// `name` is for messages: "$substring".
  ArgumentCheck(Signature signature, std::string name);

  /// Fails, or leaves the arguments as the function expects them: the context in place of one that was left
  /// out, and an array for each array parameter.
  void admit(Call& call) const {
    if (!fits_in_order(call.arguments)) [[unlikely]]
      return match(call);
    if (has_array_) admit_arrays(call);
  }

  [[nodiscard]] std::size_t required_count() const { return required_count_; }
  /// Whether, in a call that leaves out no argument, the one at `index` can only be a function.
  [[nodiscard]] bool needs_function(std::size_t index) const {
    return index < parameters_.size() && !parameters_[index].kinds.has(Kind::absent);
  }
  /// Whether a call with this many arguments could be given the context.
  [[nodiscard]] bool may_read_context(std::size_t count) const;

 private:
  [[nodiscard]] bool fits_in_order(std::span<const Value> arguments) const {
    if (arguments.size() < required_count_ || arguments.size() > parameters_.size()) return false;
    for (std::size_t at = 0; at < arguments.size(); ++at) {
      if (!parameters_[at].kinds.has(arguments[at].kind())) return false;
    }
    return true;
  }

  void match(Call& call) const;
  void admit_arrays(Call& call) const;
  [[nodiscard]] Value admit_array(const Parameter& parameter, Value argument, std::size_t index,
                                  Machine& machine) const;
  [[noreturn]] void fail_to_match(std::span<const Value> arguments) const;

  Signature parameters_;
  std::string name_;
  std::size_t required_count_ = 0;  // Up to the last parameter that is not optional.
  bool has_array_ = false;
};

}  // namespace waybill::mapper
