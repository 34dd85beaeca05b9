#include "edi_support.hpp"
#include "standards/catalog.hpp"
#include "translator/waivers.hpp"

namespace waybill::translator {
namespace {

using ::testing::HasSubstr;

constexpr const char* order = "x12/004010/850";
constexpr const char* beg = "BEG*00*SA*45**20260302~";
constexpr const char* line = "PO1*1*12*EA*9.5~";

/// A body, the rules that it breaks, and something that its acknowledgement or tree then holds.
struct Row {
  std::string body;
  std::string rules;
  std::string expected;
};

/// Admits the sender of `payload`.
Profile profile_for(const std::string& payload, const std::string& type) {
  const InterchangeId id = read_edi(payload, {.envelope_only = true}).verdict.control_numbers_used.at(0);
  return {
      .sender = {{id.sender}, {id.sender}}, .receiver = {{id.receiver}, {id.receiver}}, .types = {{type}}};
}

void expect(const Row& row, const EdiOutcome& outcome) {
  EXPECT_EQ(outcome.rules(), row.rules) << row.body << "\n" << outcome.text();
  EXPECT_THAT(outcome.ack() + outcome.trees.at(0), HasSubstr(row.expected)) << row.body;
}

void expect_under_guide(const std::string& id, const std::string& group, const std::string& guide,
                        const std::string& start, const std::vector<Row>& rows) {
  Profile profile = profile_for(x12_with(""), "x12/004010/" + id);
  profile.types[0].definition = *standards::built_in_catalog().with_guide(profile.types[0].name, guide, "g");
  for (const Row& row : rows)
    expect(row, read_edi(x12_with(start + row.body, id, group), {.profile = &profile}));
}

TEST(Guides, RequireForbidAndRestrictByQualifier) {
  const std::string ship = "N1*ST*A*92*11~N4*RENO~";
  expect_under_guide(
      "850", "PO",
      "guide 850\nstructure\n -TAX\n loop N1=ST!*1 03=92\n  N4! -02\n loop N1=BT*1\n  -others\n loop -N1\n",
      beg,
      {{ship + line, "", R"("N1_loop":[{"N1":{"N101":"ST")"},
       {"N1*BT*B~" + ship + line, "", R"("N102":"B"}},{"N1":{"N101":"ST")"},
       {std::string{"N1*BT*B~"} + line, "segment-missing", "AK3*N1*4**3~"},
       {ship + ship + line, "loop-repeat", "AK3*N1*5**4~"},
       {ship + "N1*VN*V~N3*X~" + line, "segment-forbidden", "AK3*N1*5**2~"},
       {ship + "N1*BT*B~N3*X~" + line, "segment-forbidden", "AK3*N3*6**2~"},
       {"TAX*1~" + ship + line, "segment-forbidden", "AK3*TAX*3**2~"},
       {std::string{"N1*ST*A~"} + line, "segment-missing", "AK3*N4*4**3~"},
       {std::string{"N1*ST*A*91*11~N4*RENO~"} + line, "element-code", "AK4*3*66*7*91~"},
       {std::string{"N1*ST*A~N4*RENO*NV~"} + line, "element-forbidden", "AK4*2*156*10*NV~"}});
}

TEST(Guides, LevelsStandUnderTheirParents) {
  expect_under_guide(
      "856", "SH",
      "guide 856\nstructure\n loop HL=S!*1 under top\n loop HL=O! under S\n  PRF!\n loop HL=I under O\n",
      "BSN*00*77*20260302*0915~HL*1**S~",
      {{"HL*2*1*O~PRF*45~HL*3*2*I~", "", R"("PRF01":"45"},"HL_loop":[{"HL":{"HL01":"3")"},
       {"HL*2*1*O~PRF*45~HL*3*1*I~", "hierarchy-parent", "AK3*HL*6**8~"},
       {"HL*2*1*O~", "segment-missing", "AK3*PRF*5**3~"},
       {"", "segment-missing", "AK3*HL*4**3~"}});
}

TEST(Guides, SampleAcceptsEveryOrderOfTheCasesThatTheStandardAccepts) {
  const std::string sample = testing::read(testing::project_path("samples/documents/order.x12"));
  Profile plain = profile_for(sample, order);
  Profile guided = plain;
  guided.types[0].definition = *standards::built_in_catalog().with_guide(
      order, testing::read(testing::project_path("partners/guides/acme-850.guide")), "acme-850.guide");
  EXPECT_EQ(read_edi(sample, {.profile = &guided}).verdict.accepted, 1U);
  for (const auto& file :
       std::filesystem::directory_iterator{testing::project_path("tests/translator/edi-cases")}) {
    const std::string payload = testing::read(file.path());
    EXPECT_EQ(read_edi(payload, {.profile = &guided}).verdict.accepted,
              read_edi(payload, {.profile = &plain}).verdict.accepted)
        << file.path();
  }
}

TEST(Guides, MistakeNamesFileAndLine) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"N1", "g:3: \"N1\" is a loop here"},
           {"-BEG", "g:3: \"-BEG\" is required"},
           {"CUR*2", "g:3: \"CUR*2\" does not repeat"},
           {"BEG 40!", "g:3: \"40!\" names no element"},
           {"REF 01=@none", "g:3: there is no list none"},
           {"loop N1 as parties", "g:3: only a later namesake"}}) {
    const auto type = standards::built_in_catalog().with_guide(order, "guide 850\nstructure\n " + text, "g");
    ASSERT_FALSE(type) << text;
    EXPECT_THAT(type.error().message, HasSubstr(message));
  }
}

TEST(Guides, ImplementationGuideIsChosenByVersionAndAnsweredWithItsLoops) {
  const standards::Catalog catalog{[](std::string_view path) -> std::optional<std::string> {
    if (path != "x12/005010X999/837.def") return std::nullopt;
    return "element 1 AN 1..9 a\nelement 2 R 1..9 b\nsegment NM1\n 1! 1\nsegment N3\n 1\nsegment CLM\n 2\n"
           "segment SV1\n 2\ntype 837 claim\n total CLM01 = SV101\npart claim\n loop CLM*/2300\n  SV1*\n"
           "structure\n loop NM1=41!/1000A -02\n loop NM1=40!/1000B\n  N3\n use claim\n";
  }};
  const std::string both = "NM1*40~N3*X~NM1*41~";
  for (const Row& row : std::vector<Row>{
           {both + "CLM*.3~SV1*.1~SV1*.2~CLM*5~SV1*5~", "", "IK5*A~"},
           {both + "CLM*.4~SV1*.1~SV1*.2~CLM*5~SV1*5~", "total-balance", "IK3*CLM*5*2300*8~IK5*R"},
           {"NM1*41~CLM*0~", "segment-missing", "IK3*NM1*3*1000*3~"},
           {"NM1*41*A~NM1*40~", "element-forbidden", "IK4*2*1*I10*A~"},
           {"NM1*XX~N3*X~NM1*41~CLM*0~", "element-code", "IK4*1*1*7*XX~"}}) {
    expect(row, read_edi(x12_with(row.body, "837", "HC", "005010X999A1"), {.catalog = &catalog}));
  }
}

TEST(Structure, MisplacedSegmentsInALoopDoNotMakeItsLaterMembersWrong) {
  const std::string body =
      "BPR*I*1*C*ACH~ENT*1~REF*ST*1~DTM*003*20050927~REF*ST*2~DTM*003*20050927~RMR*IV*6~";
  EXPECT_EQ(read_edi(x12_with(body, "820", "RA")).rules(), "segment-order segment-order");
}

TEST(Totals, WrongCountRejectsAndWrongHashWarns) {
  const std::string lines = std::string{beg} + "PO1*1*1.5*EA~PO1*2*2*EA~";
  for (const Row& row : std::vector<Row>{{"CTT*2*17~", "", "AK5*A~"},
                                         {"CTT*2*3.5~", "", "AK5*A~"},
                                         {"CTT*2*4~", "total-hash", "AK5*A~"},
                                         {"CTT*3~", "total-count", "AK3*CTT*5**8~AK5*R*5~"}}) {
    expect(row, read_edi(x12_with(lines + row.body)));
  }
  const std::string message = "BGM+220+45'DTM+137:20260302:102'LIN+1'UNS+S'CNT+1:9'";
  for (const Row& row :
       std::vector<Row>{{"CNT+2:1'", "", "UN+7'"}, {"CNT+2:2'", "total-count", "UCD+12+2:2'"}}) {
    expect(row, read_edi(edifact_with(message + row.body)));
  }
}

TEST(Waivers, AcceptWithErrorsAndLoseNothing) {
  const std::string item = line;
  const std::vector<std::pair<std::string, Row>> rows{
      {"PO104", {"PO1*1*12*EA*9,5O~", "element-type", R"("PO104":"9,5O")"}},
      {"ZZZ", {item + "ZZZ*A~", "segment-unknown", R"("unplaced":[{"ZZZ":{"ZZZ01":"A"}}])"}},
      {"REF",
       {"REF*DP*1~DTM*002*20260302~REF*IA*2~" + item, "segment-order", R"("REF02":"1"},{"REF01":"IA")"}},
      {"N9",
       {"N9*AA*1~N1*ST*A~N9*BB*2~MSG*M~" + item, "segment-order",
        R"("1"}},{"N9":{"N901":"BB","N902":"2"},"MSG")"}},
      {"CUR", {"CUR*BY*USD~CUR*SE*CAD~" + item, "segment-repeat", R"("unplaced":[{"CUR":{"CUR01":"SE")"}},
      {"N2", {"N1*ST*A~N2*B*C*D~" + item, "element-surplus", R"("N203":"D")"}},
      {"", {"N1*ST*A~N2*B~N2*C~N2*D~" + item, "segment-repeat", R"({"N201":"C"},{"N201":"D"}])"}}};
  Profile profile = profile_for(x12_with(""), order);
  for (const auto& [place, row] : rows) {
    profile.types[0].waivers = {{row.rules, place, "agreed"}};
    EXPECT_TRUE(check_waiver(profile.types[0].waivers[0], profile.types[0], nullptr)) << row.body;
    for (const bool second_reading : {false, true}) {
      const EdiOutcome outcome =
          read_edi(x12_with(beg + row.body), {.profile = &profile, .accepted_before = second_reading});
      EXPECT_THAT(outcome.trees.at(0), HasSubstr(row.expected));
      if (second_reading) continue;
      expect({row.body, row.rules, "AK5*E*5~AK9*E*1*1*1~"}, outcome);
      EXPECT_THAT(outcome.text(), HasSubstr("(waived: agreed)"));
    }
  }
  profile.types[0].waivers = {{"element-type", "PO104", "agreed"}};
  expect({"", "element-type", "AK5*R"},
         read_edi(x12_with(std::string{beg} + "PO1*1*X*EA~"), {.profile = &profile}));
}

TEST(Waivers, OneThatCouldNotWorkIsAMistake) {
  for (const auto& [waiver, message] : std::vector<std::pair<Waiver, std::string>>{
           {{"element-lnog", "", "r"}, "did you mean \"element-long\""},
           {{"sender-id", "", "r"}, "never be waived"},
           {{"cut-off", "", "r"}, "never be waived"},
           {{"element-long", "PO199", "r"}, "no segment or element"},
           {{"segment-order", "PO104", "r"}, "one of the type's segments"},
           {{"element-long", "", " "}, "needs a reason"}}) {
    const Result<> checked = check_waiver(waiver, AcceptedType{order}, nullptr);
    ASSERT_FALSE(checked) << message;
    EXPECT_THAT(checked.error().message, HasSubstr(message));
  }
}

TEST(Strictness, EveryMessageWithLowerCaseUnderUnoaIsRejected) {
  const std::string body = "+ORDERS:D:96A:UN'BGM+220+po'DTM+137:20260302:102'UNS+S'UNT+5+";
  const std::string payload = "UNB+UNOA:3+A+B+260302:0915+7'UNH+1" + body + "1'UNH+2" + body + "2'UNZ+2+7'";
  Profile profile = profile_for(payload, "edifact/D96A/ORDERS");
  profile.strict = true;
  const EdiOutcome outcome = read_edi(payload, {.profile = &profile});
  EXPECT_EQ(outcome.verdict.rejected, 2U);
  EXPECT_THAT(outcome.ack(), HasSubstr("UCM+2+ORDERS:D:96A:UN+4+21'"));
}

TEST(Waivers, WrongGroupCountIsAcceptedWithItsCode) {
  const std::string payload = x12_with(std::string{beg} + line);
  Profile profile = profile_for(payload, order);
  profile.waivers = {{"trailer-count", "GE01", "agreed"}};
  EXPECT_TRUE(check_waiver(profile.waivers[0], profile, nullptr));
  expect({"", "trailer-count", "AK5*A~AK9*E*2*1*1*5~"},
         read_edi(replaced_everywhere(payload, "GE*1*", "GE*2*"), {.profile = &profile}));
}

TEST(Waivers, SeparatorsInAValueStayInItsText) {
  const std::string payload = edifact_with("BGM+220+45:A'DTM+137:20260302:102:X:Y'UNS+S'");
  Profile profile = profile_for(edifact_with(""), "edifact/D96A/ORDERS");
  profile.waivers = {{"component-surplus", "", "agreed"}};
  const EdiOutcome outcome = read_edi(payload, {.profile = &profile});
  EXPECT_THAT(outcome.trees.at(0), HasSubstr(R"("BGM02":"45:A")"));
  EXPECT_THAT(outcome.trees.at(0), HasSubstr(R"("DTM01_3":"102","DTM01_rest":"X:Y")"));
  EXPECT_THAT(outcome.ack(), HasSubstr("UN+7'UNT"));
}

TEST(Strictness, RejectsWhatIsIrregularUnlessItIsWaived) {
  const std::string body = std::string{beg} + line;
  for (const Row& row : std::vector<Row>{{"Hello\n" + x12_with(body), "stray-text", "*R*022~"},
                                         {x12_with(body, "850", "IN"), "wrong-group", "AK5*R*1~"}}) {
    Profile profile = profile_for(row.body, order);
    profile.strict = true;
    expect(row, read_edi(row.body, {.profile = &profile}));
    profile.waivers = {{row.rules, "", "agreed"}};
    expect({row.body, row.rules, "AK5*A~"}, read_edi(row.body, {.profile = &profile}));
  }
}

}  // namespace
}  // namespace waybill::translator
