// A map as it was written. The tree knows nothing of how it will be run, so any tool can walk it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/decimal.hpp"
#include "mapper/language/failure.hpp"
#include "mapper/language/signature.hpp"

namespace waybill::mapper::syntax {

/// No tree is higher, so code that walks one may recurse.
inline constexpr std::size_t height_max = 1000;

/// Beside each kind: the fields of Node that it uses.
enum class Form : std::uint8_t {
  null,
  boolean,      // text: "true" or "false"
  number,       // number
  string,       // text
  regex,        // text: pattern/flags
  variable,     // text: the name without `$`, so empty for `$` and "$" for `$$`
  name,         // text; only as the node of a path's step
  wildcard,     // `*`
  descendants,  // `**`
  parent,       // `%`; only as the node of a path's step
  path,         // steps, grouping, keeps_array: `a.b[c]`
  selection,    // one step, grouping, keeps_array: `$a[b]`, which neither maps over its context nor flattens
  sort,         // operands: the terms; only as the node of a path's step
  sort_term,    // text: "<" or ">"; operands: the key
  block,        // operands
  array,        // operands
  range,        // operands: first, last; only in an array
  object,       // operands: key, value, key, value...
  negation,     // operands: one
  binary,       // text: the operator; operands: left, right
  condition,    // operands: test, then, and perhaps otherwise
  binding,      // text: the variable; operands: its value
  lambda,       // parameters, signature; operands: the body
  call,         // operands: the function, then its arguments; keeps_array. `a ~> $f(b)` is `$f(a, b)`
  placeholder,  // `?`; only as an argument
  chain,        // operands: left, right of a `~>` whose right is not a call
  transform,    // operands: pattern, update, and perhaps deletion
};

struct Node;
using NodePointer = std::unique_ptr<Node>;

/// What follows a step: `[predicate]`, or `#$position_variable` after a predicate or a sort.
struct Stage {
  NodePointer predicate;
  std::string position_variable;
};

struct Step {
  NodePointer node;
  std::string context_variable;   // `@$name`
  std::string position_variable;  // `#$name`
  std::vector<Stage> stages;
};

struct Node {
  Form form;
  Position position;
  std::string text;
  Decimal number;
  std::vector<NodePointer> operands;
  std::vector<Step> steps;
  NodePointer grouping;      // An object: `{key: value}` after the steps.
  bool keeps_array = false;  // `[]`
  std::vector<std::string> parameters;
  std::optional<Signature> signature;
  std::size_t height = 1;
};

/// Calls `visit` with each node directly below `node`.
template <class Visit>
void for_each_child(const Node& node, Visit visit) {
  for (const NodePointer& operand : node.operands) visit(*operand);
  for (const Step& step : node.steps) {
    visit(*step.node);
    for (const Stage& stage : step.stages) {
      if (stage.predicate) visit(*stage.predicate);
    }
  }
  if (node.grouping) visit(*node.grouping);
}

/// A map's numbers are no larger than a double's, so that any reader of JSON can take them.
[[nodiscard]] bool in_range(Decimal number);

/// Throws a Failure at the first mistake. `start` is the position of the first character.
[[nodiscard]] NodePointer parse(std::string_view text, Position start = {1, 1});

}  // namespace waybill::mapper::syntax
