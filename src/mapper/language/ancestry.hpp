#pragma once

#include <unordered_map>
#include <unordered_set>

#include "mapper/language/syntax.hpp"

namespace waybill::mapper::syntax {

/// What each `%` means. Values have no link to their parents, so the text of the map must settle it.
struct Ancestry {
  /// For each `%`: the step whose context it stands for.
  std::unordered_map<const Node*, const Step*> steps;
  /// Steps in parentheses, such as `(a.b)`, that hold one of those steps for a `%` outside them.
  std::unordered_set<const Step*> carriers;
};

/// Throws a Failure at a `%` that has no parent.
[[nodiscard]] Ancestry trace_ancestry(const Node& root);

}  // namespace waybill::mapper::syntax
