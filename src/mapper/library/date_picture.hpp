// The pictures of XPath's format-dateTime, such as `[Y0001]-[M01]-[D01]`, for writing and for reading.
#pragma once

#include <chrono>
#include <span>

#include "base/clock.hpp"
#include "mapper/library/integer_picture.hpp"

namespace waybill::mapper {

/// Literal text, or a marker in brackets.
struct DatePart {
  std::string literal;
  char component = 0;                     // Zero for literal text.
  std::optional<IntegerPicture> integer;  // Without one, the component is written as a name.
  LetterCase letter_case = LetterCase::lower;
  std::optional<std::size_t> width_max;
  bool z_for_utc = false;

  /// What the component is called when its value is 1, 2, and so on. Empty if it has no names.
  [[nodiscard]] std::span<const std::string_view> names() const;
};

using DatePicture = std::vector<DatePart>;

// Each of these throws a Failure at a malformed picture or an impossible date.

[[nodiscard]] DatePicture parse_date_picture(std::string_view picture);

/// `offset` is that of the time zone, east of UTC.
[[nodiscard]] std::string format_date(Time time, std::chrono::minutes offset, const DatePicture& picture);

/// Empty if `text` does not fit. What is more significant than the picture's components comes from `now`.
[[nodiscard]] std::optional<Time> parse_date(std::string_view text, const DatePicture& picture, Time now);
[[nodiscard]] std::optional<Time> parse_iso8601(std::string_view text);

/// Removes `Z`, `+05:30`, `-0500` or `+5` from the start of `text`.
[[nodiscard]] std::optional<std::chrono::minutes> take_offset(std::string_view& text);

}  // namespace waybill::mapper
