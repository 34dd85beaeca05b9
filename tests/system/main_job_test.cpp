// From a partner's post to an application's message and an auditor's answer.
#include "system/gateway.hpp"

namespace waybill::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using MainJob = Gateway;

TEST_F(MainJob, OrderIsAcknowledgedDeliveredAnsweredAndAudited) {
  start();
  const std::string original = sample("order.x12");
  const std::string payload = post(original);
  EXPECT_EQ(verdict(payload)["state"].text(), "accepted");

  const Json item = partner.get("/mailbox")["items"][0];
  const std::string mailbox_path = "/mailbox/" + item["id"].text();
  EXPECT_EQ(item["answers"].text(), payload);
  EXPECT_THAT(partner.get(mailbox_path).body, AllOf(HasSubstr("ST*997*"), HasSubstr("AK9*A*1*1*1~")));
  EXPECT_EQ(partner.request("DELETE", mailbox_path).status, 204);
  EXPECT_THAT(partner.get("/mailbox")["items"].items(), IsEmpty());
  EXPECT_EQ(partner.get(mailbox_path).status, 404);

  const Json request = receive("orders", 1).front();
  const std::string id = request["id"].text();
  EXPECT_EQ(request["body"]["specversion"].text(), "1.0");
  EXPECT_EQ(request["body"]["id"].text(), id);
  EXPECT_EQ(request["body"]["type"].text(), "order");
  EXPECT_EQ(request["body"]["subject"].text(), "4500020001");
  EXPECT_EQ(request["body"]["data"]["number"].text(), "4500020001");
  EXPECT_EQ(settle("orders", {request}).status, 200);

  const std::string answer = read(project_path("samples/messages/order-response.json"));
  const Answer reply =
      app.post("/api/v1/queues/" + request["reply_to"].text() + "/messages?correlation_id=" + id, answer);
  EXPECT_EQ(reply.status, 201);

  EXPECT_THAT(search("4500020001").each("id"), ElementsAre(id));
  const Answer found = document(id);
  EXPECT_EQ(found["state"].text(), "taken");
  EXPECT_THAT(found["timeline"].each("event"),
              ElementsAre("received", "checked", "acknowledged", "queued", "collected", "taken", "replied"));
  EXPECT_THAT(found["timeline"].each("actor"), ElementsAre("partner acme", "gateway", "gateway", "gateway",
                                                           "partner acme", "app erp", "app erp"));
  EXPECT_EQ(document(id + "/original").body, original);
  EXPECT_THAT(
      original.substr(std::stoul(found["offset_bytes"].text()), std::stoul(found["size_bytes"].text())),
      ::testing::MatchesRegex("ST\\*850.*SE\\*[0-9]+\\*[0-9]+~"));
  EXPECT_EQ(found["timeline"][6]["reply"].text(), reply["id"].text());
  EXPECT_EQ(document(reply["id"].text())["parent"].text(), id);
  EXPECT_EQ(document(reply["id"].text() + "/original").body, answer);

  stop();
  const Outcome audit = run_waybill({"audit", "verify", "--home", home()});
  EXPECT_EQ(audit.status, 0);
  EXPECT_THAT(audit.out, HasSubstr("3 stored documents, 0 faults"));
}

TEST_F(MainJob, EdifactOrderGetsAContrlAndTheMessageThatMapRunPrints) {
  start();
  const std::string id = post(sample("order.edifact"));
  EXPECT_THAT(acknowledgement(id),
              AllOf(HasSubstr("CONTRL"), HasSubstr("+5412345000013:14+4012345000016:14+7")));
  const Json event = receive("orders", 1).front()["body"];
  EXPECT_EQ(event["type"].text(), "order");
  const Outcome mapped = run_waybill({"map", "run", "--home", home(), "--partner", "acme",
                                      home() + "/maps/edifact-orders-order.jsonata", "-"},
                                     sample("order.edifact"));
  EXPECT_EQ(event["data"].text() + '\n', mapped.out);
}

TEST_F(MainJob, InvoiceIsCheckedAgainstTheSchemaThatThePartnersFileNames) {
  start();
  const std::string invoice = sample("invoice.xml");
  const Json faulty = verdict(post(replaced(invoice, "<cbc:IssueDate>", "<cbc:IssueDate>soon")));
  EXPECT_EQ(faulty["state"].text(), "rejected");
  EXPECT_THAT(faulty["diagnostics"][0]["path"].text(), HasSubstr("IssueDate"));
  post(invoice);
  const Json event = receive("invoices", 1).front()["body"];
  EXPECT_EQ(event["type"].text(), "invoice");
  EXPECT_THAT(search(event["subject"].text()).each("state"), ElementsAre("rejected", "queued"));

  const auto official = shared_path("data/reference/ubl-2.1/maindoc/UBL-Invoice-2.1.xsd");
  if (!official) GTEST_SKIP() << "the official schemas are not beside the checkout";
  stop();
  edit("partners/acme.toml", "schemas/ubl/invoice.xsd", official->native());
  start();
  EXPECT_EQ(verdict(post(invoice + '\n'))["state"].text(), "accepted");
  const auto both = receive("invoices", 2);
  EXPECT_EQ(both[0]["body"]["data"].text(), both[1]["body"]["data"].text());
}

TEST_F(MainJob, RetriedPostMakesNoSecondMessageEvenAfterARestart) {
  start();
  const std::vector documents{sample("order.x12"), sample("order.edifact"), sample("invoice.xml")};
  std::vector<std::string> ids;
  for (const std::string& bytes : documents) {
    EXPECT_EQ(post(bytes), ids.emplace_back(post(bytes)));
    verdict(ids.back());
  }
  kill();
  start();
  for (std::size_t at = 0; at < ids.size(); ++at) EXPECT_EQ(post(documents[at]), ids[at]);
  verdict(post(x12_orders(1, {"LAST"})));
  EXPECT_EQ(depth("orders"), 3);
  EXPECT_EQ(depth("invoices"), 1);
  EXPECT_EQ(partner.get("/mailbox")["items"].items().size(), 3U);
  EXPECT_THAT(document(ids[0])["timeline"].each("event"), ::testing::Contains("received-again").Times(2));
}

TEST_F(MainJob, SamePostFromManyConnectionsAtOnceMakesOneOrder) {
  start();
  std::vector<std::string> ids(16);
  {
    std::vector<std::jthread> senders;
    senders.reserve(ids.size());
    for (std::string& id : ids) senders.emplace_back([&] { id = post(x12_orders(1, {"ONCE"})); });
  }
  EXPECT_THAT(ids, ::testing::Each(ids.front()));
  verdict(ids.front());
  EXPECT_EQ(depth("orders"), 1);
}

TEST_F(MainJob, ControlNumberIsUsedUpOnlyByAnInterchangeThatGaveAnOrder) {
  start();
  const std::string faulty = post(replaced(x12_orders(7, {"A"}), "*0.1*", "*O.1*"));
  const std::string corrected = post(x12_orders(7, {"A"}));
  const std::string reused = post(x12_orders(7, {"B"}));
  EXPECT_THAT(acknowledgement(faulty), AllOf(HasSubstr("AK9*R*1*1*0"), HasSubstr("IEA*1*000000001~")));
  EXPECT_THAT(acknowledgement(corrected), AllOf(HasSubstr("AK9*A*1*1*1"), HasSubstr("IEA*1*000000002~")));
  EXPECT_THAT(acknowledgement(reused), HasSubstr("TA1*000000007*260302*0915*R*025"));
  EXPECT_EQ(depth("orders"), 1);
  EXPECT_THAT(search("B").each("state"), ElementsAre("rejected"));
}

TEST_F(MainJob, SameOrderUnderANewControlNumberIsFlaggedAndTheGapIsReported) {
  start();
  const std::string first = post(x12_orders(1, {"A"}));
  const std::string second = post(x12_orders(4, {"B", "A"}));
  const auto messages = receive("orders", 3);
  EXPECT_EQ(messages[1]["body"]["possibleduplicateof"].text(), "");
  EXPECT_EQ(messages[2]["body"]["possibleduplicateof"].text(), first + ".1");
  EXPECT_THAT(document(first)["timeline"].each("event"), Not(::testing::Contains("gap")));
  EXPECT_THAT(document(second)["timeline"].each("missing"), ::testing::Contains("2 to 3"));
}

TEST_F(MainJob, PartnerThatWantsXmlResponsesFindsTheVerdictInItsMailbox) {
  edit("partners/acme.toml", "test = false", "xml_responses = true");
  start();
  const std::string invoice = sample("invoice.xml");
  EXPECT_THAT(acknowledgement(post(invoice)), HasSubstr("<cbc:ResponseCode>AP<"));
  EXPECT_THAT(acknowledgement(post(invoice.substr(0, 1000))), HasSubstr("<cbc:ResponseCode>RE<"));
}

TEST_F(MainJob, SampleGuideRejectsAndSampleWaiverLetsAFaultPassWhole) {
  edit("partners/acme.toml", "# guide =", "guide =");
  edit("partners/acme.toml", "# waivers =", "waivers =");
  start();
  EXPECT_THAT(acknowledgement(post(replaced(x12_orders(1, {"A"}), "*SA*", "*BK*"))),
              HasSubstr("AK4*2*92*7*BK~AK5*R"));
  const std::string description(81, 'D');
  const std::string id =
      post(replaced(x12_orders(2, {"B"}), "~CTT*1~SE*5", "~PID*F****" + description + "~CTT*1~SE*6"));
  EXPECT_THAT(acknowledgement(id), HasSubstr("AK5*E"));
  EXPECT_THAT(verdict(id)["diagnostics"].each("text"), ElementsAre(HasSubstr("waived: their descriptions")));
  EXPECT_EQ(receive("orders", 1).front()["body"]["data"]["lines"][0]["description"].text(), description);
}

TEST_F(MainJob, HomeReadsATypeOfItsOwnAndOneReleaseAsAnother) {
  write(home() + "/standards/x12/004010/899.def",
        "type 899 note\n  key note BEG03\nstructure\n  BEG! PO1 CTT\n");
  write(home() + "/maps/note.jsonata", "BEG.BEG03");
  edit("partners/acme.toml", "type = \"x12/004010/850\"", R"(type = "x12/004010/899"
map = "maps/note.jsonata"
message = "note"
queue = "scratch"
[[inbound]]
type = "x12/004030/850"
definition = "x12/004010/850")");
  start();
  post(replaced(x12_orders(1, {"OWN"}), "ST*850", "ST*899"));
  post(replaced(x12_orders(2, {"LATER"}), "*004010~", "*004030~"));
  EXPECT_THAT(acknowledgement(post(x12_orders(3, {"UNLISTED"}))), HasSubstr("AK5*R*1"));
  EXPECT_THAT(take("scratch", 1), ElementsAre("OWN"));
  EXPECT_THAT(take("orders", 1), ElementsAre("LATER"));
}

TEST_F(MainJob, BadTransactionCostsOnlyItselfAndIsStillFindable) {
  start();
  const std::string id =
      post(replaced(x12_orders(1, {"GOOD1", "BAD", "GOOD2"}), "BAD**20260302", "BAD**20260230"));
  EXPECT_EQ(verdict(id)["state"].text(), "partly-accepted");
  EXPECT_THAT(acknowledgement(id), HasSubstr("AK9*P*3*3*2"));
  EXPECT_EQ(depth("orders"), 2);
  EXPECT_THAT(take("orders", 2), ElementsAre("GOOD1", "GOOD2"));
  EXPECT_THAT(search("%20bad").each("reason"), ElementsAre(AllOf(HasSubstr("BEG05"), HasSubstr("20260230"))));
  EXPECT_THAT(document(id + "/transactions")["documents"].each("state"),
              ElementsAre("taken", "rejected", "taken"));
}

TEST_F(MainJob, NothingOfALargeInterchangeIsDeliveredIfItsTrailerIsWrong) {
  start();
  const std::string id =
      post(replaced(x12_orders(1, order_numbers(1, 5000)), "IEA*1*000000001", "IEA*1*000000002"));
  EXPECT_EQ(verdict(id)["rejected"].text(), "5000");
  verdict(post(x12_orders(2, {"NEXT"})));
  EXPECT_EQ(depth("orders"), 1);
  EXPECT_THAT(search("PO1").each("state"), ElementsAre("rejected"));
}

TEST_F(MainJob, TestTrafficKeepsToTheTestQueuesAndItsOwnNumbers) {
  start();
  const std::string order = x12_orders(1, {"TRIAL"});
  post(replaced(order, "*0*P*>", "*0*T*>"));
  const Json request = receive("orders.test", 1).front();
  EXPECT_EQ(depth("orders"), 0);
  EXPECT_EQ(request["reply_to"].text(), "replies.test");
  const std::string query = "/messages?correlation_id=" + request["id"].text();
  EXPECT_EQ(app.post("/api/v1/queues/replies" + query, "{}").status, 400);
  EXPECT_EQ(app.post("/api/v1/queues/replies.test" + query, "{}").status, 201);
  EXPECT_EQ(verdict(post(order))["state"].text(), "accepted");
  EXPECT_EQ(depth("orders"), 1);
}

TEST_F(MainJob, PartnerInTestCanSendTheSameFileAgainOncePromoted) {
  edit("partners/acme.toml", "test = false", "test = true");
  start();
  verdict(post(x12_orders(1, {"A"})));
  EXPECT_EQ(depth("orders"), 0);
  stop();
  edit("partners/acme.toml", "test = true", "test = false");
  start();
  verdict(post(x12_orders(1, {"A"})));
  EXPECT_EQ(depth("orders"), 1);
  EXPECT_EQ(depth("orders.test"), 1);
}

TEST_F(MainJob, MapSeesThePartnersValuesExactly) {
  edit("partners/acme.toml", "[identity]", "[values]\nrate = 0.12345678901234567891\n\n[identity]");
  write(home() + "/maps/x12-850-order.jsonata",
        "[$partner.id, $partner.values.rate, PO1_loop.PO1.(PO102 * PO104)]");
  start();
  post(x12_orders(1, {"A"}));
  EXPECT_THAT(app.post("/api/v1/queues/orders/receive?wait=60").body,
              HasSubstr(R"(["acme",0.12345678901234567891,0.3])"));
}

TEST_F(MainJob, TenThousandOrdersOfTheSharedWorkloadGoThroughInOnePost) {
  const auto generator = shared_path("tools/workload.py");
  if (!generator) GTEST_SKIP() << "the workload generator is not beside the checkout";
  start();
  for (const char* kind : {"x12-850", "edifact-orders"}) {
    const std::string bytes = Process{{"python3", *generator, kind, "--documents", "10000"}}.wait().out;
    const std::string id = post(bytes);
    EXPECT_EQ(verdict(id)["accepted"].text(), "10000");
    const auto subjects = take("orders", 10'000);
    EXPECT_EQ(std::ranges::adjacent_find(subjects, std::greater_equal{}), subjects.end());
    EXPECT_TRUE(document(id + "/original").body == bytes);
    EXPECT_THAT(acknowledgement(id), Not(IsEmpty()));
  }
  EXPECT_EQ(depth("orders"), 0);
}

}  // namespace
}  // namespace waybill::testing
