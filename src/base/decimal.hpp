#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace waybill {

/// An IEEE 754 decimal128: 34 significant digits, exact for every amount that EDI can carry.
class Decimal {
 public:
  /// The value is coefficient x 10^exponent.
  struct Parts {
    std::int64_t coefficient;
    std::int16_t exponent;
  };

  /// The value is `digits` x 10^`exponent`. The digits have no zero at either end; zero has no digits.
  struct Digits {
    bool negative;
    std::string digits;
    int exponent;
  };
  enum class Rounding : std::uint8_t { half_even, down, up, toward_zero };

  /// The room that write() needs.
  static constexpr std::size_t text_max_bytes = 48;

  Decimal() : Decimal{Parts{0, 0}} {}
  explicit Decimal(std::int64_t integer) : Decimal{Parts{integer, 0}} {}
  /// The exponent must lie between -6176 and 6111.
  explicit Decimal(Parts parts)
      : Decimal{parts.coefficient < 0, magnitude(parts.coefficient), parts.exponent} {}

  /// Reads `[+-]digits[.digits][e[+-]digits]`, where the digits on one side of the point may be missing.
  /// Empty if `text` is anything else, or is out of range. Digits past the 34th are rounded.
  [[nodiscard]] static std::optional<Decimal> parse(std::string_view text);

  /// Empty if the coefficient needs more than 63 bits, or the value is not finite.
  [[nodiscard]] std::optional<Parts> parts() const {
    if ((high_ & coefficient_high_mask) != 0 || low_ >> 63 != 0 || !is_finite()) return std::nullopt;
    const auto coefficient = static_cast<std::int64_t>(low_);
    return Parts{sign_bit() ? -coefficient : coefficient, static_cast<std::int16_t>(exponent())};
  }
  /// Only for a finite value.
  [[nodiscard]] Digits digits() const;
  /// Empty unless the value is a whole number that fits.
  [[nodiscard]] std::optional<std::int64_t> to_integer() const;
  /// False after an overflow, a division by zero, or an operation that has no answer.
  [[nodiscard]] bool is_finite() const { return (high_ >> 61 & 3) != 3; }

  /// This value x 10^`places`.
  [[nodiscard]] Decimal shifted(int places) const;
  /// With at most `places` digits after the point; -2 rounds to hundreds.
  [[nodiscard]] Decimal rounded(int places, Rounding rounding) const;
  [[nodiscard]] Decimal power(Decimal exponent) const;
  [[nodiscard]] Decimal square_root() const;

  /// Appends the value as a JSON number, without trailing zeros after the point.
  /// An exponent is used only in place of a long run of zeros. What is not finite becomes `null`.
  void append_to(std::string& out) const;
  [[nodiscard]] std::string to_string() const;
  /// The same text, put at `out`, which has room for `text_max_bytes`. Gives its end.
  char* write(char* out) const;
  static char* write(Parts parts, char* out);

  friend Decimal operator-(Decimal value);
  friend Decimal operator+(Decimal left, Decimal right);
  friend Decimal operator-(Decimal left, Decimal right);
  friend Decimal operator*(Decimal left, Decimal right);
  friend Decimal operator/(Decimal left, Decimal right);
  /// The remainder has the sign of `left`.
  friend Decimal operator%(Decimal left, Decimal right);
  friend bool operator==(Decimal left, Decimal right);
  friend std::partial_ordering operator<=>(Decimal left, Decimal right);

 private:
  friend struct DecimalBits;

  // The binary integer encoding: a sign bit, 14 bits of biased exponent, 113 bits of coefficient.
  static constexpr int exponent_bias = 6176;
  static constexpr int exponent_shift = 49;
  static constexpr std::uint64_t coefficient_high_mask = (std::uint64_t{1} << exponent_shift) - 1;

  Decimal(bool negative, __uint128_t coefficient, int exponent)
      : low_{static_cast<std::uint64_t>(coefficient)},
        high_{static_cast<std::uint64_t>(negative) << 63 |
              static_cast<std::uint64_t>(exponent + exponent_bias) << exponent_shift |
              static_cast<std::uint64_t>(coefficient >> 64)} {}

  static std::uint64_t magnitude(std::int64_t integer) {
    return integer < 0 ? 0 - static_cast<std::uint64_t>(integer) : static_cast<std::uint64_t>(integer);
  }
  [[nodiscard]] bool sign_bit() const { return high_ >> 63 != 0; }
  [[nodiscard]] int exponent() const {
    return static_cast<int>(high_ >> exponent_shift & 0x3FFF) - exponent_bias;
  }
  [[nodiscard]] __uint128_t coefficient() const {
    return __uint128_t{high_ & coefficient_high_mask} << 64 | low_;
  }

  std::uint64_t low_;
  std::uint64_t high_;
};

}  // namespace waybill
