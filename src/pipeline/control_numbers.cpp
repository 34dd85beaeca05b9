#include "pipeline/control_numbers.hpp"

#include <fmt/core.h>

#include "repository/stored_json.hpp"

namespace waybill::pipeline {
namespace {

constexpr std::uint64_t control_number_max = 999'999'999;

/// The ids are the partner's text, so each is preceded by its size: no two sets of them give one key.
std::string incoming_key(const translator::InterchangeId& id) {
  std::string key = fmt::format("control/in/{}/{}", id.syntax, id.test ? 'T' : 'P');
  for (const std::string* part :
       {&id.sender.id, &id.sender.qualifier, &id.receiver.id, &id.receiver.qualifier, &id.control_number}) {
    key += fmt::format("/{}:{}", part->size(), *part);
  }
  return key;
}

}  // namespace

Result<bool> is_used(store::UnitOfWork& work, const translator::InterchangeId& id, Time since) {
  const auto used = TRY(repository::read_count(work, incoming_key(id)));
  return used && Time{Duration{*used}} >= since;
}

void mark_used(store::UnitOfWork& work, const translator::InterchangeId& id, Time now) {
  repository::put_count(work, incoming_key(id), static_cast<std::uint64_t>(now.time_since_epoch().count()));
}

Result<std::uint32_t> next_control_number(store::UnitOfWork& work, std::string_view partner,
                                          std::string_view syntax, bool test) {
  const std::string key = fmt::format("control/out/{}/{}/{}", partner, syntax, test ? 'T' : 'P');
  const std::uint64_t next = TRY(repository::read_count(work, key)).value_or(0) % control_number_max + 1;
  repository::put_count(work, key, next);
  return static_cast<std::uint32_t>(next);
}

}  // namespace waybill::pipeline
