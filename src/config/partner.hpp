// What a file under partners/ says. docs/settings.md describes each key.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "config/settings.hpp"
#include "mapper/map.hpp"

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

/// Reads the partners of one home. A map or schema that several name is loaded once.
class PartnerReader {
 public:
  /// Each partner's tree lives in `arena`.
  PartnerReader(std::filesystem::path home, const Settings& settings, document::Arena& arena)
      : home_{std::move(home)}, settings_{settings}, arena_{arena} {}

  [[nodiscard]] Partner read(const Table& file, const std::string& name);

 private:
  void read_inbound(const Table& inbound, Partner& partner);
  std::shared_ptr<const mapper::Map> read_map(const Table& inbound);
  std::shared_ptr<const xml::Schema> read_schema(const Table& inbound);
  void claim_ids(const Table& identity, const Partner& partner);
  document::Value tree_of(const Table& file, const Partner& partner);

  std::filesystem::path home_;
  const Settings& settings_;
  document::Arena& arena_;
  std::map<std::string, std::shared_ptr<const mapper::Map>> maps_;
  std::map<std::string, std::shared_ptr<const xml::Schema>> schemas_;
  std::map<std::string, std::string> owners_;  // Of each id.
};

}  // namespace waybill::config
