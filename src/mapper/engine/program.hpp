#pragma once

#include <deque>
#include <map>

#include "mapper/engine/builtin.hpp"
#include "mapper/engine/expression.hpp"
#include "mapper/engine/regex.hpp"
#include "mapper/language/syntax.hpp"

namespace waybill::mapper {

/// A compiled map, and all that its expressions point to.
struct Program {
  syntax::NodePointer tree;
  document::Arena constants;
  std::deque<Scope> scopes;
  std::deque<Regex> regexes;
  std::map<std::string_view, Builtin> builtins;
  Repeated root;
  /// Variables that are bound nowhere, and names such as `sum` that are called without their `$`.
  std::vector<const syntax::Node*> unknown_names;
};

/// Throws a Failure at the first mistake. For `$eval`, `outer` holds the variables that are in reach.
[[nodiscard]] std::unique_ptr<const Program> compile_program(syntax::NodePointer tree,
                                                             std::span<const Library> libraries,
                                                             const Frame* outer = nullptr);

}  // namespace waybill::mapper
