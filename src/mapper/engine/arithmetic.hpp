// Exact arithmetic on number values. Usual amounts stay in 64-bit integers; the rest go through Decimal.
#pragma once

#include <array>
#include <compare>
#include <cstdlib>

#include "mapper/engine/values.hpp"

namespace waybill::mapper {

inline constexpr auto powers_of_ten = [] {
  std::array<std::int64_t, 19> powers{1};
  for (std::size_t at = 1; at < powers.size(); ++at) powers[at] = powers[at - 1] * 10;
  return powers;
}();

/// Two numbers written with the same exponent.
struct Aligned {
  std::int64_t left, right;
  std::int16_t exponent;
};

inline std::optional<Aligned> aligned(Value left, Value right) {
  if (!left.has_parts() || !right.has_parts()) return std::nullopt;
  const Decimal::Parts first = left.as_parts();
  const Decimal::Parts second = right.as_parts();
  Aligned both{first.coefficient, second.coefficient, std::min(first.exponent, second.exponent)};
  const auto gap = static_cast<std::size_t>(std::abs(first.exponent - second.exponent));
  if (gap == 0) return both;
  std::int64_t& coarser = first.exponent > second.exponent ? both.left : both.right;
  if (gap >= powers_of_ten.size() || __builtin_mul_overflow(coarser, powers_of_ten[gap], &coarser)) {
    return std::nullopt;
  }
  return both;
}

/// Whether a number with this exponent is in range, whatever its coefficient.
inline bool is_modest(int exponent) { return std::abs(exponent) < 100; }

/// `marks` are those of the operands, or mark::endless after a division or a root.
inline Value calculated(Decimal result, unsigned marks, Machine& machine) {
  const Value number = machine.number(result);
  return number.has_parts() ? number : number.with_marks(marks & mark::endless);
}

inline std::weak_ordering compare_numbers(Value left, Value right) {
  if (const auto both = aligned(left, right)) return both->left <=> both->right;
  const std::partial_ordering order = left.as_number() <=> right.as_number();
  return (order > 0) <=> (order < 0);
}

inline Value add(Value left, Value right, Machine& machine) {
  std::int64_t sum = 0;
  const auto both = aligned(left, right);
  if (both && is_modest(both->exponent) && !__builtin_add_overflow(both->left, both->right, &sum)) {
    return Value::number({sum, both->exponent});
  }
  return calculated(left.as_number() + right.as_number(), left.marks() | right.marks(), machine);
}

inline Value negate(Value number, Machine& machine) {
  return calculated(-number.as_number(), number.marks(), machine);
}

inline Value subtract(Value left, Value right, Machine& machine) {
  return add(left, negate(right, machine), machine);
}

inline Value multiply(Value left, Value right, Machine& machine) {
  if (left.has_parts() && right.has_parts()) {
    std::int64_t product = 0;
    const int exponent = left.as_parts().exponent + right.as_parts().exponent;
    if (is_modest(exponent) &&
        !__builtin_mul_overflow(left.as_parts().coefficient, right.as_parts().coefficient, &product)) {
      return Value::number({product, static_cast<std::int16_t>(exponent)});
    }
  }
  return calculated(left.as_number() * right.as_number(), left.marks() | right.marks(), machine);
}

Value divide(Value left, Value right, Machine& machine);
Value remainder(Value left, Value right, Machine& machine);

/// Halves go to the even neighbour.
Value round(Value number, std::int64_t places, Machine& machine);

/// The number as a count or a place. One of any size is cut to ±2^53, past every array, text and date.
std::int64_t whole_number(Value number, Decimal::Rounding rounding = Decimal::Rounding::toward_zero);

inline Value count_value(std::size_t count) { return Value::integer(static_cast<std::int64_t>(count)); }

}  // namespace waybill::mapper
