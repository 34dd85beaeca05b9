#include <gtest/gtest.h>

#include "outcome.hpp"

namespace waybill::mapper {
namespace {

TEST(MapPaths, MapOverArraysAndFlatten) {
  expect_outcomes({
      {"BEG.BEG03", R"("PO-7")"},
      {"BEG.BEG99", ""},
      {"BEG.BEG03.deeper", ""},
      {"`odd name`", "null"},
      {"$.'odd name'", "null"},
      {"REF", R"([{"REF01":"DP","REF02":"042"}])"},
      {"REF.REF02", R"("042")"},
      {"REF.REF02[]", R"(["042"])"},
      {"lines.tags", R"(["x","y","z"])"},
      {"lines[id = 'b'].tags", R"(["z"])"},
      {"lines.packs.n", "[1,2,3]"},
      {"lines.[tags]", R"([["x","y"],["z"],[]])"},
      {"grid", "[[1,2],[3]]"},
      {"grid.$", "[1,2,3]"},
      {"BEG.*", R"(["PO-7","20260302"])"},
      {"**.n", "[1,2,3]"},
      {"lines.($$.BEG.BEG03 & id)", R"(["PO-7a","PO-7b","PO-7c"])"},
      {"[$envelope.test, $partner.name]", R"([true,"acme"])"},
  });
}

TEST(MapPaths, PredicatesPickByTruthOrByPlace) {
  expect_outcomes({
      {"lines[qty = 2].id", R"(["a","c"])"},
      {"lines[qty = 2][-1].id", R"("c")"},
      {"lines[packs].id", R"(["a","b"])"},
      {"lines[0].id", R"("a")"},
      {"lines[1.9].id", R"("b")"},
      {"lines[3]", ""},
      {"lines[-4]", ""},
      {"lines[[2, 0]].id", R"(["a","c"])"},
      {"lines[qty].id", R"(["b","c"])"},
      {"lines.packs[0].n", "[1,3]"},
      {"(lines.packs)[0].n", "1"},
      {"BEG[0].BEG03", R"("PO-7")"},
      {"grid[0]", "[1,2]"},
      {"grid[0][1]", "2"},
      {"($i := 1; lines[$i].id)", R"("b")"},
      {"($all := true; lines[$all].id)", R"(["a","b","c"])"},
      {"lines[id = 'b'][].id", R"(["b"])"},
      {"lines[id = 'z'][].id", ""},
  });
}

TEST(MapPaths, GroupAndSort) {
  expect_outcomes({
      {"lines{$string(qty): id}", R"({"2":["a","c"],"1":"b"})"},
      {"lines{'total': $sum(price)}", R"({"total":10.85})"},
      {"lines{missing: id}", "{}"},
      {"lines{qty: id}", "T1003"},
      {"lines{id: 1, 'a': 2}", "D1009"},
      {"lines^(price).id", R"(["b","c","a"])"},
      {"lines^(>qty, >id).id", R"(["c","a","b"])"},
      {"lines^(>qty).id", R"(["a","c","b"])"},
      {"lines^(>packs[0].n).id", R"(["b","a","c"])"},
      {"lines^(price)[0].id", R"("b")"},
      {"lines^(tags)", "T2008"},
      {"[1, 'a']^($)", "T2007"},
  });
}

TEST(MapPaths, BindPositionsContextsAndParents) {
  expect_outcomes({
      {"lines#$i.($i & id)", R"(["0a","1b","2c"])"},
      {"lines[qty = 2]#$i.$i", "[0,1]"},
      {"lines^(price)#$i[$i > 0].id", R"(["c","a"])"},
      {"lines#$i{$string(qty): $i}", R"({"2":[0,2],"1":1})"},
      {"lines@$l.stock@$s[$l.id = $s.id].($l.qty & '/' & $s.left)", R"(["2/7","2/0"])"},
      {"lines.packs.(%.id & n)", R"(["a1","a2","b3"])"},
      {"lines.packs.%.%.BEG.BEG03", R"(["PO-7","PO-7","PO-7"])"},
      {"(lines.packs)[%.id = 'b'].n", "3"},
      {"($x := 1; lines.packs).(%.id)", R"(["a","a","b"])"},
      {"lines.packs.n^(>%.%.id)", "[3,1,2]"},
      {"BEG.%.%", "S0217"},
  });
}

TEST(MapOperators, ArithmeticIsExact) {
  expect_outcomes({
      {"0.1 + 0.2 = 0.3", "true"},
      {"1.1 * 1.1", "1.21"},
      {"19.99 * 3 - 59.97", "0"},
      {"9007199254740993 + 0.01", "9007199254740993.01"},
      {"9223372036854775807 + 1", "9223372036854775808"},
      {"-9223372036854775807 - 2", "-9223372036854775809"},
      {"123456789012.345 * 123456789012.345", "15241578753238669120562.399025"},
      {"1e30 + 1 > 1e30", "true"},
      {"1 / 8", "0.125"},
      {"2 / 3", "0.6666666666666666666666666666666667"},
      {"[5.5 % 2, -7 % 3, 7 % -3]", "[1.5,-1,1]"},
      {"1.50 = 1.5", "true"},
      {"1 + missing", ""},
      {"1 / 0", "D1001"},
      {"1 % 0", "D1001"},
      {"1e300 * 1e300", "D1001"},
      {"'1' + 1", "T2001"},
      {"1 - true", "T2002"},
      {"-BEG", "D1002"},
  });
}

TEST(MapOperators, CompareJoinAndChoose) {
  expect_outcomes({
      {"1 + 2 * 3 - -4", "11"},
      {"{'a': [1, 2], 'b': null} = {'b': null, 'a': [1.0, 2]}", "true"},
      {"[missing = missing, missing != 1, '1' = 1]", "[false,false,false]"},
      {"['a' < 'b', 2 <= 2, 1 > 2, 1 >= missing]", "[true,true,false]"},
      {"1 < '2'", "T2009"},
      {"true < 2", "T2010"},
      {"['z' in lines.tags, 1 in 1, 1 in missing]", "[true,true,false]"},
      {"[1 and 'x', 0 or [], false and $error(), true or $error()]", "[true,false,false,true]"},
      {"'n=' & 1.50 & missing & true & [1]", R"("n=1.5true[1]")"},
      {"missing ? 1", ""},
      {"'' ? 1 : [0, 1] ? 2 : 3", "2"},
      {"[0 ?: 5, 0 ?? 5, missing ?? 5, null ?? 5]", "[5,0,5,null]"},
      {"[1..3, 7, [8], missing, grid]", "[1,2,3,7,[8],[1,2],[3]]"},
      {"[3..1]", "[]"},
      {"[1..1.5]", "T2004"},
      {"{'a': missing, 'b': 1}", R"({"b":1})"},
      {R"("\u00e9\ud83d\ude00\t" /* a comment */)", R"("é😀\t")"},
  });
}

TEST(MapFunctions, VariablesAreLexical) {
  expect_outcomes({
      {"($a := 1; ($a := 2); $a)", "1"},
      {"($a := 1; ($b := $a; $a := 2; [$b, $a]))", "[1,2]"},
      {"($a := 1; (false ? $a := 2; $a))", "1"},
      {"($a := 1; ($a := missing; $a))", ""},
      {"($f := function() { $late }; $late := 5; $f())", "5"},
      {"($adder := function($n) { function($x) { $x + $n } }; $two := $adder(2); $adder(9); $two(1))", "3"},
      {"($count := $count(lines); $count + 1)", "4"},
      {"BEG.($f := function() { BEG03 }; $$.lines[0].$f())", R"("PO-7")"},
      {"($a := 1; $b := 2; $c := 3; $d := 4; $e := 5; $f := 6; $g := 7; $h := 8; $i := 9; $a + $i)", "10"},
  });
}

TEST(MapFunctions, RecurseChainAndApplyInPart) {
  expect_outcomes({
      {"($f := function($n) { $n < 2 ? 1 : $n * $f($n - 1) }; $f(25))", "15511210043330985984000000"},
      {"($f := function($n, $sum) { $n = 0 ? $sum : ($m := $n - 1; $f($m, $sum + $n)) }; $f(200000, 0))",
       "20000100000"},
      {"lines.qty ~> $sum() ~> $string", R"("5")"},
      {"'a,b' ~> $split(',')[1]", R"("b")"},
      {"($clean := $trim ~> $uppercase; $clean(' a '))", R"("A")"},
      {"$map(lines.id, $pad(?, -2, '0'))", R"(["0a","0b","0c"])"},
      {"$map([1], λ($x) { $x })[]", "[1]"},
      {"1 ~> 2", "T2006"},
      {"$nowhere(1)", "T1006"},
      {"count(lines)", "T1005"},
      {"$nowhere(?)", "T1008"},
  });
}

TEST(MapFunctions, SignaturesCheckArguments) {
  expect_outcomes({
      {"function($a, $b)<sn?>{ $a & $b }('x')", R"("x")"},
      {"function($a)<a<n>>{ $a }(1)", "[1]"},
      {"lines[0].id.function($a, $b)<s-n>{ $a & $b }(1)", R"("a1")"},
      {"function($a, $b, $c)<n+s>{ $c }(1, 2, 'x')", R"("x")"},
      {"function($a)<(sn)>{ $a }(true)", "T0410"},
      {"function($a)<s->{ $a }()", "T0411"},
      {"function($a)<a<s>>{ $a }([1])", "T0412"},
      {"function($a)<q>{ $a }", "S0401"},
  });
}

TEST(MapTransform, ChangesACopy) {
  expect_outcomes({
      {"(BEG ~> |$|{'new': 1, 'BEG03': 'x'}, 'BEG05'|)", R"({"BEG03":"x","new":1})"},
      {"($ ~> |lines.packs|{'n': n * 10}|).lines.packs.n", "[10,20,30]"},
      {"($changed := $ ~> |lines|{'qty': 0}|; [$changed.lines.qty, lines.qty])", "[0,0,0,2,1,2]"},
      {"($e := {}; {'a': $e, 'b': $e} ~> |a|{'x': 1}|)", R"({"a":{"x":1},"b":{}})"},
      {"BEG ~> |$|1|", "T2011"},
      {"BEG ~> |$|{}, 1|", "T2012"},
  });
}

TEST(MapPaths, AnInputThatIsAnArrayIsOneValue) {
  const std::string_view input = R"([{"a": [1, 2]}, {"a": [3]}])";
  EXPECT_EQ(outcome("a", input), "[1,2,3]");
  EXPECT_EQ(outcome("a[0]", input), "1");
  EXPECT_EQ(outcome("$.a[0]", input), "[1,3]");
  EXPECT_EQ(outcome("{'n': $count($)}", input), R"({"n":2})");
}

}  // namespace
}  // namespace waybill::mapper
