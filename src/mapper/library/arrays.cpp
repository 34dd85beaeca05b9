// Functions on arrays, with those that take a function for each item.
#include <unordered_set>

#include "mapper/engine/arithmetic.hpp"
#include "mapper/library/library.hpp"

namespace waybill::mapper {
namespace {

Value count(const Call& call) { return count_value(items_of(call.arguments[0]).size()); }

Value append(const Call& call) {
  if (!call[0].exists() || !call[1].exists()) return call[0].exists() ? call[0] : call[1];
  const auto head = items_of(call.arguments[0]);
  const auto tail = items_of(call.arguments[1]);
  Value* const start = call.machine.extend(head, head.size() + tail.size());
  std::ranges::copy(tail, start + head.size());
  return Value::array({start, head.size() + tail.size()});
}

Value reverse(const Call& call) {
  const auto items = call.machine.copy(call[0].items());
  std::ranges::reverse(items);
  return Value::array(items);
}

Value shuffle(const Call& call) {
  const auto items = call.machine.copy(call[0].items());
  std::ranges::shuffle(items, call.machine.random());
  return Value::array(items);
}

Value sort(const Call& call) {
  Machine& machine = call.machine;
  const auto items = machine.copy(call[0].items());
  merge_sort(items, machine.allocate<Value>(items.size()), [&](Value left, Value right) {
    std::array pair{left, right};
    if (call[1].exists()) return is_truthy(apply(call[1], pair, machine), machine);
    if (left.kind() != right.kind() || !(left.is(Kind::number) || left.is(Kind::string))) {
      fail("D3070",
           "$sort needs a function to compare with, unless the items are all numbers or all strings");
    }
    machine.spend(1);
    return compare(left, right, machine) > 0;
  });
  return Value::array(items);
}

Value distinct(const Call& call) {
  constexpr std::size_t steps_per_item = 4;
  if (!call[0].is(Kind::array)) return call[0];
  Machine& machine = call.machine;
  const auto hash = [&](Value item) { return deep_hash(item, machine); };
  const auto equal = [&](Value left, Value right) { return deeply_equal(left, right, machine); };
  std::unordered_set<Value, decltype(hash), decltype(equal)> seen{0, hash, equal};
  Sequence kept{machine};
  for (const Value item : call[0].items()) {
    machine.spend(steps_per_item);
    if (seen.insert(item).second) kept.add(item);
  }
  return kept.array().with_marks(call[0].marks() & (mark::sequence | mark::kept));
}

Value zip(const Call& call) {
  std::size_t length = SIZE_MAX;
  for (const Value& argument : call.arguments) length = std::min(length, items_of(argument).size());
  Sequence rows{call.machine, length};
  for (std::size_t at = 0; at < length; ++at) {
    Sequence row{call.machine, call.arguments.size()};
    for (const Value& argument : call.arguments) row.add(items_of(argument)[at]);
    rows.add(row.array());
  }
  return rows.array();
}

/// What the function in the second argument gives for one item of the array in the first.
Value answer_for(const Call& call, std::size_t index) {
  return offer(call[1], call.machine, call[0].items()[index], count_value(index), call[0]);
}

Value map(const Call& call) {
  const std::size_t size = call[0].items().size();
  Sequence results{call.machine, size};
  for (std::size_t index = 0; index < size; ++index) results.add(answer_for(call, index));
  return results.sequence();
}

Value filter(const Call& call) {
  const auto items = call[0].items();
  Sequence kept{call.machine};
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (is_truthy(answer_for(call, index), call.machine)) kept.add(items[index]);
  }
  return kept.sequence();
}

Value single(const Call& call) {
  const auto found = call[1].exists() ? filter(call).items() : call[0].items();
  if (found.empty()) fail("D3139", "$single found no item");
  if (found.size() > 1) fail("D3138", "$single found more than one item");
  return found.front();
}

Value reduce(const Call& call) {
  if (function_of(call[1]).arity() < 2) {
    fail("D3050", "the function given to $reduce needs two parameters: the result so far, and the next item");
  }
  const auto items = call[0].items();
  std::size_t index = 0;
  Value result = call[2].exists() || items.empty() ? call[2] : items[index++];
  for (; index < items.size(); ++index) {
    result = offer(call[1], call.machine, result, items[index], count_value(index), call[0]);
  }
  return result;
}

using enum BuiltinDefinition::Trait;

constexpr std::array functions = std::to_array<BuiltinDefinition>({
    {"count", "x", count, sees_absent | scans},
    {"append", "xx", append, sees_absent},
    {"reverse", "a", reverse},
    {"shuffle", "a", shuffle, impure},
    {"sort", "af?", sort, impure},
    {"distinct", "x", distinct, scans},
    {"zip", "x+", zip, sees_absent},
    {"map", "af", map, impure},
    {"filter", "af", filter, impure},
    {"single", "af?", single, impure},
    {"reduce", "afj?", reduce, impure},
});

}  // namespace

Library array_functions() { return functions; }

}  // namespace waybill::mapper
