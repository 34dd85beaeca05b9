#include <gtest/gtest.h>

#include "outcome.hpp"
#include "support/expect.hpp"

namespace waybill::mapper {
namespace {

TEST(MapMistakes, MessagesNameCauseAndPlace) {
  const std::initializer_list<Case> cases{
      {"", "m:1:1: the map is empty [S0207]"},
      {"{\n  'é': 1\n  'b': 2}", "m:3:3: expected `}`, but found the string \"b\" [S0202]"},
      {"[1,\n 2", "m:2:3: expected `]`, but found the end of the map [S0203]"},
      {"{'a': 1,}", "m:1:9: expected an expression, but found `}` [S0211]"},
      {"$a := 1; $a",
       "m:1:8: expressions that are separated by `;` need parentheses around them all [S0201]"},
      {"'é' & 'x", "m:1:7: this string has no closing quote [S0101]"},
      {"1 /* x", "m:1:3: this comment has no closing */ [S0106]"},
      {"// x", "m:1:1: a regular expression cannot be empty; a comment is written /* so */ [S0301]"},
      {"a = “b”", "m:1:5: this is a typographic quotation mark; type a plain \" [S0201]"},
      {"a\u00A0= 1", "m:1:2: this is a no-break space; type a plain space [S0201]"},
      {"'caf\xE9'", "m:1:5: this is not UTF-8; save the map as UTF-8 [S0201]"},
      {"lines.(\n  qty * id)",
       "m:2:7: the right side of `*` must be a number, not the string \"a\"; $number() converts text "
       "[T2002]"},
      {"[1, $number(BEG.BEG03)]", "m:1:5: \"PO-7\" is not a number [D3030]"},
      {" $uppercase(lines.id)",
       "m:1:2: argument 1 of $uppercase must be a string, not an array of 3 items [T0410]"},
      {"$map([0], function($n) {\n 1 / $n })", "m:2:4: division by zero [D1001]"},
      {"sum(lines.qty)", "m:1:1: `sum` is not a function; did you mean \"$sum\"? [T1005]"},
      {"$error('no\\nforged line')", "m:1:1: no\\x0Aforged line [D3137]"},
      {"{'at': $now}",
       "m:1:1: the result holds a function, which JSON cannot carry; is a call missing its ()? [D3001]"},
  };
  for (const auto& [text, wanted] : cases) EXPECT_EQ(outcome(text), wanted);
}

TEST(MapMistakes, SyntaxHasJsonatasCodes) {
  expect_outcomes({
      {"1e999", "S0102"},
      {"'\\q'", "S0103"},
      {"'\\", "S0103"},
      {"'\\u12'", "S0104"},
      {"'\\ud800'", "S0104"},
      {"`a", "S0105"},
      {"a ! b", "S0204"},
      {"a +", "S0207"},
      {"function(a){1}", "S0208"},
      {"$a{'k': 1}[0]", "S0209"},
      {"a{'k': 1}{'k': 1}", "S0210"},
      {"a := 1", "S0212"},
      {"a.1", "S0213"},
      {"a@b", "S0214"},
      {"a[0]@$b", "S0215"},
      {"a^(b)@$c", "S0216"},
      {"function($a)<s{1}", "S0202"},
  });
}

TEST(MapMistakes, ByteOrderMarkAndCrlfChangeNothing) {
  EXPECT_EQ(outcome("\xEF\xBB\xBF(\r\n  'a\r\nb'\r\n)\r\n\r\n"), R"("a\nb")");
  EXPECT_EQ(outcome("\xEF\xBB\xBF(\r\n  1 / 0\r\n)"), outcome("(\n  1 / 0\n)"));
}

TEST(MapMistakes, UnknownNamesAreFoundBeforeAnyDocument) {
  const std::initializer_list<Case> cases{
      {"false ? $uppercas(a)", "m:1:9: $uppercas is not defined here; did you mean \"$uppercase\"? [T1006]"},
      {"a ~> $quux", "m:1:6: $quux is not defined here [T1006]"},
      {"$envelop.test", "m:1:1: $envelop is not defined here; did you mean \"$envelope\"? [T1006]"},
      {"$map(a, $uppercas)", "m:1:9: $uppercas is not defined here; did you mean \"$uppercase\"? [T1006]"},
      {"(($ours := $sum); $ours(1))", "m:1:19: $ours is not defined here [T1006]"},
      {"sum(a) +\n$qqq(?)",
       "m:1:1: `sum` is not a function; did you mean \"$sum\"? [T1005]\nm:2:1: $qqq is not defined here "
       "[T1006]"},
      {"($f := function($g) { $g($later()) }; $later := $now; a@$x.$x.b; $partner.name; $nothing)", ""},
      {"($lib := {'twice': function($n) { 2 * $n }}; $lib.twice(1))", ""},
  };
  for (const auto& [text, wanted] : cases) {
    const Result<> checked = testing::must(Map::compile(text, "m"))->check_names();
    EXPECT_EQ(checked ? "" : checked.error().message, wanted) << text;
  }
}

}  // namespace
}  // namespace waybill::mapper
