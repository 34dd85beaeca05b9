#include "store/rocks/leases.hpp"

#include "store/rocks/layout.hpp"

namespace waybill::store::rocks {
namespace {

constexpr std::size_t behind_max = 10'000;

}  // namespace

/// One call of claim(), under the lock.
class Leases::Claiming {
 public:
  Claiming(Leases& owner, List& list, const Claim& claim) : owner_{owner}, list_{list}, claim_{claim} {}

  Result<std::vector<Lease>> run() {
    TRY(take_from_behind());
    if (list_.may_have_more && !full()) TRY(take_from_frontier());
    return std::move(leases_);
  }

 private:
  [[nodiscard]] bool full() const {
    return entries_ >= claim_.entries_max || leases_.size() >= claim_.leases_max ||
           size_bytes_ >= claim_.size_max_bytes;
  }

  Result<> take_from_behind() {
    while (!list_.behind.empty() && !full()) {
      const std::string& row = *list_.behind.begin();
      if (const auto value = TRY(owner_.database_.get(Family::lists, row))) TRY(take(row, *value));
      list_.behind.erase(list_.behind.begin());
    }
    return {};
  }

  Result<> take_from_frontier() {
    Result<> taken;
    const std::string from = list_.frontier;
    const std::string below = past(ready_prefix(list_.name));
    TRY(owner_.database_.scan(Family::lists, {from, below},
                              [&](std::string_view key, std::string_view value) {
                                const std::string row{key};
                                if (!list_.leased.contains(row)) taken = take(row, value);
                                if (taken) list_.frontier = join(row, '\0');
                                return taken && !full();
                              }));
    TRY(taken);
    list_.may_have_more = full();
    return {};
  }

  Result<> take(const std::string& row, std::string_view value) {
    Lease lease{.token = ++owner_.last_token_};
    if (value.front() == group_mark) {
      lease.group = value.substr(1);
      TRY(add_members(lease));
    } else {
      add(lease, number_of(row), value.substr(1));
    }
    if (lease.entries.empty()) return Error{ErrorKind::unavailable, "the store is damaged: a group is empty"};

    Holding holding{&list_, row, lease.group, {}, lease.entries.back().ticket.entry, end_};
    for (const ClaimedEntry& entry : lease.entries) holding.unsettled.insert(entry.ticket.entry);
    owner_.holdings_.emplace(lease.token, std::move(holding));
    owner_.ends_.emplace(end_, lease.token);
    list_.leased.insert(row);
    leases_.push_back(std::move(lease));
    return {};
  }

  Result<> add_members(Lease& lease) {
    const auto group = TRY(owner_.database_.get(Family::lists, group_key(list_.name, lease.group)));
    const std::string from = member_key(list_.name, lease.group, from_big_endian(group.value_or("")));
    const std::string below = member_key(list_.name, lease.group, UINT64_MAX);
    return owner_.database_.scan(Family::lists, {from, below},
                                 [&](std::string_view key, std::string_view body) {
                                   add(lease, number_of(key), body);
                                   return !full();
                                 });
  }

  void add(Lease& lease, std::uint64_t number, std::string_view body) {
    lease.entries.push_back({{lease.token, number}, std::string{body}});
    ++entries_;
    size_bytes_ += body.size();
  }

  Leases& owner_;
  List& list_;
  const Claim& claim_;
  Duration end_ = owner_.clock_.elapsed() + claim_.lease;
  std::vector<Lease> leases_;
  std::size_t entries_ = 0;
  std::size_t size_bytes_ = 0;
};

Result<std::vector<Lease>> Leases::claim(std::string_view list, const Claim& claim) {
  const std::scoped_lock lock{mutex_};
  end_overdue();
  return Claiming{*this, list_named(list), claim}.run();
}

Result<std::vector<std::optional<std::string>>> Leases::held(std::string_view list,
                                                             std::span<const Ticket> tickets) {
  const std::scoped_lock lock{mutex_};
  std::vector<std::optional<std::string>> bodies;
  for (const Ticket& ticket : tickets) {
    std::optional<std::string>& body = bodies.emplace_back();
    const Holding* const holder = holding(list, ticket.lease);
    if (holder == nullptr || !holder->unsettled.contains(ticket.entry)) continue;
    const bool lone = holder->group.empty();
    body =
        TRY(database_.get(Family::lists, lone ? holder->row : member_key(list, holder->group, ticket.entry)));
    if (body && lone) body->erase(0, 1);
  }
  return bodies;
}

bool Leases::renew(std::string_view list, LeaseToken token, Duration lease) {
  const std::scoped_lock lock{mutex_};
  Holding* const holder = holding(list, token);
  if (holder != nullptr) move_end(token, *holder, clock_.elapsed() + lease);
  return holder != nullptr;
}

bool Leases::release(std::string_view list, LeaseToken token) {
  const std::scoped_lock lock{mutex_};
  Holding* const holder = holding(list, token);
  if (holder == nullptr) return false;
  move_end(token, *holder, Duration::min());
  end_overdue();
  return true;
}

std::shared_ptr<void> Leases::watch(std::string_view list, std::function<void()> ready) {
  const std::scoped_lock lock{mutex_};
  auto& watchers = list_named(list).watchers;
  const auto watcher = watchers.insert(watchers.end(), std::move(ready));
  return {this, [&watchers, watcher](Leases* leases) {
            const std::scoped_lock dropping{leases->mutex_};
            watchers.erase(watcher);
          }};
}

std::optional<std::vector<Removal>> Leases::spend(const Changes& changes) {
  std::vector<Removal> removals;
  if (changes.leases.empty() && changes.settlements.empty()) return removals;
  const std::scoped_lock lock{mutex_};
  std::vector<Holding*> holders;
  for (const auto& lease : changes.leases) {
    if (holding(lease.list, lease.token) == nullptr) return std::nullopt;
  }
  for (const auto& [list, ticket] : changes.settlements) {
    const Holding* const holder = holders.emplace_back(holding(list, ticket.lease));
    if (holder == nullptr || !holder->unsettled.contains(ticket.entry)) return std::nullopt;
  }

  for (std::size_t at = 0; at < holders.size(); ++at) {
    const auto& [list, ticket] = changes.settlements[at];
    Holding& holder = *holders[at];
    if (holder.unsettled.erase(ticket.entry) == 0) continue;  // The unit named it twice.
    committing_.insert(ticket.lease);
    removals.push_back({list, holder.row, holder.group, ticket.entry});
    if (holder.unsettled.empty()) removals.back().settled_below = holder.last_entry + 1;
  }
  for (const auto& [list, token, yields] : changes.leases) {
    committing_.insert(token);
    Holding& holder = holdings_.at(token);
    if (!yields || holder.group.empty() || holder.unsettled.empty()) continue;
    removals.push_back({list, holder.row, holder.group, std::nullopt, *holder.unsettled.begin()});
    holder.unsettled.clear();
  }
  return removals;
}

void Leases::publish(const std::vector<Arrival>& arrivals) {
  const std::scoped_lock lock{mutex_};
  for (const LeaseToken token : std::exchange(committing_, {})) {
    if (holdings_.at(token).unsettled.empty()) end(token);
  }
  std::set<List*> grown;
  for (const Arrival& arrival : arrivals) {
    List& list = list_named(arrival.list);
    offer(list, arrival.row);
    grown.insert(&list);
  }
  for (const List* list : grown) {
    for (const auto& ready : list->watchers) ready();
  }
  end_overdue();
}

Leases::List& Leases::list_named(std::string_view name) {
  if (const auto found = lists_.find(name); found != lists_.end()) return found->second;
  return lists_.emplace(name, List{.name = std::string{name}, .frontier = ready_prefix(name)}).first->second;
}

Leases::Holding* Leases::holding(std::string_view list, LeaseToken token) {
  const auto found = holdings_.find(token);
  if (found == holdings_.end()) return nullptr;
  Holding& holder = found->second;
  return holder.list->name == list && holder.end > clock_.elapsed() && !holder.unsettled.empty() ? &holder
                                                                                                 : nullptr;
}

void Leases::move_end(LeaseToken token, Holding& holding, Duration end) {
  ends_.erase({holding.end, token});
  holding.end = end;
  ends_.emplace(end, token);
}

void Leases::end_overdue() {
  const Duration now = clock_.elapsed();
  for (auto next = ends_.begin(); next != ends_.end() && next->first <= now;) {
    const LeaseToken token = (next++)->second;
    if (!committing_.contains(token)) end(token);
  }
}

void Leases::end(LeaseToken token) {
  const Holding holder = std::move(holdings_.extract(token).mapped());
  ends_.erase({holder.end, token});
  holder.list->leased.erase(holder.row);
  if (holder.unsettled.empty()) return;
  offer(*holder.list, holder.row);
  for (const auto& ready : holder.list->watchers) ready();
}

void Leases::offer(List& list, const std::string& row) {
  // A claim can find a row between its write and its publication.
  if (list.leased.contains(row)) return;
  if (row >= list.frontier) {
    list.may_have_more = true;
    return;
  }
  list.behind.insert(row);
  if (list.behind.size() > behind_max) {
    list.frontier = *list.behind.begin();
    list.behind.clear();
    list.may_have_more = true;
  }
}

}  // namespace waybill::store::rocks
