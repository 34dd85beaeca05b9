#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "config/toml_table.hpp"
#include "mapper/map.hpp"
#include "translator/profile.hpp"

namespace waybill::standards {
class Catalog;
}

namespace waybill::config {

/// Loads the maps, schemas and guides that an [[inbound]] names. One that several name is loaded once, and
/// its mistake is noted at the first. Each gives null if the table names none, or after a mistake.
class HomeFiles {
 public:
  HomeFiles(std::filesystem::path home, const standards::Catalog& catalog)
      : home_{std::move(home)}, catalog_{catalog} {}

  std::shared_ptr<const mapper::Map> map(const Table& inbound);
  std::shared_ptr<const xml::Schema> schema(const Table& inbound);
  /// The definition of `type` with the table's guide over it.
  std::shared_ptr<const standards::Type> guided(const Table& inbound, const std::string& type);

 private:
  template <class T>
  using Cache = std::map<std::pair<std::string, std::string>, std::shared_ptr<const T>>;

  template <class T, class Load>
  std::shared_ptr<const T> load_once(Cache<T>& cache, const Table& inbound, std::string_view key,
                                     const std::string& variant, Load load);

  std::filesystem::path home_;
  const standards::Catalog& catalog_;
  Cache<mapper::Map> maps_;
  Cache<xml::Schema> schemas_;
  Cache<standards::Type> guides_;
};

}  // namespace waybill::config
