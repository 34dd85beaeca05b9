#include <fmt/core.h>

#include <array>
#include <charconv>

#include "mapper/engine/values.hpp"
#include "mapper/library/date_picture.hpp"

namespace waybill::mapper {
namespace {

using namespace std::chrono;

/// What has been read of a date, by the letter of each component.
class Components {
 public:
  std::optional<int>& operator[](char component) { return values_[static_cast<unsigned char>(component)]; }

 private:
  std::array<std::optional<int>, 128> values_;
};

std::string_view leading_digits(std::string_view text) {
  return text.substr(0, text.find_first_not_of("0123456789"));
}

std::optional<int> take_fixed(std::string_view& text, std::size_t count) {
  int value = 0;
  if (count == 0 || leading_digits(text).size() < count) return std::nullopt;
  std::from_chars(text.begin(), text.begin() + count, value);
  text.remove_prefix(count);
  return value;
}

/// Takes the digits after a decimal point, and gives the whole milliseconds in them.
std::optional<int> take_milliseconds(std::string_view& text, std::size_t digits_max = SIZE_MAX) {
  const std::string_view digits = leading_digits(text).substr(0, digits_max);
  if (digits.empty()) return std::nullopt;
  text.remove_prefix(digits.size());
  return std::stoi(fmt::format("{:0<3.3}", digits));
}

std::optional<int> take_name(std::string_view& text, const DatePart& part) {
  const auto names = part.names();
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (take_word(text, names[at].substr(0, part.width_max.value_or(SIZE_MAX))))
      return static_cast<int>(at) + 1;
  }
  return std::nullopt;
}

/// `is_crowded` says that another number follows at once, so that only its width ends this one.
std::optional<int> take_component(std::string_view& text, const DatePart& part, bool is_crowded) {
  constexpr int component_max = 99'999;
  constexpr int century_pivot = 69;  // As in POSIX's strptime.
  if (!part.integer) return take_name(text, part);
  if (part.component == 'Z' || part.component == 'z') {
    if (part.component == 'z' && !take_word(text, "GMT")) return std::nullopt;
    const auto offset = take_offset(text);
    return offset ? std::optional{static_cast<int>(offset->count())} : std::nullopt;
  }
  const std::size_t width =
      part.width_max.value_or(part.integer->layout.required + part.integer->layout.optional);
  const std::size_t digits_max = is_crowded ? width : SIZE_MAX;
  if (part.component == 'f') return take_milliseconds(text, digits_max);
  const std::size_t size_before = text.size();
  const auto number = part.integer->take(text, digits_max);
  if (!number || *number > Decimal{component_max}) return std::nullopt;
  const auto value = static_cast<int>(*number->to_integer());
  const bool is_short_year = part.component == 'Y' && width == 2 && size_before - text.size() == 2;
  return is_short_year ? value + (value < century_pivot ? 2000 : 1900) : value;
}

[[noreturn]] void fail_incomplete() {
  fail("D3136", "the picture does not settle a date and time: a component is missing, or it counts in weeks");
}

/// Takes what is more significant than all that was read from `now`, and refuses a gap.
void complete(Components& read, Time now) {
  if (read['X'] || read['x'] || read['W'] || read['w'] || (read['h'] && !read['H'] && !read['P']))
    fail_incomplete();
  if (read['h'] && !read['H']) read['H'] = *read['h'] > 12 ? 24 : *read['h'] % 12 + (*read['P'] - 1) * 12;
  const std::string_view order = read['d'] && !read['D'] ? "YdHmsf" : "YMDHmsf";
  bool started = false;
  bool ended = false;
  for (const char component : order) {
    if (read[component] && ended) fail_incomplete();
    started |= read[component].has_value();
    ended = started && !read[component];
    if (!started)
      read[component] = std::stoi(format_date(now, {}, parse_date_picture(fmt::format("[{}]", component))));
  }
}

Time moment_of(Components& read, std::string_view text) {
  const year_month_day date{year{std::min(*read['Y'], 10'000)},
                            month{static_cast<unsigned>(std::min(read['M'].value_or(1), 13))},
                            day{static_cast<unsigned>(std::min(read['D'].value_or(1), 32))}};
  const int day_of_year = read['D'] ? 1 : read['d'].value_or(1);
  const auto time = hours{read['H'].value_or(0)} + minutes{read['m'].value_or(0)} +
                    seconds{read['s'].value_or(0)} + milliseconds{read['f'].value_or(0)};
  const bool date_exists = date.ok() && *read['Y'] < 10'000 && day_of_year >= 1 &&
                           day_of_year <= (date.year().is_leap() ? 366 : 365);
  if (!date_exists || time > days{1} || read['m'] > 59 || read['s'] > 59) {
    fail("D3110", quoted(text) + " is not a date and time that exists");
  }
  return sys_days{date} + days{day_of_year - 1} + time - minutes{read['Z'].value_or(read['z'].value_or(0))};
}

}  // namespace

std::optional<minutes> take_offset(std::string_view& text) {
  if (take_word(text, "Z")) return minutes{0};
  const bool is_west = take_word(text, "-");
  if (!is_west && !take_word(text, "+")) return std::nullopt;
  const std::size_t digits = leading_digits(text).size();
  const auto whole_hours =
      take_fixed(text, digits == 3 || digits == 4 ? digits - 2 : std::min<std::size_t>(digits, 2));
  const auto more_minutes = digits > 2 || take_word(text, ":") ? take_fixed(text, 2) : 0;
  if (!whole_hours || !more_minutes || *whole_hours > 23 || *more_minutes > 59) return std::nullopt;
  return (is_west ? -1 : 1) * (hours{*whole_hours} + minutes{*more_minutes});
}

std::optional<Time> parse_date(std::string_view text, const DatePicture& picture, Time now) {
  Components read;
  std::string_view rest = text;
  for (auto part = picture.begin(); part != picture.end(); ++part) {
    if (part->component == 0) {
      if (!take_word(rest, part->literal)) return std::nullopt;
      continue;
    }
    const auto next = part + 1;
    const bool is_crowded =
        next != picture.end() && next->integer && next->component != 'Z' && next->component != 'z';
    read[part->component] = take_component(rest, *part, is_crowded);
    if (!read[part->component]) return std::nullopt;
  }
  const auto was_read = [&](char component) { return read[component].has_value(); };
  if (!rest.empty() || std::ranges::none_of(std::string_view{"YMDdHhmsfXxWw"}, was_read)) return std::nullopt;
  complete(read, now);
  return moment_of(read, text);
}

std::optional<Time> parse_iso8601(std::string_view text) {
  Components read;
  std::string_view rest = text;
  read['Y'] = take_fixed(rest, 4);
  if (!read['Y']) return std::nullopt;
  // Pairs of a separator and the component after it.
  for (std::string_view fields = "-M-DTH:m:s.f"; !fields.empty() && take_word(rest, fields.substr(0, 1));
       fields.remove_prefix(2)) {
    read[fields[1]] = fields[1] == 'f' ? take_milliseconds(rest) : take_fixed(rest, 2);
    if (!read[fields[1]]) return std::nullopt;
  }
  const auto offset = rest.empty() ? minutes{0} : take_offset(rest);
  if (!offset || !rest.empty()) return std::nullopt;
  return moment_of(read, text) - *offset;
}

}  // namespace waybill::mapper
