#include "syntax/xml/nodes.hpp"

#include <fmt/core.h>

namespace waybill::xml {
namespace {

constexpr std::size_t quoted_max_bytes = 80;

void select_into(std::vector<pugi::xml_node>& found, pugi::xml_node from, std::string_view path) {
  const std::size_t slash = path.find('/');
  const std::string_view step = path.substr(0, slash);
  if (step == "**") select_into(found, from, path.substr(slash + 1));
  for (auto child = first_element(from); !child.empty(); child = next_element(child)) {
    if (step == "**") select_into(found, child, path);
    if (step != "*" && local_name(child.name()) != step) continue;
    if (slash == std::string_view::npos) {
      found.push_back(child);
    } else {
      select_into(found, child, path.substr(slash + 1));
    }
  }
}

}  // namespace

std::string_view cut_short(std::string_view text, std::size_t size_max_bytes) {
  if (text.size() <= size_max_bytes) return text;
  while (size_max_bytes > 0 && (text[size_max_bytes] & 0xC0) == 0x80) --size_max_bytes;
  return text.substr(0, size_max_bytes);
}

std::string in_quotes(std::string_view text) {
  return fmt::format("\"{}{}\"", cut_short(text, quoted_max_bytes),
                     text.size() > quoted_max_bytes ? "..." : "");
}

std::string_view namespace_of(pugi::xml_node element, std::string_view name) {
  const std::size_t colon = name.find(':');
  const std::string declaration =
      colon == std::string_view::npos ? "xmlns" : fmt::format("xmlns:{}", name.substr(0, colon));
  for (; !element.empty(); element = element.parent()) {
    if (const auto found = element.attribute(declaration.c_str())) return found.value();
  }
  return {};
}

bool is_schema_attribute(pugi::xml_node element, std::string_view attribute, std::string_view wanted) {
  return attribute.size() > wanted.size() && local_name(attribute) == wanted &&
         namespace_of(element, attribute) == "http://www.w3.org/2001/XMLSchema-instance";
}

std::string text_of(pugi::xml_node element) {
  std::string text;
  for (const pugi::xml_node child : element.children()) text += child.value();
  return text;
}

std::vector<pugi::xml_node> select(pugi::xml_node from, std::string_view path) {
  std::vector<pugi::xml_node> found;
  if (!path.empty()) select_into(found, from, path);
  return found;
}

std::vector<std::string> values_at(pugi::xml_node from, std::string_view path) {
  const std::size_t mark = path.find('@');
  const bool in_attribute = mark != std::string_view::npos;
  const std::string attribute{in_attribute ? path.substr(mark + 1) : ""};
  std::vector<std::string> values;
  for (const auto element : mark == 0 ? std::vector{from} : select(from, path.substr(0, mark - 1))) {
    const std::string text = in_attribute ? element.attribute(attribute.c_str()).value() : text_of(element);
    if (!trimmed(text).empty()) values.emplace_back(trimmed(text));
  }
  return values;
}

std::string path_of(pugi::xml_node element) {
  if (!is_element(element)) return {};
  const char* const name = element.name();
  std::size_t position = 0;
  for (auto namesake = element; !namesake.empty(); namesake = namesake.previous_sibling(name)) ++position;
  const bool alone = position == 1 && element.next_sibling(name).empty();
  return fmt::format("{}/{}{}", path_of(element.parent()), cut_short(local_name(name), quoted_max_bytes),
                     alone ? "" : fmt::format("[{}]", position));
}

}  // namespace waybill::xml
