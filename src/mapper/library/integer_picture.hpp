#pragma once

#include "mapper/library/digits.hpp"
#include "mapper/library/words.hpp"

namespace waybill::mapper {

/// A picture of XPath's format-integer: `#,##0`, `1;o`, `w`, `I` or `a`.
struct IntegerPicture {
  enum class Style : std::uint8_t { digits, letters, roman, words };

  /// Throws a Failure if `picture` is none of those.
  explicit IntegerPicture(std::string_view picture);

  [[nodiscard]] std::string format(Decimal integer) const;
  /// Removes an integer from the start of `text`. In digits, it has `digits_max` at most and, if that is
  /// given, no sign.
  [[nodiscard]] std::optional<Decimal> take(std::string_view& text,
                                            std::optional<std::size_t> digits_max = {}) const;

  Style style = Style::digits;
  LetterCase letter_case = LetterCase::lower;
  bool ordinal = false;
  DigitLayout layout;
};

}  // namespace waybill::mapper
