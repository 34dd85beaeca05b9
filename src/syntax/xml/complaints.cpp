#include "syntax/xml/complaints.hpp"

#include <fmt/core.h>

#include <array>
#include <optional>

#include "syntax/xml/nodes.hpp"

namespace waybill::xml {
namespace {

constexpr std::size_t message_max_bytes = 300;
constexpr std::size_t value_max_bytes = 80;

struct TypeName {
  std::string_view type;
  std::string_view in_words;
};

constexpr std::array type_names{
    TypeName{"decimal", "a number such as 1234.50"},
    TypeName{"date", "a date such as 2026-03-02"},
    TypeName{"time", "a time such as 09:15:00"},
    TypeName{"boolean", "true or false"},
    TypeName{"dateTime", "a date and time such as 2026-03-02T09:15:00"},
};

struct Finding {
  pugi::xml_node element;
  std::string message;
};

std::string_view name_of(pugi::xml_node element) {
  return cut_short(local_name(element.name()), value_max_bytes);
}

std::string undeclared(pugi::xml_node element, const Shapes& shapes) {
  const std::string_view name_space = namespace_of(element, element.name());
  if (!is_element(element.parent())) {
    return fmt::format("the schema has no root {} in the namespace {}", name_of(element),
                       in_quotes(name_space));
  }
  const Shape::Child* const namesake = find_child(shapes.of(element.parent()), local_name(element.name()));
  if (namesake != nullptr && namesake->name_space != name_space) {
    return fmt::format("{} must be in the namespace \"{}\"", name_of(element), namesake->name_space);
  }
  return fmt::format("{} does not belong in {}", name_of(element), name_of(element.parent()));
}

/// The first thing wrong with the children of `parent`, if its shape is plain enough to tell.
std::optional<Finding> misplaced_child(pugi::xml_node parent, const Shapes& shapes, const Faults& faults) {
  const Shape& shape = shapes.of(parent);
  const Shape::Child* last = nullptr;
  for (auto child = first_element(parent); !child.empty(); child = next_element(child)) {
    const Shape::Child* const declared = find_child(shape, local_name(child.name()), last);
    if (declared == nullptr && shape.open && !faults.has(child, undeclared(child, shapes))) continue;
    if (declared == nullptr || declared->name_space != namespace_of(child, child.name())) {
      return Finding{child, undeclared(child, shapes)};
    }
    if (shape.ordered && last != nullptr && declared < last) {
      return Finding{child, fmt::format("{} must come before {}", declared->name, last->name)};
    }
    if (shape.ordered && declared == last && !declared->repeats) {
      return Finding{child, fmt::format("{} may come only once in {}", declared->name, name_of(parent))};
    }
    last = declared;
  }
  for (const Shape::Child& declared : shape.children) {
    if (declared.required && select(parent, declared.name).empty()) {
      return Finding{parent, fmt::format("{} is missing from {}", declared.name, name_of(parent))};
    }
  }
  return std::nullopt;
}

/// Xerces quotes the value that breaks a facet, and does not say which attribute has it.
std::string with_attribute_name(pugi::xml_node element, std::string complaint) {
  for (const pugi::xml_attribute attribute : element.attributes()) {
    if (!complaint.starts_with(fmt::format("value '{}'", trimmed(attribute.value())))) continue;
    return fmt::format("@{}: {}", cut_short(attribute.name(), value_max_bytes), complaint);
  }
  return complaint;
}

std::string wrong_value(std::string_view text, const Shape& shape, std::string_view complaint) {
  // A facet of the schema's own, such as a length, is best told in Xerces's words.
  if (complaint.find("facet") != std::string_view::npos) return std::string{complaint};
  for (const TypeName& name : type_names) {
    if (name.type == shape.text_type) return fmt::format("{} is not {}", in_quotes(text), name.in_words);
  }
  return fmt::format("{} is not a valid {}: {}", in_quotes(text), shape.text_type, complaint);
}

}  // namespace

void explain(const Complaint& complaint, pugi::xml_node element, const Shapes& shapes, Faults& faults) {
  std::string message{cut_short(complaint.message, message_max_bytes)};
  switch (complaint.kind) {
    case Complaint::Kind::undeclared:
      faults.add(rule::element, element, undeclared(element, shapes));
      break;
    case Complaint::Kind::content: {
      Finding finding =
          misplaced_child(element, shapes, faults).value_or(Finding{element, std::move(message)});
      if (!faults.has(finding.element, finding.message)) {
        faults.add(rule::element, finding.element, std::move(finding.message));
      }
      break;
    }
    case Complaint::Kind::attribute:
      faults.add(rule::attribute, element, with_attribute_name(element, std::move(message)));
      break;
    case Complaint::Kind::value: {
      const std::string text = text_of(element);
      message = wrong_value(trimmed(text), shapes.of(element), message);
      faults.add(rule::value, element, std::move(message)).value = cut_short(trimmed(text), value_max_bytes);
      break;
    }
    case Complaint::Kind::other:
      if (!faults.has(element, message)) faults.add(rule::element, element, std::move(message));
      break;
  }
}

}  // namespace waybill::xml
