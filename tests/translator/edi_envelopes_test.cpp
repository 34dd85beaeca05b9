// Envelopes that are odd or damaged, and what their answers say.
#include <fmt/core.h>

#include "edi_support.hpp"
#include "translator/waivers.hpp"

namespace waybill::translator {
namespace {

using ::testing::HasSubstr;
using testing::replaced;

constexpr const char* x12_body = "BEG*00*SA*P1**20260302~PO1*1*2*EA~";
constexpr const char* edifact_body = "BGM+220+P1'DTM+137:20260302:102'UNS+S'";

Profile strict_partner() {
  return {.sender = {.x12 = {{"ACMERETAIL", "ZZ"}}, .edifact = {{"ACME", "14"}}},
          .receiver = {.x12 = {{"NORTHWIND", "ZZ"}}, .edifact = {{"NORTHWIND", "14"}}},
          .types = {{"x12/004010/850"}, {"edifact/D96A/ORDERS"}},
          .strict = true};
}

std::string three_sets() {
  return replaced(x12_with(x12_body), "GE*1",
                  fmt::format("ST*850*0002~{0}SE*4*0002~ST*850*0003~{0}SE*4*0003~GE*3", x12_body));
}

std::string in_group(std::string_view kind, std::string_view date) {
  return replaced(replaced(edifact_with(edifact_body), "UNH",
                           fmt::format("UNG+{}+A+B+{}:0915+5+UN+D:96A'UNH", kind, date)),
                  "UNZ", "UNE+1+5'UNZ");
}

TEST(EdiMirroring, DelimitersGiveWayToIdsAndControlNumbers) {
  std::string payload = x12_with(x12_body, "850", "PO", "005010");
  for (const auto& [from, to] : {std::pair{"*", "="}, {"~", "\n"}, {"^", "%"}, {">", "@"}})
    payload = replaced_everywhere(payload, from, to);
  for (const auto& [from, to, mirrored] : std::vector<std::array<std::string, 3>>{
           {"=0001\n", "=00:1\n", "*P*>~GS*FA*"},
           {"=0001\n", "=*:^~\n", "!AK2|850|*:^~!"},
           {"NORTHWIND ", "NORTH:WIND", "*ZZ*NORTH:WIND     *"},
           {"PO=ACMERETAIL", "PO=ACME~RETAIL", "!GS*FA*NORTHWIND*ACME~RETAIL*"},
           {"PO=ACMERETAIL", "PO=*|+:><\\^{}~!'", "\x1D*|+:><\\^{}~!'\x1D"}}) {
    const std::string ack = read_edi(replaced_everywhere(payload, from, to)).ack();
    EXPECT_THAT(ack, HasSubstr(mirrored));
    const EdiOutcome checked = read_edi(ack);
    EXPECT_EQ(checked.text(), "") << ack;
    EXPECT_EQ(checked.verdict.accepted, 1U);
  }
}

TEST(EdiLostHeader, CostsOnlyItsOwnTransaction) {
  for (const char* number : {"0001", "0002", "0003"}) {
    const EdiOutcome outcome = read_edi(replaced(three_sets(), fmt::format("ST*850*{}~", number), ""));
    EXPECT_EQ(outcome.rules(), "envelope-order");
    EXPECT_EQ(outcome.verdict.accepted, 2U);
    EXPECT_THAT(outcome.ranges, ::testing::Contains(fmt::format("{}SE*4*{}~", x12_body, number)));
    EXPECT_THAT(outcome.ack(), HasSubstr(fmt::format("~AK2*850*{}~AK5*R*6~", number)));
    EXPECT_THAT(outcome.ack(), HasSubstr("~AK9*P*3*3*2~"));
  }
  const EdiOutcome edifact =
      read_edi(replaced(edifact_with(edifact_body), "UNZ+1", fmt::format("{}UNT+5+2'UNZ+2", edifact_body)));
  EXPECT_EQ(edifact.verdict.accepted, 1U);
  EXPECT_THAT(edifact.ack(), HasSubstr("UN+7'UCM+2+ORDERS:D:96A:UN+4+13+UNH'"));
}

TEST(EdiLostHeader, TypeIsNotMadeUp) {
  EXPECT_THAT(read_edi(replaced(x12_with(x12_body), "ST*850*0001~", "")).ack(),
              HasSubstr("~AK2*??\?*0001~AK5*R*6~AK9*R*1*1*0~"));
}

TEST(EdiLostHeader, StraysThatTheGroupDoesNotCountRejectAll) {
  for (const char* strays : {"PO1*2*2*EA~SE*6*0001~", "SE*4*0001~", "PO1*2*2*EA~"}) {
    const EdiOutcome outcome =
        read_edi(replaced(three_sets(), "ST*850*0002", strays + std::string{"ST*850*0002"}));
    EXPECT_EQ(outcome.verdict.accepted, 0U) << strays;
  }
}

TEST(EdiIrregularEnvelope, IsAWarningThatRejectsForAStrictPartner) {
  const Profile profile = strict_partner();
  EXPECT_EQ(read_edi(in_group("ORDERS", "260302"), {.profile = &profile}).text(), "");
  for (const auto& [payload, rule, answer] : std::vector<std::array<std::string, 3>>{
           {replaced(x12_with(x12_body), "*20260302*0915", "*260302*0915"), "header-irregular",
            "~AK9*R*1*1*0*"},
           {replaced(edifact_with(edifact_body), "+260302", "+20260302"), "header-irregular",
            "+4+12+UNB+5:1'"},
           {replaced(edifact_with(edifact_body), "UNOC:3", "UNOC:4"), "header-irregular", "+4+12+UNB+5:1'"},
           {in_group("ORDERS", "20260302"), "header-irregular", "+4+12+UNG+5:1'"},
           {in_group("INVOIC", "260302"), "wrong-group", "+4+12+UNH+3:1'"}}) {
    const EdiOutcome lenient = read_edi(payload);
    EXPECT_EQ(lenient.rules(), rule);
    EXPECT_EQ(lenient.verdict.accepted, 1U);
    const EdiOutcome strict = read_edi(payload, {.profile = &profile});
    EXPECT_EQ(strict.verdict.rejected, 1U);
    EXPECT_THAT(strict.ack(), HasSubstr(answer));
  }
}

TEST(EdiIrregularEnvelope, TextAfterTheLastInterchangeStaysAWarning) {
  const Profile profile = strict_partner();
  const EdiOutcome outcome = read_edi(x12_with(x12_body) + "\nSent by mail", {.profile = &profile});
  EXPECT_EQ(outcome.rules(), "stray-text");
  EXPECT_FALSE(outcome.verdict.faulty);
  EXPECT_EQ(outcome.verdict.accepted, 1U);
}

TEST(EdiEnvelopeWaiver, IsForThePartnerAndNotForOneType) {
  const Profile profile = strict_partner();
  for (const std::string place : {"GE", "GE01", "IEA", "UNZ", "UNE01"}) {
    const Waiver waiver{"trailer-count", place, "agreed"};
    EXPECT_TRUE(check_waiver(waiver, profile, nullptr)) << place;
    const Result<> checked = check_waiver(waiver, profile.types[place[0] == 'U' ? 1 : 0], nullptr);
    ASSERT_FALSE(checked) << place;
    EXPECT_THAT(checked.error().message, HasSubstr("waive it for the partner"));
  }
}

}  // namespace
}  // namespace waybill::translator
