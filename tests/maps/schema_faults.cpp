#include <fmt/format.h>

#include <boost/json/parse.hpp>
#include <valijson/adapters/boost_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "mapping.hpp"
#include "support/files.hpp"

namespace waybill::testing {

std::string schema_faults(std::string_view schema, const std::string& message) {
  using valijson::adapters::BoostJsonAdapter;
  const auto definition =
      boost::json::parse(read(project_path(fmt::format("maps/schemas/{}.schema.json", schema))));
  valijson::Schema compiled;
  valijson::SchemaParser{}.populateSchema(BoostJsonAdapter{definition}, compiled);

  const auto value = boost::json::parse(message);
  valijson::ValidationResults results;
  if (valijson::Validator{}.validate(compiled, BoostJsonAdapter{value}, &results)) return {};
  const auto& first = *results.begin();
  return fmt::format("{}: {}", fmt::join(first.context, ""), first.description);
}

}  // namespace waybill::testing
