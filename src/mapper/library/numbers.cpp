#include <fmt/core.h>

#include <charconv>

#include "mapper/engine/arithmetic.hpp"
#include "mapper/language/syntax.hpp"
#include "mapper/library/integer_picture.hpp"
#include "mapper/library/library.hpp"
#include "mapper/library/number_picture.hpp"

namespace waybill::mapper {
namespace {

/// Reads `0x1F`, `0o17` or `0b11`.
std::optional<Decimal> parse_with_radix(std::string_view text) {
  constexpr std::string_view letters = "xXoObB";
  constexpr std::array radixes{16, 8, 2};
  const std::size_t letter =
      text.size() > 2 && text[0] == '0' ? letters.find(text[1]) : std::string_view::npos;
  if (letter == std::string_view::npos || text[2] == '-') return std::nullopt;
  std::int64_t integer = 0;
  const auto [end, problem] = std::from_chars(text.begin() + 2, text.end(), integer, radixes[letter / 2]);
  return end == text.end() && problem == std::errc{} ? std::optional{Decimal{integer}} : std::nullopt;
}

Value number_from_text(Value text, Machine& machine) {
  machine.spend_on(text.as_string());
  auto decimal = Decimal::parse(text.as_string());
  if (!decimal) decimal = parse_with_radix(text.as_string());
  const auto parts = decimal ? decimal->parts() : std::nullopt;
  if (parts && is_modest(parts->exponent)) return Value::number(*parts);
  if (!decimal || !syntax::in_range(*decimal)) fail("D3030", quoted(text.as_string()) + " is not a number");
  return machine.number(*decimal);
}

Value number(const Call& call) {
  const Value given = call[0];
  if (given.is(Kind::number)) return given;
  return given.is(Kind::string) ? number_from_text(given, call.machine)
                                : Value::integer(given.as_boolean() ? 1 : 0);
}

Value absolute(const Call& call) {
  return compare_numbers(call[0], Value::integer(0)) < 0 ? negate(call[0], call.machine) : call[0];
}

template <Decimal::Rounding rounding>
Value to_whole(const Call& call) {
  return call.machine.number(call[0].as_number().rounded(0, rounding));
}

Value rounded(const Call& call) {
  return round(call[0], call[1].exists() ? whole_number(call[1]) : 0, call.machine);
}

Value power(const Call& call) {
  if (!call[1].exists()) return {};
  const Decimal result = call[0].as_number().power(call[1].as_number());
  if (!syntax::in_range(result)) {
    fail("D3061", fmt::format("{} to the power of {} is not a number in range",
                              call[0].as_number().to_string(), call[1].as_number().to_string()));
  }
  return calculated(result, mark::endless, call.machine);
}

Value square_root(const Call& call) {
  if (call[0].as_number() < Decimal{}) fail("D3060", describe(call[0]) + " has no square root");
  return calculated(call[0].as_number().square_root(), mark::endless, call.machine);
}

Value random(const Call& call) {
  constexpr std::int16_t digits = 15;
  std::uniform_int_distribution<std::int64_t> coefficients{0, powers_of_ten[digits] - 1};
  return Value::number({coefficients(call.machine.random()), -digits});
}

Value sum(const Call& call) {
  Value total = Value::integer(0);
  for (const Value item : call[0].items()) total = add(total, item, call.machine);
  return total;
}

Value average(const Call& call) {
  const std::size_t count = call[0].items().size();
  return count == 0 ? Value{} : divide(sum(call), count_value(count), call.machine);
}

template <bool (*beats)(std::partial_ordering) noexcept>
Value extreme(const Call& call) {
  Value best;
  for (const Value item : call[0].items()) {
    if (!best.exists() || beats(compare_numbers(item, best))) best = item;
  }
  return best;
}

Value format_base(const Call& call) {
  const std::int64_t radix = call[1].exists() ? whole_number(call[1], Decimal::Rounding::half_even) : 10;
  if (radix < 2 || radix > 36) fail("D3100", fmt::format("the radix must be from 2 to 36, not {}", radix));
  const auto integer = call[0].as_number().rounded(0, Decimal::Rounding::half_even).to_integer();
  if (!integer) fail("D1001", describe(call[0]) + " is too large for $formatBase");
  std::array<char, 65> text;
  return call.machine.string(
      {text.data(), std::to_chars(text.begin(), text.end(), *integer, static_cast<int>(radix)).ptr});
}

Value format_by_picture(const Call& call) {
  return call.machine.string(format_number(call[0].as_number(), picture_of(call), call[2]));
}

Value format_integer(const Call& call) {
  return call.machine.string(
      IntegerPicture{picture_of(call)}.format(call[0].as_number().rounded(0, Decimal::Rounding::down)));
}

Value parse_integer(const Call& call) {
  std::string_view text = call[0].as_string();
  call.machine.spend(text.size());
  const auto integer = IntegerPicture{picture_of(call)}.take(text);
  if (!integer || !text.empty()) {
    fail("D3030", fmt::format("{} does not fit the picture {}", quoted(call[0].as_string()),
                              quoted(call[1].as_string())));
  }
  return call.machine.number(*integer);
}

using enum BuiltinDefinition::Trait;

constexpr std::array functions = std::to_array<BuiltinDefinition>({
    {"number", "(nsb)-", number, keeps_numbers},
    {"abs", "n-", absolute},
    {"floor", "n-", to_whole<Decimal::Rounding::down>},
    {"ceil", "n-", to_whole<Decimal::Rounding::up>},
    {"round", "n-n?", rounded},
    {"power", "n-n", power, plain, 200},
    {"sqrt", "n-", square_root, plain, 10},
    {"random", "", random, sees_absent | impure},
    {"sum", "a<n>", sum, scans},
    {"average", "a<n>", average, scans},
    {"max", "a<n>", extreme<std::is_gt>, scans},
    {"min", "a<n>", extreme<std::is_lt>, scans},
    {"formatBase", "n-n?", format_base},
    {"formatNumber", "n-so?", format_by_picture, plain, 40},
    {"formatInteger", "n-s", format_integer, plain, 20},
    {"parseInteger", "s-s", parse_integer, plain, 20},
});

}  // namespace

Library number_functions() { return functions; }

std::string_view picture_of(const Call& call) {
  constexpr std::size_t picture_max_bytes = 1000;
  if (!call[1].exists()) fail("T0410", "the picture must be a string, not nothing");
  const std::string_view picture = call[1].as_string();
  if (picture.size() > picture_max_bytes) {
    fail(Failure::too_big, fmt::format("a picture may have {} bytes at most", picture_max_bytes));
  }
  call.machine.spend(picture.size());
  return picture;
}

}  // namespace waybill::mapper
