#include "syntax/edi/tree_builder.hpp"

#include <algorithm>

#include "syntax/edi/segment_tree.hpp"

namespace waybill::edi {

using document::Member;
using document::Value;

constexpr document::Key unplaced_key{"unplaced"};

void TreeBuilder::begin() {
  top_ = 0;
  frames_[0] = {};
  members_.clear();
  items_.clear();
}

void TreeBuilder::add(const Segment& segment, const standards::Place& place, bool again) {
  while (top_ >= place.depth) {
    items_.push_back(close_frame());
    --top_;
  }
  if (!again) {
    close_member();
    frames_[top_].gathering = &place;
    frames_[top_].first_item = items_.size();
    frames_[top_].first_level = hierarchy_.size();
  }
  const Value object = to_tree(segment, *place.segment, delimiters_, arena_);
  if (place.loop) {
    frames_[++top_] = {.first_member = members_.size()};
    members_.push_back({place.segment->key, object});
  } else {
    items_.push_back(object);
  }
}

void TreeBuilder::add_aside(const Segment& segment, const standards::Place& place) {
  add_stray(place.depth - 1U, place.key, to_tree(segment, *place.segment, delimiters_, arena_), place.array);
}

void TreeBuilder::add_unplaced(const Segment& segment, const standards::Segment* definition) {
  if (definition == nullptr) return add_stray(top_, unplaced_key, to_undefined_tree(segment, arena_), true);
  const Member only{definition->key, to_tree(segment, *definition, delimiters_, arena_)};
  add_stray(top_, unplaced_key, Value::object(arena_.copy(std::span{&only, 1})), true);
}

void TreeBuilder::add_stray(std::size_t depth, document::Key key, Value value, bool array) {
  if (!std::exchange(frames_[depth].untidy, true)) strays_[depth].clear();
  strays_[depth].push_back(
      {key, array ? Value::array(arena_.copy(std::span<const Value>{&value, 1})) : value});
}

/// Gives the top frame each key once: arrays are joined, and a second of what cannot repeat is unplaced.
void TreeBuilder::tidy() {
  std::vector<Member> all(members_.begin() + static_cast<std::ptrdiff_t>(frames_[top_].first_member),
                          members_.end());
  all.insert(all.end(), strays_[top_].begin(), strays_[top_].end());
  members_.resize(frames_[top_].first_member);
  std::vector<std::pair<Member, std::vector<Value>>> gathered;
  const auto entry_of = [&](const Member& member) {
    const auto found =
        std::ranges::find(gathered, member.key, [](const auto& entry) { return entry.first.key; });
    return found != gathered.end() ? &*found : &gathered.emplace_back(member, std::vector<Value>{});
  };
  for (const Member& member : all) {
    const std::size_t known = gathered.size();
    std::vector<Value>& items = entry_of(member)->second;
    if (member.value.is(document::Kind::array)) {
      items.insert(items.end(), member.value.items().begin(), member.value.items().end());
    } else if (gathered.size() == known) {
      entry_of({unplaced_key, {}})->second.push_back(Value::object(arena_.copy(std::span{&member, 1})));
    }
  }
  for (const auto& [first, items] : gathered) {
    members_.push_back(
        {first.key, items.empty() ? first.value : Value::array(arena_.copy(std::span<const Value>{items}))});
  }
}

void TreeBuilder::add_undefined(const Segment& segment) {
  static const standards::Place all{.array = true, .key = document::Key{"segments"}};
  frames_[0].gathering = &all;
  items_.push_back(to_undefined_tree(segment, arena_));
}

Value TreeBuilder::finish() {
  for (; top_ > 0; --top_) items_.push_back(close_frame());
  return close_frame();
}

void TreeBuilder::close_member() {
  const Frame& frame = frames_[top_];
  const standards::Place* const place = frame.gathering;
  if (place == nullptr) return;
  const auto items = std::span<const Value>{items_}.subspan(frame.first_item);
  members_.push_back({place->key, !place->array         ? items.front()
                                  : place->hierarchical ? nest(items, frame)
                                                        : Value::array(arena_.copy(items))});
  if (!place->array) {
    for (const Value& surplus : items.subspan(1)) add_stray(top_, place->key, surplus, false);
  }
  items_.resize(frame.first_item);
}

Value TreeBuilder::close_frame() {
  close_member();
  if (frames_[top_].untidy) [[unlikely]]
    tidy();
  const std::size_t first = frames_[top_].first_member;
  const Value object = Value::object(arena_.copy(std::span<const Member>{members_}.subspan(first)));
  members_.resize(first);
  return object;
}

/// Puts each HL loop in its parent. Every parent's array is made first, and filled as its children come.
Value TreeBuilder::nest(std::span<const Value> levels, const Frame& frame) {
  const auto parent_of = [&](std::size_t index) -> std::size_t {  // From 1, and zero for the top.
    const std::uint32_t parent = hierarchy_.parent(frame.first_level + static_cast<std::uint32_t>(index));
    return parent < frame.first_level ? 0 : parent - frame.first_level + 1;
  };
  std::vector<std::size_t> counts(levels.size() + 1);
  for (std::size_t index = 0; index < levels.size(); ++index) ++counts[parent_of(index)];
  std::vector<Value*> next_child(counts.size());
  const auto make_children = [&](std::size_t parent) {
    next_child[parent] = arena_.allocate<Value>(counts[parent]);
    return Value::array({next_child[parent], counts[parent]});
  };

  const Value top = make_children(0);
  for (std::size_t index = 0; index < levels.size(); ++index) {
    Value level = levels[index];
    if (counts[index + 1] != 0) {
      const auto own = level.members();
      Member* const all = arena_.allocate<Member>(own.size() + 1);
      *std::ranges::copy(own, all).out = {frame.gathering->key, make_children(index + 1)};
      level = Value::object({all, own.size() + 1});
    }
    *next_child[parent_of(index)]++ = level;
  }
  return top;
}

}  // namespace waybill::edi
