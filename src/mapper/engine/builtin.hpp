#pragma once

#include "mapper/engine/function.hpp"

namespace waybill::mapper {

/// A row of the function library.
struct BuiltinDefinition {
  enum Trait : std::uint8_t {
    plain = 0,
    sees_absent = 1,  // Otherwise the result is absent whenever the first argument is, and `body` is not run.
    impure =
        2,      // The same arguments may give another result, as they may if one is a function that it calls.
    scans = 4,  // It is often given a whole array, for a result that is worth remembering.
    keeps_numbers = 8,  // Given only a number, it gives that number.
  };

  std::string_view name;       // Without the `$`.
  std::string_view signature;  // The arguments fit it by the time `body` runs, but any may be absent.
  Value (*body)(const Call& call);
  unsigned traits = plain;
  std::size_t steps = 0;  // What a call costs, beyond what `body` spends.
};

using Library = std::span<const BuiltinDefinition>;

/// A library function that a map uses.
class Builtin final : public Function {
 public:
  explicit Builtin(const BuiltinDefinition& definition)
      : definition_{definition},
        check_{parse_signature(definition.signature), std::string{"$"}.append(definition.name)} {}

  [[gnu::always_inline]] Value call(Call& call) const override {
    check_.admit(call);
    if (!call[0].exists() && !is(BuiltinDefinition::sees_absent)) return {};
    call.machine.spend(definition_.steps);
    return definition_.body(call);
  }

  [[nodiscard]] std::size_t arity() const override { return check_.required_count(); }
  [[nodiscard]] bool is(BuiltinDefinition::Trait trait) const { return (definition_.traits & trait) != 0; }
  [[nodiscard]] const ArgumentCheck& check() const { return check_; }

 private:
  BuiltinDefinition definition_;
  ArgumentCheck check_;
};

}  // namespace waybill::mapper
