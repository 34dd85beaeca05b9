#pragma once

#include <vector>

#include "syntax/edi/element_checker.hpp"
#include "syntax/edi/hierarchy.hpp"
#include "syntax/edi/structure_checker.hpp"
#include "syntax/edi/totals.hpp"
#include "syntax/edi/tree_builder.hpp"

namespace waybill::edi {

/// Takes the segments between a transaction's header and its trailer: checks them, finds the business keys
/// and builds the tree. What it gives lasts until the next begin().
class BodyReader {
 public:
  static constexpr std::size_t keys_max = 500;

  /// Each level includes those before it. Without a definition, `elements` checks only that values are text.
  enum class Checks : std::uint8_t { none, structure, elements };

  struct Key {
    const standards::KeySource* source;
    std::string_view value;
  };

  /// `delimiters` are the lexer's.
  BodyReader(Findings& findings, ElementChecker& elements, const Delimiters& delimiters)
      : findings_{findings}, elements_{elements}, builder_{arena_, hierarchy_, delimiters} {}

  /// `type` is null if there is no definition. A tree needs at least Checks::structure.
  void begin(const standards::Type* type, Checks checks, bool tree);
  void add(const Segment& segment);
  /// Not for a transaction that has no trailer: what it lacks goes without saying.
  void end(const Segment& trailer);

  [[nodiscard]] const std::vector<Key>& keys() const { return keys_; }
  /// Only if it was asked for, and no error was found.
  document::Value tree() { return builder_.finish(); }
  document::Arena& arena() { return arena_; }

 private:
  void add_irregular(const Segment& segment, StructureChecker::Step step);
  void add_undefined(const Segment& segment);
  void find_keys(const Segment& segment);

  Findings& findings_;
  ElementChecker& elements_;
  const standards::Type* type_ = nullptr;
  Checks checks_ = Checks::none;
  bool tree_ = false;
  document::Arena arena_;
  StructureChecker structure_{findings_};
  Hierarchy hierarchy_{findings_};
  Totals totals_{findings_, arena_};
  TreeBuilder builder_;
  std::vector<Key> keys_;
};

}  // namespace waybill::edi
