// The commands validate, translate and ack.
#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/process.hpp"

namespace waybill::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

std::string edi_case(const std::string& name) {
  return project_path("tests/translator/edi-cases/" + name + ".edi");
}

TEST(Validate, PrintsDiagnosticsLikeACompiler) {
  const Outcome outcome = run_waybill({"validate", "-"}, read(edi_case("x12-bad-date")));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out,
              ::testing::MatchesRegex("-: order [0-9]+, segment 4 \\(DTM\\), DTM02 .* is not a date "
                                      "\\[element-date\\]\n-: 0 accepted, 1 rejected\n"));
}

TEST(Validate, EnvelopeOnlyLetsTheBodyBe) {
  EXPECT_EQ(run_waybill({"validate", "--envelope-only", edi_case("x12-bad-date")}).status, 0);
  EXPECT_EQ(run_waybill({"validate", "--envelope-only", edi_case("x12-se01-wrong-count")}).status, 1);
}

TEST(Validate, ReportsFilesInOrderWhateverTheThreads) {
  std::vector<std::string> arguments{"validate", "--json", "--threads", "1"};
  for (int count = 0; count < 20; ++count) {
    arguments.insert(arguments.end(),
                     {edi_case("x12-one-bad-set-among-good"), edi_case("edifact-ung-groups")});
  }
  const Outcome alone = run_waybill(arguments);
  EXPECT_EQ(std::ranges::count(alone.out, '\n'), 40);
  EXPECT_THAT(alone.out, HasSubstr(R"("accepted":2,"rejected":1,"diagnostics":[{)"));
  arguments[3] = "4";
  EXPECT_EQ(run_waybill(arguments).out, alone.out);
}

TEST(Validate, MissingFileIsOurFailureAndTheOthersAreStillChecked) {
  const Outcome outcome = run_waybill({"validate", "no-such.edi", edi_case("x12-baseline-850")});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("no-such.edi: No such file"));
  EXPECT_THAT(outcome.out, HasSubstr("1 accepted"));
}

TEST(Validate, UnknownCharsetIsWrongUse) {
  for (const char* name : {"klingon", "ASCII//IGNORE"}) {
    const Outcome outcome = run_waybill({"validate", "--charset", name, edi_case("x12-baseline-850")});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("is not a known character set"));
  }
}

TEST(Translate, PrintsOnlyWhatTheTrailersLetStand) {
  const Outcome partly = run_waybill({"translate", "-"}, read(edi_case("x12-one-bad-set-among-good")));
  EXPECT_EQ(partly.status, 1);
  EXPECT_THAT(partly.out,
              AllOf(HasSubstr("4500012385"), Not(HasSubstr("4500012386")), HasSubstr("4500012387")));
  EXPECT_THAT(partly.err, HasSubstr("[element-date]"));
  EXPECT_EQ(run_waybill({"translate", edi_case("x12-iea02-mismatch")}).out, "");
}

TEST(Translate, TellsXmlByItsFirstCharacter) {
  EXPECT_THAT(run_waybill({"translate", "-"}, "\xEF\xBB\xBF\n<note><to>Ada</to></note>").out,
              HasSubstr("Ada"));
}

TEST(Ack, PrintsAnInterchangeALineWithNumbersFromOne) {
  const Outcome outcome = run_waybill({"ack", edi_case("x12-two-interchanges-different-delimiters")});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("~IEA*1*000000001~\nISA*"), ::testing::EndsWith("~IEA*1*000000002~\n")));
}

}  // namespace
}  // namespace waybill::testing
