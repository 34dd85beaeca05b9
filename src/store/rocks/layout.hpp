// How lists, counters and blobs lie in RocksDB. Numbers are eight bytes, big-endian. Any change here is a
// new format, and needs a migration.
//
//   family  key                                   value
//   lists   "format"                              format
//   lists   "number"                              the last number given to an entry or a turn
//   lists   'r' list 0 sort-key 0 number          'e' body, or 'g' group: what is ready, in the order served
//   lists   'g' list 0 group                      number of its first entry, count of its entries
//   lists   'm' list 0 size-of-group group number body of a member of the group
//   lists   't' due number                        list 0 sort-key 0 size-of-group group body
//   lists   'c' name                              counter
//   blobs   blob 0 index                          part
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/big_endian.hpp"

namespace waybill::store::rocks {

inline constexpr std::uint64_t format = 1;
inline constexpr std::string_view format_key = "format";
inline constexpr std::string_view number_key = "number";
inline constexpr char lone_entry_mark = 'e';
inline constexpr char group_mark = 'g';

template <class... Parts>
std::string join(const Parts&... parts) {
  std::string joined;
  ((joined += parts), ...);
  return joined;
}

inline std::string ready_prefix(std::string_view list) { return join('r', list, '\0'); }
inline std::string group_key(std::string_view list, std::string_view group) {
  return join('g', list, '\0', group);
}
inline std::string member_key(std::string_view list, std::string_view group, std::uint64_t number) {
  return join('m', list, '\0', to_big_endian(group.size()), group, to_big_endian(number));
}
inline std::string timer_key(std::uint64_t due_milliseconds, std::uint64_t number) {
  return join('t', to_big_endian(due_milliseconds), to_big_endian(number));
}
inline std::string counter_key(std::string_view name) { return join('c', name); }
inline std::string blob_key(std::string_view blob, std::uint64_t index) {
  return join(blob, '\0', to_big_endian(index));
}

inline std::uint64_t number_of(std::string_view key) { return from_big_endian(key.substr(key.size() - 8)); }

/// The first key past all that start with `prefix`; empty if there is none.
inline std::string past(std::string prefix) {
  while (prefix.ends_with('\xFF')) prefix.pop_back();
  if (!prefix.empty()) ++prefix.back();
  return prefix;
}

}  // namespace waybill::store::rocks
