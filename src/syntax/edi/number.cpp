#include "syntax/edi/number.hpp"

#include <fmt/core.h>

#include "syntax/edi/text.hpp"

namespace waybill::edi {
namespace {

using standards::ValueType;

constexpr std::size_t exact_digits_max = 34;
constexpr std::size_t coefficient_digits_max = 18;

struct Numeral {
  bool negative = false;
  std::string_view whole;
  std::string_view fraction;
  int exponent = 0;
  std::size_t exponent_digits = 0;
};

bool take(std::string_view& text, char byte) {
  if (!text.starts_with(byte)) return false;
  text.remove_prefix(1);
  return true;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits{text.begin(), std::ranges::find_if_not(text, is_digit)};
  text.remove_prefix(digits.size());
  return digits;
}

[[gnu::always_inline]] inline std::optional<Numeral> parse(std::string_view text, ValueType type) {
  Numeral numeral{.negative = take(text, '-'), .whole = take_digits(text)};
  if (type != ValueType::integer && (take(text, '.') || (type == ValueType::numeric && take(text, ',')))) {
    numeral.fraction = take_digits(text);
  }
  if (type == ValueType::real && take(text, 'E')) {
    const int sign = take(text, '-') ? -1 : 1;
    const std::string_view digits = take_digits(text);
    if (digits.empty() || digits.size() > 2) return std::nullopt;
    numeral.exponent = sign * static_cast<int>(to_count(digits).value_or(0));
    numeral.exponent_digits = digits.size();
  }
  if (!text.empty() || (numeral.whole.empty() && numeral.fraction.empty())) return std::nullopt;
  return numeral;
}

bool is_exact(const Numeral& numeral) {
  if (numeral.whole.size() + numeral.fraction.size() <= exact_digits_max) return true;
  const std::string digits = fmt::format("{}{}", numeral.whole, numeral.fraction);
  return digits.find_last_not_of('0') - digits.find_first_not_of('0') < exact_digits_max;
}

}  // namespace

std::size_t count_digits(std::string_view text, ValueType type) {
  const std::optional<Numeral> numeral = parse(text, type);
  if (!numeral || !is_exact(*numeral)) return 0;
  return numeral->whole.size() + numeral->fraction.size() + numeral->exponent_digits;
}

document::Value to_number(std::string_view text, const standards::Element& element, document::Arena& arena) {
  const std::optional<Numeral> numeral = parse(text, element.type);
  if (!numeral) return {};
  const int exponent = numeral->exponent - element.decimals - static_cast<int>(numeral->fraction.size());
  if (numeral->whole.size() + numeral->fraction.size() > coefficient_digits_max) {
    if (!is_exact(*numeral)) return {};
    const auto wide = Decimal::parse(
        fmt::format("{}{}{}e{}", numeral->negative ? "-" : "", numeral->whole, numeral->fraction, exponent));
    return wide ? document::Value::number(*wide, arena) : document::Value{};
  }
  std::int64_t coefficient = 0;
  for (const char digit : numeral->whole) coefficient = coefficient * 10 + (digit - '0');
  for (const char digit : numeral->fraction) coefficient = coefficient * 10 + (digit - '0');
  return document::Value::number(
      {numeral->negative ? -coefficient : coefficient, static_cast<std::int16_t>(exponent)});
}

}  // namespace waybill::edi
