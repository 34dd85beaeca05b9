#include "mapper/engine/constructors.hpp"

#include <fmt/core.h>

#include <unordered_set>

#include "mapper/engine/arithmetic.hpp"

namespace waybill::mapper {
namespace {

constexpr std::int64_t range_items_max = 10'000'000;

class Array final : public Expression {
 public:
  Array(std::vector<ArrayPart> parts, std::uint8_t marks) : parts_{std::move(parts)}, marks_{marks} {}

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    Scratch<Value> values{machine, parts_.size()};
    std::size_t count = 0;
    for (std::size_t at = 0; at < parts_.size(); ++at) {
      values[at] = parts_[at].expression->evaluate(context, frame, machine);
      count += items(parts_[at], values[at]).size();
    }
    const auto head = items(parts_[0], values[0]);
    if (head.size() == count && values[0].is(Kind::array) && !parts_[0].nests)
      return values[0].with_marks(marks_);
    Value* const start = machine.extend(head, count);
    Value* end = start + head.size();
    for (std::size_t at = 1; at < parts_.size(); ++at)
      end = std::ranges::copy(items(parts_[at], values[at]), end).out;
    return Value::array({start, count}).with_marks(marks_);
  }

  static std::span<const Value> items(const ArrayPart& part, const Value& value) {
    return part.nests && value.exists() ? std::span{&value, 1} : items_of(value);
  }

 private:
  std::vector<ArrayPart> parts_;
  std::uint8_t marks_;
};

class Range final : public Expression {
 public:
  Range(ExpressionPointer first, ExpressionPointer last, Position position)
      : first_{std::move(first)}, last_{std::move(last)}, position_{position} {}

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    const auto first = bound(first_->evaluate(context, frame, machine), "T2003", "left");
    const auto last = bound(last_->evaluate(context, frame, machine), "T2004", "right");
    if (!first || !last || *first > *last) return {};
    if (__int128_t{*last} - *first >= range_items_max) {
      fail("D2014", fmt::format("a range may have {} items at most", range_items_max), position_);
    }
    const auto count = static_cast<std::size_t>(*last - *first + 1);
    auto* const items = at_position(position_, [&] { return machine.allocate<Value>(count); });
    for (std::size_t at = 0; at < count; ++at)
      items[at] = Value::integer(*first + static_cast<std::int64_t>(at));
    return Value::array({items, count});
  }

 private:
  [[nodiscard]] std::optional<std::int64_t> bound(Value value, std::string_view code,
                                                  std::string_view side) const {
    if (!value.exists()) return std::nullopt;
    const auto integer = value.is(Kind::number) ? value.as_number().to_integer() : std::nullopt;
    if (!integer) {
      fail(code, fmt::format("the {} side of `..` must be an integer, not {}", side, describe(value)),
           position_);
    }
    return integer;
  }

  ExpressionPointer first_, last_;
  Position position_;
};

/// What several values are when taken together: the only one, or an array of all their items.
template <class Items, class Project>
Value together(const Items& items, Machine& machine, Project value_of) {
  if (items.size() == 1) return value_of(items.front());
  machine.spend(items.size());
  Sequence all{machine, items.size()};
  for (const auto& item : items) all.add_items(value_of(item));
  return all.array();
}

/// Frames like those of the first tuple, down to `base`, that hold the values of all the tuples.
Frame* frames_together(std::span<const Tuple> tuples, Frame* base, Machine& machine) {
  if (tuples.size() == 1) return tuples.front().frame;
  Frame* top = base;
  Frame** link = &top;
  for (const Frame* model = tuples.front().frame; model != base; model = model->parent) {
    Frame* const merged = *link = lasting_frame(*model->scope, base, machine);
    for (std::size_t slot = 0; slot < model->scope->names.size(); ++slot) {
      merged->values[slot] = together(tuples, machine, [&](const Tuple& tuple) {
        const Frame* const holder = frame_of(model->scope, tuple.frame);
        return holder == nullptr ? Value{} : holder->values[slot];
      });
    }
    link = &merged->parent;
  }
  return top;
}

/// An object with computed keys. It groups the items of its context.
class Grouping final : public Expression {
 public:
  explicit Grouping(std::vector<Pair> pairs) : pairs_{std::move(pairs)} {}

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    const auto items = items_of(context);
    Scratch<Tuple> tuples{machine, items.size()};
    for (std::size_t at = 0; at < items.size(); ++at) tuples[at] = {items[at], frame};
    return group(pairs_, tuples.span(), frame, machine);
  }

 private:
  std::vector<Pair> pairs_;
};

struct Field {
  Key key;
  ExpressionPointer value;
};

/// An object whose keys are distinct literals, so that its whole context is one group.
class Record final : public Expression {
 public:
  explicit Record(std::vector<Field> fields) : fields_{std::move(fields)} {}

  Value evaluate(Value context, Frame* frame, Machine& machine) const override {
    if (context.is(Kind::array)) [[unlikely]]
      context = context.items().empty() ? Value{} : together(context.items(), machine, std::identity{});
    auto* const first = machine.allocate<Member>(fields_.size());
    Member* end = first;
    for (const Field& field : fields_) {
      const Value value = field.value->evaluate(context, frame, machine);
      if (value.exists()) *end++ = {field.key, value};
    }
    return Value::object({first, end});
  }

 private:
  std::vector<Field> fields_;
};

bool has_distinct_literal_keys(const std::vector<Pair>& pairs) {
  std::unordered_set<std::string_view> names;
  return std::ranges::all_of(pairs, [&](const Pair& pair) {
    const auto key = pair.key.expression->constant();
    return key && key->is(Kind::string) && names.insert(key->as_string()).second;
  });
}

}  // namespace

ExpressionPointer make_array(std::vector<ArrayPart> parts, std::uint8_t marks, document::Arena& constants) {
  std::vector<Value> items;
  for (const ArrayPart& part : parts) {
    const auto value = part.expression->constant();
    if (!value || (value->is(Kind::array) && !part.nests))
      return std::make_unique<Array>(std::move(parts), marks);
    if (value->exists()) items.push_back(*value);
  }
  return make_constant(Value::array(constants.copy(std::span<const Value>{items})).with_marks(marks));
}

ExpressionPointer make_range(ExpressionPointer first, ExpressionPointer last, Position position) {
  return std::make_unique<Range>(std::move(first), std::move(last), position);
}

ExpressionPointer make_object(std::vector<Pair> pairs, document::Arena& constants) {
  if (!has_distinct_literal_keys(pairs)) return std::make_unique<Grouping>(std::move(pairs));
  std::vector<Field> fields;
  std::vector<Member> constant_members;
  for (Pair& pair : pairs) {
    const Key key{pair.key.expression->constant()->as_string()};
    const auto value = pair.value.expression->constant();
    if (value && value->exists()) constant_members.push_back({key, *value});
    fields.push_back({key, std::move(pair.value.expression)});
  }
  if (constant_members.size() < fields.size()) return std::make_unique<Record>(std::move(fields));
  return make_constant(Value::object(constants.copy(std::span<const Member>{constant_members})));
}

Value group(std::span<const Pair> pairs, std::span<const Tuple> tuples, Frame* frame, Machine& machine) {
  struct Group {
    const Pair* pair;
    List<Tuple> tuples;
  };
  const Tuple nothing{{}, frame};
  if (tuples.empty()) tuples = {&nothing, 1};

  MemberList members{machine};
  List<Group> groups{machine};
  for (const Tuple& tuple : tuples) {
    for (const Pair& pair : pairs) {
      const Value key = pair.key.evaluate(tuple.item, tuple.frame, machine);
      if (!key.exists()) continue;
      if (!key.is(Kind::string)) fail("T1003", "a key must be a string, not " + describe(key), pair.position);
      const std::size_t place = members.place(Key{key.as_string()});
      if (place == groups.size()) groups.add({&pair, List<Tuple>{machine, 1}});
      Group& found = groups.span()[place];
      if (found.pair != &pair) {
        fail("D1009", fmt::format("the object already has the key {}", quoted(key.as_string())),
             pair.position);
      }
      found.tuples.add(tuple);
    }
  }
  for (std::size_t place = 0; place < groups.size(); ++place) {
    const Group& found = groups.span()[place];
    const Value context =
        together(found.tuples.span(), machine, [](const Tuple& tuple) { return tuple.item; });
    members.at(place) =
        found.pair->value.evaluate(context, frames_together(found.tuples.span(), frame, machine), machine);
  }
  return members.object();
}

}  // namespace waybill::mapper
