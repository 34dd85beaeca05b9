#include "base/decimal.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

// Intel's headers need these first.
// clang-format off
#include <cwchar>
#include <bid_conf.h>
#include <bid_functions.h>
// clang-format on

namespace waybill {

/// Passes values to and from Intel's library.
struct DecimalBits {
  static BID_UINT128 of(Decimal value) { return {{value.low_, value.high_}}; }
  static Decimal from(BID_UINT128 bits) {
    Decimal value;
    value.low_ = bits.w[0];
    value.high_ = bits.w[1];
    return value;
  }
};

namespace {

constexpr int digits_max = 34;
constexpr int exponent_max = 6111;
constexpr int plain_whole_digits_max = 21;  // Both as in ECMAScript's conversion of a number to text.
constexpr int plain_leading_zeros_max = 5;

constexpr auto powers_of_ten = [] {
  std::array<__uint128_t, digits_max + 2> powers{1};
  for (std::size_t at = 1; at < powers.size(); ++at) powers[at] = powers[at - 1] * 10;
  return powers;
}();

template <auto operation, class... Operands>
Decimal to_nearest(Operands... operands) {
  _IDEC_flags flags = 0;
  return DecimalBits::from(operation(DecimalBits::of(operands)..., BID_ROUNDING_TO_NEAREST, &flags));
}

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

/// The part of a number before any exponent, rounded to 34 digits.
struct Significand {
  __uint128_t coefficient = 0;
  std::int64_t exponent = 0;
};

/// The usual amount: at most 18 characters, and no exponent.
std::optional<Significand> read_short(std::string_view text) {
  if (text.size() > 18) return std::nullopt;
  std::uint64_t coefficient = 0;
  const char* point = nullptr;
  for (const char& letter : text) {
    if (is_digit(letter)) {
      coefficient = coefficient * 10 + static_cast<unsigned>(letter - '0');
    } else if (letter == '.' && point == nullptr) {
      point = &letter;
    } else {
      return std::nullopt;
    }
  }
  if (text.size() == (point == nullptr ? 0 : 1)) return std::nullopt;
  return Significand{coefficient, point == nullptr ? 0 : point - &text.back()};
}

std::optional<Significand> read_significand(std::string_view text) {
  if (text.empty() || text == ".") return std::nullopt;
  Significand read;
  bool after_point = false;
  std::optional<int> first_dropped;
  bool more_dropped = false;
  for (const char letter : text) {
    if (letter == '.' && !after_point) {
      after_point = true;
    } else if (!is_digit(letter)) {
      return std::nullopt;
    } else if (read.coefficient < powers_of_ten[digits_max - 1]) {
      read.coefficient = read.coefficient * 10 + static_cast<unsigned>(letter - '0');
      if (after_point) --read.exponent;
    } else {
      more_dropped = more_dropped || (first_dropped && letter != '0');
      if (!first_dropped) first_dropped = letter - '0';
      if (!after_point) ++read.exponent;
    }
  }
  if (first_dropped > 5 || (first_dropped == 5 && (more_dropped || read.coefficient % 2 == 1))) {
    ++read.coefficient;
  }
  if (read.coefficient == powers_of_ten[digits_max]) return {{read.coefficient / 10, read.exponent + 1}};
  return read;
}

std::optional<Significand> read_long(std::string_view text) {
  const std::size_t mark = text.find_first_of("eE");
  auto read = read_significand(text.substr(0, mark));
  if (!read || mark == std::string_view::npos) return read;
  text.remove_prefix(mark + 1);
  const bool negative = take_sign(text);
  std::uint32_t exponent = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), exponent);
  if (problem != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  read->exponent += negative ? -std::int64_t{exponent} : std::int64_t{exponent};
  return read;
}

char* write_scientific(std::string_view digits, int exponent, char* out) {
  *out++ = digits.front();
  const std::string_view rest = digits.substr(1, digits.find_last_not_of('0'));
  return fmt::format_to(out, FMT_COMPILE("{}{}e{:+}"), rest.empty() ? "" : ".", rest, exponent);
}

/// Writes `coefficient` x 10^`exponent`. A template so that usual amounts need no 128-bit division.
template <class Unsigned>
char* write_number(bool negative, Unsigned coefficient, int exponent, char* out) {
  if (coefficient == 0) {
    *out = '0';
    return out + 1;
  }
  for (; exponent < 0 && coefficient % 10 == 0; ++exponent) coefficient /= 10;
  if (negative) *out++ = '-';

  std::array<char, digits_max> room;
  char* const end = room.data() + room.size();
  char* first = end;
  for (; coefficient != 0; coefficient /= 10) *--first = static_cast<char>('0' + coefficient % 10);

  const int whole_digits = static_cast<int>(end - first) + exponent;
  if (whole_digits < -plain_leading_zeros_max || (exponent > 0 && whole_digits > plain_whole_digits_max)) {
    return write_scientific({first, end}, whole_digits - 1, out);
  }
  if (whole_digits <= 0) {
    *out++ = '0';
    *out++ = '.';
    return std::copy(first, end, std::fill_n(out, -whole_digits, '0'));
  }
  for (int written = 0; first != end; ++written) {
    if (written == whole_digits) *out++ = '.';
    *out++ = *first++;
  }
  return std::fill_n(out, exponent, '0');
}

bool rounds_away(Decimal::Rounding rounding, bool negative, bool odd, __uint128_t rest, __uint128_t unit) {
  switch (rounding) {
    case Decimal::Rounding::half_even:
      return rest * 2 > unit || (rest * 2 == unit && odd);
    case Decimal::Rounding::down:
      return rest != 0 && negative;
    case Decimal::Rounding::up:
      return rest != 0 && !negative;
    case Decimal::Rounding::toward_zero:
      break;
  }
  return false;
}

}  // namespace

std::optional<Decimal> Decimal::parse(std::string_view text) {
  const bool negative = take_sign(text);
  auto read = read_short(text);
  if (!read) [[unlikely]] {
    read = read_long(text);
    if (!read) return std::nullopt;
    if (read->coefficient == 0) return Decimal{};
    if (read->exponent < -exponent_bias || read->exponent > exponent_max) return std::nullopt;
  }
  return Decimal{negative, read->coefficient, static_cast<int>(read->exponent)};
}

Decimal::Digits Decimal::digits() const {
  if (coefficient() == 0) return {false, "", 0};
  std::string text = fmt::format(FMT_COMPILE("{}"), coefficient());
  const std::size_t kept = text.find_last_not_of('0') + 1;
  const int zeros = static_cast<int>(text.size() - kept);
  text.resize(kept);
  return {sign_bit(), std::move(text), exponent() + zeros};
}

std::optional<std::int64_t> Decimal::to_integer() const {
  _IDEC_flags flags = 0;
  const std::int64_t integer = bid128_to_int64_xint(DecimalBits::of(*this), &flags);
  return flags == 0 ? std::optional{integer} : std::nullopt;
}

Decimal Decimal::shifted(int places) const {
  const std::int64_t moved = std::int64_t{exponent()} + places;
  if (is_finite() && moved >= -exponent_bias && moved <= exponent_max) [[likely]]
    return {sign_bit(), coefficient(), static_cast<int>(moved)};
  _IDEC_flags flags = 0;
  return DecimalBits::from(bid128_scalbn(DecimalBits::of(*this), places, BID_ROUNDING_TO_NEAREST, &flags));
}

Decimal Decimal::rounded(int places, Rounding rounding) const {
  const int wanted = -std::clamp(places, -exponent_max, exponent_bias);
  if (!is_finite() || exponent() >= wanted) return *this;
  const __uint128_t unit = powers_of_ten[std::min(wanted - exponent(), digits_max + 1)];
  const __uint128_t kept = coefficient() / unit;
  const bool away = rounds_away(rounding, sign_bit(), kept % 2 == 1, coefficient() - kept * unit, unit);
  return {sign_bit(), away ? kept + 1 : kept, wanted};
}

Decimal Decimal::power(Decimal exponent) const { return to_nearest<bid128_pow>(*this, exponent); }

Decimal Decimal::square_root() const { return to_nearest<bid128_sqrt>(*this); }

char* Decimal::write(Parts parts, char* out) {
  return write_number(parts.coefficient < 0, magnitude(parts.coefficient), parts.exponent, out);
}

char* Decimal::write(char* out) const {
  if (const auto small = parts()) return write(*small, out);
  if (!is_finite()) return std::copy_n("null", 4, out);
  return write_number(sign_bit(), coefficient(), exponent(), out);
}

void Decimal::append_to(std::string& out) const {
  std::array<char, text_max_bytes> text;
  out.append(std::string_view{text.data(), write(text.data())});
}

std::string Decimal::to_string() const {
  std::string text;
  append_to(text);
  return text;
}

Decimal operator-(Decimal value) {
  value.high_ ^= std::uint64_t{1} << 63;
  return value;
}

Decimal operator+(Decimal left, Decimal right) { return to_nearest<bid128_add>(left, right); }
Decimal operator-(Decimal left, Decimal right) { return to_nearest<bid128_sub>(left, right); }
Decimal operator*(Decimal left, Decimal right) { return to_nearest<bid128_mul>(left, right); }
Decimal operator/(Decimal left, Decimal right) { return to_nearest<bid128_div>(left, right); }

Decimal operator%(Decimal left, Decimal right) {
  _IDEC_flags flags = 0;
  return DecimalBits::from(bid128_fmod(DecimalBits::of(left), DecimalBits::of(right), &flags));
}

bool operator==(Decimal left, Decimal right) {
  _IDEC_flags flags = 0;
  return bid128_quiet_equal(DecimalBits::of(left), DecimalBits::of(right), &flags) != 0;
}

std::partial_ordering operator<=>(Decimal left, Decimal right) {
  _IDEC_flags flags = 0;
  const BID_UINT128 first = DecimalBits::of(left);
  const BID_UINT128 second = DecimalBits::of(right);
  if (bid128_quiet_less(first, second, &flags) != 0) return std::partial_ordering::less;
  if (bid128_quiet_greater(first, second, &flags) != 0) return std::partial_ordering::greater;
  return left == right ? std::partial_ordering::equivalent : std::partial_ordering::unordered;
}

}  // namespace waybill
