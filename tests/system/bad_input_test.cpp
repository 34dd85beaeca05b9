// Each mistake gets a message that names its cause, nothing is lost, and the server stays up.
#include "system/gateway.hpp"

namespace waybill::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

class BadInput : public Gateway {
 protected:
  [[nodiscard]] std::string post_head(std::string_view more) const {
    return "POST /documents HTTP/1.1\r\nAuthorization: Bearer " + partner.token + "\r\n" + std::string{more} +
           "\r\n";
  }

  void add_second_partner() const {
    std::string file = read(home() + "/partners/acme.toml");
    file = replaced(replaced(file, "ACMERETAIL", "OTHER"), "5412345000013", "5400000000001");
    write(home() + "/partners/other.toml", replaced(file, "5412345000013", "5400000000001"));
  }
};

void expect_problem(const Answer& answer, long status, std::string_view detail) {
  EXPECT_EQ(answer.status, status) << answer.body;
  EXPECT_EQ(answer.content_type, "application/problem+json");
  EXPECT_THAT(answer["detail"].text(), HasSubstr(detail));
}

TEST_F(BadInput, WhoeverLacksTheRightIsRefusedAndRecorded) {
  add_second_partner();
  const std::string removed = token("partner", "other");
  std::filesystem::remove(home() + "/partners/other.toml");
  start();
  const std::string order = x12_orders(1, {"A"});
  expect_problem(Client{partner.port}.post("/documents", order), 401, "no token");
  expect_problem(Client{partner.port, "wb_wrong"}.post("/documents", order), 401, "unknown");
  expect_problem(Client{partner.port, removed}.post("/documents", order), 403, "partners/other.toml");
  expect_problem(Client{partner.port, app.token}.post("/documents", order), 403, "role app");
  expect_problem(Client{app.port, partner.token}.get("/api/v1/documents?q=A"), 403, "role partner");
  expect_problem(app.get("/api/v1/documents?q=A"), 403, "role app");
  expect_problem(auditor.post("/api/v1/queues/orders/receive"), 403, "role auditor");
  expect_problem(app.post("/api/v1/queues/replies/receive"), 403, "only the gateway");
  const Client narrow{app.port, token("app", "billing", {"--queue", "invoices"})};
  expect_problem(narrow.post("/api/v1/queues/orders/receive"), 403, "may not use the queue orders");
  EXPECT_EQ(narrow.post("/api/v1/queues/invoices.test/receive").status, 200);

  const Json refusals = auditor.get("/api/v1/refusals")["refusals"];
  EXPECT_EQ(refusals.items().size(), 9U);
  EXPECT_EQ(refusals[0]["actor"].text(), "app billing");
  EXPECT_EQ(refusals[8]["step"].text(), "authentication");
  EXPECT_THAT(auditor.get("/api/v1/documents")["documents"].items(), IsEmpty());
}

TEST_F(BadInput, FloodOfStrangersIsRecordedWithinABoundAndHidesNoPartner) {
  start();
  for (int attempt = 0; attempt < 100; ++attempt) EXPECT_EQ(Client{partner.port}.get("/mailbox").status, 401);
  expect_problem(partner.post("/documents"), 400, "empty");
  const Json refusals = auditor.get("/api/v1/refusals")["refusals"];
  EXPECT_LE(refusals.items().size(), 61U);
  EXPECT_EQ(refusals[0]["actor"].text(), "partner acme");
}

TEST_F(BadInput, RevokedTokenStopsWorkingAtOnce) {
  start();
  const Client late{auditor.port, token("auditor", "late")};
  EXPECT_EQ(late.get("/api/v1/documents").status, 200);
  const std::string list = run_waybill({"token", "list", "--home", home()}).out;
  const std::string id = list.substr(list.rfind('\n', list.find("late")) + 1, 12);
  EXPECT_EQ(run_waybill({"token", "revoke", "--home", home(), id}).status, 0);
  EXPECT_EQ(late.get("/api/v1/documents").status, 401);
  EXPECT_EQ(auditor.get("/api/v1/documents").status, 200);
}

TEST_F(BadInput, PartnerCanNeitherSpeakAsAnotherNorSeeItsDocuments) {
  add_second_partner();
  start();
  const Client other{partner.port, token("partner", "other")};
  for (const char* name : {"order.x12", "order.edifact", "invoice.xml"}) {
    const std::string forged = other.post("/documents", sample(name))["id"].text();
    ASSERT_TRUE(eventually([&] { return document(forged)["state"].text() == "rejected"; })) << name;
    const std::string genuine = post(sample(name));
    EXPECT_EQ(verdict(genuine)["state"].text(), "accepted") << name;
    expect_problem(other.get("/documents/" + genuine), 404, "no document");
  }
  EXPECT_EQ(depth("orders"), 2);
  const std::string item = "/mailbox/" + partner.get("/mailbox")["items"][0]["id"].text();
  expect_problem(other.get(item), 404, "no item");
  expect_problem(other.request("DELETE", item), 404, "no item");
  EXPECT_EQ(partner.get(item).status, 200);
}

TEST_F(BadInput, MalformedOrCutOffFileIsKeptWithItsDiagnosis) {
  start();
  std::vector<std::string> files{"%PDF-1.7 \xFF\xFE not a document", "ISA*00*"};
  for (const char* name : {"order.x12", "order.edifact", "invoice.xml"})
    files.push_back(sample(name).substr(0, 400));
  for (const std::string& file : files) {
    const std::string id = post(file);
    EXPECT_EQ(verdict(id)["state"].text(), "rejected") << file;
    EXPECT_NE(verdict(id)["diagnostics"][0]["message"].text(), "") << file;
    EXPECT_EQ(document(id + "/original").body, file);
  }
  EXPECT_EQ(depth("orders") + depth("invoices"), 0);
}

TEST_F(BadInput, FileRejectedThroughOurOwnSettingsCanBeSentAgain) {
  edit("partners/acme.toml", "ACMERETAIL", "MISTYPED");
  start();
  EXPECT_THAT(verdict(post(x12_orders(1, {"A"})))["diagnostics"][0]["text"].text(), HasSubstr("ACMERETAIL"));
  stop();
  edit("partners/acme.toml", "MISTYPED", "ACMERETAIL");
  start();
  EXPECT_EQ(verdict(post(x12_orders(1, {"A"})))["state"].text(), "accepted");
}

TEST_F(BadInput, UploadThatBreaksOffIsKeptButNeverRead) {
  start();
  for (const int count : {1, 40'000}) {
    const std::string order = x12_orders(count, order_numbers(1, count));
    const RawConnection sender{partner.port};
    sender.send(post_head("Content-Length: 99999999\r\n") + order);
    sender.end_sending();
    EXPECT_THAT(sender.read_through(), AllOf(StartsWith("HTTP/1.1 400"), HasSubstr("kept as document")));
    const Json kept = auditor.get("/api/v1/documents")["documents"][0];
    EXPECT_EQ(kept["state"].text(), "incomplete");
    EXPECT_TRUE(document(kept["id"].text() + "/original").body == order);
  }
  EXPECT_EQ(verdict(post(x12_orders(1, {"PO1"})))["state"].text(), "accepted");
  EXPECT_EQ(depth("orders"), 1);
}

TEST_F(BadInput, BodyOverTheLimitIsRefusedBeforeItIsSent) {
  edit("gateway.toml", "[queues.orders]", "[limits]\nbody_max_bytes = 1000\n[queues.orders]");
  start();
  const RawConnection sender{partner.port};
  sender.send(post_head("Content-Length: 1001\r\nExpect: 100-continue\r\n"));
  EXPECT_THAT(sender.read_through("}\n"), AllOf(StartsWith("HTTP/1.1 413"), HasSubstr("1000 bytes")));
  const std::string big(2'000'000, 'x');
  expect_problem(partner.post("/documents", big), 413, "1000 bytes");
  expect_problem(partner.request("POST", "/documents", big, {"Transfer-Encoding: chunked"}), 413,
                 "1000 bytes");
}

TEST_F(BadInput, ChunkedAndPipelinedRequestsAreReadWhole) {
  start();
  const std::string order = x12_orders(1, {"A"});
  const RawConnection sender{partner.port};
  sender.send(post_head("Transfer-Encoding: chunked\r\nExpect: 100-Continue\r\n"));
  EXPECT_THAT(sender.read_through("\r\n\r\n"), StartsWith("HTTP/1.1 100"));
  for (const char byte : order) sender.send(std::string{"1\r\n"} + byte + "\r\n");
  sender.send("0\r\n\r\nGET /healthz HTTP/1.1\r\nConnection: close\r\n\r\n");
  EXPECT_THAT(sender.read_through(), AllOf(StartsWith("HTTP/1.1 202"), HasSubstr("ready")));
  EXPECT_THAT(take("orders", 1), ElementsAre("A"));
}

TEST_F(BadInput, MalformedRequestsGetAProblemAndTheServerStaysUp) {
  start();
  const std::vector<std::pair<std::string, std::string>> cases{
      {"ISA*00*no head at all\r\n\r\n", "400"},
      {"GET /a<b> HTTP/1.1\r\n\r\n", "400"},
      {"GET /healthz HTTP/1.1\r\nX: " + std::string(20'000, 'x') + "\r\n\r\n", "431"},
      {post_head("Content-Length: 5\r\nTransfer-Encoding: chunked\r\n"), "400"},
      {post_head("Transfer-Encoding: chunked\r\n") + "zz\r\n", "400"},
  };
  for (const auto& [request, status] : cases) {
    const RawConnection client{partner.port};
    client.send(request);
    EXPECT_THAT(client.read_through(), AllOf(StartsWith("HTTP/1.1 " + status), HasSubstr("problem+json")))
        << request;
  }
  expect_problem(partner.get("/documents"), 405, "POST");
  expect_problem(partner.get("/api/v1/documents"), 404, "no route");
  expect_problem(app.post("/api/v1/queues/odrers/receive"), 404, "odrers");
  expect_problem(app.post("/api/v1/queues/orders/receive?max=0"), 400, "max must be");
  expect_problem(app.post("/api/v1/queues/orders/receive?wait=nan"), 400, "wait must be");
  expect_problem(app.post("/api/v1/queues/orders/ack", R"({"receipts": "1-1"})"), 400, "receipts");
  expect_problem(app.post("/api/v1/queues/orders/ack", R"({"receipts": ["x"]})"), 400, "not a receipt");
  expect_problem(app.post("/api/v1/queues/orders/receive", R"({"max": 5})"), 400, "in the query");
  expect_problem(partner.request("POST", "/documents", "x", {"Content-Encoding: gzip"}), 400, "compressed");
  expect_problem(auditor.get("/api/v1/documents?query=1"), 400, "unknown parameter \"query\"");
  expect_problem(document("..%2F..%2Fkeys/original"), 404, "no document");
  EXPECT_EQ(auditor.get("/healthz").status, 200);
}

TEST_F(BadInput, MistakesInTheHomeAreAllNamedWithTheirPlaceAndNothingIsServed) {
  edit("partners/acme.toml", "test = false", "tset = true");
  write(home() + "/maps/x12-850-order.jsonata", "{\n  \"number\": BEG.BEG03,,\n}");
  write(home() + "/maps/edifact-orders-order.jsonata", "$uppercas(BGM.BGM02)");
  const Outcome outcome = run_waybill({"serve", "--home", home(), "--partner-port", "0", "--api-port", "0"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("acme.toml:6: unknown key \"tset\"; did you mean \"test\"?"),
                    HasSubstr("x12-850-order.jsonata:2:"), HasSubstr("edifact-orders-order.jsonata:1:")));
}

TEST_F(BadInput, SecondServerOrInitLeavesARunningHomeAlone) {
  start();
  const std::string key = read(home() + "/keys/private-key.pem");
  EXPECT_THAT(run_waybill({"serve", "--home", home()}).err, HasSubstr("another waybill"));
  EXPECT_THAT(run_waybill({"init", home()}).err, HasSubstr("exists already"));
  EXPECT_THAT(run_waybill({"token", "create", "--home", home(), "--role", "partner", "--name", "acne"}).err,
              HasSubstr("unknown partner"));
  EXPECT_EQ(read(home() + "/keys/private-key.pem"), key);
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(home() + "/keys/private-key.pem").permissions(),
            perms::owner_read | perms::owner_write);
  EXPECT_EQ(Process({"grep", "-r", partner.token, home()}).wait().status, 1);
  EXPECT_EQ(verdict(post(x12_orders(1, {"A"})))["state"].text(), "accepted");
}

}  // namespace
}  // namespace waybill::testing
