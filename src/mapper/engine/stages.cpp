#include "mapper/engine/stages.hpp"

#include <fmt/core.h>

#include <numeric>

#include "mapper/engine/arithmetic.hpp"

namespace waybill::mapper {
namespace {

/// The index that `number` names among `count` items. It is `count` or more if there is no such item.
std::size_t index_of(Value number, std::size_t count) {
  const std::int64_t index = whole_number(number, Decimal::Rounding::down);
  return static_cast<std::size_t>(index) + (index < 0 ? count : 0);
}

/// Whether a predicate's value picks items by their places, rather than by its truth.
bool is_positional(const Value& verdict, Machine& machine) {
  const auto items = items_of(verdict);
  machine.spend(items.size());
  return std::ranges::all_of(items, [](Value item) { return item.is(Kind::number); });
}

/// How many times a predicate's value picks the item at `index`.
std::size_t picks(Value verdict, std::size_t index, std::size_t count, Machine& machine) {
  if (verdict.is(Kind::boolean)) [[likely]]
    return verdict.as_boolean() ? 1 : 0;
  if (!is_positional(verdict, machine)) return is_truthy(verdict, machine) ? 1 : 0;
  return static_cast<std::size_t>(std::ranges::count_if(
      items_of(verdict), [&](Value number) { return index_of(number, count) == index; }));
}

/// For a predicate that is the same for all items, in time that does not depend on their number.
Value picked_at_once(const Stage& stage, const Value& value, Frame* frame, Machine& machine) {
  const auto items = items_of(value);
  const Value verdict = stage.predicate.evaluate({}, frame, machine);
  if (verdict.is(Kind::number)) {
    const std::size_t index = index_of(verdict, items.size());
    if (index >= items.size()) return {};
    // An array that is picked by a literal index stands for its own items.
    if (!items[index].is(Kind::array) || stage.predicate.expression->constant()) return items[index];
    return sequence_of(items.subspan(index, 1));
  }
  if (!is_positional(verdict, machine)) {
    if (!is_truthy(verdict, machine)) return {};
    return value.is(Kind::array) ? sequence_of(items) : value;
  }
  List<std::size_t> indexes{machine};
  for (const Value number : items_of(verdict)) indexes.add(index_of(number, items.size()));
  std::ranges::sort(indexes.span());
  Sequence picked{machine};
  for (const std::size_t index : indexes.span()) {
    if (index < items.size()) picked.add(items[index]);
  }
  return picked.sequence();
}

/// The hashes of the keys of the array that a Join has last searched.
struct JoinIndex {
  struct Entry {
    std::size_t hash, index;
    auto operator<=>(const Entry&) const = default;
  };

  Value array;
  int searches = 0;
  std::span<const Entry> entries;  // Sorted.
};

/// Null until the same array has been searched so often that an index will pay.
const JoinIndex* index_for(const Join& join, Value array, Frame* frame, Machine& machine) {
  constexpr int searches_min = 8;
  auto& index = machine.note<JoinIndex>(&join);
  if (!array.is_copy_of(index.array)) index = {array};
  if (index.searches == searches_min) return &index;
  if (++index.searches < searches_min) return nullptr;
  List<JoinIndex::Entry> entries{machine, array.items().size()};
  for (const Value item : array.items()) {
    entries.add({deep_hash(join.key.evaluate(item, frame, machine), machine), entries.size()});
  }
  std::ranges::sort(entries.span());
  index.entries = entries.span();
  return &index;
}

Value picked_by_index(const Stage& stage, const JoinIndex& index, Frame* frame, Machine& machine) {
  const Value wanted = stage.join->wanted.evaluate({}, frame, machine);
  if (!wanted.exists()) return {};
  Sequence picked{machine};
  for (const auto& entry :
       std::ranges::equal_range(index.entries, deep_hash(wanted, machine), {}, &JoinIndex::Entry::hash)) {
    const Value item = index.array.items()[entry.index];
    if (stage.predicate.evaluate(item, frame, machine).as_boolean()) picked.add(item);
  }
  return picked.sequence();
}

std::weak_ordering compare_keys(const SortTerm& term, Value left, Value right, Machine& machine) {
  // What has no key goes last, in either direction.
  if (!left.exists() || !right.exists()) return right.exists() <=> left.exists();
  for (const Value key : {left, right}) {
    if (!key.is(Kind::number) && !key.is(Kind::string)) {
      fail("T2008", "a sort key must be a number or a string, not " + describe(key), term.position);
    }
  }
  if (left.kind() != right.kind()) {
    fail("T2007", fmt::format("cannot sort {} with {}", describe(left), describe(right)), term.position);
  }
  return term.descending ? compare(right, left, machine) : compare(left, right, machine);
}

}  // namespace

Value filtered(const Stage& stage, Value value, Frame* frame, Machine& machine) {
  const auto items = items_of(value);
  if (items.empty()) return {};
  if (stage.same_for_all) return picked_at_once(stage, value, frame, machine);
  if (stage.join && items.size() > Machine::scanned_members_max) {
    if (const auto* index = index_for(*stage.join, value, frame, machine))
      return picked_by_index(stage, *index, frame, machine);
  }
  Value first;  // Held back, since most predicates find one item, which needs no sequence.
  Sequence passed{machine};
  for (std::size_t index = 0; index < items.size(); ++index) {
    const Value verdict = stage.predicate.evaluate(items[index], frame, machine);
    for (std::size_t times = picks(verdict, index, items.size(), machine); times > 0; --times) {
      if (!first.exists() && passed.size() == 0 && !items[index].is(Kind::array)) {
        first = items[index];
      } else {
        passed.add(std::exchange(first, {}));
        passed.add(items[index]);
      }
    }
  }
  return passed.size() == 0 ? first : passed.sequence();
}

std::span<Tuple> filtered(const Stage& stage, std::span<const Tuple> tuples, Machine& machine) {
  List<Tuple> passed{machine};
  for (std::size_t index = 0; index < tuples.size(); ++index) {
    const Value verdict = stage.predicate.evaluate(tuples[index].item, tuples[index].frame, machine);
    for (std::size_t times = picks(verdict, index, tuples.size(), machine); times > 0; --times) {
      passed.add(tuples[index]);
    }
  }
  return passed.span();
}

void sort(std::span<const SortTerm> terms, std::span<Tuple> tuples, Machine& machine) {
  struct Row {
    Tuple tuple;
    const Value* keys;
  };
  if (tuples.size() < 2) return;
  List<Row> rows{machine, tuples.size()};
  for (const Tuple& tuple : tuples) {
    auto* const keys = machine.allocate<Value>(terms.size());
    for (std::size_t at = 0; at < terms.size(); ++at)
      keys[at] = terms[at].key.evaluate(tuple.item, tuple.frame, machine);
    rows.add({tuple, keys});
  }
  merge_sort(rows.span(), machine.allocate<Row>(rows.size()), [&](const Row& left, const Row& right) {
    for (std::size_t at = 0; at < terms.size(); ++at) {
      machine.spend(1);
      const std::weak_ordering order = compare_keys(terms[at], left.keys[at], right.keys[at], machine);
      if (order != 0) return order > 0;
    }
    return false;
  });
  std::ranges::transform(rows.span(), tuples.begin(), &Row::tuple);
}

std::span<Tuple> tuples_of(std::span<const Value> items, Frame* frame, Machine& machine) {
  List<Tuple> tuples{machine, items.size()};
  for (const Value item : items) tuples.add({item, frame});
  return tuples.span();
}

Value sequence_of(std::span<const Tuple> tuples, Machine& machine) {
  Sequence items{machine, tuples.size()};
  for (const Tuple& tuple : tuples) items.add(tuple.item);
  return items.sequence();
}

}  // namespace waybill::mapper
