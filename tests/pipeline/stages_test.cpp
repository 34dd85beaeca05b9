// What takes days to show in a running gateway, on a real store with a clock that the test moves.
#include <gtest/gtest.h>

#include <sstream>

#include "pipeline/control_numbers.hpp"
#include "pipeline/intake.hpp"
#include "pipeline/pipeline.hpp"
#include "repository/stored_json.hpp"
#include "store/rocks_store.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace waybill::pipeline {
namespace {

using namespace std::chrono_literals;
using testing::must;

class Stages : public ::testing::Test {
 protected:
  testing::TemporaryFolder folder;
  testing::ManualClock clock;
  std::unique_ptr<store::Store> store = must(store::open_rocks_store({folder.path(), &clock}));
  store::UnitOfWork work{*store};
};

TEST_F(Stages, IncomingNumberIsUsedOnlyWithinItsWindowAndItsSeries) {
  const translator::InterchangeId id{"x12", {"AB", "C"}, {"US", "ZZ"}, "1"};
  must(mark_used(work, id, clock.now()));
  EXPECT_TRUE(must(is_used(work, id, clock.now() - 24h)));
  EXPECT_FALSE(must(is_used(work, id, clock.now() + 1ms)));
  EXPECT_FALSE(must(is_used(work, {"x12", {"A", "BC"}, {"US", "ZZ"}, "1"}, {})));
  EXPECT_FALSE(must(is_used(work, {"x12", {"AB", "C"}, {"US", "ZZ"}, "1", true}, {})));
}

TEST_F(Stages, GapsAllowForRolloverAndLateArrivals) {
  const std::vector<std::pair<std::string, std::optional<Gap>>> arrivals{
      {"999999995", {}}, {"999999996", {}},        {"999999998", Gap{999'999'997, 999'999'997}},
      {"999999997", {}}, {"999999999", {}},        {"1", {}},
      {"REF-7", {}},     {"000000005", Gap{2, 4}}, {"6", {}}};
  for (const auto& [number, gap] : arrivals) {
    EXPECT_EQ(must(mark_used(work, {"x12", {"A", "ZZ"}, {"B", "ZZ"}, number}, clock.now())), gap) << number;
  }
}

TEST_F(Stages, NumberIsFreeAgainOnlyOnceItsCounterHasRolledOver) {
  // Each number with "!" after it must be refused as a duplicate.
  for (const std::string arrivals :
       {"1 2 5000 1! 9998 9999 1 1! 9999! 9998! 2 5000 9998 9999 1", "1 9 1! 99 1! 999 1! 9000 1!",
        "1 2 9999 1 10000 2! 9999! 10001 10000!", "1 999999999 1 999999999! 2", "0 0! 1 0!"}) {
    std::istringstream words{arrivals};
    for (std::string word; words >> word;) {
      const translator::InterchangeId id{
          "x12", {arrivals, "ZZ"}, {"B", "ZZ"}, word.substr(0, word.find('!'))};
      ASSERT_EQ(must(is_used(work, id, {})), word.ends_with('!'))
          << word << " at " << words.tellg() << " of " << arrivals;
      if (!word.ends_with('!')) must(mark_used(work, id, clock.now()));
    }
  }
}

TEST_F(Stages, OutgoingNumbersRollOverAndTwoUnitsCannotShareOne) {
  repository::put_count(work, "control/out/acme/x12/P", 999'999'998);
  EXPECT_EQ(must(next_control_number(work, "acme", "x12", false)), 999'999'999U);
  EXPECT_EQ(must(next_control_number(work, "acme", "x12", false)), 1U);

  store::UnitOfWork rival{*store};
  EXPECT_EQ(must(next_control_number(work, "acme", "x12", true)), 1U);
  EXPECT_EQ(must(next_control_number(rival, "acme", "x12", true)), 1U);
  EXPECT_TRUE(store::commit_and_wait(std::move(rival)));
  EXPECT_FALSE(store::commit_and_wait(std::move(work)));
}

TEST_F(Stages, PartsOfAnUploadThatNeverEndedAreErasedAndThoseOfOneThatDidAreKept) {
  for (const char* id : {"ORPHAN", "ENDED"}) {
    work.put_blob_part(id, 0, "part");
    work.append(std::string{uploads_list}, {.body = id, .due = clock.now() + 24h});
  }
  work.put("upload/ORPHAN", "");
  must(store::commit_and_wait(std::move(work)));

  const config::Home home;
  const auto pipeline = must(Pipeline::start({*store, clock, home}));
  clock.advance(24h);
  EXPECT_TRUE(testing::eventually([&] { return !must(store->blob_part("ORPHAN", 0)); }));
  EXPECT_EQ(must(store->blob_part("ENDED", 0)), "part");
}

TEST_F(Stages, OneGroupsLongWorkDelaysNoOtherGroup) {
  for (const char* group : {"slow", "slow", "quick"}) work.append("list", {"entry", group});
  must(store::commit_and_wait(std::move(work)));
  std::atomic<int> slow_started = 0;
  std::atomic<bool> quick_done = false;
  const Stage stage{
      *store, {"list", {30s, 1}, 3}, [&](const store::Lease& lease, const std::stop_token& stop) {
        if (lease.group == "quick") quick_done = true;
        if (lease.group == "slow") ++slow_started;
        while (lease.group == "slow" && !stop.stop_requested()) std::this_thread::sleep_for(1ms);
        return Result<>{};
      }};
  EXPECT_TRUE(testing::eventually([&] { return quick_done && slow_started > 0; }));
  EXPECT_EQ(slow_started, 1);
}

}  // namespace
}  // namespace waybill::pipeline
