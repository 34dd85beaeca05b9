#include <gtest/gtest.h>

#include <thread>

#include "outcome.hpp"
#include "support/expect.hpp"
#include "syntax/json/json.hpp"

namespace waybill::mapper {
namespace {

using document::Value;
using testing::must;

constexpr Limits tight{.steps_max = 2'000'000, .memory_max_bytes = 64 << 20, .output_max_bytes = 1 << 20};

std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

TEST(MapLimits, RunawaysAreStopped) {
  // `$deep` nests far too deeply. `$wide` is small in memory, but has 2^60 leaves.
  const std::string values =
      "($deep := $reduce([1..200000], function($a, $b) { [[$a]] });"
      "$wide := $reduce([1..60], function($a, $b) { {'l': $a, 'r': $a} });";
  const std::initializer_list<Case> cases{
      {"$f := function() { 1 + $f() }; $f()", "D1011"},
      {"$f := function($x) { $map([1], $f) }; $f()", "D1011"},
      {"$text := '$eval($text)'; $eval($text)", "D1011"},
      {"$reduce([1..100000].$abs(?), function($f, $g) { $f ~> $g })(1)", "D1011"},
      {"$deep", "D1011"},
      {"$string($deep)", "D1011"},
      {"$deep = $deep", "D1011"},
      {"$deep.x", "D1011"},
      {"$deep.**", "D1011"},
      {"$boolean($deep)", "D1011"},
      {"$distinct([$deep, 1])", "D1011"},
      {"{'a': 1} ~> |$|{'self': $}|", "D1011"},
      {"$f := function() { $f() }; $f()", "D1012"},
      {"$f := function($n) { $n < 2 ? 1 : $f($n - 1) + $f($n - 2) }; $f(90)", "D1012"},
      {"$wide = $wide", "D1012"},

      {"$all := [1..9999]; $count($all[($n := $; $n + 0.5 in $all)])", "D1012"},
      {"$contains($pad('', 60, 'a') & '!', /^(a|aa)+$/)", "D1012"},
      {"$contains($pad('', 900000) & '!', /\\s+$/)", "D1012"},
      {"$wide", "D2015"},
      {"$count($wide.**)", "D2015"},
      {"'' & $wide", "D2015"},
      {"$f := function($s) { $f($s & $s) }; $f('ab')", "D2015"},
      {"$f := function($a) { $f([$a, $a]) }; $f(1)", "D2015"},
      {"$pad('', 1e15)", "D2015"},
      {"$join([1..9999].$string(), $pad('', 999999))", "D2015"},
      {"[1..1e9]", "D2014"},
  };
  for (const auto& [text, wanted] : cases) {
    EXPECT_EQ(code_of(outcome(values + std::string{text} + ")", "0", tight)), wanted) << text;
  }
}

TEST(MapLimits, DeepTextIsRefusedAndTheDeepestAllowedRuns) {
  struct Shape {
    std::string_view before, after;
    std::size_t levels_each;
  };
  const std::initializer_list<Shape> shapes{
      {"(", ")", 1},         {"-(", ")", 2},        {"$abs(", ")", 1},  {"$[", "]", 1},
      {"$.($v := ", ")", 3}, {"", " + 1", 1},       {"", " & 1", 1},    {"0 ? 0 : ", "", 1},
      {"", " ~> $abs()", 1}, {"${'k': ", "}.k", 3}, {"$#$i^(", ")", 3}, {"function(){", "}()", 2},
  };
  for (const auto& [before, after, levels_each] : shapes) {
    const auto nested = [&](std::size_t count) {
      return repeated(before, count) + "1" + repeated(after, count);
    };
    EXPECT_EQ(code_of(outcome(nested(50'000), "0")), "D1011") << nested(1);
    const std::string deepest = nested(990 / levels_each);
    EXPECT_FALSE(outcome(deepest, "0").starts_with("m:")) << nested(1);
    // Also when it is met with the stack already as full as calls can make it.
    EXPECT_EQ(code_of(outcome("($f := function($n) { [$n % 50 = 0 ? $eval($$), $f($n + 1)] }; $f(0))",
                              json::to_string(Value::string(deepest)))),
              "D1011")
        << nested(1);
  }
}

TEST(MapLimits, HonestMapsOverAHundredThousandLinesPass) {
  std::string input = R"({"lines": [)";
  for (int line = 1; line <= 100'000; ++line) {
    input += R"({"id": "L)" + std::to_string(line) + R"(", "qty": 2, "price": 0.25},)";
  }
  input.back() = ']';
  input += '}';
  // Each would take 10^10 steps if its time were quadratic.
  const std::initializer_list<Case> cases{
      {"$sum(lines.{'id': id, 'amount': $round(qty * price, 2)}.amount)", "50000"},
      {"$sum(lines.(qty / $sum($$.lines.qty)))", "1"},
      {"$count(lines.($id := id; $$.lines[id = $id]))", "100000"},
      {"$count(lines#$i.($$.lines[$i]))", "100000"},
      {"($index := lines{id: qty}; $sum(lines.$lookup($index, id)))", "200000"},
      {"$count($reduce(lines, function($all, $line) { $append($all, $line.id) }, []))", "100000"},
      {"$length($reduce(lines, function($text, $line) { $text & $line.qty }, ''))", "100000"},
      {"[$count($distinct(lines.id)), lines^(>id)[0].id]", R"([100000,"L99999"])"},
      {"$count($keys($merge(lines.{id: qty})))", "100000"},
      {"$count($match($join(lines.id), /L/))", "100000"},
      {"$sum(($ ~> |lines|{'qty': 1}|).lines.qty)", "100000"},
  };
  document::Arena arena;
  const Value tree = must(json::parse(input, arena));
  Evaluator evaluator{
      {.steps_max = 0, .memory_max_bytes = 0, .output_max_bytes = 0}};  // The input alone allows them.
  for (const auto& [text, wanted] : cases) {
    const auto map = must(Map::compile(text, "m"));
    const auto result = evaluator.run(*map, tree, {});
    EXPECT_EQ(result ? json::to_string(*result) : result.error().message, wanted) << text;
  }
}

TEST(MapLimits, WhatIsRememberedInALoopFollowsItsVariables) {
  expect_outcomes({
      {"[100, 100, 200].($all := [1..$]; [1, 2].$sum($all))", "[5050,5050,5050,5050,20100,20100]"},
      {"($all := [1..100]; [1, 1, 2].($k := $; $sum($all.($ * $k))))", "[5050,5050,10100]"},
      {"($all := [1..100]; $count($distinct([1..9].$sum($all.$random()))))", "9"},
      {"($all := [1..99].{'k': $ % 33, 'n': $}; [1..20].($k := $; $all[k = $k * 1.0].n)[$ % 33 = 20])",
       "[20,53,86]"},
      {"($all := [1..99].{'k': $}; [1..20].($k := $; $all[k + $k = 21].k)[$ < 3])", "[2,1]"},
  });
}

TEST(MapLimits, AFailedRunCostsTheNextNothing) {
  const auto map = must(Map::compile("($f := function($n) { $n = 0 ? 'done' : $f($n - 1) }; $f($))", "m"));
  Evaluator evaluator{tight};
  const auto runaway = evaluator.run(*map, Value::integer(-1), {});
  ASSERT_FALSE(runaway);
  EXPECT_EQ(runaway.error().kind, ErrorKind::too_large);
  EXPECT_EQ(must(evaluator.run(*map, Value::integer(1000), {})).as_string(), "done");
}

TEST(MapLimits, ThreadsShareOneMap) {
  const auto map = must(Map::compile(
      "($all := [1..99].($ * $$); $sum([1, 2].$sum($all)) & $replace($string($), /\\d/, '#'))", "m"));
  std::vector<std::jthread> threads;
  for (const int factor : {1, 20, 300}) {
    threads.emplace_back([&map, factor] {
      Evaluator evaluator;
      const std::string wanted =
          std::to_string(9900 * factor) + std::string(std::to_string(factor).size(), '#');
      for (int round = 0; round < 500; ++round) {
        ASSERT_EQ(must(evaluator.run(*map, Value::integer(factor), {})).as_string(), wanted);
      }
    });
  }
}

}  // namespace
}  // namespace waybill::mapper
