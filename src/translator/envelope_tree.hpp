#pragma once

#include <vector>

#include "document/value.hpp"
#include "syntax/edi/dialect.hpp"

namespace waybill::translator {

/// Builds what a map reads as `$envelope`. What a group's transactions share is built once.
class EnvelopeTree {
 public:
  /// `delimiters` are the lexer's.
  explicit EnvelopeTree(const edi::Delimiters& delimiters) : delimiters_{delimiters} {}

  /// Forgets the group before.
  void restart() { shared_.clear(); }

  /// For the transaction that `header` begins, in the interchange's last group. `service` defines the
  /// headers.
  document::Value build(const edi::InterchangeReport& interchange, const standards::Type& service,
                        const edi::Segment& header, std::string_view type, document::Arena& arena);

 private:
  void build_shared(const edi::InterchangeReport& interchange, const standards::Type& service);
  void share(std::string_view name, document::Value value) {
    shared_.push_back({document::Key{name}, value});
  }
  document::Value text(std::string_view value) { return document::Value::string(arena_.copy(value)); }
  document::Value party(const edi::Party& named);
  void share_header(const edi::Segment& header, const standards::Type& service,
                    standards::PositionSet secrets);

  const edi::Delimiters& delimiters_;
  document::Arena arena_;
  std::vector<document::Member> shared_;
};

}  // namespace waybill::translator
