#include <gtest/gtest.h>

#include "outcome.hpp"

namespace waybill::mapper {
namespace {

TEST(MapLibrary, StringsCountCharacters) {
  expect_outcomes({
      {"[$length('né😀'), $substring('né😀z', 1, 2), $substring('abc', -2), $substring('abc', 5), "
       "$substring('abc', 0, -1)]",
       R"([3,"é😀","bc","",""])"},
      {"[$substringBefore('a-b-c', '-'), $substringAfter('a-b-c', '-'), $substringAfter('abc', '-')]",
       R"(["a","b-c","abc"])"},
      {"[$uppercase('straße é@['), $lowercase('ÅZ`{'), $uppercase('az`{')]",
       R"(["STRASSE É@[","åz`{","AZ`{"])"},
      {R"($trim(' a \n\t b '))", R"("a b")"},
      {"[$pad('é', 3), $pad('7', -4, 'äb'), $pad('long', 2)]", R"(["é  ","äbä7","long"])"},
      {"[$join(lines.id, ', '), $join([]), $join('a', '-')]", R"(["a, b, c","","a"])"},
      {"BEG.BEG03.$length()", "4"},
      {"$uppercase(missing)", ""},
      {"'' & (1234567890123456789012.123456789012 + 1)", R"("1234567890123456789013.123456789012")"},
      {"[1 / 3 * 3, 1 - 2 / 3, $sqrt(2)].$string()", R"(["1","0.333333333333333","1.4142135623731"])"},
      {"[$string(1.10), $string(2 / 3), $string(12345678901234567.89), $string(1e21)]",
       R"(["1.1","0.666666666666667","12345678901234567.89","1e+21"])"},
      {R"($string({'a': [1, {}], 'b': '[,"\\'}, true))",
       R"("{\n  \"a\": [\n    1,\n    {}\n  ],\n  \"b\": \"[,\\\"\\\\\"\n}")"},
  });
}

TEST(MapLibrary, PatternsAreStringsRegexesOrFunctions) {
  expect_outcomes({
      {R"([$contains('abc', 'bc'), $contains('abc', /^B/i), $contains('a\nb', /^b/m), $contains('a/b', /[/]/)])",
       "[true,false,true,true]"},
      {R"([[$split('a,,b', ',')], [$split('é😀', '')], [$split('a1b22c', /\d+/, 2)]])",
       R"([["a","","b"],["é","😀"],["a","b"]])"},
      {R"($match('é12 3', /(\d)(\d)?/))",
       R"([{"match":"12","index":1,"groups":["1","2"]},{"match":"3","index":4,"groups":["3",null]}])"},
      {R"($replace('20260302', /(\d{4})(\d\d)(\d\d)/, '$3.$2.$1 $$$0'))", R"("02.03.2026 $20260302")"},
      {"$replace('a.b.c', '.', '$0', 1)", R"("a$0b.c")"},
      {R"($replace('a1b2', /\d/, function($m) { $m.index & $m.start & $m.end }))", R"("a112b334")"},
      {"/b/('abcb').next().start", "3"},
      {"$split('a-b', function($s) { {'match': '-', 'start': 1, 'end': 2, 'groups': []} })", R"(["a","b"])"},
      {"$replace('ab', /x*/, '')", "D1004"},
      {"$replace('ab', '', 'x')", "D3010"},
      {"$split('ab', $uppercase)", "T1010"},
      {"/a(/", "S0302"},
      {"/a{2,1}/", "S0302"},
  });
}

TEST(MapLibrary, NumbersStayExact) {
  expect_outcomes({
      {"[$number('007.50'), $number('-1e2'), $number('+.5'), $number('0xff'), $number(true)]",
       "[7.5,-100,0.5,255,1]"},
      {"$number('9,50')", "D3030"},
      {"$number('1e999')", "D3030"},
      {"[$round(2.675, 2), $round(2.665, 2), $round(-2.5), $round(-3.5), $round(1250, -2), $round(2 / 3, 3)]",
       "[2.68,2.66,-2,-4,1200,0.667]"},
      {"[$floor(-1.1), $ceil(1.1), $abs(-0.5), $power(1.05, 2), $sqrt(6.25)]", "[-2,2,0.5,1.1025,2.5]"},
      {"[$sum([1..10].(0.1)), $sum([]), $max(lines.price), $min(lines.price), $average(lines.qty[$ = 2]), "
       "$max([])]",
       "[1,0,9.5,0.1,2]"},
      {"$sum(lines.id)", "T0412"},
      {"$sqrt(-1)", "D3060"},
      {"$power(10, 400)", "D3061"},
      {"($r := [1..50].$random(); [$min($r) >= 0, $max($r) < 1, $count($distinct($r))])", "[true,true,50]"},
  });
}

TEST(MapLibrary, ArraysAndObjects) {
  expect_outcomes({
      {"[$count(lines), $count(BEG), $count(missing)]", "[3,1,0]"},
      {"[$append(1, [2]), $append(missing, 3), $reverse([4, 5])]", "[1,2,3,5,4]"},
      {"$distinct([1, 1.0, '1', {'a': 1, 'b': 2}, {'b': 2, 'a': 1}])", R"([1,"1",{"a":1,"b":2}])"},
      {"$sort(['b', 'a', 'B'])", R"(["B","a","b"])"},
      {"$sort(lines, function($a, $b) { $a.qty > $b.qty }).id", R"(["b","a","c"])"},
      {"$count($sort([1..500], function($a, $b) { $random() < 0.5 }))", "500"},
      {"$sort($shuffle([1..50])) = [1..50]", "true"},
      {"$sort([1, 'a'])", "D3070"},
      {"$zip([1, 2, 3], ['a', 'b'])", R"([[1,"a"],[2,"b"]])"},
      {"$map(lines, function($v, $i, $all) { $i & '/' & $count($all) })", R"(["0/3","1/3","2/3"])"},
      {"$map([1.4, 2.6], $round)", "[1,3]"},
      {"$filter(lines, function($v) { $v.qty = 1 }).id", R"("b")"},
      {"$reduce([1..4], function($a, $b) { $a * $b }, 10)", "240"},
      {"$single(lines, function($v) { $v.qty = 2 })", "D3138"},
      {"[$keys(stock), $lookup(stock, 'left')]", R"(["id","left",0,7])"},
      {"$merge([$spread(BEG), {'BEG03': 1}])", R"({"BEG03":1,"BEG05":"20260302"})"},
      {"$each(BEG, function($v, $k) { $k & '=' & $v })", R"(["BEG03=PO-7","BEG05=20260302"])"},
      {"$sift(BEG, function($v, $k) { $k ~> /5$/ })", R"({"BEG05":"20260302"})"},
      {"[$type(grid), $type(null), $type($type), $exists(missing), $not([]), $boolean({})]",
       R"(["array","null","function",false,true,false])"},
  });
}

TEST(MapLibrary, AppendingLeavesEarlierValuesAlone) {
  expect_outcomes({
      {"($a := $append([1..100], 0); $b := $append($a, 'b'); $c := $append($a, 'c'); [$a[-1], $b[-1], "
       "$c[-1]])",
       R"([0,"b","c"])"},
      {"($a := $pad('', 999) & 'a'; $b := $a & 'b'; $c := $a & 'c'; [$a, $b, $c].$trim())",
       R"(["a","ab","ac"])"},
  });
}

TEST(MapLibrary, EvalSeesContextAndVariables) {
  expect_outcomes({
      {"$eval('BEG.BEG03')", R"("PO-7")"},
      {"$eval('$[1]', [4, 5])", "5"},
      {"($f := ($n := 2; $eval('function($x) { $x * $n }')); ($m := 7; $m); $f(4))", "8"},
      {"$eval('1 +')", "D3120"},
      {"$eval('$error()')", "D3121"},
  });
}

TEST(MapLibrary, Encodings) {
  expect_outcomes({
      {R"([$base64encode('é'), $base64encode(''), $base64decode('w6k='), $base64decode('YW\nI')])",
       R"(["w6k=","","é","ab"])"},
      {"$base64decode('a*b=')", "D3140"},
      {"$base64decode('/w==')", "D3140"},
      {"[$encodeUrlComponent('a b&é'), $encodeUrl('/a b?c=1')]", R"(["a%20b%26%C3%A9","/a%20b?c=1"])"},
      {"[$decodeUrlComponent('a%20b%26%C3%A9'), $decodeUrl('%2F%20')]", R"(["a b&é","%2F "])"},
      {"$decodeUrlComponent('%4')", "D3140"},
  });
}

TEST(MapLibrary, NumberPictures) {
  expect_outcomes({
      {"$formatNumber(1234567.005, '#,##0.00')", R"("1,234,567.00")"},
      {"$formatNumber(12345678901234567.895, '0.00')", R"("12345678901234567.90")"},
      {"$formatNumber(-1234.5, '#.##0,00', {'decimal-separator': ',', 'grouping-separator': '.'})",
       R"("-1.234,50")"},
      {"[$formatNumber(-5, '0;(0)'), $formatNumber(-0.001, '0.00'), $formatNumber(0.075, '0.#%'), "
       "$formatNumber(0, '#')]",
       R"~(["(5)","0.00","7.5%","0"])~"},
      {"[$formatNumber(0.00123, '0.0e00'), $formatNumber(5, '0 each')]", R"(["1.2e-03","5 each"])"},
      {"$formatNumber(1, '0#')", "D3090"},
      {"$formatNumber(1, '0', {'zero-digit': 1})", "T0410"},
      {"[$formatInteger(42, '00000'), $formatInteger(-1234567, '#,##0'), $formatInteger(112, '1;o')]",
       R"(["00042","-1,234,567","112th"])"},
      {"[$formatInteger(2026, 'I'), $formatInteger(28, 'a'), $formatInteger(2041, 'Ww;o')]",
       R"(["MMXXVI","ab","Two Thousand and Forty-First"])"},
      {"['0', '#,##0;o', 'w', 'W;o', 'i', 'A'].($p := $; [1..1200][$parseInteger($formatInteger($, $p), $p) "
       "!= $])",
       ""},
      {"$parseInteger('12x', '0')", "D3030"},
      {"[$formatBase(255, 16), $formatBase(-5, 2)]", R"(["ff","-101"])"},
  });
}

TEST(MapLibrary, DatePictures) {
  expect_outcomes({
      {"[$now(), $now('[D] [MNn] [Y]', '-0500'), $millis()]",
       R"(["2026-03-02T00:00:00.000Z","1 March 2026",1772409600000])"},
      {"$toMillis(BEG.BEG05 & '0915', '[Y0001][M01][D01][H01][m01]') ~> $fromMillis()",
       R"("2026-03-02T09:15:00.000Z")"},
      {"['260302', '990302'].$toMillis($, '[Y01][M01][D01]').$fromMillis($, '[Y]')", R"(["2026","1999"])"},
      {"$toMillis('2026-03-02T01:00:00.5+01:00') - $millis()", "500"},
      {"$toMillis('9:30 PM', '[h]:[m] [PN]') ~> $fromMillis()", R"("2026-03-02T21:30:00.000Z")"},
      {"$toMillis('2024-366', '[Y]-[d]') ~> $fromMillis('[FNn,*-3] [D1o] [MN,3-3], [X]-W[W01]')",
       R"("Tue 31st DEC, 2025-W01")"},
      {"$fromMillis(-1, '[Y]-[M]-[D] [H]:[m]:[s].[f01] [[[z]]]', '+05:30')",
       R"("1970-1-1 5:29:59.99 [GMT+05:30]")"},
      {"$fromMillis(0, '[Z]', '-0030')", R"("-00:30")"},
      {"$toMillis('2026/03/02', '[Y]-[M]-[D]')", ""},
      {"$toMillis('20260230', '[Y0001][M01][D01]')", "D3110"},
      {"$toMillis('2026-13-01')", "D3110"},
      {"$toMillis('2026 5', '[Y] [D]')", "D3136"},
      {"$fromMillis(1e18)", "D3110"},
      {"$fromMillis(0, '[Y')", "D3135"},
      {"$fromMillis(0, '[Y]', 'CET')", "D3134"},
  });
}

}  // namespace
}  // namespace waybill::mapper
