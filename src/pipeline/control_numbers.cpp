#include "pipeline/control_numbers.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "repository/stored_json.hpp"

namespace waybill::pipeline {
namespace {

constexpr std::uint64_t control_number_max = 999'999'999;

/// The ids are the partner's text, so each is preceded by its size: no two sets of them give one key.
std::string series_of(const translator::InterchangeId& id) {
  std::string series = fmt::format("{}/{}", id.syntax, id.test ? 'T' : 'P');
  for (const std::string* part :
       {&id.sender.id, &id.sender.qualifier, &id.receiver.id, &id.receiver.qualifier}) {
    series += fmt::format("/{}:{}", part->size(), *part);
  }
  return series;
}

std::string incoming_key(const translator::InterchangeId& id) {
  return fmt::format("control/in/{}/{}", series_of(id), id.control_number);
}

}  // namespace

Result<bool> is_used(store::UnitOfWork& work, const translator::InterchangeId& id, Time since) {
  const auto used = TRY(repository::read_count(work, incoming_key(id)));
  return used && Time{Duration{*used}} >= since;
}

void mark_used(store::UnitOfWork& work, const translator::InterchangeId& id, Time now) {
  repository::put_count(work, incoming_key(id), static_cast<std::uint64_t>(now.time_since_epoch().count()));
}

Result<std::optional<Gap>> advance_series(store::UnitOfWork& work, const translator::InterchangeId& id) {
  const auto number = parse_number<std::uint64_t>(id.control_number);
  if (!number || *number == 0 || *number > control_number_max) return std::nullopt;
  const std::string key = "control/highest/" + series_of(id);
  const auto highest = TRY(repository::read_count(work, key));
  const std::uint64_t ahead = highest ? (*number + control_number_max - *highest) % control_number_max : 1;
  if (ahead == 0 || ahead > control_number_max / 2) return std::nullopt;
  repository::put_count(work, key, *number);
  if (ahead == 1) return std::nullopt;
  return Gap{*highest % control_number_max + 1, *number == 1 ? control_number_max : *number - 1};
}

Result<std::uint32_t> next_control_number(store::UnitOfWork& work, std::string_view partner,
                                          std::string_view syntax, bool test) {
  const std::string key = fmt::format("control/out/{}/{}/{}", partner, syntax, test ? 'T' : 'P');
  const std::uint64_t next = TRY(repository::read_count(work, key)).value_or(0) % control_number_max + 1;
  repository::put_count(work, key, next);
  return static_cast<std::uint32_t>(next);
}

}  // namespace waybill::pipeline
