// An accepted document reaches its application, or is held until it can.
#include "system/gateway.hpp"

namespace waybill::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Holds : public Gateway {
 protected:
  Holds() { write(map, R"(BEG.BEG01 = "05" ? $error("no replacements yet") : {"purpose": BEG.BEG01})"); }

  static std::string failing_order(int control_number, const std::string& number) {
    return replaced(x12_orders(control_number, {number}), "BEG*00", "BEG*05");
  }

  void mend_and_restart() {
    stop();
    write(map, R"({"purpose": BEG.BEG01})");
    start();
  }

  std::string map = home() + "/maps/x12-850-order.jsonata";
};

TEST_F(Holds, FailedMapHoldsItsOrderAndLaterOnesWithItsKeyUntilItIsMended) {
  start();
  const std::string first = post(replaced(x12_orders(1, {"STUCK", "FREE1"}), "BEG*00", "BEG*05"));
  verdict(post(x12_orders(2, {"STUCK", "FREE2"})));
  EXPECT_THAT(acknowledgement(first), HasSubstr("AK9*A*2*2*2"));
  EXPECT_EQ(depth("orders"), 2);
  EXPECT_THAT(take("orders", 2), ElementsAre("FREE1", "FREE2"));
  EXPECT_THAT(search("STUCK").each("reason"),
              ElementsAre(AllOf(HasSubstr("x12-850-order.jsonata:1:"), HasSubstr("no replacements yet")),
                          HasSubstr(first)));
  EXPECT_THAT(auditor.get("/api/v1/held")["documents"].each("key"), ElementsAre("STUCK", "STUCK"));
  stop();
  EXPECT_THAT(server->err(), HasSubstr("is held"));

  start();  // Not mended yet.
  verdict(post(x12_orders(3, {"STUCK"})));
  EXPECT_EQ(depth("orders"), 0);

  mend_and_restart();
  post(x12_orders(4, {"STUCK"}));
  const auto messages = receive("orders", 4);
  EXPECT_EQ(messages[0]["body"]["data"]["purpose"].text(), "05");
  EXPECT_TRUE(std::ranges::is_sorted(messages, {}, [](const Json& message) { return message["id"].text(); }));
  EXPECT_EQ(depth("orders"), 4);
  EXPECT_THAT(auditor.get("/api/v1/held")["documents"].items(), IsEmpty());
}

TEST_F(Holds, OperatorDiscardsOneAndOnlyWhatNothingElseBlocksGoesOn) {
  start();
  const std::string first = post(failing_order(1, "A")) + ".1";
  const std::string second = post(failing_order(2, "A")) + ".1";
  verdict(post(x12_orders(3, {"a"})));
  const Client operator_{auditor.port, token("operator", "ops")};
  const auto discard = [](const Client& client, const std::string& id) {
    return client.request("DELETE", "/api/v1/held/" + id + "?reason=corrected").status;
  };
  EXPECT_EQ(discard(auditor, second), 403);
  EXPECT_EQ(discard(operator_, second), 204);
  verdict(post(x12_orders(4, {"A"})));
  EXPECT_EQ(depth("orders"), 0);

  EXPECT_EQ(discard(operator_, first), 204);
  EXPECT_THAT(take("orders", 2), ElementsAre("a", "A"));
  EXPECT_EQ(discard(operator_, first), 409);
  EXPECT_EQ(document(first)["timeline"].items().back()["actor"].text(), "operator ops");
  mend_and_restart();
  verdict(post(x12_orders(5, {"A"})));
  EXPECT_EQ(depth("orders"), 1);
  EXPECT_THAT(auditor.get("/api/v1/held")["documents"].items(), IsEmpty());
}

TEST_F(Holds, ChainIsReleasedWholeWhenAnEarlierUploadEndedLater) {
  start();
  const std::string slow = x12_orders(1, {"A"});
  const RawConnection sender{partner.port};
  sender.send("POST /documents HTTP/1.1\r\nExpect: 100-continue\r\nAuthorization: Bearer " + partner.token +
              "\r\nContent-Length: " + std::to_string(slow.size()) + "\r\n\r\n");
  ASSERT_THAT(sender.read_through("\r\n\r\n"), HasSubstr("100 Continue"));
  post(failing_order(2, "A"));
  sender.send(slow);
  ASSERT_THAT(sender.read_through("}\n"), HasSubstr("202 Accepted"));
  verdict(post(sample("invoice.xml")));
  mend_and_restart();
  EXPECT_EQ(receive("orders", 2)[0]["body"]["data"]["purpose"].text(), "05");
}

TEST_F(Holds, RetryGetsThroughWhileAnApplicationTakesItsNeighbours) {
  start();
  post(replaced(x12_orders(1, order_numbers(1, 10'000)), "BEG*00*SA*PO10000*", "BEG*05*SA*PO10000*"));
  verdict(post(sample("invoice.xml")));
  mend_and_restart();
  int taken = 0;
  for (; taken < 9'000 && search("PO10000")[0]["state"].text() == "held"; ++taken) take("orders", 1);
  EXPECT_LT(taken, 9'000);
}

TEST_F(Holds, QueueThatStillHoldsOrdersCannotBeDropped) {
  start();
  verdict(post(sample("invoice.xml")));
  stop();
  edit("gateway.toml", "[queues.invoices]", "[queues.bills]");
  edit("partners/acme.toml", "\"invoices\"", "\"bills\"");
  const Outcome refused = run_waybill({"serve", "--home", home(), "--partner-port", "0", "--api-port", "0"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("invoices still has a depth of 1"));

  edit("gateway.toml", "[queues.bills]", "[queues.bills]\n[queues.invoices]");
  start();
  take("invoices", 1);
  stop();
  edit("gateway.toml", "[queues.invoices]", "");
  start();
  EXPECT_EQ(depth("bills"), 0);
}

}  // namespace
}  // namespace waybill::testing
