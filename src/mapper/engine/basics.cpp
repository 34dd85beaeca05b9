// Constants, variables, blocks and conditions.
#include "mapper/engine/expression.hpp"

namespace waybill::mapper {
namespace {

class Constant final : public Expression {
 public:
  explicit Constant(Value value) : value_{value} {}

  Value evaluate(Value /*context*/, Frame* /*frame*/, Machine& /*machine*/) const override { return value_; }
  [[nodiscard]] std::optional<Value> constant() const override { return value_; }

 private:
  Value value_;
};

class Context final : public Expression {
 public:
  Value evaluate(Value context, Frame* /*frame*/, Machine& /*machine*/) const override {
    return context_value(context);
  }
};

class Given final : public Expression {
 public:
  explicit Given(Value (Machine::*given)() const) : given_{given} {}

  Value evaluate(Value /*context*/, Frame* /*frame*/, Machine& machine) const override {
    return (machine.*given_)();
  }

 private:
  Value (Machine::*given_)() const;
};

class Variable final : public Expression {
 public:
  Variable(std::vector<Slot> slots, ExpressionPointer otherwise)
      : slots_{std::move(slots)}, otherwise_{std::move(otherwise)} {}

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    for (const Slot& slot : slots_) {
      const Frame* const holder = frame_of(slot.scope, frame);
      if (holder != nullptr && !has_mark(holder->values[slot.index], mark::unbound))
        return holder->values[slot.index];
    }
    return otherwise_->evaluate(context, frame, machine);
  }

 private:
  std::vector<Slot> slots_;
  ExpressionPointer otherwise_;
};

class Binding final : public Expression {
 public:
  Binding(Slot slot, ExpressionPointer value) : slot_{slot}, value_{std::move(value)} {}

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    return frame_of(slot_.scope, frame)->values[slot_.index] = value_->evaluate(context, frame, machine);
  }

 private:
  Slot slot_;
  ExpressionPointer value_;
};

class Block final : public Expression {
 public:
  Block(const Scope* scope, Expressions expressions) : scope_{scope}, leading_{std::move(expressions)} {
    last_ = std::move(leading_.back());
    leading_.pop_back();
  }

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    if (scope_ == nullptr) return up_to_last(context, frame, machine).evaluate(context, frame, machine);
    const LocalFrame local{*scope_, frame, machine};
    return up_to_last(context, local.get(), machine).evaluate(context, local.get(), machine);
  }

  void stream(Tuple from, Machine& machine, List<Tuple>& out) const override {
    if (scope_ != nullptr) from.frame = lasting_frame(*scope_, from.frame, machine);
    up_to_last(from.item, from.frame, machine).stream(from, machine, out);
  }

 private:
  const Expression& up_to_last(Value context, Frame* frame, Machine& machine) const {
    for (const ExpressionPointer& expression : leading_) expression->evaluate(context, frame, machine);
    return *last_;
  }

  const Scope* scope_;
  Expressions leading_;
  ExpressionPointer last_;
};

class Condition final : public Expression {
 public:
  Condition(ExpressionPointer test, ExpressionPointer then, ExpressionPointer otherwise)
      : test_{std::move(test)}, then_{std::move(then)}, otherwise_{std::move(otherwise)} {}

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    const bool holds = is_truthy(test_->evaluate(context, frame, machine), machine);
    return (holds ? then_ : otherwise_)->evaluate(context, frame, machine);
  }

 private:
  ExpressionPointer test_, then_, otherwise_;
};

}  // namespace

ExpressionPointer make_constant(Value value) { return std::make_unique<Constant>(value); }

ExpressionPointer make_context() { return std::make_unique<Context>(); }

ExpressionPointer make_given(Value (Machine::*given)() const) { return std::make_unique<Given>(given); }

ExpressionPointer make_variable(std::vector<Slot> slots, ExpressionPointer otherwise) {
  if (slots.empty()) return otherwise;
  return std::make_unique<Variable>(std::move(slots), std::move(otherwise));
}

ExpressionPointer make_binding(Slot slot, ExpressionPointer value) {
  return std::make_unique<Binding>(slot, std::move(value));
}

ExpressionPointer make_block(const Scope* scope, Expressions expressions) {
  if (scope == nullptr && expressions.size() == 1) return std::move(expressions.front());
  return std::make_unique<Block>(scope, std::move(expressions));
}

ExpressionPointer make_condition(ExpressionPointer test, ExpressionPointer then,
                                 ExpressionPointer otherwise) {
  return std::make_unique<Condition>(std::move(test), std::move(then), std::move(otherwise));
}

}  // namespace waybill::mapper
