// What holds for every built-in type, whichever there are.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>
#include <sstream>

#include "faults.hpp"
#include "reading.hpp"

namespace waybill::standards {
namespace {

using ::testing::ContainsRegex;
using ::testing::Each;
using testing::must;
using ::testing::Not;

std::vector<std::string> type_names() { return must(built_in_catalog().names()); }

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream{text};
  for (std::string part; std::getline(stream >> std::ws, part, separator);) parts.push_back(part);
  return parts;
}

/// Every fault code in an acknowledgement: "AK3 8, AK4 1, AK5 5", or of a CONTRL just "13".
std::string fault_codes(const std::string& ack, bool x12) {
  static const std::map<std::string, std::pair<std::size_t, std::size_t>> positions{
      {"TA1", {5, 5}}, {"AK3", {4, 4}}, {"AK4", {3, 3}}, {"AK5", {2, 6}}, {"AK9", {5, 9}},
      {"IK3", {4, 4}}, {"IK4", {3, 3}}, {"IK5", {2, 6}}, {"UCI", {5, 5}}, {"UCF", {5, 5}},
      {"UCM", {4, 4}}, {"UCS", {2, 2}}, {"UCD", {1, 1}}};
  std::vector<std::string> codes;
  for (const std::string& segment : split(ack, x12 ? '~' : '\'')) {
    const std::vector<std::string> elements = split(segment, x12 ? '*' : '+');
    const auto found = positions.find(elements.front());
    if (found == positions.end()) continue;
    for (std::size_t at = found->second.first; at <= found->second.second && at < elements.size(); ++at) {
      codes.push_back(x12 ? fmt::format("{} {}", elements.front(), elements[at]) : elements[at]);
    }
  }
  return fmt::to_string(fmt::join(codes, ", "));
}

std::string expected_codes(const Fault& fault, std::string_view type_name) {
  if (type_name.starts_with("edifact/")) return std::string{fault.contrl_code};
  std::string codes{fault.x12_codes};
  if (type_name.starts_with("x12/005010X")) std::ranges::replace(codes, 'A', 'I');
  return codes;
}

TEST(BuiltInTypes, AcceptTheirLeastAndTheirFullestTransaction) {
  ASSERT_THAT(type_names(),
              ::testing::IsSupersetOf({"x12/004010/850", "x12/005010X222/837", "edifact/4/CONTRL"}));
  for (const std::string& name : type_names()) {
    for (const Sample::Extent extent : {Sample::Extent::required_places, Sample::Extent::all_places}) {
      SCOPED_TRACE(name);
      const Sample sample{name, extent};
      const Outcome outcome = read(sample.interchange());
      EXPECT_EQ(outcome.type, name);
      EXPECT_EQ(outcome.diagnostics, "");
      EXPECT_EQ(fault_codes(outcome.ack, sample.is_x12()), "");
      EXPECT_EQ(outcome.ack.empty(), outcome.is_acknowledgement);
    }
  }
}

class PlantedFault : public ::testing::TestWithParam<std::size_t> {};

TEST_P(PlantedFault, GetsItsAckCodeAndNoOtherInEveryType) {
  const Fault& fault = faults()[GetParam()];
  std::vector<std::string> unplanted;
  for (const std::string& name : type_names()) {
    Sample sample{name, Sample::Extent::all_places};
    if (!fault.plant(sample)) {
      unplanted.push_back(name);
      continue;
    }
    const Outcome outcome = read(sample.interchange());
    SCOPED_TRACE(name + '\n' + outcome.diagnostics);
    EXPECT_THAT(outcome.rules, ::testing::ElementsAre(fault.rule));
    EXPECT_EQ(fault_codes(outcome.ack, sample.is_x12()),
              outcome.is_acknowledgement ? "" : expected_codes(fault, name));
  }
  // A small type may have no number, date or limited loop, and EDIFACT's directories have no syntax notes.
  EXPECT_THAT(unplanted, Each(Not(ContainsRegex("/8(10|3.|5.)$"))));
  if (fault.rule != "element-conditional") EXPECT_THAT(unplanted, Each(Not("edifact/D01B/ORDERS")));
}

INSTANTIATE_TEST_SUITE_P(, PlantedFault, ::testing::Range(std::size_t{0}, faults().size()),
                         [](const auto& parameter) { return std::string{faults()[parameter.param].name}; });

}  // namespace
}  // namespace waybill::standards
