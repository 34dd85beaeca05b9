// Whatever got a 202 arrives once, however the process ends and whatever the disk does.
#include <random>

#include "store/rocks_store.hpp"
#include "store/unit_of_work.hpp"
#include "system/gateway.hpp"

namespace waybill::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Recovery : public Gateway {
 protected:
  /// Makes each 850 take long to map, so that a kill surely falls between 202 and delivery.
  void slow_down_the_map(int steps) const {
    write(home() + "/maps/x12-850-order.jsonata",
          "{\"busy\": $sum([1.." + std::to_string(steps) + "].($ * 2))}");
  }

  template <class Change>
  void tamper(Change change) const {
    const auto store = must(store::open_rocks_store({home() + "/data/store"}));
    store::UnitOfWork work{*store};
    change(work);
    must(store::commit_and_wait(std::move(work)));
  }

  [[nodiscard]] Outcome audit() const { return run_waybill({"audit", "verify", "--home", home()}); }
};

TEST_F(Recovery, KillBetween202AndDeliveryLosesNothing) {
  slow_down_the_map(3'000'000);
  start();
  const auto numbers = order_numbers(1, 500);
  const std::string id = post(x12_orders(1, numbers));
  const std::string waiting = post(sample("invoice.xml"));
  ASSERT_EQ(depth("orders"), 0);
  kill();

  slow_down_the_map(1);
  start();
  verdict(waiting);
  EXPECT_EQ(take("orders", numbers.size()), numbers);
  EXPECT_EQ(depth("orders"), 0);
  EXPECT_EQ(depth("invoices"), 1);
  EXPECT_THAT(partner.get("/mailbox")["items"].each("answers"), ElementsAre(id));
}

TEST_F(Recovery, LargePayloadGoesOnFromItsCursorAfterEachStop) {
  slow_down_the_map(3000);
  auto numbers = order_numbers(1, 20'000);
  start();
  const std::string id = post(replaced(x12_orders(1, numbers), "PO19999**20260302", "PO19999**20260230"));
  std::erase(numbers, "PO19999");
  for (const int signal : {SIGKILL, SIGTERM, SIGKILL}) {
    const int before = depth("orders");
    ASSERT_TRUE(eventually([&] { return depth("orders") > before; }));
    ASSERT_LT(depth("orders"), std::ssize(numbers));
    server->stop(signal);
    start();
  }
  kill();
  slow_down_the_map(1);
  start();
  verdict(post(sample("invoice.xml")));
  EXPECT_EQ(depth("orders"), std::ssize(numbers));
  EXPECT_TRUE(take("orders", numbers.size()) == numbers);
  EXPECT_THAT(partner.get("/mailbox")["items"].each("answers"), ElementsAre(id));
  stop();
  EXPECT_EQ(audit().status, 0);
}

TEST_F(Recovery, SendersThatRetryThroughRepeatedKillsGetEachOrderThroughOnce) {
  std::mt19937 random{11};
  std::vector<int> next{1'000'000, 2'000'000, 3'000'000, 4'000'000};
  std::vector<std::string> expected;
  const auto order = [](int number) { return x12_orders(number, order_numbers(number, 1)); };
  for (int round = 0; round < 5; ++round) {
    start();
    std::vector<std::jthread> senders;
    senders.reserve(next.size());
    for (int& number : next) {
      senders.emplace_back([&] {
        while (partner.post("/documents", order(number)).status == 202) ++number;
      });
    }
    std::this_thread::sleep_for(std::chrono::milliseconds{20 + random() % 100});
    kill();
  }
  start();
  for (const int last : next) {
    verdict(post(order(last)));
    std::ranges::move(order_numbers(last - last % 1'000'000, last % 1'000'000 + 1),
                      std::back_inserter(expected));
  }
  verdict(post(sample("invoice.xml")));
  ASSERT_EQ(depth("orders"), std::ssize(expected));
  std::map<char, std::vector<std::string>> by_sender;
  for (const std::string& subject : take("orders", expected.size()))
    by_sender[subject.at(2)].push_back(subject);
  std::vector<std::string> arrived;
  for (const auto& [sender, subjects] : by_sender)
    arrived.insert(arrived.end(), subjects.begin(), subjects.end());
  EXPECT_EQ(arrived, expected);
  stop();
  EXPECT_EQ(audit().status, 0);
}

TEST_F(Recovery, AcknowledgedMessageStaysGoneAndLeasedOneComesBack) {
  start();
  post(x12_orders(1, {"DONE", "LEASED"}));
  const auto messages = receive("orders", 2);
  ASSERT_EQ(settle("orders", {messages[0]}).status, 200);
  kill();
  start();
  EXPECT_EQ(receive("orders", 1).front()["id"].text(), messages[1]["id"].text());
  EXPECT_EQ(depth("orders"), 1);
  EXPECT_EQ(settle("orders", {messages[1]}).status, 409);
}

TEST_F(Recovery, FullDiskGets503AndLosesNothingThatGot202) {
  start({"prlimit", "--fsize=300000"});
  int confirmed = 0;
  Answer answer;
  while (
      (answer = partner.post("/documents", x12_orders(confirmed + 1, order_numbers(confirmed, 1)))).status ==
      202) {
    ASSERT_LT(++confirmed, 10'000);
  }
  EXPECT_EQ(answer.status, 503);
  EXPECT_EQ(auditor.get("/healthz").status, 503);
  EXPECT_EQ(document(search("PO0")[0]["id"].text()).status, 200);
  stop();
  start();
  EXPECT_EQ(take("orders", confirmed), order_numbers(0, confirmed));
}

TEST_F(Recovery, DamagedPayloadIsSetAsideAndThoseAroundItFlow) {
  slow_down_the_map(3'000'000);
  start();
  post(x12_orders(1, order_numbers(1, 100)));
  const std::string damaged = post(x12_orders(2, {"DAMAGED"}));
  post(x12_orders(3, {"AFTER"}));
  kill();
  std::string good_part;
  tamper([&](store::UnitOfWork& work) {
    good_part = must(work.store().blob_part(damaged, 0)).value();
    work.put_blob_part(damaged, 0, good_part.substr(1));
  });
  slow_down_the_map(1);
  start();
  EXPECT_EQ(take("orders", 101).back(), "AFTER");
  EXPECT_THAT(auditor.get("/api/v1/held")["documents"].each("reason"), ElementsAre(HasSubstr("damaged")));
  EXPECT_EQ(document(damaged + "/original").status, 503);
  stop();
  EXPECT_THAT(audit().out, AllOf(HasSubstr(damaged), HasSubstr("1 faults")));
  EXPECT_EQ(audit().status, 1);

  tamper([&](store::UnitOfWork& work) { work.put_blob_part(damaged, 0, good_part); });
  start();
  EXPECT_THAT(take("orders", 1), ElementsAre("DAMAGED"));
  EXPECT_EQ(auditor.get("/api/v1/held")["documents"].text(), "[]");
}

}  // namespace
}  // namespace waybill::testing
