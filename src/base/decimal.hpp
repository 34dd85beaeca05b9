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

  Decimal() : Decimal{Parts{0, 0}} {}
  explicit Decimal(std::int64_t integer) : Decimal{Parts{integer, 0}} {}
  explicit Decimal(Parts parts);

  /// Reads `[+-]digits[.digits][e[+-]digits]`, where the digits on one side of the point may be missing.
  /// Empty if `text` is anything else, or is out of range. Digits past the 34th are rounded.
  [[nodiscard]] static std::optional<Decimal> parse(std::string_view text);

  /// Empty if the coefficient needs more than 63 bits, or the value is not finite.
  [[nodiscard]] std::optional<Parts> parts() const;
  /// This value x 10^`places`.
  [[nodiscard]] Decimal shifted(int places) const;

  /// Appends the value as a JSON number, without trailing zeros after the point.
  void append_to(std::string& out) const;
  [[nodiscard]] std::string to_string() const;

  friend Decimal operator+(Decimal left, Decimal right);
  friend Decimal operator-(Decimal left, Decimal right);
  friend Decimal operator*(Decimal left, Decimal right);
  friend Decimal operator/(Decimal left, Decimal right);
  friend bool operator==(Decimal left, Decimal right);
  friend std::partial_ordering operator<=>(Decimal left, Decimal right);

 private:
  std::uint64_t low_;
  std::uint64_t high_;
};

}  // namespace waybill
