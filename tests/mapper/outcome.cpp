#include "outcome.hpp"

#include <gtest/gtest.h>

#include "support/expect.hpp"
#include "syntax/json/json.hpp"

namespace waybill::mapper {

const std::string_view order = R"({
  "BEG": {"BEG03": "PO-7", "BEG05": "20260302"},
  "REF": [{"REF01": "DP", "REF02": "042"}],
  "lines": [
    {"id": "a", "qty": 2, "price": 9.5,  "tags": ["x", "y"], "packs": [{"n": 1}, {"n": 2}]},
    {"id": "b", "qty": 1, "price": 0.1,  "tags": ["z"],      "packs": [{"n": 3}]},
    {"id": "c", "qty": 2, "price": 1.25, "tags": []}],
  "stock": [{"id": "c", "left": 0}, {"id": "a", "left": 7}],
  "grid": [[1, 2], [3]],
  "odd name": null})";

std::string outcome(std::string_view text, std::string_view input, Limits limits) {
  document::Arena arena;
  const auto parsed = [&](std::string_view json) { return testing::must(json::parse(json, arena)); };
  const auto map = Map::compile(text, "m");
  if (!map) return map.error().message;
  const testing::ManualClock clock;
  Evaluator evaluator{limits, clock};
  const auto result =
      evaluator.run(**map, parsed(input), {parsed(R"({"test": true})"), parsed(R"({"name": "acme"})")});
  if (!result) return result.error().message;
  return result->exists() ? json::to_string(*result) : "";
}

std::string code_of(const std::string& outcome) {
  return outcome.starts_with("m:") ? outcome.substr(outcome.size() - 6, 5) : outcome;
}

void expect_outcomes(std::initializer_list<Case> cases) {
  for (const auto& [text, wanted] : cases) {
    const std::string got = outcome(text);
    EXPECT_EQ(code_of(got), wanted) << text << "\ngave " << got;
  }
}

}  // namespace waybill::mapper
