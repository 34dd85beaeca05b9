#include "syntax/json/json.hpp"

#include <gtest/gtest.h>

namespace waybill::json {
namespace {

using document::Value;

/// The compact form of `text`, or the message that refuses it.
std::string reprinted(std::string_view text) {
  document::Arena arena;
  const auto tree = parse(text, arena);
  return tree ? to_string(*tree) : tree.error().message;
}

struct Case {
  std::string_view given, wanted;
};

void expect_reprinted(std::initializer_list<Case> cases) {
  for (const auto& [given, wanted] : cases) EXPECT_EQ(reprinted(given), wanted) << given;
}

TEST(JsonReader, NumbersKeepEveryDigit) {
  expect_reprinted({
      {"0.1", "0.1"},
      {"-12.50", "-12.5"},
      {"-7", "-7"},
      {"-0", "0"},
      {"[-0.0, -1e2, 1E-2 ]", "[0,-100,0.01]"},
      {"-9223372036854775808", "-9223372036854775808"},
      {"18446744073709551615", "18446744073709551615"},
      {"[12345678901234567890.12345678901234]", "[12345678901234567890.12345678901234]"},
      {"1e400", "1e+400"},
  });
}

TEST(JsonReader, FilesAsPeopleSaveThemAreRead) {
  expect_reprinted({
      {"\xEF\xBB\xBF{\r\n \"a\": [true, false, null, {}, []]\r\n}\r\n\r\n",
       R"({"a":[true,false,null,{},[]]})"},
      {R"({"k\u00e9y": "a\n\"\\\/\ud83d\ude00\u0000"})", R"({"kéy":"a\n\"\\/😀\u0000"})"},
  });
}

TEST(JsonReader, FaultsNameCauseAndPlace) {
  expect_reprinted({
      {"", "line 1, column 1: there is no JSON value"},
      {"{\n  \"é\": x}", "line 2, column 8: this is not valid JSON in UTF-8"},
      {"[1, 2", "line 1, column 6: the JSON ends too soon"},
      {"{} {}", "line 1, column 4: more text follows the JSON value"},
      {"[1e9999]", "line 1, column 8: this number is out of range"},
      {"\"\xE9t\xE9 long\"", "line 1, column 2: this is not valid JSON in UTF-8"},
      {"\xFF\xFE{", "line 1, column 1: this is UTF-16; JSON must be UTF-8"},
  });
  EXPECT_EQ(reprinted(std::string(1'000'000, '[')), "line 1, column 257: the JSON nests more than 256 deep");
}

TEST(JsonReader, LastOfNamesakesGivesTheValue) {
  EXPECT_EQ(reprinted(R"({"a":1,"b":2,"a":3})"), R"({"a":3,"b":2})");

  std::string text = "{";
  for (int at = 0; at < 200'000; ++at)
    text += "\"k" + std::to_string(at % 100'000) + "\":" + std::to_string(at) + ",";
  text.back() = '}';
  document::Arena arena;
  const Value tree = *parse(text, arena);
  EXPECT_EQ(tree.members().size(), 100'000U);
  EXPECT_EQ(to_string(tree["k7"]), "100007");
}

TEST(JsonWriter, PlacesCommas) {
  std::string out;
  Writer writer{out};
  writer.begin_object().member("a", 1).member_if_set("b", 0).member("c", true).key("d").begin_array();
  writer.value("x").raw("{}").begin_object().end_object().value(Value{}).end_array().end_object();
  EXPECT_EQ(out, R"({"a":1,"c":true,"d":["x",{},{},null]})");
}

TEST(JsonWriter, EscapesAtEveryPlaceInTextOfEveryLength) {
  const std::initializer_list<Case> specials{{"\"", "\\\""},
                                             {"\\", "\\\\"},
                                             {"\x1F", "\\u001f"},
                                             {"é", "é"},
                                             {"\xFF", "\uFFFD"},
                                             {"\xC0\x80", "\uFFFD\uFFFD"},
                                             {"\xED\xA0\x80", "\uFFFD\uFFFD\uFFFD"},
                                             {"\xE2\x82", "\uFFFD\uFFFD"}};
  for (const auto& [special, written] : specials) {
    for (const std::size_t before : {0, 1, 2, 3, 4, 7, 8, 9, 17, 255, 5000}) {
      for (std::size_t after = 0; after < 10; ++after) {
        const auto padded = [&](std::string_view middle) {
          return std::string(before, 'a').append(middle).append(after, 'z');
        };
        EXPECT_EQ(to_string(Value::string(padded(special))), '"' + padded(written) + '"');
      }
    }
  }
}

TEST(JsonWriter, LargeAndDeepTreesSurviveARoundTrip) {
  std::string text = "[";
  for (std::size_t at = 0; at < 600; ++at) {
    text += std::string(at % 250, '[') + "{\"" + std::string(at, 'k') + "\":1.5}" +
            std::string(at % 250, ']') + ",";
  }
  text.back() = ']';
  EXPECT_EQ(reprinted(text), text);
}

TEST(JsonWriter, DiagnosticLeavesOutWhatDoesNotApply) {
  std::string out;
  Writer{out}.value(document::Diagnostic{.rule = "r", .message = "m", .segment = 2});
  EXPECT_EQ(
      out,
      R"({"severity":"error","rule":"r","message":"m","offset_bytes":0,"segment":2,"text":"segment 2: m [r]"})");
}

}  // namespace
}  // namespace waybill::json
