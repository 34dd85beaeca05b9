// What a file under partners/ says. docs/settings.md describes each key.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "config/home_files.hpp"
#include "config/settings.hpp"

namespace waybill::config {

/// What becomes of one type that a partner sends.
struct Route {
  std::shared_ptr<const mapper::Map> map;
  std::string message;  // The CloudEvent's type.
  std::string queue;
};

struct Partner {
  std::string name;  // Its file's stem.
  bool test = false;
  bool report_gaps = true;
  std::vector<std::string> transports;
  translator::Profile profile;
  std::map<std::string, Route, std::less<>> routes;  // By type.
  document::Value tree;                              // What maps see as $partner.
};

/// Reads the partners of one home.
class PartnerReader {
 public:
  /// Each partner's tree lives in `arena`.
  PartnerReader(std::filesystem::path home, const Settings& settings, const standards::Catalog& catalog,
                document::Arena& arena)
      : settings_{settings}, catalog_{catalog}, arena_{arena}, files_{std::move(home), catalog} {}

  [[nodiscard]] Partner read(const Table& file, const std::string& name);

 private:
  void read_inbound(const Table& inbound, Partner& partner);
  Route read_route(const Table& inbound);
  /// An error is a mistake in the type's name, or in how the table's keys go with it.
  Result<translator::AcceptedType> read_type(const Table& inbound, const std::string& name);
  void claim_ids(const Table& identity, const Partner& partner);
  document::Value tree_of(const Table& file, const Partner& partner);

  const Settings& settings_;
  const standards::Catalog& catalog_;
  document::Arena& arena_;
  HomeFiles files_;
  std::map<std::string, std::string> owners_;  // Of each id.
};

}  // namespace waybill::config
