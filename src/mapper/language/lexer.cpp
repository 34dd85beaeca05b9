#include "mapper/language/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "mapper/language/utf8.hpp"

namespace waybill::mapper {
namespace {

constexpr std::string_view spaces = " \t\n\r\v";
constexpr std::string_view symbols = ".[]{}(),@#;:?+-*/%|=<>^&!~";
constexpr std::array<std::string_view, 9> long_symbols{"..", ":=", "!=", ">=", "<=", "**", "~>", "?:", "??"};

/// Word processors and web pages put these into text that is pasted. As part of a name, they would make
/// a map that runs and finds nothing.
struct Impostor {
  std::string_view character, advice;
};
constexpr std::array impostors{
    Impostor{"\u00A0", "this is a no-break space; type a plain space"},
    Impostor{"\u200B", "there is an invisible zero-width space here; delete it"},
    Impostor{"\uFEFF", "there is an invisible byte order mark here; delete it"},
    Impostor{"\u201C", "this is a typographic quotation mark; type a plain \""},
    Impostor{"\u201D", "this is a typographic quotation mark; type a plain \""},
    Impostor{"\u2018", "this is a typographic quotation mark; type a plain '"},
    Impostor{"\u2019", "this is a typographic quotation mark; type a plain '"},
};

bool is_digit_at(std::string_view text, std::size_t at) {
  return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

std::size_t end_of_digits(std::string_view text, std::size_t at) {
  while (is_digit_at(text, at)) ++at;
  return at;
}

}  // namespace

Lexer::Lexer(std::string_view text, Position start) : rest_{text}, position_{start} {
  if (rest_.starts_with("\uFEFF")) rest_.remove_prefix(3);
  if (const std::size_t valid = utf8::valid_bytes(rest_); valid < rest_.size()) {
    take(valid);
    fail("S0201", "this is not UTF-8; save the map as UTF-8", position_);
  }
}

Token Lexer::next() {
  skip_space_and_comments();
  const Position start = position_;
  const auto token = [&](TokenKind kind, std::string_view text) {
    return Token{kind, std::string{text}, start};
  };
  if (rest_.empty()) return token(TokenKind::end, "");
  if (std::ranges::count(long_symbols, rest_.substr(0, 2)) != 0) return token(TokenKind::symbol, take(2));
  const char first = rest_.front();
  if (is_one_of(first, symbols)) return token(TokenKind::symbol, take(1));
  if (first == '"' || first == '\'') return token(TokenKind::string, take_string());
  if (first == '`') return token(TokenKind::quoted_name, take_quoted_name());
  if (is_digit_at(rest_, 0)) return token(TokenKind::number, take_number());
  if (first == '$') return token(TokenKind::variable, take_name().substr(1));
  return token(TokenKind::name, take_name());
}

std::string Lexer::rest_of_regex(Position start) {
  bool in_class = false;
  int depth = 0;
  for (std::size_t at = 0; at < rest_.size(); ++at) {
    const char letter = rest_[at];
    if (letter == '\\') {
      ++at;
    } else if (in_class || letter == '[') {
      in_class = letter != ']';
    } else if (letter == '(' || letter == ')') {
      depth += letter == '(' ? 1 : -1;
    } else if (letter == '/' && depth <= 0) {
      if (at == 0)
        fail("S0301", "a regular expression cannot be empty; a comment is written /* so */", start);
      return std::string{take(rest_.find_first_not_of("im", at + 1))};
    }
  }
  fail("S0302", "this regular expression has no closing /", start);
}

std::string_view Lexer::rest_of_signature() {
  int depth = 1;
  for (std::size_t at = 0; at < rest_.size() && rest_[at] != '{'; ++at) {
    if (rest_[at] == '<') ++depth;
    if (rest_[at] == '>' && --depth == 0) return take(at + 1).substr(0, at);
  }
  fail("S0202", "this signature has no closing >", position_);
}

std::string_view Lexer::take(std::size_t size) {
  const std::string_view taken = rest_.substr(0, size);
  rest_.remove_prefix(taken.size());
  for (const char byte : taken) {
    if (byte == '\n') {
      position_ = {position_.line + 1, 1};
    } else if (utf8::starts_character(byte)) {
      ++position_.column;
    }
  }
  return taken;
}

void Lexer::skip_space_and_comments() {
  for (take(rest_.find_first_not_of(spaces)); rest_.starts_with("/*");
       take(rest_.find_first_not_of(spaces))) {
    const std::size_t end = rest_.find("*/", 2);
    if (end == std::string_view::npos) fail("S0106", "this comment has no closing */", position_);
    take(end + 2);
  }
}

std::string Lexer::take_string() {
  const Position start = position_;
  const char quote = take(1).front();
  std::string text;
  while (!rest_.starts_with(quote)) {
    if (rest_.empty()) fail("S0101", "this string has no closing quote", start);
    if (rest_.starts_with("\r\n")) take(1);  // A map means the same whichever line ends it was saved with.
    if (rest_.starts_with('\\')) {
      take_escape(text);
    } else {
      text += take(1);
    }
  }
  take(1);
  return text;
}

void Lexer::take_escape(std::string& out) {
  constexpr std::string_view names = "\"\\/bfnrt";
  constexpr std::string_view meanings = "\"\\/\b\f\n\r\t";
  const Position start = position_;
  if (!rest_.starts_with("\\u")) {
    const std::string_view name = utf8::first(rest_.substr(1), 1);
    if (name.empty() || !is_one_of(name.front(), names)) {
      fail("S0103", fmt::format("\\{} is not an escape; a backslash is written \\\\", name), start);
    }
    out += meanings[names.find(take(2).back())];
    return;
  }
  char32_t character = take_code_unit(start);
  if (character >> 10 == 0xD800 >> 10 && rest_.starts_with("\\u")) {
    const char32_t low = take_code_unit(start);
    if (low >> 10 == 0xDC00 >> 10) character = 0x10000 + ((character & 0x3FF) << 10 | (low & 0x3FF));
  }
  if (character >= 0xD800 && character <= 0xDFFF) fail("S0104", "this is half of a surrogate pair", start);
  utf8::append(out, character);
}

char32_t Lexer::take_code_unit(Position escape) {
  const std::string_view digits = take(6).substr(2);
  std::uint16_t unit = 0;
  if (digits.size() != 4 || std::from_chars(digits.begin(), digits.end(), unit, 16).ptr != digits.end()) {
    fail("S0104", "\\u needs four hexadecimal digits", escape);
  }
  return unit;
}

std::string_view Lexer::take_quoted_name() {
  const std::size_t end = rest_.find('`', 1);
  if (end == std::string_view::npos) fail("S0105", "this name has no closing `", position_);
  return take(end + 1).substr(1, end - 1);
}

std::string_view Lexer::take_number() {
  std::size_t end = rest_.starts_with('0') ? 1 : end_of_digits(rest_, 0);
  if (is_digit_at(rest_, end + 1) && rest_[end] == '.') end = end_of_digits(rest_, end + 1);
  if (end + 1 < rest_.size() && is_one_of(rest_[end], "eE")) {
    const std::size_t exponent = end + (is_one_of(rest_[end + 1], "+-") ? 2 : 1);
    if (is_digit_at(rest_, exponent)) end = end_of_digits(rest_, exponent);
  }
  return take(end);
}

std::string_view Lexer::take_name() {
  const std::string_view start = rest_;
  while (!rest_.empty() && !is_one_of(rest_.front(), spaces) && !is_one_of(rest_.front(), symbols)) {
    for (const auto& [character, advice] : impostors) {
      if (rest_.starts_with(character)) fail("S0201", advice, position_);
    }
    take(1);
  }
  return start.substr(0, start.size() - rest_.size());
}

}  // namespace waybill::mapper
