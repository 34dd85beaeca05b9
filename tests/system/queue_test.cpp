// What an application can count on.
#include <future>

#include "system/gateway.hpp"

namespace waybill::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Queues : public Gateway {
 protected:
  Queues() { start(); }

  void put(std::string_view body) const {
    ASSERT_EQ(app.post("/api/v1/queues/scratch/messages", body).status, 201);
  }
  std::vector<Json> poll(const std::string& query = "") const {
    return app.post("/api/v1/queues/scratch/receive" + query)["messages"].items();
  }
};

TEST_F(Queues, LongPollEndsEmptyOrWithTheMessageThatArrives) {
  EXPECT_THAT(poll("?wait=0.05"), IsEmpty());
  auto waiting = std::async(std::launch::async, [&] { return poll("?wait=200"); });
  std::this_thread::sleep_for(std::chrono::milliseconds{100});
  put(R"({"n": 1.10})");
  EXPECT_EQ(waiting.get().at(0)["body"]["n"].text(), "1.1");
}

TEST_F(Queues, UnacknowledgedMessageComesBackWithItsIdAndItsOldReceiptIsStale) {
  put("1");
  const Json first = poll("?lease=0.1").at(0);
  const Json again = poll("?wait=60").at(0);
  EXPECT_EQ(again["id"].text(), first["id"].text());
  EXPECT_THAT(poll(), IsEmpty());

  put("2");
  const Answer mixed = settle("scratch", {first, poll().at(0)});
  EXPECT_EQ(mixed.status, 409);
  EXPECT_EQ(mixed["stale"][0].text(), first["receipt"].text());
  EXPECT_EQ(depth("scratch"), 1);
  EXPECT_EQ(settle("scratch", {again, again}).status, 200);
  EXPECT_EQ(depth("scratch"), 0);
}

TEST_F(Queues, LeaseCanBeRenewedOrReleased) {
  put("1");
  put("2");
  const Json first = poll().at(0);
  EXPECT_EQ(settle("scratch", {first}, "release").status, 200);
  EXPECT_EQ(settle("scratch", {first}, "renew").status, 409);
  const Json again = poll("?lease=3600").at(0);
  EXPECT_EQ(again["body"].text(), "1");
  EXPECT_EQ(settle("scratch", {poll().at(0)}).status, 200);
  EXPECT_EQ(settle("scratch", {again}, "renew?lease=0.05").status, 200);
  EXPECT_EQ(poll("?wait=60").at(0)["body"].text(), "1");
}

TEST_F(Queues, ReaderThatHungUpWhileWaitingIsGivenNothing) {
  {
    const RawConnection reader{app.port};
    reader.send("POST /api/v1/queues/scratch/receive?wait=200&lease=3600 HTTP/1.1\r\nAuthorization: Bearer " +
                app.token + "\r\n\r\n");
    ASSERT_EQ(depth("scratch"), 0);
  }
  put("1");
  EXPECT_EQ(poll("?wait=60").size(), 1U);
}

TEST_F(Queues, ReaderWhoseTokenIsRevokedWhileItWaitsIsGivenNothing) {
  const RawConnection reader{app.port};
  reader.send("POST /api/v1/queues/scratch/receive?wait=200 HTTP/1.1\r\nAuthorization: Bearer " + app.token +
              "\r\n\r\n");
  ASSERT_EQ(depth("scratch"), 0);
  std::filesystem::remove_all(home() + "/keys/tokens");
  app.token = token("app", "another");
  put("1");
  EXPECT_THAT(reader.read_through("}\n"), HasSubstr(R"({"messages":[]})"));
}

TEST_F(Queues, PlainQueueCarriesAnyBytes) {
  put(std::string_view{"\xFF\0\"", 3});
  put("plain text");
  const auto messages = poll("?max=10");
  EXPECT_EQ(messages.at(0)["body_base64"].text(), "/wAi");
  EXPECT_EQ(messages.at(1)["body"].text(), "plain text");
}

TEST_F(Queues, RetriedReplyIsKeptOnceAndAWrongOneSaysWhy) {
  post(x12_orders(1, {"A"}));
  const std::string id = receive("orders", 1).front()["id"].text();
  const std::string target = "/api/v1/queues/replies/messages?correlation_id=";
  EXPECT_EQ(app.post(target + id, "{}")["id"].text(), app.post(target + id, "{}")["id"].text());
  EXPECT_THAT(app.post(target + id, "{\n]")["detail"].text(), HasSubstr("line 2"));
  EXPECT_THAT(app.post(target, "{}")["detail"].text(), HasSubstr("needs a correlation_id"));
  EXPECT_THAT(app.post("/api/v1/queues/orders/messages?correlation_id=" + id, "{}").body,
              HasSubstr("reply_to"));
  EXPECT_EQ(app.post(target + "NOSUCH.1", "{}").status, 404);
  EXPECT_EQ((Client{app.port, token("app", "other", {"--queue", "invoices"})}.post(target + id, "{}").status),
            403);

  const Json queues = Client{app.port, token("operator", "ops")}.get("/api/v1/queues")["queues"];
  EXPECT_THAT(queues.text(), HasSubstr(R"({"name":"replies","depth":1})"));
}

TEST_F(Queues, TerminationEndsALongPollAndTheProgramWithStatusZero) {
  const RawConnection reader{app.port};
  reader.send("POST /api/v1/queues/scratch/receive?wait=299 HTTP/1.1\r\nAuthorization: Bearer " + app.token +
              "\r\n\r\n");
  ASSERT_EQ(depth("scratch"), 0);
  stop();
  EXPECT_THAT(reader.read_through(), HasSubstr(R"({"messages":[]})"));
}

TEST_F(Queues, SearchPagesThroughEveryDocumentWithTheKey) {
  const std::string id = post(x12_orders(1, std::vector<std::string>(11, "A B+C")));
  verdict(id);
  const Answer first = auditor.get("/api/v1/documents?q=a+b%2Bc&limit=9");
  EXPECT_EQ(first["next"].text(), id + ".9");
  EXPECT_THAT(search("a%20b%2Bc&after=" + first["next"].text()).each("id"),
              ElementsAre(id + ".10", id + ".11"));
  EXPECT_THAT(search("A").items(), IsEmpty());
}

}  // namespace
}  // namespace waybill::testing
