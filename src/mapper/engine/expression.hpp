// A compiled map is a tree of Expressions, each made for the one thing that it does.
#pragma once

#include <memory>
#include <vector>

#include "mapper/engine/scope.hpp"

namespace waybill::mapper {

/// An item of a path, with the variables that `@`, `#` and `%` have bound on the way to it.
struct Tuple {
  Value item;
  Frame* frame;
};

class Expression {
 public:
  Expression() = default;
  Expression(const Expression&) = delete;
  Expression& operator=(const Expression&) = delete;
  virtual ~Expression() = default;

  virtual Value evaluate(Value context, Frame* frame, Machine& machine) const = 0;

  /// Adds each item of the value to `out`. A path also hands on what it has bound.
  virtual void stream(Tuple from, Machine& machine, List<Tuple>& out) const {
    const Value value = evaluate(from.item, from.frame, machine);
    for (const Value item : items_of(value)) out.add({item, from.frame});
  }

  /// The value, if it is always the same. It lasts as long as the expression.
  [[nodiscard]] virtual std::optional<Value> constant() const { return std::nullopt; }
};

using ExpressionPointer = std::unique_ptr<const Expression>;
using Expressions = std::vector<ExpressionPointer>;

/// An expression that is evaluated again and again, with the steps that each time costs.
struct Repeated {
  ExpressionPointer expression;
  std::size_t steps = 1;

  Value evaluate(Value context, Frame* frame, Machine& machine) const {
    machine.spend(steps);
    return expression->evaluate(context, frame, machine);
  }
};

// In basics.cpp.
ExpressionPointer make_constant(Value value);
ExpressionPointer make_context();
ExpressionPointer make_given(Value (Machine::*given)() const);
/// The first of `slots` that is bound, or else `otherwise`.
ExpressionPointer make_variable(std::vector<Slot> slots, ExpressionPointer otherwise);
ExpressionPointer make_binding(Slot slot, ExpressionPointer value);
/// `scope` is null if the block binds nothing. There is at least one expression.
ExpressionPointer make_block(const Scope* scope, Expressions expressions);
ExpressionPointer make_condition(ExpressionPointer test, ExpressionPointer then, ExpressionPointer otherwise);

// In operators.cpp.
ExpressionPointer make_negation(ExpressionPointer operand, Position position);
ExpressionPointer make_binary(std::string_view symbol, ExpressionPointer left, ExpressionPointer right,
                              Position position);
ExpressionPointer make_concatenation(Expressions parts);

// In memo.cpp. `expression` depends on nothing but `variables`, so a costly result is reused until they
// change.
inline constexpr std::size_t memo_variables_max = 6;
ExpressionPointer make_memo(ExpressionPointer expression, Expressions variables);

// In transform.cpp. `deletion` may be null.
ExpressionPointer make_transform(Repeated pattern, Repeated update, Repeated deletion, Position position);

}  // namespace waybill::mapper
