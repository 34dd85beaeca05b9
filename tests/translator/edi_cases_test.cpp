#include <fmt/core.h>

#include "edi_support.hpp"
#include "syntax/json/json.hpp"

namespace waybill::translator {
namespace {

using document::Value;

bool has_segment_starting(std::string_view ack, std::string_view start) {
  const std::string wanted = fmt::format("{}{}", ack.starts_with("ISA") ? '~' : '\'', start);
  return std::ranges::any_of(std::string_view{"*+:~'"},
                             [&](char next) { return ack.find(wanted + next) != std::string_view::npos; });
}

void expect_case(Value expected) {
  const std::string_view name = expected["kind"].as_string();
  SCOPED_TRACE(name);
  Options options;
  if (expected["arguments"].exists()) options.charset = expected["arguments"].items()[1].as_string();
  const EdiOutcome outcome = read_edi(edi_case(name), options);

  EXPECT_EQ(std::to_string(outcome.verdict.accepted), json::to_string(expected["accepted"]))
      << outcome.text();
  EXPECT_EQ(std::to_string(outcome.verdict.rejected), json::to_string(expected["rejected"]));
  EXPECT_EQ(outcome.verdict.faulty, outcome.verdict.rejected != 0);
  for (const Value start : expected["ack_contains"].items()) {
    EXPECT_PRED2(has_segment_starting, outcome.ack(), start.as_string());
  }
  std::string trees;
  for (std::size_t index = 0; index < outcome.trees.size(); ++index) {
    if (!is_rejected(outcome.verdict.rejections, index + 1))
      trees += replaced_everywhere(outcome.trees[index], "}", ",");
  }
  for (const Value text : expected["values"].items()) {
    EXPECT_THAT(trees, ::testing::HasSubstr(fmt::format(":{},", json::to_string(text))));
  }
  if (!expected["numbers"].exists()) return;
  for (const Value number : expected["numbers"].items()) {
    EXPECT_THAT(trees, ::testing::HasSubstr(fmt::format(":{},", number.as_string())));
  }
}

TEST(EdiCases, EachGetsItsVerdictAcknowledgementAndTree) {
  document::Arena arena;
  const Value cases =
      *json::parse(testing::read(testing::project_path("tests/translator/edi-cases/expected.json")), arena);
  ASSERT_GT(cases.items().size(), 70U);
  for (const Value expected : cases.items()) expect_case(expected);
}

}  // namespace
}  // namespace waybill::translator
