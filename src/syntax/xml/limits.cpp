#include "syntax/xml/limits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>

#include "syntax/xml/nodes.hpp"

namespace waybill::xml {
namespace {

/// For each element Xerces reads through its namespace, all open declarations and the names met so far.
class Survey {
 public:
  /// What an element takes over from its ancestors.
  struct Scope {
    std::size_t depth = 0;
    std::size_t attribute_count = 0;
    std::size_t namespaces_hash = 0;
  };

  explicit Survey(Faults& faults) : faults_{faults} {}

  bool check_children(pugi::xml_node parent, const Scope& scope) {
    for (auto child = first_element(parent); !child.empty(); child = next_element(child)) {
      if (!check(child, scope)) return false;
    }
    return true;
  }

 private:
  static std::size_t hash(std::string_view text, std::size_t seed) {
    return std::hash<std::string_view>{}(text) + seed * 31;
  }

  bool check(pugi::xml_node element, Scope scope) {
    if (++scope.depth > depth_max) return refuse(element, depth_max, "levels of elements");
    for (auto attribute = element.first_attribute(); !attribute.empty();
         attribute = attribute.next_attribute()) {
      if (++scope.attribute_count > attribute_count_max) {
        return refuse(element, attribute_count_max, "attributes on an element and its ancestors");
      }
      names_.insert(hash(attribute.name(), 0));
      if (!is_namespace_declaration(attribute.name())) continue;
      const std::string_view name_space = attribute.value();
      if (name_space.size() > namespace_max_bytes)
        return refuse(element, namespace_max_bytes, "bytes in a namespace");
      scope.namespaces_hash = hash(name_space, scope.namespaces_hash);
    }
    names_.insert(hash(element.name(), scope.namespaces_hash));
    if (names_.size() > name_count_max) return refuse(element, name_count_max, "different names");
    return check_children(element, scope);
  }

  bool refuse(pugi::xml_node element, std::size_t limit, std::string_view what) {
    faults_.add(rule::limit, element, fmt::format("the document has more than {} {}", limit, what));
    return false;
  }

  Faults& faults_;
  boost::unordered_flat_set<std::size_t> names_{128};
};

}  // namespace

bool check_limits(std::string_view text, Faults& faults) {
  if (text.size() <= markup_count_max) return true;
  const auto count = std::ranges::count_if(text, [](char letter) { return letter == '<' || letter == '='; });
  if (static_cast<std::size_t>(count) <= markup_count_max) return true;
  faults.add(rule::limit, 0,
             fmt::format("the document has more than {} tags and attributes", markup_count_max));
  return false;
}

bool check_limits(const pugi::xml_document& parsed, Faults& faults) {
  return Survey{faults}.check_children(parsed, {});
}

}  // namespace waybill::xml
