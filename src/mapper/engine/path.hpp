// Paths: steps that map over items, with their predicates, bindings and sorting.
#pragma once

#include "mapper/engine/constructors.hpp"

namespace waybill::mapper {

/// The two sides of a predicate such as `[id = $wanted]`. With them, an array that is searched again and
/// again gets an index.
struct Join {
  Repeated key;     // Depends on nothing but the item.
  Repeated wanted;  // Does not depend on the item.
};

/// `[predicate]`, or else the binding of `#` after one.
struct Stage {
  Repeated predicate;
  bool same_for_all = false;  // The predicate reads no context and has no effect: `a[$i]`.
  const Scope* position = nullptr;
  std::unique_ptr<const Join> join;
};

struct SortTerm {
  Repeated key;
  bool descending;
  Position position;
};

/// Exactly one of `name`, `expression` and `sort_terms` is set.
struct Step {
  std::optional<Key> name;
  Repeated expression;
  std::vector<SortTerm> sort_terms;

  // Each has one variable, and they nest in this order.
  const Scope* parent = nullptr;    // The step's own context, for a later `%`.
  const Scope* context = nullptr;   // `@`
  const Scope* position = nullptr;  // `#`
  bool carries = false;             // The expression binds a parent for a `%` out here.

  std::vector<Stage> stages;

  [[nodiscard]] bool binds() const;
  [[gnu::always_inline]] Value evaluate(Value item, Frame* frame, Machine& machine) const {
    if (!name) return expression.evaluate(item, frame, machine);
    machine.spend(1);
    return item.is(Kind::object) ? machine.member(item, *name) : collapsed(look_up(item, *name, machine));
  }
};

/// How a path's first step meets a context that is an array.
enum class Start : std::uint8_t {
  each_item,
  whole_context,  // The step is a variable or an array constructor.
  selection,      // The same, and the step's value is not flattened: `$a[0]`.
};

struct PathPlan {
  std::vector<Step> steps;
  Start start = Start::each_item;
  bool keeps_array = false;
  std::optional<std::vector<Pair>> grouping;
  Position position;
};

ExpressionPointer make_path(PathPlan plan, document::Arena& constants);
ExpressionPointer make_wildcard(bool keeps_array);
ExpressionPointer make_descendants(bool keeps_array);

}  // namespace waybill::mapper
