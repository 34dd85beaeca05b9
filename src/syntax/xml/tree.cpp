#include "syntax/xml/tree.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <vector>

#include "syntax/xml/nodes.hpp"

namespace waybill::xml {
namespace {

using document::Key;
using document::Member;
using document::Value;

constexpr Key text_key{"#text"};
constexpr std::size_t decimal_digits_max = 34;

bool fits_a_decimal(std::string_view number) {
  if (number.size() <= decimal_digits_max) return true;
  number = number.substr(0, number.find_first_of("eE"));
  number = number.substr(0, number.find_last_not_of("0.") + 1);
  number.remove_prefix(std::min(number.find_first_not_of("+-0."), number.size()));
  return number.size() - static_cast<std::size_t>(std::ranges::count(number, '.')) <= decimal_digits_max;
}

/// Such attributes tell a parser how to read the document, and are no part of its content.
bool is_for_the_parser(pugi::xml_node element, std::string_view attribute) {
  return is_namespace_declaration(attribute) || is_schema_attribute(element, attribute, "schemaLocation") ||
         is_schema_attribute(element, attribute, "noNamespaceSchemaLocation") ||
         is_schema_attribute(element, attribute, "nil");
}

/// Each level of elements works at the top of the same two stacks, so building allocates little.
class TreeBuilder {
 public:
  TreeBuilder(const Shapes& shapes, document::Arena& arena) : shapes_{shapes}, arena_{arena} {}

  Value object(pugi::xml_node element, const Shape& shape) {
    const std::size_t first = members_.size();
    add(text_key, own_text(element, shape));
    add_attributes(element, shape);
    add_children(element, shape);
    if (members_.size() == first) return {};
    const Value built = Value::object(arena_.copy(std::span<const Member>{members_}.subspan(first)));
    members_.resize(first);
    return built;
  }

 private:
  struct Child {
    std::size_t place;  // The same for namesakes: the schema's order, then the order of first appearance.
    std::string_view name;
    bool repeats;
    Value value;
  };

  void add(Key key, Value value) {
    if (value.exists()) members_.push_back({key, value});
  }

  Value read(std::string_view text, Reading reading) {
    const std::string_view core = trimmed(text);
    if (core.empty()) return {};
    if (reading == Reading::verbatim) return Value::string(text);
    if (reading != Reading::number) return Value::string(on_one_line(core, reading == Reading::collapsed));
    // INF, NaN and a number too long to hold exactly stay text, so that nothing is rounded unseen.
    const auto number = fits_a_decimal(core) ? Decimal::parse(core) : std::nullopt;
    return number ? Value::number(*number, arena_) : Value::string(core);
  }

  std::string_view on_one_line(std::string_view text, bool collapse) {
    if (text.find_first_of(collapse ? whitespace : whitespace.substr(1)) == std::string_view::npos)
      return text;
    std::string line;
    for (const char letter : text) {
      const bool blank = whitespace.find(letter) != std::string_view::npos;
      if (!(blank && collapse && line.ends_with(' '))) line += blank ? ' ' : letter;
    }
    return arena_.copy(std::string_view{line});
  }

  Value own_text(pugi::xml_node element, const Shape& shape) {
    const pugi::xml_node first = element.first_child();
    if (first.next_sibling().empty()) return read(first.value(), shape.reading);
    const auto has_text = [](pugi::xml_node child) { return !trimmed(child.value()).empty(); };
    if (element.find_child(has_text).empty()) return {};
    return read(arena_.copy(std::string_view{text_of(element)}), shape.reading);
  }

  void add_attributes(pugi::xml_node element, const Shape& shape) {
    for (const pugi::xml_attribute attribute : element.attributes()) {
      if (is_for_the_parser(element, attribute.name())) continue;
      const std::string_view name = local_name(attribute.name());
      const auto declared = std::ranges::find(shape.attributes, name, &Shape::Attribute::name);
      const Reading reading = declared != shape.attributes.end() ? declared->reading : Reading::verbatim;
      add(attribute_key(element, attribute), read(attribute.value(), reading));
    }
  }

  /// The prefix stays only where it is needed to tell two attributes apart.
  Key attribute_key(pugi::xml_node element, pugi::xml_attribute attribute) {
    const std::string_view whole = attribute.name();
    const std::string_view local = local_name(whole);
    const auto is_namesake = [&](pugi::xml_attribute other) {
      return other != attribute && local_name(other.name()) == local;
    };
    const bool keep_whole = local.size() == whole.size() || !element.find_attribute(is_namesake).empty();
    const std::string_view name = keep_whole ? whole : local;
    char* const key = arena_.allocate<char>(name.size() + 1);
    key[0] = '@';
    name.copy(key + 1, name.size());
    return Key{{key, name.size() + 1}};
  }

  void add_children(pugi::xml_node parent, const Shape& shape) {
    const std::size_t first = children_.size();
    boost::unordered_flat_map<std::string_view, std::size_t> undeclared_places;
    const Shape::Child* declared = nullptr;
    for (auto element = first_element(parent); !element.empty(); element = next_element(element)) {
      const std::string_view name = local_name(element.name());
      declared = find_child(shape, name, declared);
      const Shape& own = shapes_.of(element, declared);
      const Value value = own.scalar ? own_text(element, own) : object(element, own);
      if (!value.exists()) continue;
      if (declared != nullptr) {
        children_.push_back(
            {static_cast<std::size_t>(declared - shape.children.data()), name, declared->repeats, value});
      } else {
        const std::size_t next_place = shape.children.size() + undeclared_places.size();
        children_.push_back(
            {undeclared_places.try_emplace(name, next_place).first->second, name, true, value});
      }
    }
    add_grouped(std::span{children_}.subspan(first));
    children_.resize(first);
  }

  void add_grouped(std::span<Child> children) {
    // Names point into the document, so their addresses keep namesakes in its order.
    const auto order = [](const Child& child) { return std::pair{child.place, child.name.data()}; };
    if (!std::ranges::is_sorted(children, {}, order)) std::ranges::sort(children, {}, order);
    while (!children.empty()) {
      const Child& first = children.front();
      std::size_t count = 1;
      while (count < children.size() && children[count].place == first.place) ++count;
      add(Key{first.name}, first.repeats || count > 1 ? array(children.first(count)) : first.value);
      children = children.subspan(count);
    }
  }

  Value array(std::span<const Child> namesakes) {
    auto* const items = arena_.allocate<Value>(namesakes.size());
    std::ranges::transform(namesakes, items, &Child::value);
    return Value::array({items, namesakes.size()});
  }

  const Shapes& shapes_;
  document::Arena& arena_;
  std::vector<Member> members_;
  std::vector<Child> children_;
};

}  // namespace

Value build_tree(pugi::xml_node root, const Shapes& shapes, document::Arena& arena) {
  const Value tree = TreeBuilder{shapes, arena}.object(root, shapes.of(root));
  return tree.exists() ? tree : Value::object({});
}

}  // namespace waybill::xml
