// Expressions that make and call functions.
#pragma once

#include "mapper/engine/expression.hpp"
#include "mapper/engine/function.hpp"

namespace waybill::mapper {

class Builtin;

struct LambdaPlan {
  const Scope* scope;  // The parameters, and then what the body binds.
  std::size_t parameter_count;
  std::optional<ArgumentCheck> check;
  Repeated body;
};

ExpressionPointer make_lambda(LambdaPlan plan);

struct CallPlan {
  Expressions arguments;  // Null for each `?`.
  bool keeps_array = false;
  bool is_tail = false;  // Its value is that of the function around it.
  Position position;
  Failure not_a_function;  // For when what is called turns out to be something else.
};

ExpressionPointer make_call(ExpressionPointer function, CallPlan plan);
ExpressionPointer make_builtin_call(const Builtin& builtin, CallPlan plan);
ExpressionPointer make_partial_application(ExpressionPointer function, CallPlan plan);
/// `left ~> right`: a call, or for two functions their composition.
ExpressionPointer make_chain(ExpressionPointer left, ExpressionPointer right, Position position);

}  // namespace waybill::mapper
