#include "mapper/names.hpp"

#include <fmt/core.h>

#include <unordered_set>

#include "base/text.hpp"
#include "mapper/library/library.hpp"

namespace waybill::mapper {
namespace {

constexpr std::size_t reported_max = 20;
constexpr std::size_t compared_max_bytes = 64;

/// Every variable and function that the map could have meant, with its `$`.
std::vector<std::string> known_names(const Program& program) {
  std::vector<std::string> names{"$envelope", "$partner"};
  const auto add = [&](std::string_view name) {
    if (name.size() <= compared_max_bytes && name != "%") names.push_back(fmt::format("${}", name));
  };
  for (const Scope& scope : program.scopes) std::ranges::for_each(scope.names, add);
  for (const Library library : libraries()) std::ranges::for_each(library, add, &BuiltinDefinition::name);
  return names;
}

Failure misspelling(const syntax::Node& node, std::span<const std::string> names) {
  const std::string typed = fmt::format("${}", node.text);
  const bool is_variable = node.form == syntax::Form::variable;
  std::vector<std::string_view> candidates{names.begin(), names.end()};
  if (is_variable) std::erase(candidates, typed);  // It may be bound in some other block.
  const std::string advice = typed.size() <= compared_max_bytes ? suggestion(typed, candidates) : "";
  if (is_variable) return {"T1006", fmt::format("{} is not defined here{}", typed, advice), node.position};
  return {"T1005", fmt::format("`{}` is not a function{}", node.text, advice), node.position};
}

void gather_strings(const syntax::Node& node, std::unordered_set<std::string_view>& strings) {
  if (node.form == syntax::Form::string) strings.insert(node.text);
  syntax::for_each_child(node, [&](const syntax::Node& child) { gather_strings(child, strings); });
}

}  // namespace

std::vector<Failure> misspelt_names(const Program& program) {
  // No input holds a function, so `name(...)` can work only on an object in which the map itself put `name`.
  std::unordered_set<std::string_view> keys;
  gather_strings(*program.tree, keys);

  auto nodes = program.unknown_names;
  std::ranges::sort(nodes, {}, [](const syntax::Node* node) {
    return std::pair{node->position.line, node->position.column};
  });
  const std::vector<std::string> names = known_names(program);
  std::vector<Failure> failures;
  for (const syntax::Node* node : nodes) {
    if (node->form == syntax::Form::name && keys.contains(node->text)) continue;
    failures.push_back(misspelling(*node, names));
    if (failures.size() == reported_max) break;
  }
  return failures;
}

}  // namespace waybill::mapper
