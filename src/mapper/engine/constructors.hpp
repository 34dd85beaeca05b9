// Expressions that make arrays and objects. One with constant content is made once, in `constants`.
#pragma once

#include "mapper/engine/expression.hpp"

namespace waybill::mapper {

struct ArrayPart {
  ExpressionPointer expression;
  bool nests;  // Written in brackets of its own, so an array stays one item.
};

/// `marks` go on the result.
ExpressionPointer make_array(std::vector<ArrayPart> parts, std::uint8_t marks, document::Arena& constants);
ExpressionPointer make_range(ExpressionPointer first, ExpressionPointer last, Position position);

struct Pair {
  Repeated key, value;
  Position position;
};

ExpressionPointer make_object(std::vector<Pair> pairs, document::Arena& constants);

/// Sorts `tuples` into groups by key, and gives an object with the value of each group. A variable that was
/// bound since `frame` stands there for its values in the whole group.
Value group(std::span<const Pair> pairs, std::span<const Tuple> tuples, Frame* frame, Machine& machine);

}  // namespace waybill::mapper
