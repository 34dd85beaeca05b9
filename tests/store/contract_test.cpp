// What every engine promises, through the Store interface alone.
#include <gmock/gmock.h>

#include <deque>
#include <random>

#include "store/rocks_store.hpp"
#include "store/unit_of_work.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace waybill::store {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using testing::must;

class StoreContract : public ::testing::Test {
 protected:
  StoreContract() { reopen(); }

  void reopen() {
    store.reset();
    store = must(open_rocks_store({folder.path(), &clock}));
  }

  template <class Fill>
  Result<> commit(Fill fill) {
    UnitOfWork work{*store};
    fill(work);
    return commit_and_wait(std::move(work));
  }

  void append(const std::vector<Entry>& entries) {
    must(commit([&](UnitOfWork& work) {
      for (const Entry& entry : entries) work.append("list", entry);
    }));
  }

  std::vector<Lease> claim(std::size_t entries_max = 100, std::size_t leases_max = SIZE_MAX) {
    return must(store->claim("list", {30s, entries_max, leases_max}));
  }

  Result<> settle(const std::vector<Lease>& leases) {
    return commit([&](UnitOfWork& work) {
      for (const Lease& lease : leases) {
        for (const ClaimedEntry& entry : lease.entries) work.settle("list", entry.ticket);
      }
    });
  }

  static std::vector<std::string> bodies(const std::vector<Lease>& leases) {
    std::vector<std::string> all;
    for (const Lease& lease : leases) {
      for (const ClaimedEntry& entry : lease.entries) all.push_back(entry.body);
    }
    return all;
  }

  std::vector<std::string> keys(const Range& range) {
    std::vector<std::string> all;
    for (const Record& record : must(store->scan(range))) all.push_back(record.key);
    return all;
  }

  testing::TemporaryFolder folder;
  testing::ManualClock clock;
  std::unique_ptr<Store> store;
};

bool in_conflict(const Result<>& result) { return !result && result.error().kind == ErrorKind::conflict; }

TEST_F(StoreContract, EverythingCommittedIsThereAfterReopening) {
  must(commit([](UnitOfWork& work) {
    work.put("key", "value");
    work.append("list", {"entry"});
    work.add("counter", 3);
    work.add("counter", -5);
    work.put_blob_part("blob", 0, std::string(100'000, 'x'));
  }));
  reopen();
  append({{"later"}});
  EXPECT_EQ(must(get(*store, "key")), "value");
  EXPECT_THAT(bodies(claim()), ElementsAre("entry", "later"));
  EXPECT_EQ(must(store->counter("counter")), -2);
  EXPECT_EQ(must(store->blob_part("blob", 0)), std::string(100'000, 'x'));
}

TEST_F(StoreContract, UnitInConflictWritesNothing) {
  must(commit([](UnitOfWork& work) { work.insert("once", "first"); }));
  append({{"taken"}});
  const auto leases = claim();
  EXPECT_TRUE(in_conflict(commit([&](UnitOfWork& work) {
    work.insert("once", "second");
    work.put("other", "value");
    work.append("list", {"entry"});
    work.add("counter", 1);
    work.settle("list", leases.at(0).entries.at(0).ticket);
  })));
  EXPECT_EQ(must(get(*store, "once")), "first");
  EXPECT_EQ(must(get(*store, "other")), std::nullopt);
  EXPECT_THAT(claim(), IsEmpty());
  EXPECT_EQ(must(store->counter("counter")), 0);
  EXPECT_TRUE(settle(leases));
}

TEST_F(StoreContract, UnitReadsItsOwnWrites) {
  UnitOfWork work{*store};
  must(work.read_ahead({"key"}));
  work.put("key", "mine");
  EXPECT_EQ(must(work.read("key")), "mine");
  work.erase("key");
  EXPECT_EQ(must(work.read("key")), std::nullopt);
}

TEST_F(StoreContract, RacingReadersNeverGiveOneNumberTwice) {
  {
    std::vector<std::jthread> threads(4);
    for (auto& thread : threads) {
      thread = std::jthread{[&] {
        for (int given = 0; given < 25;) {
          given += static_cast<bool>(commit([](UnitOfWork& work) {
            work.put("number", std::to_string(std::stoi(must(work.read("number")).value_or("0")) + 1));
          }));
        }
      }};
    }
  }
  EXPECT_EQ(must(get(*store, "number")), "100");
}

TEST_F(StoreContract, ScanPagesThroughAPrefixBothWays) {
  must(commit([](UnitOfWork& work) {
    for (const char* key : {"a", "b/1", "b/2", "b/\xFF", "c"}) work.put(key, "");
  }));
  EXPECT_THAT(keys({.prefix = "b/", .count_max = 2}), ElementsAre("b/1", "b/2"));
  EXPECT_THAT(keys({.prefix = "b/", .after = "b/2"}), ElementsAre("b/\xFF"));
  EXPECT_THAT(keys({.prefix = "b/", .descending = true}), ElementsAre("b/\xFF", "b/2", "b/1"));
  EXPECT_THAT(keys({.prefix = "b/", .after = "b/2", .descending = true}), ElementsAre("b/1"));
  EXPECT_THAT(keys({.prefix = "b/", .after = "z"}), IsEmpty());
}

TEST_F(StoreContract, LowerSortKeyOvertakesWhatIsWaiting) {
  append({{.body = "first", .sort_key = "5"}, {.body = "second", .sort_key = "5"}});
  EXPECT_THAT(bodies(claim(1)), ElementsAre("first"));
  append({{.body = "urgent", .sort_key = "1"}});
  EXPECT_THAT(bodies(claim()), ElementsAre("urgent", "second"));
}

TEST_F(StoreContract, EntryComesBackInItsPlaceWhenItsLeaseRunsOut) {
  append({{"first"}, {"second"}});
  const auto stale = claim(1);
  clock.advance(30s);
  const auto fresh = claim();
  EXPECT_THAT(bodies(fresh), ElementsAre("first", "second"));
  EXPECT_TRUE(in_conflict(settle(stale)));
  EXPECT_TRUE(in_conflict(commit([&](UnitOfWork& work) { work.require_lease("list", stale.at(0).token); })));
  EXPECT_TRUE(settle(fresh));
  EXPECT_TRUE(in_conflict(settle(fresh)));
  reopen();
  EXPECT_THAT(claim(), IsEmpty());
}

TEST_F(StoreContract, RenewedLeaseLastsAndReleasedOneEnds) {
  append({{"entry"}});
  const Lease lease = claim().at(0);
  const Ticket ticket = lease.entries.at(0).ticket;
  clock.advance(20s);
  EXPECT_TRUE(must(store->renew("list", lease.token, 30s)));
  clock.advance(20s);
  EXPECT_THAT(must(store->held("list", {&ticket, 1})), ElementsAre("entry"));
  EXPECT_THAT(must(store->held("another list", {&ticket, 1})), ElementsAre(std::nullopt));
  EXPECT_TRUE(must(store->release("list", lease.token)));
  EXPECT_FALSE(must(store->renew("list", lease.token, 30s)));
  EXPECT_THAT(bodies(claim()), ElementsAre("entry"));
}

TEST_F(StoreContract, GroupGoesToOneLeaseAtATimeAndGroupsTakeTurns) {
  append({{"a1", "a"}, {"a2", "a"}, {"a3", "a"}, {"b1", "b"}, {"c1", "c"}});
  const auto flood = claim(2);
  EXPECT_THAT(bodies(flood), ElementsAre("a1", "a2"));
  EXPECT_THAT(bodies(claim(100, 1)), ElementsAre("b1"));
  append({{"b2", "b"}});
  must(settle(flood));
  EXPECT_THAT(bodies(claim()), ElementsAre("c1", "a3"));
}

TEST_F(StoreContract, YieldingKeepsWhatIsUnsettledAndLetsAnotherGroupGoFirst) {
  append({{"a1", "a"}, {"a2", "a"}, {"b1", "b"}});
  const Lease lease = claim(100, 1).at(0);
  must(commit([&](UnitOfWork& work) {
    work.settle("list", lease.entries.at(0).ticket);
    work.yield_lease("list", lease.token);
  }));
  EXPECT_THAT(bodies(claim()), ElementsAre("b1", "a2"));
}

TEST_F(StoreContract, EntryWaitsForItsTimeAcrossARestart) {
  append({{.body = "timer", .group = "group", .due = clock.now() + 1h}});
  reopen();
  std::atomic<bool> woken = false;
  const auto watching = store->watch("list", [&] { woken = true; });
  clock.advance(59min);
  must(commit([](UnitOfWork&) {}));
  EXPECT_THAT(claim(), IsEmpty());
  clock.advance(1min);
  ASSERT_TRUE(testing::eventually([&] { return woken.load(); }));
  const auto leases = claim();
  EXPECT_THAT(bodies(leases), ElementsAre("timer"));
  EXPECT_EQ(leases.at(0).group, "group");
}

TEST_F(StoreContract, ErasingABlobLeavesItsNeighbours) {
  must(commit([](UnitOfWork& work) {
    for (const char* blob : {"a", "ab"}) {
      for (std::uint64_t index = 0; index < 3; ++index) work.put_blob_part(blob, index, blob);
    }
  }));
  must(commit([](UnitOfWork& work) { work.erase_blob("a"); }));
  EXPECT_EQ(must(store->blob_part("a", 0)), std::nullopt);
  EXPECT_EQ(must(store->blob_part("a", 2)), std::nullopt);
  EXPECT_EQ(must(store->blob_part("ab", 0)), "ab");
}

TEST_F(StoreContract, ManyLeasesRunningOutAtOnceAllComeBackInOrder) {
  std::vector<Entry> entries(12'000);
  for (std::size_t at = 0; at < entries.size(); ++at) entries[at].body = std::to_string(at);
  append(entries);
  const auto first = bodies(claim(SIZE_MAX));
  clock.advance(30s);
  EXPECT_EQ(first.size(), entries.size());
  EXPECT_EQ(bodies(claim(SIZE_MAX)), first);
}

TEST_F(StoreContract, AnyMixOfClaimsFailuresAndRestartsSettlesEachGroupOnceAndInOrder) {
  std::mt19937 random{7};
  std::map<std::string, std::deque<std::string>> model;
  std::vector<Lease> out;
  const auto settle_some = [&](const Lease& lease, std::size_t count) {
    Lease part = lease;
    part.entries.resize(count);
    must(settle({part}));
    for (const ClaimedEntry& entry : part.entries) {
      ASSERT_EQ(entry.body, model[lease.group].at(0));
      model[lease.group].pop_front();
    }
  };
  for (int step = 0; step < 1500; ++step) {
    const auto choice = random() % 200;
    if (choice < 90) {
      const std::string group(1 + random() % 4, 'g');
      append({{model[group].emplace_back(std::to_string(step)), group}});
    } else if (choice < 140) {
      for (Lease& lease : claim(1 + random() % 5)) out.push_back(std::move(lease));
    } else if (choice < 196 && !out.empty()) {
      std::swap(out[random() % out.size()], out.back());
      settle_some(out.back(), random() % (out.back().entries.size() + 1));
      must(store->release("list", out.back().token));
      out.pop_back();
    } else if (choice >= 196) {
      choice == 199 ? reopen() : clock.advance(30s);
      out.clear();
    }
  }
  clock.advance(30s);
  for (const Lease& lease : claim(SIZE_MAX)) settle_some(lease, lease.entries.size());
  for (const auto& [group, left] : model) EXPECT_THAT(left, IsEmpty()) << group;
}

TEST_F(StoreContract, ConcurrentConsumersTakeEachEntryOnce) {
  constexpr int count = 2000;
  std::atomic<int> settled = 0;
  std::vector<std::atomic<int>> takes(count);
  {
    std::vector<std::jthread> consumers(3);
    for (auto& consumer : consumers) {
      consumer = std::jthread{[&] {
        while (settled < count) {
          const auto leases = claim(7);
          for (const std::string& body : bodies(leases)) ++takes[std::stoul(body)];
          must(settle(leases));
          settled += static_cast<int>(bodies(leases).size());
        }
      }};
    }
    for (int at = 0; at < count; at += 2) {
      append({{std::to_string(at)}, {std::to_string(at + 1), std::to_string(at % 3)}});
    }
  }
  EXPECT_EQ(std::count(takes.begin(), takes.end(), 1), count);
}

}  // namespace
}  // namespace waybill::store
