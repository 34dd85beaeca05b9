#include "store/rocks/group_commit.hpp"

#include <algorithm>

#include "store/rocks/layout.hpp"

namespace waybill::store::rocks {
namespace {

constexpr std::size_t timers_per_commit_max = 1000;

std::uint64_t milliseconds(Time time) {
  return static_cast<std::uint64_t>(std::max<Duration::rep>(time.time_since_epoch().count(), 0));
}

std::string_view take(std::string_view& bytes, std::size_t count, std::size_t skip = 0) {
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(std::min(bytes.size(), taken.size() + skip));
  return taken;
}

}  // namespace

Result<bool> GroupCommit::add(const Changes& changes) {
  if (!TRY(is_as_expected(changes.expected))) return false;
  const auto removals = leases_.spend(changes);
  if (!removals) return false;

  for (const auto& [key, value] : changes.writes) {
    value ? batch_.put(Family::records, key, *value) : batch_.erase(Family::records, key);
    written_[key] = &value;
  }
  for (const Removal& removal : *removals) TRY(remove(removal));
  for (const auto& [list, entry] : changes.appends) {
    if (entry.due) {
      set_timer(list, entry);
    } else {
      TRY(append(list, entry.sort_key, entry.group, entry.body));
    }
  }
  for (const auto& [name, amount] : changes.additions) additions_[name] += amount;
  for (const std::string& blob : changes.blobs_erased) TRY(erase_blob(blob));
  for (const auto& part : changes.blob_parts) {
    batch_.put(Family::blobs, blob_key(part.blob, part.index), part.bytes);
  }
  return true;
}

Result<> GroupCommit::add_due(Time now) {
  if (tally_.next_due_milliseconds > milliseconds(now)) return {};
  const std::string from = timer_key(tally_.next_due_milliseconds, 0);
  tally_.next_due_milliseconds = UINT64_MAX;
  std::vector<Record> due;
  TRY(database_.scan(Family::lists, {from, past("t")}, [&](std::string_view key, std::string_view value) {
    const std::uint64_t time = from_big_endian(key.substr(1));
    if (time > milliseconds(now) || due.size() == timers_per_commit_max) {
      tally_.next_due_milliseconds = time;
      return false;
    }
    due.push_back({std::string{key}, std::string{value}});
    return true;
  }));
  for (const Record& timer : due) {
    std::string_view rest = timer.value;
    const std::string_view list = take(rest, rest.find('\0'), 1);
    const std::string_view sort_key = take(rest, rest.find('\0'), 1);
    const std::string_view group_name = take(rest, from_big_endian(take(rest, 8)));
    TRY(append(list, sort_key, group_name, rest));
    batch_.erase_once(Family::lists, timer.key);
  }
  return {};
}

Result<> GroupCommit::write() {
  for (const auto& [key, group] : groups_) {
    if (group.count == 0) {
      batch_.erase(Family::lists, key);
    } else {
      batch_.put(Family::lists, key, join(to_big_endian(group.first), to_big_endian(group.count)));
    }
  }
  for (const auto& [name, amount] : additions_) {
    const std::string key = counter_key(name);
    const std::uint64_t before = from_big_endian(TRY(database_.get(Family::lists, key)).value_or(""));
    batch_.put(Family::lists, key, to_big_endian(before + static_cast<std::uint64_t>(amount)));
  }
  if (tally_.last_number != number_before_) {
    batch_.put(Family::lists, number_key, to_big_endian(tally_.last_number));
  }
  TRY(database_.write_and_sync(batch_));
  leases_.publish(arrivals_);
  return {};
}

Result<bool> GroupCommit::is_as_expected(const Changes::Records& expected) const {
  for (const auto& [key, value] : expected) {
    const auto own = written_.find(key);
    if (value != (own != written_.end() ? *own->second : TRY(database_.get(Family::records, key))))
      return false;
  }
  return true;
}

Result<> GroupCommit::append(std::string_view list, std::string_view sort_key, std::string_view group_name,
                             std::string_view body) {
  const std::uint64_t number = ++tally_.last_number;
  const auto row = [&] { return join(ready_prefix(list), sort_key, '\0', to_big_endian(number)); };
  if (group_name.empty()) {
    make_ready(list, row(), lone_entry_mark, body);
    return {};
  }
  batch_.put(Family::lists, member_key(list, group_name, number), body);
  Group& joined = *TRY(group(list, group_name));
  if (joined.count++ == 0) {
    joined.first = number;
    make_ready(list, row(), group_mark, group_name);
  }
  return {};
}

void GroupCommit::set_timer(std::string_view list, const Entry& entry) {
  const std::uint64_t due = milliseconds(*entry.due);
  batch_.put(
      Family::lists, timer_key(due, ++tally_.last_number),
      join(list, '\0', entry.sort_key, '\0', to_big_endian(entry.group.size()), entry.group, entry.body));
  tally_.next_due_milliseconds = std::min(tally_.next_due_milliseconds, due);
}

Result<> GroupCommit::remove(const Removal& removal) {
  if (removal.settled_below) batch_.erase_once(Family::lists, removal.row);
  if (removal.group.empty()) return {};

  Group& left = *TRY(group(removal.list, removal.group));
  if (removal.entry) {
    batch_.erase_once(Family::lists, member_key(removal.list, removal.group, *removal.entry));
    --left.count;
  }
  if (removal.settled_below && left.count > 0) {
    // The group has had its turn, and goes to the back.
    left.first = *removal.settled_below;
    const std::string_view place = std::string_view{removal.row}.substr(0, removal.row.size() - 8);
    make_ready(removal.list, join(place, to_big_endian(++tally_.last_number)), group_mark, removal.group);
  }
  return {};
}

Result<> GroupCommit::erase_blob(std::string_view blob) {
  const std::string from = blob_key(blob, 0);
  const std::string below = blob_key(blob, UINT64_MAX);
  std::uint64_t count = 0;
  TRY(database_.scan(Family::blobs, {from, below, true}, [&](std::string_view last, std::string_view) {
    count = number_of(last) + 1;
    return false;
  }));
  for (std::uint64_t index = 0; index < count; ++index) batch_.erase(Family::blobs, blob_key(blob, index));
  return {};
}

void GroupCommit::make_ready(std::string_view list, std::string row, char mark, std::string_view value) {
  batch_.put(Family::lists, row, mark, value);
  arrivals_.push_back({std::string{list}, std::move(row)});
}

Result<GroupCommit::Group*> GroupCommit::group(std::string_view list, std::string_view name) {
  const auto [found, is_new] = groups_.try_emplace(group_key(list, name));
  if (is_new) {
    if (const auto stored = TRY(database_.get(Family::lists, found->first))) {
      found->second = {from_big_endian(*stored), number_of(*stored)};
    }
  }
  return &found->second;
}

}  // namespace waybill::store::rocks
