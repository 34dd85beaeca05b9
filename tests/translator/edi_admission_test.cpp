// Who may send what, control numbers, and the answers.
#include <fmt/core.h>

#include "edi_support.hpp"

namespace waybill::translator {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;
using testing::replaced;

Profile acme() {
  return {.sender = {.x12 = {{"ACMERETAIL", "ZZ"}}, .edifact = {{"5412345000013", "14"}}},
          .receiver = {.x12 = {{"NORTHWIND", "ZZ"}}, .edifact = {{"4012345000016", "14"}}},
          .types = {{"x12/004010/850"}, {"edifact/D96A/ORDERS"}, {"x12/004010/123"}}};
}

TEST(EdiAdmission, PartnerSpeaksOnlyAsItself) {
  const Profile profile = acme();
  const std::string x12 = edi_case("x12-baseline-850");
  const std::string edifact = edi_case("edifact-baseline-orders");
  EXPECT_EQ(read_edi(x12 + edifact, {.profile = &profile}).verdict.accepted, 2U);

  const auto never_asked = [](const InterchangeId&) -> Result<bool> { return Error{.message = "asked"}; };
  for (const auto& [payload, rule, answer] : std::vector<std::array<std::string, 3>>{
           {replaced(x12, "ACMERETAIL ", "OTHERRETAIL"), "sender-id", "*R*006~"},
           {replaced(x12, "ZZ*ACME", "01*ACME"), "sender-id", "*R*006~"},
           {replaced(x12, "NORTHWIND", "SOUTHWIND"), "receiver-id", "*R*009~"},
           {replaced(edifact, "5412345000013:14", "5412345000099:14"), "sender-id", "+4+23+UNB+3:1'"},
           {replaced(edifact, "4012345000016:14", "4012345000016"), "receiver-id", "+4+7+UNB+4:1'"}}) {
    const EdiOutcome outcome = read_edi(payload, {.profile = &profile, .seen_before = never_asked});
    EXPECT_EQ(outcome.rules(), rule);
    EXPECT_THAT(outcome.ack(), HasSubstr(answer));
    EXPECT_THAT(outcome.verdict.control_numbers_used, IsEmpty());
    EXPECT_EQ(outcome.trees.at(0), "");
    EXPECT_THAT(outcome.keys.at(0), HasSubstr("order=45000"));
  }
}

TEST(EdiAdmission, TypeThatIsUnlistedOrUndefinedIsUnsupported) {
  const Profile profile = acme();
  const EdiOutcome unlisted = read_edi(edi_case("x12-implied-decimals-810"), {.profile = &profile});
  EXPECT_EQ(unlisted.rules(), "unsupported-type");
  EXPECT_THAT(unlisted.ack(), HasSubstr("~AK5*R*1~"));
  EXPECT_THAT(unlisted.keys.at(0), HasSubstr("invoice=INV-70031"));

  const EdiOutcome undefined = read_edi(x12_with("AA~", "123"), {.profile = &profile});
  EXPECT_THAT(undefined.text(),
              HasSubstr("no definition of x12/004010/123, so it cannot be checked [unsupported-type]"));
  EXPECT_EQ(undefined.verdict.rejected, 1U);
  for (const char* id : {"elements", "../850"}) EXPECT_EQ(read_edi(x12_with("AA~", id)).verdict.rejected, 1U);
}

TEST(EdiAdmission, BuiltInTypesHaveASubject) {
  EXPECT_EQ(*built_in_subject("x12/004010/850"), "order");
  EXPECT_EQ(*built_in_subject("xml/ubl/Invoice"), "invoice");
  EXPECT_EQ(*built_in_subject("x12/004010/123"), std::nullopt);
  EXPECT_EQ(*built_in_subject("service/x12"), std::nullopt);
}

TEST(EdiControlNumbers, NumberOfAnEarlierPayloadIsADuplicate) {
  const std::string payload = edi_case("x12-baseline-850");
  const std::vector<InterchangeId> used = read_edi(payload).verdict.control_numbers_used;
  ASSERT_EQ(used,
            (std::vector<InterchangeId>{{"x12", {"ACMERETAIL", "ZZ"}, {"NORTHWIND", "ZZ"}, "000000001"}}));

  const Options options{.seen_before = [&](const InterchangeId& id) { return id == used.front(); }};
  EXPECT_EQ(read_edi(payload, options).rules(), "duplicate-control-number");
  EXPECT_EQ(read_edi(replaced_everywhere(payload, "000000001", "1"), options).verdict.accepted, 0U);
  EXPECT_EQ(read_edi(replaced(payload, "*0*P*", "*0*T*"), options).verdict.accepted, 1U);
}

TEST(EdiControlNumbers, WhollyRejectedInterchangeCanBeSentAgain) {
  const std::string sound = edi_case("x12-baseline-850");
  const EdiOutcome outcome = read_edi(replaced(sound, "9.5", "9,5") + sound);
  EXPECT_EQ(outcome.rules(), "element-type");
  EXPECT_EQ(outcome.verdict.accepted, 1U);
  EXPECT_EQ(outcome.verdict.control_numbers_used.size(), 1U);
}

TEST(EdiControlNumbers, RepeatIsFoundAmongNumbersInAnyOrder) {
  std::string payload = "UNB+UNOC:3+A+B+260302:0915+1'";
  for (int count = 0; count < 1001; ++count)
    payload += fmt::format("UNH+{0}+X:1:1:UN'UNT+2+{0}'", count * 7 % 1000);
  const Verdict verdict = read_edi(payload + "UNZ+1001+1'").verdict;
  EXPECT_EQ(verdict.accepted, 1000U);
  EXPECT_TRUE(is_rejected(verdict.rejections, 1001));
}

TEST(EdiControlNumbers, RepeatedGroupIsRejected) {
  const std::string sound = edi_case("x12-baseline-850");
  const std::string group = sound.substr(106, sound.find("IEA") - 106);
  const EdiOutcome outcome = read_edi(replaced(sound, "IEA*1", group + "IEA*2"));
  EXPECT_EQ(outcome.verdict.accepted, 1U);
  EXPECT_THAT(outcome.ack(), HasSubstr("~ST*997*0002~AK1*PO*1~AK9*R*1*1*0*6~SE*4*0002~GE*2*501~"));
}

TEST(EdiAcknowledgement, IsAddressedAndVersionedFromTheInput) {
  const Acknowledgement x12 = read_edi(edi_case("x12-test-indicator")).acknowledgements.at(0);
  EXPECT_EQ(x12.bytes,
            "ISA*00*          *00*          *ZZ*NORTHWIND      *ZZ*ACMERETAIL     "
            "*260304*0506*U*00401*000000501*0*T*:~"
            "GS*FA*NORTHWIND*ACMERETAIL*20260304*0506*501*X*004010~ST*997*0001~AK1*PO*19~AK2*850*0001~AK5*A~"
            "AK9*A*1*1*1~SE*6*0001~GE*1*501~IEA*1*000000501~");
  EXPECT_EQ(x12.type, "x12/004010/997");
  EXPECT_TRUE(x12.test);

  const Acknowledgement hipaa =
      read_edi(x12_with("BHT~", "837", "HC", "005010X222A1")).acknowledgements.at(0);
  EXPECT_THAT(hipaa.bytes, HasSubstr("*X*005010X231A1~ST*999*0001*005010X231A1~AK1*HC*1*005010X222A1~"));
  EXPECT_EQ(hipaa.type, "x12/005010/999");
  EXPECT_EQ(read_edi(edi_case("x12-truncated")).acknowledgements.at(0).type, "x12/TA1");

  const Acknowledgement edifact = read_edi(edi_case("edifact-unow-utf8")).acknowledgements.at(0);
  EXPECT_EQ(edifact.bytes,
            "UNA:+.?*'UNB+UNOW:4+4012345000016:14+5412345000013:14+20260304:0506+501'UNH+1+CONTRL:4:1:UN'"
            "UCI+13+5412345000013:14+4012345000016:14+7'UCM+1+ORDERS:D:96A:UN+7'UNT+4+1'UNZ+1+501'");
  EXPECT_EQ(edifact.type, "edifact/4/CONTRL");
}

TEST(EdiAcknowledgement, EchoedDataCannotBreakItsDelimiters) {
  const std::string bars =
      replaced_everywhere(replaced_everywhere(edi_case("x12-baseline-850"), "*", "|"), "~", "!");
  EXPECT_THAT(read_edi(replaced(bars, "9.5", "9~5")).ack(),
              HasSubstr("~AK2*850*0001~AK3*PO1*8**8~AK4*4*212*6~AK5*R*5~"));
  EXPECT_THAT(read_edi(replaced(edi_case("edifact-custom-una"), "5412345000013>14", "A+B'?>14")).ack(),
              HasSubstr("'UCI+3+A?+B?'??:14+"));
}

TEST(EdiAcknowledgement, IsAcceptedFromAnyPartnerAndNeverAcknowledged) {
  Profile profile = acme();
  std::swap(profile.sender, profile.receiver);
  const std::string acks = read_edi(edi_case("x12-ta1-requested") + edi_case("edifact-bad-date")).ack();
  const EdiOutcome outcome = read_edi(acks, {.profile = &profile});
  EXPECT_EQ(outcome.verdict.accepted, 2U) << outcome.text();
  EXPECT_THAT(outcome.acknowledgements, IsEmpty());
  EXPECT_THAT(read_edi(replaced(replaced(acks, "IEA*1", "IEA*2"), "UNZ+1", "UNZ+2")).acknowledgements,
              IsEmpty());
}

}  // namespace
}  // namespace waybill::translator
