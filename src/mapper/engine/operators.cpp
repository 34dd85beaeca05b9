#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "mapper/engine/arithmetic.hpp"
#include "mapper/engine/expression.hpp"

namespace waybill::mapper {
namespace {

[[noreturn]] void fail_operand(std::string_view code, std::string_view side, std::string_view symbol,
                               Value operand) {
  fail(code, fmt::format("the {} side of `{}` must be a number, not {}{}", side, symbol, describe(operand),
                         operand.is(Kind::string) ? "; $number() converts text" : ""));
}

bool is_number_or_absent(Value value) { return value.is(Kind::number) || !value.exists(); }

// An operation takes the operator's symbol for its messages, and both operands.

template <Value (*calculate)(Value, Value, Machine&)>
Value arithmetic(std::string_view symbol, Value left, Value right, Machine& machine) {
  if (left.is(Kind::number) && right.is(Kind::number)) [[likely]]
    return calculate(left, right, machine);
  if (!is_number_or_absent(left)) fail_operand("T2001", "left", symbol, left);
  if (!is_number_or_absent(right)) fail_operand("T2002", "right", symbol, right);
  return {};
}

template <bool wanted>
Value equality(std::string_view /*symbol*/, Value left, Value right, Machine& machine) {
  return Value::boolean(left.exists() && right.exists() && deeply_equal(left, right, machine) == wanted);
}

template <bool (*holds)(std::partial_ordering) noexcept>
Value ordering(std::string_view symbol, Value left, Value right, Machine& machine) {
  for (const Value operand : {left, right}) {
    if (!is_number_or_absent(operand) && !operand.is(Kind::string)) {
      fail("T2010", fmt::format("`{}` compares numbers or strings, not {}", symbol, describe(operand)));
    }
  }
  if (!left.exists() || !right.exists()) return {};
  if (left.kind() != right.kind()) {
    fail("T2009", fmt::format("`{}` cannot compare {} with {}", symbol, describe(left), describe(right)));
  }
  return Value::boolean(holds(compare(left, right, machine)));
}

Value inclusion(std::string_view /*symbol*/, Value left, Value right, Machine& machine) {
  return Value::boolean(std::ranges::any_of(items_of(right), [&](Value item) {
    machine.spend(1);
    return deeply_equal(left, item, machine);
  }));
}

struct Operands {
  std::string_view symbol;
  ExpressionPointer left, right;
  Position position;
};

template <Value (*operation)(std::string_view, Value, Value, Machine&)>
class Binary final : public Expression {
 public:
  explicit Binary(Operands operands) : operands_{std::move(operands)} {}

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    const Value left = operands_.left->evaluate(context, frame, machine);
    const Value right = operands_.right->evaluate(context, frame, machine);
    return at_position(operands_.position, [&] { return operation(operands_.symbol, left, right, machine); });
  }

 private:
  Operands operands_;
};

/// `qualifier = "ST"`, by far the commonest test in EDI.
class EqualsText final : public Expression {
 public:
  EqualsText(ExpressionPointer left, std::string_view text) : left_{std::move(left)}, text_{text} {}

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    const Value left = left_->evaluate(context, frame, machine);
    return Value::boolean(left.is(Kind::string) && document::same_text(left.as_string(), text_));
  }

 private:
  ExpressionPointer left_;
  std::string_view text_;
};

/// `or` if `decisive` is true, and `and` if it is false.
template <bool decisive>
class Logical final : public Expression {
 public:
  explicit Logical(Operands operands) : left_{std::move(operands.left)}, right_{std::move(operands.right)} {}

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    if (is_truthy(left_->evaluate(context, frame, machine), machine) == decisive)
      return Value::boolean(decisive);
    return Value::boolean(is_truthy(right_->evaluate(context, frame, machine), machine));
  }

 private:
  ExpressionPointer left_, right_;
};

bool exists(Value value, Machine& /*machine*/) { return value.exists(); }

template <bool (*suffices)(Value, Machine&)>
class Fallback final : public Expression {
 public:
  explicit Fallback(Operands operands) : left_{std::move(operands.left)}, right_{std::move(operands.right)} {}

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    const Value left = left_->evaluate(context, frame, machine);
    return suffices(left, machine) ? left : right_->evaluate(context, frame, machine);
  }

 private:
  ExpressionPointer left_, right_;
};

class Negation final : public Expression {
 public:
  Negation(ExpressionPointer operand, Position position)
      : operand_{std::move(operand)}, position_{position} {}

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    const Value operand = operand_->evaluate(context, frame, machine);
    if (!is_number_or_absent(operand))
      fail("D1002", "`-` needs a number, not " + describe(operand), position_);
    return operand.exists() ? negate(operand, machine) : operand;
  }

 private:
  ExpressionPointer operand_;
  Position position_;
};

/// A whole run of `&`, so that no string is made for a part of it.
class Concatenation final : public Expression {
 public:
  explicit Concatenation(Expressions parts) : parts_{std::move(parts)} {}

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    Scratch<std::string_view> texts{machine, parts_.size()};
    std::size_t size = 0;
    for (std::size_t at = 0; at < parts_.size(); ++at) {
      const Value part = parts_[at]->evaluate(context, frame, machine);
      texts[at] = part.is(Kind::string) ? part.as_string() : text_of(part, machine);
      size += texts[at].size();
    }
    char* const start = machine.extend(std::span{texts[0]}, size);
    char* end = start + texts[0].size();
    for (const std::string_view text : texts.span().subspan(1)) end = std::ranges::copy(text, end).out;
    return Value::string({start, size});
  }

 private:
  Expressions parts_;
};

template <class Operator>
ExpressionPointer make(Operands operands) {
  return std::make_unique<Operator>(std::move(operands));
}

ExpressionPointer make_equals(Operands operands) {
  const auto right = operands.right->constant();
  if (!right || !right->is(Kind::string)) return make<Binary<equality<true>>>(std::move(operands));
  return std::make_unique<EqualsText>(std::move(operands.left), right->as_string());
}

struct Operator {
  std::string_view symbol;
  ExpressionPointer (*make)(Operands);
};

constexpr std::array operators = std::to_array<Operator>({
    {"+", make<Binary<arithmetic<add>>>},
    {"-", make<Binary<arithmetic<subtract>>>},
    {"*", make<Binary<arithmetic<multiply>>>},
    {"/", make<Binary<arithmetic<divide>>>},
    {"%", make<Binary<arithmetic<remainder>>>},
    {"=", make_equals},
    {"!=", make<Binary<equality<false>>>},
    {"<", make<Binary<ordering<std::is_lt>>>},
    {"<=", make<Binary<ordering<std::is_lteq>>>},
    {">", make<Binary<ordering<std::is_gt>>>},
    {">=", make<Binary<ordering<std::is_gteq>>>},
    {"in", make<Binary<inclusion>>},
    {"and", make<Logical<false>>},
    {"or", make<Logical<true>>},
    {"?:", make<Fallback<is_truthy>>},
    {"??", make<Fallback<exists>>},
});

}  // namespace

ExpressionPointer make_negation(ExpressionPointer operand, Position position) {
  return std::make_unique<Negation>(std::move(operand), position);
}

ExpressionPointer make_binary(std::string_view symbol, ExpressionPointer left, ExpressionPointer right,
                              Position position) {
  const auto* const found = std::ranges::find(operators, symbol, &Operator::symbol);
  if (found == operators.end()) panic("the parser made an operator that the engine lacks");
  return found->make({found->symbol, std::move(left), std::move(right), position});
}

ExpressionPointer make_concatenation(Expressions parts) {
  return std::make_unique<Concatenation>(std::move(parts));
}

}  // namespace waybill::mapper
