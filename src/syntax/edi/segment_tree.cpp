#include "syntax/edi/segment_tree.hpp"

#include <fmt/core.h>

#include "syntax/edi/absence.hpp"
#include "syntax/edi/number.hpp"

namespace waybill::edi {
namespace {

using document::Arena;
using document::Key;
using document::Member;
using document::Value;
using standards::Element;
using standards::ValueType;

[[gnu::noinline]] Value join(Cursor cursor, Break end, const Delimiters& delimiters, Arena& arena) {
  std::string text{cursor.value()};
  bool empty = is_absent(text);
  while (!cursor.before(Break::element) && !cursor.before(end)) {
    text += (cursor.before(Break::component) ? delimiters.component : delimiters.repetition).value_or(' ');
    cursor.advance();
    text += cursor.value();
    empty = empty && is_absent(cursor.value());
  }
  return empty ? Value{} : Value::string(arena.copy(text));
}

[[gnu::noinline]] Key surplus_key(Arena& arena, const standards::Segment& segment, std::size_t position) {
  return Key{arena.copy(fmt::format("{}{:02}", segment.key.name(), position))};
}

[[gnu::noinline]] Key rest_key(Arena& arena, const Element& composite) {
  return Key{arena.copy(fmt::format("{}_rest", composite.key.name()))};
}

/// Each function here starts at the first field of what it builds, and leaves the cursor at the last.
class Builder {
 public:
  Builder(const Segment& segment, const Delimiters* delimiters, Arena& arena)
      : delimiters_{delimiters},
        arena_{arena},
        text_{arena.copy(std::string_view{segment.text, segment.ends[segment.field_count - 1] + 1})},
        cursor_{segment, &text_.front()},
        // A value takes a byte beside its delimiter, so empty fields cannot claim memory.
        first_{arena.allocate<Member>(
            std::min<std::size_t>(segment.field_count, text_.size() - segment.field_count))} {}

  Value defined(const standards::Segment& definition) {
    Member* last = first_;
    for (const Element& element : definition.elements) {
      if (cursor_.at_last()) break;
      cursor_.advance();
      if (element.array) [[unlikely]] {
        last = add(last, element.key, repeats([&] { return occurrence(element); }));
      } else if (element.type == ValueType::composite) {
        last = add_components(last, element);
        if (!cursor_.before(Break::element)) [[unlikely]]
          last = add_rest(last, element, Break::element);
      } else {
        last =
            add(last, element.key, cursor_.before(Break::element) ? simple(element) : joined(Break::element));
      }
    }
    for (std::size_t position = definition.elements.size() + 1; !cursor_.at_last(); ++position) {
      cursor_.advance();
      const Value surplus = joined(Break::element);
      if (surplus.exists()) last = add(last, surplus_key(arena_, definition, position), surplus);
    }
    return Value::object({first_, last});
  }

  Value undefined(std::size_t tag_size) {
    const std::string_view tag = text_.substr(0, tag_size);
    Member* last = first_;
    for (std::size_t position = 1; !cursor_.at_last(); ++position) {
      cursor_.advance();
      const std::string name = fmt::format("{}{:02}", tag, position);
      if (count_ahead(Break::repetition, Break::element) > 1) {
        last = add(last, key(name), repeats([&] { return undefined_occurrence(name); }));
      } else if (cursor_.before(Break::component)) {
        last = add_undefined_components(last, name);
      } else {
        last = add(last, key(name), text());
      }
    }
    *last = {Key{tag}, Value::object({first_, last})};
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
    return is_absent(cursor_.value()) ? Value{} : Value::string(cursor_.value());
  }

  Value simple(const Element& element) {
    const std::string_view value = cursor_.value();
    if (value.empty() || !is_number(element.type)) return text();
    const Value number = to_number(value, element, arena_);
    return number.exists() ? number : text();
  }

  /// The fields from here to `end` or the end of the element, as one text. Absent if all are empty.
  Value joined(Break end) {
    const Cursor first = cursor_;
    while (!cursor_.before(Break::element) && !cursor_.before(end)) cursor_.advance();
    return join(first, end, *delimiters_, arena_);
  }

  Member* add_rest(Member* next, const Element& composite, Break end) {
    cursor_.advance();
    const Value rest = joined(end);
    return rest.exists() ? add(next, rest_key(arena_, composite), rest) : next;
  }

  /// Moves to the next field if it is joined to this one by `joint`.
  bool step(Break joint) {
    if (!cursor_.before(joint)) return false;
    cursor_.advance();
    return true;
  }

  /// How many parts `joint` joins, from here to the next `end` or the end of the element.
  [[nodiscard]] std::size_t count_ahead(Break joint, Break end) const {
    std::size_t count = 1;
    for (Cursor ahead = cursor_; !ahead.before(Break::element) && !ahead.before(end); ahead.advance()) {
      count += ahead.before(joint) ? 1 : 0;
    }
    return count;
  }

  Member* add_components(Member* next, const Element& composite) {
    for (const Element& component : composite.components.elements) {
      next = add(next, component.key, simple(component));
      if (&component == &composite.components.elements.back() || !step(Break::component)) break;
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
    Member* const first = arena_.allocate<Member>(count_ahead(Break::component, Break::repetition));
    Member* const last = add_all(first);
    return first == last ? Value{} : Value::object({first, last});
  }

  Value occurrence(const Element& element) {
    if (element.type != ValueType::composite)
      return cursor_.before(Break::component) ? joined(Break::repetition) : simple(element);
    return object([&](Member* first) {
      Member* const last = add_components(first, element);
      return cursor_.before(Break::component) ? add_rest(last, element, Break::repetition) : last;
    });
  }

  Value undefined_occurrence(std::string_view name) {
    if (!cursor_.before(Break::component)) return text();
    return object([&](Member* first) { return add_undefined_components(first, name); });
  }

  template <class Occurrence>
  Value repeats(Occurrence next_occurrence) {
    Value* const first = arena_.allocate<Value>(count_ahead(Break::repetition, Break::element));
    Value* last = first;
    do {
      if (const Value value = next_occurrence(); value.exists()) *last++ = value;
    } while (step(Break::repetition));
    return first == last ? Value{} : Value::array({first, last});
  }

  const Delimiters* delimiters_;  // Null without a definition.
  Arena& arena_;
  std::string_view text_;
  Cursor cursor_;
  Member* first_;
};

}  // namespace

[[gnu::flatten]] Value to_tree(const Segment& segment, const standards::Segment& definition,
                               const Delimiters& delimiters, Arena& arena) {
  return Builder{segment, &delimiters, arena}.defined(definition);
}

Value to_undefined_tree(const Segment& segment, Arena& arena) {
  return Builder{segment, nullptr, arena}.undefined(segment.name().size());
}

}  // namespace waybill::edi
