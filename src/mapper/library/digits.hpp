// What the pictures for integers and for decimals have in common.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/decimal.hpp"

namespace waybill::mapper {

/// A number's digits on either side of the point, with no sign and no zero at the outer ends.
struct PlainDigits {
  explicit PlainDigits(Decimal number);

  std::string whole, fraction;
};

/// How a run of digits is written: in which script, how many at least, and with what between them.
/// Places count from the decimal point outwards.
struct DigitLayout {
  struct Separator {
    std::size_t place;
    char32_t character;
  };

  char32_t zero = U'0';
  std::size_t required = 0;
  std::size_t optional = 0;
  std::vector<Separator> separators;  // Nearest the point first.

  [[nodiscard]] bool is_digit(char32_t character) const { return character - zero < 10; }
  /// Reads a picture's digits, in order from the point outwards. What is not a digit or `optional_digit`
  /// is a separator.
  void read(std::u32string_view outward, char32_t optional_digit);

  /// Separators at even intervals go on as far as the digits do.
  [[nodiscard]] std::string write_whole(std::string_view digits) const;
  [[nodiscard]] std::string write_fraction(std::string_view digits) const;

 private:
  [[nodiscard]] std::u32string write_outward(std::string digits, bool repeats) const;
};

}  // namespace waybill::mapper
