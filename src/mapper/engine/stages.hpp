// Filtering and sorting, for plain items and for tuples.
#pragma once

#include "mapper/engine/path.hpp"

namespace waybill::mapper {

/// The items of `value` that pass the predicate: a sequence, or a value that stands for one.
Value filtered(const Stage& stage, Value value, Frame* frame, Machine& machine);
std::span<Tuple> filtered(const Stage& stage, std::span<const Tuple> tuples, Machine& machine);

void sort(std::span<const SortTerm> terms, std::span<Tuple> tuples, Machine& machine);

std::span<Tuple> tuples_of(std::span<const Value> items, Frame* frame, Machine& machine);
Value sequence_of(std::span<const Tuple> tuples, Machine& machine);

}  // namespace waybill::mapper
