// JSONata's rules for values: sequences, truth, equality, and conversion to text.
#pragma once

#include <algorithm>

#include "mapper/engine/machine.hpp"

namespace waybill::mapper {

/// The bits of Value::marks().
namespace mark {
inline constexpr std::uint8_t sequence = 1;  // An array of matches: it flattens, and one item is that item.
inline constexpr std::uint8_t kept = 2;      // A sequence that `[]` keeps an array.
inline constexpr std::uint8_t constructed =
    4;  // An array that a step such as `a.[b]` made; it does not flatten.
inline constexpr std::uint8_t whole_input = 8;  // A sequence around an input that is an array.
inline constexpr std::uint8_t unbound = 16;     // Absent, in the slot of a variable that has no value yet.
inline constexpr std::uint8_t tail_call = 32;   // Absent, in place of the result of Machine::tail_call().
inline constexpr std::uint8_t endless = 64;     // A long number that came from a division, a root or a power.
}  // namespace mark

inline bool has_mark(Value value, std::uint8_t bit) { return (value.marks() & bit) != 0; }

/// An array's items, nothing for what is absent, or else the value itself.
inline std::span<const Value> items_of(const Value& value [[clang::lifetimebound]]) {
  if (value.is(Kind::array)) return value.items();
  return {&value, value.exists() ? 1U : 0U};
}

inline Value sequence_of(std::span<const Value> items) {
  return Value::array(items).with_marks(mark::sequence);
}

/// An array whose only item is `item`.
inline Value wrapped(Value item, Machine& machine) { return Value::array({machine.make<Value>(item), 1}); }

/// What an expression gives for a sequence: nothing for none, and the item for one unless it is to be kept.
inline Value collapsed(Value value, bool keep = false) {
  if (!has_mark(value, mark::sequence) || value.items().size() > 1) return value;
  if (value.items().empty()) return {};
  if (keep || has_mark(value, mark::kept)) return value.with_marks(value.marks() | mark::kept);
  return value.items().front();
}

/// The context in which a whole map starts. An array is one item there, not many.
inline Value starting_context(Value input, Machine& machine) {
  if (!input.is(Kind::array) || has_mark(input, mark::sequence)) return input;
  return wrapped(input, machine).with_marks(mark::sequence | mark::whole_input);
}

/// The context as `$` gives it.
inline Value context_value(Value context) {
  return has_mark(context, mark::whole_input) ? context.items().front() : context;
}

/// Gathers the items of a sequence, and leaves out what is absent.
class Sequence {
 public:
  explicit Sequence(Machine& machine, std::size_t capacity = 0) : items_{machine, capacity} {}

  void add(Value item) {
    if (item.exists()) items_.add(item);
  }
  /// Adds the items of an array, or any other value itself.
  void add_items(Value value) {
    if (value.is(Kind::array)) return items_.add_all(value.items());
    add(value);
  }

  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] Value sequence() const { return sequence_of(items_.span()); }
  [[nodiscard]] Value array() const { return Value::array(items_.span()); }

 private:
  List<Value> items_;
};

/// Gathers the members of an object whose names are not known beforehand.
class MemberList {
 public:
  explicit MemberList(Machine& machine) : machine_{machine}, members_{machine} {}

  /// The index of the member with this name. A new one comes last, and is absent.
  std::size_t place(const Key& key);
  Value& at(std::size_t place) { return members_.span()[place].value; }
  Value& operator[](const Key& key) { return at(place(key)); }
  /// Sets each member that `object` has.
  void merge(Value object);
  /// The members that are not absent. Ends the list.
  [[nodiscard]] Value object();

 private:
  Machine& machine_;
  List<Member> members_;
  std::unordered_map<std::string_view, std::size_t> places_;  // Only once there are many.
};

/// Calls `visit` with each value that is not an array, in `value` and in arrays nested in it.
template <class Visit>
void for_each_leaf(Value value, Machine& machine, const Visit& visit) {
  machine.descend();
  if (!value.is(Kind::array)) return visit(value);
  for (const Value item : value.items()) for_each_leaf(item, machine, visit);
}

/// The member of an object; or for an array, a sequence of that member of each object in it.
Value look_up(Value container, const Key& key, Machine& machine);

bool is_truthy_compound(Value value, Machine& machine);
inline bool is_truthy(Value value, Machine& machine) {
  return value.is(Kind::boolean) ? value.as_boolean() : value.exists() && is_truthy_compound(value, machine);
}

bool deeply_equal(Value left, Value right, Machine& machine);
/// The same for values that are deeply_equal.
std::size_t deep_hash(Value value, Machine& machine);

/// Only for two numbers or two strings.
std::weak_ordering compare(Value left, Value right, Machine& machine);

/// As `$string` and `&` give it. Empty for what is absent.
std::string_view text_of(Value value, Machine& machine);

/// A few words for a message: `the string "9,5O"`, `an array`.
std::string describe(Value value);
/// A string for a message: quoted, escaped, and cut short if it is long.
std::string quoted(std::string_view text);

/// A stable merge sort which, unlike the standard one, is safe with a map's inconsistent comparison.
template <class T, class After>
void merge_sort(std::span<T> items, T* spare, const After& comes_after) {
  if (items.size() < 2) return;
  const auto left = items.first(items.size() / 2);
  const auto right = items.subspan(left.size());
  merge_sort(left, spare, comes_after);
  merge_sort(right, spare, comes_after);
  std::merge(left.begin(), left.end(), right.begin(), right.end(), spare,
             [&](const T& later, const T& earlier) { return comes_after(earlier, later); });
  std::copy_n(spare, items.size(), items.begin());
}

}  // namespace waybill::mapper
