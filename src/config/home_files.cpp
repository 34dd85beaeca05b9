#include "config/home_files.hpp"

#include <fmt/core.h>

#include "base/byte_source.hpp"
#include "standards/catalog.hpp"
#include "syntax/xml/schema.hpp"

namespace waybill::config {

template <class T, class Load>
std::shared_ptr<const T> HomeFiles::load_once(Cache<T>& cache, const Table& inbound, std::string_view key,
                                              const std::string& variant, Load load) {
  const std::string name = inbound.text(key);
  if (name.empty()) return nullptr;
  const std::string file = (home_ / name).lexically_normal();
  const auto [entry, is_new] = cache.try_emplace({file, variant});
  if (!is_new) return entry->second;
  if (Result<std::shared_ptr<const T>> loaded = load(file)) {
    entry->second = *std::move(loaded);
  } else {
    inbound.mistake(key, fmt::format("cannot use this {}: {}", key, loaded.error().message));
  }
  return entry->second;
}

std::shared_ptr<const mapper::Map> HomeFiles::map(const Table& inbound) {
  if (inbound.required_text("map").empty()) return nullptr;
  return load_once(maps_, inbound, "map", {},
                   [](const std::string& file) -> Result<std::shared_ptr<const mapper::Map>> {
                     auto compiled = TRY(mapper::Map::compile(TRY(read_file(file)), file));
                     TRY(compiled->check_names());
                     return compiled;
                   });
}

std::shared_ptr<const xml::Schema> HomeFiles::schema(const Table& inbound) {
  return load_once(schemas_, inbound, "schema", {},
                   [](const std::string& file) { return xml::Schema::load(file); });
}

std::shared_ptr<const standards::Type> HomeFiles::guided(const Table& inbound, const std::string& type) {
  return load_once(guides_, inbound, "guide", type,
                   [&](const std::string& file) -> Result<std::shared_ptr<const standards::Type>> {
                     return catalog_.with_guide(type, TRY(read_file(file)), file);
                   });
}

}  // namespace waybill::config
