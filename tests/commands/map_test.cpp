#include <gmock/gmock.h>

#include "support/process.hpp"

namespace waybill::testing {
namespace {

using ::testing::HasSubstr;

class MapCommands : public ::testing::Test {
 protected:
  Outcome eval(std::string_view map, std::string_view input) {
    return run_waybill({"map", "eval", folder_.file("m.jsonata", map), "-"}, input);
  }

  /// Runs `map` over an interchange with an order for each quantity. They are numbered from PO-1.
  Outcome run(std::string_view map, std::initializer_list<std::string_view> quantities) {
    std::string text =
        "ISA*00*          *00*          *ZZ*ACMERETAIL     *ZZ*NORTHWIND      "
        "*260302*0915*U*00401*000000001*0*P*>~"
        "GS*PO*ACMERETAIL*NORTHWIND*20260302*0915*1*X*004010~";
    int count = 0;
    for (const std::string_view quantity : quantities) {
      const std::string number = std::to_string(++count);
      text.append("ST*850*000")
          .append(number)
          .append("~BEG*00*SA*PO-")
          .append(number)
          .append("**20260302~PO1*1*");
      text.append(quantity).append("*EA*0.1~SE*4*000").append(number).append("~");
    }
    text += "GE*" + std::to_string(count) + "*1~IEA*1*000000001~";
    return run_waybill({"map", "run", folder_.file("m.jsonata", map), "-"}, text);
  }

  TemporaryFolder folder_;
};

TEST_F(MapCommands, EvalPrintsTheResultOrNothing) {
  EXPECT_EQ(eval("a + 0.2", "\xEF\xBB\xBF{\"a\": 0.1}\r\n").out, "0.3\n");
  EXPECT_EQ(run_waybill({"map", "eval", "-"}, "[1, $]").out, "[1]\n");
  const Outcome nothing = eval("b", "{}");
  EXPECT_EQ(nothing.status, 0);
  EXPECT_EQ(nothing.out, "");
}

TEST_F(MapCommands, EvalFailsOnAnUnknownFunctionOnlyIfItIsCalled) {
  EXPECT_EQ(eval("$ ? $nowhere() : 1", "false").out, "1\n");
  const Outcome called = eval("$ ? $nowhere() : 1", "true");
  EXPECT_EQ(called.status, 1);
  EXPECT_THAT(called.err, HasSubstr("m.jsonata:1:5: $nowhere is not a function [T1006]"));
}

TEST_F(MapCommands, BadInputIsStatusOneAndWrongUseIsTwo) {
  const Outcome bad_json = eval("1", "{\n  a}");
  EXPECT_EQ(bad_json.status, 1);
  EXPECT_THAT(bad_json.err, HasSubstr("line 2, column 3"));
  EXPECT_EQ(eval("1 +", "0").status, 1);
  EXPECT_EQ(run("1 +", {"1"}).status, 1);
  EXPECT_EQ(run_waybill({"map", "eval", (folder_.path() / "absent").string()}).status, 2);
  EXPECT_EQ(run_waybill({"map", "run", "-", "-"}).status, 2);
}

TEST_F(MapCommands, RunPrintsALineForEachTransaction) {
  const Outcome outcome =
      run("PO1_loop.PO1[PO102 > 1].[$envelope.controlNumber, PO102 * PO104]", {"3", "1", "7"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.out, "[\"0001\",0.3]\nnull\n[\"0003\",0.7]\n");
}

TEST_F(MapCommands, RunNamesATransactionThatFailsAndGoesOn) {
  const Outcome outcome = run("8 / PO1_loop.PO1.PO102", {"2", "0", "4"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "4\n2\n");
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("order PO-2"), HasSubstr("m.jsonata:1:3: division by zero [D1001]")));
}

TEST_F(MapCommands, RunSkipsARejectedTransaction) {
  const Outcome outcome = run("BEG.BEG03", {"x", "1"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "\"PO-2\"\n");
}

TEST_F(MapCommands, RunWarnsOfANameThatTheServerWouldRefuse) {
  const Outcome outcome = run("false ? $uppercas(BEG.BEG03) : 1", {"1"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("did you mean \"$uppercase\"?"));
}

}  // namespace
}  // namespace waybill::testing
