#include "mapping.hpp"

#include <fmt/format.h>

#include "mapper/map.hpp"
#include "support/files.hpp"
#include "syntax/json/json.hpp"
#include "syntax/xml/document.hpp"
#include "translator/translation.hpp"

namespace waybill::testing {
namespace {

std::shared_ptr<const mapper::Map> load(std::string_view map) {
  auto compiled = *mapper::Map::compile(read(project_path(fmt::format("maps/{}.jsonata", map))), map);
  *compiled->check_names();
  return compiled;
}

}  // namespace

Result<std::vector<std::string>> run_map(std::string_view map, std::string_view payload) {
  const auto compiled = load(map);
  MemorySource source{payload};
  const auto translation = TRY(translator::translate(source, {.trees = true}));
  mapper::Evaluator evaluator;
  std::vector<std::string> messages;
  while (const translator::Transaction* const transaction = TRY(translation->next())) {
    if (!transaction->sound || !transaction->tree.exists()) continue;
    messages.push_back(json::to_string(TRY(evaluator.run(*compiled, transaction->tree, {}))));
  }
  return messages;
}

std::string run_map_under(const xml::Schema& schema, std::string_view map, std::string_view payload) {
  MemorySource source{payload};
  xml::Document parsed;
  *parsed.read(source, {});
  parsed.check(&schema);
  if (parsed.faults().any_error()) return {};
  document::Arena arena;
  return json::to_string(*mapper::Evaluator{}.run(*load(map), parsed.tree(&schema, arena), {}));
}

std::string query(const std::string& message, std::string_view expression) {
  document::Arena arena;
  mapper::Evaluator evaluator;
  const auto compiled = *mapper::Map::compile(expression, "query");
  const document::Value result = *evaluator.run(*compiled, *json::parse(message, arena), {});
  return result.exists() ? json::to_string(result) : "";
}

}  // namespace waybill::testing
