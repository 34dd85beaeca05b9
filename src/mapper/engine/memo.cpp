// `lines.(amount / $sum($$.lines.amount))` is a natural thing to write, and must not take quadratic time.
#include "mapper/engine/expression.hpp"

namespace waybill::mapper {
namespace {

class Memo final : public Expression {
 public:
  Memo(ExpressionPointer expression, Expressions variables)
      : expression_{std::move(expression)}, variables_{std::move(variables)} {}

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    if (const auto* last = machine.find_note<Last>(this);
        last != nullptr && still_holds(*last, frame, machine)) {
      return last->result;
    }
    const std::int64_t before = machine.steps_spent();
    const Value result = expression_->evaluate(context, frame, machine);
    if (machine.steps_spent() - before >= worthwhile_steps) remember(result, frame, machine);
    return result;
  }

  void stream(Tuple from, Machine& machine, List<Tuple>& out) const override {
    expression_->stream(from, machine, out);
  }

 private:
  static constexpr std::int64_t worthwhile_steps = 64;

  struct Last {
    std::array<Value, memo_variables_max> variables;
    Value result;
  };

  bool still_holds(const Last& last, Frame* frame, Machine& machine) const {
    for (std::size_t at = 0; at < variables_.size(); ++at) {
      if (!variables_[at]->evaluate({}, frame, machine).is_copy_of(last.variables[at])) return false;
    }
    return true;
  }

  void remember(Value result, Frame* frame, Machine& machine) const {
    Last& last = machine.note<Last>(this);
    for (std::size_t at = 0; at < variables_.size(); ++at)
      last.variables[at] = variables_[at]->evaluate({}, frame, machine);
    last.result = result;
  }

  ExpressionPointer expression_;
  Expressions variables_;
};

}  // namespace

ExpressionPointer make_memo(ExpressionPointer expression, Expressions variables) {
  return std::make_unique<Memo>(std::move(expression), std::move(variables));
}

}  // namespace waybill::mapper
