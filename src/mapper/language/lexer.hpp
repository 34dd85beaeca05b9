#pragma once

#include <string>
#include <string_view>

#include "mapper/language/failure.hpp"

namespace waybill::mapper {

enum class TokenKind : std::uint8_t { end, symbol, name, quoted_name, variable, string, number };

struct Token {
  TokenKind kind = TokenKind::end;
  std::string text;  // Without quotes, escapes or a variable's `$`.
  Position position;
};

/// Cuts a map's text into tokens. It reads no further than it is asked to, because only the parser knows
/// whether `/` and `<` are operators or start a regular expression and a signature.
class Lexer {
 public:
  Lexer(std::string_view text, Position start);

  Token next();

  /// After a `/` at `start`: the rest of a regular expression, as `pattern/flags`.
  std::string rest_of_regex(Position start);
  /// After a `<`: the text up to the matching `>`, which is passed over.
  std::string_view rest_of_signature();

 private:
  std::string_view take(std::size_t size);
  void skip_space_and_comments();
  std::string take_string();
  void take_escape(std::string& out);
  char32_t take_code_unit(Position escape);
  std::string_view take_quoted_name();
  std::string_view take_number();
  std::string_view take_name();

  std::string_view rest_;
  Position position_;
};

}  // namespace waybill::mapper
