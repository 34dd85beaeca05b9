#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "syntax/edi/findings.hpp"

namespace waybill::edi {

/// The HL segments of one transaction. They are numbered from 1 in reading order.
class Hierarchy {
 public:
  static constexpr std::uint8_t depth_max = 32;

  explicit Hierarchy(Findings& findings) : findings_{findings} {}

  void begin(const standards::Type* type);
  /// Checks that HL01 is new and that HL02 names an earlier HL, of a level that this one may stand under.
  /// `guessed` if the place is not known to be its own.
  void add(const Segment& segment, const standards::Place& place, bool guessed);
  /// Checks that each HL has the levels that are required under it, and that its HL04 tells the truth.
  void end(const Segment& trailer);

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(levels_.size()); }
  /// Zero for one at the top.
  [[nodiscard]] std::uint32_t parent(std::uint32_t number) const { return levels_[number - 1].parent; }

 private:
  struct Level {
    std::uint32_t parent = 0;
    std::uint16_t place = 0;
    std::uint8_t depth = 1;
    bool id_is_number = false;  // As it nearly always is, and then it needs no entry in `other_ids_`.
    char child_code = 0;        // HL04, if it is one character.
    bool has_child = false;
    std::uint32_t segment = 0;
    std::uint64_t offset_bytes = 0;
  };

  [[nodiscard]] std::uint32_t find(std::string_view id) const;

  void check_level(const Segment& segment, const standards::Place& place, const Level& level);
  void check_required_levels(const Segment& trailer);
  void check_child_codes();
  void report(Rule rule, const Segment& segment, const standards::Place& place, std::uint16_t position,
              std::string_view problem);

  Findings& findings_;
  const standards::Type* type_ = nullptr;
  bool has_levels_ = false;  // The definition tells HL levels apart.
  bool doubtful_ = false;    // A fault leaves it open what stands under what.
  std::vector<Level> levels_;
  std::map<std::string, std::uint32_t, std::less<>> other_ids_;
  std::set<std::string, std::less<>> missing_ids_;  // Each is reported once, however many name it.
};

}  // namespace waybill::edi
