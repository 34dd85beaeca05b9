#include "mapper/engine/arithmetic.hpp"
#include "mapper/library/date_picture.hpp"
#include "mapper/library/library.hpp"

namespace waybill::mapper {
namespace {

using namespace std::chrono;

constexpr std::string_view iso8601_picture = "[Y0001]-[M01]-[D01]T[H01]:[m01]:[s01].[f001][Z01:01t]";

minutes offset_of(Value zone) {
  if (!zone.exists()) return {};
  const std::string_view given = zone.as_string();
  const std::string signed_text = std::string{given.starts_with('0') ? "+" : ""}.append(given.substr(0, 8));
  std::string_view rest = signed_text;
  const auto offset = take_offset(rest);
  if (!offset || !rest.empty())
    fail("D3134", "a time zone is an offset such as \"-0500\", not " + quoted(given));
  return *offset;
}

Value millis(const Call& call) { return Value::integer(call.machine.now().time_since_epoch().count()); }

Value from_millis(const Call& call) {
  const Time time{milliseconds{whole_number(call[0], Decimal::Rounding::down)}};
  if (time < sys_days{year{0} / January / 1} || time >= sys_days{year{10'000} / January / 1}) {
    fail("D3110", describe(call[0]) + " is outside the years 0 to 9999");
  }
  static const DatePicture iso8601 = parse_date_picture(iso8601_picture);
  if (!call[1].exists()) return call.machine.string(format_date(time, offset_of(call[2]), iso8601));
  return call.machine.string(format_date(time, offset_of(call[2]), parse_date_picture(picture_of(call))));
}

Value now(const Call& call) {
  std::array arguments{millis(call), call[0], call[1]};
  return from_millis({call.machine, arguments});
}

Value to_millis(const Call& call) {
  const std::string_view text = call[0].as_string();
  call.machine.spend(text.size());
  const auto time = call[1].exists()
                        ? parse_date(text, parse_date_picture(picture_of(call)), call.machine.now())
                        : parse_iso8601(text);
  if (!time && !call[1].exists())
    fail("D3110", quoted(text) + " is not in the form of ISO 8601; give $toMillis a picture");
  return time ? Value::integer(time->time_since_epoch().count()) : Value{};
}

using enum BuiltinDefinition::Trait;

constexpr std::array functions = std::to_array<BuiltinDefinition>({
    {"now", "s?s?", now, sees_absent, 100},
    {"millis", "", millis, sees_absent},
    {"fromMillis", "n-s?s?", from_millis, plain, 100},
    {"toMillis", "s-s?", to_millis, plain, 40},
});

}  // namespace

Library date_functions() { return functions; }

}  // namespace waybill::mapper
