#include "mapper/engine/arithmetic.hpp"

#include <algorithm>

namespace waybill::mapper {
namespace {

Decimal divisor(Value number, Machine& machine) {
  constexpr std::size_t steps_per_division = 4;
  machine.spend(steps_per_division);
  const Decimal decimal = number.as_number();
  if (decimal == Decimal{}) fail("D1001", "division by zero");
  return decimal;
}

}  // namespace

Value divide(Value left, Value right, Machine& machine) {
  return calculated(left.as_number() / divisor(right, machine), mark::endless, machine);
}

Value remainder(Value left, Value right, Machine& machine) {
  if (const auto both = aligned(left, right); both && both->right > 0) {
    return Value::number({both->left % both->right, both->exponent});
  }
  return calculated(left.as_number() % divisor(right, machine), left.marks() | right.marks(), machine);
}

Value round(Value number, std::int64_t places, Machine& machine) {
  constexpr std::int64_t places_max = 10'000;
  const int kept_places = static_cast<int>(std::clamp(places, -places_max, places_max));
  if (number.has_parts() && is_modest(kept_places)) {
    const auto [coefficient, exponent] = number.as_parts();
    const int dropped = -exponent - kept_places;
    if (dropped <= 0) return number;
    if (dropped < std::ssize(powers_of_ten)) {
      const std::int64_t unit = powers_of_ten[static_cast<std::size_t>(dropped)];
      const std::int64_t kept = coefficient / unit;
      const bool away = 2 * std::abs(coefficient % unit) + (kept & 1) > unit;
      const std::int64_t outward = coefficient < 0 ? -1 : 1;
      return Value::number({away ? kept + outward : kept, static_cast<std::int16_t>(-kept_places)});
    }
  }
  return machine.number(number.as_number().rounded(kept_places, Decimal::Rounding::half_even));
}

std::int64_t whole_number(Value number, Decimal::Rounding rounding) {
  constexpr std::int64_t limit = std::int64_t{1} << 53;
  if (number.has_parts() && number.as_parts().exponent == 0) [[likely]]
    return std::clamp(number.as_parts().coefficient, -limit, limit);
  return *std::clamp(number.as_number().rounded(0, rounding), Decimal{-limit}, Decimal{limit}).to_integer();
}

}  // namespace waybill::mapper
