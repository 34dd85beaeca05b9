#pragma once

#include "syntax/edi/dialect.hpp"

namespace waybill::translator {

/// Moves over what stands between interchanges: byte order marks, padding, a mail gateway's lines.
class InterchangeFinder {
 public:
  InterchangeFinder(edi::Lexer& lexer, edi::Findings& findings) : lexer_{lexer}, findings_{findings} {}

  /// Leaves the lexer at the next interchange, and gives its syntax. Null if there is none.
  const edi::Dialect* find();
  /// Passes over the header just found, which could not be read, and says no more of what follows it.
  void pass_over();

 private:
  const edi::Dialect* dialect_here();
  void skip_padding();
  void report(const std::string& text, std::uint64_t offset_bytes, bool found);

  edi::Lexer& lexer_;
  edi::Findings& findings_;
  std::size_t skipped_bytes_ = 0;  // In the whole payload.
  bool found_any_ = false;
  bool quiet_ = false;
};

}  // namespace waybill::translator
