// Imports of the published sources, which are outside the project.
#include <fmt/core.h>

#include "import_support.hpp"

namespace waybill::standards::import {
namespace {

using testing::must;

void describe(const Parts& parts, std::vector<std::string>& facts) {
  std::vector<std::string_view> rules;
  rules.reserve(parts.rules.size());
  for (const SyntaxRule& rule : parts.rules) rules.push_back(rule.name);
  std::ranges::sort(rules);
  facts.back() += fmt::format(" required {:b}", parts.required);
  for (const std::string_view rule : rules) facts.back() += fmt::format(" {}", rule);
  for (const Element& element : parts.elements) {
    facts.push_back(fmt::format("{} {} type {}.{} length {}..{} repeats {} format {}", element.key.name(),
                                element.number, static_cast<int>(element.type), element.decimals,
                                element.length_min, element.length_max, element.repeat_max,
                                element.format_position));
    describe(element.components, facts);
  }
}

/// All that bears on a verdict or a tree, but for code lists and totals.
std::string facts_of(const Type& type) {
  std::vector<std::string> facts;
  for (const KeySource& key : type.keys())
    facts.push_back(fmt::format("key {} {}", key.kind, key.qualifier_code));
  for (const Place& place : std::span{type.places()}.subspan(1)) {
    facts.push_back(fmt::format("{} depth {} required {} repeats {}", place.key.name(), place.depth,
                                place.required, place.limit.allowed));
    describe(*place.segment, facts);
  }
  std::string text;
  for (const std::string& fact : facts) text += fact + '\n';
  return text;
}

/// The first line in which they differ, from both.
std::string difference(const std::string& ours, const std::string& theirs) {
  if (ours == theirs) return {};
  const std::size_t start = ours.rfind('\n', std::ranges::mismatch(ours, theirs).in1 - ours.begin() - 1) + 1;
  const auto line = [&](const std::string& text) {
    return text.substr(start, text.find('\n', start) - start);
  };
  return fmt::format("built in: {}; imported: {}", line(ours), line(theirs));
}

struct Reference {
  const char* name;
  const char* folder;
  std::size_t definition_count;
  std::size_t compared_count;
};

class Published : public ::testing::TestWithParam<Reference> {};

TEST_P(Published, AllCompileAndAgreeWithTheBuiltInTypes) {
  const auto folder = testing::shared_path(fmt::format("data/reference/{}", GetParam().folder));
  if (!folder) GTEST_SKIP() << "no reference data";
  const Conversion conversion = must(convert({*folder}));
  EXPECT_EQ(conversion.definitions.size(), GetParam().definition_count);
  const Catalog catalog = catalog_of(conversion);
  std::size_t compared_count = 0;
  for (const Definition& definition : conversion.definitions) {
    const Type* const imported = must(catalog.find(definition.name));
    ASSERT_NE(imported, nullptr) << definition.name;
    const Type* const built_in = must(built_in_catalog().find(definition.name));
    if (built_in == nullptr || GetParam().compared_count == 0) continue;
    ++compared_count;
    EXPECT_EQ(difference(facts_of(*built_in), facts_of(*imported)), "") << definition.name;
  }
  EXPECT_EQ(compared_count, GetParam().compared_count);
}

// A pyx12 map is narrower than the standard, and differs from our guides in the code lists that it keeps.
INSTANTIATE_TEST_SUITE_P(Import, Published,
                         ::testing::Values(Reference{"D96A", "untdid/d96a", 125, 9},
                                           Reference{"D01B", "untdid/d01b", 194, 9},
                                           Reference{"Sef", "sef", 5, 5},
                                           Reference{"Pyx12", "pyx12-maps", 14, 0}),
                         [](const auto& test) { return test.param.name; });

TEST(PublishedCodes, AreThoseThatWeListForAMessagesPurpose) {
  for (const std::string release : {"96A", "01B"}) {
    const auto folder =
        testing::shared_path(release == "96A" ? "data/reference/untdid/d96a" : "data/reference/untdid/d01b");
    if (!folder) GTEST_SKIP() << "no reference data";
    const Conversion conversion = must(convert({*folder}, {.codes = {"all"}}));
    const auto purposes = [&](const Catalog& catalog) {
      const auto& codes = must(catalog.find("edifact/D" + release + "/ORDERS"))
                              ->segment(to_tag("BGM"))
                              ->elements[2]
                              .codes->listed();
      return std::vector<std::string>{codes.begin(), codes.end()};
    };
    EXPECT_EQ(purposes(catalog_of(conversion)), purposes(built_in_catalog()));
  }
}

}  // namespace
}  // namespace waybill::standards::import
