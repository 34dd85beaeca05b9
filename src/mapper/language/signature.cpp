#include "mapper/language/signature.hpp"

#include <fmt/core.h>

#include <array>

#include "mapper/language/failure.hpp"

namespace waybill::mapper {
namespace {

using enum document::Kind;

constexpr std::size_t parameters_max = 32;
constexpr Kinds any_kind{absent, null, boolean, number, string, array, object, function};

Kinds kinds_of(char symbol) {
  switch (symbol) {
    case 'b':
      return {absent, boolean};
    case 'n':
      return {absent, number};
    case 's':
      return {absent, string};
    case 'l':
      return {absent, null};
    case 'a':
      return {absent, array};
    case 'o':
      return {absent, object};
    case 'f':
      return {function};
    case 'u':
      return {absent, null, boolean, number, string};
    case 'j':
      return {absent, null, boolean, number, string, array, object};
    case 'x':
      return any_kind;
    default:
      fail("S0401", "a signature's types are b, n, s, l, a, o, f, u, j and x");
  }
}

/// Takes one type letter, or a choice of them in parentheses.
Kinds take_kinds(std::string_view& text) {
  if (!text.starts_with('(')) {
    const Kinds kinds = kinds_of(text.front());
    text.remove_prefix(1);
    return kinds;
  }
  const std::size_t end = text.find_first_of(")<");
  if (end == std::string_view::npos || text[end] == '<') {
    fail("S0402", "a choice in a signature holds only type letters, and ends with )");
  }
  Kinds kinds{absent};
  for (const char symbol : text.substr(1, end - 1)) kinds.add(kinds_of(symbol));
  text.remove_prefix(end + 1);
  return kinds;
}

/// Takes `<...>`, and gives what is inside.
std::string_view take_bracketed(std::string_view& text) {
  std::size_t end = 1;
  for (int depth = 1; depth > 0 && end < text.size(); ++end) {
    if (text[end] == '<') ++depth;
    if (text[end] == '>') --depth;
  }
  const std::string_view inside = text.substr(1, end - 2);
  text.remove_prefix(end);
  return inside;
}

Parameter take_parameter(std::string_view& text) {
  const char symbol = text.front();
  Parameter parameter{.kinds = take_kinds(text), .is_array = symbol == 'a'};
  if (parameter.is_array) parameter.kinds = any_kind;
  if (text.starts_with('<')) {
    if (symbol != 'a' && symbol != 'f') fail("S0401", "in a signature, only a and f can be followed by <");
    std::string_view inside = take_bracketed(text);
    if (parameter.is_array && !inside.empty()) parameter.item_kinds = take_kinds(inside);
  }
  for (; text.starts_with('?') || text.starts_with('+') || text.starts_with('-'); text.remove_prefix(1)) {
    parameter.optional |= text.front() == '?';
    parameter.repeats |= text.front() == '+';
    parameter.from_context |= text.front() == '-';
  }
  return parameter;
}

}  // namespace

std::string Kinds::describe() const {
  constexpr std::array<std::pair<document::Kind, std::string_view>, 7> names{{{string, "a string"},
                                                                              {number, "a number"},
                                                                              {boolean, "true or false"},
                                                                              {null, "null"},
                                                                              {array, "an array"},
                                                                              {object, "an object"},
                                                                              {function, "a function"}}};
  std::string text;
  for (const auto& [kind, name] : names) {
    if (has(kind)) text.append(text.empty() ? "" : " or ").append(name);
  }
  return text;
}

Signature parse_signature(std::string_view text) {
  std::string compact{text};
  std::erase_if(compact, [](char letter) { return letter > 0 && letter <= ' '; });
  Signature signature;
  for (text = compact; !text.empty() && !text.starts_with(':');) {
    if (signature.size() == parameters_max) {
      fail("S0401", fmt::format("a signature may have {} parameters at most", parameters_max));
    }
    signature.push_back(take_parameter(text));
  }
  return signature;
}

}  // namespace waybill::mapper
