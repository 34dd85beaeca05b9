#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "syntax/xml/schema.hpp"

namespace waybill::testing {

/// The JSON that maps/`map`.jsonata gives for each accepted transaction of `payload`.
Result<std::vector<std::string>> run_map(std::string_view map, std::string_view payload);

/// The same for an XML document under `schema`; empty if that rejects it.
std::string run_map_under(const xml::Schema& schema, std::string_view map, std::string_view payload);

/// The result of a JSONata expression on `message`, as JSON; empty if it is undefined.
std::string query(const std::string& message, std::string_view expression);

/// How `message` departs from maps/schemas/`schema`.schema.json; empty if it does not.
std::string schema_faults(std::string_view schema, const std::string& message);

}  // namespace waybill::testing
