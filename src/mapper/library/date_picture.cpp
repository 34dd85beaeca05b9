#include "mapper/library/date_picture.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>

#include "mapper/language/failure.hpp"
#include "mapper/language/utf8.hpp"

namespace waybill::mapper {
namespace {

using namespace std::chrono;

constexpr std::array<std::string_view, 12> month_names{"january",   "february", "march",    "april",
                                                       "may",       "june",     "july",     "august",
                                                       "september", "october",  "november", "december"};
constexpr std::array<std::string_view, 7> day_names{"monday", "tuesday",  "wednesday", "thursday",
                                                    "friday", "saturday", "sunday"};
constexpr std::array<std::string_view, 2> half_day_names{"am", "pm"};
constexpr std::array<std::string_view, 1> calendar_names{"ISO"};

std::string_view usual_presentation(char component) {
  if (is_one_of(component, "YMDdWwXxHhf")) return "1";
  if (is_one_of(component, "ms")) return "01";
  if (is_one_of(component, "FPCE")) return "n";
  if (is_one_of(component, "Zz")) return "01:01";
  fail("D3132", "a marker in a date's picture starts with one of Y M D d F W w X x H h P m s f Z z C E");
}

std::optional<std::size_t> width_of(std::string_view text) {
  std::uint8_t width = 0;
  const bool read = std::from_chars(text.begin(), text.end(), width).ec == std::errc{};
  return read ? std::optional<std::size_t>{width} : std::nullopt;
}

/// `text` is what stands between the brackets, without spaces.
DatePart parse_marker(std::string_view text) {
  DatePart part{.component = text.empty() ? '\0' : text.front()};
  const std::string_view usual = usual_presentation(part.component);
  text.remove_prefix(1);
  std::size_t width_min = 0;
  if (const std::size_t comma = text.rfind(','); comma != std::string_view::npos) {
    const std::string_view widths = text.substr(comma + 1);
    width_min = width_of(widths).value_or(0);
    if (const std::size_t dash = widths.find('-'); dash != std::string_view::npos)
      part.width_max = width_of(widths.substr(dash + 1));
    text = text.substr(0, comma);
  }
  const char modifier = text.size() > 1 && is_one_of(text.back(), "atco") ? text.back() : '\0';
  if (modifier != '\0') text.remove_suffix(1);
  if (text.empty()) text = usual;
  part.z_for_utc = modifier == 't';

  if (is_one_of(text.front(), "nN") || is_one_of(part.component, "PCE")) {
    if (part.names().empty())
      fail("D3133", fmt::format("[{}] is a number, and has no name to show", part.component));
    if (text.front() == 'N') part.letter_case = text == "Nn" ? LetterCase::title : LetterCase::upper;
    return part;
  }
  part.integer.emplace(text);
  part.integer->ordinal = modifier == 'o';
  part.integer->layout.required = std::max(part.integer->layout.required, width_min);
  return part;
}

/// The Thursday of a day's week, which settles the month and year that the week belongs to (ISO 8601).
sys_days thursday_of(sys_days day) { return day + days{4 - static_cast<int>(weekday{day}.iso_encoding())}; }

int day_of_year(sys_days day) {
  return static_cast<int>((day - sys_days{year_month_day{day}.year() / January / 1}).count()) + 1;
}

/// A component that has names counts from 1.
std::int64_t component_of(char component, Time local) {
  const sys_days day = floor<days>(local);
  const year_month_day date{is_one_of(component, "XxWw") ? thursday_of(day) : day};
  const hh_mm_ss clock{local - day};
  switch (component) {
    case 'Y':
    case 'X':
      return static_cast<int>(date.year());
    case 'M':
    case 'x':
      return static_cast<unsigned>(date.month());
    case 'D':
      return static_cast<unsigned>(date.day());
    case 'd':
      return day_of_year(day);
    case 'F':
      return weekday{day}.iso_encoding();
    case 'W':
      return (day_of_year(date) - 1) / 7 + 1;
    case 'w':
      return (static_cast<unsigned>(date.day()) - 1) / 7 + 1;
    case 'H':
      return clock.hours().count();
    case 'h':
      return make12(clock.hours()).count();
    case 'P':
      return is_am(clock.hours()) ? 1 : 2;
    case 'm':
      return clock.minutes().count();
    case 's':
      return clock.seconds().count();
    case 'f':
      return clock.subseconds().count();
    default:
      return 1;
  }
}

/// The most digits that a marker shows. One digit in its picture sets no bound.
std::optional<std::size_t> digits_max_of(const DatePart& part) {
  const std::size_t digits = part.integer->layout.required + part.integer->layout.optional;
  return part.width_max ? part.width_max : digits >= 2 ? std::optional{digits} : std::nullopt;
}

std::string format_year(const DatePart& part, std::int64_t year) {
  IntegerPicture picture = *part.integer;
  if (part.width_max) picture.layout.required = std::min(picture.layout.required, *part.width_max);
  const auto digits = digits_max_of(part);
  return picture.format(digits ? Decimal{year} % Decimal{1}.shifted(static_cast<int>(*digits))
                               : Decimal{year});
}

std::string format_fraction(const DatePart& part, std::int64_t milliseconds) {
  const std::string digits = PlainDigits{Decimal{milliseconds}.shifted(-3)}.fraction;
  return part.integer->layout.write_fraction(digits.substr(0, digits_max_of(part).value_or(3)));
}

std::string format_offset(const DatePart& part, minutes offset) {
  if (part.z_for_utc && offset == minutes{0}) return "Z";
  const DigitLayout& layout = part.integer->layout;
  if (layout.required > 4) fail("D3134", "a time zone's picture may have four digits at most");
  const hh_mm_ss clock{offset};
  const bool hours_alone = layout.separators.empty() && layout.required <= 2;
  const std::int64_t number =
      hours_alone ? clock.hours().count() : clock.hours().count() * 100 + clock.minutes().count();
  return fmt::format(
      "{}{}{}{}", part.component == 'z' ? "GMT" : "", clock.is_negative() ? '-' : '+',
      part.integer->format(Decimal{number}),
      hours_alone && clock.minutes().count() != 0 ? fmt::format(":{:02}", clock.minutes().count()) : "");
}

std::string format_part(const DatePart& part, Time local, minutes offset) {
  if (part.component == 0) return part.literal;
  if (is_one_of(part.component, "Zz")) return format_offset(part, offset);
  const std::int64_t value = component_of(part.component, local);
  if (!part.integer) {
    const std::string_view name = part.names()[static_cast<std::size_t>(value - 1)];
    return in_case(std::string{name.substr(0, part.width_max.value_or(name.size()))}, part.letter_case);
  }
  if (part.component == 'Y') return format_year(part, value);
  return part.component == 'f' ? format_fraction(part, value) : part.integer->format(Decimal{value});
}

}  // namespace

std::span<const std::string_view> DatePart::names() const {
  if (is_one_of(component, "Mx")) return month_names;
  if (is_one_of(component, "CE")) return calendar_names;
  if (component == 'F') return day_names;
  if (component == 'P') return half_day_names;
  return {};
}

DatePicture parse_date_picture(std::string_view picture) {
  DatePicture parts;
  while (!picture.empty()) {
    if (picture.starts_with('[') && !picture.starts_with("[[")) {
      const std::size_t end = picture.find(']');
      if (end == std::string_view::npos) fail("D3135", "a [ in a date's picture has no closing ]");
      std::string marker{picture.substr(1, end - 1)};
      std::erase_if(marker, [](char letter) { return is_one_of(letter, " \t\r\n"); });
      parts.push_back({.literal = std::move(marker), .component = '['});
      picture.remove_prefix(end + 1);
      continue;
    }
    if (parts.empty() || parts.back().component != 0) parts.emplace_back();
    parts.back().literal += picture.front();
    picture.remove_prefix(picture.starts_with("[[") || picture.starts_with("]]") ? 2 : 1);
  }
  // Only now, since a missing bracket is the better explanation of a marker that makes no sense.
  for (DatePart& part : parts) {
    if (part.component != 0) part = parse_marker(part.literal);
  }
  return parts;
}

std::string format_date(Time time, minutes offset, const DatePicture& picture) {
  std::string text;
  for (const DatePart& part : picture) text += format_part(part, time + offset, offset);
  return text;
}

}  // namespace waybill::mapper
