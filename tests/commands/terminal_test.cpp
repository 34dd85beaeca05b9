#include <gmock/gmock.h>

#include "support/process.hpp"

namespace waybill::testing {
namespace {

using ::testing::HasSubstr;

/// What `validate` shows of a sample with one change, on the terminal that script(1) gives it.
std::string on_a_terminal(std::string_view sample, std::string_view from, std::string_view to) {
  const TemporaryFolder folder;
  const std::string file =
      folder.file("in", replaced(read(project_path("tests/translator/edi-cases") / sample), from, to));
  std::string shown =
      Process{{"script", "-qc", "'" + program_path() + "' validate '" + file + "'", "/dev/null"}}.wait().out;
  std::erase(shown, '\r');
  EXPECT_THAT(run_waybill({"validate", file}).out, ::testing::Not(HasSubstr("^")));
  return shown;
}

TEST(Terminal, ShowsTheSegmentWithThePlaceMarked) {
  EXPECT_THAT(on_a_terminal("x12-baseline-850.edi", "*9.5*", "*9,5O*"),
              HasSubstr("[element-type]\n"
                        "  PO1*1*12*EA*9,5O**VP*NW-1001\n"
                        "              ^^^^\n"));
  EXPECT_THAT(on_a_terminal("edifact-baseline-orders.edi", "QTY+21:12", "QTY+21:1O:PCE"),
              HasSubstr("  QTY+21:1O:PCE\n"
                        "         ^^\n"));
  EXPECT_THAT(on_a_terminal("x12-baseline-850.edi", "*92*0007", "*92"),
              HasSubstr("  N1*ST*ACME RETAIL DEPOT*92\n"
                        "                            ^\n"));
  EXPECT_THAT(on_a_terminal("x12-baseline-850.edi", "REF*DP*042", "ZQX*\x1B[2J"),
              HasSubstr("  ZQX|\\x1B[2J\n  ^^^\n"));
}

}  // namespace
}  // namespace waybill::testing
