// The commands guide new and guide print.
#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/process.hpp"

namespace waybill::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

std::string sample(const std::string& name) {
  return project_path("tests/translator/edi-cases") / (name + ".edi");
}

TEST(GuideNew, DraftsWhatGuidePrintTakes) {
  const Outcome draft =
      run_waybill({"guide", "new", sample("x12-baseline-850"), "-"}, read(sample("x12-utf8-bom")));
  EXPECT_EQ(draft.status, 0) << draft.err;
  EXPECT_THAT(draft.out, HasSubstr("x12/004010/850. It rests on 2 samples."));

  const TemporaryFolder folder;
  const Outcome page =
      run_waybill({"guide", "print", "x12/004010/850", "--guide", folder.file("draft", draft.out)});
  EXPECT_EQ(page.status, 0) << page.err;
  EXPECT_THAT(page.out, HasSubstr("N1 loop (ST)</a><td>Party<td>Required"));
}

TEST(GuideNew, RestsOnlyOnAcceptedSamples) {
  const Outcome some = run_waybill({"guide", "new", sample("x12-bad-date"), sample("x12-baseline-850")});
  EXPECT_EQ(some.status, 1);
  EXPECT_THAT(some.out, HasSubstr("It rests on 1 sample."));
  EXPECT_THAT(some.err, AllOf(HasSubstr("[element-date]"), HasSubstr("leaves out what was rejected")));

  const Outcome none = run_waybill({"guide", "new", sample("x12-bad-date")});
  EXPECT_EQ(none.status, 1);
  EXPECT_EQ(none.out, "");
}

TEST(GuideNew, AsksWhichOfTwoTypesIsMeant) {
  std::vector<std::string> arguments{"guide", "new", sample("x12-baseline-850"),
                                     sample("edifact-baseline-orders")};
  const Outcome mixed = run_waybill(arguments);
  EXPECT_EQ(mixed.status, 2);
  EXPECT_THAT(mixed.err, HasSubstr("both x12/004010/850 and edifact/D96A/ORDERS; choose one with --type"));

  arguments.insert(arguments.end(), {"--type", "edifact/D96A/ORDERS"});
  EXPECT_THAT(run_waybill(arguments).out, HasSubstr("\n  loop NAD=BY! 02! 02_3!=9 "));
}

TEST(GuidePrint, TakesAHomesOwnDefinition) {
  const TemporaryFolder home;
  std::filesystem::create_directories(home.path() / "standards/x12/004010");
  home.file("standards/x12/004010/864.def", "type 864 text message\nstructure\n  MSG!*\n");
  EXPECT_THAT(run_waybill({"guide", "print", "x12/004010/864", "--home", home.path()}).out,
              HasSubstr("<h1>864 text message</h1>"));
}

TEST(GuidePrint, NamesWhatIsWrongAndPrintsNoPage) {
  const TemporaryFolder folder;
  const std::string guide = folder.file("bad", "guide 850\nstructure\n  BGM!\n");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"guide", "print", "x12/004010/864"}, "no X12 or EDIFACT definition of x12/004010/864"},
      {{"guide", "print", "x12/004010/850", "--guide", guide}, guide + ":3: "},
      {{"guide", "print", "x12/004010/850", "--guide", guide + "2"}, "No such file"},
      {{"guide", "print", "x12/004010/850", "--home", guide + "2"}, "is not a folder"}};
  for (const auto& [arguments, message] : cases) {
    const Outcome outcome = run_waybill(arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_EQ(outcome.out, "");
  }
}

}  // namespace
}  // namespace waybill::testing
