#include "syntax/edi/dates.hpp"

#include <array>
#include <chrono>

#include "syntax/edi/text.hpp"

namespace waybill::edi {
namespace {

struct Format {
  std::string_view code;
  std::string_view layout;
};

// The commonest first.
constexpr auto formats = std::to_array<Format>({
    {"102", "CCYYMMDD"},
    {"203", "CCYYMMDDHHmm"},
    {"D8", "CCYYMMDD"},
    {"RD8", "CCYYMMDD-CCYYMMDD"},
    {"2", "DDMMYY"},
    {"3", "MMDDYY"},
    {"4", "DDMMCCYY"},
    {"101", "YYMMDD"},
    {"106", "MMDD"},
    {"201", "YYMMDDHHmm"},
    {"202", "YYMMDDHHmmSS"},
    {"204", "CCYYMMDDHHmmSS"},
    {"205", "CCYYMMDDHHmmZ"},
    {"301", "YYMMDDHHmmZ"},
    {"302", "YYMMDDHHmmSSZ"},
    {"303", "CCYYMMDDHHmmZ"},
    {"304", "CCYYMMDDHHmmSSZ"},
    {"401", "HHmm"},
    {"402", "HHmmSS"},
    {"404", "HHmmSSZ"},
    {"501", "HHmm-HHmm"},
    {"502", "HHmmSS-HHmmSS"},
    {"602", "CCYY"},
    {"609", "YYMM"},
    {"610", "CCYYMM"},
    {"615", "YYWW"},
    {"616", "CCYYWW"},
    {"709", "YYMM-YYMM"},
    {"710", "CCYYMM-CCYYMM"},
    {"711", "CCYYMMDD-CCYYMMDD"},
    {"713", "YYMMDDHHmm-YYMMDDHHmm"},
    {"715", "YYWW-YYWW"},
    {"716", "CCYYWW-CCYYWW"},
    {"717", "YYMMDD-YYMMDD"},
    {"718", "CCYYMMDD-CCYYMMDD"},
    {"719", "CCYYMMDDHHmm-CCYYMMDDHHmm"},
    {"CM", "CCYYMM"},
    {"CY", "CCYY"},
    {"D6", "YYMMDD"},
    {"DB", "MMDDCCYY"},
    {"DT", "CCYYMMDDHHmm"},
    {"RD6", "YYMMDD-YYMMDD"},
    {"RDT", "CCYYMMDDHHmm-CCYYMMDDHHmm"},
    {"TM", "HHmm"},
    {"TS", "HHmmSS"},
});

/// Takes one moment from the front of `text`, and its layout from the front of `layout`.
bool take_moment(std::string_view& text, std::string_view& layout) {
  unsigned century = 20;
  unsigned year = 0;
  unsigned month = 1;
  unsigned day = 1;
  for (; layout.size() >= 2 && layout.front() != '-'; layout.remove_prefix(2), text.remove_prefix(2)) {
    if (text.size() < 2 || !is_digit(text[0]) || !is_digit(text[1])) return false;
    const auto pair = static_cast<unsigned>((text[0] - '0') * 10 + text[1] - '0');
    switch (layout.front()) {
      case 'C':
        century = pair;
        break;
      case 'Y':
        year = pair;
        break;
      case 'M':
        month = pair;
        break;
      case 'D':
        day = pair;
        break;
      case 'W':
        if (pair < 1 || pair > 53) return false;
        break;
      default:
        if (pair > (layout.front() == 'H' ? 23U : 59U)) return false;
    }
  }
  return (std::chrono::year{static_cast<int>(century * 100 + year)} / std::chrono::month{month} /
          std::chrono::day{day})
      .ok();
}

}  // namespace

bool is_date(std::string_view text) { return fits_layout(text, text.size() == 6 ? "YYMMDD" : "CCYYMMDD"); }

bool is_time(std::string_view text) {
  return text.size() <= 8 && is_digits(text) &&
         fits_layout(text.substr(0, 6), text.size() == 4 ? "HHmm" : "HHmmSS");
}

std::string_view date_layout(std::string_view format_code) {
  const auto found = std::ranges::find(formats, format_code, &Format::code);
  return found == formats.end() ? "" : found->layout;
}

bool fits_layout(std::string_view text, std::string_view layout) {
  if (!take_moment(text, layout)) return false;
  if (!layout.starts_with('-')) return text.empty() == layout.empty();
  if (text.starts_with('-')) text.remove_prefix(1);
  layout.remove_prefix(1);
  return take_moment(text, layout) && text.empty();
}

}  // namespace waybill::edi
