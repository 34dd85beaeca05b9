#include "mapper/names.hpp"

#include <fmt/core.h>

#include <cctype>
#include <numeric>
#include <unordered_set>

#include "mapper/library/library.hpp"

namespace waybill::mapper {
namespace {

constexpr std::size_t reported_max = 20;
constexpr std::size_t compared_max_bytes = 64;

/// The edit distance, whatever the case of the letters.
std::size_t distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 0; at < to.size(); ++at) {
      const bool same = std::tolower(letter) == std::tolower(static_cast<unsigned char>(to[at]));
      diagonal =
          std::exchange(row[at + 1], std::min({row[at] + 1, row[at + 1] + 1, diagonal + (same ? 0 : 1)}));
    }
  }
  return row.back();
}

std::string suggestion(std::string_view name, const Program& program) {
  std::string_view best;
  std::size_t best_distance = name.size() <= 3 ? 2 : 3;
  const auto consider = [&](std::string_view known) {
    if (std::max(name.size(), known.size()) > compared_max_bytes) return;
    if (const std::size_t found = distance(name, known); found < best_distance) {
      best = known;
      best_distance = found;
    }
  };
  for (const Scope& scope : program.scopes) std::ranges::for_each(scope.names, consider);
  for (const Library library : libraries())
    std::ranges::for_each(library, consider, &BuiltinDefinition::name);
  std::ranges::for_each(std::array{"envelope", "partner"}, consider);
  return best.empty() || best == "%" ? "" : fmt::format("; did you mean ${}?", best);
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
  std::vector<Failure> failures;
  for (const syntax::Node* node : nodes) {
    const bool is_variable = node->form == syntax::Form::variable;
    if (!is_variable && keys.contains(node->text)) continue;
    std::string message = is_variable ? fmt::format("${} is not defined here", node->text)
                                      : fmt::format("`{}` is not a function", node->text);
    const std::string advice = suggestion(node->text, program);
    if (!is_variable || advice != fmt::format("; did you mean ${}?", node->text)) message += advice;
    failures.emplace_back(is_variable ? "T1006" : "T1005", std::move(message), node->position);
    if (failures.size() == reported_max) break;
  }
  return failures;
}

}  // namespace waybill::mapper
