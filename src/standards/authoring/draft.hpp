// Drafts a partner's guide from what that partner has sent.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "document/value.hpp"
#include "standards/definition.hpp"

namespace waybill::standards {

/// Keeps counts and short codes, and nothing else of the samples.
class GuideDraft {
 public:
  /// `type` has no guide laid over it, and outlives the draft.
  explicit GuideDraft(const Type& type) : type_{type} {}

  /// `tree` is that of a transaction which the type accepts.
  void add(document::Value tree);

  /// A commented guide that accepts every sample added. `type_name` is as in "x12/004010/850".
  [[nodiscard]] std::string text(std::string_view type_name) const;

 private:
  struct SeenElement {
    std::size_t count = 0;
    std::set<std::string> codes;
    bool open = false;  // Its values are too many, or not such that a guide can list them.
    std::size_t occurrences = 0;
    std::vector<SeenElement> components;
  };

  /// One place with one qualifier.
  struct Seen {
    std::size_t count = 0;
    /// How many parents had it, by their HL level. Whatever is not an HL's parent is the level "top".
    std::map<std::string, std::size_t> parents;
    std::vector<SeenElement> elements;
    std::map<std::pair<std::uint16_t, std::string>, Seen> members;  // By place and qualifier.
  };

  class Writer;

  void add_loop(Seen& seen, std::uint16_t loop, document::Value tree);
  void add_member(Seen& loop, std::uint16_t first, document::Value value, const std::string& parent_level);
  static bool add_elements(std::vector<SeenElement>& seen, const Parts& parts, document::Value object);

  const Type& type_;
  Seen root_;
};

}  // namespace waybill::standards
