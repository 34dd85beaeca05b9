#include "mapper/engine/calls.hpp"

#include "mapper/engine/builtin.hpp"

namespace waybill::mapper {

/// A lambda, with the variables and the context of the place where it was made.
class Closure final : public Function {
 public:
  Closure(const LambdaPlan& plan, Frame* frame, Value context)
      : plan_{plan}, frame_{frame}, context_{context} {}

  Value call(Call& call) const override {
    Value result = run(call);
    while (has_mark(result, mark::tail_call)) {
      Machine::TailCall& tail = call.machine.tail_call();
      Call next{call.machine, tail.arguments, tail.context};
      result = at_position(Position{tail.position}, [&] { return tail.closure->run(next); });
    }
    return result;
  }

  [[nodiscard]] std::size_t arity() const override { return plan_.parameter_count; }

 private:
  Value run(Call& call) const {
    if (plan_.check) plan_.check->admit(call);
    const LocalFrame local{*plan_.scope, frame_, call.machine};
    for (std::size_t at = 0; at < plan_.parameter_count; ++at) local.get()->values[at] = call[at];
    return plan_.body.evaluate(context_, local.get(), call.machine);
  }

  const LambdaPlan& plan_;
  Frame* frame_;
  Value context_;
};

namespace {

class Lambda final : public Expression {
 public:
  explicit Lambda(LambdaPlan plan) : plan_{std::move(plan)} {}

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    return machine.make<Closure>(plan_, frame, context)->value();
  }

 private:
  LambdaPlan plan_;
};

/// A function with some arguments given. The others are marked unbound.
class Partial final : public Function {
 public:
  Partial(Value function, std::span<const Value> given) : function_{function}, given_{given} {}

  Value call(Call& call) const override {
    Scratch<Value> arguments{call.machine, given_.size()};
    std::size_t next = 0;
    for (std::size_t at = 0; at < given_.size(); ++at)
      arguments[at] = is_open(given_[at]) ? call[next++] : given_[at];
    call.machine.descend();
    Call inner{call.machine, arguments.span(), call.context, call.frame};
    return function_of(function_).call(inner);
  }

  [[nodiscard]] std::size_t arity() const override {
    return static_cast<std::size_t>(std::ranges::count_if(given_, is_open));
  }

 private:
  static bool is_open(Value argument) { return has_mark(argument, mark::unbound); }

  Value function_;
  std::span<const Value> given_;
};

class Composition final : public Function {
 public:
  Composition(Value first, Value second) : first_{first}, second_{second} {}

  Value call(Call& call) const override {
    return offer(second_, call.machine, offer(first_, call.machine, call[0]));
  }

 private:
  Value first_, second_;
};

Value callable(Value function, const CallPlan& plan) {
  if (!function.is(Kind::function))
    fail(plan.not_a_function.code, plan.not_a_function.message, plan.position);
  return function;
}

void evaluate_all(const Expressions& expressions, std::span<Value> values, Value context, Frame* frame,
                  Machine& machine) {
  for (std::size_t at = 0; at < values.size(); ++at)
    values[at] = expressions[at]->evaluate(context, frame, machine);
}

class FunctionCall final : public Expression {
 public:
  FunctionCall(ExpressionPointer function, CallPlan plan)
      : function_{std::move(function)}, plan_{std::move(plan)} {}

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    const Function& function = function_of(callable(function_->evaluate(context, frame, machine), plan_));
    Scratch<Value> arguments{machine, plan_.arguments.size()};
    evaluate_all(plan_.arguments, arguments.span(), context, frame, machine);
    if (const auto* closure = plan_.is_tail ? dynamic_cast<const Closure*>(&function) : nullptr) {
      Machine::TailCall& tail = machine.tail_call();
      tail.closure = closure;
      tail.arguments.assign(arguments.span().begin(), arguments.span().end());
      tail.context = context;
      tail.position = plan_.position;
      return Value{}.with_marks(mark::tail_call);
    }
    return at_position(plan_.position, [&] {
      machine.descend();
      Call call{machine, arguments.span(), context, frame};
      return collapsed(function.call(call), plan_.keeps_array);
    });
  }

 private:
  ExpressionPointer function_;
  CallPlan plan_;
};

/// A call with `count` arguments, or with any number if that is std::dynamic_extent.
template <std::size_t count>
class BuiltinCall final : public Expression {
 public:
  BuiltinCall(const Builtin& builtin, CallPlan plan)
      : builtin_{builtin},
        keeps_numbers_{builtin.is(BuiltinDefinition::keeps_numbers)},
        plan_{std::move(plan)} {}

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    if constexpr (count == 1) {
      const Value argument = plan_.arguments[0]->evaluate(context, frame, machine);
      if (keeps_numbers_ && argument.is(Kind::number)) return argument;
      std::array arguments{argument};
      return invoke({machine, arguments, context, frame});
    } else {
      Scratch<Value> arguments{machine, count == std::dynamic_extent ? plan_.arguments.size() : count};
      evaluate_all(plan_.arguments, arguments.span(), context, frame, machine);
      return invoke({machine, arguments.span(), context, frame});
    }
  }

 private:
  [[gnu::always_inline]] Value invoke(Call&& call) const {
    return collapsed(at_position(plan_.position, [&] { return builtin_.call(call); }), plan_.keeps_array);
  }

  const Builtin& builtin_;
  bool keeps_numbers_;
  CallPlan plan_;
};

class PartialApplication final : public Expression {
 public:
  PartialApplication(ExpressionPointer function, CallPlan plan)
      : function_{std::move(function)}, plan_{std::move(plan)} {
    for (ExpressionPointer& argument : plan_.arguments) {
      if (!argument) argument = make_constant(Value{}.with_marks(mark::unbound));
    }
  }

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    const Value function = callable(function_->evaluate(context, frame, machine), plan_);
    const std::span given{machine.allocate<Value>(plan_.arguments.size()), plan_.arguments.size()};
    evaluate_all(plan_.arguments, given, context, frame, machine);
    return machine.make<Partial>(function, given)->value();
  }

 private:
  ExpressionPointer function_;
  CallPlan plan_;
};

class Chain final : public Expression {
 public:
  Chain(ExpressionPointer left, ExpressionPointer right, Position position)
      : left_{std::move(left)}, right_{std::move(right)}, position_{position} {}

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    const Value left = left_->evaluate(context, frame, machine);
    const Value right = right_->evaluate(context, frame, machine);
    if (!right.is(Kind::function)) {
      fail("T2006", "the right side of `~>` must be a function, not " + describe(right), position_);
    }
    if (left.is(Kind::function)) return machine.make<Composition>(left, right)->value();
    return at_position(position_, [&] { return offer(right, machine, left); });
  }

 private:
  ExpressionPointer left_, right_;
  Position position_;
};

}  // namespace

ExpressionPointer make_lambda(LambdaPlan plan) { return std::make_unique<Lambda>(std::move(plan)); }

ExpressionPointer make_call(ExpressionPointer function, CallPlan plan) {
  return std::make_unique<FunctionCall>(std::move(function), std::move(plan));
}

ExpressionPointer make_builtin_call(const Builtin& builtin, CallPlan plan) {
  if (plan.arguments.size() == 1) return std::make_unique<BuiltinCall<1>>(builtin, std::move(plan));
  if (plan.arguments.size() == 2) return std::make_unique<BuiltinCall<2>>(builtin, std::move(plan));
  return std::make_unique<BuiltinCall<std::dynamic_extent>>(builtin, std::move(plan));
}

ExpressionPointer make_partial_application(ExpressionPointer function, CallPlan plan) {
  return std::make_unique<PartialApplication>(std::move(function), std::move(plan));
}

ExpressionPointer make_chain(ExpressionPointer left, ExpressionPointer right, Position position) {
  return std::make_unique<Chain>(std::move(left), std::move(right), position);
}

}  // namespace waybill::mapper
