#include "syntax/edi/segment_tree.hpp"

#include <fmt/core.h>

#include "syntax/edi/number.hpp"

namespace waybill::edi {
namespace {

using document::Arena;
using document::Key;
using document::Member;
using document::Value;
using standards::Element;
using standards::ValueType;

/// Walks the fields of a segment whose text is in the arena.
class Builder {
 public:
  Builder(const Segment& segment, Arena& arena) : segment_{segment}, arena_{arena} {
    segment_.text =
        arena.copy(std::string_view{segment.text, segment.ends[segment.field_count - 1] + 1}).data();
  }

  Value defined(const standards::Segment& definition) {
    Member* const first = arena_.allocate<Member>(segment_.field_count - 1);
    Member* last = first;
    for (const Element& element : definition.elements) {
      if (field_ >= segment_.field_count) break;
      if (element.repeat_max > 1) {
        last = add(last, element.key, repeats([&] { return occurrence(element); }));
      } else if (element.type == ValueType::composite) {
        last = add_components(last, element);
      } else {
        last = add(last, element.key, simple(element));
      }
      finish_element();
    }
    return Value::object({first, last});
  }

  Value undefined() {
    Member* const first = arena_.allocate<Member>(segment_.field_count);
    Member* last = first;
    for (std::size_t position = 1; field_ < segment_.field_count; ++position) {
      const std::string name = fmt::format("{}{:02}", segment_.name(), position);
      if (count_occurrences() > 1) {
        last = add(last, key(name), repeats([&] { return undefined_occurrence(name); }));
      } else if (segment_.after(field_) == Break::component) {
        last = add_undefined_components(last, name);
      } else {
        last = add(last, key(name), text());
      }
      finish_element();
    }
    *last = {Key{segment_.name()}, Value::object({first, last})};
    return Value::object({last, 1});
  }

 private:
  static Member* add(Member* next, const Key& key, Value value) {
    if (!value.exists()) return next;
    *next = {key, value};
    return next + 1;
  }

  Key key(std::string_view name) { return Key{arena_.copy(name)}; }

  [[nodiscard]] Value text() const {
    const std::string_view value = segment_.field(field_);
    return value.empty() ? Value{} : Value::string(value);
  }

  Value simple(const Element& element) {
    const Value value = text();
    return value.exists() && is_number(element.type) ? to_number(value.as_string(), element, arena_) : value;
  }

  /// Moves to the next field if it is joined to this one by `joint`.
  bool step(Break joint) {
    if (segment_.after(field_) != joint) return false;
    ++field_;
    return true;
  }

  void finish_element() {
    while (segment_.after(field_) != Break::element) ++field_;
    ++field_;
  }

  Member* add_components(Member* next, const Element& composite) {
    for (const Element& component : composite.components.elements) {
      next = add(next, component.key, simple(component));
      if (!step(Break::component)) break;
    }
    return next;
  }

  Member* add_undefined_components(Member* next, std::string_view name) {
    for (std::size_t position = 1;; ++position) {
      if (text().exists()) next = add(next, key(fmt::format("{}_{}", name, position)), text());
      if (!step(Break::component)) return next;
    }
  }

  /// One occurrence of a repeated composite.
  template <class AddComponents>
  Value object(AddComponents add_all) {
    std::size_t count = 1;
    while (segment_.after(field_ + count - 1) == Break::component) ++count;
    Member* const first = arena_.allocate<Member>(count);
    Member* const last = add_all(first);
    return first == last ? Value{} : Value::object({first, last});
  }

  Value occurrence(const Element& element) {
    if (element.type != ValueType::composite) return simple(element);
    return object([&](Member* first) { return add_components(first, element); });
  }

  Value undefined_occurrence(std::string_view name) {
    if (segment_.after(field_) != Break::component) return text();
    return object([&](Member* first) { return add_undefined_components(first, name); });
  }

  [[nodiscard]] std::size_t count_occurrences() const {
    std::size_t count = 1;
    for (std::size_t at = field_; segment_.after(at) != Break::element; ++at) {
      count += segment_.after(at) == Break::repetition ? 1 : 0;
    }
    return count;
  }

  template <class Occurrence>
  Value repeats(Occurrence next_occurrence) {
    Value* const first = arena_.allocate<Value>(count_occurrences());
    Value* last = first;
    do {
      if (const Value value = next_occurrence(); value.exists()) *last++ = value;
      while (step(Break::component)) {
      }
    } while (step(Break::repetition));
    return first == last ? Value{} : Value::array({first, last});
  }

  Segment segment_;
  Arena& arena_;
  std::size_t field_ = 1;
};

}  // namespace

Value to_tree(const Segment& segment, const standards::Segment& definition, Arena& arena) {
  return Builder{segment, arena}.defined(definition);
}

Value to_undefined_tree(const Segment& segment, Arena& arena) { return Builder{segment, arena}.undefined(); }

}  // namespace waybill::edi
