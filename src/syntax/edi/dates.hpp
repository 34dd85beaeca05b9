#pragma once

#include <string_view>

namespace waybill::edi {

/// YYMMDD or CCYYMMDD, and a day of the calendar.
[[nodiscard]] bool is_date(std::string_view text);

/// HHMM, HHMMSS, or that with one or two digits of a second.
[[nodiscard]] bool is_time(std::string_view text);

/// The layout that a code of EDIFACT's 2379 or X12's 1250 names, such as "CCYYMMDD". Empty if it is unknown.
[[nodiscard]] std::string_view date_layout(std::string_view format_code);

/// In a layout, `mm` is minutes, `-` may be left out, and `Z` stands for a time zone in any form.
[[nodiscard]] bool fits_layout(std::string_view text, std::string_view layout);

}  // namespace waybill::edi
